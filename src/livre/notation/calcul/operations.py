"""Les nombres, les symboles, et les opérations qui ne lient aucune variable."""

import math
from collections.abc import Sized
from fractions import Fraction
from typing import Any

import numpy as np

from livre.notation.arbre import Noeud, nommee
from livre.notation.calcul import mesures
from livre.notation.calcul.applications import facteurs, multiplier_tous
from livre.notation.calcul.mesures import Mesure, entier, exacte, mesurer, propager
from livre.notation.calcul.portee import Portee, Regles
from livre.notation.calcul.usuels import FROBENIUS, USUELS, numerique
from livre.notation.echecs import Illisible, Imprecis, Inconnu, refus

PLUS_GRANDE_FACTORIELLE = 170


def _symbole(portee: Portee, arbre: Noeud) -> Any:
    if arbre.texte == r"\infty":
        raise refus("l'infini ne sert que de borne à un intervalle")
    if arbre.texte not in USUELS:
        raise Inconnu(arbre.texte)
    return USUELS[arbre.texte]


def _produit(portee: Portee, arbre: Noeud) -> Any:
    gauche, droite = (facteurs(portee, enfant) for enfant in arbre.enfants)
    a, b = mesurer(multiplier_tous(gauche)), mesurer(multiplier_tous(droite))
    match arbre.texte:
        case "/":
            if droite[1:] or (gauche[-1].nu and not nommee(droite[0].ecriture[0])):
                raise refus(r"sur quoi porte la barre ? Mettez des parenthèses, ou écrivez \frac")
            return mesures.diviser(a, b)
        case r"\odot" | r"\circ":
            return mesures.terme_a_terme(a, b)
        case r"\cdot" if len(a.forme) == len(b.forme) == 1:
            return _scalaire(a, b)
        case r"\cdot" if _suit_un_produit_scalaire(portee, arbre.enfants[0]) and b.forme:
            raise refus("deux produits scalaires se suivent ; mettez des parenthèses")
        case "*" if a.forme and b.forme:
            raise refus(r"entre deux tableaux, écrivez AB, A\odot B, ou une somme")
    return mesures.multiplier(a, b)


def _suit_un_produit_scalaire(portee: Portee, gauche: Noeud) -> bool:
    point = gauche.genre == "produit" and gauche.texte == r"\cdot"
    return point and all(len(portee.mesure(e).forme) == 1 for e in gauche.enfants)


def _scalaire(a: Mesure, b: Mesure) -> Mesure:
    if a.forme != b.forme:
        raise refus(f"les formes {a.forme} et {b.forme} diffèrent")
    return mesures.multiplier(mesures.transposer(a.ranger(np.ravel)), b.ranger(np.ravel))


def _racine(portee: Portee, arbre: Noeud) -> Mesure:
    n = entier(portee.valeur(arbre.enfants[1])) if arbre.enfants[1:] else 2
    if n < 2:
        raise refus("l'ordre d'une racine vaut au moins 2")
    racine = np.cbrt if n == 3 else lambda x: x ** (1 / n)
    return numerique(racine, portee.valeur(arbre.enfants[0]))


def _absolue(portee: Portee, arbre: Noeud) -> Mesure:
    (contenu,) = arbre.enfants
    valeur = portee.valeur(contenu)
    collection = contenu.latex.startswith(r"\mathcal") or not isinstance(
        valeur, np.ndarray | list | tuple
    )
    if collection and isinstance(valeur, Sized) and getattr(valeur, "shape", None) != ():
        return exacte(len(valeur))
    if (x := mesurer(valeur)).forme:
        raise refus(r"autour d'un tableau, écrivez \|u\|, \det A ou |u_i|")
    return mesures.opposer(x) if x.valeur < 0 else x


def norme(portee: Portee, arbre: Noeud, indice: Noeud | None = None) -> Mesure:
    x = portee.mesure(arbre.enfants[0])
    matrice = np.squeeze(x.valeur).ndim > 1
    if indice and indice.latex in FROBENIUS:
        return propager(lambda t: np.linalg.norm(np.ravel(t)), x)
    p = 2 if not indice else math.inf if indice.texte == r"\infty" else portee.mesure(indice).valeur
    if np.ndim(p) or (matrice and (not indice or len(x.forme) > 2 or p not in (1, 2, math.inf))):
        raise refus(
            r"précisez la norme de cette matrice : \|A\|_F, ou \|A\|_2 pour la norme subordonnée"
        )
    resultat = propager(lambda t: np.linalg.norm(t if matrice else np.ravel(t), p), x)
    return mesures.non_nulle(resultat) if np.any(x.valeur) else resultat


def _factorielle(portee: Portee, arbre: Noeud) -> Mesure:
    (n,) = _naturels(portee, arbre, PLUS_GRANDE_FACTORIELLE)
    return exacte(math.factorial(n))


def _naturels(portee: Portee, arbre: Noeud, limite: int) -> list[int]:
    entiers = [entier(portee.valeur(enfant)) for enfant in arbre.enfants]
    if min(entiers) < 0 or max(entiers) > limite:
        genre = Illisible if min(entiers) < 0 else Imprecis
        raise refus(f"il y faut des entiers de 0 à {limite}", genre)
    return entiers


def _partie_entiere(portee: Portee, arbre: Noeud) -> Mesure:
    arrondir: Any = np.floor if arbre.genre == "plancher" else np.ceil
    x = portee.mesure(arbre.enfants[0])
    return propager(arrondir, x) if x.exacte is None else exacte(arrondir(x.exacte))


def _mesures(portee: Portee, arbre: Noeud) -> list[Mesure]:
    return [portee.mesure(enfant) for enfant in arbre.enfants]


def _points(portee: Portee, arbre: Noeud) -> None:
    raise refus(r"écrivez \sum ou \prod au lieu des points de suspension")


REGLES: Regles = {
    "nombre": lambda _, arbre: exacte(Fraction(arbre.texte)),
    "symbole": _symbole,
    "somme": lambda p, arbre: mesures.additionner(_mesures(p, arbre)),
    "oppose": lambda p, arbre: mesures.opposer(*_mesures(p, arbre)),
    "fraction": lambda p, arbre: mesures.diviser(*_mesures(p, arbre)),
    "pourcent": lambda p, arbre: mesures.diviser(p.mesure(arbre.enfants[0]), exacte(100)),
    "scalaire": lambda p, arbre: _scalaire(*_mesures(p, arbre)),
    "matrice": lambda p, arbre: mesures.assembler([_mesures(p, ligne) for ligne in arbre.enfants]),
    "binome": lambda p, arbre: exacte(math.comb(*_naturels(p, arbre, 100_000))),
    "produit": _produit,
    "racine": _racine,
    "absolue": _absolue,
    "norme": norme,
    "factorielle": _factorielle,
    "plancher": _partie_entiere,
    "plafond": _partie_entiere,
    "points": _points,
}
