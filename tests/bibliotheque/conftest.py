import pytest

from ardoise.produit import aiguillage, noyau, portable, sans_blas

CHEMINS = {"numba": noyau, "numpy": portable, "navigateur": sans_blas}


@pytest.fixture(scope="module", params=CHEMINS.values(), ids=list(CHEMINS))
def chemin(request):
    """Impose chacun des produits, à son tour, à tous les tests d'un module."""
    with pytest.MonkeyPatch.context() as correctif:
        correctif.setattr(aiguillage, "annoncer", lambda pixels: None)
        correctif.setattr(aiguillage, "multiplier", request.param.multiplier)
        yield request.param
