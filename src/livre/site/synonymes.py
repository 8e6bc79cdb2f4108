"""Chaque ligne de la page des notations donne tous ses noms au passage qui la définit."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urljoin

from docutils import nodes

from livre.site.passages import Passage, signes

COLONNES = ("Symbole", "Sens", "Python", "Anglais")
NON_LUS = (nodes.math, nodes.raw)
# Les signes que l'on cherche par leur nom, faute de les avoir au clavier.
EPELES = ("GREEK", "NABLA")


@dataclass
class Notation:
    page: str
    """L'adresse de la première page vers laquelle sa ligne renvoie."""
    noms: dict[str, list[str]]


def _noms(case: nodes.Element) -> list[str]:
    """Ses mots, séparés par des virgules ; à défaut, ses formules et le nom de leur initiale."""
    textes = (t for t in case.findall(nodes.Text) if not isinstance(t.parent, NON_LUS))
    if noms := [nom for mots in "".join(textes).split(",") if (nom := mots.strip())]:
        return [nom for nom in noms if nom != "aucun"]
    formules = [signes(formule) for formule in case.findall(nodes.math)]
    initiales = (unicodedata.name(formule[0], "") for formule in formules if formule)
    return formules + [nom.split()[-1].lower() for nom in initiales if nom.startswith(EPELES)]


def lire(document: nodes.document, adresse: str) -> Iterator[Notation]:
    for tableau in document.findall(nodes.table):
        entete, *lignes = tableau.findall(nodes.row)
        titres = [case.astext() for case in entete.children]
        for ligne in lignes:
            cases = dict(zip(titres, ligne.findall(nodes.entry), strict=False))
            if liens := [lien for lien in ligne.findall(nodes.reference) if "refuri" in lien]:
                page = urljoin(adresse, liens[0]["refuri"]).partition("#")[0]
                yield Notation(page, {c: _noms(cases[c]) if c in cases else [] for c in COLONNES})


def placer(notation: Notation, passages: list[Passage]) -> None:
    """Dans sa page, c'est le premier qui met son sens en gras ; sinon, le premier qui l'emploie."""
    sens, symboles = notation.noms["Sens"], notation.noms["Symbole"]

    def titre_a_definir(passage: Passage) -> tuple[bool, ...]:
        texte = " ".join(passage.paragraphes).lower()
        ecrit = any(symbole in passage.reste for symbole in symboles)
        gras = {terme.lower().replace(" ", "") for terme in passage.termes}
        nomme = any(nom.lower() in texte for nom in sens)
        return (
            any(nom.lower().replace(" ", "") in gras for nom in sens + symboles),
            ecrit and nomme,
            ecrit,
            nomme,
        )

    de_la_page = [p for p in passages if p.adresse.startswith(f"{notation.page}#") and not p.genre]
    if de_la_page:
        elu = max(de_la_page, key=titre_a_definir)
        for noms in notation.noms.values():
            elu.synonymes |= dict.fromkeys(noms, "".join(sens[:1]))
