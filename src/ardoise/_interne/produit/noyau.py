"""Le produit compilé par numba, qui saute les pixels nuls.

Une ligne de ``x @ m`` est une combinaison des lignes de m. Le noyau en garde un morceau dans
les registres, et recopie ce qu'il va relire dans des tableaux assez petits pour le cache du
processeur. Il ne sait rien du réseau.
"""

import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.codegen import get_host_cpu_features
from numba.extending import register_jitable

from ardoise._interne.produit.memoire import aligne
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
    raise ImportError("NUMBA_DISABLE_JIT interdit de compiler le noyau.")

# Il faut huit sommes indépendantes pour occuper le processeur à chaque cycle. Chacune tient quatre
# flottants, ou huit avec AVX-512 : voici combien de colonnes d'une ligne avancent ensemble.
LARGE = 64 if "+avx512f" in get_host_cpu_features() else 32
# Les lignes que le noyau recopie pendant que les suivantes arrivent de la mémoire.
BANDE = 32

register_jitable(aligne)


def compiler(genre: np.dtype[Any]) -> Callable[[Octets | Reels, Reels], Reels]:
    """La fonction qui calcule ``x @ m``, pour des x de ce type."""
    # numba range le code compilé sous le nom de la fonction, et ne surveille que la date de ce
    # fichier : le nom porte donc l'empreinte de tout le dossier.
    sources = b"".join(f.read_bytes() for f in sorted(Path(__file__).parent.glob("[a-z]*.py")))
    _multiplier.__qualname__ = f"multiplier_{zlib.crc32(sources):x}"
    x, m = (
        numba.types.Array(nombre, 2, "A", readonly=True)
        for nombre in (numba.from_dtype(genre), numba.float64)
    )
    try:
        return numba.njit((x, m), nogil=True, cache=True)(_multiplier)
    except Exception:  # Le cache est abîmé, ou aucun dossier ne s'y prête.
        with suppress(Exception):
            numba.njit(cache=True)(_multiplier).recompile()  # Cela le vide, pour le suivant.
        return numba.njit((x, m), nogil=True)(_multiplier)


def _multiplier(x: Any, m: Any) -> Any:
    """Chaque ligne de x prend, dans chaque panneau de m, les lignes de ses pixels non nuls."""
    n, (d, colonnes) = len(x), m.shape
    produit = aligne(n, _multiple(colonnes, LARGE))
    if d == 0:
        produit[:] = 0
    partiel = aligne(n, LARGE)
    panneau = aligne(PROFONDEUR, LARGE)
    panneau[:] = 0
    tuiles = np.empty((SERIE // PROFONDEUR, n, PROFONDEUR), x.dtype)
    facteurs = aligne(1, PROFONDEUR)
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
                    # Convertis d'un coup, les pixels coûtent moins cher que lus un à un en octets.
                    ecrire(lire(tuile, i, 0, PROFONDEUR), facteurs, 0, 0)
                    while masque:
                        pixel = premier_bit(masque)
                        masque &= masque - 1
                        somme = ajouter(somme, facteurs[0, pixel], lire(panneau, pixel, 0, LARGE))
                    if not derniere:
                        ecrire(somme, partiel, i, 0)
                    elif debut == 0:
                        ecrire(somme, produit, i, k)
                    else:
                        ecrire(ajouter(somme, 1, lire(produit, i, k, LARGE)), produit, i, k)

    return produit[:, :colonnes]


@register_jitable
def _multiple(n: int, pas: int) -> int:
    return (n + pas - 1) // pas * pas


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
