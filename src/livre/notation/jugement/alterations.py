"""Les fautes de frappe plausibles d'une formule, que ses tables doivent savoir réfuter.

On laisse de côté celles qui, par construction, diraient la même chose.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from livre.notation.arbre import Noeud, elements, grouper, noeud, nommee, noyau, orner
from livre.notation.calcul.comparaisons import INEGALITES
from livre.notation.calcul.usuels import ZEROS
from livre.notation.jugement.approximations import est_un_reste

CONTRAIRES = {"<": ">", ">": "<", r"\leq": r"\geq", r"\geq": r"\leq", r"\neq": "="}
CONTRAIRES |= {r"\in": r"\notin", r"\notin": r"\in"}
EGALITES = ("=", r"\approx", r"\leftarrow")
NEUTRES = ("1", r"\mathbf{1}", r"\mathbb{1}", "I", r"\mathbf{I}")
ENSEMBLES = ("extension", "entiers")
TRANSPARENTS = {"groupe", "matrice", "ligne", "liste", "racine", "scalaire", "accolade", "binome"}
TRANSPARENTS |= {"factorielle", "plancher", "plafond"}
UN = Noeud("nombre", "1")
Alterations = Iterator[tuple[str, Noeud]]


def _dans(arbre: Noeud, rang: int, alterations: Iterable[tuple[str, Noeud]]) -> Alterations:
    """Les altérations d'un enfant, remises à sa place."""
    for description, enfant in alterations:
        yield description, arbre.avec(*arbre.enfants[:rang], enfant, *arbre.enfants[rang + 1 :])


def _sans(arbre: Noeud, rang: int) -> Noeud:
    restants = [*arbre.enfants[:rang], *arbre.enfants[rang + 1 :]]
    return restants[0] if len(restants) == 1 else arbre.avec(*restants)


def alterer(arbre: Noeud) -> Alterations:
    """Chaque altération d'une clause, avec sa description."""
    if arbre.genre == "chaine":
        yield from _sens(arbre)
        yield from _membres(arbre)
    elif arbre.genre == "signature":
        arrivee = arbre.enfants[2]
        dehors = noeud("produit", Noeud("symbole", r"\mathbb{R}"), arrivee, texte=r"\setminus")
        yield from _dans(arbre, 2, [*_ensemble(arrivee)] or [(f"hors de {arrivee.latex}", dehors)])
    elif arbre.genre in ("et", "pourtout"):
        for rang in range(arbre.genre == "pourtout", len(arbre.enfants)):
            yield from _dans(arbre, rang, alterer(arbre.enfants[rang]))


def _sens(chaine: Noeud) -> Alterations:
    for rang, signe in enumerate(chaine.enfants):
        if signe.genre == "relation" and (contraire := CONTRAIRES.get(signe.texte)):
            description = f"{contraire} au lieu de {signe.texte}"
            yield from _dans(chaine, rang, [(description, replace(signe, texte=contraire))])


def _membres(chaine: Noeud) -> Alterations:
    enfants = chaine.enfants
    for rang in range(0, len(enfants), 2):
        membre, avant = enfants[rang], enfants[rang - 1].texte if rang else ""
        egaux = _egaux(enfants, rang)
        nul = any(egal.latex in ZEROS for egal in egaux)
        if avant == r"\in":
            yield from _dans(chaine, rang, _ensemble(membre))
        elif avant == "=" and membre.genre in ENSEMBLES:
            yield from _dans(chaine, rang - 1, [(r"\neq au lieu de =", Noeud("relation", r"\neq"))])
        elif egaux[1:]:
            yield from _descendre(chaine, rang, Contexte(signe=not nul, echelle=not nul))
            simple = membre.genre not in ("somme", "oppose") and not est_un_reste(membre)
            if avant in EGALITES and simple and (not nul or membre.latex in ZEROS):
                yield from _dans(chaine, rang, [_changer_le_signe(membre)])
        elif all(signe.texte in INEGALITES for signe in enfants[1::2]):
            nul = len(enfants) == 3 and any(e.latex in ZEROS for e in enfants)
            yield from _descendre(chaine, rang, Contexte(echelle=not nul))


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
        if haut.genre == "produit":
            yield from _dans(arbre, 2, _dans(haut, 1, [_decaler(haut.enfants[1], 1)]))
        elif haut and haut.genre != "marque":
            yield from _dans(arbre, 2, [_decaler(haut, 1)])
        if bas.latex in ("+", r"\geq0", ">0"):
            yield from _dans(arbre, 1, [(f"<0 au lieu de {bas.latex}", Noeud("marque", "<0"))])


def _decaler(borne: Noeud, pas: int) -> tuple[str, Noeud]:
    if borne.latex.isdecimal() and int(borne.latex) + pas >= 0:
        nouvelle = Noeud("nombre", str(int(borne.latex) + pas))
    else:
        nouvelle = noeud("somme", *elements(borne, "somme"), UN if pas > 0 else noeud("oppose", UN))
    return f"{nouvelle.latex} au lieu de {borne.latex}", nouvelle


def _changer_le_signe(terme: Noeud) -> tuple[str, Noeud]:
    if terme.latex in ZEROS:
        return f"1 au lieu de {terme.latex}", UN
    if terme.genre == "oppose":
        return f"+ devant {terme.enfants[0].latex}", terme.enfants[0]
    return f"- devant {terme.latex}", noeud("oppose", terme)


