"""Le format IDX, celui de MNIST : un type, des dimensions, puis les valeurs."""

import struct
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ardoise.fichiers import limites, ouverture, valeurs
from ardoise.fichiers.erreurs import nommer
from ardoise.fichiers.valeurs import Lecture

_CODES = {0x08: "u1", 0x09: "i1", 0x0B: ">i2", 0x0C: ">i4", 0x0D: ">f4", 0x0E: ">f8"}
TYPES = {bytes([0, 0, code]): np.dtype(genre) for code, genre in _CODES.items()}


def lire(images: Path, etiquettes: Path) -> Lecture:
    """Ce que contiennent un fichier d'images et son fichier d'étiquettes."""
    with ouverture.ouvrir(etiquettes) as flux:
        c = valeurs.etiquettes(_tableau(flux))
    with ouverture.ouvrir(images) as flux:
        x = _tableau(flux)
    with nommer(f"{images} et {etiquettes.name}"):
        return Lecture(*valeurs.images(x, len(c)), c, (f"Étiquettes : {etiquettes.name}",))


def _tableau(flux: IO[bytes]) -> NDArray[Any]:
    magique = flux.read(3)
    if magique not in TYPES:
        raise ValueError("malgré son nom, ce fichier n'est pas au format IDX.")
    try:
        (dimensions,) = struct.unpack("B", flux.read(1))
        forme = struct.unpack(f">{dimensions}I", flux.read(4 * dimensions))
    except struct.error:
        raise ValueError(ouverture.ABIME) from None
    if dimensions > 4:
        raise ValueError(f"l'en-tête annonce {dimensions} dimensions ; il en faut 4 au plus.")
    limites.exemples(forme)
    return ouverture.tableau(flux, forme, TYPES[magique])
