"""La forme des deux paquets. Le sens de leurs imports est l'affaire d'import-linter."""

import re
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


def test_le_guide_decrit_chaque_reglage_une_fois(racine):
    code = "".join(f.read_text("utf-8") for f in (racine / "src/livre").rglob("*.py"))
    guide = (racine / "docs/guide/livre.md").read_text("utf-8").partition("| Réglage |")[2]
    decrits = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|[^|]*", guide)))
    reglages = re.findall(r'add_config_value\(\s*"(\w+)"', code)
    assert sorted(decrits) == sorted([*reglages, "nb_execution_timeout"])
