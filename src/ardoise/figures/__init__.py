"""Les figures du livre. Elles reçoivent des nombres déjà calculés, et ne font que les dessiner.

Chacune renvoie une figure de matplotlib. Dans le navigateur, où il ne tourne pas, c'est la page
qui dessine ; seuls les schémas (les boîtes, le ruban et le simplexe) n'y existent pas.
"""

import sys

from ardoise.figures.graphes import barres, chiffres, courbes, histogrammes, traces
from ardoise.figures.saisie import tablette

if sys.platform == "emscripten":
    from ardoise.figures.navigateur import schema

    boite_du_cout = boite_du_reseau = ruban = simplexe = schema
else:
    from ardoise.figures.schemas import boite_du_cout, boite_du_reseau, ruban, simplexe

__all__ = [
    "barres",
    "boite_du_cout",
    "boite_du_reseau",
    "chiffres",
    "courbes",
    "histogrammes",
    "ruban",
    "simplexe",
    "tablette",
    "traces",
]
