"""Deux précautions dans l'usage de la mémoire, qui ne changent que la vitesse."""

import sys
from functools import cache

import numpy as np

from ardoise.tableaux import Reels


def aligne(lignes: int, colonnes: int) -> Reels:
    """Un tableau vide qui commence au début d'une ligne de cache.

    >>> aligne(3, 5).ctypes.data % 64
    0
    """
    reserve = np.empty(lignes * colonnes + 8)
    debut = -np.intp(reserve.ctypes.data) % 64 // 8
    return reserve[debut : debut + lignes * colonnes].reshape(lignes, colonnes)


@cache
def garder_une_reserve() -> None:
    """La glibc garde en réserve le double du plus gros bloc déjà libéré.

    Sans celui-ci, chaque tranche et chaque lot rendraient leurs tableaux au système, et les
    suivants les lui redemanderaient.
    """
    if sys.platform == "linux":
        np.empty(16 << 20, np.uint8)
