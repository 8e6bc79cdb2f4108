"""Compose les formules avec KaTeX pendant la construction ; un LaTeX invalide est une faute."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from livre import notation
from livre.socle import prose
from livre.socle.etapes import Rang
from livre.socle.fautes import signaler_noeud

# Dans le PDF, ces alphabets n'ont que des majuscules : \mathbb{1} y devient ⊮.
HORS_ALPHABET = re.compile(r'mathvariant="(?:double-struck|script)">([^<]*[^<A-Z][^<]*)<')


def macros(config: Config) -> dict[str, str]:
    r"""Celles de ``macros_latex`` et de MathJax, sous la forme ``{r"\R": r"\mathbb{R}"}``."""
    mathjax = (getattr(config, "mathjax3_config", None) or {}).get("tex", {}).get("macros", {})
    toutes = (mathjax | config.macros_latex).items()
    return {"\\" + nom.removeprefix("\\"): d if isinstance(d, str) else d[0] for nom, d in toutes}


def en_html(config: Config, latex: str, en_bloc: bool = False) -> str:
    html = notation.composer(latex, en_bloc, macros=macros(config))
    # L'annotation répète le LaTeX, que la recherche et le copier-coller reprendraient.
    return re.sub(r"(?s)<annotation .*?</annotation>", "", html)


def membres(latex: str) -> list[str]:
    r"""La formule coupée à chaque \qquad de premier niveau, où un écran étroit ira à la ligne."""
    morceaux = [""]
    for morceau in re.split(r"(\\qquad)", latex):
        fait = morceaux[-1]
        paires = (("{", "}"), (r"\begin", r"\end"), (r"\left", r"\right"))
        ouverts = (fait.count(a) - fait.count(b) + fait.count(b + "arrow") for a, b in paires)
        if morceau == r"\qquad" and not any(ouverts):
            morceaux.append("")
        else:
            morceaux[-1] += morceau
    return morceaux


def composer(app: Sphinx, document: nodes.document) -> None:
    for formule in document.findall(nodes.Element):
        if not isinstance(formule, prose.FORMULES):
            continue
        latex, en_bloc = formule.astext().strip(), isinstance(formule, nodes.math_block)
        formule["html"], debut = "", latex.split("\n")[0]
        try:
            formule["html"] = "".join(en_html(app.config, m, en_bloc) for m in membres(latex))
        except notation.Illisible as erreur:
            signaler_noeud(formule, f"LaTeX invalide dans « {latex} » ({erreur.conseil}).", debut)
        if signe := HORS_ALPHABET.search(formule["html"]):
            cause = r"\mathbb et \mathcal n'ont que des majuscules dans le PDF"
            signaler_noeud(formule, rf"{cause} : écrivez plutôt \mathbf{{{signe[1]}}}.", debut)


def dedoublonner(app: Sphinx, document: nodes.document, page: str) -> None:
    """Furo enveloppe chaque équation dans un cadre, auquel il recopie ses identifiants."""
    for formule in document.findall(nodes.math_block):
        formule.parent["ids"] = [i for i in formule.parent["ids"] if i not in formule["ids"]]


def en_ligne(self: HTML5Translator, formule: nodes.math) -> None:
    self.body.append(f'<span class="math">{formule["html"]}</span>')
    raise nodes.SkipNode


def en_bloc(self: HTML5Translator, formule: nodes.math_block) -> None:
    self.body.append(self.starttag(formule, "div", CLASS="equation"))
    self.body.append(f'<div class="membres">{formule["html"]}</div>')
    numero = f"({get_node_equation_number(self, formule)})" if formule.get("number") else ""
    if marge := numero + formule.get("marque", ""):
        self.body.append(f'<span class="numero">{marge}</span>')
    self.body.append("</div>")
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_config_value("macros_latex", {}, "env")
    app.add_html_math_renderer("katex", (en_ligne, None), (en_bloc, None))
    # Avant que les titres soient copiés dans les menus.
    app.connect("doctree-read", composer, priority=Rang.AVANT_SPHINX)
    app.connect("doctree-resolved", dedoublonner)
