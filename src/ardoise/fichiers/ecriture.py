"""L'écriture d'un fichier : en entier, ou pas du tout."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ardoise.fichiers.erreurs import nommer


def verifier(chemin: Path, ecraser: bool) -> None:
    """Lève, sans rien changer, l'erreur que lèverait ``ecrire``."""
    with _brouillon(chemin, ecraser):
        pass


@contextmanager
def ecrire(chemin: Path, ecraser: bool) -> Iterator[BinaryIO]:
    """Un flux dont le contenu ne prend ce nom qu'une fois complet."""
    with _brouillon(chemin, ecraser) as (brouillon, cible):
        with brouillon.open("wb") as flux:
            yield flux
            flux.flush()
            os.fsync(flux.fileno())
        if _occupe(cible, ecraser):
            shutil.copymode(cible, brouillon)
        brouillon.replace(cible)


@contextmanager
def _brouillon(chemin: Path, ecraser: bool) -> Iterator[tuple[Path, Path]]:
    with nommer(chemin):
        cible = Path(os.path.realpath(chemin))
        _occupe(cible, ecraser)
        if not cible.parent.exists():
            raise ValueError(f"le dossier {chemin.parent} n'existe pas.")
        brouillon = cible.with_name(f".ardoise-{os.urandom(8).hex()}")
        try:
            brouillon.touch(exist_ok=False)
            yield brouillon, cible
        finally:
            brouillon.unlink(missing_ok=True)


def _occupe(cible: Path, ecraser: bool) -> bool:
    """Vrai s'il y a là un fichier à remplacer ; une erreur s'il ne faut pas y toucher."""
    if not cible.exists():
        return False
    if not cible.is_file():
        raise ValueError("c'est un dossier ou un périphérique ; donnez un nom de fichier.")
    if not ecraser:
        raise OSError(errno.EEXIST, cible)
    if not os.access(cible, os.W_OK):
        raise OSError(errno.EACCES, cible)
    return True
