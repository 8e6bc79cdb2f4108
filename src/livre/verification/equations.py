"""Calcule chaque équation numérotée, telle que le lecteur la voit, contre la bibliothèque.

Le fichier _equations.py du livre donne un contrôle à chaque étiquette d'équation.
"""

import runpy
import traceback
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform
from sphinx.util.typing import ExtensionMetadata

from livre import notation
from livre.socle.empreintes import CONTROLES
from livre.socle.etapes import Etape
from livre.socle.fautes import signaler, signaler_noeud
from livre.verification.controles import Controle, inscrits
from livre.verification.extraits import extrait


@dataclass
class Resultat:
    """Ce que la construction retient d'une équation."""

    etiquette: str
    essais: int
    code: list[nodes.literal_block]
    raison: str


def du_livre(env: BuildEnvironment) -> dict[str, list[Resultat]]:
    """Les équations de chaque page."""
    resultats: dict[str, list[Resultat]] = vars(env).setdefault("equations_du_livre", {})
    return resultats


@cache
def _charger(fichier: Path) -> dict[str, Controle]:
    inscrits.clear()
    try:
        if fichier.exists():
            runpy.run_path(str(fichier))
    except Exception as erreur:
        _signaler_le_controle(fichier, erreur)
    return dict(inscrits)


def _signaler_le_controle(fichier: Path, erreur: Exception) -> None:
    trace = traceback.extract_tb(erreur.__traceback__)
    lignes = [etape.lineno for etape in trace if etape.filename == str(fichier)]
    ligne = lignes[-1] if lignes else getattr(erreur, "lineno", None)
    signaler(fichier, ligne or 1, f"Ce contrôle échoue ({type(erreur).__name__} : {erreur}).")


def _essayer(equation: nodes.math_block, fichier: Path) -> Resultat | None:
    etiquette = equation["label"]
    choisi = _charger(fichier).get(etiquette, Controle())
    try:
        tables = list(choisi.essais())
    except Exception as erreur:
        _signaler_le_controle(fichier, erreur)
        return None
    try:
        for symboles in tables:
            notation.verifier(equation.astext(), symboles)
    except notation.Faux as cause:
        message = f"L'équation « {etiquette} » ne s'accorde pas avec la bibliothèque : {cause}."
        signaler_noeud(equation, message)
    if not tables and not choisi.raison:
        conseil = f"Donnez-lui-en un dans {CONTROLES}, ou admettez-la avec une raison."
        signaler_noeud(equation, f"L'équation « {etiquette} » n'a pas de contrôle. {conseil}")
    return Resultat(etiquette, len(tables), list(map(extrait, choisi.code)), choisi.raison)


class Controler(SphinxTransform):
    default_priority = Etape.FORMULES

    def apply(self, **kwargs: Any) -> None:
        resultats = du_livre(self.env)[self.env.docname] = []
        for equation in self.document.findall(nodes.math_block):
            if equation.get("label") and (
                resultat := _essayer(equation, Path(self.env.srcdir, CONTROLES))
            ):
                resultats.append(resultat)
                equation["verifiee"] = resultat.essais > 0


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_transform(Controler)
    return {}
