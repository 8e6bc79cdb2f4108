"""L'écriture d'un fichier : en entier, ou pas du tout."""

import errno
import os
import shutil
import signal
import threading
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
def sans_interruption() -> Iterator[None]:
    """Ctrl-C et les demandes d'arrêt attendent la fin du bloc."""
    recus: list[int] = []
    habituels = {}
    if threading.current_thread() is threading.main_thread():  # le seul qui règle les signaux
        for arret in signal.Signals:
            if (
                arret.name in ("SIGINT", "SIGTERM", "SIGHUP")
                and signal.getsignal(arret) is not None
            ):
                habituels[arret] = signal.signal(arret, lambda numero, _: recus.append(numero))
    try:
        yield
    finally:
        for arret, habituel in habituels.items():
            signal.signal(arret, habituel)
        for numero in recus:
            signal.raise_signal(numero)


@contextmanager
def _brouillon(chemin: Path, ecraser: bool) -> Iterator[tuple[Path, Path]]:
    with sans_interruption(), nommer(chemin):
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
