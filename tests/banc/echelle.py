"""``ardoise cout --jeu`` sur MNIST, puis sur dix fois MNIST, dans chaque format."""

import gzip
import math
import multiprocessing
import struct
import tempfile
from pathlib import Path

import numpy as np
from chrono import ligne
from processus import COMMANDES, lancer

from ardoise import mnist

FORMATS = {"IDX": "idx", "npz": "jeu.npz", "CSV comprimé": "jeu.csv.gz"}


def ecrire(dossier, fois):
    x, c = np.rint(255 * mnist().images).astype(np.uint8), mnist().etiquettes.astype(np.uint8)
    tableau = "".join(",".join(map(str, r)) + "\n" for r in np.column_stack([c, x]).tolist())
    (dossier / "idx").mkdir(parents=True)
    (dossier / "jeu.csv.gz").write_bytes(gzip.compress(tableau.encode(), 1) * fois)
    x, c = np.tile(x, (fois, 1)).reshape(-1, 28, 28), np.tile(c, fois)
    np.savez(dossier / "jeu.npz", x_train=x, y_train=c)
    for nom, t in (("images-idx3", x), ("labels-idx1", c)):
        entete = struct.pack(f">4B{t.ndim}I", 0, 0, 8, t.ndim, *t.shape)
        (dossier / "idx" / f"train-{nom}-ubyte").write_bytes(entete + t.tobytes())


def mesurer():
    with tempfile.TemporaryDirectory() as dossier:
        # Dans un autre processus, pour ne pas relever le pic de mémoire de celui-ci.
        with multiprocessing.Pool(2) as equipe:
            equipe.starmap(ecrire, [(Path(dossier, str(fois)), fois) for fois in (1, 10)])
        for nom, fichier in FORMATS.items():
            petit, grand = (
                lancer([*COMMANDES["Ardoise"], "--jeu", Path(dossier, fois, fichier)])
                for fois in ("1", "10")
            )
            assert math.isclose(petit[2]["cout"], grand[2]["cout"], rel_tol=1e-12)
            yield ligne(f"{nom}, durée", petit[0], {"Dix fois plus": grand[0]})
            yield ligne(f"{nom}, pic de mémoire", petit[1], {"Dix fois plus": grand[1]}, unite="o")
