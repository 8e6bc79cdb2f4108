"""Remplace l'index de Sphinx par les passages du livre, où ``_static/recherche.js`` cherche.

Un passage est une section, une boîte à titre ou un objet de la bibliothèque. Le code, les indices
et les solutions s'y cherchent, mais ne sont jamais cités dans un extrait.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util.typing import ExtensionMetadata

from livre.site.boites import boite
from livre.socle import empreintes

# Dans un texte, la n-ième formule est le n-ième caractère de la zone privée d'Unicode.
PREMIERE_FORMULE = 0xF0000
MUETS = (nodes.raw, nodes.comment, nodes.math_block, nodes.image, nodes.title)
PASSAGES = "_static/passages.js"


@dataclass
class Passage:
    adresse: str
    page: str
    titre: str
    paragraphes: list[str] = field(default_factory=list)
    reste: str = ""


@dataclass
class Recueil:
    passages: list[Passage] = field(default_factory=list)
    formules: dict[str, str] = field(default_factory=dict)

    def texte(self, noeud: nodes.Node) -> str:
        if isinstance(noeud, nodes.math):
            caractere = chr(PREMIERE_FORMULE + len(self.formules))
            return self.formules.setdefault(noeud["html"], caractere)
        if isinstance(noeud, nodes.Text):
            return noeud.astext().replace("\n", " ")
        enfants = [self.texte(e) for e in noeud.children if not isinstance(e, nodes.raw)]
        return (" · " if isinstance(noeud, nodes.row) else "").join(enfants)

    def parcourir(self, noeud: nodes.Element, passage: Passage) -> None:
        for enfant in noeud.children:
            if not isinstance(enfant, nodes.Element) or _est_muet(enfant):
                continue
            if _est_discret(enfant):
                passage.reste += " " + enfant.astext()
            elif isinstance(enfant, nodes.section | boite | addnodes.desc):
                self.parcourir(enfant, self._ouvrir(enfant, passage))
            elif isinstance(enfant, nodes.paragraph | nodes.caption | nodes.term | nodes.row):
                passage.paragraphes.append(self.texte(enfant))
            else:
                self.parcourir(enfant, passage)

    def _ouvrir(self, noeud: nodes.Element, parent: Passage) -> Passage:
        tete = next(noeud.findall(nodes.TextElement))
        titre, ancres = self.texte(tete), noeud["ids"]
        if isinstance(noeud, addnodes.desc) and tete["ids"]:
            titre, ancres = tete["ids"][0], tete["ids"]
        elif not ancres:
            ancres.append(nodes.make_id(f"boite {tete.astext()}"))
        adresse = f"{parent.adresse.partition('#')[0]}#{ancres[0]}"
        self.passages.append(Passage(adresse, parent.page or titre, titre))
        return self.passages[-1]


def _est_muet(noeud: nodes.Element) -> bool:
    return isinstance(noeud, MUETS) or "toctree-wrapper" in noeud["classes"]


def _est_discret(noeud: nodes.Element) -> bool:
    code = isinstance(noeud, nodes.literal_block | nodes.doctest_block)
    return code or noeud.get("genre") in ("indice", "solution")


def _recueil(app: Sphinx) -> Recueil:
    recueil: Recueil = vars(app).setdefault("recueil", Recueil())
    return recueil


def ecarter_l_index(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def recueillir(app: Sphinx, document: nodes.document, page: str) -> None:
    if app.builder.format == "html":
        _recueil(app).parcourir(document, Passage(app.builder.get_target_uri(page), "", ""))


def publier(app: Sphinx) -> list[tuple[str, dict[str, Any], str]]:
    """Écrit les passages, et demande à Sphinx la page de recherche."""
    recueil = _recueil(app)
    livre = {
        "passages": [asdict(passage) for passage in recueil.passages],
        "formules": {caractere: html for html, caractere in recueil.formules.items()},
    }
    script = f"const LIVRE = {json.dumps(livre, ensure_ascii=False)};\n"
    Path(app.outdir, PASSAGES).write_text(script, "utf-8")
    adresse = empreintes.versionner(PASSAGES, script)
    return [("search", {"title": "Recherche", "passages": adresse}, "search.html")]


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("builder-inited", ecarter_l_index)
    app.connect("doctree-resolved", recueillir)
    app.connect("html-collect-pages", publier)
    return {"parallel_read_safe": True}
