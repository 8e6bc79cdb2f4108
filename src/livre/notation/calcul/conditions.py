"""Décide d'une relation entre deux valeurs, et des conditions qui choisissent un cas."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from livre.notation.arbre import Noeud, elements
from livre.notation.calcul.comparaisons import INEGALITES, LARGES, ordonnees
from livre.notation.calcul.ensembles import ensemble
from livre.notation.calcul.mesures import mesurer
from livre.notation.calcul.parties import identiques
from livre.notation.calcul.portee import Portee, Regles
from livre.notation.echecs import Illisible, au_signe, refus

APPARTENANCES = (r"\in", r"\notin")


def maillons(chaine: Noeud) -> Iterator[tuple[Noeud, str, Noeud]]:
    e = chaine.enfants
    return ((e[k - 1], e[k].texte, e[k + 1]) for k in range(1, len(e), 2))


def membre(portee: Portee, signe: str, arbre: Noeud) -> Any:
    """La valeur de ce qui suit ce signe."""
    if signe not in APPARTENANCES:
        return portee.valeur(arbre)
    if arbre.genre == "operateur" and "arg" in arbre.texte:
        return portee.valeur(Noeud("optimaux", arbre.texte, (arbre,)))
    return ensemble(portee, arbre)


def tient(portee: Portee, a: Any, signe: str, b: Any) -> bool:
    if signe in APPARTENANCES:
        return bool(b.contient(a)) == (signe == r"\in")
    if signe in INEGALITES:
        a, b = mesurer(a), mesurer(b)
        if a.carree or b.carree:
            raise refus(
                "entre matrices carrées, une inégalité a deux sens ; écrivez-la pour A_{ij}"
            )
        return ordonnees(a, LARGES.get(signe, signe) if portee.au_sens_large else signe, b)
    if signe not in ("=", r"\neq"):
        raise refus("ce signe ne fait pas une condition")
    return (portee.au_sens_large and signe != "=") or identiques(a, b) == (signe == "=")


def remplie(portee: Portee, condition: Noeud) -> bool:
    """Une condition, ou plusieurs qui doivent tenir ensemble."""
    portee = replace(portee, au_sens_large=False)
    for chaine in elements(condition, "liste"):
        if chaine.genre != "chaine":
            raise Illisible(chaine.latex, "une condition est une relation, comme x>0")
        with au_signe(chaine.latex):
            for gauche, signe, droite in maillons(chaine):
                a, b = portee.valeur(gauche), membre(portee, signe, droite)
                if signe in INEGALITES and (mesurer(a).forme or mesurer(b).forme):
                    raise refus("une condition porte sur des nombres ; écrivez-la pour x_i")
                if not tient(portee, a, signe, b):
                    return False
    return True


def _cas(portee: Portee, arbre: Noeud) -> Any:
    portee.exiger_les_symboles(arbre)
    lignes = [ligne.enfants for ligne in arbre.enfants]
    choisies = [
        v for v, condition in lignes if condition.genre != "sinon" and remplie(portee, condition)
    ]
    choisies = choisies or [v for v, condition in lignes if condition.genre == "sinon"]
    valeurs = [portee.valeur(valeur) for valeur in choisies]
    if not valeurs or not all(identiques(valeurs[0], valeur) for valeur in valeurs[1:]):
        raise refus("il faut qu'un cas s'applique, et un seul")
    return valeurs[0]


REGLES: Regles = {"cas": _cas}
