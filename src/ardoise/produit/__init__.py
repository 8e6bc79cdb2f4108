"""La matrice des images et son produit, où passe presque tout le temps de calcul."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from ardoise.tableaux import Entiers, Octets, Reels

T = TypeVar("T")
TRANCHE = 1000


class Pixels:
    """Une matrice immuable, d'une image par ligne, qui se multiplie comme un tableau NumPy."""

    __array_ufunc__ = None

    def __init__(self, valeurs: Octets | Reels) -> None:
        self._valeurs = valeurs.reshape(len(valeurs), -1).copy()

    def __len__(self) -> int:
        return len(self._valeurs)

    def __getitem__(self, lignes: slice | Entiers) -> "Pixels":
        return Pixels(self._valeurs[lignes])

    def suivis_de(self, autres: "Pixels") -> "Pixels":
        if self._valeurs.dtype == autres._valeurs.dtype:
            return Pixels(np.concatenate([self._valeurs, autres._valeurs]))  # type: ignore[arg-type]
        return Pixels(np.concatenate([self.reels(), autres.reels()]))

    def reels(self, lignes: int | slice = slice(None)) -> Reels:
        """Une copie de ces lignes, en flottants de [0, 1]."""
        return np.divide(self._valeurs[lignes], 255 if self._valeurs.dtype == np.uint8 else 1)

    def __matmul__(self, matrice: Reels) -> Reels:
        return self.reels() @ matrice

    def __rmatmul__(self, matrice: Reels) -> Reels:
        return matrice @ self.reels()


def par_tranches(calcul: Callable[[Pixels, Entiers], T], x: Pixels, c: Entiers) -> Iterator[T]:
    """Le calcul appliqué à chaque tranche de lignes, dans l'ordre."""
    for debut in range(0, len(x), TRANCHE):
        with np.errstate(over="ignore", invalid="ignore"):
            resultat = calcul(x[debut : debut + TRANCHE], c[debut : debut + TRANCHE])
        yield resultat
