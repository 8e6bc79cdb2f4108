"""Ce que veulent dire un indice et un exposant : un nom, un élément, une puissance, une dérivée."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from livre.notation.arbre import VIDE, Noeud, etiquette, nommee, noyau, orner
from livre.notation.calcul import mesures
from livre.notation.calcul.applications import appeler
from livre.notation.calcul.conditions import remplie
from livre.notation.calcul.derivees import derivee_de_fonction
from livre.notation.calcul.indices import choisir, indexer
from livre.notation.calcul.mesures import axes, entier, mesurer
from livre.notation.calcul.operations import norme
from livre.notation.calcul.portee import Portee, Regles
from livre.notation.calcul.tables import en_gras, noms_possibles
from livre.notation.calcul.usuels import INDICATRICES, USUELS, Fonction, logarithme
from livre.notation.echecs import Illisible, Inconnu, refus


def resoudre(portee: Portee, arbre: Noeud) -> tuple[Noeud, Noeud, Noeud]:
    """Le nom que la table connaît dans un symbole orné, et les scripts qui restent à calculer."""
    noms = list(noms_possibles(arbre))
    for nom, bas, haut in noms:
        masque = any(gras.latex in portee.lies for gras in en_gras(nom))
        if portee.connait(nom) and not (bas and masque):
            valeur = portee.valeur(nom)
            if not (bas or _rang(haut)) or axes(valeur) or callable(valeur):
                return nom, bas, haut
    for nom, bas, haut in noms:
        for gras in en_gras(nom):  # z_k est une coordonnée du vecteur z gras, et non une ligne
            if (bas or _rang(haut)) and portee.connait(gras):
                choix = orner(gras, bas, haut if _rang(haut) else VIDE)
                if not portee.connait(choix) and not axes(portee.valeur(choix)):
                    return gras, bas, haut
    for nom in _numerotes(portee, arbre):
        for numerote in (nom, VIDE, VIDE), *noms_possibles(nom):
            if portee.connait(numerote[0]) and numerote[0] != arbre.enfants[0]:
                return numerote
    return noms[-1]


def _rang(haut: Noeud) -> bool:
    return haut.genre == "groupe" and len(haut.enfants) == 1


def _numerotes(portee: Portee, arbre: Noeud) -> Iterator[Noeud]:
    """w_i et W^{(l)} avec la valeur de leur indice, pour une table qui a w_1 ou W^{(1)}."""
    base, bas, haut = arbre.enfants

    def numero(script: Noeud) -> Noeud:
        return Noeud("nombre", str(entier(portee.valeur(script))))

    if base.genre == "symbole":
        with suppress(Illisible):
            yield from [orner(base, bas, haut.avec(numero(haut)))] if _rang(haut) else []
        with suppress(Illisible):
            yield from [orner(base, numero(bas), haut)] if bas else []


def _scripts(portee: Portee, arbre: Noeud) -> Any:
    base, bas, haut = arbre.enfants
    if base.texte in INDICATRICES and bas.genre == "chaine" and not haut:
        return int(remplie(portee, bas))
    base, bas, haut = resoudre(portee, arbre)
    if not portee.connait(base):
        if base.genre == "gradient":  # ∇C_D est le gradient de C_D
            return portee.valeur(base.avec(orner(base.enfants[0], bas, haut)))
        if base.genre == "norme":
            return _exposant(portee, norme(portee, base, bas), base, haut)
        if base.texte == r"\mathrm{log}" and bas:
            return _exposant(portee, logarithme(portee.valeur(bas)), base, haut)
        if base.genre == "symbole" and (bas or base.texte not in USUELS):
            raise Inconnu(
                arbre.latex
                if etiquette(bas) or etiquette(haut) or base.texte in USUELS
                else base.texte
            )
    valeur = portee.valeur(base)
    if etiquette(bas) and not portee.connait(bas):
        raise Inconnu(arbre.latex)
    if _rang(haut) and not _puissance_entre_parentheses(portee, base, haut, valeur):
        valeur, haut = _exemple(portee, valeur, arbre, haut), VIDE
        portee.essai.familles.add(base.latex)
    if bas:
        matrice, valeur = axes(valeur) > 1, indexer(portee, valeur, bas)
        if axes(valeur) or callable(valeur):
            portee.essai.familles.add(base.latex)
        elif matrice and (haut.latex == "-1" or _transposee(portee, haut)):
            conseil = "Écrivez (A^{-1})_{ij} ou (A_{ij})^{-1}"
            raise refus(f"l'exposant porte-t-il sur la matrice ? {conseil}")
    return _exposant(portee, valeur, base, haut)


def _puissance_entre_parentheses(portee: Portee, base: Noeud, haut: Noeud, valeur: Any) -> bool:
    """e^{(a+b)} ou (1+x)^{(n+1)} : rien n'y a de rang."""
    if noyau(base).genre in ("symbole", "resultat"):
        return _exponentielle(portee, base) and bool(haut.enfants[0].enfants)
    return not (axes(valeur) or callable(valeur))


