"""Dit à l'auteur ce que valent les membres d'une relation."""

from contextlib import suppress
from typing import Any

import numpy as np

from livre.notation.arbre import Noeud
from livre.notation.calcul.conditions import APPARTENANCES
from livre.notation.calcul.mesures import brut, mesurer
from livre.notation.calcul.portee import Portee
from livre.notation.echecs import Illisible
from livre.notation.jugement.approximations import dernier_chiffre

COORDONNEES_MONTREES = 6


def montrer(valeur: Any) -> Any:
    with suppress(Illisible):
        return brut(mesurer(valeur))
    return None


def decrire(valeur: Any) -> str:
    nombres = montrer(valeur)
    if np.ndim(nombres) == 1 and len(nombres) <= COORDONNEES_MONTREES:
        return f"({' ; '.join(map(decrire, nombres))})"
    if np.ndim(nombres):
        return f"un tableau de forme {np.shape(nombres)}"
    return "autre chose" if nombres is None else f"{nombres:.15g}".replace(".", ",")


def situer(portee: Portee, noms: list[str]) -> str:
    return "quand " + ", ".join(f"{nom} vaut {decrire(portee.lies[nom])}" for nom in noms)


def constater(signe: str, a: Any, b: Any, *membres: Noeud) -> str:
    if signe in APPARTENANCES:
        return f"le premier membre vaut {decrire(a)}"
    x, y, lieu = montrer(a), montrer(b), ""
    if x is None or y is None:
        return "leurs éléments diffèrent" if signe == "=" else "leurs éléments sont les mêmes"
    comparables = np.shape(x) == np.shape(y) or (not np.ndim(y) and (signe != "=" or y == 0))
    if comparables and np.ndim(x) and signe != r"\approx":
        x, y = np.broadcast_arrays(x, y)
        ecart = {"<": x - y, r"\leq": x - y, ">": y - x, r"\geq": y - x}.get(signe, abs(x - y))
        x, y, lieu = x.flat[ecart.argmax()], y.flat[ecart.argmax()], "en une coordonnée, "
    constat = f"{lieu}un membre vaut {decrire(x)} et l'autre {decrire(y)}"
    unites = [u for u in map(dernier_chiffre, membres) if u and u < 1]
    if signe == "=" and unites and np.ndim(x) == np.ndim(y) == 0 and abs(x - y) <= unites[0] / 2:
        return rf"{constat} ; un arrondi s'écrit avec \approx"
    return constat
