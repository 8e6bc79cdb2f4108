"""Courbes, barres, histogrammes et images : ce module décide de tout ce qui s'y dessine."""

from __future__ import annotations

import math
import sys
from collections.abc import Mapping, Sequence, Sized
from itertools import cycle
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import ArrayLike

from ardoise._interne import controles
from ardoise.couleurs import BRIQUE, ENCRE, GRIS, TEXTE
from ardoise.figures.description import LIMITE, Description, axe, marque, resume, vignette
from ardoise.francais import nombre
from ardoise.jeu import Jeu
from ardoise.tableaux import Reels

if sys.platform == "emscripten":
    from ardoise.figures.navigateur import Croquis as peindre
else:
    from ardoise.figures.peintre import peindre as peindre
if TYPE_CHECKING:
    from ardoise.figures.style import Dessin

# Les pleins et les vides de chaque trait, en épaisseurs de ligne.
TIRETS: tuple[list[float], ...] = ([], [3.7, 1.6], [1, 1.65], [6.4, 1.6, 1, 1.6])
SERIES, MARQUES, IMAGES = 32, 2000, 256


def traces(
    x: ArrayLike,
    series: Mapping[str, ArrayLike],
    abscisse: str,
    ordonnee: str,
    *,
    couleur: str = BRIQUE,
    log: Literal["", "x", "y", "xy"] = "",
    points: Sequence[tuple[float, float, str]] = (),
) -> Dessin:
    """Des courbes sur les mêmes abscisses, et des points (x, y, nom) à marquer.

    Une valeur que l'axe ne peut pas porter, comme ``nan``, laisse un trou, et la figure le dit.

    >>> len(traces([0, 1], {"avant": [2, 1], "après": [1, 0]}, "$t$", "coût").axes[0].lines)
    2
    """
    if log not in ("", "x", "y", "xy"):
        raise controles.refus("log", repr(log), '"", "x", "y" ou "xy"')
    u, ordonnees = _vecteur("Abscisses", x), _series(series)
    for nom, v in ordonnees:
        if len(v) != len(u):
            attendu = f"{nombre(len(u))}, celle des abscisses"
            raise controles.refus(f"Longueur de « {nom} »", nombre(len(v)), attendu)
    lignes = [(nom, u, v) for nom, v in ordonnees]
    return peindre(_lignes(lignes, abscisse, ordonnee, str(couleur), log, points))


def courbes(couts: Mapping[str, Sequence[float]]) -> Dessin:
    """Les courbes d'apprentissage : chaque série donne le coût aux époques 0, 1, 2…

    >>> courbes({"entraînement": [2.4, 0.1, 0.07]}).axes[0].get_yscale()
    'log'
    """
    lignes = [(nom, np.arange(len(v), dtype=float), v) for nom, v in _series(couts)]
    log = "" if any((v <= 0).any() for _, _, v in lignes) else "y"
    return peindre(_lignes(lignes, "époque", "coût", BRIQUE, log, (), rangs=True))


def barres(hauteurs: Sequence[float], abscisse: str, ordonnee: str) -> Dessin:
    """Une barre par classe.

    >>> len(barres([0.2, 0.5, 0.3], "classe", "probabilité").axes[0].patches)
    3
    """
    valeurs = _bornees("Hauteurs", _vecteur("Hauteurs", hauteurs))
    _au_plus(MARQUES, "barres", valeurs)
    return peindre({"panneaux": [panneau_de_barres(valeurs, abscisse, ordonnee)]})


def panneau_de_barres(hauteurs: Reels, abscisse: str, ordonnee: str) -> Description:
    classes = np.arange(len(hauteurs), dtype=float)
    cotes = {"x1": classes - 0.35, "x2": classes + 0.35}
    return {
        "hauteur": 2.2,
        "resume": f"Une barre par {abscisse}. {resume(ordonnee, hauteurs)}.",
        "x": axe(abscisse, np.append(*cotes.values()), rangs=True),
        "y": axe(ordonnee, hauteurs, base=0),
        "marques": [marque("barres", ENCRE, **cotes, y=hauteurs, base=0)],
    }


