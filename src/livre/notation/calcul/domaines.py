"""Les valeurs que prennent les variables d'une somme, d'un maximum ou d'un ∀."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from livre.notation.arbre import Noeud, elements, variables
from livre.notation.calcul.comparaisons import INEGALITES
from livre.notation.calcul.conditions import maillons, remplie
from livre.notation.calcul.ensembles import ensemble
from livre.notation.calcul.indices import Rang
from livre.notation.calcul.mesures import axes, entier
from livre.notation.calcul.parties import Partie, finie, intervalle, uplets
from livre.notation.calcul.portee import Essai, Portee
from livre.notation.echecs import Faux, Illisible, Imprecis, Inconnu, refus

Corps = Callable[[Portee], object]
CROISSANTS = ("<", r"\leq")


def parcourir(
    portee: Portee, domaine: Noeud, fin: Noeud, corps: Corps, reperes: Sequence[float] | None = None
) -> Iterator[Portee]:
    """Une portée pour chaque valeur des variables.

    Une variable sans bornes parcourt les tableaux qu'elle indexe dans le `corps`. Un ensemble
    infini n'est admis qu'avec des `reperes` : on n'en parcourt alors que des points d'essai.
    """
    parties, filtres = _parties(portee, domaine, fin, reperes)
    if reperes is None and not all(p.finie for p in parties.values() if p):
        raise refus("cet ensemble est infini ; donnez-en un fini, ou des bornes")
    points = {motif: list(p.points()) for motif, p in parties.items() if p}
    etendues = _sonder(portee, [m for m, p in parties.items() if not p], points, corps)
    tous = all(p.finie for p in parties.values() if p)
    for variable, relevees in etendues.items():
        cadres = [f for f in filtres if f.enfants[3:] and variable in variables(f)]
        if relevees and cadres:  # ∀ 1 ≤ k ≤ n : des entiers, puisque k est un indice
            points[variable] = list(_encadrement(portee, cadres[0]).points())
        elif relevees:
            points[variable] = [Rang(k, relevees) for k in _etendue(variable, relevees)]
        else:
            points[variable], tous = _sans_tableau(portee, variable, filtres, reperes), False
    portee = replace(portee, echantillon=not tous)
    for valeurs in uplets(list(points.values()), tous):
        liee = _lier(portee, dict(zip(points, valeurs, strict=True)))
        try:
            retenue = all(remplie(liee, filtre) for filtre in filtres)
        except Imprecis:
            if tous:
                raise
            continue  # un point d'essai que l'arrondi met sur la frontière
        if retenue:
            yield liee
    for variable, relevees in etendues.items():
        if relevees:
            _etendue(variable, relevees)


def _parties(
    portee: Portee, domaine: Noeud, fin: Noeud, reperes: Sequence[float] | None
) -> tuple[dict[Noeud, Partie | None], list[Noeud]]:
    """L'ensemble de chaque variable, quand il est écrit, et les conditions qui restent."""
    parties: dict[Noeud, Partie | None] = {}
    filtres: list[Noeud] = []
    attente: list[Noeud] = []  # dans « i, j ∈ E », i attend l'ensemble de j
    bornee = False
    for lien in elements(domaine, "liste"):
        nouvelles = [v for v in variables(lien) if v not in parties and v in variables(domaine)]
        signes = [e.texte for e in lien.enfants[1::2]] if lien.genre == "chaine" else []
        commune = None
        if not signes:
            attente += nouvelles
        elif nouvelles and signes == [r"\in"]:
            _exiger_des_bornes_fixes(domaine, lien.enfants[2])
            nouvelles, commune = [lien.enfants[0]], ensemble(portee, lien.enfants[2], reperes or ())
        elif nouvelles and signes == ["="]:
            if not fin:
                raise refus("il manque la borne du haut")
            _exiger_des_bornes_fixes(domaine, debut := lien.enfants[2])
            commune = _entiers(entier(portee.valeur(debut)), entier(portee.valeur(fin)))
            bornee = True
        else:
            filtres.append(lien)
            nouvelles += _seconde_variable(portee, lien, pour_tout=reperes is not None)
            if signes[1:] and reperes is None and (nouvelles or attente):
                _exiger_des_bornes_fixes(domaine, lien.enfants[0], lien.enfants[-1])
                commune = _encadrement(portee, lien)
        parties |= dict.fromkeys(nouvelles, commune)
        if signes:
            parties |= dict.fromkeys(attente, commune)
            attente = []
    if fin and not bornee:
        raise refus("il manque la borne du bas, comme dans k=1")
    return parties, filtres


