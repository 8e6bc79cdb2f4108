"""Ce qu'une cellule cachée peut dire au livre : valeur à citer, phrase à tenir, dessin à animer."""

import ast
import inspect
import json
import math
import operator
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
    _dire(phrase=phrase, vraie=bool(condition))


def animer(etiquette: str, bouton: str, /, **donnees: object) -> None:
    """Donne un bouton et des données au dessin qui porte cette étiquette, où qu'il soit."""
    texte = json.dumps(donnees, default=lambda tableau: tableau.tolist(), allow_nan=False)
    _dire(dessin=etiquette, bouton=bouton, donnees=texte)


def constantes(code: str) -> list[ast.expr]:
    """Les valeurs et les conditions qu'une cellule donne au livre sans les avoir calculées."""
    return [
        argument
        for appel in ast.walk(ast.parse(code))
        if isinstance(appel, ast.Call) and ast.unparse(appel.func) in ("nommer", "affirmer")
        for argument in [*appel.args[1:], *(nomme.value for nomme in appel.keywords)]
        if not any(isinstance(noeud, ast.Name) for noeud in ast.walk(argument))
    ]


def _dire(**message: object) -> None:
    from IPython.display import display

    appelant = inspect.stack(context=0)[2]
    display({MIME: {**message, "ligne": appelant.lineno}}, raw=True)  # type: ignore[no-untyped-call]