def _exponentielle(portee: Portee, base: Noeud) -> bool:
    return base.texte in ("e", r"\mathrm{e}") and not portee.connait(base)


def _exemple(portee: Portee, objet: Any, arbre: Noeud, haut: Noeud) -> Any:
    """x^{(n)} : les exemples se comptent à partir de 1."""
    liste = isinstance(objet, list | tuple | dict)
    if not (liste or (haut.texte[0] == "(" and (axes(objet) or callable(objet)))):
        raise Inconnu(arbre.latex)
    choisi = choisir(objet, portee.valeur(haut), 1)
    if callable(objet) and not callable(choisi):
        raise refus("un rang, ou une dérivée ? Donnez une liste de fonctions, ou écrivez f''")
    return choisi


def _transposee(portee: Portee, haut: Noeud) -> bool:
    return haut.texte == r"\top" or (haut.texte == "T" and not portee.connait(haut))


def _exposant(portee: Portee, valeur: Any, base: Noeud, haut: Noeud) -> Any:
    if not haut:
        return valeur
    if callable(valeur):
        return _exposant_de_fonction(portee, valeur, base, haut)
    if haut.texte.startswith("'"):
        conseil = r"ce n'est pas dans la table ; pour un calcul, écrivez ^\top ou \frac{d}{dx}"
        raise Inconnu(orner(base, haut=haut).latex, conseil)
    x = mesurer(valeur)
    if _transposee(portee, haut) and (x.forme or haut.texte != "T" or base.genre != "symbole"):
        enumeration = base.genre == "groupe" and base.enfants[1:]  # (a, b)^⊤ est une colonne
        return x if enumeration else mesures.transposer(x)
    if haut.texte == "T" and x.forme:
        raise refus(r"T a une valeur ; écrivez ^\top pour une transposée")
    if etiquette(haut) and not portee.connait(haut):
        raise Inconnu(orner(base, haut=haut).latex)
    if _exponentielle(portee, base):
        return USUELS[r"\mathrm{exp}"](portee.valeur(haut))
    return mesures.elever(x, portee.mesure(haut))


def _exposant_de_fonction(portee: Portee, fonction: Any, base: Noeud, haut: Noeud) -> Any:
    if set(haut.texte) == {"'"}:
        for _ in haut.texte:
            fonction = derivee_de_fonction(fonction)
        return fonction
    prime = base.genre == "scripts" and base.enfants[2].texte.startswith("'")
    if haut.genre == "nombre" and (nommee(base) or prime):
        n = portee.mesure(haut)
        return Fonction(lambda *x: mesures.elever(mesurer(appeler(fonction, x)), n), None)
    if etiquette(haut):
        raise Inconnu(orner(base, haut=haut).latex)
    raise refus("puissance, composée ou réciproque ? Écrivez f(x)^n, ou nommez-la")


REGLES: Regles = {"scripts": _scripts}
