"""La bibliothèque face à des valeurs calculées ailleurs."""

import gzip
import hashlib
from importlib.resources import files

import numpy as np
import pytest

from ardoise import Architecture, Cout, descente, mnist, perte, theta_entraine
from ardoise.entrainement import trajectoire

ARCHITECTURE = Architecture()
THETA = ARCHITECTURE.initialiser(graine=0)


@pytest.fixture(scope="module")
def C(chemin):
    return Cout(mnist(), ARCHITECTURE)


@pytest.mark.parametrize(
    ("nom", "somme"),
    [
        ("train-images-idx3-ubyte", "6bbc9ace898e44ae57da46a324031adb"),
        ("train-labels-idx1-ubyte", "a25bea736e30d166cdddb491f175f624"),
        ("t10k-images-idx3-ubyte", "2646ac647ad5339dbf082846283269ea"),
        ("t10k-labels-idx1-ubyte", "27ae3e4e09519cfbb04c329615203637"),
    ],
)
def test_mnist_est_l_original(nom, somme):
    octets = gzip.decompress((files("ardoise.donnees") / f"{nom}.gz").read_bytes())
    assert hashlib.md5(octets).hexdigest() == somme


def test_cout_initial(C, reference):
    attendu = reference["theta_0"]
    assert THETA[:3] == pytest.approx(attendu["first_three"], rel=1e-12)
    assert C(THETA) == pytest.approx(attendu["cost_train"], rel=1e-9)
    assert C(1000 * THETA) == pytest.approx(attendu["cost_of_1000_theta"], rel=1e-9)
    assert C.justesse(THETA) == attendu["correct_train"] / 60000
    pertes = C.pertes(THETA)
    assert [pertes.min(), pertes.max()] == pytest.approx(
        [attendu["loss_min"], attendu["loss_max"]], 1e-9
    )
    test = Cout(mnist("test"), ARCHITECTURE)
    assert test(THETA) == pytest.approx(attendu["cost_test"], rel=1e-9)
    assert test.pertes(THETA)[0] == pytest.approx(attendu["first_test_image_loss"], rel=1e-9)


def test_premiere_image(reference):
    attendu = reference["theta_0"]["first_image"]
    x, c = mnist()[0]
    f = ARCHITECTURE.reseau(THETA)
    assert c == attendu["label"]
    assert f(x) == pytest.approx(attendu["output"], rel=1e-9)
    assert f(x.reshape(28, 28)) == pytest.approx(attendu["output"], rel=1e-9)
    assert perte(f(x), c) == pytest.approx(attendu["loss"], rel=1e-9)


def test_theta_sans_hasard(C, reference):
    onde = 0.05 * np.sin(np.arange(ARCHITECTURE.p))
    assert C(0 * onde) == pytest.approx(reference["theta_zero"]["cost_train"], rel=1e-9)
    assert C(onde) == pytest.approx(reference["theta_wave"]["cost_train"], rel=1e-9)
    norme = np.linalg.norm(C.gradient(onde))
    assert norme == pytest.approx(reference["theta_wave"]["gradient_norm"], rel=1e-9)


def test_gradient_initial(C, reference):
    attendu = reference["theta_0"]
    gradient = C.gradient(THETA)
    blocs = ARCHITECTURE.decouper(gradient)
    normes = [np.linalg.norm(bloc) for bloc in blocs.values()]
    assert normes == pytest.approx(attendu["gradient_block_norms"], rel=1e-9)
    assert gradient[-10:] == pytest.approx(attendu["gradient_b2"], rel=1e-9)
    assert (~blocs["couche1.matrice"].any(axis=0)).sum() == attendu["pixels_black_in_every_image"]
    apres = C(THETA - 0.1 * gradient)
    assert apres == pytest.approx(attendu["cost_after_one_full_step_rate_0.1"], rel=1e-9)


@pytest.mark.long
def test_entrainement_par_defaut(C, reference):
    trajectoire.cache_clear()  # Chaque produit fait son propre entraînement.
    assert np.array_equal(theta_entraine(0), THETA)
    for epoque in (1, 30):
        attendu, theta = reference["training"][f"after_epoch_{epoque}"], theta_entraine(epoque)
        for cle, cout in (("train", C), ("test", Cout(mnist("test"), ARCHITECTURE))):
            assert cout(theta) == pytest.approx(attendu[f"cost_{cle}"], rel=1e-6)
            assert (cout.reponses(theta) != cout.jeu.etiquettes).sum() == attendu[f"errors_{cle}"]


def test_premiere_epoque(C, reference):
    (theta,) = descente(C, THETA, epoques=1)
    assert C(theta) == pytest.approx(reference["training"]["after_epoch_1"]["cost_train"], rel=1e-9)
