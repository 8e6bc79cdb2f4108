"""Les formules que le Markdown ne reconnaît pas, ou qu'il abîme avant qu'elles soient composées."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform

from livre.socle import prose
from livre.socle.etapes import Etape, Rang
from livre.socle.fautes import Arret, signaler, signaler_noeud
from livre.socle.pages import texte_de

CODE = re.compile(r"(`+).+?\1|\\[\\$]", re.DOTALL)
FORMULE = re.compile(r"\$[^$]+\$")
# Des crochets échappés, \[1\], sont du texte tant qu'ils n'entourent aucun signe de calcul.
PARENTHESES = re.compile(r"\\\(|\\\[(?=(?:(?!\\\]).)*[\\=<>^_+](?!\]))", re.DOTALL)
COLLEE = re.compile(r"(?!\$\$).+?\$\$.+?\$\$", re.DOTALL)
TIRETS = re.compile(r"(?=.*\|)[\s>|:]*-[\s|:-]*")
SIGNE = r"[=<>≤≥≠≈∈]"
ENVIRONNEMENT = re.compile(r"\\begin\{.*\\end\{|\\substack\{.*\}", re.DOTALL)


def empiler(latex: str) -> str:
    r"""Pour Sphinx, une ligne vide ou un ``\\`` sépare deux équations, que KaTeX collerait.

    >>> print(empiler("a=1\n\nb=2"))
    \begin{gathered}a=1\\ b=2\end{gathered}
    """
    lignes = re.sub(r"(?:\\\\)?\s*\n\s*\n\s*", r"\\\\ ", latex.strip())
    dehors = ENVIRONNEMENT.sub("", lignes)
    cadre = "aligned" if re.search(r"(?<!\\)&", dehors) else "gathered" if "\\\\" in dehors else ""
    return rf"\begin{{{cadre}}}{lignes}\end{{{cadre}}}" if cadre else latex


def _signes_sortis(bloc: nodes.Element) -> Iterator[str]:
    """Chaque signe de relation tapé comme du texte, contre une formule."""
    enfants = (
        "\0" if isinstance(e, nodes.math) else e.astext() if isinstance(e, nodes.Text) else "·"
        for e in bloc.children
    )
    for avant, apres in re.findall(rf"\0\s*({SIGNE})\s|\s({SIGNE})\s*\0", "".join(enfants)):
        yield avant or apres


def _barres(lignes: list[str]) -> Iterator[int]:
    """Les rangs où une formule contient une barre, si ces lignes commencent par un tableau."""
    if len(lignes) > 1 and TIRETS.fullmatch(lignes[1]):
        for rang, ligne in enumerate(takewhile(str.strip, lignes)):
            texte = CODE.sub("", ligne)
            if texte.count("$") % 2 == 0 and "|" in "".join(FORMULE.findall(texte)):
                yield rang


class Relire(SphinxTransform):
    """Un passage mal découpé est retiré : les autres contrôles n'en diraient rien de juste."""

    default_priority = Etape.DOLLARS

    def apply(self, **kwargs: Any) -> None:
        page = self.env.docname
        markdown = self.env.doc2path(page).suffix == ".md"
        lignes = texte_de(self.env, page).split("\n")
        for formule in self.document.findall(nodes.math_block):
            formule[:] = [nodes.Text(empiler(formule.astext()))]
        for bloc in list(self.document.findall(nodes.Element)):
            if not isinstance(bloc, nodes.table | nodes.paragraph | nodes.title | nodes.caption):
                continue
            if prose.est_produit(bloc):
                continue
            tape = CODE.sub("", bloc.rawsource)
            debut = bloc.line or len(lignes)
            barres = list(_barres(lignes[debut - 1 :])) if bloc.parent.tagname != "entry" else []
            for rang in barres:
                cause = "Dans un tableau, une barre sépare les cases, même dans une formule"
                conseil = r"écrivez \lvert x\rvert, \lVert x\rVert ou \mid"
                signaler(self.env.doc2path(page), debut + rang, f"{cause} : {conseil}.")
            dollars = (t for t in prose.textes(bloc) if not isinstance(t.parent, prose.FORMULES))
            collee = markdown and COLLEE.match(tape) and any("$" in texte for texte in dollars)
            if collee:
                signaler_noeud(bloc, "Il faut une ligne vide avant « $$ ».", "$$")
            if barres or collee:
                bloc.clear()
                vars(self.env)["page_mal_lue"] = True
            elif signe := PARENTHESES.search(FORMULE.sub("", tape)):
                conseil = "une formule s'écrit entre dollars, ou par le rôle math"
                message = f"« {signe[0]} » s'imprimerait comme du texte : {conseil}."
                signaler_noeud(bloc, message, signe[0])
            for sorti in _signes_sortis(bloc):
                conseil = "écrivez toute la relation dans une seule formule"
                signaler_noeud(bloc, f"Ce « {sorti} » ne serait pas contrôlé : {conseil}.", sorti)


def arreter(app: Sphinx, env: BuildEnvironment) -> None:
    """Il manque des équations : leurs renvois et leurs contrôles seraient accusés à tort."""
    if vars(env).pop("page_mal_lue", False):
        raise Arret


def setup(app: Sphinx) -> None:
    app.add_transform(Relire)
    app.connect("env-updated", arreter, priority=Rang.D_ABORD)