class Contexte(NamedTuple):
    """Ce qui, d'une expression, compte pour la relation où elle est."""

    signe: bool = True  # pas dans une valeur absolue
    echelle: bool = True  # pas en face d'un zéro
    variable: str = ""  # sous une dérivée, seuls comptent les termes qui la contiennent


TOUT = Contexte()


def _descendre(arbre: Noeud, rang: int, contexte: Contexte = TOUT) -> Alterations:
    return _dans(arbre, rang, _expression(arbre.enfants[rang], contexte))


def _expression(arbre: Noeud, contexte: Contexte = TOUT) -> Alterations:
    herite = contexte._replace(variable="")
    match arbre.genre:
        case "somme":
            yield from _termes(arbre, contexte.variable)
        case "oppose" | "absolue" | "norme":
            yield from [_changer_le_signe(arbre)] * (contexte.signe and arbre.genre == "oppose")
            yield from _descendre(arbre, 0, herite._replace(signe=False))
        case "suite" | "produit" if not est_un_reste(arbre):
            yield from _facteurs(arbre, herite)
        case "fraction":
            haut, bas = arbre.enfants
            yield from _descendre(arbre, 0, herite)
            if contexte.echelle and bas != UN:
                seul = grouper(haut) if haut.genre in ("somme", "oppose", "produit") else haut
                yield f"sans le dénominateur {bas.latex}", seul
                yield from _descendre(arbre, 1)
        case "scripts":
            yield from _scripts(arbre, contexte.echelle)
        case "operateur" if "arg" not in arbre.texte:
            yield from _bornes(arbre)
            yield from _descendre(arbre, 2, herite)
        case "derivee" | "derivation":
            yield from _descendre(arbre, 0, herite._replace(variable=arbre.enfants[1].texte))
        case "cas":
            for rang, ligne in enumerate(arbre.enfants):
                yield from _dans(arbre, rang, _cas(ligne))
        case "groupe" if not arbre.enfants[1:]:
            yield from _descendre(arbre, 0, contexte)
        case genre if genre in TRANSPARENTS:
            for rang in range(len(arbre.enfants)):
                yield from _descendre(arbre, rang)


def _termes(somme: Noeud, variable: str) -> Alterations:
    for rang, terme in enumerate(somme.enfants):
        nu = terme.enfants[0] if terme.genre == "oppose" else terme
        if variable in nu.latex and not (est_un_reste(nu) or nu.latex in ZEROS):
            yield from _dans(somme, rang, [_changer_le_signe(terme)])
            yield f"sans le terme {nu.latex}", _sans(somme, rang)
            yield from _descendre(somme, rang, Contexte(signe=terme is nu))


def _cas(ligne: Noeud) -> Alterations:
    valeur, condition = ligne.enfants
    yield from _descendre(ligne, 0)
    if valeur.genre not in ("somme", "oppose"):
        yield from _dans(ligne, 0, [_changer_le_signe(valeur)])
    yield from _dans(ligne, 1, _sens(condition))


def _facteurs(produit: Noeud, contexte: Contexte) -> Alterations:
    for rang, facteur in enumerate(produit.enfants):
        if contexte.echelle and _facultatif(produit, rang):
            role = "la fonction" if nommee(facteur) else "le facteur"
            yield f"sans {role} {facteur.latex}", _sans(produit, rang)
        avant = noyau(produit.enfants[rang - 1])
        argument = produit.genre == "suite" and rang and avant.genre == "symbole"
        # Ôter le dénominateur de 1/n, c'est ôter le facteur.
        haut, *bas = facteur.enfants if facteur.genre == "fraction" else [facteur]
        if haut != UN or any(b.enfants for b in bas):
            yield from _descendre(produit, rang, TOUT if argument else contexte)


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
    yield from _descendre(arbre, 0, Contexte(signe=not pair, echelle=echelle))
    if haut.genre == "nombre" and haut != UN and echelle:
        yield f"sans l'exposant de {arbre.latex}", orner(base, bas)
    yield from _descendre(arbre, 1)
    if haut.genre != "groupe" and echelle:
        yield from _descendre(arbre, 2)


def _bornes(arbre: Noeud) -> Alterations:
    """Les bornes se resserrent : en s'écartant, elles sortiraient seulement des tableaux."""
    domaine, fin, corps = arbre.enfants
    if fin:
        yield from _dans(arbre, 1, [_decaler(fin, -1)])
    if domaine.genre != "chaine":
        return
    indice, signe, debut = domaine.enfants[:3]
    if domaine.enfants[3:]:
        for rang, pas in ((0, 1), (len(domaine.enfants) - 1, -1)):
            yield from _dans(arbre, 0, _dans(domaine, rang, [_decaler(domaine.enfants[rang], pas)]))
    elif signe.texte == "=":
        facteurs = [f.enfants[0] if f.genre == "scripts" else f for f in elements(corps, "suite")]
        neutre = (arbre.texte, debut.latex) in ((r"\sum", "0"), (r"\prod", "1"))
        if not (neutre and indice in facteurs):
            yield from _dans(arbre, 0, _dans(domaine, 2, [_decaler(debut, 1)]))
    elif signe.texte != r"\in":
        yield from _dans(arbre, 0, [(f"sans la condition {domaine.latex}", indice)])
