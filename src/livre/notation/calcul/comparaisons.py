"""Compare deux mesures. Ce que leurs erreurs ne permettent pas de trancher est Imprecis."""

import operator
from typing import Any

import numpy as np

from livre.notation.calcul.mesures import Mesure
from livre.notation.echecs import Illisible, Imprecis, Noye, refus

TOLERANCE = 1e-12  # relative, en plus des erreurs d'arrondi
DOUTE = 100  # un écart n'est établi qu'à ce multiple de la marge
PRECISION_MINIMALE = 1e-4
INFIME = 1e-200
INEGALITES = {"<": operator.lt, ">": operator.gt, r"\leq": operator.le, r"\geq": operator.ge}
LARGES = {"<": r"\leq", ">": r"\geq"}


def egales(a: Mesure, b: Mesure) -> bool:
    if a.exacte is not None and b.exacte is not None:
        return a.exacte == b.exacte
    if a.forme != b.forme and a.exacte != 0 and b.exacte != 0:
        plates = [m.ranger(np.ravel) for m in (a, b)]
        voisines = (
            not (a.forme and b.forme) or np.squeeze(a.valeur).shape == np.squeeze(b.valeur).shape
        )
        if voisines and _proches(*plates):
            raise refus(f"les formes {a.forme} et {b.forme} diffèrent ; un vecteur est une colonne")
        return False
    return _proches(a, b)


def _proches(a: Mesure, b: Mesure) -> bool:
    distance, marge = abs(a.valeur - b.valeur), _marge(a, b)
    if np.any(distance > DOUTE * marge):
        return False
    if np.any(distance > marge):
        raise trop_proches()
    _exiger_la_precision(a, b, marge)
    return True


def ordonnees(a: Mesure, signe: str, b: Mesure) -> bool:
    """Entre des vecteurs, l'inégalité porte sur chaque coordonnée."""
    if a.exacte is not None and b.exacte is not None:
        return bool(INEGALITES[signe](a.exacte, b.exacte))
    if a.forme and b.forme and a.forme != b.forme:
        raise refus(f"les formes {a.forme} et {b.forme} diffèrent")
    avance = b.valeur - a.valeur if signe in ("<", r"\leq") else a.valeur - b.valeur
    marge = _marge(a, b)
    if np.any(avance < -DOUTE * marge):
        return False
    if signe in LARGES:
        if np.any(avance == 0) and not (a.perte or b.perte):
            return False
        if np.any(avance <= np.maximum(marge, INFIME)):
            raise trop_proches()
    elif np.any(avance < -marge):
        raise trop_proches()
    elif np.any(avance < marge):
        _exiger_la_precision(a, b, marge)
    return True


def ecart(a: Mesure, b: Mesure) -> float:
    """Ce qui sépare les membres les plus proches, en proportion si aucun n'est le nombre 0."""
    tailles = 1 if 0 in (a.exacte, b.exacte) else abs(a.valeur) + abs(b.valeur) + INFIME
    return float(np.min(abs(a.valeur - b.valeur) / tailles))


def _marge(a: Mesure, b: Mesure) -> Any:
    return a.erreur + b.erreur + TOLERANCE * np.maximum(abs(a.valeur), abs(b.valeur))


def trop_proches() -> Illisible:
    return refus("l'écart est de l'ordre des arrondis ; prenez d'autres valeurs", Imprecis)


def _exiger_la_precision(a: Mesure, b: Mesure, marge: Any) -> None:
    """Quand des termes se compensent, tout serait égal à tout. Seul 0 = 0 se constate encore."""
    taille = max(np.max(abs(a.valeur)), np.max(abs(b.valeur)))
    zeros = a.nulle and b.nulle and not (a.perte or b.perte)
    invisible = min(a.petit_terme, b.petit_terme) <= np.min(marge)
    if invisible or (np.max(marge) >= PRECISION_MINIMALE * taille and not zeros):
        conseil = "les arrondis noient le résultat ; prenez des valeurs de tailles plus voisines"
        raise refus(conseil, Noye)
