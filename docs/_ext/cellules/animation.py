"""Ce qu'une cellule cachée confie à une figure interactive."""

import base64
import io
import json

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from livre import _dire


def animer(etiquette: str, bouton: str, /, **donnees: object) -> None:
    """Donne un bouton et des données au dessin qui porte cette étiquette, où qu'il soit."""
    texte = json.dumps(donnees, default=lambda tableau: tableau.tolist(), allow_nan=False)
    _dire(dessin=etiquette, bouton=bouton, donnees=texte)


def vignette(grille: ArrayLike) -> str:
    """L'adresse ``data:`` d'une image blanche, dont une grille de réels de 0 à 1 est l'opacité."""
    opacite = np.rint(255 * np.asarray(grille)).astype(np.uint8)
    png = io.BytesIO()
    Image.fromarray(np.dstack([np.full_like(opacite, 255), opacite])).save(png, "png")
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
