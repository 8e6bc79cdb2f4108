"""Ce que le cours démontre, essayé sur des tailles quelconques."""

import copy
import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special

from ardoise import Architecture, Cout, Jeu, descente, mnist, perte, softmax

pytestmark = [
    pytest.mark.usefixtures("chemin"),
    pytest.mark.parametrize("chemin", ["numba", "numpy", "navigateur"], indirect=True),
]


@st.composite
def problemes(tirer):
    architecture = Architecture(*(tirer(st.integers(1, haut)) for haut in (23, 37, 7)))
    n = tirer(st.integers(1, 70))
    hasard = np.random.default_rng(tirer(st.integers(0, 1000)))
    forme = (n, architecture.entrees)
    images = hasard.integers(256, size=forme) if tirer(st.booleans()) else hasard.random(forme)
    images *= hasard.random(forme) < tirer(st.sampled_from([0.2, 1]))
    jeu = Jeu(images, hasard.integers(architecture.classes, size=n))
    return Cout(jeu, architecture), hasard.normal(0, 0.5, architecture.p), hasard


def proche(valeur):
    return pytest.approx(valeur, rel=1e-12, abs=1e-12)


@given(problemes())
def test_aller_retour_de_theta(probleme):
    C, theta, _ = probleme
    blocs = C.architecture.decouper(theta)
    assert np.array_equal(C.architecture.aplatir(dict(reversed(blocs.items()))), theta)
    assert np.array_equal(blocs["couche1.matrice"][0], theta[: C.jeu.d])


@given(problemes())
def test_le_cout_est_la_moyenne_des_pertes(probleme):
    C, theta, _ = probleme
    f = C.architecture.reseau(theta)
    pertes = [perte(f(x), c) for x, c in C.jeu]
    assert C.pertes(theta) == proche(pertes)
    assert C(theta) == proche(sum(pertes) / len(C.jeu))


@given(problemes())
def test_melanger_ou_doubler_le_jeu(probleme):
    C, theta, hasard = probleme
    for jeu in (C.jeu[hasard.permutation(len(C.jeu))], C.jeu + C.jeu):
        assert Cout(jeu, C.architecture)(theta) == proche(C(theta))
        assert Cout(jeu, C.architecture).gradient(theta) == proche(C.gradient(theta))


@given(problemes())
def test_ajouter_une_image(probleme):
    C, theta, hasard = probleme
    x = hasard.random(C.jeu.d)
    nouvelle = perte(C.architecture.reseau(theta)(x), 0)
    attendu = C(theta) + (nouvelle - C(theta)) / (len(C.jeu) + 1)
    assert Cout(C.jeu + Jeu([x], [0]), C.architecture)(theta) == proche(attendu)


@given(problemes())
def test_gradient_et_differences_finies(probleme):
    C, theta, hasard = probleme
    u = hasard.normal(size=len(theta))
    pente = (C(theta + 1e-7 * u) - C(theta - 1e-7 * u)) / 2e-7
    assert C.gradient(theta) @ u == pytest.approx(pente, rel=1e-5, abs=1e-6)


@given(problemes())
def test_aucun_argument_ne_change(probleme):
    C, theta, _ = probleme
    blocs = C.architecture.decouper(theta)
    blocs["couche1.vecteur"] += 10  # la descente refuserait un réseau éteint
    theta = C.architecture.aplatir(blocs)
    copie = theta.copy()
    C(theta), C.gradient(theta), list(descente(C, theta, epoques=1, lot=7, pas=0.01))
    C.architecture.decouper(theta)["couche2.vecteur"][:] = 9
    assert np.array_equal(theta, copie)


@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=12))
def test_softmax_face_a_scipy(logits):
    assert softmax(logits) == proche(special.softmax(logits))


@pytest.mark.parametrize(
    ("logits", "attendu"),
    [([z] * 7, math.log(7)) for z in (0, 1e3, -1e17, 1e308)]
    + [([14.4, 50.1, 3.5], 35.7), ([0, 1e308], 1e308)],
)
def test_logits_enormes(logits, attendu):
    architecture = Architecture(1, 1, len(logits))
    theta = np.concatenate([np.zeros(architecture.p - len(logits)), logits])
    assert Cout(Jeu([[0]] * 3, [0] * 3), architecture)(theta) == proche(attendu)


def test_scipy_minimise_le_cout_tel_quel():
    architecture = Architecture(neurones=3)
    C, theta = Cout(mnist("test")[:30], architecture), architecture.initialiser()
    resultat = optimize.minimize(C, theta, jac=C.gradient, method="CG", options={"maxiter": 30})
    assert resultat.fun < C(theta) / 2


@pytest.mark.parametrize("genre", [np.uint8, np.float64])
def test_le_jeu_est_immuable(genre):
    images, etiquettes = np.zeros((2, 3), genre), np.array([0, 1])
    jeu = Jeu(images, etiquettes)
    images[:], etiquettes[:] = 1, 5
    jeu[0][0][:] = next(iter(jeu))[0][:] = 1
    assert not jeu.images.any()
    for copie in (jeu, pickle.loads(pickle.dumps(jeu)), copy.deepcopy(jeu)):
        for tableau in (copie.images, copie.etiquettes, copie[:1].etiquettes):
            with pytest.raises(ValueError, match="read-only"):
                tableau[0] = 1
        assert not copie.images.any()
        assert copie.etiquettes.tolist() == [0, 1]
