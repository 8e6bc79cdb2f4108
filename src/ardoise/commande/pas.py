"""Le pas de la descente, quand ``--pas`` ne le donne pas."""

import numpy as np

from ardoise import Architecture, Jeu

# La courbure de MNIST est 44. Jusque-là, à peu près, le pas du cours convient.
COURS, COURBURE = 0.5, 48
# Au-delà, le produit du pas par la courbure est fixé. Plus grand, il fait osciller la justesse,
# et vers 40 les neurones meurent ; plus petit, il ralentit la descente.
PRODUIT = 6
# Moins il y a de neurones, plus chacun reçoit de gradient : le produit reste sous tant par neurone.
PAR_NEURONE = 0.5
# En deçà, le gradient d'un lot est si bruité que le pas doit décroître avec lui.
LOT = 32


def choisir(jeu: Jeu, lot: int, neurones: int = Architecture.neurones) -> float:
    """Le pas, à un seul chiffre, que permettent ces images, ces lots et cette couche cachée.

    >>> from ardoise import mnist
    >>> chiffres = mnist("test")
    >>> choisir(chiffres, 64), choisir(Jeu(1 - chiffres.images, chiffres.etiquettes), 64)
    (0.5, 0.008)
    """
    courbure = max(1, _courbure(jeu))
    pas = COURS if courbure <= COURBURE else PRODUIT / courbure
    pas = min(pas, PAR_NEURONE * neurones / courbure)
    return float(f"{pas * min(1, lot / LOT):.0e}")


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
