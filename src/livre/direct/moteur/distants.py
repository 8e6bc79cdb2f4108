"""Des fichiers que Python croit avoir, et qui ne sont téléchargés qu'à leur première ouverture."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any


def annoncer(chemins: Iterable[str], telecharger: Callable[[str], bool]) -> None:
    """Crée ces fichiers vides. ``telecharger`` en remplit un, et dit s'il a réussi."""
    attendus = set(chemins)
    for chemin in map(Path, attendus):
        chemin.parent.mkdir(parents=True, exist_ok=True)
        chemin.touch()

    def guetter(evenement: str, arguments: tuple[Any, ...]) -> None:
        if evenement != "open" or isinstance(arguments[0], int):
            return
        if (chemin := os.path.realpath(os.fsdecode(arguments[0]))) in attendus:
            if not telecharger(chemin):
                conseil = "Vérifiez votre connexion, ou rechargez la page."
                raise RuntimeError(f"{Path(chemin).name} n'a pas pu être téléchargé. {conseil}")
            attendus.remove(chemin)

    sys.addaudithook(guetter)
