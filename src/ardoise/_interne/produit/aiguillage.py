"""Le choix du produit : NumPy ou numba, qui donnent le même résultat.

Charger numba prend plus de temps qu'un calcul du coût sur tout MNIST. Un programme commence donc
avec NumPy, et passe au noyau compilé, pour de bon, quand il a demandé assez de travail.
"""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ardoise._interne.produit import par_lignes, portable
from ardoise.tableaux import Octets, Reels

Produit = Callable[[Octets | Reels, Reels], Reels]

# Le travail se compte en pixels. Deux passages sur MNIST, le coût et la justesse, restent en deçà.
SEUIL = 100_000_000
# Ce que le noyau fait gagner sur un appel, si petit soit-il : les lots d'une descente comptent.
FORFAIT = 200_000

_avec_numpy: Produit = portable.multiplier if par_lignes.BLAS else par_lignes.multiplier
_travail = 0
_verrou = threading.Lock()


def annoncer(pixels: int) -> None:
    """À appeler avant un calcul sur ce nombre de pixels, pour qu'il suive un seul chemin."""
    global _travail
    _travail += pixels + FORFAIT


def choisir(genre: np.dtype[Any]) -> Produit:
    """Le produit qui convient, pour l'heure, à des pixels de ce type."""
    if _travail <= SEUIL:
        return _avec_numpy
    with _verrou:
        return _compile(genre)


@cache
def _compile(genre: np.dtype[Any]) -> Produit:
    try:
        from ardoise._interne.produit import noyau

        return noyau.compiler(genre)
    except Exception:  # numba absent, désactivé ou abîmé : il n'apportait que de la vitesse.
        return _avec_numpy
