"""Le partage des cœurs : pendant nos calculs, la BLAS nous prête ses fils d'exécution.

Sans cela, ses fils disputeraient les cœurs aux nôtres, et ses arrondis dépendraient de leur nombre.
"""

import os
import sys
import threading
from collections.abc import Callable
from contextvars import ContextVar, copy_context
from functools import cache
from typing import Any, TypeVar

import numpy as np

T = TypeVar("T")

# Pour une BLAS que threadpoolctl ne voit pas, comme celle de macOS. Un navigateur n'a pas de fils.
_COEURS = 1 if sys.platform == "emscripten" else os.cpu_count() or 1
_tour, _reglage = threading.Lock(), threading.Lock()
_pretes = ContextVar("fils prêtés", default=0)
_en_cours = False


def emprunter(calcul: Callable[[int], T]) -> T:
    """Fait un calcul pendant lequel la BLAS n'a qu'un fil et les débordements se taisent.

    Le calcul reçoit le nombre de fils qu'avait la BLAS. Ce réglage vaut pour tout le processus, et
    seul le fil qui l'a changé peut le rétablir : des calculs simultanés passent l'un après l'autre.
    Un emprunt dans un autre ne coûte rien.

    >>> emprunter(lambda fils: emprunter(lambda les_memes: fils == les_memes >= 1))
    True
    """
    if fils := _pretes.get():
        return calcul(fils)
    with _tour:
        # Les réglages de NumPy sont ceux d'un contexte : ils disparaissent avec cette copie.
        return copy_context().run(_premier_emprunt, calcul)


def preparer_un_fil() -> None:
    """Donne à un fil de calcul les réglages de l'emprunt : certains sont propres à chaque fil."""
    np.seterr(all="ignore")
    with _reglage:
        if _en_cours:  # Un fil peut démarrer après l'interruption de son calcul.
            for blas in _bibliotheques():
                blas.set_num_threads(1)


def _premier_emprunt(calcul: Callable[[int], T]) -> T:
    global _en_cours
    avant = [blas.num_threads for blas in _bibliotheques()]
    fils = min(filter(None, avant), default=0) or _COEURS
    _pretes.set(fils)
    try:
        _en_cours = True
        preparer_un_fil()
        return calcul(fils)
    finally:
        try:
            _rendre(avant)
        except KeyboardInterrupt:
            _rendre(avant)
            raise


def _rendre(avant: list[int]) -> None:
    global _en_cours
    with _reglage:
        _en_cours = False
        for blas, fils in zip(_bibliotheques(), avant, strict=True):
            blas.set_num_threads(fils)


@cache
def _bibliotheques() -> list[Any]:
    try:
        from threadpoolctl import ThreadpoolController
    except ImportError:  # Dans un navigateur, qui n'a ni BLAS ni fils.
        return []
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


def _oublier_les_autres_fils() -> None:
    global _tour, _reglage
    _tour, _reglage = threading.Lock(), threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_oublier_les_autres_fils)
