"""La rétropropagation : la dérivation en chaîne, de la perte jusqu'aux paramètres."""

import numpy as np

from ardoise._interne import controles
from ardoise._interne.produit import Pixels
from ardoise.reseau import propager
from ardoise.sortie import softmax
from ardoise.tableaux import Blocs, Entiers, Reels


def retropropager(blocs: Blocs, x: Reels | Pixels, c: Entiers) -> Blocs:
    """La somme des gradients des pertes, bloc par bloc, pour une image par ligne."""
    h, z = propager(blocs, x)
    delta2 = softmax(controles.sans_debordement(z))
    delta2[np.arange(len(c)), c] -= 1
    delta1 = (delta2 @ blocs["couche2.matrice"]) * (h > 0)
    return {
        "couche1.matrice": delta1.T @ x,
        "couche1.vecteur": delta1.sum(axis=0),
        "couche2.matrice": delta2.T @ h,
        "couche2.vecteur": delta2.sum(axis=0),
    }
