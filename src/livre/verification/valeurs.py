"""Remplace ``@nom`` par la valeur qu'une cellule a nommée, et ``@(texte)`` par ce texte."""

import pkgutil
import re
from functools import partial
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms import SphinxTransform

from livre.execution.messages import Messages
from livre.socle import prose
from livre.socle.etapes import Etape
from livre.socle.fautes import signaler, signaler_noeud

CITATION = re.compile(
    r"@(?:(?P<nom>[A-Za-z](?:\w*[A-Za-z0-9])?)|\((?P<litteral>[^()]*)\))", re.ASCII
)
ADRESSE = re.compile(r"(\w+://\S+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+)")


def du_livre(env: BuildEnvironment) -> dict[str, dict[str, str]]:
    """Pour chaque nom : sa page, et la valeur écrite en ``texte`` et en ``latex``."""
    valeurs: dict[str, dict[str, str]] = vars(env)["valeurs_du_livre"]
    return valeurs


def remplir(env: BuildEnvironment, texte: str, latex: bool) -> str:
    """Le texte avec ses valeurs. Un nom inconnu lève KeyError."""

    def valeur(citation: re.Match[str]) -> str:
        if citation["nom"] is None:
            return citation["litteral"]
        ecritures = du_livre(env)[citation["nom"]]
        # Sans accolades, x^@p ne mettrait en exposant que le premier chiffre.
        colle = latex and texte[: citation.start()].endswith(("^", "_"))
        return f"{{{ecritures['latex']}}}" if colle else ecritures["latex" if latex else "texte"]

    if latex:
        return CITATION.sub(valeur, texte)
    morceaux = ADRESSE.split(texte)
    morceaux[::2] = [CITATION.sub(valeur, morceau) for morceau in morceaux[::2]]
    return "".join(morceaux)


def recueillir(app: Sphinx, messages: Messages) -> None:
    ecrire = pkgutil.resolve_name(app.config.valeurs_ecriture)
    valeurs = vars(app.env)["valeurs_du_livre"] = {}
    for message in (m for m in messages if "nom" in m):
        page = message["page"]
        ecrite = partial(ecrire, message["nombre"], message["gabarit"])
        valeur = {"texte": ecrite(), "latex": ecrite(latex=True), "page": page}
        connue = valeurs.setdefault(message["nom"], valeur)
        if connue["texte"] != valeur["texte"]:
            conflit = f"vaut ici {valeur['texte']}, mais {connue['texte']} dans {connue['page']}"
            signaler(app.env.doc2path(page), message["ligne"], f"@{message['nom']} {conflit}.")


class Remplir(SphinxTransform):
    default_priority = Etape.VALEURS

    def apply(self, **kwargs: Any) -> None:
        for noeud, texte, latex in list(prose.passages(self.document)):
            if latex:
                noeud.parent["tapee"] = texte
            try:
                prose.recrire(noeud, remplir(self.env, texte, latex))
            except KeyError as erreur:
                nom = f"@{erreur.args[0]}"
                signaler_noeud(noeud, f"Aucune cellule ne nomme la valeur {nom}.", nom)


def setup(app: Sphinx) -> None:
    app.add_config_value("valeurs_ecriture", "livre.socle.ecriture:a_la_francaise", "env")
    app.connect("pages-executees", recueillir)
    app.add_transform(Remplir)
