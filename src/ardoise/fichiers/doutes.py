"""Ce qu'un tableau ne dit pas de ses colonnes n'est admis que faute d'autre lecture plausible."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ardoise.fichiers.colonnes import CONSEIL, CONSEIL_PIXELS, Plan, situer
from ardoise.fichiers.valeurs import Lecture

CLASSES = 100  # au-delà, rien ne distingue des étiquettes de niveaux de gris
DOMINANTE = 0.9  # une valeur plus fréquente est celle d'un fond
TEMOINS = 1000  # lignes sur lesquelles deux colonnes se comparent
CONTRASTE = 5  # une colonne tant de fois plus proche des pixels que ne l'est l'étiquette en est un


def lever(lecture: Lecture, plan: Plan) -> None:
    """Refuse la lecture si l'une de ses suppositions est douteuse."""
    if not plan.etiquette_sure and (doute := _sur_l_etiquette(lecture, plan)):
        raise ValueError(f"le tableau est ambigu : {doute}. {CONSEIL}")
    if not plan.pixels_surs and (doute := _sur_les_pixels(lecture, plan)):
        raise ValueError(f"le tableau est ambigu : {doute}. {CONSEIL_PIXELS}")


def supposition(plan: Plan) -> str:
    """Ce que la lecture a supposé, pour suivre une erreur qui peut en venir."""
    if not plan.etiquette_sure:
        prise = f"La {situer(plan.etiquettes)} a été prise pour l'étiquette"
        return f" {prise} ; sinon, voyez --etiquette."
    prise = "Toute colonne sauf l'étiquette a été prise pour un pixel"
    return "" if plan.pixels_surs else f" {prise} ; sinon, voyez --pixels."


def _sur_les_pixels(lecture: Lecture, plan: Plan) -> str | None:
    """Une autre lecture que « tout le reste est l'image »."""
    x, d, suivante = lecture.images, len(plan.pixels), plan.pixels[-1] + 1
    for j in (0, -1):
        if lecture.facteur == 1 and x.dtype == np.uint8 and _numerote(x[:, j]):
            return f"sa colonne {plan.pixels[j] + 1} semble numéroter les lignes"
    if d > 50 and _carre(d - 1):
        return f"ses {d} pixels en font un de trop pour une image carrée"
    if suivante in plan.vides and _carre(d + 1):
        return f"sa colonne {suivante + 1} est vide, et il manque un pixel à une image carrée"
    return None


def _sur_l_etiquette(lecture: Lecture, plan: Plan) -> str | None:
    """Une autre lecture que « l'étiquette, puis les pixels »."""
    x, c, premiere = lecture.images, lecture.etiquettes, situer(plan.etiquettes)
    d = len(plan.pixels)
    if c.max() <= 1 and (k := _une_par_classe([c, *x.T[:CLASSES]])):
        premieres = situer(plan.etiquettes + plan.pixels[: k - 1])
        return f"ses {premieres} semblent coder une classe chacune"
    if k := _une_par_classe(list(x.T[::-1][:CLASSES])):
        return f"ses {situer(plan.pixels[-k:])} semblent coder une classe chacune"
    # Des classes prises à tour de rôle montent aussi, mais elles reviennent.
    if (c.max() >= len(c) - 1 and _numerote(c)) or (len(c) > 2 and (np.diff(c) == 1).all()):
        return f"sa {premiere} semble numéroter les lignes"
    bords = {plan.pixels[j] + 1: x[:, j] / lecture.facteur for j in (-1, 0)}
    rivales = [j for j, bord in bords.items() if _etiquettes_plausibles(bord)]
    if not _etiquettes_plausibles(c):
        autre = f", à la différence de sa colonne {rivales[0]}" if rivales else ""
        return f"sa {premiere} ne ressemble pas à des étiquettes{autre}"
    # Deux colonnes de même loi diffèrent un peu, surtout s'il y a peu de lignes par valeur.
    hasard = 0.05 + len(np.unique(c)) / (4 * len(c))
    for j in rivales:
        if _ecart(c, lecture) <= CONTRASTE * _ecart(bords[j], lecture) + hasard:
            return f"sa colonne {j} ressemble à des étiquettes, autant que sa {premiere}"
    if d > 100 and _carre(d + 1) and _ecart(c, lecture) <= hasard:
        return f"ses {d + 1} colonnes font une image carrée, sans étiquette"
    return None


def _ecart(colonne: NDArray[Any], lecture: Lecture) -> float:
    """De 0 à 1, ce qui sépare ses valeurs de celles du pixel intérieur le plus semblable.

    C'est le carré de la distance de Hellinger, moins ce que le hasard y ajoute en moyenne.
    """
    temoins = np.random.default_rng(0).permutation(len(colonne))[:TEMOINS]
    pixels, n = lecture.images[temoins, 1:-1], len(temoins)
    valeurs, effectifs = np.unique(colonne[temoins], return_counts=True)
    ailleurs = [np.count_nonzero(pixels == v * lecture.facteur, axis=0) for v in valeurs]
    accord = np.max(np.sqrt(effectifs) @ np.sqrt(ailleurs), initial=0) / n
    return max(0, float(1 - accord - (len(valeurs) - 1) / (4 * n)))


def _etiquettes_plausibles(colonne: NDArray[Any]) -> bool:
    """De petits entiers qui varient : des chiffres, ou des classes répétées, presque toutes là."""
    valeurs, effectifs = np.unique(colonne, return_counts=True)
    if (valeurs % 1).any() or valeurs[-1] >= CLASSES or effectifs.max() > DOMINANTE * len(colonne):
        return False
    return bool(valeurs[-1] <= 10 or valeurs[-1] < 2 * len(valeurs) <= len(colonne))


def _numerote(colonne: NDArray[Any]) -> bool:
    """Des valeurs qui montent, ou toutes distinctes : trop serrées ou nombreuses pour un hasard."""
    n, montent = len(colonne), colonne[1:] > colonne[:-1]
    distinctes = len(np.unique(colonne)) == n and (n >= 50 or np.ptp(colonne) < n)
    return bool(n >= 8 and (distinctes or montent.mean() > 0.97))


def _carre(n: int) -> bool:
    return math.isqrt(n) ** 2 == n


def _une_par_classe(colonnes: list[NDArray[Any]]) -> int:
    """Combien des premières colonnes ont à elles toutes une valeur non nulle par ligne, ou 0."""
    cochees = np.zeros(len(colonnes[0]), np.uint8)
    for k, colonne in enumerate(colonnes, 1):
        cochees += colonne != 0
        if cochees.max() > 1:
            break
        if cochees.all():
            return k if k > 1 else 0
    return 0
