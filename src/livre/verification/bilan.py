"""La directive ``bilan`` dresse la liste de ce que cette construction a vérifié.

Chaque équation vérifiée reçoit un lien vers l'endroit du bilan qui montre son code.
"""

import platform
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata

from livre.execution import doctests
from livre.socle import empreintes, pages
from livre.socle.pages import texte_de
from livre.verification import affirmations, equations, valeurs


def _ordre(env: BuildEnvironment, page: str) -> Iterator[str]:
    yield page
    for fille in env.toctree_includes.get(page, []):
        yield from _ordre(env, fille)


def _redaction(env: BuildEnvironment) -> Iterator[str | nodes.Node]:
    """Le bilan, en paragraphes MyST et en extraits de code."""
    docs, noms = Path(env.srcdir), list(_ordre(env, env.config.root_doc))
    cellules = sum(len(pages.cellules(texte_de(env, nom))) for nom in env.found_docs)
    phrases, resultats = affirmations.du_livre(env), equations.du_livre(env)
    versions = [f"{paquet} {version(paquet)}" for paquet in env.config.bilan_paquets]
    yield f"""
| Contrôle | Résultat |
|---|---|
| Cellules exécutées sans erreur ni avertissement | @({cellules}) |
| Exemples de la bibliothèque et du README | @({doctests.reussis(docs)}) |
| Valeurs calculées | @({len(valeurs.du_livre(env))}) |
| Affirmations | @({sum(map(len, phrases.values()))}) |
| Équations calculées | @({sum(r.essais > 0 for nom in noms for r in resultats.get(nom, []))}) |
| Versions | @(Python {platform.python_version()}, {", ".join(versions)}) |
| Empreinte du code, des données et des paquets | `{empreintes.du_calcul(docs)}` |
"""
    for nom in noms:
        if resultats.get(nom) or phrases.get(nom):
            yield f":::{{rubric}} {{doc}}`/{nom}`\n:heading-level: 2\n:::"
        yield "\n".join(f"- « {phrase} »" for phrase in phrases.get(nom, []))
        for resultat in resultats.get(nom, []):
            sujet = f"({_ancre(resultat.etiquette)})=\n**Équation {{eq}}`{resultat.etiquette}`**"
            if resultat.essais:
                essais = f"@({resultat.essais}) essai{'s' if resultat.essais > 1 else ''}"
                yield f"{sujet}, calculée telle qu'elle est imprimée ({essais}), contre ce code :"
                yield from (bloc.deepcopy() for bloc in resultat.code)
            else:
                yield f"{sujet}, admise sans calcul. {resultat.raison}"


def _ancre(etiquette: str) -> str:
    return nodes.make_id(f"code-{etiquette}")


class Bilan(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        return [
            noeud
            for element in _redaction(self.env)
            for noeud in (
                self.parse_text_to_nodes(element) if isinstance(element, str) else [element]
            )
        ]


def lire_en_dernier(app: Sphinx, env: BuildEnvironment, a_lire: list[str]) -> None:
    """Le bilan parle de toutes les pages : il est relu à chaque construction, après elles."""
    a_lire[:] = [nom for nom in a_lire if nom != app.config.bilan_page]


def lire_le_bilan(app: Sphinx, env: BuildEnvironment) -> list[str]:
    page = app.config.bilan_page
    app.emit("env-purge-doc", env, page)
    env.clear_doc(page)
    app.builder.read_doc(page)
    return [page]


def lier(app: Sphinx, document: nodes.document, page: str) -> None:
    for equation in document.findall(nodes.math_block):
        if equation.get("verifiee") and app.builder.format == "html":
            bilan = app.builder.get_relative_uri(page, app.config.bilan_page)
            equation["lien"] = f"{bilan}#{_ancre(equation['label'])}"


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("bilan_page", "bilan", "env")
    app.add_config_value("bilan_paquets", [], "env")
    app.add_directive("bilan", Bilan)
    app.connect("env-before-read-docs", lire_en_dernier, priority=900)
    app.connect("env-updated", lire_le_bilan)
    app.connect("doctree-resolved", lier)
    return {}