def histogrammes(pertes: Mapping[str, ArrayLike], *, log: bool = False) -> Dessin:
    """Un histogramme par série de pertes. Leur moyenne, qui est le coût, y est marquée.

    >>> histogrammes({"trois images": [1, 2, 6]}).axes[0].get_title("right")
    'coût = 3'
    """
    series = [(nom, _bornees(f"Série « {nom} »", v)) for nom, v in _series(pertes)]
    toutes = np.concatenate([[0], *(serie for _, serie in series)])
    bords = np.linspace(toutes.min(), toutes.max() if toutes.any() else 1, 51)
    base, panneaux = 0.5 if log else 0, []
    for rang, (nom, serie) in enumerate(series, 1):
        effectifs = np.histogram(serie, bords)[0].astype(float)
        pleines, cout = effectifs > 0, float(serie.mean())
        cotes = {"x1": bords[:-1][pleines], "x2": bords[1:][pleines]}
        sommet = np.array([len(serie) if log else effectifs.max()])
        y = axe("images", sommet, log=bool(log), base=base, rangs=True)
        panneau = {
            "hauteur": 1.6 + 0.6 / len(series),
            "resume": f"Un histogramme. {resume('perte', serie)}.",
            "titres": [[nom, GRIS], [f"coût = {nombre(cout, '.3g')}", BRIQUE]],
            "x": axe(r"perte $\ell$" if rang == len(series) else "", bords),
            "y": y,
            "marques": [
                marque("barres", ENCRE, **cotes, y=effectifs[pleines], base=base),
                marque("ligne", BRIQUE, x=[cout, cout], y=y["bornes"], tirets=[]),
            ],
        }
        panneaux.append(panneau)
    return peindre({"panneaux": panneaux})


def chiffres(jeu: Jeu, titres: Sequence[str] = (), colonnes: int = 8) -> Dessin:
    """Les images d'un petit jeu, chacune sous son titre ou, à défaut, sous son étiquette.

    Une image donnée en ligne est remise en carré, si sa longueur le permet.

    >>> chiffres(Jeu(np.zeros((2, 3, 3)), [7, 4])).axes[0].texts[1].get_text()
    '4'
    """
    controles.genre("Jeu", jeu, Jeu)
    controles.entier("colonnes", colonnes)
    _au_plus(IMAGES, "images", jeu)
    if len(titres) and len(titres) < len(jeu):
        raise controles.refus("Titres", nombre(len(titres)), f"un par image, soit {len(jeu)}")
    cote = math.isqrt(jeu.d)
    forme = (cote, cote) if jeu.forme == (cote**2,) else jeu.forme
    vignettes = [
        vignette(titres[n] if len(titres) else c, x.reshape(forme)) for n, (x, c) in enumerate(jeu)
    ]
    return peindre({"vignettes": vignettes, "colonnes": int(colonnes)})


def _lignes(
    lignes: list[tuple[str, Reels, Reels]],
    abscisse: str,
    ordonnee: str,
    couleur: str,
    log: str,
    points: Sequence[tuple[float, float, str]],
    rangs: bool = False,
) -> Description:
    marques, legende, resumes, places, omises = [], [], [], [], 0
    for (nom, u, v), tirets in zip(lignes, cycle(TIRETS)):
        xy = _tracables(u, v, log)
        tracees = ~np.isnan(xy[0])
        omises += int((~tracees).sum())
        places.append(xy[:, tracees])
        resumes += [resume(nom, v[tracees])] if tracees.any() else []
        x, y = _alleger(xy)
        marques.append(marque("ligne", couleur, x=x, y=y, tirets=tirets))
        legende.append({"nom": nom, "couleur": couleur, "tirets": tirets})
        trous = np.pad(np.isnan(y), 1, constant_values=True)
        if (seules := trous[:-2] & ~trous[1:-1] & trous[2:]).any():  # aucune ligne ne les montre
            marques.append(marque("points", couleur, x=x[seules], y=y[seules]))
    if len(points):
        x, y = xy = _tracables(*_coordonnees(points), log)
        omises += int(np.isnan(x).sum())
        places.append(xy[:, ~np.isnan(x)])
        noms = [str(nom) for _, _, nom in points]
        marques += [marque("points", TEXTE, x=x, y=y), marque("noms", TEXTE, x=x, y=y, noms=noms)]
    x, y = np.hstack(places)
    exclues = "nan, infini ou hors de l’échelle" + " logarithmique" * bool(log)
    if not len(x):
        raise ValueError(f"Rien à tracer : chaque point est {exclues}.")
    if rangs:  # une époque sans valeur garde sa place
        x = np.concatenate([u for _, u, _ in lignes])
    panneau = {
        "hauteur": 3.0 if len(lignes) > 1 else 2.7,
        "resume": f"{ordonnee} selon {abscisse}. {' ; '.join(resumes)}.",
        "x": axe(abscisse, x, log="x" in log, rangs=rangs),
        "y": axe(ordonnee, y, log="y" in log),
        "marques": marques,
    }
    return {
        "panneaux": [panneau],
        "legende": legende if len(lignes) > 1 else [],
        "note": f"{nombre(omises)} point{'s' * (omises > 1)} omis : {exclues}." if omises else "",
    }


