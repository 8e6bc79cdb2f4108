"""Le JavaScript des pages : une amorce, et la table des modules qu'elle chargera au premier clic.

L'éditeur est servi tel que ses auteurs le publient, un module par paquet npm.
"""

import json
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from livre.direct import fiche
from livre.direct.depot import DOSSIER, deposer, paquet_npm
from livre.socle import empreintes

STATIQUE = Path(__file__).with_name("statique")
EDITEUR = ("@codemirror/commands", "@codemirror/lang-python")


@cache
def _editeur(app: Sphinx) -> dict[str, tuple[Path, str]]:
    """Pour chaque paquet de l'éditeur, dépendances comprises : son module, et son adresse."""
    modules, noms = {}, list(EDITEUR)
    for nom in noms:
        dossier, description = paquet_npm(nom)
        adresse = f"editeur/{nom.removeprefix('@')}-{description['version']}.js"
        modules[nom] = dossier / description["exports"]["import"], adresse
        noms += [requis for requis in description.get("dependencies", {}) if requis not in noms]
    return modules


def equiper(app: Sphinx, page: str, gabarit: str, contexte: dict[str, Any], _: object) -> None:
    """Une page sans cellule est équipée aussi : son menu coche les exercices résolus."""
    if not (donnees := fiche.de_la_page(app, page)):
        return
    base = f"./{contexte['pathto'](DOSSIER.as_posix(), resource=True)}"
    table = {paquet: f"{base}/{adresse}" for paquet, (_, adresse) in _editeur(app).items()}
    for module in sorted((STATIQUE / "direct").glob("*.js")):
        adresse = empreintes.versionner(f"{base}/{module.name}", module.read_bytes())
        table[f"direct/{module.stem}"] = adresse
    app.add_js_file(None, priority=100, type="importmap", body=json.dumps({"imports": table}))
    texte = json.dumps(donnees, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
    app.add_js_file(None, type="application/json", id="fiche-du-direct", body=texte)
    app.add_js_file("direct/amorce.js", loading_method="defer")
    app.add_css_file("direct/cellules.css", priority=900)


def publier(app: Sphinx, erreur: Exception | None) -> None:
    if erreur or app.builder.format != "html" or not app.config.direct_pages:
        return
    for module, adresse in _editeur(app).values():
        deposer(app, module, adresse)
