"""Les variantes fausses d'une formule, avec lesquelles on éprouve ses tables."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from livre.notation.arbre import Noeud, chainer, elements, reunir
from livre.notation.calcul.comparaisons import INEGALITES
from livre.notation.calcul.tables import canonique
from livre.notation.echecs import Faux, Illisible, Imprecis, Noye
from livre.notation.jugement.alterations import alterer
from livre.notation.jugement.relations import essayer
from livre.notation.lecture import katex

Tables = Iterable[Mapping[str, Any]]


@dataclass(frozen=True)
class Variante:
    """Une formule altérée en un seul endroit."""

    description: str
    latex: str
    origine: Noeud = field(repr=False)
    clause: Noeud = field(repr=False)
    formule: Noeud = field(repr=False)
    macros: katex.Macros = field(default=None, repr=False, compare=False)

    def verdict(
        self, tables: Tables, contre_exemples: Tables = (), premier_indice: int = 0
    ) -> bool | None:
        """Vrai si une table la contredit ou qu'un contre-exemple la vérifie ; faux si elle survit.

        Rien si elle ne prouve rien : elle ne se calcule pas, ou élargit une inégalité.
        """
        tables = list(tables)

        def issues(arbre: Noeud, tables: Tables) -> Iterable[type[Exception] | None]:
            for symboles in tables:
                try:
                    essayer(arbre, canonique(symboles, self.macros), premier_indice)
                    yield None
                except (Faux, Illisible) as erreur:
                    yield Faux if isinstance(erreur.__cause__, Faux) else type(erreur)

        vues = []
        for issue in issues(self.clause, tables):
            if issue is Faux:
                return True
            vues.append(issue)
        if None in issues(self.formule, contre_exemples):
            return True
        temoin = _resserrement(self.origine, self.clause)
        muette = set(vues) - {None, Imprecis, Noye} or (temoin and any(issues(temoin, tables)))
        return None if muette else False


def _resserrement(origine: Noeud, alteree: Noeud) -> Noeud | None:
    """L'énoncé qui dit que l'altération resserre l'inégalité, si elle en change un bout."""
    if origine.genre == "signature":
        return None
    paires = enumerate(zip(origine.enfants, alteree.enfants, strict=True))
    rang, (avant, apres) = next((k, paire) for k, paire in paires if paire[0] != paire[1])
    if origine.genre != "chaine":
        temoin = _resserrement(avant, apres)
        return origine.avec(origine.enfants[0], temoin) if temoin and origine.liees else temoin
    signe = origine.enfants[rang - 1 if rang else 1].texte
    if signe not in INEGALITES or rang not in (0, len(origine.enfants) - 1):
        return None
    majorant = (signe in ("<", r"\leq")) == bool(rang)
    return chainer(avant, r"\geq" if majorant else r"\leq", apres)


def variantes(arbre: Noeud, macros: katex.Macros) -> list[Variante]:
    clauses = list(elements(arbre, "et"))
    trouvees: dict[str, Variante] = {}
    vues: Counter[str] = Counter()
    for rang, clause in enumerate(clauses):
        for description, alteree in alterer(clause):
            formule = reunir("et", [*clauses[:rang], alteree, *clauses[rang + 1 :]])
            if (latex := formule.latex) not in trouvees and latex != arbre.latex:
                vues[description] += 1
                nom = description + f" ({vues[description]})" * (vues[description] > 1)
                trouvees[latex] = Variante(nom, latex, clause, alteree, formule, macros)
    return list(trouvees.values())
