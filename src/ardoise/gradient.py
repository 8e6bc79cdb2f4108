"""La rétropropagation : la dérivation en chaîne, de la perte jusqu'aux paramètres."""

import numpy as np

from ardoise._interne.produit import Pixels
from ardoise.reseau import propager
from ardoise.sortie import softmax
from ardoise.tableaux import Blocs, Entiers, Reels


def retropropager(blocs: Blocs, x: Reels | Pixels, c: Entiers) -> Blocs:
    """La somme des gradients des pertes, pour une image par ligne."""
    W2 = blocs["couche2.matrice"]
    h, z = propager(blocs, x)
    q = softmax(z)
    e_c = c[:, None] == np.arange(len(W2))
    delta2 = q - e_c
    delta1 = (delta2 @ W2) * (h > 0)  # h > 0 là où a > 0
    return {
        "couche1.matrice": delta1.T @ x,
        "couche1.vecteur": delta1.sum(axis=0),
        "couche2.matrice": delta2.T @ h,
        "couche2.vecteur": delta2.sum(axis=0),
    }
