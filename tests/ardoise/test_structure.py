"""Les imports vont dans un seul sens, et chaque nom public s'explique par un exemple."""

import ast
import inspect
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import ardoise
from ardoise import exercices, figures

PAQUET = Path(ardoise.__file__).parent
# Un module n'importe que dans les étages qui précèdent le sien.
ETAGES = [
    {"tableaux", "francais", "couleurs"},
    {"controles", "produit"},
    {"parametres", "sortie"},
    {"jeu", "perte", "reseau"},
    {"gradient"},
    {"cout"},
    {"divergence"},
    {"descente"},
    {"fichiers", "figures", "exercices"},
    {"donnees"},
    {"entrainement"},
    {"commande"},
]
ETAGE = {nom: rang for rang, noms in enumerate(ETAGES) for nom in noms}


def importes(fichier):
    for noeud in ast.walk(ast.parse(fichier.read_text("utf-8"))):
        if isinstance(noeud, ast.ImportFrom):
            yield from (f"{noeud.module}.{nom.name}" for nom in noeud.names)
        elif isinstance(noeud, ast.Import):
            yield from (nom.name for nom in noeud.names)


def voisins(fichier):
    noms = {nom.split(".")[1] for nom in importes(fichier) if nom.startswith("ardoise.")}
    return {
        getattr(ardoise, n).__module__.split(".")[1] if n in ardoise.__all__ else n for n in noms
    }


def test_les_imports_descendent():
    for fichier in set(PAQUET.rglob("*.py")) - {PAQUET / "__init__.py"}:
        module = fichier.relative_to(PAQUET).parts[0].removesuffix(".py")
        for voisin in voisins(fichier) - {module}:
            assert ETAGE[voisin] < ETAGE[module], f"{fichier} importe {voisin}"


def test_la_perte_ignore_theta():
    assert "parametres" not in voisins(PAQUET / "perte.py")


def test_les_extensions_ignorent_le_cours_et_ne_bouclent_pas(racine):
    fichiers = (racine / "docs" / "_ext").glob("*.py")
    graphe = {f.stem: {nom.split(".")[0] for nom in importes(f)} for f in fichiers}
    assert "ardoise" not in list(TopologicalSorter(graphe).static_order())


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
