"""Un seul style, assez gros pour un téléphone."""

import io
from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ardoise.couleurs import FILET, GRIS, PAPIER, TEXTE
from ardoise.figures.description import MIME

P = ParamSpec("P")
LARGEUR = 4.7
STYLE: dict[Any, Any] = {
    "font.family": ["STIXGeneral", "DejaVu Serif"],  # la seconde a les exposants
    "font.size": 12,
    "mathtext.fontset": "stix",
    "text.color": TEXTE,
    "figure.facecolor": PAPIER,
    "axes.facecolor": "none",
    "axes.edgecolor": GRIS,
    "axes.labelcolor": TEXTE,
    "axes.titlesize": 12,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.color": GRIS,
    "ytick.color": GRIS,
    "grid.color": FILET,
    "grid.linewidth": 0.6,
    "legend.frameon": False,
    "lines.linewidth": 1.8,
    "pdf.fonttype": 42,
    "svg.hashsalt": "ardoise",
}


class Dessin(Figure):
    """Une figure que Jupyter affiche en SVG, et que le polycopié reprend en PDF."""

    dans_la_page: dict[str, str] | None = None
    """Dit au livre que le navigateur saurait refaire cette figure, et sous quel bouton."""

    def __init__(self, hauteur: float) -> None:
        super().__init__(figsize=(LARGEUR, hauteur), layout="constrained")

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with mpl.rc_context(STYLE):
            super().savefig(*arguments, **options)

    def _octets(self, extension: str, date: str) -> bytes:
        tampon = io.BytesIO()
        self.savefig(
            tampon, format=extension, transparent=extension == "pdf", metadata={date: None}
        )
        self.set_layout_engine("none")  # la mise en page, coûteuse, vaut pour le format suivant
        return tampon.getvalue()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {MIME: self.dans_la_page} if self.dans_la_page else {}

    def _repr_svg_(self) -> str:
        return self._octets("svg", "Date").decode()

    def _repr_pdf_(self) -> bytes:
        return self._octets("pdf", "CreationDate")


def feuille(axes: Axes, x: tuple[float, float], y: tuple[float, float]) -> Axes:
    """Des axes invisibles, entre ces bornes."""
    axes.set(xlim=x, ylim=y)
    axes.set_axis_off()
    return axes


def stylee(dessiner: Callable[P, Dessin]) -> Callable[P, Dessin]:
    """Applique le style, sans toucher aux réglages de matplotlib hors de l'appel."""

    @wraps(dessiner)
    def avec_le_style(*arguments: P.args, **options: P.kwargs) -> Dessin:
        with mpl.rc_context(STYLE):
            return dessiner(*arguments, **options)

    return avec_le_style
