"""Les paramètres : des blocs nommés, mis bout à bout dans un seul vecteur θ."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ardoise.tableaux import Blocs, Formes, Reels


def ordre(noms: Iterable[str]) -> list[str]:
    """L'ordre des blocs dans θ : il se décide ici, et nulle part ailleurs."""
    return sorted(noms)


def vec(matrice: ArrayLike) -> Reels:
    """Les coefficients d'une matrice, lus ligne par ligne.

    >>> vec([[1, 2, 3],
    ...      [4, 5, 6]])
    array([1., 2., 3., 4., 5., 6.])
    """
    return np.asarray(matrice, dtype=np.float64).reshape(-1)


def places(formes: Formes) -> dict[str, slice]:
    """La tranche de θ qu'occupe chaque bloc.

    >>> places({"b": (2,), "a": (2, 3)})
    {'a': slice(0, 6, None), 'b': slice(6, 8, None)}
    """
    tranches, debut = {}, 0
    for nom in ordre(formes):
        tranches[nom] = slice(debut, debut + math.prod(formes[nom]))
        debut = tranches[nom].stop
    return tranches


def aplatir(blocs: Blocs) -> Reels:
    """Le vecteur θ que forment ces blocs."""
    return np.concatenate([vec(blocs[nom]) for nom in ordre(blocs)])


def decouper(theta: Reels, formes: Formes) -> Blocs:
    """Les blocs que contient θ, sans copie : l'inverse d'``aplatir``."""
    return {nom: theta[place].reshape(formes[nom]) for nom, place in places(formes).items()}
