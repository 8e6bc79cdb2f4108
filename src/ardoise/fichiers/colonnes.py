"""Le plan d'un tableau : où commencent les données, et ce que contient chaque colonne."""

import re
import unicodedata
from itertools import compress, count, pairwise
from statistics import median_high, mode
from typing import NamedTuple

from ardoise.fichiers.cellules import Ligne, nombres
from ardoise.fichiers.erreurs import citer

ETIQUETTES = ("label", "étiquette", "classe", "class", "chiffre", "digit", "target", "cible", "y")
CONSEIL = (
    "Désignez la colonne des étiquettes avec --etiquette (en Python, etiquette=), ou nommez-la "
    "« label » dans une ligne d'en-tête."
)
CONSEIL_PIXELS = "Désignez les colonnes des pixels avec --pixels (en Python, pixels=)."
_NUMEROS = re.compile(r"id|index|indice|no|numero|imageid|unnamed\d+")
_SANS_EQUIVOQUE = ("label", "étiquette")


class Plan(NamedTuple):
    """Les colonnes se comptent à partir de 0, les lignes à partir de 1."""

    debut: int  # la première ligne de données
    largeur: int  # au-delà, toute cellule est vide
    inutiles: set[int]  # ni étiquette ni pixel
    vides: set[int]  # celles d'entre elles qui ne doivent rien contenir
    etiquettes: list[int]  # une colonne, ou une par classe
    pixels: list[int]
    etiquette_sure: bool  # désignée par l'en-tête ou par une option ; sinon, supposée en premier
    pixels_surs: bool  # de même ; sinon, ce sont toutes les autres colonnes


def dresser(lignes: list[Ligne], etiquette: int | str | None, pixels: str | None) -> Plan:
    """Le plan que montrent les premières lignes non vides d'un tableau, et ces deux options."""
    entete, donnees = _separer(lignes)
    pleines, titrees = [_pleines(cellules) for _, cellules in donnees], _pleines(entete)
    fin = max([median_high(p[-1] for p in pleines), *titrees]) + 1
    colonnes = list(range(min(p[0] for p in pleines), fin))
    largeur = max(fin, median_high(len(cellules) for _, cellules in donnees))
    if complet := len(titrees) > len(colonnes) / 2:
        colonnes, largeur = titrees, titrees[-1] + 1
    # La première colonne de pandas n'a pas de nom, mais elle numérote les lignes.
    vides = set(range(int(complet), largeur)) - set(colonnes)
    noms = [_simplifier(nom) for nom in (entete + [""] * largeur)[:largeur]]
    colonnes = [j for j in colonnes if not _NUMEROS.fullmatch(noms[j])]

    if etiquette is not None:
        dites = _designer("--etiquette", str(etiquette), noms)
    elif len(dites := _nommees(entete)) > 1:
        doublon = " et ".join(citer(entete[j]) for j in dites[:2])
        raise ValueError(f"{doublon} peuvent nommer l'étiquette. Choisissez avec --etiquette.")
    c = dites or colonnes[:1]
    x, surs = sorted(set(colonnes) - set(c)), pixels is not None
    if surs:
        x = _designer("--pixels", str(pixels), noms)
        if communes := set(x) & set(c):
            raise ValueError(f"la colonne {min(communes) + 1} est parmi les pixels. {CONSEIL}")
    elif not x:
        raise ValueError("il faut une colonne d'étiquettes et au moins une colonne de pixels.")
    elif serie := _serie(entete, noms, x):
        # Sans nom connu, la première colonne doit être la seule à ne pas s'appeler comme un pixel.
        radical = _radical(noms[serie[0]])  # vide si pandas a numéroté toutes les colonnes
        if not dites and (_radical(noms[c[0]]) == radical != "" or len(serie) < len(x)):
            raise ValueError(f"l'en-tête ne dit pas où sont les étiquettes. {CONSEIL}")
        x, surs = serie, bool(radical)
    elif not complet and x[0] < c[0] < x[-1]:
        raise ValueError(f"des colonnes sans nom entourent l'étiquette. {CONSEIL_PIXELS}")
    inutiles = set(range(largeur)) - {*c, *x}
    return Plan(donnees[0][0], largeur, inutiles, vides & inutiles, c, x, bool(dites), surs)


def situer(colonnes: list[int]) -> str:
    """Des colonnes qui se suivent, numérotées comme le veulent les options.

    >>> situer([0]), situer([1, 2, 3])
    ('colonne 1', 'colonnes 2-4')
    """
    premiere, derniere = colonnes[0] + 1, colonnes[-1] + 1
    return f"colonnes {premiere}-{derniere}" if colonnes[1:] else f"colonne {premiere}"


