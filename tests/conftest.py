import json
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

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
