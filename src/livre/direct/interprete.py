"""Publie ce que le navigateur exécute, avec un manifeste qui dit où tout se trouve."""

import json
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from livre.direct.depot import DOSSIER, deposer, paquet_npm
from livre.execution import partage
from livre.socle import empreintes, paquets
from livre.socle.fautes import signaler

PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
# Dans le système de fichiers du navigateur.
MODULES, CACHE = "/livre/modules", "/livre/cache"


def _trouver(app: Sphinx, dossier: Path, motifs: list[str]) -> list[Path]:
    trouves = {motif: sorted(dossier.glob(motif)) for motif in motifs}
    for motif in (motif for motif in motifs if not trouves[motif]):
        message = f"Les cellules en direct ont besoin de {dossier / motif}, qui n'existe pas."
        signaler(Path(app.confdir, "conf.py"), 1, message)
    return [fichier for lot in trouves.values() for fichier in lot]


def _archiver(app: Sphinx, paquet: Path, donnees: list[Path]) -> str:
    """Une archive de la bibliothèque sans ses données, et du moteur."""
    ipython, moteur = distribution("ipython"), Path(__file__).parent / "moteur"
    contenus = {
        fichier.relative_to(dossier.parent).as_posix(): fichier.read_bytes()
        for dossier in (paquet, moteur)
        for fichier in empreintes.fichiers(dossier)
        if fichier not in donnees
    }
    contenus["moteur/partage.py"] = Path(partage.__file__).read_bytes()
    # Ce module d'IPython, qui se suffit, a écrit les résultats du livre : il écrira les mêmes.
    for fichier in ipython.files or []:
        if fichier.as_posix() == "IPython/lib/pretty.py" or "licenses" in fichier.parts:
            contenus[fichier.as_posix()] = fichier.read_binary()
    adresse = f"modules-{empreintes.empreinte(contenus)}.zip"
    with ZipFile(Path(app.outdir, DOSSIER, adresse), "w") as archive:
        for nom, contenu in contenus.items():
            archive.writestr(ZipInfo(nom), contenu, ZIP_DEFLATED)
    return adresse


def publier(app: Sphinx, erreur: Exception | None) -> None:
    if erreur or app.builder.format != "html" or not app.config.direct_pages:
        return
    racine, cache = Path(app.srcdir).parent, empreintes.cache_du_calcul(Path(app.srcdir))
    dossier, fiche = paquet_npm("pyodide")
    pyodide = f"pyodide-{fiche['version']}"
    for nom in (*PYODIDE, "pyodide-lock.json"):
        deposer(app, dossier / nom, f"{pyodide}/{nom}")

    paquet = racine / "src" / app.config.direct_paquet
    donnees = _trouver(app, paquet, app.config.direct_donnees)
    distants = {}
    for fichier in donnees:
        nom = fichier.relative_to(paquet.parent).as_posix()
        distants[f"{MODULES}/{nom}"] = deposer(app, fichier, f"{cache.name}/{nom}", lien=False)
    for fichier in sorted(cache.glob(f"{partage.DOSSIER}/*/*.npz")):
        nom = fichier.relative_to(cache).as_posix()
        distants[f"{CACHE}/{nom}"] = deposer(app, fichier, f"{cache.name}/{nom}")

    manifeste = {
        "pyodide": f"{pyodide}/pyodide.mjs",
        "roues": [deposer(app, r, r.name) for r in paquets.roues()],
        "archive": _archiver(app, paquet, donnees),
        "modules": MODULES,
        "variables": {"PYTHONHASHSEED": "0"},
        "distants": distants,
        "partages": [app.config.calculs_partages, CACHE],
    }
    Path(app.outdir, DOSSIER, "manifeste.json").write_text(json.dumps(manifeste), "utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("direct_paquet", "", "env")
    app.add_config_value("direct_donnees", [], "env")
    app.connect("build-finished", publier)
    return {"parallel_read_safe": True}
