"""La roue de la bibliothèque : le fichier que pip installe, tiré des mêmes sources que le livre."""

import shutil
import subprocess
import sys
from pathlib import Path

from sphinx.errors import ExtensionError

from livre.socle import empreintes

METADONNEES = ("pyproject.toml", "README.md", "LICENSE")


def du_livre(docs: Path) -> Path:
    """La roue, construite seulement si le code ou ses métadonnées ont changé."""
    racine, roues = docs.parent, empreintes.cache_du_calcul(docs) / "roue"
    contenus = [(racine / nom).read_bytes() for nom in METADONNEES if (racine / nom).exists()]
    dossier = roues / empreintes.empreinte(contenus)
    if not dossier.exists():
        shutil.rmtree(roues, ignore_errors=True)
        brouillon = roues / "brouillon"
        commande = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(brouillon)]
        hatch = subprocess.run(commande, cwd=racine, capture_output=True, text=True)
        if hatch.returncode:
            cause = hatch.stderr.strip().rpartition("\n")[2]
            raise ExtensionError(f"la roue de la bibliothèque ne se construit pas ({cause}).")
        brouillon.rename(dossier)
    (fichier,) = dossier.glob("*.whl")
    return fichier
