"""La commande, installée loin du dépôt avec ses seules dépendances, aux versions figées."""

import os
import shutil
import subprocess

import pytest

pytestmark = pytest.mark.long


@pytest.fixture
def git_installe(installer, racine, tmp_path, monkeypatch):
    for nom in [nom for nom in os.environ if nom.startswith("GIT_")]:
        monkeypatch.delenv(nom)

    def git(*mots, ici):
        auteur = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        return subprocess.check_output(["git", *auteur, *mots], cwd=ici, encoding="utf-8")

    # Une copie des fichiers suivis : c'est l'état présent qui s'installe, même sans commit.
    depot = tmp_path / "depot"
    suivis = git("ls-files", "src", "pyproject.toml", "README.md", "LICENSE", ici=racine)
    for nom in suivis.splitlines():
        (depot / nom).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(racine / nom, depot / nom)
    for etape in (["init", "-q"], ["add", "."], ["commit", "--no-gpg-sign", "-qm", "test"]):
        git(*etape, ici=depot)
    neuf = installer("git", f"git+{depot.as_uri()}")
    shutil.rmtree(depot)
    return neuf


@pytest.mark.parametrize("origine", ["roue_installee", "git_installe"])
def test_installee_a_neuf(request, origine):
    neuf = request.getfixturevalue(origine)
    assert not list(neuf.dossier.glob("lib/*/site-packages/sphinx"))
    assert neuf.lancer(neuf.dossier / "bin/ardoise", "cout").split()[:2] == ["Coût", "2,42"]
