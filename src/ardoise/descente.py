"""La descente : de petits pas contre le gradient, chacun calculé sur un lot."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ardoise._interne import controles
from ardoise._interne.garde import Garde
from ardoise._interne.produit import par_colonnes
from ardoise.cout import Cout
from ardoise.tableaux import Reels

EPOQUES = 30


def descente(
    C: Cout,
    theta: ArrayLike,
    epoques: int = EPOQUES,
    lot: int = 64,
    pas: float = 0.5,
    graine: int = 0,
) -> Iterator[Reels]:
    """Les valeurs de θ à la fin de chaque époque, calculées à mesure qu'on les demande.

    Une descente qui diverge lève ``ValueError``.

    >>> from ardoise import Architecture, mnist
    >>> architecture = Architecture()
    >>> C = Cout(mnist("test"), architecture)
    >>> [round(C(theta), 1) for theta in descente(C, architecture.initialiser(), epoques=2)]
    [0.3, 0.2]
    """
    controles.reglages(epoques, lot, pas, graine)
    blocs = par_colonnes(C.architecture.decouper(theta))
    hasard = np.random.default_rng(graine)
    garde = Garde(C, blocs, lot, pas)
    for _ in range(epoques):
        melange = hasard.permutation(len(C.jeu))
        with garde.surveiller():
            for debut in range(0, len(C.jeu), lot):
                C_lot = Cout(C.jeu[melange[debut : debut + lot]], C.architecture)
                # θ ← θ − pas × gradient, bloc par bloc.
                for nom, correction in C_lot.derivees(blocs, fois=pas).items():
                    blocs[nom] -= correction
                garde.examiner(blocs)
        yield C.architecture.aplatir(blocs)
