"""La matrice des images : gardée en octets quand elle le peut, multipliée comme un tableau."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ardoise._interne.produit import aiguillage
from ardoise.tableaux import Blocs, Entiers, Octets, Reels

# Au-delà de cette part de pixels non nuls, sauter les zéros coûte plus que les multiplier.
DENSE = 0.75
# Combien d'images suffisent pour estimer cette part.
SONDAGE = 256
# Combien de flottants se convertissent à la fois, sans sortir du cache du processeur.
PAQUET = 2**15


class Pixels:
    """Une matrice immuable, d'une image par ligne, qui se multiplie comme un tableau NumPy.

    Un octet y vaut son quotient par 255 :

    >>> x = Pixels(np.array([[0, 255], [51, 0]], np.uint8))
    >>> x @ np.array([[10.0], [3.0]])
    array([[3.],
           [2.]])
    >>> np.array([[10.0, 5.0]]) @ x
    array([[ 1., 10.]])
    """

    __array_ufunc__ = None

    def __init__(self, valeurs: Octets | Reels) -> None:
        valeurs = valeurs.reshape(len(valeurs), -1)
        if valeurs.dtype != np.uint8 and (octets := _en_octets(valeurs)) is not None:
            valeurs = octets
        elif not (valeurs.flags.c_contiguous and _immuable(valeurs)):
            valeurs = valeurs.copy()
        sondees = valeurs[:: -(-len(valeurs) // SONDAGE)]
        self._valeurs = valeurs
        self._dense = bool(np.count_nonzero(sondees) > DENSE * sondees.size)

    def __len__(self) -> int:
        return len(self._valeurs)

    def __getitem__(self, lignes: slice | Entiers) -> "Pixels":
        extrait = object.__new__(Pixels)
        extrait._valeurs, extrait._dense = self._valeurs[lignes], self._dense
        return extrait

    def suivis_de(self, autres: "Pixels") -> "Pixels":
        """Ces images, puis les autres.

        >>> Pixels(np.array([[51]], np.uint8)).suivis_de(Pixels(np.array([[0.5]]))).reels()
        array([[0.2],
               [0.5]])
        """
        if self._valeurs.dtype == autres._valeurs.dtype:
            return Pixels(np.concatenate([self._valeurs, autres._valeurs]))  # type: ignore[arg-type]
        return Pixels(np.concatenate([self.reels(), autres.reels()]))

    def reels(self, lignes: int | slice = slice(None)) -> Reels:
        """Une copie de ces lignes, en flottants de [0, 1].

        >>> Pixels(np.array([[0, 255], [51, 0]], np.uint8)).reels(1)
        array([0.2, 0. ])
        """
        return np.divide(self._valeurs[lignes], 255 if self._valeurs.dtype == np.uint8 else 1)

    def annoncer(self) -> None:
        """Prévient l'aiguillage qu'un calcul va parcourir toutes ces images."""
        aiguillage.annoncer(self._valeurs.size)

    def __matmul__(self, matrice: Reels) -> Reels:
        produit = self._multiplier(self._valeurs, matrice)
        if self._valeurs.dtype == np.uint8:
            produit *= 1 / 255
        return produit

    def __rmatmul__(self, matrice: Reels) -> Reels:
        if self._valeurs.dtype == np.uint8:
            matrice = matrice * (1 / 255)
        return self._multiplier(self._valeurs.T, matrice.T).T

    def _multiplier(self, x: Octets | Reels, m: Reels) -> Reels:
        if m.ndim != 2 or len(m) != x.shape[1]:
            raise ValueError(f"Produit : les formes {x.shape} et {m.shape} ne s'accordent pas.")
        return aiguillage.multiplier(x, m.astype(np.float64, copy=False), self._dense)


def par_colonnes(blocs: Blocs) -> Blocs:
    """Les mêmes blocs, rangés en mémoire comme ``Pixels`` les lit et rend leurs dérivées.

    >>> par_colonnes({"W": np.zeros((2, 3))})["W"].T.flags.c_contiguous
    True
    """
    return {nom: np.asfortranarray(bloc) for nom, bloc in blocs.items()}


def _immuable(tableau: NDArray[Any]) -> bool:
    """En lecture seule sur un objet ``bytes``, un tableau ne changera plus."""
    while isinstance(tableau.base, np.ndarray):
        tableau = tableau.base
    return isinstance(tableau.base, bytes) and not tableau.flags.writeable


def _en_octets(valeurs: NDArray[Any]) -> Octets | None:
    """Les octets dont ces flottants sont exactement les quotients par 255, s'il y en a."""
    octets = np.empty(valeurs.shape, np.uint8)
    lignes = -(-PAQUET // valeurs.shape[1])
    for debut in range(0, len(valeurs), lignes):
        paquet = valeurs[debut : debut + lignes]
        entiers = (paquet * 255).astype(np.uint8)
        if not np.array_equal(entiers / 255, paquet):
            return None
        octets[debut : debut + lignes] = entiers
    return octets
