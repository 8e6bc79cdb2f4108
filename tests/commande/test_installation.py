"""La commande, installée loin du dépôt avec ses seules dépendances, aux versions figées."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

RACINE = Path(__file__).parents[2]


@pytest.mark.parametrize("origine", ["roue", "git"])
def test_installee_a_neuf(tmp_path, origine):
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "GIT_"))}

    def lancer(*mots, ici=tmp_path):
        return subprocess.check_output(mots, cwd=ici, env=variables, encoding="utf-8")

    # Une copie des fichiers suivis : c'est l'état présent qui s'installe, même sans commit.
    depot = tmp_path / "depot"
    for nom in lancer(
        "git", "ls-files", "src", "pyproject.toml", "README.md", "LICENSE", ici=RACINE
    ).splitlines():
        (depot / nom).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(RACINE / nom, depot / nom)
    pip = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
    if origine == "roue":
        lancer(*pip, "wheel", "--no-deps", depot)
        (paquet,) = tmp_path.glob("*.whl")
    else:
        git = ("git", "-c", "user.name=test", "-c", "user.email=test@example.org")
        for etape in (["init", "-q"], ["add", "."], ["commit", "--no-gpg-sign", "-qm", "test"]):
            lancer(*git, *etape, ici=depot)
        paquet = f"git+{depot.as_uri()}"
    lancer(sys.executable, "-m", "venv", "--without-pip", "neuf")
    figees = ("--constraint", RACINE / "requirements.txt")
    lancer(*pip, "--python", "neuf/bin/python", "install", "--no-compile", *figees, paquet)
    shutil.rmtree(depot)

    assert not list(tmp_path.glob("neuf/lib/*/site-packages/sphinx"))
    assert lancer(tmp_path / "neuf/bin/ardoise", "cout").split()[:2] == ["Coût", "2,42"]
    shutil.rmtree(tmp_path / "neuf")
