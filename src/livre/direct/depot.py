"""Dépose des fichiers dans le site, sous un nom qui change avec leur contenu."""

import json
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from livre.site.ressources import lier
from livre.socle import paquets

DOSSIER = Path("_static", "direct")


def paquet_npm(nom: str) -> tuple[Path, dict[str, Any]]:
    """Le dossier d'un paquet installé, et son package.json."""
    dossier = paquets.npm(nom)
    return dossier, json.loads((dossier / "package.json").read_text("utf-8"))


def deposer(app: Sphinx, origine: Path, adresse: str, lien: bool = True) -> str:
    copie = Path(app.outdir, DOSSIER, adresse)
    copie.parent.mkdir(parents=True, exist_ok=True)
    (lier if lien else shutil.copyfile)(origine, copie)
    return adresse
