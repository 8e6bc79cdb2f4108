"""Ce que le pied d'une page offre : son carnet, la roue qu'il installe, et le polycopié."""

import json
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.matching import Matcher

from livre.exports import carnets, roue
from livre.socle import empreintes


def _deposer(app: Sphinx, fichier: Path) -> str:
    if not Path(app.outdir, fichier.name).exists():
        shutil.copy(fichier, app.outdir)
    return fichier.name


def offrir(app: Sphinx, page: str, gabarit: str, contexte: dict[str, Any], arbre: object) -> None:
    docs, offres = Path(app.srcdir), {}
    if contexte.get("page_source_suffix") == ".md" and Matcher(app.config.carnets_pages)(page):
        app.add_js_file("carnet.js", loading_method="defer")
        paquet = _deposer(app, roue.du_livre(docs))
        carnet = app.outdir / f"{page}.ipynb"
        carnet.parent.mkdir(parents=True, exist_ok=True)
        contenu = carnets.de_la_page(app.env, page, paquet)
        carnet.write_text(json.dumps(contenu, ensure_ascii=False, indent=1), "utf-8")
        offres = {"cette page en carnet Jupyter": f"{page}.ipynb", "la bibliothèque": paquet}
    if "polycopie" in app.tags:
        etudiant = Path(app.config.latex_documents[0][1]).with_suffix(".pdf")
        offres["le polycopié (PDF)"] = _deposer(app, empreintes.produits(docs) / "pdf" / etudiant)
    adresse = partial(contexte["pathto"], resource=True)
    liens = " · ".join(
        f'<a href="{adresse(fichier)}" download>{"&nbsp;".join(libelle.split())}</a>'
        for libelle, fichier in offres.items()
    )
    # Sous Furo, le gabarit met cette ligne au pied de la page.
    lieu = "telechargements" if app.config.html_theme == "furo" else "body"
    if liens:
        contexte[lieu] = (
            f'{contexte.get(lieu, "")}<p class="colophon">Télécharger&nbsp;: {liens}</p>'
        )


def taire_les_sources(app: Sphinx, config: Config) -> None:
    """Sphinx offre aussi la source de chaque page, où les solutions se liraient."""
    config.html_copy_source &= config.avec_solutions


def setup(app: Sphinx) -> None:
    app.add_config_value("carnets_pages", [], "html")
    app.connect("config-inited", taire_les_sources)
    app.connect("html-page-context", offrir)
