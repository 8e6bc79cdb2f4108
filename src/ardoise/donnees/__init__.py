"""MNIST, livré avec la bibliothèque. Auteurs et licence : voir LICENCE.txt."""

from functools import cache
from pathlib import Path

from ardoise.fichiers import lire_jeu
from ardoise.jeu import Jeu


@cache
def mnist(partie: str = "entrainement") -> Jeu:
    """Le jeu d'entraînement de MNIST ou, avec ``"test"``, son jeu de test.

    >>> len(mnist()), len(mnist("test"))
    (60000, 10000)
    >>> x, c = mnist()[0]
    >>> x.shape, c
    ((784,), 5)
    """
    return lire_jeu(Path(__file__).parent, partie)
