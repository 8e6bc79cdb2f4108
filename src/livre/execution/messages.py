"""Ce qu'une cellule cachée peut dire au livre : valeur à citer, phrase à tenir, dessin à animer."""

import json
import math
import operator
import sys
from typing import Any, SupportsFloat, SupportsIndex

MIME = "application/vnd.livre+json"
Messages = list[dict[str, Any]]


def nommer(gabarit: str = "", /, **valeurs: SupportsFloat) -> None:
    """Rend chaque valeur citable par ``@nom``. Un flottant veut un gabarit, comme ``".2f"``."""
    for nom, valeur in valeurs.items():
        if gabarit:
            nombre = float(valeur)
        elif isinstance(valeur, SupportsIndex):
            nombre = operator.index(valeur)
        else:
            raise TypeError(f'{nom} n\'est pas un entier : écrivez nommer(".2f", {nom}=…).')
        if not math.isfinite(nombre):
            raise ValueError(f"{nom} vaut {nombre}, ce qui ne peut pas se citer.")
        format(nombre, "_" + gabarit)
        _dire(nom=nom, nombre=nombre, gabarit=gabarit)


def affirmer(phrase: str, condition: object) -> None:
    """Lie une phrase, citée telle qu'elle est dans la page, à la condition qui la rend vraie."""
    if not hasattr(condition, "__bool__"):  # une liste ou un générateur passerait pour vrai
        genre = type(condition).__name__
        raise TypeError(
            f"la condition est de type {genre}, et non un booléen : manque-t-il all(…) ?"
        )
    _dire(phrase=phrase, vraie=bool(condition))


def animer(etiquette: str, bouton: str, /, **donnees: object) -> None:
    """Donne un bouton et des données au dessin qui porte cette étiquette, où qu'il soit."""
    texte = json.dumps(donnees, default=lambda tableau: tableau.tolist(), allow_nan=False)
    _dire(dessin=etiquette, bouton=bouton, donnees=texte)


def dire(ligne: int, **message: object) -> None:
    """Transmet un message à la construction, de la part de cette ligne de la cellule."""
    from IPython.display import display

    display({MIME: {**message, "ligne": ligne}}, raw=True)  # type: ignore[no-untyped-call]


def _dire(**message: object) -> None:
    dire(sys._getframe(2).f_lineno, **message)
