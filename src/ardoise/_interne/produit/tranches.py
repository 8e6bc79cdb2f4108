"""Un calcul sur tout un jeu, mené par tranches d'images sur tous les cœurs.

Le découpage et l'ordre des additions sont fixes : le résultat ne dépend pas du nombre de fils.
"""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np

from ardoise._interne.produit.fils import emprunter, preparer_un_fil
from ardoise._interne.produit.pixels import Pixels
from ardoise.tableaux import Blocs, Entiers

T = TypeVar("T")
R = TypeVar("R")
TRANCHE = 2016


def par_tranches(calcul: Callable[[Pixels, Entiers], T], x: Pixels, c: Entiers) -> list[T]:
    """Le calcul appliqué à chaque tranche de lignes, dans l'ordre.

    >>> par_tranches(lambda x, c: len(x), Pixels(np.zeros((5000, 1))), np.zeros(5000))
    [2016, 2016, 968]
    """
    return _repartir(calcul, x, c, list)


def somme_par_tranches(
    calcul: Callable[[Pixels, Entiers], Blocs], x: Pixels, c: Entiers, facteur: float
) -> Blocs:
    """La somme de ces résultats, multipliée par le facteur. Elle se fait dans le premier d'eux.

    >>> x, c = Pixels(np.zeros((5000, 1))), np.arange(5000) % 2
    >>> somme_par_tranches(lambda x, c: {"parts": 1.0 * np.bincount(c)}, x, c, 1 / 5000)
    {'parts': array([0.5, 0.5])}
    """

    def sommer(termes: Iterator[Blocs]) -> Blocs:
        somme = next(termes)
        for terme in termes:
            for nom in somme:
                somme[nom] += terme[nom]
        for bloc in somme.values():
            bloc *= facteur
        return somme

    return _repartir(calcul, x, c, sommer)


def _repartir(
    calcul: Callable[[Pixels, Entiers], T],
    x: Pixels,
    c: Entiers,
    reunir: Callable[[Iterator[T]], R],
) -> R:
    def tranche(debut: int) -> T:
        return calcul(x[debut : debut + TRANCHE], c[debut : debut + TRANCHE])

    x.annoncer()
    debuts = range(0, len(x), TRANCHE)
    if len(debuts) > 1:
        # La glibc garde en réserve le double du plus gros bloc déjà libéré. Sans celui-ci, chaque
        # tranche rendrait ses tableaux au système, et la suivante les lui redemanderait.
        np.empty(16 << 20, np.uint8)
    # Un débordement se lit dans le résultat, que l'appelant contrôle.
    with emprunter() as fils:
        if fils == 1 or len(debuts) == 1:
            return reunir(map(tranche, debuts))
        from concurrent.futures import ThreadPoolExecutor

        equipe = ThreadPoolExecutor(fils, initializer=preparer_un_fil)
        try:
            return reunir(equipe.map(tranche, debuts))
        finally:
            equipe.shutdown(cancel_futures=True)
