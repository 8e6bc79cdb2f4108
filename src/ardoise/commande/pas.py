"""Le pas de la descente, quand ``--pas`` ne le donne pas."""

from itertools import count

import numpy as np

from ardoise import Architecture, Jeu

# La courbure de MNIST est 44. Jusque-là, à peu près, le pas du cours convient.
COURS, COURBURE = 0.5, 48
# Au-delà, le produit du pas par la courbure garde une marge : vers 40, les neurones meurent.
PRODUIT = 16
# En deçà, le gradient d'un lot est si bruité que le pas doit décroître avec lui.
LOT = 32


def choisir(jeu: Jeu, lot: int) -> float:
    """Le plus grand des pas 0,5, 0,2, 0,1, 0,05… que permettent ces images et cette taille de lot.

    >>> from ardoise import mnist
    >>> chiffres = mnist("test")
    >>> choisir(chiffres, 64), choisir(Jeu(1 - chiffres.images, chiffres.etiquettes), 64)
    (0.5, 0.02)
    """
    courbure = _courbure(jeu)
    plafond = (COURS if courbure <= COURBURE else PRODUIT / courbure) * min(1, lot / LOT)
    ronds = (float(f"{chiffre}e-{rang}") for rang in count(1) for chiffre in (5, 2, 1))
    return next(pas for pas in ronds if pas <= plafond)


def _courbure(jeu: Jeu) -> float:
    """L'ordre de grandeur de la plus forte courbure du coût ; un pas stable en est l'inverse.

    Dans une couche, elle suit le second moment des entrées, pris là où il est le plus grand : pour
    des pixels, tous positifs, c'est à peu près la direction de l'image moyenne. Au départ, un
    neurone caché a le second moment d'un pixel : la seconde couche compte comme autant de pixels.
    """
    somme = np.ones((1, len(jeu))) @ jeu.pixels
    if not somme.any():
        return 0
    moment = np.mean((jeu.pixels @ (somme.T / np.linalg.norm(somme))) ** 2)
    return float(moment) * (1 + Architecture.neurones / jeu.d)
