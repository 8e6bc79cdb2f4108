"""Les clés d'une table, comparées comme elles se composent, et celles que cite une formule."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from livre.notation.arbre import VIDE, Noeud, etiquette, noeud, orner
from livre.notation.calcul.usuels import FROBENIUS, INDICATRICES, NOMBRES, RESTES, USUELS
from livre.notation.echecs import Illisible
from livre.notation.lecture import katex
from livre.notation.lecture.expressions import Lecteur
from livre.notation.lecture.jetons import decouper

ORDRE = r"\approx"  # sa valeur est la variable et l'ordre d'un développement limité
SANS_TABLE = (*USUELS, *NOMBRES, r"\infty")
OPERATIONS = ("nombre", "somme", "oppose", "produit", "fraction")
_cles: dict[tuple[object, ...], str] = {}


def cle(latex: str, macros: katex.Macros = None) -> str:
    r"""L'écriture canonique d'un symbole.

    >>> print(cle(r"\hat y_i"), cle(r"\text{ReLU}^\prime"), cle(r"∂\ell/∂\mathbf b"))
    \hat{y}_{i} \mathrm{ReLU}' \frac{\partial\ell}{\partial\mathbf{b}}
    """
    if latex.strip() == ORDRE:
        return ORDRE
    if (connue := (latex, *(macros or {}).items())) not in _cles:
        arbre = Lecteur.lire(decouper(katex.mathml(latex, macros)))
        if arbre.genre in OPERATIONS:
            raise Illisible(latex, "une clé de la table est un nom, et non un nombre ou un calcul")
        _cles[connue] = arbre.latex
    return _cles[connue]


def canonique(symboles: Mapping[str, Any], macros: katex.Macros) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for latex, valeur in symboles.items():
        if table.setdefault(cle(latex, macros), valeur) is not valeur:
            raise Illisible(latex, "la table donne deux fois ce symbole, sous deux écritures")
    return table


def noms_possibles(arbre: Noeud) -> Iterator[tuple[Noeud, Noeud, Noeud]]:
    """Les noms que peut avoir un symbole orné, le plus précis d'abord, et ses autres scripts."""
    base, bas, haut = arbre.enfants
    if bas and haut:
        yield orner(base, haut=haut), bas, VIDE
        yield orner(base, bas), VIDE, haut
    yield base, bas, haut


def en_gras(arbre: Noeud) -> Iterator[Noeud]:
    """Les vecteurs dont ce nom, avec un indice, désigne une coordonnée."""
    if arbre.genre == "scripts":
        yield from (arbre.avec(base, *arbre.enfants[1:]) for base in en_gras(arbre.enfants[0]))
    elif arbre.genre == "symbole" and "math" not in arbre.texte and "bold" not in arbre.texte:
        for police in ("mathbf", "boldsymbol"):
            yield noeud(
                "symbole", texte=re.sub(r"[^{}]+(?=}*$)", rf"\\{police}{{\g<0>}}", arbre.texte)
            )


def cites(
    arbre: Noeud, connus: Collection[str], lies: frozenset[str] = frozenset()
) -> Iterator[str]:
    """Les clés dont la formule a besoin : celles de `connus`, ou à défaut les plus simples."""

    def connu(nom: Noeud) -> bool:
        return nom.latex in connus and not nom.cites & lies

    enfants = arbre.enfants
    if arbre.latex in lies:
        return
    if connu(arbre) or (arbre.genre == "symbole" and arbre.texte not in SANS_TABLE):
        yield arbre.latex
        return
    if arbre.genre == "scripts":
        base, bas, haut = enfants
        noms = list(noms_possibles(arbre))
        noms += [(g, b, h) for nom, b, h in noms if b or h.genre == "groupe" for g in en_gras(nom)]
        trouve = next((n for n in noms if connu(n[0])), None)
        if not trouve and base.genre == "symbole" and base.texte not in SANS_TABLE:
            nom = orner(base, bas if etiquette(bas) else VIDE, haut if etiquette(haut) else VIDE)
            if nom != base:
                yield nom.latex
                trouve = (VIDE, VIDE if etiquette(bas) else bas, VIDE if etiquette(haut) else haut)
        enfants = trouve or enfants
        if base.texte in INDICATRICES and bas.genre == "chaine":
            enfants = (VIDE, bas, haut)
        if enfants[2].texte == "T" and "T" not in connus:
            enfants = enfants[:2]
    elif arbre.genre == "suite":
        for debut, fin in tranches(arbre):
            if connu(nom := arbre.avec(*enfants[debut:fin])):
                enfants = (*enfants[:debut], nom, *enfants[fin:])
                break
        if enfants[0].texte in RESTES and not connu(enfants[0]) and enfants[1].genre == "groupe":
            enfants = enfants[1:]
    if arbre.genre == "scripts" and enfants[0].genre == "norme" and enfants[1].latex in FROBENIUS:
        enfants = enfants[::2]
    for enfant in enfants:
        yield from cites(enfant, connus, lies | {v.latex for v in arbre.liees})


def tranches(suite: Noeud) -> Iterator[tuple[int, int]]:
    """Les facteurs voisins qui pourraient former une seule clé, les plus nombreux d'abord."""
    n = len(suite.enfants)
    return ((debut, debut + k) for k in range(n - 1, 1, -1) for debut in range(n - k + 1))
