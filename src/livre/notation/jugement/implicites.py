"""Ce qu'un cours ne prend pas la peine de dire : « pour tous i et j », la taille de I ou de 1."""

from typing import Any

import numpy as np

from livre.notation.arbre import Noeud, noeud, reunir
from livre.notation.calcul.tables import cites

INDICES = ("i", "j", "k", "l", r"\ell")
CONSTANTES: dict[str, Any] = dict.fromkeys(("I", r"\mathbf{I}"), lambda n: np.eye(n))
CONSTANTES[r"\mathbf{1}"] = lambda n: np.ones(n)
SOUS_ENTENDUS = (*INDICES, *CONSTANTES, r"\delta")


def completer(arbre: Noeud, table: dict[str, Any]) -> tuple[Noeud, dict[str, Any]]:
    """La formule sous un ∀ pour ses indices libres, et la table avec les constantes usuelles.

    Leur taille est celle de tous les tableaux de la formule, s'ils n'en ont qu'une.
    """
    noms = list(dict.fromkeys(cites(arbre, table)))
    tableaux = [table[nom] for nom in noms if isinstance(table.get(nom), np.ndarray)]
    tailles = {taille for tableau in tableaux for taille in tableau.shape}
    usuelles: dict[str, Any] = (
        {r"\delta": lambda i, j: int(i == j)} if r"\delta_" in arbre.latex else {}
    )
    for nom, construire in CONSTANTES.items():
        if f"{nom}_" in arbre.latex:  # I_n
            usuelles[nom] = construire
        elif len(tailles) == 1:
            usuelles[nom] = construire(*tailles)
    libres = [Noeud("symbole", nom) for nom in noms if nom in INDICES and nom not in table]
    return noeud("pourtout", reunir("liste", libres), arbre) if libres else arbre, usuelles | table
