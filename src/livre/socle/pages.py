"""Une page, lue comme un carnet : de la prose, des cellules et les bords de ses boîtes.

myst-nb n'exécute que les cellules de premier niveau. Une boîte est donc dépliée ici en un bord
ouvrant, son contenu et un bord fermant ; l'extension ``boites`` la reforme ensuite.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import yaml
from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

if TYPE_CHECKING:
    from sphinx.environment import BuildEnvironment

BOITES = ("exercice", "encadre", "indice", "solution", "pli", "dessin")
ETIQUETTES = ("remove-cell", "remove-input", "remove-output")
ENTETES = ("file_format", "jupytext", "kernelspec")
_ANALYSEUR = MarkdownIt().use(colon_fence_plugin).use(front_matter_plugin).disable("inline")


class PageIllisible(Exception):
    def __init__(self, ligne: int, message: str) -> None:
        super().__init__(message)
        self.ligne = ligne


@dataclass(frozen=True)
class Morceau:
    """Un morceau de page. ``boites`` nomme celles qui le contiennent, de la plus large à la plus
    étroite ; un bord compte dans sa propre boîte, et le texte d'un bord ouvrant est son titre."""

    genre: Literal["prose", "code", "debut", "fin"]
    texte: str
    ligne: int
    boites: tuple[str, ...]
    etiquettes: list[str] = field(default_factory=list)


@cache
def decouper(page: str) -> tuple[Morceau, ...]:
    """Les morceaux d'une page, dans l'ordre."""
    return tuple(_morceaux(page.removeprefix("\ufeff"), 1, ()))


def texte_de(env: "BuildEnvironment", nom: str) -> str:
    return Path(env.doc2path(nom)).read_text("utf-8-sig")


def cellules(page: str) -> list[Morceau]:
    return [morceau for morceau in decouper(page) if morceau.genre == "code"]


def _morceaux(texte: str, origine: int, boites: tuple[str, ...]) -> Iterator[Morceau]:
    lignes, lues = texte.split("\n"), 0
    for jeton in _ANALYSEUR.parse(texte):
        directive = re.fullmatch(r"\{([\w-]+)\}\s*(.*)", jeton.info.strip())
        nom, titre = directive.groups() if directive else (jeton.type, "")
        if jeton.level or not jeton.map or nom not in ("front_matter", "code-cell", *BOITES):
            continue
        debut, fin = jeton.map
        yield from _prose(lignes[lues:debut], origine + lues, boites)
        lues, ligne = fin, origine + debut
        if nom == "front_matter":
            _options(jeton.content, ligne, ENTETES)
        elif fin - debut < 2 or not re.fullmatch(r"`+|~+|:+", lignes[fin - 1].strip()):
            raise PageIllisible(ligne, f"Le bloc « {nom} » n'est pas refermé.")
        elif nom == "code-cell":
            yield _cellule(jeton.content, ligne + 1, boites)
        else:
            yield Morceau("debut", titre, ligne, (*boites, nom))
            yield from _morceaux(jeton.content, ligne + 1, (*boites, nom))
            yield Morceau("fin", "", origine + fin - 1, (*boites, nom))
    yield from _prose(lignes[lues:], origine + lues, boites)


def _prose(lignes: list[str], ligne: int, boites: tuple[str, ...]) -> Iterator[Morceau]:
    if any(map(str.strip, lignes)):
        yield Morceau("prose", "\n".join(lignes), ligne, boites)


def _cellule(contenu: str, ligne: int, boites: tuple[str, ...]) -> Morceau:
    entete, code = re.findall(r"(?s)\A(---\n.*?\n---\n\n*|(?::[^\n]*\n)*\n*)(.*)", contenu)[0]
    options = _options(re.sub(r"(?m)^(:|---$)", "", entete), ligne, ("tags",))
    etiquettes = options.get("tags", [])
    if not isinstance(etiquettes, list) or any(nom not in ETIQUETTES for nom in etiquettes):
        permises = ", ".join(ETIQUETTES)
        message = f"Étiquettes refusées : {etiquettes}. Toute cellule s'exécute, et sans erreur"
        raise PageIllisible(ligne, f"{message} ; on peut choisir dans [{permises}].")
    ligne += entete.count("\n")
    try:
        ast.parse(code)
    except SyntaxError as erreur:
        message = f"La cellule n'est pas du Python valide ({erreur.msg})."
        raise PageIllisible(ligne + (erreur.lineno or 1) - 1, message) from None
    return Morceau("code", code.rstrip(), ligne, boites, etiquettes)


def _options(texte: str, ligne: int, permises: tuple[str, ...]) -> dict[str, Any]:
    try:
        options = dict(yaml.safe_load(texte) or {})
    except (yaml.YAMLError, TypeError, ValueError):
        raise PageIllisible(ligne, "Ces options ne sont pas du YAML valide.") from None
    if refusees := sorted(map(str, options.keys() - permises)):
        message = f"Option refusée : {', '.join(refusees)}. Toutes les pages s'exécutent en entier"
        raise PageIllisible(ligne, f"{message}, avec les mêmes réglages.")
    return options
