"""Exécute en parallèle les pages dont le code a changé, avant que Sphinx en lise aucune.

Émet ``pages-executees`` avec ce que les cellules ont dit au livre.
"""

import json
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from livre.execution import doctests, noyau, partage
from livre.execution.messages import MIME, Messages
from livre.socle import empreintes, pages
from livre.socle.fautes import Arret, signaler
from livre.socle.pages import texte_de


def _fichier(docs: Path, page: str) -> Path:
    codes = [cellule.texte for cellule in pages.cellules(page)]
    return empreintes.cache_du_calcul(docs) / f"{empreintes.empreinte(codes)}.json"


def sorties_de(docs: Path, page: str) -> list[noyau.Sorties]:
    """Les sorties de chaque cellule d'une page déjà exécutée."""
    sorties: list[noyau.Sorties] = []
    if pages.cellules(page):
        sorties = json.loads(_fichier(docs, page).read_text("utf-8"))
    return sorties


def lire_carnet(page: str, docs: str) -> nbformat.NotebookNode:
    """La page et ses sorties, sous la forme que myst-nb sait mettre en page."""
    morceaux, sorties = pages.decouper(page), iter(sorties_de(Path(docs), page))
    cellules = []
    for morceau in morceaux:
        cellule: dict[str, Any] = {"cell_type": "markdown", "source": morceau.texte, "metadata": {}}
        if morceau.genre == "code":
            visibles = [s for s in next(sorties) if MIME not in s.get("data", {})]
            cellule |= {"cell_type": "code", "outputs": visibles, "execution_count": None}
            cellule["metadata"] = {"tags": morceau.etiquettes}
        elif morceau.genre != "prose":
            nom = morceau.boites[-1] if morceau.genre == "debut" else "fin-de-boite"
            cellule["source"] = f":::{{{nom}}} {morceau.texte}\n:::"
        cellules.append(cellule)
    # Entre la carte des sources et le nœud, myst-nb et MyST ajoutent chacun une ligne.
    carte = [morceau.ligne - 2 for morceau in morceaux]
    entete = {"source_map": carte, "language_info": {"name": "python"}}
    carnet = {"cells": cellules, "metadata": entete, "nbformat": 4, "nbformat_minor": 4}
    return nbformat.from_dict(carnet)  # type: ignore[no-any-return]


def _executer(app: Sphinx, nom: str) -> list[noyau.Faute]:
    docs, page = Path(app.srcdir), texte_de(app.env, nom)
    try:
        cellules = pages.cellules(page)
    except pages.PageIllisible as erreur:
        return [(erreur.ligne, str(erreur))]
    fichier = _fichier(docs, page)
    if not cellules or fichier.exists():
        return list(noyau.fautes(cellules, sorties_de(docs, page)))
    print(f"Exécution de {nom}\n", end="", flush=True)
    variables = noyau.environnement(docs, fichier.parent, app.config.calculs_partages)
    sorties = noyau.executer(cellules, variables, app.config.nb_execution_timeout)
    if not (fautes := list(noyau.fautes(cellules, sorties))):
        brouillon = fichier.with_suffix(f".{empreintes.empreinte(nom)}")
        brouillon.write_text(json.dumps(sorties), "utf-8")
        brouillon.replace(fichier)
    return fautes


def _messages(docs: Path, nom: str, page: str) -> Messages:
    return [
        message | {"page": nom, "ligne": cellule.ligne + message["ligne"] - 1}
        for cellule, sorties in zip(pages.cellules(page), sorties_de(docs, page), strict=True)
        for sortie in sorties
        if (message := sortie.get("data", {}).get(MIME))
    ]


def _elaguer(docs: Path, textes: list[str]) -> None:
    cache = empreintes.cache_du_calcul(docs)
    for dossier in set(cache.parent.iterdir()) - {cache}:
        shutil.rmtree(dossier)
    for fichier in set(cache.glob("*.json")) - {_fichier(docs, page) for page in textes}:
        fichier.unlink()


def executer_les_pages(app: Sphinx, env: BuildEnvironment, a_lire: list[str]) -> None:
    docs = Path(app.srcdir)
    empreintes.cache_du_calcul(docs).mkdir(parents=True, exist_ok=True)
    # Les pages longues d'abord : elles sont annoncées dans conf.py.
    noms = sorted(env.found_docs, key=lambda nom: (nom not in app.config.pages_longues, nom))
    equipe = ThreadPoolExecutor(app.config.pages_en_parallele or os.cpu_count())
    try:
        taches = {nom: equipe.submit(_executer, app, nom) for nom in noms}
        essais = equipe.submit(doctests.fautes, docs, app.config.calculs_partages)
        fautes = [(Path(env.doc2path(n)), *f) for n in sorted(noms) for f in taches[n].result()]
        exemples_faux = essais.result()
    finally:
        equipe.shutdown(wait=False, cancel_futures=True)
    for faute in fautes + exemples_faux:
        signaler(*faute)
    if fautes:
        raise Arret

    textes = {nom: texte_de(env, nom) for nom in sorted(noms)}
    for suite in partage.partager(
        app.config.calculs_partages, str(empreintes.cache_du_calcul(docs))
    ):
        list(suite)
    _elaguer(docs, list(textes.values()))
    messages = [message for nom in textes for message in _messages(docs, nom, textes[nom])]
    app.emit("pages-executees", messages)

    # Sphinx se fie aux dates. On relit plutôt toute page dont le texte ou une valeur a changé.
    valeurs = [(m["nom"], m["nombre"], m["gabarit"]) for m in messages if "nom" in m]
    cles = {nom: empreintes.empreinte(page, valeurs) for nom, page in textes.items()}
    anciennes = vars(env).get("cles_des_pages", {})
    a_lire[:] = sorted({*a_lire, *(nom for nom in cles if cles[nom] != anciennes.get(nom))})
    vars(env)["cles_des_pages"] = cles


def _regler(app: Sphinx, config: Config) -> None:
    config.nb_execution_mode = "off"
    config.myst_enable_extensions = {
        *config.myst_enable_extensions,
        "colon_fence",
        "dollarmath",
        "deflist",
    }
    config.nb_custom_formats = {
        ".md": ("livre.execution.parallele.lire_carnet", {"docs": str(app.srcdir)})
    }
    config.nb_merge_streams = True
    config.nb_render_markdown_format = "myst"
    # Un .ipynb ou un .rst échapperait à l'exécution.
    config.include_patterns = ["**.md"]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.setup_extension("myst_nb")
    app.add_config_value("pages_longues", [], "")
    app.add_config_value("pages_en_parallele", 0, "")
    app.add_config_value("calculs_partages", [], "env")
    app.add_event("pages-executees")
    app.connect("config-inited", _regler, priority=100)
    app.connect("env-before-read-docs", executer_les_pages)
    return {}
