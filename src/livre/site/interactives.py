"""Pose un bouton sous chaque dessin qu'une cellule a animé, et publie les données de celui-ci.

Le bouton charge ces données et le script ``_static/figures/<étiquette du dessin>.js``.
"""

import json
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.osutil import relative_uri
from sphinx.util.typing import ExtensionMetadata

from livre.execution.messages import Messages
from livre.socle import empreintes
from livre.socle.fautes import signaler

DOSSIER = "_static/figures"


def _animations(app: Sphinx) -> Messages:
    """Celles qui attendent encore leur dessin."""
    animations: Messages = vars(app).setdefault("animations", [])
    return animations


def recueillir(app: Sphinx, messages: Messages) -> None:
    _animations(app)[:] = [message for message in messages if "dessin" in message]


def _signaler(app: Sphinx, animation: dict[str, Any], message: str) -> None:
    signaler(app.env.doc2path(animation["page"]), animation["ligne"], message)


def signaler_les_orphelines(app: Sphinx) -> tuple[()]:
    """Appelée quand toutes les pages sont écrites ; elle n'en ajoute aucune."""
    for animation in _animations(app):
        cause = "aucun dessin ne porte cette étiquette, ou il l'est déjà"
        _signaler(app, animation, f"« {animation['dessin']} » ne peut être animé : {cause}.")
    return ()


def _adresse(app: Sphinx, page: str, nom: str, contenu: str = "") -> str:
    commun = Path(__file__).with_name("statique") / "figures" / nom
    fichier = commun if commun.exists() else Path(app.srcdir, DOSSIER, nom)
    contenu = contenu or fichier.read_text("utf-8")
    chemin = relative_uri(app.builder.get_target_uri(page), f"{DOSSIER}/{nom}")
    return empreintes.versionner(chemin, contenu)


def _publier(app: Sphinx, page: str, nom: str, donnees: str) -> str:
    """Les données sont un script, seule chose qu'une page ouverte en file:// puisse charger."""
    fichier = Path(app.outdir, DOSSIER, f"{nom}.donnees.js")
    fichier.parent.mkdir(parents=True, exist_ok=True)
    fichier.write_text(f"Figures.donnees[{json.dumps(nom)}] = {donnees};\n", "utf-8")
    return _adresse(app, page, fichier.name, donnees)


def poser_les_boutons(app: Sphinx, document: nodes.document, page: str) -> None:
    if app.builder.format != "html":
        return
    figures = {nom: figure for figure in document.findall(nodes.figure) for nom in figure["ids"]}
    for animation in list(_animations(app)):
        nom = animation["dessin"]
        if (figure := figures.pop(nom, None)) is None:
            continue
        _animations(app).remove(animation)
        if not Path(app.srcdir, DOSSIER, f"{nom}.js").exists():
            _signaler(app, animation, f"Il manque le script {DOSSIER}/{nom}.js.")
            continue
        communs = ("figures.css", "commandes.js", "repere.js", "boite.js")
        fichiers = [_adresse(app, page, fichier) for fichier in (*communs, f"{nom}.js")]
        fichiers.append(_publier(app, page, nom, animation["donnees"]))
        bouton = (
            f'<p class="animer" hidden><button type="button" data-figure="{nom}"'
            f' data-fichiers="{" ".join(fichiers)}">{escape(animation["bouton"])}</button></p>'
        )
        figure.insert(-1, nodes.raw("", bouton, format="html"))


def ajouter_le_chargeur(
    app: Sphinx, page: str, gabarit: str, contexte: dict[str, str], _: object
) -> None:
    if "data-figure=" in contexte.get("body", ""):
        app.add_js_file("figures/chargeur.js")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("pages-executees", recueillir)
    app.connect("html-collect-pages", signaler_les_orphelines)
    app.connect("doctree-resolved", poser_les_boutons)
    app.connect("html-page-context", ajouter_le_chargeur)
    return {}
