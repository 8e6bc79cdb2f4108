"""Les fautes de frappe plausibles d'une formule, que ses tables doivent savoir réfuter.

On laisse de côté celles qui, par construction, diraient la même chose ou une chose plus faible.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from livre.notation import katex
from livre.notation.approximations import est_un_reste
from livre.notation.arbre import Noeud, elements, grouper, noeud, nommee, noyau, orner, reunir
from livre.notation.erreurs import Faux, Illisible
from livre.notation.relations import essayer
from livre.notation.tables import canonique

CONTRAIRES = {"<": ">", ">": "<", r"\leq": r"\geq", r"\geq": r"\leq", r"\neq": "="}
CONTRAIRES |= {r"\in": r"\notin", r"\notin": r"\in"}
EGALITES = ("=", r"\approx", r"\leftarrow")
ZEROS = ("0", r"\mathbf{0}", r"\vec{0}")
NEUTRES = ("1", r"\mathbf{1}", r"\mathbb{1}", "I", r"\mathbf{I}")
ENSEMBLES = ("extension", "entiers", "comprehension")
UN = Noeud("nombre", "1")
Alterations = Iterator[tuple[str, Noeud]]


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


def alterer(arbre: Noeud, macros: katex.Macros) -> list[Variante]:
    clauses = list(elements(arbre, "et"))
    variantes: dict[str, Variante] = {}
    vues: Counter[str] = Counter()
    for rang, clause in enumerate(clauses):
        for description, alteree in _enonce(clause):
            latex = reunir("et", [*clauses[:rang], alteree, *clauses[rang + 1 :]]).latex
            if latex not in variantes and latex != arbre.latex:
                vues[description] += 1
                numero = f" ({vues[description]})" * (vues[description] > 1)
                variantes[latex] = Variante(description + numero, latex, alteree, macros)
    return list(variantes.values())


def _dans(arbre: Noeud, rang: int, alterations: Iterable[tuple[str, Noeud]]) -> Alterations:
    """Les altérations d'un enfant, remises à sa place."""
    for description, enfant in alterations:
        yield description, arbre.avec(*arbre.enfants[:rang], enfant, *arbre.enfants[rang + 1 :])


def _sans(arbre: Noeud, rang: int) -> Noeud:
    restants = [*arbre.enfants[:rang], *arbre.enfants[rang + 1 :]]
    return restants[0] if len(restants) == 1 else arbre.avec(*restants)


def _enonce(arbre: Noeud) -> Alterations:
    if arbre.genre == "chaine":
        yield from _sens(arbre)
        yield from _membres(arbre)
    elif arbre.genre == "signature":
        yield from _dans(arbre, 2, _ensemble(arbre.enfants[2]))
    elif arbre.genre in ("et", "pourtout"):
        for rang in range(arbre.genre == "pourtout", len(arbre.enfants)):
            yield from _dans(arbre, rang, _enonce(arbre.enfants[rang]))


def _sens(chaine: Noeud) -> Alterations:
    for rang, signe in enumerate(chaine.enfants):
        if signe.genre == "relation" and (contraire := CONTRAIRES.get(signe.texte)):
            description = f"{contraire} au lieu de {signe.texte}"
            yield from _dans(chaine, rang, [(description, replace(signe, texte=contraire))])


def _membres(chaine: Noeud) -> Alterations:
    """On ne change que les membres d'une égalité : une inégalité pourrait en être affaiblie."""
    enfants = chaine.enfants
    for rang in range(0, len(enfants), 2):
        membre, avant = enfants[rang], enfants[rang - 1].texte if rang else ""
        egaux = _egaux(enfants, rang)
        nul = any(egal.latex in ZEROS for egal in egaux)
        if avant == r"\in":
            yield from _dans(chaine, rang, _ensemble(membre))
        elif egaux[1:]:
            yield from _dans(chaine, rang, _expression(membre, signe=not nul, echelle=not nul))
            simple = membre.genre not in ("somme", "oppose", *ENSEMBLES) and not est_un_reste(
                membre
            )
            if avant in EGALITES and simple and not nul:
                yield from _dans(chaine, rang, [_changer_le_signe(membre)])
            elif avant in EGALITES and membre.latex in ZEROS:
                yield from _dans(chaine, rang, [(f"1 au lieu de {membre.latex}", UN)])


