"""Des facteurs côte à côte : la table dit lesquels sont des fonctions, et s'appliquent."""

from collections.abc import Sequence
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from livre.notation.arbre import Noeud, elements, nommee, noyau, reunir
from livre.notation.calcul.mesures import (
    Mesure,
    Uplet,
    assembler,
    avec_erreur,
    brut,
    mesurer,
    multiplier,
)
from livre.notation.calcul.portee import Portee, Regles
from livre.notation.calcul.tables import tranches
from livre.notation.calcul.usuels import Fonction
from livre.notation.echecs import Illisible, Imprecis, au_signe, refus


class Facteur(NamedTuple):
    valeur: Any
    ecriture: tuple[Noeud, ...]
    nu: bool = False  # une fonction et son argument sans parenthèses, comme ln x


def appeler(fonction: Any, arguments: Sequence[Any]) -> Any:
    if isinstance(fonction, Fonction):
        return fonction(*arguments)
    depassements: list[object] = []
    try:
        with np.errstate(
            over="call", under="call", call=lambda *alerte: depassements.append(alerte)
        ):
            resultat = fonction(*map(brut, arguments))
    except Exception as erreur:
        genre = Imprecis if isinstance(erreur, OverflowError) else Illisible
        cause = f"{type(erreur).__name__} : {erreur}"
        raise refus(f"la fonction de la table échoue ({cause})", genre) from erreur
    if not isinstance(resultat, float | np.floating | np.ndarray):
        return resultat
    resultat = brut(resultat)
    if np.asarray(resultat).dtype.kind != "f":
        return resultat
    if not np.isfinite(resultat).all():
        genre = Imprecis if depassements else Illisible
        raise refus("la fonction de la table donne nan ou l'infini, ce qui ne prouve rien", genre)
    if depassements and not np.any(resultat):
        raise refus("la fonction de la table sort de ce que les flottants représentent", Imprecis)
    if any(isinstance(a, Mesure) for a in arguments):
        return avec_erreur(mesurer(resultat), fonction, arguments)
    return resultat


def facteurs(portee: Portee, arbre: Noeud) -> list[Facteur]:
    restants = [arbre] if portee.connait(arbre) else list(elements(arbre, "suite"))
    while restants[2:]:
        suite = reunir("suite", restants)
        cles = ((d, f) for d, f in tranches(suite) if portee.connait(suite.avec(*restants[d:f])))
        if not (tranche := next(cles, None)):
            break
        restants[slice(*tranche)] = [suite.avec(*restants[slice(*tranche)])]
    lus: list[Facteur] = []
    while restants:
        lus.append(_facteur(portee, restants))
    return lus


def _facteur(portee: Portee, restants: list[Noeud]) -> Facteur:
    """Retire de `restants` un facteur, et ses arguments si c'est une fonction."""
    ecriture = [tete := restants.pop(0)]
    valeur = portee.valeur(tete)
    if restants and not callable(valeur) and noyau(tete).genre == "symbole":
        _refuser_un_faux_appel(portee, tete, restants[0])
    while restants and callable(valeur):
        groupe = noyau(restants[0])
        if groupe.genre != "groupe" and restants[0].genre != "extension":
            return _sans_parentheses(portee, Facteur(valeur, tuple(ecriture)), restants)
        appel = Noeud("resultat", reunir("suite", [*ecriture, groupe]).latex)
        with au_signe(appel.texte):
            _refuser_deux_sens(portee, tete, groupe)
            valeur = appeler(valeur, [_argument(portee, enfant) for enfant in groupe.enfants])
        ecriture.append(restants.pop(0))
        # Dans f(t)^2 et f(z)_k, le script porte sur le résultat.
        valeur = portee.lier({appel.texte: valeur}).valeur(_greffer(ecriture[-1], appel))
    return Facteur(valeur, tuple(ecriture))


def _argument(portee: Portee, arbre: Noeud) -> Any:
    """Dans f(x) = 0, seule l'erreur de x dit si f(x) est négligeable."""
    valeur = portee.valeur(arbre)
    flottant = isinstance(valeur, float | np.ndarray) and np.asarray(valeur).dtype == float
    if portee.face_a_zero and flottant and mesurer(valeur).forme == np.shape(valeur):
        return mesurer(valeur)
    return valeur


def _greffer(arbre: Noeud, nouveau: Noeud) -> Noeud:
    if noyau(arbre) is arbre:
        return nouveau
    return arbre.avec(_greffer(arbre.enfants[0], nouveau), *arbre.enfants[1:])


def _sans_parentheses(portee: Portee, fonction: Facteur, restants: list[Noeud]) -> Facteur:
    signe = reunir("suite", [*fonction.ecriture, *restants]).latex
    if nommee(fonction.ecriture[0]):
        argument = _facteur(portee, restants)
        if not restants or nommee(restants[0]):
            valeur = appeler(fonction.valeur, [argument.valeur])
            return Facteur(valeur, fonction.ecriture + argument.ecriture, nu=True)
    raise Illisible(signe, "où s'arrête l'argument de la fonction ? Mettez-le entre parenthèses")


def _refuser_un_faux_appel(portee: Portee, nom: Noeud, suivant: Noeud) -> None:
    groupe = noyau(suivant)
    if groupe.genre != "groupe" or r"\top" in suivant.cites - groupe.cites:
        return
    seul = noyau(groupe.enfants[0]).genre == "symbole" and groupe.enfants[0].genre != "scripts"
    base = noyau(nom)
    fonction = not portee.connait(nom) and portee.connait(base) and callable(portee.valeur(base))
    if groupe.texte[0] == "(" and (seul or fonction or groupe.enfants[1:]):
        conseil = (
            rf"la table ne fait pas de {nom.latex} une fonction ; pour un produit, écrivez \times"
        )
        raise Illisible(nom.latex + groupe.latex, conseil)


def _refuser_deux_sens(portee: Portee, nom: Noeud, groupe: Noeud) -> None:
    """P(a | b) et P(a, b) feraient le même appel."""
    signes = groupe.texte[1:-1].replace(";", ",")
    if portee.appels.setdefault((nom.latex, len(groupe.enfants)), signes) != signes:
        raise refus("une même fonction sert avec et sans barre ; donnez une clé à chaque terme")


def multiplier_tous(lus: Sequence[Facteur]) -> Any:
    if len(lus) == 1:
        return lus[0].valeur
    return reduce(multiplier, (mesurer(facteur.valeur) for facteur in lus))


def _groupe(portee: Portee, arbre: Noeud) -> Any:
    if not arbre.enfants[1:]:
        return portee.valeur(arbre.enfants[0])
    if r"\mid" in arbre.texte:
        raise refus("une barre ne sépare que les arguments d'une fonction")
    if arbre.texte[0] == "(":
        return Uplet(map(portee.valeur, arbre.enfants))
    blocs = [portee.mesure(enfant) for enfant in arbre.enfants]  # [u, v] les met bout à bout
    if any(len(bloc.forme) > 1 for bloc in blocs):
        raise refus("assemblez des matrices avec pmatrix")
    return assembler([[bloc] for bloc in blocs])


REGLES: Regles = {
    "suite": lambda portee, arbre: multiplier_tous(facteurs(portee, arbre)),
    "groupe": _groupe,
}
