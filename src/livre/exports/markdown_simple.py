"""Traduit la prose d'une page, écrite en MyST, dans le Markdown que Jupyter sait lire.

Un carnet voyage seul : un lien vers le livre y devient une mention de la page visée.
"""

import pkgutil
import re
from dataclasses import dataclass

from sphinx.environment import BuildEnvironment
from sphinx.util import docname_join

from livre.exports.macros import definitions
from livre.site import typographie
from livre.socle import numeros, pages
from livre.socle.fautes import signaler
from livre.verification import dollars, extraits, renvois, valeurs

# Tout ce qui n'est pas du texte courant. La première forme qui convient l'emporte.
SYNTAXE = re.compile(
    r"""
      ^(?:[ \t>]|[-*+:][ ]|\d+[.)][ ])*(?P<cloture>`{3,}|~{3,}|:{3,})(?P<entete>[^\n]*)
        (?:\n(?:.*?\n)??[ \t>]*(?P=cloture)[ ]*$)?
    | (?:\{(?P<role>[\w:-]+)\})?(?P<accents>`+)(?P<code>.+?)(?P=accents)
    | \\[^\w\s]
    | \$\$(?P<equation>.+?)\$\$(?:[ ]*\((?P<etiquette>[^()\s]+)\))?
    | \$(?P<formule>.+?)\$
    | (?P<image>!)?\[(?P<libelle>(?:\$[^$]+\$|[^\[\]$])*)\]\((?P<cible>[^()\s]+)\)
    | <?\w+://[^\s>]+
    | (?P<muet>^(?:\([\w:-]+\)=|%[^\n]*)$\n?)
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


@dataclass
class Traducteur:
    env: BuildEnvironment
    page: str

    def __call__(self, myst: str, ligne: int) -> str:
        """Ce passage, qui commence à cette ligne de la page, en Markdown ordinaire."""
        morceaux, lu = [], 0
        for trouve in SYNTAXE.finditer(myst):
            lieu = ligne + myst.count("\n", 0, trouve.start())
            morceaux += [self._texte(myst[lu : trouve.start()]), self._syntaxe(trouve, lieu)]
            lu = trouve.end()
        markdown = "".join([*morceaux, self._texte(myst[lu:])])
        if ligne == 1 and (numero := numeros.de_la_page(self.env, self.page)):
            return re.sub(r"\A# ", f"# {numero}. ", markdown)
        return markdown

    def _remplir(self, texte: str, latex: bool) -> str:
        try:
            return valeurs.remplir(self.env, texte, latex)
        except KeyError:  # déjà signalé, à la lecture de la page
            return texte

    def _formule(self, latex: str) -> str:
        """Colab compose chaque cellule à part : une formule emporte donc ses macros."""
        return definitions(self.env.config, latex) + self._remplir(latex, latex=True)

    def _texte(self, texte: str) -> str:
        texte = re.sub(r"(?<=\w)'", "’", self._remplir(texte, latex=False))
        # Dans la ligne de tirets d'un tableau, le deux-points n'est pas une ponctuation.
        return typographie.espacer(texte).replace("\xa0:-", " :-")

    def _syntaxe(self, trouve: re.Match[str], ligne: int) -> str:
        directive = re.fullmatch(r"\{(.+?)\}\s*(.*)", (trouve["entete"] or "").strip())
        try:
            if directive and directive[1] == "source":
                code = extraits.extrait(pkgutil.resolve_name(directive[2])).astext()
                return f"```python\n{code}\n```"
            if trouve["role"] == "eq":
                return f"({numeros.de_l_equation(self.env, trouve['code'])})"
            if trouve["equation"]:
                numero = trouve["etiquette"] and numeros.de_l_equation(
                    self.env, trouve["etiquette"]
                )
                marque = f"\\tag{{{numero}}}\n" if numero else ""
                return f"$${self._formule(dollars.empiler(trouve['equation']))}{marque}$$"
            if trouve["cible"] and not trouve["image"]:
                return self._lien(self(trouve["libelle"], 0), trouve["cible"])
        except (KeyError, ImportError, AttributeError, ValueError, TypeError):
            return trouve[0]  # un renvoi ou un extrait cassé, que Sphinx signale déjà
        if directive or trouve["role"] or trouve["image"]:
            nom = directive[1] if directive else trouve["role"] or "image"
            conseil = "Employez un lien, une boîte du livre ou du Markdown ordinaire."
            if nom in pages.BOITES:
                conseil = "Sortez cette boîte de sa liste ou de sa citation."
            message = f"« {nom} » n'a pas d'équivalent dans le carnet de cette page. {conseil}"
            signaler(self.env.doc2path(self.page), ligne, message)
        if trouve["formule"]:
            return f"${self._formule(' '.join(trouve['formule'].split()))}$"
        return "" if trouve["muet"] else trouve[0]

    def _lien(self, libelle: str, cible: str) -> str:
        if re.match(r"\w+:", cible):
            return f"[{libelle}]({cible})"
        fichier, _, ancre = cible.partition("#")
        if fichier:
            page = docname_join(self.page, fichier.removesuffix(".md"))
        else:
            page = self.env.domains.standard_domain.anonlabels.get(ancre, (self.page,))[0]
        libelle = libelle or f"«\xa0{self.env.titles[page].astext()}\xa0»"
        numero = numeros.de_la_page(self.env, page)
        if page == self.page or re.search(r"(?i)\bpage\b", libelle):
            return renvois.numeroter(libelle, numero)
        lieu = f"page\xa0{numero}" if numero else "voir le site"
        return f"{libelle} ({lieu})"
