"""La perte : la note d'une seule réponse, qui ne sait rien de θ."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ardoise._interne import confusions, controles
from ardoise.tableaux import Entiers, Reels


def perte(sortie: ArrayLike, etiquette: int) -> float:
    """ℓ(q, c) = −ln q[c], où q est une sortie et c l'étiquette.

    Seule compte la probabilité accordée à la bonne classe :

    >>> round(perte([0.5, 0.4, 0.1], 0), 3), round(perte([0.5, 0.25, 0.25], 0), 3)
    (0.693, 0.693)

    Rien n'est écrêté, même quand un flottant est tombé à zéro :

    >>> perte([1.0, 0.0], 0), perte([1.0, 0.0], 1)
    (0.0, inf)
    """
    q = controles.probabilites(sortie)
    c = controles.classe(etiquette, len(q))
    return 0.0 - math.log(q[c]) if q[c] > 0 else math.inf


perte = confusions.expliquer(perte, confusions.PERTE)


def pertes_des_logits(z: Reels, c: Entiers) -> Reels:
    """La perte de chaque ligne de logits, sans former q.

    >>> pertes_des_logits(np.array([[14.4, 50.1, 3.5], [0, 1000, 0]]), np.array([0, 0]))
    array([  35.7, 1000. ])
    """
    m = z.max(axis=1)
    somme = np.exp(z - m[:, None]).sum(axis=1)
    z_c = z[np.arange(len(c)), c]
    pertes: Reels = np.log(somme) - (z_c - m)
    return pertes
