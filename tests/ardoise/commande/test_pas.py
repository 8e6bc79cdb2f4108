import re
from pathlib import Path

import numpy as np
import pytest

from ardoise import Architecture, Cout, Jeu, descente, lire_jeu, lire_theta, mnist
from ardoise.commande.pas import choisir

JEUX = {
    "papier gris": lambda x: 100 + 0.6 * x,
    "encre noire": lambda x: 255 - x,
    "vignettes claires": lambda x: 255 - x.reshape(-1, 7, 4, 7, 4).mean(axis=(2, 4)),
}


def deposer(retoucher):
    jeu = mnist("test")[:1000]
    np.savez("autre.npz", x_train=retoucher(255 * jeu.images).astype(int), y_train=jeu.etiquettes)


def test_mnist_garde_le_pas_du_cours():
    assert choisir(mnist(), 64) == 0.5


def test_des_images_noires_n_imposent_rien():
    assert choisir(Jeu(np.zeros((2, 3)), [0, 1]), 64) == 0.5


@pytest.mark.parametrize(
    ("retoucher", "options"),
    [
        *((r, "") for r in JEUX.values()),
        (np.rint, "--lot 1 --epoques 1"),
        (np.rint, "--neurones 4"),
        (np.rint, "--neurones 8 --lot 16"),
    ],
    ids=[*JEUX, "une image par lot", "4 neurones", "8 neurones"],
)
def test_le_pas_choisi_fait_apprendre(ardoise, retoucher, options):
    deposer(retoucher)
    code, _, _ = ardoise(f"entrainer --jeu autre.npz --sortie t.npz {options}")
    theta, architecture = lire_theta("t.npz")
    assert (code, Cout(lire_jeu("autre.npz"), architecture).justesse(theta) > 0.7) == (0, True)


@pytest.mark.parametrize("genre", ["papier gris", "encre noire"])
def test_la_justesse_ne_retombe_guere_d_une_epoque_a_l_autre(genre):
    chiffres = mnist("test")[:2000]
    jeu = Jeu(JEUX[genre](255 * chiffres.images).astype(int), chiffres.etiquettes)
    C, test = Cout(jeu[:1000], Architecture()), Cout(jeu[1000:], Architecture())
    trajet = descente(C, C.architecture.initialiser(), pas=choisir(C.jeu, 64))
    justesses = [test.justesse(theta) for theta in trajet]
    assert np.diff(justesses).min() > -0.06
    assert justesses[-1] > 0.75


def test_le_pas_annonce_est_celui_qui_sert(ardoise):
    deposer(JEUX["encre noire"])
    ligne = "entrainer --jeu autre.npz --epoques 1 --sortie"
    (pas,) = re.findall(r"Pas choisi pour ce jeu : (.*)", ardoise(f"{ligne} a.npz")[1])
    ardoise(f"{ligne} b.npz --pas {pas}")
    np.testing.assert_allclose(lire_theta("a.npz")[0], lire_theta("b.npz")[0], atol=1e-12)


def test_un_reseau_mort_n_est_pas_un_succes(ardoise):
    deposer(JEUX["papier gris"])
    code, _, erreurs = ardoise("entrainer --jeu autre.npz --sortie t.npz --pas 0,5")
    assert (code, "pas" in erreurs.splitlines()[-1], Path("t.npz").exists()) == (1, True, False)
