"""L'entraînement par défaut, calculé une seule fois pour toutes les pages qui s'en servent."""

import os
from functools import cache
from pathlib import Path

import numpy as np

from ardoise import controles
from ardoise.cout import Cout
from ardoise.descente import EPOQUES, descente
from ardoise.donnees import mnist
from ardoise.reseau import Architecture
from ardoise.tableaux import Reels


def theta_entraine(epoque: int = EPOQUES) -> Reels:
    """θ après cette époque de la descente par défaut sur MNIST ; l'époque 0 est le θ initial.

    Le premier appel entraîne le réseau, ce qui prend quelques secondes.

    >>> C = Cout(mnist(), Architecture())
    >>> C.justesse(theta_entraine(0)) < 0.2, C.justesse(theta_entraine()) > 0.99
    (True, True)
    """
    controles.entier("epoque", epoque, minimum=0)
    if epoque > EPOQUES:
        raise controles.refus("epoque", str(epoque), f"un entier de 0 à {EPOQUES}")
    # Le livre désigne ce dossier, et en change dès que la bibliothèque change.
    if dossier := os.environ.get("LIVRE_CACHE"):
        return _lire(Path(dossier) / "entrainement", epoque)
    return _trajectoire()[epoque].copy()


@cache
def _trajectoire() -> list[Reels]:
    architecture = Architecture()
    theta = architecture.initialiser()
    return [theta, *descente(Cout(mnist(), architecture), theta)]


def _lire(dossier: Path, epoque: int) -> Reels:
    if not dossier.exists():
        _ecrire(dossier)
    theta: Reels = np.load(dossier / f"{epoque}.npy")
    return theta


def _ecrire(dossier: Path) -> None:
    from filelock import FileLock

    with FileLock(dossier.with_suffix(".verrou")):
        if not dossier.exists():
            brouillon = dossier.with_suffix(".brouillon")
            brouillon.mkdir(exist_ok=True)
            for epoque, theta in enumerate(_trajectoire()):
                np.save(brouillon / f"{epoque}.npy", theta)
            brouillon.rename(dossier)
