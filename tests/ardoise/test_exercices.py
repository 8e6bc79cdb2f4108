"""Le correcteur accepte la solution de chaque page, et nomme les erreurs classiques."""

import math
import re
from pathlib import Path

import numpy as np
import pages
import pytest

from ardoise import Cout, perte, softmax
from ardoise.exercices import verifier
from ardoise.exercices.corriges import CORRIGES

COURS = Path(__file__).parents[2] / "docs" / "cours"
CELLULES = [
    (appel[1], "solution" in cellule.boites, cellule.texte)
    for page in sorted(COURS.glob("*.md"))
    for cellule in pages.cellules(page.read_text("utf-8"))
    if (appel := re.search(r'^verifier\("(\w+)"', cellule.texte, re.M))
]


def test_chaque_corrige_a_son_enonce_et_sa_solution():
    attendus = [(nom, solution) for nom in CORRIGES for solution in (False, True)]
    assert sorted(cellule[:2] for cellule in CELLULES) == sorted(attendus)


@pytest.mark.parametrize(("nom", "solution", "code"), CELLULES, ids=[c[0] for c in CELLULES])
def test_la_solution_passe_et_l_enonce_non(nom, solution, code):
    noms = {"np": np, "Cout": Cout, "perte": perte, "verifier": verifier}
    definition, appel = code.rsplit("\n", 1)
    exec(definition, noms)
    attendu = "Juste." if solution else "Pas encore : votre fonction ne renvoie rien."
    assert repr(eval(appel, noms)) == attendu


def pertes(f, jeu):
    return [perte(f(x), c) for x, c in jeu]


def bout_a_bout(*blocs):
    return np.concatenate([bloc.ravel() for bloc in blocs])


def difference(C, theta, i, ecart=1e-6):
    e = ecart * np.eye(len(theta))[i]
    return C(theta + e) - C(theta - e)


def pas_fois(facteur):
    return lambda t, lot, a, pas: t - facteur(pas, len(lot)) * Cout(lot, a).gradient(t)


def pas_sur_place(theta, lot, architecture, pas):
    theta -= pas * Cout(lot, architecture).gradient(theta)
    return theta


def mal_coupe(mal_range, architecture):
    W1, b1, W2, b2 = architecture.decouper(mal_range).values()
    return bout_a_bout(W1, W2, b1, b2)


@pytest.mark.parametrize(
    ("nom", "fonction", "cause"),
    [
        ("en_vecteur", lambda g: g.ravel(), "diviser"),
        ("en_vecteur", lambda g: g.ravel() / 256, "256"),
        ("en_vecteur", lambda g: g.T.ravel() / 255, "colonne par colonne"),
        ("en_vecteur", lambda g: g / 255, "restée une grille"),
        ("vec", lambda A: A.ravel("F"), "colonne par colonne"),
        ("vec", lambda A: A, r"forme \(2, 3\), au lieu de \(6,\)"),
        ("vec", lambda A: "texte", "objet str"),
        ("erreurs", lambda f, jeu: sum(f(x).argmax() == c for x, c in jeu), "bonnes réponses"),
        ("erreurs", lambda f, jeu: np.mean([f(x).argmax() != c for x, c in jeu]), "proportion"),
        ("softmax", np.exp, "division"),
        ("softmax", lambda z: np.exp(z - z.max()), "division"),
        ("softmax", lambda z: z / z.sum(), "exponentielle"),
        ("softmax", lambda z: np.exp(z) / np.exp(z).sum(), "déborde"),
        ("softmax", lambda z: [math.exp(t) / sum(map(math.exp, z)) for t in z], "déborde"),
        ("perte_des_logits", lambda z, c: np.log(softmax(z)[c]), "signe"),
        ("perte_des_logits", lambda z, c: -np.log10(softmax(z)[c]), "décimal"),
        ("perte_des_logits", lambda z, c: -np.log(softmax(z)[c]), "inf ou nan"),
        ("perte_des_logits", lambda z, c: np.log(np.exp(z - z.max()).sum()) - z[c], "maximum"),
        ("cout", lambda f, jeu: sum(pertes(f, jeu)), "somme des pertes"),
        ("cout", pertes, "les N pertes ℓ"),
        ("cout", lambda f, jeu: pertes(f, jeu)[-1], "perte ℓ d'une seule image"),
        ("cout", lambda f, jeu: pertes(f, jeu)[-1] / len(jeu), "une seule perte"),
        ("cout", lambda f, jeu: 3.0, "donne 3. au lieu de"),
        ("reunir", lambda couts, tailles: sum(couts) / len(couts), "moyenne des moyennes"),
        ("reunir", np.dot, "somme des pertes"),
        ("reunir", lambda couts, tailles: sum(couts), "sans les pondérer"),
        ("aplatir", lambda W1, b1, W2, b2: bout_a_bout(W1.T, b1, W2.T, b2), "colonne par colonne"),
        ("aplatir", lambda W1, b1, W2, b2: bout_a_bout(W1, W2, b1, b2), "pas dans l'ordre"),
        ("pente", lambda *a: difference(*a) / 1e-6, "2ε"),
        ("pente", lambda *a: -difference(*a) / 2e-6, "signe"),
        ("pente", lambda *a: difference(*a, ecart=0), "même tableau"),
        ("iteration", pas_fois(lambda pas, B: -pas), "montez"),
        ("iteration", pas_fois(lambda pas, B: 1), "pas multiplié"),
        ("iteration", pas_fois(lambda pas, B: pas / B), "déjà une moyenne"),
        ("iteration", pas_fois(lambda pas, B: pas * B), "somme"),
        ("iteration", pas_sur_place, "modifie un de ses arguments"),
        ("reparer", lambda mal_range, _: mal_range, "toujours dans l'ordre"),
        ("reparer", mal_coupe, "fausses ici"),
    ],
)
def test_chaque_erreur_est_nommee(nom, fonction, cause):
    verdict = verifier(nom, fonction)
    assert not verdict
    assert re.search(cause, verdict.message), verdict
