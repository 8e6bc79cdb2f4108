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
# Le titre de ce qui porte un numéro, puis ses autres noms.
NUMEROTES = {"displaymath": ("Équation ({})", "{}", "éq. {}"), "figure": ("Figure {}", "fig. {}")}


@dataclass
class Passage:
    adresse: str
    page: str
    titre: str
    cours: bool
    genre: str = ""
    """« secret » pour un indice ou une solution, « objet », « numero » pour une équation
    ou une figure, ou rien."""
    paragraphes: list[str] = field(default_factory=list)
    termes: list[str] = field(default_factory=list)
    """Ceux qu'il définit : ses mots en gras."""
    synonymes: dict[str, str] = field(default_factory=dict)
    """Les noms que leur donne la page des notations, chacun avec le mot du cours."""
    reste: str = ""


def signes(formule: nodes.Element) -> str:
    """Les caractères d'une formule composée, comme on les taperait."""
    mathml = "".join(re.findall(r"(?s)<math.*?</math>", formule.get("html", "")))
    return re.sub(r"[\s\u2061-\u2064]", "", html.unescape(re.sub("<[^>]*>", "", mathml)))


@dataclass
class Recueil:
    passages: list[Passage] = field(default_factory=list)
    formules: dict[str, str] = field(default_factory=dict)
    numeros: dict[str, dict[str, tuple[int, ...]]] = field(default_factory=dict)
    """Ceux des équations et des figures de la page en cours, par genre puis par ancre."""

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
                passage.reste += f" {signes(enfant)}"
            elif isinstance(enfant, nodes.section | boite | addnodes.desc):
                self.parcourir(enfant, self._ouvrir(enfant, passage))
            elif isinstance(enfant, nodes.paragraph | nodes.caption | nodes.term | nodes.row):
                self._noter_le_texte(enfant, passage)
            else:
                self.parcourir(enfant, passage)
            self._noter_le_numero(enfant, passage)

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

    def _noter_le_numero(self, noeud: nodes.Element, passage: Passage) -> None:
        """Le dernier paragraphe lu est celui qui annonce l'équation, ou la légende de la figure."""
        for genre, noms in NUMEROTES.items():
            for ancre in self.numeros.get(genre, {}).keys() & set(noeud["ids"]):
                numero = ".".join(map(str, self.numeros[genre][ancre]))
                titre, *termes = (nom.format(numero) for nom in noms)
                champs = {"paragraphes": passage.paragraphes[-1:], "termes": [titre, *termes]}
                self._ajouter(passage, ancre, titre=titre, genre="numero", **champs)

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
        self.passages.append(
            replace(parent, adresse=adresse, page=page, reste="", synonymes={}, **champs)
        )
        return self.passages[-1]


def _est_muet(noeud: nodes.Element) -> bool:
    return isinstance(noeud, MUETS) or not {"toctree-wrapper", "code-du-dessin"}.isdisjoint(
        noeud["classes"]
    )
