"""Un calcul sur tout un jeu, mené par tranches d'images sur tous les cœurs.

Le découpage et l'ordre des additions sont fixes : le résultat ne dépend pas du nombre de fils.
"""

import operator
from collections.abc import Callable, Iterator
from functools import reduce
from typing import TypeVar

import numpy as np

from ardoise.produit.fils import emprunt
from ardoise.produit.pixels import Pixels
from ardoise.tableaux import Entiers, Reels

T = TypeVar("T")
R = TypeVar("R")
TRANCHE = 1024


def par_tranches(calcul: Callable[[Pixels, Entiers], T], x: Pixels, c: Entiers) -> list[T]:
    """Le calcul appliqué à chaque tranche de lignes, dans l'ordre.

    >>> par_tranches(lambda x, c: len(x), Pixels(np.zeros((2000, 1))), np.zeros(2000))
    [1024, 976]
    """
    return _repartir(calcul, x, c, list)


def somme_par_tranches(calcul: Callable[[Pixels, Entiers], Reels], x: Pixels, c: Entiers) -> Reels:
    """La somme de ces résultats, faite au fur et à mesure dans le premier d'entre eux.

    >>> x, c = Pixels(np.zeros((2000, 1))), np.arange(2000) % 2
    >>> somme_par_tranches(lambda x, c: np.bincount(c), x, c)
    array([1000, 1000])
    """
    return _repartir(calcul, x, c, lambda termes: reduce(operator.iadd, termes))


def _repartir(
    calcul: Callable[[Pixels, Entiers], T],
    x: Pixels,
    c: Entiers,
    reunir: Callable[[Iterator[T]], R],
) -> R:
    # Un débordement se lit dans le résultat, que l'appelant contrôle.
    @np.errstate(over="ignore", invalid="ignore")
    def tranche(debut: int) -> T:
        return calcul(x[debut : debut + TRANCHE], c[debut : debut + TRANCHE])

    x.annoncer()
    debuts = range(0, len(x), TRANCHE)
    with emprunt as fils, np.errstate(over="ignore", invalid="ignore"):
        if fils == 1 or len(debuts) == 1:
            return reunir(map(tranche, debuts))
        from concurrent.futures import ThreadPoolExecutor

        equipe = ThreadPoolExecutor(fils)
        try:
            return reunir(equipe.map(tranche, debuts))
        finally:
            equipe.shutdown(cancel_futures=True)
