"""Le choix du produit : NumPy ou numba, qui donnent le même résultat.

Charger numba prend plus de temps qu'un calcul du coût sur tout MNIST. Un programme commence donc
avec NumPy, et passe aux noyaux compilés, pour de bon, quand il a demandé assez de travail.
"""

import sys
from contextlib import suppress

from ardoise._interne.produit import portable, sans_blas

# Le travail se compte en pixels. Deux passages sur MNIST, le coût et la justesse, restent en deçà.
SEUIL = 100_000_000
# Ce que le noyau fait gagner sur un appel, si petit soit-il : les lots d'une descente comptent.
FORFAIT = 200_000

multiplier = sans_blas.multiplier if sys.platform == "emscripten" else portable.multiplier
_travail = 0


def annoncer(pixels: int) -> None:
    """À appeler avant un calcul sur ce nombre de pixels, pour qu'il suive un seul chemin."""
    global _travail, multiplier
    if _travail <= SEUIL:
        _travail += pixels + FORFAIT
        if _travail > SEUIL:
            with suppress(ImportError):
                from ardoise._interne.produit import noyau

                multiplier = noyau.multiplier
