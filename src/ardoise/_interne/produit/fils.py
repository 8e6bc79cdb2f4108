"""Le partage des cœurs : pendant nos calculs, la BLAS nous prête ses fils d'exécution.

Sans cela, ses fils disputeraient les cœurs aux nôtres, et ses arrondis dépendraient de leur nombre.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any

import numpy as np

_verrou = threading.Lock()
_courant = threading.local()


def emprunter() -> AbstractContextManager[int]:
    """Un bloc où la BLAS n'a qu'un fil et où les débordements se taisent ; il rend tout en sortant.

    Sa valeur est le nombre de fils qu'avait la BLAS. Ce réglage vaut pour tout le processus, et
    seul le fil qui l'a changé peut le rétablir : des calculs simultanés passent l'un après l'autre.
    Un emprunt dans un autre ne coûte rien.

    >>> with emprunter() as fils, emprunter() as les_memes:
    ...     fils == les_memes >= 1
    True
    """
    fils = getattr(_courant, "fils", 0)
    return nullcontext(fils) if fils else _premier_emprunt()


def preparer_un_fil() -> None:
    """Donne à un fil de calcul les réglages de l'emprunt : certains sont propres à chaque fil."""
    np.seterr(all="ignore")
    _blas().limit(limits=1)


@contextmanager
def _premier_emprunt() -> Iterator[int]:
    blas = _blas()
    with _verrou, np.errstate(all="ignore"):
        fils = 1
        if blas is not None:
            reglages = (bibliotheque.num_threads for bibliotheque in blas.lib_controllers)
            fils = min(filter(None, reglages), default=os.cpu_count() or 1)
        with nullcontext() if blas is None else blas.limit(limits=1):
            try:
                _courant.fils = fils
                yield fils
            finally:
                _courant.fils = 0


@cache
def _blas() -> Any:
    try:
        from threadpoolctl import ThreadpoolController
    except ImportError:  # Dans un navigateur, qui n'a ni BLAS ni fils.
        return None
    return ThreadpoolController().select(user_api="blas")


def _oublier_les_autres_fils() -> None:
    global _verrou
    _verrou = threading.Lock()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_oublier_les_autres_fils)
