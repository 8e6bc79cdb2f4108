"""Importer coûte peu, et chaque nom public s'explique par un exemple."""

import inspect
import subprocess
import sys

import pytest

import ardoise
from ardoise import exercices, figures


def test_importer_ne_charge_que_numpy():
    espion = (
        "import sys; ouverts = []\n"
        "sys.addaudithook(lambda nom, args: nom == 'open' and ouverts.append(str(args[0])))\n"
        "import ardoise\n"
        "print({'matplotlib', 'numba'} & set(sys.modules), [f for f in ouverts if 'ubyte' in f])"
    )
    assert subprocess.check_output([sys.executable, "-c", espion], text=True) == "set() []\n"


@pytest.mark.parametrize(
    "objet",
    [getattr(m, nom) for m in (ardoise, figures) for nom in m.__all__] + [exercices.verifier],
    ids=lambda objet: objet.__name__,
)
def test_chaque_nom_public_a_son_exemple(objet):
    assert ">>>" in inspect.getdoc(objet)
