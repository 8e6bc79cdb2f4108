import pytest

from ardoise.produit import aiguillage, noyau, portable


@pytest.fixture(scope="module", params=[noyau, portable], ids=["numba", "numpy"])
def chemin(request):
    """Impose l'un des deux produits à tous les tests d'un module, puis l'autre."""
    with pytest.MonkeyPatch.context() as correctif:
        correctif.setattr(aiguillage, "annoncer", lambda pixels: None)
        correctif.setattr(aiguillage, "multiplier", request.param.multiplier)
        yield request.param
