"""Le correcteur des exercices de programmation."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ardoise._interne import controles
from ardoise.exercices.corriges import CORRIGES


@dataclass(frozen=True, repr=False)
class Verdict:
    """Un message pour l'étudiant ; vrai si sa fonction est juste."""

    juste: bool
    message: str

    def __bool__(self) -> bool:
        return self.juste

    def __repr__(self) -> str:
        return self.message


def verifier(exercice: str, fonction: Callable[..., Any]) -> Verdict:
    """Essaie une fonction sur quelques cas, et nomme son erreur si elle est classique.

    >>> verifier("vec", lambda A: A.reshape(-1))
    Juste.
    >>> verifier("vec", lambda A: A.T.reshape(-1))
    Pas encore : vous lisez la matrice colonne par colonne, alors que vec la lit par lignes.
    """
    if exercice not in CORRIGES:
        raise controles.refus("Exercice", repr(exercice), f"un nom parmi {', '.join(CORRIGES)}")
    if not callable(fonction):
        raise controles.refus(
            "Fonction", "une valeur", "le nom de votre fonction, sans parenthèses"
        )
    for arguments, attendu, erreurs in CORRIGES[exercice]():
        copies = [copy.copy(a) if isinstance(a, np.ndarray | list) else a for a in arguments]
        with np.errstate(all="ignore"):
            try:
                recu = fonction(*copies)
            except OverflowError:
                recu = np.inf
        if not _egaux(recu, attendu):
            connues = (cause for cause, faux in erreurs if _egaux(recu, faux))
            return Verdict(False, f"Pas encore : {next(connues, None) or _ecart(recu, attendu)}.")
        if not all(a is b or np.array_equal(a, b) for a, b in zip(arguments, copies, strict=True)):
            return Verdict(False, "Pas encore : votre fonction modifie un de ses arguments.")
    return Verdict(True, "Juste.")


def _nombres(valeur: Any) -> Any:
    try:
        return controles.nombres("", valeur)
    except ValueError:
        return None


def _egaux(recu: Any, attendu: Any) -> bool:
    tableau = _nombres(recu)
    if tableau is None or tableau.shape != np.shape(attendu):
        return False
    return bool(np.allclose(tableau, attendu, rtol=1e-5, atol=1e-9))


def _ecart(recu: Any, attendu: Any) -> str:
    if recu is None or recu is ...:
        return "votre fonction ne renvoie rien"
    if (tableau := _nombres(recu)) is None:
        return f"votre fonction renvoie un objet {type(recu).__name__}, et non des nombres"
    if not np.isfinite(tableau).all():
        return "votre calcul donne inf ou nan, ce qui arrive quand une exponentielle déborde"
    if tableau.shape != np.shape(attendu):
        return f"votre résultat a la forme {tableau.shape}, au lieu de {np.shape(attendu)}"
    obtenu, voulu = (
        np.array2string(np.asarray(t), precision=4, threshold=8) for t in (recu, attendu)
    )
    return f"sur un essai, votre fonction donne {obtenu} au lieu de {voulu}"
