"""Ce que les pairs partagent : le découpage de θ, celui du jeu, et les réglages d'une époque."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np

CLASSES, BLOC, LOT, PAS = 10, 1000, 64, 0.5
FILS = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
EQUIPE = ThreadPoolExecutor(FILS)


def decouper(theta, d):
    neurones = (len(theta) - CLASSES) // (d + 1 + CLASSES)
    i, j = neurones * d, neurones * (d + 1)
    W1, W2 = theta[:i].reshape(neurones, d), theta[j:-CLASSES].reshape(CLASSES, neurones)
    return W1, theta[i:j], W2, theta[-CLASSES:]


def blocs(x, c):
    return [(x[i : i + BLOC], c[i : i + BLOC]) for i in range(0, len(x), BLOC)]


def lots(n):
    """Les lots de la première époque de ``descente``."""
    return np.split(np.random.default_rng(0).permutation(n), range(LOT, n, LOT))
