"""Une page, lue comme un carnet : de la prose, des cellules et les bords de ses boîtes.

myst-nb n'exécute que les cellules de premier niveau. Une boîte est donc dépliée ici en un bord
ouvrant, son contenu et un bord fermant ; l'extension ``boites`` la reforme ensuite.
"""

import ast
import json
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
ETIQUETTES = (
    *(f"{verbe}-{objet}" for verbe in ("remove", "hide") for objet in ("cell", "input", "output")),
    *("scroll-output", "output_scroll"),
)
# Les options de myst-nb qui valent une étiquette.
EQUIVALENTES = {"remove_code_source": "remove-input", "remove_code_outputs": "remove-output"}
# Celles qui suivent les deux premières ne servent qu'à Jupyter, qui les écrit de lui-même.
OPTIONS = (
    "tags",
    "mystnb",
    "collapsed",
    "deletable",
    "editable",
    "id",
    "jupyter",
    "scrolled",
    "slideshow",
)
ENTIERE = "Toute cellule s'exécute, et sans erreur."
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
    rendu: dict[str, Any] = field(default_factory=dict)


@cache
def decouper(page: str) -> tuple[Morceau, ...]:
    """Les morceaux d'une page, dans l'ordre."""
    return tuple(_morceaux(page.removeprefix("\ufeff"), 1, (), entete(page)["mystnb"]))


@cache
def entete(page: str) -> dict[str, Any]:
    """L'en-tête d'une page. Il a toujours une clé ``mystnb``."""
    jetons = _ANALYSEUR.parse(page.removeprefix("\ufeff"))
    options = _options(jetons[0].content if jetons and jetons[0].type == "front_matter" else "", 1)
    mode, tolerante = (options["mystnb"].get(f"execution_{o}") for o in ("mode", "allow_errors"))
    if tolerante or mode not in (None, "auto", "cache", "force"):
        option = "execution_allow_errors" if tolerante else "execution_mode"
        raise PageIllisible(1, f"Option refusée : {option}. {ENTIERE}")
    if not isinstance(options["mystnb"].get("execution_timeout", 0), int | None):
        raise PageIllisible(1, "L'option execution_timeout est un nombre entier de secondes.")
    return options


def lire(fichier: Path) -> str:
    try:
        return fichier.read_text("utf-8-sig")
    except UnicodeDecodeError as erreur:
        ligne = erreur.object.count(b"\n", 0, erreur.start) + 1
        raise PageIllisible(
            ligne, "Ce fichier n'est pas en UTF-8 : enregistrez-le ainsi."
        ) from None


def examiner(fichier: Path) -> str:
    """Le Markdown de cette page, si le livre peut l'exécuter et la contrôler."""
    if fichier.suffix == ".ipynb":
        conseil = "Convertissez-le par « jupytext --to myst », ou ajoutez-le à exclude_patterns."
        raise PageIllisible(1, f"Les sorties d'un carnet ne seraient pas recalculées. {conseil}")
    if not lire(fichier).strip():
        raise PageIllisible(1, "Cette page est vide : donnez-lui au moins un titre.")
    decouper(texte := _markdown(fichier))
    return texte


def _markdown(fichier: Path) -> str:
    """Rien pour une page .rst, dont le titre surligné de tirets passerait pour un en-tête."""
    return lire(fichier) if fichier.suffix == ".md" else ""


def texte_de(env: "BuildEnvironment", nom: str) -> str:
    return _markdown(Path(env.doc2path(nom)))


def cellules(page: str) -> list[Morceau]:
    return [morceau for morceau in decouper(page) if morceau.genre == "code"]


def _morceaux(
    texte: str, origine: int, boites: tuple[str, ...], rendu: dict[str, Any]
) -> Iterator[Morceau]:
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
            continue
        if fin - debut < 2 or not re.fullmatch(r"`+|~+|:+", lignes[fin - 1].strip()):
            doute = f", ou il faut à « {boites[-1]} » un deux-points de plus" if boites else ""
            raise PageIllisible(ligne, f"Le bloc « {nom} » n'est pas refermé{doute}.")
        if nom == "code-cell":
            yield _cellule(jeton.content, ligne + 1, boites, rendu)
        else:
            yield Morceau("debut", titre, ligne, (*boites, nom))
            yield from _morceaux(jeton.content, ligne + 1, (*boites, nom), rendu)
            yield Morceau("fin", "", origine + fin - 1, (*boites, nom))
    yield from _prose(lignes[lues:], origine + lues, boites)


def _prose(lignes: list[str], ligne: int, boites: tuple[str, ...]) -> Iterator[Morceau]:
    if any(map(str.strip, lignes)):
        yield Morceau("prose", "\n".join(lignes), ligne, boites)


def _cellule(contenu: str, ligne: int, boites: tuple[str, ...], rendu: dict[str, Any]) -> Morceau:
    tete, code = re.findall(r"(?s)\A(---\n.*?\n---\n\n*|(?::[^\n]*\n)*\n*)(.*)", contenu)[0]
    options = _options(re.sub(r"(?m)^(:|---$)", "", tete), ligne)
    if refusees := sorted(map(str, options.keys() - OPTIONS)):
        message = f"Option refusée : {', '.join(refusees)}. Une cellule accepte tags et mystnb."
        raise PageIllisible(ligne, message)
    etiquettes = options.get("tags", [])
    if not isinstance(etiquettes, list) or any(nom not in ETIQUETTES for nom in etiquettes):
        permises = f"On peut choisir dans [{', '.join(ETIQUETTES)}]."
        raise PageIllisible(ligne, f"Étiquettes refusées : {etiquettes}. {ENTIERE} {permises}")
    etiquettes += [e for nom, e in EQUIVALENTES.items() if (rendu | options["mystnb"]).get(nom)]
    ligne += tete.count("\n")
    try:
        ast.parse(code)
    except SyntaxError as erreur:
        message = f"La cellule n'est pas du Python valide ({erreur.msg})."
        raise PageIllisible(ligne + (erreur.lineno or 1) - 1, message) from None
    return Morceau("code", code.rstrip(), ligne, boites, etiquettes, options["mystnb"])


def _options(texte: str, ligne: int) -> dict[str, Any]:
    try:
        options = dict(yaml.safe_load(texte) or {})
        options["mystnb"] = dict(options.get("mystnb") or {})
    except (yaml.YAMLError, TypeError, ValueError):
        raise PageIllisible(ligne, "Ces options ne sont pas du YAML valide.") from None
    # YAML lit des dates, qu'un carnet ne sait pas écrire.
    return dict(json.loads(json.dumps(options, default=str)))
