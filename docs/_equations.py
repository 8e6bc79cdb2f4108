"""Ce que valent les symboles de chaque équation numérotée, d'après la bibliothèque.

Les formules ne sont pas ici : c'est le LaTeX des pages qui est calculé.
"""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from ardoise import Architecture, Cout, Jeu, descente, perte, softmax, vec
from ardoise.gradient import retropropager
from ardoise.parametres import aplatir, ordre
from ardoise.perte import pertes_des_logits
from ardoise.reseau import propager
from ardoise.tableaux import Reels
from livre import admettre, controle

Tables = Iterator[dict[str, Any]]
THETA, X = r"\boldsymbol{\theta}", r"\mathbf{x}"
BLOCS = {
    "W^{[1]}": "couche1.matrice",
    r"\mathbf{b}^{[1]}": "couche1.vecteur",
    "W^{[2]}": "couche2.matrice",
    r"\mathbf{b}^{[2]}": "couche2.vecteur",
}
# Celle du livre, et une petite dont aucune taille ne peut passer pour une autre.
ARCHITECTURES = (Architecture(), Architecture(5, 9, 3))


def problemes(*architectures: Architecture) -> Iterator[tuple[Cout, Reels, dict[str, Any]]]:
    """Un coût sur sept images, un θ sans aucun zéro, et les symboles communs à tout le cours."""
    hasard = np.random.default_rng(0)
    for architecture in architectures or ARCHITECTURES:
        d, H, K = architecture.entrees, architecture.neurones, architecture.classes
        jeu = Jeu(hasard.integers(256, size=(7, d)), np.arange(1, 8) % K)
        theta = hasard.normal(0, d**-0.5, architecture.p)
        blocs = architecture.decouper(theta)
        cout = partial(Cout, architecture=architecture)
        symboles = {symbole: blocs[nom] for symbole, nom in BLOCS.items()} | {
            **{"d": d, "H": H, "K": K, "p": architecture.p, "N": len(jeu)},
            **{THETA: theta, r"\mathcal{D}": jeu, X: jeu.images, "c": jeu.etiquettes},
            **{"f": architecture.reseau, r"\ell": perte, "C": cout},
            r"\nablaC": lambda jeu, cout=cout: cout(jeu).gradient,
            r"\mathrm{vec}": vec,
            r"\mathrm{softmax}": softmax,
            r"\mathrm{ReLU}": lambda a: np.maximum(a, 0),
            r"\mathrm{ReLU}'": lambda a: 1.0 * (a > 0),
        }
        yield cout(jeu), theta, symboles


def exemples() -> Iterator[tuple[Cout, Reels, dict[str, Any]]]:
    """Le coût d'un seul exemple, et ce que le réseau calcule sur son image."""
    for C, theta, symboles in problemes():
        (x, c), blocs = C.jeu[0], C.architecture.decouper(theta)
        h, z = propager(blocs, x)
        a = blocs["couche1.matrice"] @ x + blocs["couche1.vecteur"]
        q = C.architecture.reseau(theta)(x)
        calcul = {r"\mathbf{a}": a, r"\mathbf{h}": h, r"\mathbf{z}": z, r"\mathbf{q}": q}
        yield (
            Cout(C.jeu[:1], C.architecture),
            theta,
            symboles | calcul | {X: x, "c": c, "z": z, "q": q},
        )


@controle("pixel", Jeu.__init__)
def _pixel() -> Tables:
    image = np.random.default_rng(0).integers(256, size=(28, 28))
    x, _ = Jeu([image], [0])[0]
    for i, j in ((0, 1), (3, 20), (27, 26)):
        yield {"I": image, "x": x, "i": i, "j": j}


@controle("vec", vec)
def _vec() -> Tables:
    A = np.random.default_rng(0).random((3, 5))
    for i, j in np.ndindex(A.shape):
        yield {r"\mathrm{vec}": vec, "A": A, "m": A.shape[1], "i": i, "j": j}


@controle("couches", propager)
@controle("reseau", Architecture.reseau, propager)
@controle("nombre-de-parametres", Architecture.formes, Architecture.p)
@controle("perte", perte)
def _un_exemple() -> Tables:
    return (symboles for _, _, symboles in exemples())


admettre("arg-min", "Elle définit une notation ; la bibliothèque ne calcule pas cet ensemble.")


@controle("softmax", softmax)
def _softmax() -> Tables:
    return (symboles | {"k": k} for symboles in _un_exemple() for k in range(symboles["K"]))


@controle("translation", softmax)
def _translation() -> Tables:
    for symboles in _un_exemple():
        yield symboles | {"t": -3.7, r"\mathbf{1}": np.ones(symboles["K"])}


@controle("perte-des-logits", pertes_des_logits)
def _perte_des_logits() -> Tables:
    for symboles in _un_exemple():
        symboles["m"] = symboles["z"].max()
        yield symboles
        # Le même membre de gauche, calculé cette fois comme le fait le coût.
        yield symboles | {
            r"\mathbf{q}": symboles["z"],
            r"\ell": lambda z, c: pertes_des_logits(z[None], np.array([c]))[0],
        }


@controle("cout", Cout.__call__, Cout.pertes)
def _cout() -> Tables:
    return (symboles for _, _, symboles in problemes())


@controle("theta", ordre, vec, aplatir)
def _theta() -> Tables:
    for C, theta, symboles in problemes(Architecture()):
        yield symboles
        yield symboles | {THETA: C.architecture.aplatir(C.architecture.decouper(theta))}


@controle("ajout", Cout.__call__)
def _ajout() -> Tables:
    for C, _, symboles in problemes():
        ancien, nouvelle = {r"\mathcal{D}": C.jeu[:-1], "N": len(C.jeu) - 1}, C.jeu[-1:]
        yield (
            symboles | ancien | {r"\mathcal{D}'": C.jeu, r"\ell_+": Cout(nouvelle, C.architecture)}
        )


@controle("gradient", Cout.gradient)
def _gradient() -> Tables:
    for C, _, symboles in problemes():
        seuls = [Cout(C.jeu[[n]], C.architecture).gradient for n in range(len(C.jeu))]
        yield symboles | {r"\nablaL": seuls}


@controle("deltas", retropropager)
@controle("derivees-2", retropropager)
@controle("derivees-1", retropropager)
def _retropropagation() -> Tables:
    for C, theta, symboles in exemples():
        blocs = C.architecture.decouper(C.gradient(theta))
        yield symboles | {rf"∂L/∂{symbole}": blocs[nom] for symbole, nom in BLOCS.items()} | {
            r"\boldsymbol{\delta}^{[1]}": blocs["couche1.vecteur"],
            r"\boldsymbol{\delta}^{[2]}": blocs["couche2.vecteur"],
            r"\mathbf{e}": np.eye(symboles["K"]),
        }  # fmt: skip


@controle("pas", descente)
def _pas() -> Tables:
    for C, theta, symboles in problemes():
        (suivant,) = descente(C, theta, epoques=1, lot=len(C.jeu), pas=0.01)
        yield symboles | {
            THETA + "'": suivant,
            r"\eta": 0.01,
            r"\mathcal{B}": C.jeu,
            r"\mathcal{D}": None,
        }


@controle("bruit", Cout.pertes)
def _bruit() -> Tables:
    for C, theta, symboles in problemes(ARCHITECTURES[1]):
        for B in (1, 3, 5):
            lots = combinations(range(len(C.jeu)), B)
            couts = [Cout(C.jeu[list(lot)], C.architecture)(theta) for lot in lots]
            yield symboles | {"B": B, "s": np.std(couts), r"\sigma": C.pertes(theta).std()}
