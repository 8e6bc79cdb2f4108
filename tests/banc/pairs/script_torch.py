"""Ce que fait ``ardoise cout --json``, en PyTorch : ``script_torch.py DOSSIER IMAGES_PAR_BLOC``."""

import gzip
import json
import sys
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import cross_entropy, linear


def lire(nom, entete):
    octets = gzip.decompress(Path(sys.argv[1], f"train-{nom}-ubyte.gz").read_bytes())
    return np.frombuffer(octets, np.uint8, offset=entete)


x, c, bloc = lire("images-idx3", 16).reshape(-1, 784), lire("labels-idx1", 8), int(sys.argv[2])
hasard = np.random.default_rng(0)
W1, W2 = (
    torch.tensor(hasard.normal(0, (2 / d) ** 0.5, (n, d))) for n, d in [(128, 784), (10, 128)]
)
b1, b2 = torch.zeros_like(W1[:, 0]), torch.zeros_like(W2[:, 0])
cout = justes = 0
for i in range(0, len(x), bloc):
    z = linear(linear(torch.from_numpy(x[i : i + bloc] / 255), W1, b1).relu_(), W2, b2)
    etiquettes = torch.from_numpy(c[i : i + bloc].astype(np.int64))
    cout += cross_entropy(z, etiquettes, reduction="sum").item()
    justes += (z.argmax(1) == etiquettes).sum().item()
print(json.dumps({"cout": cout / len(x), "justesse": justes / len(x)}))
