"""Les fautes d'un livre, dites en français avec leur fichier et leur ligne."""

import errno
import logging
import os
import re
import traceback
from pathlib import Path

from docutils import nodes
from docutils.utils import get_source_line
from sphinx.application import Sphinx
from sphinx.errors import ConfigError, SphinxError
from sphinx.util.logging import WarningStreamHandler, getLogger
from sphinx.util.typing import ExtensionMetadata

from livre.socle.paquets import Indisponible

# Les avertissements de Sphinx et de MyST, par type ou par sous-type.
CAUSES = {
    "ref": "Renvoi cassé",
    "xref_missing": "Renvoi cassé",
    "not_included": "Aucun sommaire ne cite cette page",
    "no_title": "Le sommaire cite une page sans titre",
    "toc": "Sommaire incorrect",
    "directive_unknown": "Directive inconnue",
    "role_unknown": "Rôle inconnu",
    "nbcell": "Cette cellule ne serait pas exécutée : sortez-la de sa liste ou de sa directive",
    "image": "Image introuvable",
}


Faute = tuple[Path, int, str]


class Arret(SphinxError):
    """Des fautes ont été signalées, et il est inutile d'aller plus loin."""

    category = "Livre"

    def __str__(self) -> str:
        return "Corrigez d'abord les fautes ci-dessus."


def raconter(erreur: Exception) -> str:
    """Ce qui a arrêté Sphinx : une phrase si la cause est connue, et sinon toute sa trace."""
    cause = erreur.__cause__ or erreur
    if isinstance(cause, Arret):
        return ""
    if isinstance(cause, Indisponible):
        return f"{cause}\n"
    if isinstance(cause, OSError) and cause.errno == errno.ENOSPC:
        return "Le disque est plein.\n"
    if isinstance(erreur, ConfigError):
        return _abreger(f"conf.py est refusé : {erreur}\n")
    return "".join(traceback.format_exception(erreur))


def _abreger(message: str) -> str:
    """Les chemins partent de la racine du livre, où se lance la construction."""
    return message.replace(f"{Path.cwd()}{os.sep}", "")


def signaler(fichier: Path | str, ligne: int, message: str) -> None:
    """Note une faute. La construction continue, pour montrer les suivantes, puis échoue."""
    getLogger(__name__).warning("%s", message, location=f"{fichier}:{ligne}", type="livre")


def signaler_noeud(noeud: nodes.Node, message: str, extrait: str = "") -> None:
    """Note une faute à la première ligne de ce nœud qui contient l'extrait."""
    while not noeud.line and noeud.parent is not None:
        noeud = noeud.parent
    source, ligne = get_source_line(noeud)[0], noeud.line or 1
    if extrait and source and Path(source).is_file():
        suite = Path(source).read_text("utf-8-sig").split("\n")[ligne - 1 :]
        ligne += next((rang for rang, texte in enumerate(suite) if extrait in texte), 0)
    signaler(source or "", ligne, message)


class EnFrancais(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = _abreger(logging.LogRecord.getMessage(record).strip())
        genre, detail = getattr(record, "type", ""), getattr(record, "subtype", "")
        if genre != "livre":
            cause = CAUSES.get(detail) or CAUSES.get(genre, "Sphinx refuse ce passage")
            message = f"{cause} ({message})."
        lieu = re.match(r"(.+?)(?::(\d*))?$", str(getattr(record, "location", None) or ""))
        return f"{os.path.relpath(lieu[1])}:{lieu[2] or 1} : {message}" if lieu else message


def setup(app: Sphinx) -> ExtensionMetadata:
    app.config.show_warning_types = False
    for canal in logging.getLogger("sphinx").handlers:
        if isinstance(canal, WarningStreamHandler):
            canal.setFormatter(EnFrancais())
    return {"parallel_read_safe": True}
