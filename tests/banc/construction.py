"""``make html`` sur une copie du livre : à froid, après une retouche, et sans aucune retouche."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from chrono import ligne

RACINE = Path(__file__).parents[2]


def copier(dossier):
    """Le livre sans rien de calculé ni de compilé."""
    for nom in ("src", "docs"):
        rebut = shutil.ignore_patterns("_build", "__pycache__")
        shutil.copytree(RACINE / nom, dossier / nom, ignore=rebut)
    for fichier in RACINE.iterdir():
        if not (dossier / fichier.name).exists() and not fichier.name.startswith("."):
            (dossier / fichier.name).symlink_to(fichier)
    return dossier


def construire(livre, fichier=None, ajout="", **variables):
    if fichier:
        with (livre / fichier).open("a", encoding="utf-8") as flux:
            flux.write(f"\n{ajout}\n")
    commande = [RACINE / ".venv/bin/python", "docs/_ext/construction.py"]
    debut = time.perf_counter()
    subprocess.run(
        commande, cwd=livre, env=os.environ | variables, stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - debut


def mesurer():
    with tempfile.TemporaryDirectory() as dossier:
        livre = copier(Path(dossier, "parallele"))
        froid = construire(livre)
        prose = median(construire(livre, "docs/cours/6-cout.md", "Une phrase.") for _ in range(3))
        rien = median(construire(livre) for _ in range(3))
        livre = copier(Path(dossier, "serie"))
        serie = construire(livre, "docs/conf.py", "pages_en_parallele = 1", NUMBA_DISABLE_JIT="1")
    yield ligne("Construction à froid", froid, {"Référence": serie}, vise=2)
    yield ligne("Après une retouche de la page 6", prose, {"Référence": froid}, exige=10)
    yield ligne("Sans retouche", rien, {"Référence": froid}, exige=10)
