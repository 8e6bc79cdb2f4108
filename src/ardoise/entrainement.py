"""L'entraînement par défaut, calculé une seule fois."""

from collections.abc import Sequence
from functools import cache

from ardoise._interne import controles
from ardoise.cout import Cout
from ardoise.descente import EPOQUES, descente
from ardoise.donnees import mnist
from ardoise.reseau import Architecture
from ardoise.tableaux import Reels


def theta_entraine(epoque: int = EPOQUES) -> Reels:
    """θ après cette époque de ``descente(C, theta)``, pour le coût de MNIST.

    L'époque 0 est le θ initial de graine 0. Le premier appel entraîne le réseau, ce qui prend
    quelques secondes.

    >>> C = Cout(mnist(), Architecture())
    >>> C.justesse(theta_entraine(0)) < 0.2, C.justesse(theta_entraine()) > 0.99
    (True, True)
    """
    controles.entier("epoque", epoque, minimum=0)
    if epoque > EPOQUES:
        raise controles.refus("epoque", str(epoque), f"un entier de 0 à {EPOQUES}")
    return trajectoire()[epoque].copy()


@cache
def trajectoire() -> Sequence[Reels]:
    """Le θ initial, puis celui de chaque époque."""
    architecture = Architecture()
    theta = architecture.initialiser(graine=0)
    return [theta, *descente(Cout(mnist(), architecture), theta)]
