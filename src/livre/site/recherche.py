"""Remplace l'index de Sphinx par les passages du livre, où ``_static/recherche.js`` cherche."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.matching import Matcher

from livre.site import synonymes
from livre.site.passages import Passage, Recueil
from livre.socle import empreintes

SCRIPTS = ("_static/minisearch/index.js", "_static/passages.js", "_static/recherche.js")


def recueillir(app: Sphinx, document: nodes.document, page: str) -> None:
    recueil: Recueil = vars(app)["recueil"]
    if "nosearch" not in app.env.metadata[page]:
        cours = Matcher(app.config.recherche_d_abord)(page)
        recueil.numeros = app.env.toc_fignumbers.get(page, {})
        recueil.parcourir(document, Passage(app.builder.get_target_uri(page), "", "", cours))
    if page == getattr(app.config, "notations_page", None):
        vars(app)["synonymes"] = list(synonymes.lire(document, app.builder.get_target_uri(page)))


def publier(app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
    """Écrit les passages, et demande à Sphinx la page de recherche."""
    recueil: Recueil = vars(app)["recueil"]
    for notation in vars(app).get("synonymes", []):
        synonymes.placer(notation, recueil.passages)
    livre = {
        "passages": [asdict(passage) for passage in recueil.passages],
        "formules": {caractere: html for html, caractere in recueil.formules.items()},
    }
    script = f"const LIVRE = {json.dumps(livre, ensure_ascii=False)};\n"
    Path(app.outdir, SCRIPTS[1]).write_text(script, "utf-8")
    adresses = [empreintes.versionner(s, Path(app.outdir, s).read_bytes()) for s in SCRIPTS]
    return [("search", {"title": "Recherche", "chercheurs": adresses}, "search.html")]


def preparer(app: Sphinx) -> None:
    """Le gabarit est écrit pour Furo : un autre thème garde sa propre recherche."""
    if isinstance(app.builder, StandaloneHTMLBuilder) and app.config.html_theme == "furo":
        app.builder.search = False
        vars(app)["recueil"] = Recueil()
        app.connect("doctree-resolved", recueillir)
        app.connect("html-collect-pages", publier)


def setup(app: Sphinx) -> None:
    app.add_config_value("recherche_d_abord", ["**"], "html")
    app.connect("builder-inited", preparer)
