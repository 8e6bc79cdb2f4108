"""Découpe une page pour la recherche : sections, boîtes, équations et objets de la bibliothèque.

Le code, les indices et les solutions s'y cherchent, mais ne sont jamais cités dans un extrait.
"""

import html
import re
from dataclasses import dataclass, field, replace
from typing import Any

from docutils import nodes
from sphinx import addnodes

from livre.site.boites import SECRETES, boite

# Dans un texte, la n-ième formule est le n-ième caractère de la zone privée d'Unicode.
PREMIERE_FORMULE = 0xF0000
MUETS = (nodes.raw, nodes.comment, nodes.image, nodes.title)
TERME_AU_PLUS = 40


@dataclass
class Passage:
    adresse: str
    page: str
    titre: str
    cours: bool
    genre: str = ""
    """« secret » pour un indice ou une solution, « objet », « equation », ou rien."""
    paragraphes: list[str] = field(default_factory=list)
    termes: list[str] = field(default_factory=list)
    """Ceux qu'il définit : les mots en gras, et leurs synonymes."""
    reste: str = ""


def signes(formule: nodes.Element) -> str:
    """Les caractères d'une formule composée, comme on les taperait."""
    mathml = "".join(re.findall(r"(?s)<math.*?</math>", formule.get("html", "")))
    return re.sub(r"[\s\u2061-\u2064]", "", html.unescape(re.sub("<[^>]*>", "", mathml)))


@dataclass
class Recueil:
    passages: list[Passage] = field(default_factory=list)
    formules: dict[str, str] = field(default_factory=dict)
    numeros: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """Ceux des équations de la page en cours."""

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
            if isinstance(enfant, nodes.literal_block | nodes.doctest_block):
                passage.reste += f" {enfant.astext()}"
            elif isinstance(enfant, nodes.math_block):
                self._noter_l_equation(enfant, passage)
            elif isinstance(enfant, nodes.section | boite | addnodes.desc):
                self.parcourir(enfant, self._ouvrir(enfant, passage))
            elif isinstance(enfant, nodes.paragraph | nodes.caption | nodes.term | nodes.row):
                self._noter_le_texte(enfant, passage)
            else:
                self.parcourir(enfant, passage)

    def _noter_le_texte(self, noeud: nodes.Element, passage: Passage) -> None:
        passage.reste += "".join(f" {signes(formule)}" for formule in noeud.findall(nodes.math))
        if passage.genre == "secret":
            passage.reste += f" {self.texte(noeud)}"
            return
        passage.paragraphes.append(self.texte(noeud))
        gras = map(self.texte, noeud.findall(nodes.strong))
        passage.termes += [
            terme for terme in gras if 3 < len(terme) <= TERME_AU_PLUS or terme.isalpha()
        ]

    def _noter_l_equation(self, equation: nodes.math_block, passage: Passage) -> None:
        passage.reste += f" {signes(equation)}"
        for ancre in self.numeros.keys() & set(equation["ids"]):
            numero = ".".join(map(str, self.numeros[ancre]))
            titre, annonce = f"Équation ({numero})", passage.paragraphes[-1:]
            self._ajouter(
                passage, ancre, titre=titre, genre="equation", paragraphes=annonce, termes=[numero]
            )

    def _ouvrir(self, noeud: nodes.Element, parent: Passage) -> Passage:
        tete = next(noeud.findall(nodes.TextElement))
        titre, ancres, genre = self.texte(tete), noeud["ids"], parent.genre
        if isinstance(noeud, addnodes.desc) and tete["ids"]:
            titre, ancres, genre = tete["ids"][0], tete["ids"], "objet"
        elif not ancres:
            ancres.append(f"{noeud.get('genre', 'objet')}-{noeud.get('rang', len(self.passages))}")
        if noeud.get("genre") in SECRETES:
            titre, genre = f"{parent.titre} · {titre}", "secret"
        return self._ajouter(parent, ancres[0], titre=titre, genre=genre, paragraphes=[], termes=[])

    def _ajouter(self, parent: Passage, ancre: str, **champs: Any) -> Passage:
        adresse, page = (
            f"{parent.adresse.partition('#')[0]}#{ancre}",
            parent.page or champs["titre"],
        )
        self.passages.append(replace(parent, adresse=adresse, page=page, reste="", **champs))
        return self.passages[-1]


def _est_muet(noeud: nodes.Element) -> bool:
    return isinstance(noeud, MUETS) or not {"toctree-wrapper", "code-du-dessin"}.isdisjoint(
        noeud["classes"]
    )
