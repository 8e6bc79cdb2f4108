import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["outils.livres", "outils.pages_web"]

settings.register_profile("ardoise", derandomize=True, max_examples=40, deadline=None)
settings.load_profile("ardoise")


@pytest.fixture(scope="session")
def reference():
    """Valeurs calculées hors du projet, en float64, avec PyTorch (l'entraînement : avec NumPy)."""
    return json.loads((Path(__file__).parent / "reference.json").read_text())


@pytest.fixture(scope="session")
def racine():
    return Path(__file__).parents[1]


@pytest.fixture(scope="session")
def html(racine):
    """Le site, que `make test` construit avant les tests."""
    dossier = racine / "docs" / "_build" / "html"
    assert dossier.exists(), "lancez d'abord make html"
    return dossier


@pytest.fixture(scope="session")
def programme():
    """Le chemin d'un programme. Sans lui le test est sauté, ou échoue en intégration continue."""

    def chercher(nom):
        if chemin := shutil.which(nom):
            return chemin
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{nom} n'est pas installé")

    return chercher


@pytest.fixture(scope="session")
def navigateur(programme):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=programme("chromium"))
        yield chromium
        chromium.close()


class Neuf:
    """Un Python neuf, loin du dépôt, qui n'a que ce paquet et ses dépendances figées."""

    def __init__(self, dossier, paquet):
        self.dossier, self.python = dossier, dossier / "bin" / "python"
        self.variables = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        self.lancer(sys.executable, "-m", "venv", "--without-pip", dossier)
        self.installer(paquet)

    def lancer(self, *mots):
        ici = self.dossier.parent
        return subprocess.check_output(mots, cwd=ici, env=self.variables, encoding="utf-8")

    def installer(self, *mots):
        pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
        figees = ("--constraint", Path(__file__).parents[1] / "requirements.txt")
        self.lancer(*pip, "--python", self.python, "install", "--no-compile", *figees, *mots)


@pytest.fixture(scope="session")
def installer(tmp_path_factory):
    dossier = tmp_path_factory.mktemp("installations")
    yield lambda nom, paquet: Neuf(dossier / nom, paquet)
    shutil.rmtree(dossier)


@pytest.fixture(scope="session")
def roue_installee(installer, html):
    """La roue que le site offre à ses lecteurs."""
    (roue,) = html.glob("*.whl")
    return installer("roue", roue)