def _egaux(enfants: tuple[Noeud, ...], rang: int) -> tuple[Noeud, ...]:
    debut = fin = rang
    while debut and enfants[debut - 1].texte in EGALITES:
        debut -= 2
    while enfants[fin + 1 :] and enfants[fin + 1].texte in EGALITES:
        fin += 2
    return enfants[debut : fin + 1 : 2]


def _ensemble(arbre: Noeud) -> Alterations:
    if arbre.genre == "scripts" and arbre.enfants[0].texte.startswith(r"\mathbb"):
        _, bas, haut = arbre.enfants
        if haut and haut.genre != "marque":
            yield from _dans(
                arbre,
                2,
                [_decaler(haut, 1)]
                if haut.genre != "produit"
                else _dans(haut, 1, [_decaler(haut.enfants[1], 1)]),
            )
        if bas.latex in ("+", r"\geq0", ">0"):
            yield from _dans(arbre, 1, [(f"<0 au lieu de {bas.latex}", Noeud("marque", "<0"))])


def _decaler(borne: Noeud, pas: int) -> tuple[str, Noeud]:
    if borne.latex.isdecimal() and int(borne.latex) + pas >= 0:
        nouvelle = Noeud("nombre", str(int(borne.latex) + pas))
    else:
        nouvelle = noeud("somme", *elements(borne, "somme"), UN if pas > 0 else noeud("oppose", UN))
    return f"{nouvelle.latex} au lieu de {borne.latex}", nouvelle


def _changer_le_signe(terme: Noeud) -> tuple[str, Noeud]:
    if terme.genre == "oppose":
        return f"+ devant {terme.enfants[0].latex}", terme.enfants[0]
    return f"- devant {terme.latex}", noeud("oppose", terme)


def _expression(
    arbre: Noeud, signe: bool = True, echelle: bool = True, variable: str = ""
) -> Alterations:
    """Sans `signe` ou sans `echelle`, le signe ou la taille de l'expression n'importe pas.

    Sous une dérivée par rapport à une `variable`, ses termes constants n'importent pas non plus.
    """
    enfants = arbre.enfants

    def descendre(rang: int, **contexte: Any) -> Alterations:
        return _dans(arbre, rang, _expression(enfants[rang], **contexte))

    herite = {"signe": signe, "echelle": echelle}
    match arbre.genre:
        case "somme":
            for rang, terme in enumerate(enfants):
                nu = terme.enfants[0] if terme.genre == "oppose" else terme
                constant = variable and variable not in nu.latex
                if not (est_un_reste(nu) or nu.latex in ZEROS or constant):
                    yield from _dans(arbre, rang, [_changer_le_signe(terme)])
                    yield f"sans le terme {nu.latex}", _sans(arbre, rang)
                    yield from descendre(rang, signe=terme is nu)
        case "oppose":
            yield from [_changer_le_signe(arbre)] * signe
            yield from descendre(0, signe=False, echelle=echelle)
        case "suite" | "produit" if not est_un_reste(arbre):
            for rang, facteur in enumerate(enfants):
                if echelle and _facultatif(arbre, rang):
                    role = "la fonction" if nommee(facteur) else "le facteur"
                    yield f"sans {role} {facteur.latex}", _sans(arbre, rang)
                appel = (
                    arbre.genre == "suite" and rang and noyau(enfants[rang - 1]).genre == "symbole"
                )
                if not (
                    facteur.genre == "fraction"
                    and facteur.enfants[0] == UN
                    and not facteur.enfants[1].enfants
                ):
                    yield from descendre(rang, **({} if appel else herite))
        case "fraction":
            haut, bas = enfants
            if echelle and bas != UN:
                yield (
                    f"sans le dénominateur {bas.latex}",
                    grouper(haut) if haut.genre in ("somme", "oppose") else haut,
                )
            yield from descendre(0, **herite)
            yield from descendre(1) if echelle else ()
        case "scripts":
            yield from _scripts(arbre, echelle)
        case "operateur" if "arg" not in arbre.texte:
            yield from _bornes(arbre)
            yield from descendre(2, **herite)
        case "derivee" | "derivation":
            yield from descendre(
                0,
                variable=noyau(enfants[1]).latex if enfants[1].genre == "symbole" else "",
                **herite,
            )
        case "cas":
            for rang, ligne in enumerate(enfants):
                valeur, condition = ligne.enfants
                alterations = [
                    *_dans(ligne, 0, _expression(valeur)),
                    *_dans(ligne, 1, _sens(condition)),
                ]
                if valeur.genre not in ("somme", "oppose"):
                    autre = (
                        (f"1 au lieu de {valeur.latex}", UN)
                        if valeur.latex in ZEROS
                        else _changer_le_signe(valeur)
                    )
                    alterations += _dans(ligne, 0, [autre])
                yield from _dans(arbre, rang, alterations)
        case "absolue" | "norme":
            yield from descendre(0, signe=False, echelle=echelle)
        case "groupe" if not enfants[1:]:
            yield from descendre(0, variable=variable, **herite)
        case (
            "groupe"
            | "matrice"
            | "ligne"
            | "racine"
            | "scalaire"
            | "accolade"
            | "liste"
            | "binome"
            | "factorielle"
            | "plancher"
            | "plafond"
        ):
            for rang in range(len(enfants)):
                yield from descendre(rang)


