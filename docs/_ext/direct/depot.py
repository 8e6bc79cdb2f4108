"""Dépose des fichiers dans le site, sous un nom qui change avec leur contenu."""

import json
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from ressources import lier

DOSSIER = Path("_static", "direct")


def paquet_npm(app: Sphinx, nom: str) -> tuple[Path, dict[str, Any]]:
    """Le dossier d'un paquet installé, et son package.json."""
    dossier = Path(app.srcdir).parent / "node_modules" / nom
    return dossier, json.loads((dossier / "package.json").read_text("utf-8"))


def deposer(app: Sphinx, origine: Path, adresse: str, lien: bool = True) -> str:
    copie = Path(app.outdir, DOSSIER, adresse)
    copie.parent.mkdir(parents=True, exist_ok=True)
    (lier if lien else shutil.copyfile)(origine, copie)
    return adresse
