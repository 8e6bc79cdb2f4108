"""Donne à myst-nb chaque page comme un carnet déjà exécuté : il ne fait que le mettre en page."""

from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config

from livre.execution.cache import sorties_de
from livre.execution.messages import MIME
from livre.socle import pages
from livre.socle.etapes import Rang

# Les clés d'un en-tête qui changent la page. Les autres décrivent le fichier, pour Jupytext.
TRANSMISES = ("hide-toc", "myst", "mystnb", "nosearch", "orphan", "tocdepth")


def lire_carnet(page: str, docs: str) -> nbformat.NotebookNode:
    morceaux, sorties = pages.decouper(page), iter(sorties_de(Path(docs), page))
    cellules = []
    for morceau in morceaux:
        cellule: dict[str, Any] = {"cell_type": "markdown", "source": morceau.texte, "metadata": {}}
        if morceau.genre == "code":
            visibles = [s for s in next(sorties) if MIME not in s.get("data", {})]
            cellule |= {"cell_type": "code", "outputs": visibles, "execution_count": None}
            cellule["metadata"] = {"tags": morceau.etiquettes, "mystnb": morceau.rendu}
        elif morceau.genre != "prose":
            nom = morceau.boites[-1] if morceau.genre == "debut" else "fin-de-boite"
            cellule["source"] = f":::{{{nom}}} {morceau.texte}\n:::"
        cellules.append(cellule)
    # Entre la carte des sources et le nœud, myst-nb et MyST ajoutent chacun une ligne.
    carte = [morceau.ligne - 2 for morceau in morceaux]
    entete = {cle: valeur for cle, valeur in pages.entete(page).items() if cle in TRANSMISES}
    entete |= {"source_map": carte, "language_info": {"name": "python"}}
    entete["mystnb"] = entete["mystnb"] | {"execution_mode": "off"}
    carnet = {"cells": cellules, "metadata": entete, "nbformat": 4, "nbformat_minor": 4}
    return nbformat.from_dict(carnet)  # type: ignore[no-any-return]


def regler(app: Sphinx, config: Config) -> None:
    config.myst_enable_extensions = {
        *config.myst_enable_extensions,
        *("colon_fence", "deflist", "dollarmath"),
    }
    config.nb_execution_mode = "off"
    config.nb_custom_formats = {".md": (f"{__name__}.lire_carnet", {"docs": str(app.srcdir)})}
    config.nb_merge_streams = True
    config.nb_render_markdown_format = "myst"
    if "{type}" in config.nb_code_prompt_show:  # myst-nb y mettrait un mot anglais
        config.nb_code_prompt_show, config.nb_code_prompt_hide = "Déplier", "Replier"
    config.exclude_patterns = [*config.exclude_patterns, "_build", ".*", "**/.*"]


def garder_les_images(app: Sphinx) -> None:
    """Un format sans images écrit leur description ; myst-nb, lui, refuserait le dessin."""
    if app.builder.format not in ("html", "latex"):
        rangs = [(app.builder.name, f"image/{genre}", 100) for genre in ("png", "jpeg", "svg+xml")]
        app.config.nb_mime_priority_overrides = [*rangs, *app.config.nb_mime_priority_overrides]


def setup(app: Sphinx) -> None:
    app.setup_extension("myst_nb")
    app.connect("config-inited", regler, priority=Rang.D_ABORD)
    app.connect("builder-inited", garder_les_images)
