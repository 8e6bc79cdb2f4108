"""Une image du jeu, sous une forme qu'une figure interactive peut recevoir et montrer."""

import base64
import io

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image


def vignette(grille: ArrayLike) -> str:
    """L'adresse ``data:`` d'une image blanche, dont une grille de réels de 0 à 1 est l'opacité."""
    opacite = np.rint(255 * np.asarray(grille)).astype(np.uint8)
    png = io.BytesIO()
    Image.fromarray(np.dstack([np.full_like(opacite, 255), opacite])).save(png, "png")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
