"""Un autre enseignant reprend l'outil : dans un livre neuf, ou dans un projet Sphinx existant."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from livre.commande.nouveau import creer
from livre.commande.serveur import Serveur

PATIENCE = 180_000


@pytest.mark.parametrize(
    ("dossier", "paquet"),
    [("Mon cours d'été", "mon_cours_d_ete"), ("random", "cours_random"), ("2027", "cours_2027")],
)
def test_le_paquet_tient_son_nom_du_dossier(tmp_path, dossier, paquet):
    assert creer(tmp_path / dossier) is None
    assert (tmp_path / dossier / "src" / paquet / "__init__.py").exists()
    assert f'direct_paquet = "{paquet}"' in (tmp_path / dossier / "docs/conf.py").read_text()


def test_rien_n_est_ecrase(tmp_path):
    (tmp_path / "README.md").write_text("À moi.")
    assert "README.md existe déjà" in creer(tmp_path)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("README.md", "À moi.")]


@pytest.mark.parametrize(
    ("mots", "message"),
    [([], "Usage :"), (["htlm"], "pas comprise"), (["html"], "ni docs/conf.py ni conf.py")],
)
def test_une_commande_mal_tapee(tmp_path, mots, message):
    commande = [sys.executable, "-m", "livre.commande", *mots]
    fin = subprocess.run(commande, cwd=tmp_path, capture_output=True, text=True)
    assert fin.returncode
    assert message in fin.stderr


@pytest.mark.long
def test_un_livre_neuf_depuis_la_roue_installee(installer, racine, tmp_path, navigateur):
    hatch = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(hatch, cwd=racine, check=True, capture_output=True)
    neuf = installer("livre", f"{next(tmp_path.glob('*.whl'))}[livre]")
    livre, dossier = partial(neuf.lancer, neuf.dossier / "bin/livre"), tmp_path / "mon-cours"
    livre("nouveau", dossier)
    assert "Le livre est à jour" in livre("html", dossier)

    with Serveur(dossier / "docs/_build/html", 0) as serveur, navigateur.new_page() as page:
        serveur.demarrer()
        absents = []
        page.on("response", lambda r: r.status == 404 and absents.append(Path(r.url).name))
        page.goto(serveur.adresse + "cours/moyenne.html")
        # Sans le style de KaTeX, chaque formule se lirait deux fois.
        assert page.locator(".equation .katex-mathml").first.bounding_box()["width"] <= 1
        expect(page.locator(".verifiee")).to_have_count(1)
        cellule = page.locator(".cell.direct").first
        cellule.get_by_role("button", name="Modifier").click()
        expect(cellule.locator(".cm-content")).to_be_focused(timeout=PATIENCE)
        page.keyboard.press("Control+End")
        page.keyboard.type(" * 0 + moyenne([100, 146])")
        page.keyboard.press("Shift+Enter")
        expect(cellule).to_contain_text("123.0", timeout=PATIENCE)
        page.goto(serveur.adresse + "search.html?q=variance")
        expect(page.locator("#resultats li").first).to_contain_text("La variance")
        assert set(absents) <= {"favicon.ico"}
        serveur.shutdown()

    (dossier / "src/mon_cours/__init__.py").write_text("NOTES = 1, 2\nmoyenne = variance = sum")
    with pytest.raises(subprocess.CalledProcessError):
        livre("html", dossier)


@pytest.mark.long
def test_un_projet_sphinx_existant(tmp_path):
    """Son thème, ses pages .rst, ses macros, sa bibliothèque hors de src/, et sphinx-build."""
    fichiers = {
        "outil.py": "def double(x):\n    return 2 * x\n",
        "doc/source/conf.py": (
            "import os, sys\nsys.path.insert(0, os.path.abspath('../..'))\n"
            "extensions = ['livre']\nmacros_latex = {r'\\R': r'\\mathbb{R}'}\n"
        ),
        "doc/source/index.rst": (
            "Projet\n======\n\nIl vaut @d, dans :math:`\\R`.\n\n.. toctree::\n\n   10-calcul\n"
        ),
        "doc/source/10-calcul.md": (
            "# Calcul\n\n```{code-cell}\nfrom livre import nommer\nfrom outil import double\n"
            "nommer('.1f', d=double(1000.25))\n```\n"
        ),
    }
    for nom, texte in fichiers.items():
        (tmp_path / nom).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / nom).write_text(texte)

    def construire():
        commande = [sys.executable, "-B", "-m", "sphinx", "-W", "doc/source", "doc/build/html"]
        fin = subprocess.run(commande, cwd=tmp_path, capture_output=True, text=True)
        assert fin.returncode == 0, fin.stderr
        return BeautifulSoup((tmp_path / "doc/build/html/index.html").read_text(), "html.parser")

    page = construire()
    assert "vaut 2\u202f000,5" in page.text
    assert page.select_one(".katex .mathbb")
    styles = [lien["href"].partition("?")[0] for lien in page.select("link[rel=stylesheet]")]
    assert {"_static/alabaster.css", "_static/katex/katex.min.css"} <= set(styles)
    assert all((tmp_path / "doc/build/html" / style).exists() for style in styles)
    (tmp_path / "outil.py").write_text("def double(x):\n    return x + x + x\n")
    assert "vaut 3\u202f000,8" in construire().text


@pytest.mark.long
@pytest.mark.parametrize("commande", ["sphinx -W docs sortie", "livre.commande html"])
def test_une_bibliotheque_hors_de_src_que_seules_les_tables_importent(mini, commande):
    mini.commande = [sys.executable, "-B", "-m", *commande.split()]
    mini.ecrire("outil.py", 'def double(x):\n    """Le double."""\n    return 2 * x\n')
    mini.ajouter("docs/conf.py", "import os, sys\nsys.path.insert(0, os.path.abspath('..'))")
    mini.ajouter("docs/conf.py", "extensions += ['sphinx.ext.autodoc']")
    mini.ajouter(
        "docs/index.md", "$$y=2x$$ (double)\n\n```{eval-rst}\n.. autofunction:: outil.double\n```"
    )
    mini.ajouter("docs/_equations.py", "from outil import double")
    mini.ajouter("docs/_equations.py", "controle('double')(lambda: [{'x': 3, 'y': double(3)}])")
    mini.reussir()
    mini.remplacer("outil.py", "2 * x", "3 * x")
    fin = mini.lancer()
    assert fin.returncode == 1
    assert "L'équation « double » ne s'accorde pas" in fin.stderr
    assert "Traceback" not in fin.stderr


@pytest.mark.long
def test_sphinx_build_n_oublie_pas_une_faute(mini):
    mini.commande = [sys.executable, "-m", "sphinx", "-W", "docs", "sortie"]
    mini.ajouter("docs/index.md", "Il y a 345 notes.")
    for _ in range(2):
        assert "345 est tapé" in mini.lancer().stderr
