"""L'image : une grille d'octets devient un vecteur de nombres compris entre 0 et 1."""

from ardoise.tableaux import Octets, Reels


def normaliser(grilles: Octets) -> Reels:
    """Chaque grille, lue ligne par ligne et divisée par 255.

    >>> import numpy as np
    >>> normaliser(np.array([[[0, 255],
    ...                       [51, 0]]], np.uint8))
    array([[0. , 1. , 0.2, 0. ]])
    """
    return grilles.reshape(len(grilles), -1) / 255
