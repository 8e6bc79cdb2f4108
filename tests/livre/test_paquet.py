"""La forme des deux paquets. Le sens de leurs imports est l'affaire d'import-linter."""

import re
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ardoise.francais import nombre
from livre.socle.ecriture import a_la_francaise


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


@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers(-(10**9), 10**9))
def test_les_deux_paquets_ecrivent_un_nombre_de_la_meme_facon(valeur):
    """L'un écrit ceux de la prose, et l'autre ceux des figures."""
    for gabarit in ("", ".0f", ".2f", ".1e", ".3g", ".2%"):
        assert a_la_francaise(valeur, gabarit) == nombre(valeur, gabarit)


def test_le_guide_decrit_chaque_reglage_une_fois(racine):
    code = "".join(f.read_text("utf-8") for f in (racine / "src/livre").rglob("*.py"))
    guide = (racine / "docs/guide/livre.md").read_text("utf-8").partition("| Réglage |")[2]
    decrits = re.findall(r"`(\w+)`", "".join(re.findall(r"(?m)^\|[^|]*", guide)))
    reglages = re.findall(r'add_config_value\(\s*"(\w+)"', code)
    assert sorted(decrits) == sorted([*reglages, "nb_execution_timeout"])
