"""Les exercices de programmation, tels que les pages du cours les impriment."""

import re
from pathlib import Path
from typing import NamedTuple

from livre.socle import pages

COURS = Path(__file__).parents[2] / "docs" / "cours"


class Enonce(NamedTuple):
    page: str
    nom: str
    fonction: str
    consigne: str
    ebauche: str
    solution: str


def _enonces():
    for page in sorted(COURS.glob("*.md")):
        consigne, ebauche = "", None
        for morceau in pages.decouper(page.read_text("utf-8")):
            appel = re.search(r'(?m)^verifier\("(\w+)", (\w+)\)', morceau.texte)
            if morceau.boites == ("exercice",) and morceau.genre == "prose":
                consigne = " ".join(morceau.texte.split())
            elif appel and "solution" not in morceau.boites:
                ebauche = morceau.texte
            elif appel:
                yield Enonce(page.stem, *appel.groups(), consigne, ebauche, morceau.texte)


ENONCES = list(_enonces())


def definition(cellule):
    """La cellule, sans son appel à verifier."""
    return cellule.rpartition("\n")[0]


def espace(cellules="solution"):
    """Les noms dont dispose un étudiant qui a recopié toutes les solutions, ou les ébauches."""
    noms = {}
    exec("import math\nimport numpy as np\nfrom ardoise import *", noms)
    for enonce in ENONCES:
        exec(definition(getattr(enonce, cellules)), noms)
    return noms