def _tracables(x: Reels, y: Reels, log: str) -> Reels:
    """Les deux lignes de coordonnées, avec nan pour chaque point que les axes ne portent pas."""
    xy = np.array([x, y])
    planchers = [[1 / LIMITE if nom in log else -LIMITE] for nom in "xy"]
    return np.where(((planchers <= xy) & (xy <= LIMITE)).all(axis=0), xy, np.nan)


def _alleger(xy: Reels) -> Reels:
    """D'une longue courbe, ne garde par tranche que les bouts, les extrêmes et un trou."""
    if xy.shape[1] <= 5 * MARQUES:
        return xy
    gardes = []
    for tranche in np.array_split(np.arange(xy.shape[1]), MARQUES):
        y = xy[1, tranche]
        extremes = [] if np.isnan(y).all() else [np.nanargmin(y), np.nanargmax(y)]
        gardes.append(tranche[np.array([0, -1, np.isnan(y).argmax(), *extremes])])
    return xy[:, np.unique(np.concatenate(gardes))]


def _series(series: Mapping[str, ArrayLike]) -> list[tuple[str, Reels]]:
    if not isinstance(series, Mapping) or not series:
        recu = (
            "aucune série" if isinstance(series, Mapping) else f"un objet {type(series).__name__}"
        )
        raise controles.refus("Séries", recu, 'un dictionnaire, comme {"nom": valeurs}')
    _au_plus(SERIES, "séries", series)
    return [(str(nom), _vecteur(f"Série « {nom} »", v)) for nom, v in series.items()]


def _coordonnees(points: Sequence[tuple[float, float, str]]) -> tuple[Reels, Reels]:
    _au_plus(MARQUES, "points", points)
    for point in points:
        if not isinstance(point, Sized) or len(point) != 3:
            raise controles.refus("Point", repr(point), "un triplet (x, y, nom)")
    return _vecteur("Points", [p[0] for p in points]), _vecteur("Points", [p[1] for p in points])


def _vecteur(sujet: str, valeurs: ArrayLike) -> Reels:
    tableau = controles.nombres(sujet, valeurs).astype(np.float64)
    if tableau.ndim == 2 and tableau.shape[1] == 1:
        tableau = tableau[:, 0]
    if tableau.ndim != 1 or not tableau.size:
        recu = f"un tableau de forme {tableau.shape}" if tableau.size else "aucune valeur"
        raise controles.refus(
            sujet, recu if tableau.ndim else "un nombre seul", "une liste de nombres"
        )
    return tableau


def _bornees(sujet: str, valeurs: Reels) -> Reels:
    if (extreme := np.abs(controles.finis(sujet, valeurs)).max()) > LIMITE:
        attendu = f"des nombres inférieurs à {nombre(LIMITE, 'g')} en valeur absolue"
        raise controles.refus(sujet, nombre(extreme, "g"), attendu)
    return valeurs


def _au_plus(maximum: int, choses: str, recues: Sized) -> None:
    if len(recues) > maximum:
        attendu = f"au plus {nombre(maximum)} : prenez-en une partie"
        raise controles.refus("Figure", f"{nombre(len(recues))} {choses}", attendu)
