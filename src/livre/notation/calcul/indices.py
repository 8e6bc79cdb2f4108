"""Choisit un élément d'un tableau, d'une liste ou d'un dictionnaire."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from livre.notation.arbre import Noeud, elements
from livre.notation.calcul.applications import appeler
from livre.notation.calcul.mesures import Mesure, axes, brut, entier
from livre.notation.calcul.portee import Portee
from livre.notation.echecs import refus


class Rang(int):
    """L'indice d'une somme sans bornes. Il relève l'étendue de chaque axe qu'il parcourt."""

    etendues: set[Sequence[Any]]
    sonde: bool  # l'étendue n'est pas encore connue : il désigne le premier élément venu

    def __new__(cls, rang: int, etendues: set[Sequence[Any]], sonde: bool = False) -> "Rang":
        self = super().__new__(cls, rang)
        self.etendues, self.sonde = etendues, sonde
        return self


def position(rang: Any, etendue: Sequence[Any]) -> int:
    if isinstance(rang, Rang):
        rang.etendues.add(etendue)
        if rang.sonde and etendue:
            return 0
    if (n := entier(rang)) not in etendue:
        bornes = f"de {etendue[0]} à {etendue[-1]}" if etendue else "aucun"
        raise refus(f"l'indice {n} n'existe pas ({bornes}) ; voyez les bornes, et premier_indice")
    return etendue.index(n)


def choisir(objet: Any, rang: Any, premier: int) -> Any:
    if callable(objet) and not axes(objet):
        return appeler(objet, [rang])
    if not axes(objet):
        raise refus(
            "un nombre n'a pas d'indice ; donnez à la table un tableau, ou le symbole entier"
        )
    if isinstance(objet, Mapping):
        return list(objet.values())[position(rang, tuple(objet))]
    objet = np.asarray(objet) if isinstance(objet, np.matrix) else objet
    taille = objet.forme[0] if isinstance(objet, Mesure) else len(objet)
    k = position(rang, range(premier, premier + taille))
    return objet.ranger(lambda tableau: tableau[k]) if isinstance(objet, Mesure) else objet[k]


def rangs(portee: Portee, objet: Any, bas: Noeud) -> list[Any]:
    """Sous une matrice, ij et 12 font deux indices ; sous un vecteur, 2i n'en fait qu'un."""
    if bas.genre == "liste":
        return [portee.valeur(indice) for indice in bas.enfants]
    parties = list(elements(bas, "suite"))
    lettres = len(parties) > 1 and all(p.genre == "symbole" for p in parties)
    ambigu = refus("un seul indice, ou plusieurs ? Séparez-les par une virgule, ou écrivez \\times")
    if axes(objet) < 2:
        if lettres and not callable(objet):
            raise ambigu
        return [portee.valeur(partie) for partie in (parties if lettres else [bas])]
    if bas.genre == "nombre" and len(bas.texte) == axes(objet) and bas.texte.isdecimal():
        if bas.texte[0] != "0" and int(bas.texte) < len(brut(objet)) + portee.premier_indice:
            raise ambigu
        return [int(chiffre) for chiffre in bas.texte]
    simples = all(p.genre in ("symbole", "nombre", "scripts") for p in parties)
    if not (simples and len(parties) <= axes(objet)) and any(
        n.genre == "suite" for n in bas.parcourir()
    ):
        raise ambigu
    return [portee.valeur(partie) for partie in parties]


def indexer(portee: Portee, objet: Any, bas: Noeud) -> Any:
    indices = rangs(portee, objet, bas)
    if callable(objet) and not axes(objet):
        return appeler(objet, indices)
    for rang in indices:
        objet = choisir(objet, rang, portee.premier_indice)
    return objet
