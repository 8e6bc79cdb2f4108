"""Le produit creux, compilé par numba : il saute chaque pixel nul.

Une ligne de ``x @ m`` est une combinaison des lignes de m. Le noyau découpe m en panneaux assez
petits pour tenir dans le premier cache du processeur, et fait passer toutes les lignes de x devant
chacun d'eux. Il ne sait rien du réseau.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from ardoise.produit.portable import SERIE
from ardoise.produit.vecteurs import (
    LARGEUR,
    PROFONDEUR,
    ajouter,
    copier_carre,
    cote_du_carre,
    ecrire,
    lire,
    non_nuls,
    nul,
    premier_bit,
)
from ardoise.tableaux import Octets, Reels


def multiplier(x: Octets | Reels, m: Reels, par_colonnes: bool) -> Reels:
    """``x @ m``, rangé par lignes ou par colonnes."""
    return _compiler(x.dtype)(x, m, SERIE, par_colonnes)


@cache
def _compiler(genre: np.dtype[Any]) -> Callable[..., Reels]:
    x, m = (
        numba.types.Array(nombre, 2, "A", readonly=True)
        for nombre in (numba.from_dtype(genre), numba.float64)
    )
    signature = (x, m, numba.intp, numba.boolean)
    try:
        return numba.njit(signature, nogil=True, cache=True)(_multiplier)
    except (RuntimeError, OSError):  # Aucun dossier où garder le code compilé.
        return numba.njit(signature, nogil=True)(_multiplier)


def _multiplier(x: Any, m: Any, serie: int, par_colonnes: bool) -> Any:
    n, (d, colonnes) = len(x), m.shape
    produit = _aligne(n, -(-colonnes // LARGEUR) * LARGEUR)
    partiel = _aligne(n, LARGEUR)
    panneau = _aligne(PROFONDEUR, LARGEUR)
    panneau[:] = 0
    tuiles = np.empty((serie // PROFONDEUR, n, PROFONDEUR), x.dtype)
    masques = np.empty((serie // PROFONDEUR, n), np.int64)

    for debut in range(0, d, serie):
        fin = min(debut + serie, d)
        for t, j in enumerate(range(debut, fin, PROFONDEUR)):
            tuile = tuiles[t]
            _copier(x[:, j : j + PROFONDEUR], tuile)
            utiles = -1 if fin - j >= PROFONDEUR else (1 << (fin - j)) - 1
            for i in range(n):
                masques[t, i] = non_nuls(tuile, i) & utiles

        for k in range(0, colonnes, LARGEUR):
            for t, j in enumerate(range(debut, fin, PROFONDEUR)):
                _copier(m[j : j + PROFONDEUR, k : k + LARGEUR], panneau)
                tuile, premiere, derniere = tuiles[t], j == debut, j + PROFONDEUR >= fin
                for i in range(n):
                    masque = masques[t, i]
                    somme = nul() if premiere else lire(partiel, i, 0)
                    while masque:
                        pixel = premier_bit(masque)
                        masque &= masque - 1
                        somme = ajouter(somme, tuile[i, pixel], lire(panneau, pixel, 0))
                    if not derniere:
                        ecrire(somme, partiel, i, 0)
                    elif debut == 0:
                        ecrire(somme, produit, i, k)
                    else:
                        ecrire(ajouter(somme, 1, lire(produit, i, k)), produit, i, k)

    if not par_colonnes:
        return produit[:, :colonnes]
    transpose = _aligne(colonnes, n)
    _copier(produit[:, :colonnes].T, transpose)
    return transpose.T


@register_jitable
def _aligne(lignes: int, colonnes: int) -> Any:
    """Un tableau vide qui commence au début d'une ligne de cache."""
    reserve = np.empty(lignes * colonnes + 8)
    debut = -np.intp(reserve.ctypes.data) % 64 // 8
    return reserve[debut : debut + lignes * colonnes].reshape(lignes, colonnes)


@register_jitable
def _copier(source: Any, cible: Any) -> None:
    """Copie la source, quel que soit son rangement, dans le coin supérieur gauche de la cible."""
    (n, d), cote = source.shape, cote_du_carre(source)
    par_lignes, par_colonnes = (
        (source.strides[1] == source.itemsize),
        (source.strides[0] == source.itemsize),
    )
    n0, d0 = (n - n % cote, d - d % cote) if par_lignes or par_colonnes else (0, 0)
    for i in range(0, n0, cote):
        for j in range(0, d0, cote):
            copier_carre(source, cible, i, j, not par_lignes)
    for i in range(n0 if d0 == d else 0, n):
        for j in range(d0 if i < n0 else 0, d):
            cible[i, j] = source[i, j]
