"""Un calcul sur tout un jeu, mené par tranches d'images sur tous les cœurs.

Le découpage et l'ordre des additions sont fixes : le résultat ne dépend pas du nombre de fils.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ardoise._interne.produit.equipe import en_equipe
from ardoise._interne.produit.fils import emprunter
from ardoise._interne.produit.memoire import garder_une_reserve
from ardoise._interne.produit.pixels import Pixels
from ardoise.tableaux import Blocs, Entiers

T = TypeVar("T")
N = TypeVar("N", bound=np.generic)
Calcul = Callable[[Blocs, Pixels, Entiers], T]
TRANCHE = 1008


def juxtaposer(calcul: Calcul[NDArray[N]], blocs: Blocs, x: Pixels, c: Entiers) -> NDArray[N]:
    """``calcul(blocs, x, c)``, pour un calcul qui rend un résultat par image.

    >>> x, c = Pixels(np.zeros((2500, 1))), np.zeros(2500)
    >>> juxtaposer(lambda blocs, x, c: np.array([len(x)]), {}, x, c).tolist()
    [1008, 1008, 484]
    """
    return _repartir(calcul, blocs, x, c, lambda morceaux: np.concatenate(list(morceaux)))


def sommer(calcul: Calcul[Blocs], blocs: Blocs, x: Pixels, c: Entiers) -> Blocs:
    """``calcul(blocs, x, c)``, pour un calcul qui fait une somme sur les images.

    >>> x, c = Pixels(np.zeros((5000, 1))), np.arange(5000) % 2
    >>> sommer(lambda blocs, x, c: {"effectifs": np.bincount(c)}, {}, x, c)
    {'effectifs': array([2500, 2500])}
    """
    return _repartir(calcul, blocs, x, c, _additionner)


def _additionner(termes: Iterator[Blocs]) -> Blocs:
    somme = next(termes)
    for terme in termes:
        for nom in somme:
            somme[nom] += terme[nom]
    return somme


def _repartir(
    calcul: Calcul[T], blocs: Blocs, x: Pixels, c: Entiers, reunir: Callable[[Iterator[T]], T]
) -> T:
    """Un débordement se lit dans le résultat, que l'appelant contrôle."""
    x.annoncer()
    garder_une_reserve()
    if len(x) <= TRANCHE:
        return emprunter(lambda _: calcul(blocs, x, c))
    debuts = range(0, len(x), TRANCHE)

    def tranche(debut: int) -> T:
        return calcul(blocs, x[debut : debut + TRANCHE], c[debut : debut + TRANCHE])

    def parcourir(fils: int) -> T:
        with closing(en_equipe(fils, tranche, debuts)) as morceaux:
            return reunir(morceaux)

    return emprunter(parcourir)
