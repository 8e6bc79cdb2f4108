"""Calcule une équation écrite en LaTeX, d'après la grammaire de notation.lark.

Un symbole vaut ce que dit sa table. Un vecteur est une colonne, un indice compte à partir de 0,
et l'exposant (n) d'un exemple à partir de 1. Une fonction s'applique à son indice, puis à ce qui
la suit.
"""

import math
from collections.abc import Mapping
from functools import cache, reduce
from itertools import pairwise
from typing import Any

import numpy as np
from lark import Lark, Token, Tree, UnexpectedInput, v_args
from lark.visitors import Interpreter

Symboles = Mapping[str, Any]
Arbre = Tree[Token]
Ensemble = tuple[tuple[int, ...], float]  # la forme de ses éléments, et leur minimum
USUELS = {"e": math.e, r"\ln": np.log, r"\exp": np.exp}


class Faux(Exception):
    """L'équation ne tient pas, ou ne se laisse pas calculer."""


def verifier(latex: str, symboles: Symboles) -> None:
    """Lève Faux si l'équation ne tient pas pour ces valeurs de ses symboles."""
    try:
        _Calcul({**USUELS, **symboles}).visit(_lire(latex))
    except (ArithmeticError, LookupError, TypeError, ValueError) as erreur:
        raise Faux(f"son calcul échoue ({erreur})") from erreur


@cache
def _grammaire() -> Lark:
    return Lark.open("notation.lark", rel_to=__file__, parser="lalr")


@cache
def _lire(latex: str) -> Arbre:
    try:
        return _grammaire().parse(latex)
    except UnexpectedInput as erreur:
        lieu = latex[erreur.pos_in_stream :][:30].strip()
        raise Faux(f"sa notation n'est pas reconnue à partir de « {lieu} »") from None


def _meme_forme(a: Any, b: Any) -> None:
    if np.shape(a) != np.shape(b):
        raise Faux(f"elle mêle des objets de formes {np.shape(a)} et {np.shape(b)}")


def _egaux(a: Any, b: Any) -> None:
    _meme_forme(a, b)
    if not np.allclose(a, b, rtol=1e-10, atol=1e-13):
        rang = np.argmax(np.abs(np.subtract(a, b)))
        raise Faux(f"un membre vaut {np.ravel(a)[rang]:.10g} et l'autre {np.ravel(b)[rang]:.10g}")


def _dans(valeur: Any, ensemble: Ensemble) -> None:
    forme, minimum = ensemble
    if np.shape(valeur) != forme or not np.all(np.isfinite(valeur) & (valeur >= minimum)):
        raise Faux("une valeur sort de l'ensemble annoncé")


def _appliquer(fonction: Any, arguments: Any) -> Any:
    return fonction(*arguments) if isinstance(arguments, tuple) else fonction(arguments)


def _produit(a: Any, b: Any) -> Any:
    if np.ndim(a) == 0 or np.ndim(b) == 0:
        return np.multiply(a, b)
    return np.reshape(a, (len(a), -1)) @ b


@v_args(inline=True)
class _Calcul(Interpreter[Token, Any]):
    def __init__(self, symboles: Symboles) -> None:
        self.symboles = symboles

    def valeurs(self, *arbres: Arbre) -> list[Any]:
        return [self.visit(arbre) for arbre in arbres]

    def termes(self, *arbres: Arbre) -> list[Any]:
        a, b = self.valeurs(*arbres)
        _meme_forme(a, b)
        return [a, b]

    def egalite(self, *membres: Arbre) -> Any:
        valeurs = self.valeurs(*membres)
        for a, b in pairwise(valeurs):
            _egaux(a, b)
        return valeurs[0]

    accolade = egalite

    def appartenance(self, *membres: Arbre) -> None:
        _dans(self.egalite(*membres[:-1]), self.visit(membres[-1]))

    def signature(self, *arbres: Arbre) -> None:
        fonction, (forme, minimum), arrivee = self.valeurs(*arbres)
        for echelle in (0, 0.1, 10):
            point = np.maximum(np.random.default_rng(0).normal(0, echelle, forme), minimum)
            _dans(fonction(point), arrivee)

    def reels(self) -> Ensemble:
        return (), -math.inf

    def positifs(self) -> Ensemble:
        return (), 0

    def espace(self, dimension: Arbre) -> Ensemble:
        return (self.visit(dimension),), -math.inf

    def nom(self, nom: str) -> Any:
        if (nom := nom.replace(" ", "")) not in self.symboles:
            raise Faux(f"son contrôle ne dit pas ce que vaut {nom}")
        return self.symboles[nom]

    def derivee(self, haut: str, bas: str) -> Any:
        return self.nom(f"∂{haut}/∂{bas}")

    def nombre(self, ecriture: str) -> float:
        chiffres = ecriture.replace(r"\,", "").replace("{,}", ".")
        return float(chiffres) if "." in chiffres else int(chiffres)

    def liste(self, *elements: Arbre) -> tuple[Any, ...]:
        return tuple(self.valeurs(*elements))

    def suite(self, *arbres: Arbre) -> Any:
        facteurs: list[Any] = []
        for valeur in reversed(self.valeurs(*arbres)):
            facteurs.append(_appliquer(valeur, facteurs.pop()) if callable(valeur) else valeur)
        return reduce(_produit, reversed(facteurs))

    def sigma(self, indice: str, debut: Arbre, fin: Arbre, terme: Arbre) -> Any:
        rangs = range(self.visit(debut), self.visit(fin) + 1)
        return sum(_Calcul({**self.symboles, str(indice): k}).visit(terme) for k in rangs)

    def indice(self, *arbres: Arbre) -> Any:
        objet, indice = self.valeurs(*arbres)
        if callable(objet):
            return _appliquer(objet, indice)
        if np.min(indice) < 0:
            raise Faux("un indice est négatif")
        return objet[indice]

    def exemple(self, *arbres: Arbre) -> Any:
        exemples, n = self.valeurs(*arbres)
        if n < 1:
            raise Faux("les exemples se comptent à partir de 1")
        return exemples[n - 1]

    def colonne(self, *blocs: Arbre) -> Any:
        return np.concatenate([np.atleast_1d(bloc) for bloc in self.valeurs(*blocs)])

    def transposee(self, arbre: Arbre) -> Any:
        matrice = self.visit(arbre)
        return np.reshape(matrice, (len(matrice), -1)).T

    def oppose(self, arbre: Arbre) -> Any:
        return -self.visit(arbre)

    def racine(self, arbre: Arbre) -> float:
        return math.sqrt(self.visit(arbre))

    def somme(self, *arbres: Arbre) -> Any:
        return np.add(*self.termes(*arbres))

    def difference(self, *arbres: Arbre) -> Any:
        return np.subtract(*self.termes(*arbres))

    def hadamard(self, *arbres: Arbre) -> Any:
        return np.multiply(*self.termes(*arbres))

    def fraction(self, *arbres: Arbre) -> Any:
        return np.divide(*self.valeurs(*arbres))

    def puissance(self, *arbres: Arbre) -> Any:
        return np.float_power(*self.valeurs(*arbres))
