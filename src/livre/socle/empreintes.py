"""Les empreintes : tout ce qui est gardé d'une construction à l'autre l'est sous l'une d'elles.

Elles portent sur le contenu des fichiers. Une date ne sert jamais qu'à jeter un résultat.
"""

import hashlib
import os
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

IGNORES = {"_build", "__pycache__"}
MARQUE = ".empreinte"
CONTROLES = "_equations.py"
LIVRE = Path(__file__).parents[1]


def empreinte(*morceaux: object) -> str:
    return hashlib.sha256(repr(morceaux).encode()).hexdigest()[:20]


def versionner(adresse: str, contenu: str | bytes) -> str:
    """L'adresse change avec le fichier : un navigateur n'en ressert jamais une vieille copie."""
    return f"{adresse}?v={empreinte(contenu)[:8]}"


def est_une_source(nom: str) -> bool:
    """Ni un produit de la construction, ni un fichier caché, ni la sauvegarde d'un éditeur."""
    return nom not in IGNORES and not nom.startswith((".", "#")) and not nom.endswith("~")


def fichiers(dossier: Path) -> Iterator[Path]:
    for parent, dossiers, noms in os.walk(dossier, followlinks=True):
        dossiers[:] = sorted(filter(est_une_source, dossiers))
        yield from (Path(parent, nom) for nom in sorted(filter(est_une_source, noms)))


def _contenus(racine: Path, chemins: Iterable[Path]) -> list[tuple[str, str]]:
    return [
        (chemin.relative_to(racine).as_posix(), hashlib.sha256(chemin.read_bytes()).hexdigest())
        for chemin in chemins
        if chemin.is_file()
    ]


def _paquets() -> list[tuple[str, str]]:
    """Chaque paquet installé, avec son RECORD, qui liste la somme de chacun de ses fichiers."""
    dossiers = sorted({Path(dossier) for dossier in sys.path})
    return [p for d in dossiers for p in _contenus(d, sorted(d.glob("*.dist-info/RECORD")))]


def de_la_bibliotheque(racine: Path) -> list[Path]:
    """Les fichiers de src/, sans ceux de ``livre`` quand il y loge."""
    return [f for f in fichiers(racine / "src") if not f.is_relative_to(racine / "src" / "livre")]


def _entrees(docs: Path) -> list[Path]:
    # Sous docs/, conf.py et ce qui commence par « _ » habillent les pages sans rien calculer.
    donnees = (
        chemin
        for chemin in fichiers(docs)
        if chemin.suffix != ".md" and not str(chemin.relative_to(docs)).startswith(("_", "conf.py"))
    )
    return [*de_la_bibliotheque(docs.parent), *donnees]


@cache
def du_calcul(docs: Path) -> str:
    """Ce dont dépend la sortie d'une cellule : src/, les données, les paquets et Python."""
    executants = fichiers(LIVRE / "execution")
    contenus = _contenus(docs.parent, _entrees(docs)) + _contenus(LIVRE, executants)
    return empreinte(contenus, _paquets(), sys.version)


def des_dates(docs: Path) -> str:
    """Change dès qu'une entrée du calcul est récrite, même pour être remise en l'état."""
    return empreinte([(f, f.stat().st_mtime_ns) for f in _entrees(docs) if f.is_file()])


def du_cadre(docs: Path) -> str:
    """Tout le livre, sauf le texte de ses pages."""
    pages = [chemin for chemin in fichiers(docs) if chemin.suffix == ".md"]
    autres = sorted(set(fichiers(docs)) - set(pages))
    return empreinte(
        du_calcul(docs), pages, _contenus(docs.parent, autres), _contenus(LIVRE, fichiers(LIVRE))
    )


def des_sources(docs: Path) -> str:
    """Tout le livre, et le README."""
    pages = (chemin for chemin in fichiers(docs) if chemin.suffix == ".md")
    return empreinte(du_cadre(docs), _contenus(docs.parent, [*pages, docs.parent / "README.md"]))


def porte(dossier: Path, sources: str) -> bool:
    """Ce dossier publié porte-t-il cette empreinte ?"""
    return (dossier / MARQUE).exists() and (dossier / MARQUE).read_text() == sources


def cache_du_calcul(docs: Path) -> Path:
    """Le dossier où se garde ce qui a été calculé sous l'empreinte actuelle."""
    return docs / "_build" / "cache" / du_calcul(docs)
