"""Traduit les mots qu'autodoc place devant une signature, et que Sphinx laisse en anglais."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

MOTS = {
    "class": "classe",
    "property": "propriété",
    "classmethod": "méthode de classe",
    "static": "méthode statique",
}


def traduire(app: Sphinx, document: nodes.document) -> None:
    for mot in document.findall(addnodes.desc_sig_keyword):
        mot[:] = [nodes.Text(MOTS.get(mot.astext(), mot.astext()))]


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", traduire)
