"""Dépose des fichiers dans le site, sous un nom qui change avec leur contenu."""

import json
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

DOSSIER = Path("_static", "direct")


def paquet_npm(app: Sphinx, nom: str) -> tuple[Path, dict[str, Any]]:
    """Le dossier d'un paquet installé, et son package.json."""
    dossier = Path(app.srcdir).parent / "node_modules" / nom
    return dossier, json.loads((dossier / "package.json").read_text("utf-8"))


def deposer(app: Sphinx, origine: Path, adresse: str, lien: bool = True) -> str:
    """Un lien ne coûte rien, mais ne convient qu'à un fichier que nul ne retouche sur place."""
    copie = Path(app.outdir, DOSSIER, adresse)
    copie.parent.mkdir(parents=True, exist_ok=True)
    copie.unlink(missing_ok=True)
    try:
        copie.hardlink_to(origine) if lien else shutil.copyfile(origine, copie)
    except OSError:  # un autre disque, ou un disque sans liens
        shutil.copyfile(origine, copie)
    return adresse