def _facultatif(produit: Noeud, rang: int) -> bool:
    """Sans ce facteur, la formule dit-elle autre chose, et se calcule-t-elle encore ?"""
    facteur, avant = produit.enfants[rang], produit.enfants[rang - 1]
    if facteur.latex in NEUTRES or any(autre.latex in ZEROS for autre in produit.enfants):
        return False
    if produit.genre == "produit":
        return rang == 1 or produit.texte != "/"
    groupe = noyau(facteur)
    if groupe.genre == "groupe" and rang:
        return (
            not nommee(avant)
            and [e.genre for e in groupe.enfants] == ["somme"]
            and avant.genre != "scripts"
        )
    suivant = noyau(produit.enfants[rang + 1]) if produit.enfants[rang + 1 :] else facteur
    return not (rang and nommee(avant)) and not (suivant.genre == "groupe" and suivant.enfants[1:])


def _scripts(arbre: Noeud, echelle: bool) -> Alterations:
    base, bas, haut = arbre.enfants
    pair = haut.genre == "nombre" and haut.texte[-1] in "02468"
    yield from _dans(arbre, 0, _expression(base, signe=not pair, echelle=echelle))
    if haut.genre == "nombre" and haut != UN and echelle:
        yield f"sans l'exposant de {arbre.latex}", orner(base, bas)
    yield from _dans(arbre, 1, _expression(bas))
    if haut.genre != "groupe" and echelle:
        yield from _dans(arbre, 2, _expression(haut))


def _bornes(arbre: Noeud) -> Alterations:
    """Les bornes se resserrent : en s'écartant, elles sortiraient seulement des tableaux."""
    domaine, fin, corps = arbre.enfants
    if fin:
        yield from _dans(arbre, 1, [_decaler(fin, -1)])
    if domaine.genre != "chaine":
        return
    indice, signe, debut = domaine.enfants[:3]
    if domaine.enfants[3:]:
        yield from _dans(arbre, 0, _dans(domaine, 0, [_decaler(indice, 1)]))
        yield from _dans(
            arbre, 0, _dans(domaine, len(domaine.enfants) - 1, [_decaler(domaine.enfants[-1], -1)])
        )
    elif signe.texte == "=":
        facteurs = [f.enfants[0] if f.genre == "scripts" else f for f in elements(corps, "suite")]
        neutre = {r"\sum": "0", r"\prod": "1"}.get(
            arbre.texte
        ) == debut.latex and indice in facteurs
        yield from _dans(arbre, 0, _dans(domaine, 2, [_decaler(debut, 1)] * (not neutre)))
    elif signe.texte != r"\in":
        yield from _dans(arbre, 0, [(f"sans la condition {domaine.latex}", indice)])
