"""MNIST, livré avec la bibliothèque. Auteurs et licence : voir LICENCE.txt."""

import gzip
from functools import cache
from pathlib import Path

import numpy as np

from ardoise import controles
from ardoise.jeu import Jeu

_PREFIXES = {"entrainement": "train", "test": "t10k"}


@cache
def mnist(partie: str = "entrainement") -> Jeu:
    """Le jeu d'entraînement de MNIST ou, avec ``"test"``, son jeu de test.

    >>> len(mnist()), len(mnist("test"))
    (60000, 10000)
    >>> x, c = mnist()[0]
    >>> x.shape, c
    ((784,), 5)
    """
    if partie not in _PREFIXES:
        raise controles.refus("Partie de MNIST", repr(partie), "'entrainement' ou 'test'")
    dossier, prefixe = Path(__file__).parent, _PREFIXES[partie]
    images = gzip.decompress((dossier / f"{prefixe}-images-idx3-ubyte.gz").read_bytes())
    etiquettes = gzip.decompress((dossier / f"{prefixe}-labels-idx1-ubyte.gz").read_bytes())
    return Jeu(
        np.frombuffer(images, np.uint8, offset=16).reshape(-1, 28, 28),
        np.frombuffer(etiquettes, np.uint8, offset=8),
    )
