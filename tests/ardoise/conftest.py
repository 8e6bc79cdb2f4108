from functools import cache

import pytest

from ardoise._interne.produit import aiguillage, par_lignes, portable


def _numba(genre):
    from ardoise._interne.produit import noyau

    return noyau.compiler(genre)


CHEMINS = {
    "numba": cache(_numba),
    "numpy": lambda genre: portable.multiplier,
    "navigateur": lambda genre: par_lignes.multiplier,
}


@pytest.fixture(scope="session")
def chemins():
    return CHEMINS


@pytest.fixture(scope="module", params=["numba", "numpy"])
def chemin(request):
    """Impose chaque produit à son tour. Celui du navigateur, lent, ne vient que sur demande."""
    with pytest.MonkeyPatch.context() as correctif:
        correctif.setattr(aiguillage, "choisir", CHEMINS[request.param])
        yield CHEMINS[request.param]
