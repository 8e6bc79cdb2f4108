"""Un long calcul, fait une seule fois pour toutes les pages et pour le navigateur.

Une fonction que nomme ``calculs_partages`` n'a pas d'argument, et renvoie une liste de tableaux.
Elle est remplacée par une fonction qui lit ces tableaux sur le disque, un par fichier. Ce module
tourne aussi chez le lecteur : il n'importe rien de ``livre``.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

DOSSIER = "partages"


@dataclass
class Suite(Sequence[Any]):
    calculer: Callable[[], Sequence[Any]]
    dossier: Path

    def __call__(self) -> "Suite":
        return self

    def __len__(self) -> int:
        return int(self._lire(0, "longueur"))

    def __getitem__(self, rang: Any) -> Any:
        if isinstance(rang, int) and (self.dossier / f"{rang}.npz").exists():
            return self._lire(rang, "valeur")
        rangs = range(len(self))[rang]
        return self._lire(rangs, "valeur") if isinstance(rangs, int) else [self[r] for r in rangs]

    def _lire(self, rang: int, champ: str) -> Any:
        import numpy as np

        def lire() -> Any:
            # Une archive porte sa somme de contrôle : un fichier abîmé ne se lit pas.
            with (self.dossier / f"{rang}.npz").open("rb") as fichier:
                return np.load(fichier)[champ]

        absent = suppress(FileNotFoundError, EOFError, ValueError, BadZipFile)
        with absent:
            return lire()
        from filelock import FileLock

        self.dossier.mkdir(parents=True, exist_ok=True)
        with FileLock(self.dossier / "verrou"):
            with absent:  # une autre page l'a peut-être calculé pendant l'attente
                return lire()
            valeurs = self.calculer()
            for indice, valeur in enumerate(valeurs):
                np.savez(
                    brouillon := self.dossier / "brouillon.npz",
                    valeur=valeur,
                    longueur=len(valeurs),
                )
                brouillon.replace(self.dossier / f"{indice}.npz")
        return lire()


def partager(noms: Iterable[str], cache: str) -> list[Suite]:
    """Remplace chaque ``module:fonction`` par sa suite, gardée dans ce dossier."""
    suites = []
    for nom in noms:
        chemin, _, fonction = nom.partition(":")
        module = import_module(chemin)
        suites.append(
            Suite(getattr(module, fonction), Path(cache, DOSSIER, f"{chemin}.{fonction}"))
        )
        setattr(module, fonction, suites[-1])
    return suites
