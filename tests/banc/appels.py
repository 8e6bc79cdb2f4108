"""Les autres appels de la bibliothèque, face à ce qu'on écrirait d'abord avec NumPy."""

import numpy as np
from chrono import chronometrer, comparer, ligne
from pairs.commun import decouper

from ardoise import Architecture, Cout, Jeu, mnist


def images(jeu):
    return jeu[-100:].images


def mesurer():
    jeu, architecture = mnist(), Architecture()
    x, c = jeu.pixels.reels(), jeu.etiquettes
    octets = np.rint(255 * x).astype(np.uint8)
    pair = {"NumPy": lambda _: (octets / 255)[-100:]}
    yield comparer("`Jeu` de MNIST, en octets", lambda _: Jeu(octets, c), pair, lire=images)
    pair = {"NumPy": lambda _: x.copy()[-100:]}
    yield comparer("`Jeu` de MNIST, en flottants", lambda _: Jeu(x, c), pair, lire=images)

    def lot(tour):
        return np.random.default_rng(tour).integers(len(jeu), size=64)

    yield comparer("Un lot, `jeu[indices]`", jeu.__getitem__, {"NumPy": x.__getitem__}, lot, images)
    yield ligne("`Cout` de MNIST", chronometrer(lambda jeu: Cout(jeu, architecture), jeu)[0])

    theta = architecture.initialiser()
    W1, b1, W2, b2 = decouper(theta, jeu.d)

    def f(x):
        e = np.exp(W2 @ np.maximum(W1 @ x + b1, 0) + b2)
        return e / e.sum()

    yield comparer("`f(x)`, une image", architecture.reseau(theta), {"NumPy": f}, x.__getitem__)
