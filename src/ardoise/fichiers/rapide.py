"""Les nombres d'un bloc de lignes, lus d'un coup. Au moindre accroc, ces fonctions rendent None."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ardoise.fichiers.colonnes import Plan

_CHIFFRES = 9  # au-delà, un entier ne tient plus sur 32 bits


def entiers(lignes: list[str], separateur: str, largeur: int) -> NDArray[Any] | None:
    """Le cas le plus courant : chaque ligne n'a que ``largeur`` entiers et leurs séparateurs.

    >>> entiers(["7,0,255", "3,1024,1"], ",", 3).tolist()
    [[7, 0, 255], [3, 1024, 1]]
    """
    if not lignes[0][:200].replace(separateur, "").isdigit():
        return None
    octets = np.frombuffer("\n".join([*lignes, ""]).encode(), np.uint8)
    chiffres = octets - np.uint8(ord("0"))
    lisibles, n = chiffres <= 9, len(lignes) * largeur
    separateurs = np.count_nonzero(octets == ord(separateur))
    if not separateurs + len(lignes) == n == len(octets) - np.count_nonzero(lisibles):
        return None
    unites = np.flatnonzero(lisibles[:-1] > lisibles[1:])
    if len(unites) != n or (octets[unites[largeur - 1 :: largeur] + 1] != ord("\n")).any():
        return None
    # Chaque chiffre reçoit les dizaines, puis les centaines, qui le précèdent sans interruption.
    valeurs, suivis = chiffres.copy(), lisibles
    for rang in range(1, _CHIFFRES + 1):
        suivis = suivis[1:] & lisibles[:-rang]
        if not suivis.any():
            return valeurs.take(unites).reshape(-1, largeur)
        genre = np.min_scalar_type(10 ** (rang + 1))
        valeurs = valeurs.astype(genre, copy=False)
        valeurs[rang:] += chiffres[:-rang] * suivis.view(np.uint8) * genre.type(10**rang)
    return None


def reels(lignes: list[str], separateur: str, plan: Plan) -> NDArray[Any] | None:
    """Des nombres quelconques dans les colonnes qui servent ; les autres, n'importe quoi."""
    if lignes[-1].count('"') % 2:  # la cellule continue dans le bloc suivant
        return None
    try:
        tableau = np.loadtxt(
            lignes if separateur == "," else [ligne.replace(",", ".") for ligne in lignes],
            delimiter=separateur.strip(" ") or None,
            comments=None,
            quotechar='"',
            converters={j: _vide if j in plan.vides else len for j in plan.inutiles},
            ndmin=2,
        )
    except ValueError:
        return None
    complet = tableau.shape == (len(lignes), plan.largeur) and np.isfinite(tableau).all()
    return tableau if complet else None


def _vide(cellule: str) -> float:
    return math.nan if cellule.strip() else 0
