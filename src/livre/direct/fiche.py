"""Ce que savent les scripts d'une page : ses cellules, et les exercices du livre."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from livre.direct import cellules
from livre.direct.moteur.erreurs import CARACTERES
from livre.direct.moteur.plan import Plan
from livre.socle.empreintes import empreinte
from livre.socle.fautes import signaler


def resumer(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Résume le livre une fois lu. Si ce résumé a changé, toutes les pages sont à récrire."""
    exercices: dict[str, dict[str, str]] = {}
    importations: dict[str, str] = {}
    livre = cellules.du_livre(env)
    for page, lot in livre.items():
        for cellule, resume in zip(lot, Plan(lot).resumes(), strict=True):
            importations = cellule.noms.importes | importations
            if cellule.nom in exercices:
                cause = (
                    f"« {cellule.nom} » nomme déjà un exercice de {exercices[cellule.nom]['page']}"
                )
                signaler(
                    env.doc2path(page), cellule.ligne, f"{cause} : les réponses se mêleraient."
                )
            elif cellule.nom:
                exercices[cellule.nom] = {"page": page, "version": resume["empreinte"]}
    ancien = vars(env).get("livre_en_direct")
    vars(env)["livre_en_direct"] = nouveau = (list(livre), exercices, importations)
    return [] if nouveau == ancien else sorted(env.found_docs)


def de_la_page(app: Sphinx, page: str) -> dict[str, Any]:
    """Vide si le livre n'a aucune cellule en direct."""
    pages, exercices, importations = vars(app.env)["livre_en_direct"]
    if not pages:
        return {}
    fiche = {
        "page": page,
        "accueil": page == app.config.root_doc,
        "adresses": {autre: app.builder.get_target_uri(autre) for autre in pages},
        "exercices": exercices,
        "motif": cellules.motif_du_nom(app.config.direct_correcteur),
        "cellules": [],
    }
    if not (lot := cellules.de_la_page(app.env, page)):
        return fiche
    champs = ("origine", "exercice", "solution", "cle", "nom")
    decrites = [{champ: getattr(cellule, champ) for champ in champs} for cellule in lot]
    return fiche | {
        "cellules": decrites,
        "edition": empreinte(decrites),
        "resumes": Plan(lot).resumes(),
        "bibliotheque": {"paquet": app.config.direct_paquet, "importations": importations},
        "caracteres": CARACTERES,
    }
