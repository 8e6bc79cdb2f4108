"""Les deux produits compilés par numba : l'un saute les pixels nuls, l'autre les multiplie tous.

Une ligne de ``x @ m`` est une combinaison des lignes de m. Les noyaux en gardent un morceau dans
les registres, et recopient ce qu'ils vont relire dans des tableaux assez petits pour le cache du
processeur. Ils ne savent rien du réseau.
"""

import threading
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.extending import register_jitable

from ardoise._interne.produit.portable import SERIE
from ardoise._interne.produit.vecteurs import (
    PROFONDEUR,
    ajouter,
    copier_carre,
    cote_du_carre,
    ecrire,
    lire,
    non_nuls,
    nul,
    precharger,
    premier_bit,
)
from ardoise.tableaux import Octets, Reels

if numba.config.DISABLE_JIT:
    raise ImportError("NUMBA_DISABLE_JIT interdit de compiler les noyaux.")

# Il faut huit à douze sommes indépendantes, de quatre flottants chacune, pour occuper un
# processeur AVX2 à chaque cycle : 32 colonnes d'une ligne, ou 8 colonnes de six lignes.
LARGE, ETROIT = 32, 8
# Un multiple de six et du côté des carrés de copie.
HAUTEUR = 24
# Les lignes que le noyau creux recopie pendant que les suivantes arrivent de la mémoire.
BANDE = 32

_verrou = threading.Lock()


def multiplier(x: Octets | Reels, m: Reels, dense: bool) -> Reels:
    """``x @ m``."""
    with _verrou:
        noyau = _compiler(_dense if dense else _creux, x.dtype)
    return noyau(x, m)


@cache
def _compiler(noyau: Callable[..., Any], genre: np.dtype[Any]) -> Callable[..., Reels]:
    # numba range le code compilé sous le nom de la fonction, et ne surveille que la date de ce
    # fichier : le nom porte donc l'empreinte de tout le dossier.
    sources = b"".join(f.read_bytes() for f in sorted(Path(__file__).parent.glob("*.py")))
    noyau.__qualname__ = f"{noyau.__name__}_{zlib.crc32(sources):x}"
    x, m = (
        numba.types.Array(nombre, 2, "A", readonly=True)
        for nombre in (numba.from_dtype(genre), numba.float64)
    )
    try:
        return numba.njit((x, m), nogil=True, cache=True)(noyau)
    except (RuntimeError, OSError):  # Aucun dossier où garder le code compilé.
        return numba.njit((x, m), nogil=True)(noyau)


