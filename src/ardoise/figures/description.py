"""Ce qu'il faut dessiner, dit avec des nombres et des textes que deux peintres savent lire.

L'un se sert de matplotlib ; l'autre est dans la page, et reçoit la description en JSON.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ardoise.couleurs import ENCRE, SOMBRES, TEXTE
from ardoise.francais import nombre
from ardoise.tableaux import Reels

MIME = "application/vnd.livre.figure+json"
Description = dict[str, Any]
# Au-delà, les marges d'un axe sortiraient des flottants.
LIMITE = 1e200
# Ce qu'un axe porte sans que ses graduations se touchent, sur un téléphone.
GRADUATIONS, CARACTERES = 10, 44


def axe(
    titre: object,
    valeurs: Reels,
    *,
    log: bool = False,
    base: float | None = None,
    rangs: bool = False,
) -> Description:
    """Un axe qui contient ces valeurs, et qui part de la base des barres s'il y en a une.

    Un axe de rangs, d'époques ou d'effectifs n'est gradué qu'aux entiers.

    >>> axe("coût", np.array([0.2, 1.0]), base=0)["bornes"]
    [0, 1.05]
    >>> axe("coût", np.array([0.006, 2.4]), log=True)["graduations"]
    [[0.01, '0,01'], [0.1, '0,1'], [1.0, '1']]
    """
    valeurs = valeurs if base is None else np.append(valeurs, base)
    a, b = (math.log10(v) if log else float(v) for v in (valeurs.min(), valeurs.max()))
    marge = (b - a) / 20
    if marge < max(1e-13 * max(abs(a), abs(b), log), 1 / LIMITE):  # une valeur constante
        marge = abs(a) / 10 if not log and abs(a) > 1 / LIMITE else 1
    debut, fin = (10.0**v if log else v for v in (a - marge, b + marge))
    if base == valeurs.min():
        debut = base
    choix = [*(_puissances(debut, fin) if log else []), *_multiples(debut, fin, rangs)]
    return {
        "titre": str(titre),
        "bornes": [debut, fin],
        "log": log,
        "graduations": next(filter(_lisibles, choix), choix[-1]),
    }


def _lisibles(graduations: list[list[Any]]) -> bool:
    place = len(graduations) * max((len(texte) + 1 for _, texte in graduations), default=0)
    return 2 <= len(graduations) <= GRADUATIONS and place <= CARACTERES


def _multiples(debut: float, fin: float, entiers: bool) -> Iterator[list[list[Any]]]:
    """Les multiples d'un pas rond, pour des pas de plus en plus grands."""
    exposant = math.floor(math.log10((fin - debut) / 12))
    debut = max(debut, 0) if entiers else debut
    chiffres = max(6, math.ceil(math.log10(max(-debut, fin))) - exposant + 1)
    for unites in (1, 2, 5, 10, 20, 50):
        pas = max(unites * 10.0**exposant, entiers)
        rangs = range(math.ceil(debut / pas), math.floor(fin / pas) + 1)
        if (pas == entiers == 1 and len(rangs) <= GRADUATIONS) or 2 <= len(rangs) <= 7:
            yield [[k * pas, nombre(k * pas, f".{min(chiffres, 15)}g")] for k in rangs]


def _puissances(debut: float, fin: float) -> Iterator[list[list[Any]]]:
    """Des puissances de dix, de plus en plus rares ; entre elles, 2 et 5 si l'axe est court."""
    exposants = range(math.floor(math.log10(debut)), math.ceil(math.log10(fin)) + 1)
    facteurs = (1, 2, 5) if fin < 100 * debut else (1,)
    for saut in (1, 2, 3, 5, 10, 20, 50, 100):
        rondes = [k * 10.0**e for e in exposants if e % saut == 0 for k in facteurs]
        yield [[v, nombre(v, "g")] for v in rondes if debut <= v <= fin]


def marque(genre: str, couleur: str, **donnees: Any) -> Description:
    """Une ligne, des points, des barres ou des textes. Une valeur nan laisse un trou.

    >>> marque("ligne", "red", x=np.arange(2), y=np.array([np.nan, 3]))
    {'genre': 'ligne', 'couleur': 'red', 'x': [0, 1], 'y': [None, 3.0]}
    """
    for nom, valeurs in donnees.items():
        if isinstance(valeurs, np.ndarray):
            donnees[nom] = [None if math.isnan(v) else v for v in valeurs.tolist()]
    return {"genre": genre, "couleur": couleur, **donnees}


def vignette(titre: object, grille: Reels) -> Description:
    """Une image, à la craie sur une ardoise dans les deux thèmes."""
    pixels = np.rint(255 * np.atleast_2d(grille)).astype(int).tolist()
    return {"titre": str(titre), "pixels": pixels, "fond": ENCRE, "trait": SOMBRES[TEXTE]}


def resume(sujet: str, valeurs: Sequence[float] | Reels) -> str:
    """De quoi dire une série à qui ne la voit pas.

    >>> resume("coût", [2.4156, 0.5, 1])
    'coût : minimum 0,5, maximum 2,416'
    """
    bas, haut = (nombre(float(v), ".4g") for v in (np.min(valeurs), np.max(valeurs)))
    return f"{sujet} : minimum {bas}, maximum {haut}"
