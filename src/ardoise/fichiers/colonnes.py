"""Le plan d'un tableau : où commencent les données, et ce que contient chaque colonne."""

import math
import re
import unicodedata
from dataclasses import dataclass
from statistics import median_high, mode

import numpy as np

from ardoise.fichiers.cellules import INCONNU, Ligne, Nombres
from ardoise.fichiers.erreurs import citer
from ardoise.tableaux import Reels

ETIQUETTES = ("label", "étiquette", "classe", "class", "chiffre", "digit", "target", "cible", "y")
_NUMEROS = re.compile(r"|id|index|indice|no|numero|imageid|unnamed\d+")
_CONSEIL = "Dans une ligne d'en-tête, nommez « label » la colonne des étiquettes."


@dataclass(frozen=True)
class Plan:
    """Les colonnes se comptent à partir de 0, les lignes à partir de 1."""

    debut: int  # la première ligne de données
    largeur: int  # au-delà, toute cellule est vide
    vides: list[int]
    etiquette: int
    pixels: list[int]
    nommee: bool  # l'en-tête désigne l'étiquette, qui sinon n'est que supposée en premier

    def doute(self, c: Reels) -> str | None:
        """Ce qui fait douter que la première colonne, de valeurs c, soit celle des étiquettes."""
        if self.nommee:
            return None
        d, repetitions = len(self.pixels), np.unique(c, return_counts=True)[1].max()
        if repetitions > 0.95 * len(c):
            indice = "ne varie pas, ou presque ; c'est sans doute le pixel d'un coin"
        elif d > 100 and math.isqrt(d + 1) ** 2 == d + 1:
            indice = f"semble être un pixel, car {d + 1} colonnes font une image carrée"
        elif d > 16 and math.isqrt(d - 1) ** 2 == d - 1 and repetitions == 1:
            indice = "semble numéroter les lignes"
        else:
            return None
        return f"le tableau est ambigu : sa première colonne {indice}. {_CONSEIL}"


def dresser(lignes: list[Ligne]) -> Plan:
    """Le plan que montrent les premières lignes non vides d'un tableau."""
    entete, donnees = _separer(lignes)
    noms = [_simplifier(cellule) for cellule in entete]
    if entete:
        colonnes = _pleines(entete)
    else:
        pleines = [_pleines(cellules) for _, cellules in donnees]
        premiere, derniere = min(p[0] for p in pleines), median_high(p[-1] for p in pleines)
        colonnes = list(range(premiere, derniere + 1))
    largeur = colonnes[-1] + 1
    # La première colonne de pandas n'a pas de nom, mais elle numérote les lignes.
    vides = sorted(set(range(1 if entete else 0, largeur)) - set(colonnes))
    nommees = [j for j in colonnes if entete and _est_etiquette(entete[j])]
    if len(nommees) > 1:
        doublon = " et ".join(citer(entete[j]) for j in nommees[:2])
        raise ValueError(f"{doublon} peuvent nommer l'étiquette ; renommez l'une de ces colonnes.")
    if entete:
        colonnes = [j for j in colonnes if not _NUMEROS.fullmatch(noms[j])]
    if len(colonnes) < 2:
        raise ValueError("il faut une colonne d'étiquettes et au moins une colonne de pixels.")
    etiquette = (nommees or colonnes)[0]
    pixels = [j for j in colonnes if j != etiquette]
    if entete:
        gardes = _pixels(noms, pixels)
        # Sans nom connu, la première colonne doit être la seule à ne pas s'appeler comme un pixel.
        homonyme = _radical(noms[etiquette]) == _radical(noms[pixels[0]]) != ""
        if not nommees and (homonyme or len(gardes) < len(pixels)):
            raise ValueError(f"la colonne des étiquettes manque ou n'est pas reconnue. {_CONSEIL}")
        pixels = gardes
    return Plan(donnees[0][0], largeur, vides, etiquette, pixels, bool(nommees))


def _separer(lignes: list[Ligne]) -> tuple[list[str], list[Ligne]]:
    """L'en-tête, vide s'il n'y en a pas, et les données. Le reste est un titre."""
    nombres = [Nombres().parmi(cellules) for _, cellules in lignes]
    largeur = median_high([len(ligne) for ligne in nombres if len(ligne) > 1] or [2])
    entetes: list[list[str]] = []
    for rang, ((numero, cellules), valeurs) in enumerate(zip(lignes, nombres, strict=True)):
        pleines, nommee = len(_pleines(cellules)), _nomme(cellules)
        # Faute de noms, pandas numérote les colonnes : 0, 1, 2… ou, après concat, 0, 0, 1, 2…
        numerotee = not entetes and len(valeurs) > 3 and _se_suivent(valeurs)
        if numerotee and pleines == len(valeurs) <= 16:
            raise ValueError(f"la ligne {numero} est ambiguë : image ou en-tête ? {_CONSEIL}")
        chiffree = len(valeurs) > (0 if entetes else largeur / 2) or len(valeurs) == pleines > 1
        if chiffree and not numerotee and not nommee:
            return max(reversed(entetes), key=_nomme, default=[]), lignes[rang:]
        if pleines + (not cellules[0]) >= largeur or (nommee and pleines > largeur / 2):
            entetes.append(cellules)
    raise ValueError(f"aucune image : {INCONNU}")


def _pixels(noms: list[str], colonnes: list[int]) -> list[int]:
    """Si la plupart des noms font une série (p1, p2…), ces colonnes seules, et dans son ordre."""
    radical = mode(_radical(noms[j]) for j in colonnes)
    serie = [j for j in colonnes if _radical(noms[j]) == radical]
    if len(serie) <= len(colonnes) / 2:
        return colonnes
    return sorted(serie, key=lambda j: [float(n) for n in re.findall(r"\d+", noms[j])])


def _se_suivent(valeurs: list[float]) -> bool:
    return valeurs[0] in (0, 1) and valeurs[1] <= 2 and bool((np.diff(valeurs[1:]) == 1).all())


def _pleines(cellules: list[str]) -> list[int]:
    return [j for j, cellule in enumerate(cellules) if cellule.strip()]


def _simplifier(nom: str) -> str:
    """Sans majuscule, accent ni ponctuation, sauf entre deux chiffres."""
    nom = unicodedata.normalize("NFKD", nom.lower().replace("°", "o"))
    return re.sub(r"(?<!\d)[\W_]|[\W_](?!\d)", "", nom)


def _radical(nom: str) -> str:
    return re.sub(r"\d", "", nom)


def _est_etiquette(cellule: str) -> bool:
    return _simplifier(cellule).removesuffix("s") in _ETIQUETTES


def _nomme(cellules: list[str]) -> bool:
    return any(map(_est_etiquette, cellules))


_ETIQUETTES = {_simplifier(nom).removesuffix("s") for nom in ETIQUETTES}