def _designer(option: str, choix: str, noms: list[str]) -> list[int]:
    """Les colonnes que désigne un numéro, une plage, un nom ou « dernière »."""
    nom = _simplifier(choix)
    if plage := re.fullmatch(r"(-?\d+)(?:-(\d+))?", choix):
        premiere, derniere = int(plage[1]), int(plage[2] or plage[1])
        if 1 <= premiere <= derniere <= len(noms):
            return list(range(premiere - 1, derniere))
    elif nom and noms.count(nom) == 1:
        return [noms.index(nom)]
    elif nom == "derniere":
        return [len(noms) - 1]
    raise ValueError(
        f"{option} a reçu {citer(choix)} ; il faut un numéro de 1 à {len(noms)}, une plage comme "
        f"2-{len(noms)}, « derniere », ou un nom qui figure une seule fois dans l'en-tête."
    )


def _separer(lignes: list[Ligne]) -> tuple[list[str], list[Ligne]]:
    """L'en-tête, vide s'il n'y en a pas, et les données. Le reste est un titre."""
    lus = [nombres(cellules) for _, cellules in lignes]
    largeur = median_high([len(ligne) for ligne in lus if len(ligne) > 1] or [2])
    entetes: list[list[str]] = []
    for rang, ((numero, cellules), valeurs) in enumerate(zip(lignes, lus, strict=True)):
        pleines, nommee = len(_pleines(cellules)), _nommees(cellules)
        numerotee = not entetes and _se_suivent(valeurs)
        if numerotee and pleines == len(valeurs) <= 16:
            raise ValueError(
                f"la ligne {numero} est ambiguë : image ou en-tête ? Il faut un en-tête qui nomme "
                "« label » la colonne des étiquettes."
            )
        chiffree = len(valeurs) > (0 if entetes else largeur / 2) or len(valeurs) == pleines > 1
        if chiffree and not numerotee and not nommee:
            entete = max(reversed(entetes), key=lambda e: bool(_nommees(e)), default=[])
            return entete, lignes[rang:]
        large = pleines + (not cellules[0]) >= largeur or (nommee and pleines > largeur / 2)
        # Un en-tête peut ne nommer que l'étiquette ; mais « Chiffres », seul en tête, est un titre.
        seule = _nommees(cellules[largeur - 1 :]) or _nommees(cellules, _SANS_EQUIVOQUE)
        if large or seule:
            entetes.append(cellules)
    raise ValueError("aucune image : ses premières lignes ne font pas un tableau de nombres.")


def _serie(entete: list[str], noms: list[str], colonnes: list[int]) -> list[int]:
    """Si la plupart des noms font une série (p1, p2…), ces colonnes seules."""
    radical = mode(_radical(noms[j]) for j in colonnes)
    serie = [j for j in colonnes if noms[j] and _radical(noms[j]) == radical]
    if len(serie) <= len(colonnes) / 2 or noms[serie[-1]] == radical:
        return []
    numeros = {j: [float(n) for n in re.findall(r"\d+", noms[j])] for j in serie}
    # Deux numéros (x0y0, x1y0…) ne disent pas lequel compte les lignes : l'ordre du fichier
    # l'emporte, sauf si c'est l'ordre alphabétique, qui met 10 avant 2.
    simples = len(numeros[serie[-1]]) == 1 and len({noms[j] for j in serie}) == len(serie)
    if simples or serie == sorted(serie, key=entete.__getitem__):
        serie.sort(key=numeros.__getitem__)
    return serie


def _se_suivent(valeurs: list[float]) -> bool:
    """Faute de noms, pandas numérote les colonnes, et recommence à chaque tableau accolé."""
    suivies = all(b in (0, 1, a + 1) for a, b in pairwise([0, *valeurs]))
    return suivies and 3 < len(valeurs) <= 2 * max(valeurs)


def _pleines(cellules: list[str]) -> list[int]:
    return list(compress(count(), map(str.strip, cellules)))


def _simplifier(nom: str) -> str:
    """Sans majuscule, accent ni ponctuation, sauf entre deux chiffres."""
    nom = unicodedata.normalize("NFKD", nom.lower().replace("°", "o"))
    return re.sub(r"(?<!\d)[\W_]|[\W_](?!\d)", "", nom)


def _radical(nom: str) -> str:
    return re.sub(r"\d", "", nom)


def _nommees(cellules: list[str], noms: tuple[str, ...] = ETIQUETTES) -> list[int]:
    """Les cellules qui portent l'un de ces noms, au singulier ou au pluriel."""
    admis = {_simplifier(nom) + pluriel for nom in noms for pluriel in ("", "s")}
    lus = {cellule for cellule in set(cellules) if _simplifier(cellule) in admis}
    return [j for j, cellule in enumerate(cellules) if cellule in lus]