def _creux(x: Any, m: Any) -> Any:
    """Chaque ligne de x prend, dans chaque panneau de m, les lignes de ses pixels non nuls."""
    n, (d, colonnes) = len(x), m.shape
    produit = _aligne(n, _multiple(colonnes, LARGE))
    partiel = _aligne(n, LARGE)
    panneau = _aligne(PROFONDEUR, LARGE)
    panneau[:] = 0
    tuiles = np.empty((SERIE // PROFONDEUR, n, PROFONDEUR), x.dtype)
    masques = np.empty((SERIE // PROFONDEUR, n), np.int64)

    for debut in range(0, d, SERIE):
        fin = min(debut + SERIE, d)
        for haut in range(0, n, BANDE):
            for t, j in enumerate(range(debut, fin, PROFONDEUR)):
                tuile = tuiles[t]
                _copier(x[haut : haut + BANDE, j : j + PROFONDEUR], tuile[haut:])
                utiles = -1 if fin - j >= PROFONDEUR else (1 << (fin - j)) - 1
                for i in range(haut, min(haut + BANDE, n)):
                    precharger(x, i + 2 * BANDE, j + PROFONDEUR - 1)
                    masques[t, i] = non_nuls(tuile, i) & utiles

        for k in range(0, colonnes, LARGE):
            for t, j in enumerate(range(debut, fin, PROFONDEUR)):
                _copier(m[j : j + PROFONDEUR, k : k + LARGE], panneau)
                tuile, premiere, derniere = tuiles[t], j == debut, j + PROFONDEUR >= fin
                # Une ligne vide n'a rien à faire si sa somme se relit et s'écrit au même endroit.
                sur_place = premiere == derniere and j > 0
                for i in range(n):
                    masque = masques[t, i]
                    if sur_place and not masque:
                        continue
                    somme = nul(LARGE) if premiere else lire(partiel, i, 0, LARGE)
                    while masque:
                        pixel = premier_bit(masque)
                        masque &= masque - 1
                        somme = ajouter(somme, tuile[i, pixel], lire(panneau, pixel, 0, LARGE))
                    if not derniere:
                        ecrire(somme, partiel, i, 0)
                    elif debut == 0:
                        ecrire(somme, produit, i, k)
                    else:
                        ecrire(ajouter(somme, 1, lire(produit, i, k, LARGE)), produit, i, k)

    return produit[:, :colonnes]


def _dense(x: Any, m: Any) -> Any:
    """Les lignes de x passent, six par six, devant chaque bande de m."""
    n, (d, colonnes) = len(x), m.shape
    produit = _aligne(_multiple(n, 6), _multiple(colonnes, ETROIT))
    bandes = _aligne(produit.shape[1] // ETROIT * SERIE, ETROIT)
    bandes[:] = 0
    tuile = _aligne(HAUTEUR, SERIE)
    tuile[:] = 0

    for debut in range(0, d, SERIE):
        longueur = min(SERIE, d - debut)
        for k in range(0, colonnes, ETROIT):
            _copier(m[debut : debut + SERIE, k : k + ETROIT], bandes[k // ETROIT * SERIE :])
        for i in range(0, n, 6):
            if i % HAUTEUR == 0:
                _copier(x[i : i + HAUTEUR, debut : debut + SERIE], tuile)
            six = tuile[i % HAUTEUR :]
            for k in range(0, colonnes, ETROIT):
                # La tuile suivante arrive de la mémoire pendant le calcul de celle-ci.
                for r in range(i, i + 6):
                    precharger(produit, r, k)
                    precharger(x, r + HAUTEUR, debut + 2 * k % SERIE)
                    precharger(x, r + HAUTEUR, debut + 2 * k % SERIE + ETROIT)
                s0 = s1 = s2 = s3 = s4 = s5 = nul(ETROIT)
                for j in range(longueur):
                    v = lire(bandes, k // ETROIT * SERIE + j, 0, ETROIT)
                    s0, s1 = ajouter(s0, six[0, j], v), ajouter(s1, six[1, j], v)
                    s2, s3 = ajouter(s2, six[2, j], v), ajouter(s3, six[3, j], v)
                    s4, s5 = ajouter(s4, six[4, j], v), ajouter(s5, six[5, j], v)
                for r, somme in enumerate((s0, s1, s2, s3, s4, s5)):
                    if debut:
                        somme = ajouter(somme, 1, lire(produit, i + r, k, ETROIT))
                    ecrire(somme, produit, i + r, k)

    return produit[:n, :colonnes]


@register_jitable
def _multiple(n: int, pas: int) -> int:
    return (n + pas - 1) // pas * pas


@register_jitable
def _aligne(lignes: int, colonnes: int) -> Any:
    """Un tableau vide qui commence au début d'une ligne de cache."""
    reserve = np.empty(lignes * colonnes + 8)
    debut = -np.intp(reserve.ctypes.data) % 64 // 8
    return reserve[debut : debut + lignes * colonnes].reshape(lignes, colonnes)


@register_jitable
def _copier(source: Any, cible: Any) -> None:
    """Copie la source, quel que soit son rangement, dans le coin supérieur gauche de la cible."""
    (n, d), cote = source.shape, cote_du_carre(cible)
    par_lignes = source.strides[1] == source.itemsize
    par_colonnes = source.strides[0] == source.itemsize
    n0, d0 = (n - n % cote, d - d % cote) if par_lignes or par_colonnes else (0, 0)
    for i in range(0, n0, cote):
        for j in range(0, d0, cote):
            copier_carre(source, cible, i, j, not par_lignes)
    for i in range(n0 if d0 == d else 0, n):
        for j in range(d0 if i < n0 else 0, d):
            cible[i, j] = source[i, j]
