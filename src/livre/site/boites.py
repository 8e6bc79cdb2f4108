"""Les boîtes d'une page : exercices, encadrés, et ce qui se déplie (indice, solution, pli)."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util.docutils import SphinxDirective
from sphinx.writers.html5 import HTML5Translator

from livre.socle import pages, prose
from livre.socle.etapes import Etape
from livre.socle.fautes import signaler_noeud

SECRETES = ("indice", "solution")
PLIEES = (*SECRETES, "pli")


class boite(nodes.container):
    """Son ``genre`` est le nom de sa directive ; son premier enfant est son titre.

    Hors du site et du polycopié, Sphinx écrit ces deux nœuds comme ceux dont ils dérivent.
    """


class titre_de_boite(nodes.rubric):
    pass


def intitule(genre: str, titre: str, rang: int) -> str:
    """Le titre complet d'une boîte, la rang-ième de son genre dans la page."""
    prefixes = {"exercice": f"Exercice @({rang})", "indice": "Indice", "solution": "Solution"}
    return " · ".join(filter(None, [prefixes.get(genre), titre]))


class Bord(SphinxDirective):
    """Le bord d'une boîte, que le module ``pages`` a séparé de son contenu.

    Dans une liste ou dans une page .rst, la boîte arrive entière.
    """

    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        rang = self.env.new_serialno(self.name) + 1
        contenu, messages = self.parse_inline(
            intitule(self.name, " ".join(self.arguments), rang), lineno=self.lineno
        )
        noeud = boite("", titre_de_boite("", "", *contenu), genre=self.name, rang=rang)
        self.set_source_info(noeud)
        for descendant in noeud.findall(nodes.Element):
            descendant.source, descendant.line = noeud.source, noeud.line
        noeud.extend(self.parse_content_to_nodes() if self.content else [])
        return [noeud, *messages]


class Reformer(SphinxTransform):
    default_priority = Etape.BOITES

    def apply(self, **kwargs: Any) -> None:
        ouvertes: list[boite] = []
        for bord in list(self.document.findall(boite)):
            if len(bord) > 1:
                continue
            if bord["genre"] != "fin-de-boite":
                ouvertes.append(bord)
                continue
            debut, parent = ouvertes.pop(), bord.parent
            if debut.parent is parent:
                contenu = parent[parent.index(debut) + 1 : parent.index(bord)]
                del parent[parent.index(debut) + 1 : parent.index(bord)]
                debut.extend(contenu)
            else:
                signaler_noeud(debut, "Une boîte ne peut pas contenir de titre de section.")
            parent.remove(bord)


def dans_une_solution(noeud: nodes.Node) -> bool:
    return any(isinstance(b, boite) and b["genre"] == "solution" for b in prose.ancetres(noeud))


class RetirerLesSolutions(SphinxPostTransform):
    """Elles ont été exécutées, contrôlées et numérotées comme le reste."""

    default_priority = Etape.SANS_SOLUTIONS

    def run(self, **kwargs: Any) -> None:
        if not self.config.avec_solutions:
            for solution in [b for b in self.document.findall(boite) if b["genre"] == "solution"]:
                solution.parent.remove(solution)


def _ouvrir(self: HTML5Translator, noeud: boite) -> None:
    pliee = noeud["genre"] in PLIEES
    self.body.append(
        self.starttag(noeud, "details" if pliee else "div", CLASS=f"boite {noeud['genre']}")
    )
    self.context.append("</details>\n" if pliee else "</div>\n")


def _ouvrir_le_titre(self: HTML5Translator, noeud: titre_de_boite) -> None:
    balise = "summary" if noeud.parent["genre"] in PLIEES else "p"
    self.body.append(f'<{balise} class="titre">')
    self.context.append(f"</{balise}>\n")


def _fermer(self: HTML5Translator, noeud: nodes.Element) -> None:
    self.body.append(self.context.pop())


def setup(app: Sphinx) -> None:
    for nom in (*pages.BOITES, "fin-de-boite"):
        app.add_directive(nom, Bord)
    app.add_node(boite, html=(_ouvrir, _fermer))
    app.add_node(titre_de_boite, html=(_ouvrir_le_titre, _fermer))
    app.add_transform(Reformer)
    app.add_config_value("avec_solutions", True, "env")
    app.add_post_transform(RetirerLesSolutions)
