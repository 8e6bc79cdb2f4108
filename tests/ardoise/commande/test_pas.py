import re
from pathlib import Path

import numpy as np
import pytest

from ardoise import Cout, Jeu, lire_jeu, lire_theta, mnist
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
    [*((r, "") for r in JEUX.values()), (np.rint, "--lot 1 --epoques 1")],
    ids=[*JEUX, "une image par lot"],
)
def test_le_pas_choisi_fait_apprendre(ardoise, retoucher, options):
    deposer(retoucher)
    code, _, _ = ardoise(f"entrainer --jeu autre.npz --sortie t.npz {options}")
    theta, architecture = lire_theta("t.npz")
    assert (code, Cout(lire_jeu("autre.npz"), architecture).justesse(theta) > 0.7) == (0, True)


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
