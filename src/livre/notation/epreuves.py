"""Les variantes fausses d'une formule, avec lesquelles on éprouve ses tables."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from livre.notation import katex
from livre.notation.alterations import alterer
from livre.notation.arbre import Noeud, elements, reunir
from livre.notation.erreurs import Faux, Illisible
from livre.notation.relations import essayer
from livre.notation.tables import canonique


@dataclass(frozen=True)
class Variante:
    """Une formule altérée en un seul endroit."""

    description: str
    latex: str
    clause: Noeud = field(repr=False)
    macros: katex.Macros = field(default=None, repr=False, compare=False)

    def refutee(self, tables: Iterable[Mapping[str, Any]], premier_indice: int = 0) -> bool:
        """L'une de ces tables, qui vérifient la formule d'origine, refuse-t-elle celle-ci ?"""
        try:
            for symboles in tables:
                essayer(self.clause, canonique(symboles, self.macros), premier_indice)
        except (Faux, Illisible):
            return True
        return False


def variantes(arbre: Noeud, macros: katex.Macros) -> list[Variante]:
    clauses = list(elements(arbre, "et"))
    trouvees: dict[str, Variante] = {}
    vues: Counter[str] = Counter()
    for rang, clause in enumerate(clauses):
        for description, alteree in alterer(clause):
            latex = reunir("et", [*clauses[:rang], alteree, *clauses[rang + 1 :]]).latex
            if latex not in trouvees and latex != arbre.latex:
                vues[description] += 1
                numero = f" ({vues[description]})" * (vues[description] > 1)
                trouvees[latex] = Variante(description + numero, latex, alteree, macros)
    return list(trouvees.values())
