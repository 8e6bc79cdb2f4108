"""Compose les formules avec KaTeX pendant la construction ; un LaTeX invalide est une faute."""

import json
import re
import subprocess

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.math import get_node_equation_number
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from livre.socle import paquets, prose
from livre.socle.fautes import signaler_noeud

SCRIPT = """
const katex = require("katex");
const formules = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(formules.map(([latex, displayMode]) => {
  try { return {html: katex.renderToString(latex, {displayMode, strict: "error"})}; }
  catch (erreur) { return {erreur: erreur.rawMessage ?? erreur.message}; }
})));
"""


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
    formules = [n for n in document.findall(nodes.Element) if isinstance(n, prose.FORMULES)]
    demandes = [
        (formule, latex, isinstance(formule, nodes.math_block))
        for formule in formules
        for latex in membres(formule.astext())
    ]
    if not demandes:
        return
    katex = subprocess.run(
        ["node", "-e", SCRIPT],
        input=json.dumps([demande[1:] for demande in demandes]),
        cwd=paquets.npm(),
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    )
    for (formule, latex, _), rendu in zip(demandes, json.loads(katex.stdout), strict=True):
        if "erreur" in rendu:
            message = f"LaTeX invalide dans « {latex.strip()} » ({rendu['erreur']})."
            signaler_noeud(formule, message, latex.strip().split("\n")[0])
        # L'annotation répète le LaTeX, que la recherche et le copier-coller reprendraient.
        html = re.sub(r"(?s)<annotation .*?</annotation>", "", rendu.get("html", ""))
        formule["html"] = formule.get("html", "") + html


def en_ligne(self: HTML5Translator, formule: nodes.math) -> None:
    self.body.append(f'<span class="math">{formule["html"]}</span>')
    raise nodes.SkipNode


def en_bloc(self: HTML5Translator, formule: nodes.math_block) -> None:
    self.body.append(self.starttag(formule, "div", CLASS="equation"))
    self.body.append(f'<div class="membres">{formule["html"]}</div>')
    if formule.get("number"):
        numero = f"({get_node_equation_number(self, formule)})"
        self.body.append(f'<span class="numero">{numero}')
        if lien := formule.get("lien"):
            titre = f"Équation {numero} vérifiée : voir son code"
            self.body.append(
                f'<a class="verifiee" href="{lien}" title="{titre}" aria-label="{titre}"></a>'
            )
        self.body.append("</span>")
    self.body.append("</div>")
    raise nodes.SkipNode


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_html_math_renderer("katex", (en_ligne, None), (en_bloc, None))
    app.connect("doctree-read", composer, priority=400)  # avant que les titres soient copiés
    return {"parallel_read_safe": True}
