"""``livre html`` sur une copie du livre : à froid, après une retouche, et sans aucune retouche."""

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
        if fichier.is_file():
            shutil.copy(fichier, dossier)
    # Ses chiffres sont ceux d'avant les mesures en cours : le livre les refuserait.
    (dossier / "README.md").write_text("")
    return dossier


def construire(livre, fichier=None, ajout=""):
    if fichier:
        with (livre / fichier).open("a", encoding="utf-8") as flux:
            flux.write(f"\n{ajout}\n")
    debut = time.perf_counter()
    subprocess.run(
        [RACINE / ".venv/bin/livre", "html", livre], stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - debut


def mesurer():
    with tempfile.TemporaryDirectory() as dossier:
        livre = copier(Path(dossier))
        froid = construire(livre)
        prose = median(construire(livre, "docs/cours/6-cout.md", "Une phrase.") for _ in range(3))
        rien = median(construire(livre) for _ in range(3))
    yield ligne("Construction à froid", froid)
    yield ligne("Après une retouche de la page 6", prose, {"À froid": froid})
    yield ligne("Sans retouche", rien, {"À froid": froid})
