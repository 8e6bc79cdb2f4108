"""Le produit pour un NumPy sans BLAS, celui du navigateur.

Là, ``@`` est une boucle bien plus lente qu'``einsum``, et chaque multiplication évitée vaut le prix
d'une boucle en Python.
"""

import numpy as np

from ardoise.tableaux import Octets, Reels


def multiplier(x: Octets | Reels, m: Reels, dense: bool) -> Reels:
    """``x @ m``.

    >>> multiplier(np.array([[0.0, 2.0]]), np.array([[5.0], [7.0]]), dense=False)
    array([[14.]])
    """
    m = np.ascontiguousarray(m)
    produit = np.empty((len(x), m.shape[1]))
    for ligne, resultat in zip(x, produit, strict=True):
        utiles = slice(None) if dense else ligne.nonzero()[0]
        np.einsum("j,jk->k", ligne[utiles].astype(np.float64), m[utiles], out=resultat)
    return produit
