"""La forme des deux paquets. Le sens de leurs imports est l'affaire d'import-linter."""

import subprocess
import sys
from collections import Counter

import pytest


def test_une_cellule_ne_charge_pas_sphinx():
    espion = (
        "import sys; from livre import nommer; print({'sphinx', 'docutils'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", espion], text=True) == "set()\n"


@pytest.mark.parametrize("paquet", ["ardoise", "livre"])
def test_deux_modules_ne_portent_pas_le_meme_nom(racine, paquet):
    modules = (f for f in (racine / "src" / paquet).rglob("*.py") if f.stem != "__main__")
    noms = Counter((f.parent.name if f.stem == "__init__" else f.stem).rstrip("s") for f in modules)
    assert [nom for nom, fois in noms.items() if fois > 1] == []
