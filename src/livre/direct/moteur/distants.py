"""Des fichiers et des modules que Python croit avoir, et qui ne viennent qu'au premier besoin."""

import os
import sys
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any
from zipfile import ZipFile


def installer(dossier: str, chemins: Iterable[str], telecharger: Callable[[str], str]) -> None:
    """Crée ces fichiers vides. ``telecharger`` en remplit un, ou dit pourquoi il ne le peut pas."""
    attendus = set(chemins)
    for chemin in map(Path, attendus):
        chemin.parent.mkdir(parents=True, exist_ok=True)
        chemin.touch()

    def guetter(evenement: str, arguments: tuple[Any, ...]) -> None:
        if evenement != "open" or isinstance(arguments[0], int):
            return
        if (chemin := os.path.realpath(os.fsdecode(arguments[0]))) in attendus:
            # Pas une OSError : le code qui ouvre le fichier le croirait absent, ou illisible.
            if echec := telecharger(chemin):
                raise RuntimeError(echec)
            attendus.remove(chemin)

    sys.addaudithook(guetter)
    sys.meta_path.append(Reserves(dossier))


class Reserves:
    """Le dernier recours de ``import`` : dans ce dossier, x.reserve nomme les modules de x.zip."""

    def __init__(self, dossier: str) -> None:
        self._archives = {
            module: liste.with_suffix(".zip")
            for liste in Path(dossier).glob("*.reserve")
            for module in liste.read_text().split()
        }

    def find_spec(
        self, nom: str, chemins: Sequence[str] | None, cible: object = None
    ) -> ModuleSpec | None:
        if not (archive := self._archives.get(nom)):
            return None
        with ZipFile(archive) as ouverte:
            ouverte.extractall(archive.parent)
        sys.path_importer_cache.clear()
        return PathFinder.find_spec(nom, chemins)
