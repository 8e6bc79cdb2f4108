import numpy as np
import pytest

from ardoise import lire_jeu


@pytest.fixture
def x():
    """Soixante images de 5 × 5, au coin noir comme celles de MNIST."""
    images = np.random.default_rng(0).integers(0, 256, (60, 5, 5), np.uint8)
    images[:, 0, 0] = 0
    return images


@pytest.fixture
def c():
    return np.random.default_rng(1).integers(0, 10, 60, np.uint8)


@pytest.fixture(scope="session")
def relit():
    """Vérifie qu'un chemin rend ces images et ces étiquettes, au bit près."""

    def verifier(chemin, x, c, partie="entrainement", **colonnes):
        jeu = lire_jeu(chemin, partie, **colonnes)
        np.testing.assert_array_equal(jeu.images, x.reshape(len(x), -1) / 255)
        np.testing.assert_array_equal(jeu.etiquettes, c)

    return verifier


@pytest.fixture(scope="session")
def refuse():
    """Vérifie qu'un chemin est refusé d'une ligne, qui le nomme et dit cette cause."""

    def verifier(chemin, cause, partie="entrainement", **colonnes):
        with pytest.raises(ValueError, match=cause) as erreur:
            lire_jeu(chemin, partie, **colonnes)
        assert str(erreur.value).startswith(str(chemin))
        assert "\n" not in str(erreur.value)

    return verifier
