"""Courbes, barres et histogrammes."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator
from numpy.typing import ArrayLike

from ardoise.couleurs import BRIQUE, ENCRE, GRIS, TEXTE
from ardoise.figures.style import Dessin, stylee
from ardoise.francais import FINE, nombre


def _graduer(axes: Axes, abscisse: str, ordonnee: str) -> None:
    axes.set(xlabel=abscisse, ylabel=ordonnee)
    axes.grid(axis="y")
    for axe in (axes.xaxis, axes.yaxis):
        axe.set_major_formatter(FuncFormatter(lambda v, _: nombre(v, "g").replace(FINE, " ")))
        axe.set_minor_locator(NullLocator())


@stylee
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

    >>> len(traces([0, 1], {"avant": [2, 1], "après": [1, 0]}, "$t$", "coût").axes[0].lines)
    2
    """
    dessin = Dessin(3.0 if len(series) > 1 else 2.7)
    axes = dessin.subplots()
    for (nom, y), trait in zip(series.items(), cycle(["-", "--", ":", "-."])):
        axes.plot(x, y, trait, color=couleur, label=nom)
    for u, v, nom in points:
        axes.plot(u, v, "o", color=TEXTE, markersize=4.5)
        axes.annotate(nom, (u, v), (5, 6), textcoords="offset points")
    axes.set(**{f"{axe}scale": "log" for axe in log})
    _graduer(axes, abscisse, ordonnee)
    if len(series) > 1:
        dessin.legend(loc="outside upper center", ncols=3, columnspacing=1.2, handlelength=1.8)
    return dessin


def courbes(couts: Mapping[str, Sequence[float]]) -> Dessin:
    """Les courbes d'apprentissage : chaque série donne le coût aux époques 0, 1, 2…

    >>> courbes({"entraînement": [2.4, 0.1, 0.07]}).axes[0].get_yscale()
    'log'
    """
    epoques = range(len(next(iter(couts.values()))))
    positifs = min(map(min, couts.values())) > 0
    dessin = traces(epoques, couts, "époque", "coût", log="y" if positifs else "")
    dessin.axes[0].xaxis.set_major_locator(MaxNLocator(7, integer=True))
    return dessin


@stylee
def barres(hauteurs: Sequence[float], abscisse: str, ordonnee: str) -> Dessin:
    """Une barre par classe.

    >>> len(barres([0.2, 0.5, 0.3], "classe", "probabilité").axes[0].patches)
    3
    """
    dessin = Dessin(2.2)
    axes = dessin.subplots()
    axes.bar(range(len(hauteurs)), hauteurs, color=ENCRE, width=0.7)
    axes.set_xticks(range(len(hauteurs)))
    _graduer(axes, abscisse, ordonnee)
    return dessin


@stylee
def histogrammes(pertes: Mapping[str, ArrayLike], *, log: bool = False) -> Dessin:
    """Un histogramme par série de pertes. Leur moyenne, qui est le coût, y est marquée.

    >>> histogrammes({"trois images": [1, 2, 6]}).axes[0].get_title("right")
    'coût = 3'
    """
    dessin = Dessin(0.6 + 1.6 * len(pertes))
    panneaux = dessin.subplots(len(pertes), squeeze=False, sharex=True)[:, 0]
    series = {nom: np.asarray(serie) for nom, serie in pertes.items()}
    bords = np.linspace(0, max(serie.max() for serie in series.values()), 51)
    for axes, (nom, serie) in zip(panneaux, series.items(), strict=True):
        axes.stairs(*np.histogram(serie, bords), fill=True, color=ENCRE)
        axes.axvline(serie.mean(), color=BRIQUE)
        axes.set_title(nom, loc="left", color=GRIS)
        axes.set_title(f"coût = {nombre(serie.mean(), '.3g')}", loc="right", color=BRIQUE)
        if log:
            axes.set(yscale="log", ylim=(0.5, 2 * len(serie)))
        _graduer(axes, r"perte $\ell$" if axes is panneaux[-1] else "", "images")
    return dessin
