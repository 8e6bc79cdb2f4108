"""Désigne les cellules que le lecteur peut exécuter, et vérifie qu'elles se suffisent."""

import re
from collections.abc import Callable, Iterator

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.matching import patmatch

from livre.direct.moteur.noms import noms
from livre.socle import pages
from livre.socle.fautes import signaler
from livre.socle.pages import texte_de

CLASSE = "direct"


def visible(cellule: pages.Morceau) -> bool:
    cachee = {"remove-cell", "remove-input"}.intersection(cellule.etiquettes)
    return not cachee and "dessin" not in cellule.boites


def gardee(cellule: pages.Morceau) -> bool:
    """Un carnet Jupyter garde aussi les cellules dont le site cache le code."""
    return "remove-cell" not in cellule.etiquettes


def emprunts(
    cellules: list[pages.Morceau], visible: Callable[[pages.Morceau], bool] = visible
) -> Iterator[tuple[int, str]]:
    """Chaque nom qu'une cellule visible tient d'une cellule cachée : sa ligne, et un message."""
    caches: dict[str, int] = {}
    importes: dict[str, str] = {}
    for cellule in cellules:
        siens = noms(cellule.texte)
        if not visible(cellule):
            # Importer de nouveau ce que le lecteur a déjà ne change rien pour lui.
            redits = {nom for nom, _ in siens.importes.items() & importes.items()}
            changes = siens.definis - redits | siens.retouches - importes.keys()
            caches |= dict.fromkeys(changes, cellule.ligne)
            continue
        for nom, ligne in siens.lus.items():
            if nom in caches:
                cause = f"« {nom} » vient de la cellule cachée de la ligne {caches[nom]}"
                conseil = "Définissez-le dans une cellule visible, ou renommez-le dans l'autre."
                yield cellule.ligne + ligne - 1, f"{cause}, que le lecteur n'a pas. {conseil}"
        caches = {nom: ligne for nom, ligne in caches.items() if nom not in siens.definis}
        importes = {n: i for n, i in importes.items() if n not in siens.definis} | siens.importes


def marquer(app: Sphinx, arbre: nodes.document) -> None:
    nom = app.env.docname
    if not any(patmatch(nom, motif) for motif in app.config.direct_pages):
        return
    page = texte_de(app.env, nom)
    cellules = pages.cellules(page)
    for faute in dict([*emprunts(cellules, gardee), *emprunts(cellules)]).items():
        signaler(app.env.doc2path(nom), *faute)
    outils = "|".join(["livre", *(f.stem for f in app.srcdir.glob("*.py"))])
    for cellule in filter(gardee, cellules):
        if outil := re.search(rf"(?m)^\s*(?:from|import) ({outils})\b", cellule.texte):
            message = (
                f"Le lecteur n'a pas le module {outil[1]} : cachez la cellule par remove-cell."
            )
            signaler(app.env.doc2path(nom), cellule.ligne, message)
    morceaux = pages.decouper(page)
    for noeud in arbre.findall(nodes.container):
        if noeud.get("nb_element") == "cell_code" and visible(morceaux[noeud["cell_index"]]):
            noeud["classes"].append(CLASSE)
