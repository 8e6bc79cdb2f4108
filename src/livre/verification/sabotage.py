"""Fausse un instant le résultat d'une fonction, pour voir si un contrôle en dépend."""

import math
import warnings
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType
from typing import Any

import numpy as np

# Une boucle qui attend un résultat juste ne finirait pas.
APPELS = 10_000


def _fausser(valeur: Any) -> Any:
    """Des nan, sous la même forme quand c'est possible : la suite du contrôle peut les recevoir."""
    if isinstance(valeur, np.ndarray):
        return valeur * math.nan
    if isinstance(valeur, list | tuple):
        return [*map(_fausser, valeur)]
    return math.nan


def _relais(*arguments: Any, _faussee: Any, **nommes: Any) -> Any:
    return _faussee(*arguments, **nommes)


def est_sans_effet(fonction: FunctionType, inchangee: Callable[[], bool]) -> bool:
    """Vrai seulement si la fonction a rendu des résultats faussés, et que rien n'en a changé."""
    if fonction.__closure__:  # son code ne se remplace pas
        return False
    code, defauts = fonction.__code__, fonction.__kwdefaults__
    vraie = FunctionType(code, fonction.__globals__, argdefs=fonction.__defaults__)
    vraie.__kwdefaults__, appels = defauts, 0

    def faussee(*arguments: Any, **nommes: Any) -> Any:
        nonlocal appels
        appels += 1
        resultat = vraie(*arguments, **nommes)
        if resultat is None or appels > APPELS:  # sans résultat, elle agit autrement
            raise RuntimeError
        return _fausser(resultat)

    # Changer le code, et non le nom, atteint aussi ceux qui l'ont déjà importée.
    fonction.__code__, fonction.__kwdefaults__ = _relais.__code__, {"_faussee": faussee}
    try:
        with suppress(Exception), warnings.catch_warnings(action="ignore"):
            return inchangee() and appels > 0
        return False
    finally:
        fonction.__code__, fonction.__kwdefaults__ = code, defauts
