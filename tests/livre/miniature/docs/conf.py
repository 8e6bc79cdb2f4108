import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "src"))

project = "Miniature"
language = "fr"
nitpicky = True
numfig = True
extensions = ["fautes", "bilan", "nombres", "extraits", "dessins", "maths", "typographie"]
myst_enable_extensions = ["colon_fence", "dollarmath"]
html_math_renderer = "katex"
valeurs_ecriture = "ardoise.francais:nombre"
