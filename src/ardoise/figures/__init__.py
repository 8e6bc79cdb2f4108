"""Les figures du livre. Elles reçoivent des nombres déjà calculés, et ne font que les dessiner."""

from ardoise.figures.graphes import barres, courbes, histogrammes, traces
from ardoise.figures.schemas import boite_du_cout, boite_du_reseau, chiffres, ruban, simplexe

__all__ = [
    "barres",
    "boite_du_cout",
    "boite_du_reseau",
    "chiffres",
    "courbes",
    "histogrammes",
    "ruban",
    "simplexe",
    "traces",
]
