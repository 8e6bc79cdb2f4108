"""Les résultats gardés sous l'empreinte du calcul. Une entrée abîmée compte pour absente."""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from livre.socle import empreintes, pages

Sorties = list[dict[str, Any]]


def lire(fichier: Path) -> Any:
    try:
        return json.loads(fichier.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def ecrire(fichier: Path, valeur: object) -> None:
    fichier.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=fichier.parent) as dossier:
        brouillon = Path(dossier, fichier.name)
        brouillon.write_text(json.dumps(valeur), "utf-8")
        brouillon.replace(fichier)


def de_la_page(docs: Path, page: str) -> Path:
    """Où sont gardées les sorties de cette page. Seul son code compte."""
    codes = [cellule.texte for cellule in pages.cellules(page)]
    return empreintes.cache_du_calcul(docs) / f"{empreintes.empreinte(codes)}.json"


def sorties_de(docs: Path, page: str) -> list[Sorties]:
    """Les sorties de chaque cellule d'une page, si elle a déjà été exécutée."""
    return lire(de_la_page(docs, page)) or []


def elaguer(docs: Path, textes: list[str]) -> None:
    """Ne garde que ce qui sert à ces pages."""
    dossier = empreintes.cache_du_calcul(docs)
    for ancien in set(dossier.parent.glob("*")) - {dossier}:
        shutil.rmtree(ancien, ignore_errors=True)
    for fichier in set(dossier.glob("*.json")) - {de_la_page(docs, page) for page in textes}:
        fichier.unlink()
