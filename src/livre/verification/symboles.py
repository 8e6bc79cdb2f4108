"""La page des notations : le sens et le nom Python de chaque symbole d'une équation numérotée.

Elle se lit dans ses tableaux qui ont une colonne « Symbole ».
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html import escape

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from livre import notation
from livre.site import maths
from livre.socle.fautes import signaler
from livre.verification.epreuve import Constat
from livre.verification.formules import Formule

# Dans une table, f et C sont les fonctions que la page des notations écrit f_θ et C_D.
INDICE_FINAL = re.compile(r"(?:_\{(?:[^{}]|\{[^{}]*\})*\}|_.|\^\{\(\w\)\}|\(.*\))$")


@dataclass(frozen=True)
class Entree:
    """``sens`` et ``python`` sont en HTML."""

    cle: str
    sens: str
    python: str
    pages: tuple[str, ...]
    exacte: bool


def du_livre(env: BuildEnvironment) -> list[Entree]:
    entrees: list[Entree] = vars(env).get("symboles_du_livre", [])
    return entrees if env.config.notations_page in env.found_docs else []


def _html(noeud: nodes.Node) -> str:
    if isinstance(noeud, nodes.math):
        return str(noeud["html"])
    if isinstance(noeud, nodes.Text):
        return escape(noeud.astext())
    contenu = "".join(map(_html, noeud.children))
    return f"<code>{contenu}</code>" if isinstance(noeud, nodes.literal) else contenu


def _entrees(tableau: nodes.table, macros: dict[str, str]) -> Iterator[Entree]:
    entete, *lignes = tableau.findall(nodes.row)
    for ligne in lignes:
        cases = {t.astext(): c for t, c in zip(entete.children, ligne.children, strict=False)}
        sens, python = (_html(cases.get(nom, nodes.entry())) for nom in ("Sens", "Python"))
        python = python if "<code>" in python else ""
        pages = tuple(renvoi["reftarget"] for renvoi in ligne.findall(addnodes.pending_xref))
        for symbole in cases.get("Symbole", nodes.entry()).findall(nodes.math):
            for latex in dict.fromkeys([symbole.astext(), INDICE_FINAL.sub("", symbole.astext())]):
                with suppress(notation.Illisible):  # un signe d'opération, un intervalle
                    cle = notation.cle(latex, macros=macros)
                    yield Entree(cle, sens, python, pages, exacte=latex == symbole.astext())


def relever(app: Sphinx, document: nodes.document) -> None:
    if app.env.docname == app.config.notations_page:
        tableaux, macros = document.findall(nodes.table), maths.macros(app.config)
        vars(app.env)["symboles_du_livre"] = [e for t in tableaux for e in _entrees(t, macros)]


def chercher(env: BuildEnvironment, cle: str, page: str) -> Entree | None:
    """Un symbole à plusieurs sens prend celui dont la ligne renvoie à cette page."""
    entrees = [entree for entree in du_livre(env) if entree.cle == cle]
    return max(entrees, key=lambda entree: (entree.exacte, page in entree.pages), default=None)


def exiger(app: Sphinx, formule: Formule, constat: Constat | None) -> None:
    page = app.config.notations_page
    if page not in app.env.found_docs:
        return
    connus = {entree.cle for entree in du_livre(app.env)}
    if constat:
        libres = list(constat.symboles)
    else:
        try:
            libres = notation.symboles_libres(
                formule.latex, connus, macros=maths.macros(app.config)
            )
        except notation.Illisible:
            return
    if absents := [symbole for symbole in libres if symbole not in connus]:
        conseil = f"Ajoutez à {page} une ligne pour chaque symbole."
        formule.signaler(f"{formule} emploie {', '.join(absents)} sans explication. {conseil}")


def exiger_la_page(app: Sphinx, env: BuildEnvironment) -> None:
    page = app.config.notations_page
    if page != "notations" and page and page not in env.found_docs:
        signaler(app.confdir / "conf.py", 1, f"notations_page désigne {page}, qui n'existe pas.")


def setup(app: Sphinx) -> None:
    app.add_config_value("notations_page", "notations", "env")
    app.connect("doctree-read", relever)
    app.connect("env-updated", exiger_la_page)
