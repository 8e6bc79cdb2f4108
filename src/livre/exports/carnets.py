"""Une page en carnet Jupyter, sans sorties, dont les indices et les solutions sont repliés."""

import html
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from sphinx.environment import BuildEnvironment

from livre.exports.markdown_simple import Traducteur
from livre.site import boites
from livre.site.dessins import ALT
from livre.socle import numeros, pages
from livre.socle.pages import texte_de

Cellule = dict[str, Any]
SECRETES = ("indice", "solution")
INSTALLATION = """\
**Avant de commencer.** Ce carnet a besoin de la bibliothèque du cours. Téléchargez-la par le lien
«\xa0la bibliothèque\xa0», au pied de la page d’où vient ce carnet, et placez le fichier `{roue}` à
côté de lui. La cellule suivante l’installe\u202f; une fois suffit pour tous les carnets.

Exécutez ensuite les cellules dans l’ordre, sans sauter celles qui sont repliées."""
NOYAU = {"name": "python3", "display_name": "Python 3", "language": "python"}


def _texte(source: str) -> Cellule:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _code(source: str, **reglages: Any) -> Cellule:
    vierge: Cellule = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": reglages, "source": source, **vierge}


def _traduits(env: BuildEnvironment, page: str) -> Iterator[pages.Morceau]:
    """Les morceaux que le lecteur voit, dont le texte et les titres sont en Markdown ordinaire."""
    traduire, rangs = Traducteur(env, page), Counter[str]()
    figures, figure = iter(numeros.des_figures(env, page).values()), ""
    for morceau in pages.decouper(texte_de(env, page)):
        genre, texte = morceau.boites[-1] if morceau.boites else "", morceau.texte
        if morceau.genre == "fin" or "remove-cell" in morceau.etiquettes:
            continue
        if morceau.genre == "debut" and genre == "dessin":
            figure = f"**Figure {next(figures)}.** "
            continue
        if morceau.genre == "debut":
            rangs[genre] += 1
            texte = traduire(boites.intitule(genre, texte, rangs[genre]), morceau.ligne)
        elif morceau.genre == "prose":
            if genre == "dessin":
                texte = f"\n{texte}".partition(f"\n{ALT}")[0].strip()
                texte, figure = (figure + texte, "") if texte else ("", figure)
            texte = traduire(texte, morceau.ligne).strip("\n")
        yield replace(morceau, texte=texte)


def _cellules(morceaux: Iterator[pages.Morceau]) -> Iterator[Cellule]:
    resume = ""  # le titre de la boîte secrète en cours
    for (en_code, secret), groupe in groupby(
        morceaux, lambda m: (m.genre == "code", next((b for b in m.boites if b in SECRETES), ""))
    ):
        if en_code:
            # Le code d'une solution reste une cellule : la suite de la page peut s'en servir.
            for morceau in groupe:
                if secret:
                    avis = f"# {secret.capitalize()} : cliquez pour déplier.\n"
                    yield _code(avis + morceau.texte, jupyter={"source_hidden": True})
                else:
                    yield _code(morceau.texte)
            continue
        blocs: list[tuple[str, list[str]]] = []
        for morceau in groupe:
            if morceau.genre == "debut" and morceau.boites[-1] == secret:
                resume = morceau.texte
                blocs.append((resume, []))
                continue
            if not blocs or (morceau.genre == "debut" and not secret):
                blocs.append((f"{resume} (suite)", []))
            blocs[-1][1].append(("### " if morceau.genre == "debut" else "") + morceau.texte)
        for titre, paragraphes in blocs:
            if texte := "\n\n".join(paragraphes).strip():
                yield _texte(_replier(titre, texte) if secret else texte)


def _replier(titre: str, texte: str) -> str:
    resume = f"<summary><b>{html.escape(titre, quote=False)}</b></summary>"
    return f"<details>\n{resume}\n\n{texte}\n\n</details>"


def de_la_page(env: BuildEnvironment, page: str, roue: str) -> dict[str, Any]:
    """Le carnet de cette page, qui commence par installer cette roue."""
    cellules = [
        _texte(INSTALLATION.format(roue=roue)),
        _code(f"%pip install --quiet ./{roue}"),
        *_cellules(_traduits(env, page)),
    ]
    return {
        "cells": [cellule | {"id": f"cellule-{rang}"} for rang, cellule in enumerate(cellules)],
        "metadata": {"kernelspec": NOYAU, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
