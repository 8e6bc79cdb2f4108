"""Le cours hors ligne : un service worker, relais.js, et la liste des fichiers de l'édition."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from livre.direct.depot import somme
from livre.socle import empreintes
from livre.socle.etapes import Rang

RELAIS = Path(__file__).with_name("relais.js")
# Ceux-là ne sont gardés que si le lecteur s'en sert, ou s'il demande tout le cours.
LOURDS = (".bin", ".pdf")
# Une roue ne s'installe pas sans réseau.
IGNORES = (".whl",)


def _concerne(app: Sphinx) -> bool:
    return app.builder.format == "html" and bool(app.config.direct_pages)


def equiper(
    app: Sphinx, nom: str, gabarit: str, contexte: dict[str, Any], arbre: nodes.document | None
) -> None:
    if not _concerne(app):
        return
    relais = empreintes.versionner(contexte["pathto"](RELAIS.name, True), RELAIS.read_bytes())
    attributs: dict[str, Any] = {"type": "module", "data-relais": relais}
    app.add_js_file(None, body='import("direct/hors-ligne").catch(() => {});', **attributs)
    app.add_css_file("direct/hors-ligne.css")


def publier(app: Sphinx, erreur: Exception | None) -> None:
    if erreur or not _concerne(app):
        return
    site, fichiers, versions = Path(app.outdir), {}, set()
    for fichier in empreintes.fichiers(site):
        if fichier.suffix not in IGNORES:
            contenu = fichier.read_bytes()
            fiche = somme(contenu), len(contenu), fichier.suffix in LOURDS
            fichiers[fichier.relative_to(site).as_posix()] = fiche
            if fichier.suffix in (".html", ".css", ".js"):
                versions |= {v.decode() for v in re.findall(rb"\?v=([\w.-]+)", contenu)}
    edition = {
        "nom": empreintes.empreinte(fichiers),
        "fichiers": fichiers,
        "versions": sorted(versions),
    }
    (site / "edition.json").write_text(json.dumps(edition, separators=(",", ":")), "utf-8")
    shutil.copyfile(RELAIS, site / RELAIS.name)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", equiper)
    app.connect("build-finished", publier, priority=Rang.ENFIN + 1)  # quand tout est écrit
