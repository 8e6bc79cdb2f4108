"""``lire_jeu`` sur chaque format, face à une lecture sans aucun contrôle."""

import gzip
import tempfile
from pathlib import Path

import numpy as np
from chrono import comparer

from ardoise import donnees, lire_jeu, mnist
from ardoise.francais import nombre

IDX = Path(donnees.__file__).parent
NOMS = ("train-images-idx3-ubyte", "train-labels-idx1-ubyte")


def lecture(format_, n, chemin, pair):
    return comparer(
        f"{format_}, {nombre(n)} images",
        lambda _: lire_jeu(chemin),
        {"NumPy": lambda _: pair(chemin)[-1].ravel()},
        lire=lambda jeu: 255 * jeu[-1][0],
        tours=3,
    )


def idx(octets):
    return np.frombuffer(octets, np.uint8, offset=16).reshape(-1, 784)


def idx_comprime(dossier):
    return idx(gzip.decompress((dossier / f"{NOMS[0]}.gz").read_bytes()))


def npz(chemin):
    with np.load(chemin) as archive:
        return archive["x_train"]


def csv(chemin):
    return np.loadtxt(chemin, np.uint8, delimiter=",")[:, 1:]


def csv_de_flottants(chemin):
    return np.rint(255 * np.loadtxt(chemin, delimiter=",")[-1:, 1:])


def mesurer():
    x, c = idx_comprime(IDX), mnist().etiquettes
    yield lecture("IDX comprimé", len(x), IDX, idx_comprime)
    with tempfile.TemporaryDirectory() as temporaire:
        dossier = Path(temporaire)
        for nom in NOMS:
            (dossier / nom).write_bytes(gzip.decompress((IDX / f"{nom}.gz").read_bytes()))
        yield lecture("IDX", len(x), dossier, lambda d: idx((d / NOMS[0]).read_bytes()))
        np.savez_compressed(dossier / "mnist.npz", x_train=x.reshape(-1, 28, 28), y_train=c)
        yield lecture("npz comprimé", len(x), dossier / "mnist.npz", npz)
        n = 10_000
        np.savetxt(dossier / "mnist.csv", np.column_stack([c[:n], x[:n]]), "%d", ",")
        yield lecture("CSV", n, dossier / "mnist.csv", csv)
        np.savetxt(dossier / "mnist.csv", np.column_stack([c[:n], x[:n] / 255]), "%g", ",")
        yield lecture("CSV de flottants", n, dossier / "mnist.csv", csv_de_flottants)
