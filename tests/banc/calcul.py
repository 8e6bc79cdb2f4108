"""Le coût, le gradient et une époque, face aux quatre pairs."""

import os
import sys
from pathlib import Path

import numpy as np
from chrono import chauffer, comparer
from pairs import avec_jax, avec_numpy, avec_onnx, avec_torch
from pairs.commun import LOT, PAS

from ardoise import Architecture, Cout, Jeu, descente, lire_jeu, mnist

PAIRS = {"NumPy": avec_numpy, "PyTorch": avec_torch, "JAX": avec_jax, "ONNX Runtime": avec_onnx}
FASHION = Path(os.environ.get("FASHION_MNIST", "/usr/share/datasets/fashion-mnist"))
ARCHITECTURE = Architecture()


def face_aux_pairs(nom, jeu, genre):
    C = Cout(jeu, ARCHITECTURE)
    ardoise = {
        "couts": C,
        "gradients": C.gradient,
        "epoques": lambda theta: next(descente(C, theta, epoques=1, lot=LOT, pas=PAS)),
    }[genre]
    x, c = jeu.pixels.reels(), jeu.etiquettes.copy()
    pairs = {p: getattr(m, genre)(x, c) for p, m in PAIRS.items() if hasattr(m, genre)}
    return comparer(nom, ardoise, pairs, ARCHITECTURE.initialiser)


def mesurer():
    if not FASHION.is_dir():
        sys.exit(
            f"Il faut Fashion-MNIST dans {FASHION} (paquet dataset-fashion-mnist sous Debian), "
            "ou dans le dossier que désigne la variable FASHION_MNIST."
        )
    chauffer()
    yield face_aux_pairs("Coût, MNIST", mnist(), "couts")
    yield face_aux_pairs("Gradient, MNIST", mnist(), "gradients")
    yield face_aux_pairs(f"Une époque, lots de {LOT}", mnist(), "epoques")
    yield face_aux_pairs("Coût, Fashion-MNIST", lire_jeu(FASHION), "couts")
    hasard, forme, c = np.random.default_rng(0), (len(mnist()), mnist().d), mnist().etiquettes
    octets = Jeu(hasard.integers(256, size=forme, dtype=np.uint8), c)
    yield face_aux_pairs("Coût, bruit en octets", octets, "couts")
    yield face_aux_pairs("Coût, bruit en flottants", Jeu(hasard.random(forme), c), "couts")
