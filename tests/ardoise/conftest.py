import pytest

from ardoise._interne.produit import aiguillage, noyau, portable, sans_blas

CHEMINS = {"numba": noyau, "numpy": portable, "navigateur": sans_blas}


@pytest.fixture(scope="module", params=["numba", "numpy"])
def chemin(request):
    """Impose chaque produit à son tour. Celui du navigateur, lent, ne vient que sur demande."""
    with pytest.MonkeyPatch.context() as correctif:
        correctif.setattr(aiguillage, "annoncer", lambda pixels: None)
        correctif.setattr(aiguillage, "multiplier", CHEMINS[request.param].multiplier)
        yield CHEMINS[request.param]