def _exiger_des_bornes_fixes(domaine: Noeud, *bornes: Noeud) -> None:
    """Elles sont calculées avant le parcours, et prendraient dans la table ce qui doit varier."""
    for borne in bornes:
        if any(variable.latex in borne.cites for variable in variables(domaine)):
            conseil = (
                r"cela dépend d'une variable voisine ; écrivez un \sum ou un \forall pour chacune"
            )
            raise Illisible(borne.latex, conseil)


def _seconde_variable(portee: Portee, lien: Noeud, pour_tout: bool) -> list[Noeud]:
    """Dans i ≠ j ou i < j, j varie aussi, sauf s'il a déjà une valeur."""
    i, j = lien.enfants[0].latex, lien.enfants[-1].latex
    if lien.enfants[3:] or len(i + j) != 2 or ord(j) != ord(i) + 1 or j in portee.lies:
        return []
    if pour_tout and j in portee.table:
        raise Illisible(lien.latex, rf"{j} varie-t-il ? Écrivez \forall {j} avant, ou renommez-le")
    return [] if j in portee.table else [lien.enfants[-1]]


def _entiers(debut: int, fin: int) -> Partie:
    if fin < debut - 1:
        raise refus(f"les bornes vont de {debut} à {fin}")
    return finie(range(debut, fin + 1))


def _encadrement(portee: Portee, chaine: Noeud) -> Partie:
    if not all(signe in CROISSANTS for _, signe, _ in maillons(chaine)):
        raise refus(r"écrivez un encadrement croissant, comme 1\leq k\leq n")
    debut, fin = (portee.mesure(chaine.enfants[k]) for k in (0, -1))
    if debut.forme or fin.forme:
        raise refus("les bornes sont des nombres")
    return _entiers(math.floor(debut.valeur), math.ceil(fin.valeur))


def _lier(portee: Portee, valeurs: dict[Noeud, Any]) -> Portee:
    liees: dict[str, Any] = {}
    for motif, valeur in valeurs.items():
        noms = variables(motif)
        if noms[1:] and not (axes(valeur) and len(valeur) == len(noms)):
            raise Illisible(motif.latex, f"chaque élément doit avoir {len(noms)} composantes")
        liees |= zip((nom.latex for nom in noms), valeur if noms[1:] else [valeur], strict=True)
    return portee.lier(liees)


def _sonder(
    portee: Portee, nues: list[Noeud], points: dict[Noeud, list[Any]], corps: Corps
) -> dict[Noeud, set[Sequence[Any]]]:
    """Calcule le corps à blanc, pour relever les axes que parcourt chaque variable sans bornes."""
    etendues: dict[Noeud, set[Sequence[Any]]] = {variable: set() for variable in nues}
    autres = {motif: valeurs[0] for motif, valeurs in points.items() if valeurs}
    obstacle = None
    for rang in range(portee.premier_indice, portee.premier_indice + 3):
        if all(etendues.values()):
            return etendues
        sondes = {v: Rang(rang + k, e, sonde=True) for k, (v, e) in enumerate(etendues.items())}
        try:
            corps(_lier(replace(portee, essai=Essai()), autres | sondes))
        except (Faux, Illisible) as erreur:
            obstacle = erreur
    if isinstance(obstacle, Inconnu) and not all(etendues.values()):
        raise obstacle
    return etendues


def _etendue(variable: Noeud, relevees: set[Sequence[Any]]) -> Sequence[Any]:
    if len({tuple(etendue) for etendue in relevees}) > 1:
        raise Illisible(
            variable.latex, "il indexe des axes d'étendues différentes ; écrivez ses bornes"
        )
    return next(iter(relevees))


def _sans_tableau(
    portee: Portee, variable: Noeud, filtres: list[Noeud], reperes: Sequence[float] | None
) -> list[Any]:
    """Sous un ∀, une variable qui n'indexe rien et qu'on compare est un réel : ∀ x > 0."""
    liens = [
        m for f in filtres for m in maillons(f) if variable in m and m[1] in (*INEGALITES, r"\neq")
    ]
    if reperes is None or not liens:
        raise Illisible(
            variable.latex, "rien ne dit ce qu'il parcourt ; écrivez ses bornes ou son ensemble"
        )
    liees = {v.latex for filtre in filtres for v in variables(filtre)}
    bornes = [portee.mesure(b) for g, _, d in liens for b in (g, d) if not b.libres & liees]
    pres = [float(b.valeur) + d for b in bornes if not b.forme for d in (0, 1e-3, -1e-3, 0.3, -0.3)]
    return list(intervalle(portee, [], reperes=[*reperes, *pres]).points())
