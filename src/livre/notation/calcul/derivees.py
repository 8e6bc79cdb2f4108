"""Les écritures d'une dérivée : f', ∇f, ∂f/∂x, d/dx. La table peut aussi la donner."""

import inspect
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from livre.notation.arbre import Noeud, elements, grouper, noyau, reunir
from livre.notation.calcul.applications import appeler, facteurs
from livre.notation.calcul.comparaisons import egales
from livre.notation.calcul.differences import deriver, pente
from livre.notation.calcul.indices import choisir, position, rangs
from livre.notation.calcul.mesures import Mesure, Uplet, axes, mesurer, terme_a_terme
from livre.notation.calcul.portee import Essai, Portee, Regles
from livre.notation.calcul.tables import en_gras, noms_possibles
from livre.notation.calcul.usuels import Fonction
from livre.notation.echecs import Inconnu, refus


def derivee_de_fonction(fonction: Any) -> Fonction:
    """f' : sur un tableau, la dérivée d'une fonction qui traite chaque coordonnée à part."""

    def f(x: Mesure) -> Mesure:
        return mesurer(appeler(fonction, [x]))

    def derivee(argument: Any) -> Mesure:
        x = mesurer(argument)
        pentes = pente(f, x, 1.0)
        if x.forme:
            u = mesurer(np.random.default_rng(0).uniform(0.5, 1.5, x.forme))
            if pentes.forme != x.forme or not egales(
                pente(f, x, u.valeur), terme_a_terme(pentes, u)
            ):
                raise refus(r"cette fonction mêle les coordonnées ; écrivez \nabla ou \partial")
        return pentes

    return Fonction(derivee)


def _gradient(portee: Portee, arbre: Noeud) -> Fonction:
    fonction = portee.valeur(arbre.enfants[0])
    if not callable(fonction):
        raise Inconnu(arbre.latex)

    def gradient(*point: Any) -> Mesure:
        def f(x: Mesure) -> Mesure:
            image = mesurer(
                appeler(
                    fonction, [choisir(x, k, 0) for k in range(len(point))] if point[1:] else [x]
                )
            )
            if image.forme:
                raise refus("un gradient est celui d'une fonction à valeurs réelles")
            return image

        return deriver(f, mesurer(Uplet(point) if point[1:] else point[0]))

    if arbre.texte == r"\nabla":
        return Fonction(gradient, None)
    return Fonction(lambda argument: deriver(gradient, mesurer(argument)))


def _variable(portee: Portee, variable: Noeud) -> tuple[Noeud, tuple[int, ...]]:
    """Le nom de ce qui varie, et la place de la coordonnée quand on dérive par rapport à z_k."""
    if variable.genre == "scripts" and not portee.connait(variable):
        for nom, bas, haut in noms_possibles(variable):
            for tableau in (nom, *en_gras(nom)):
                if (
                    bas
                    and not haut
                    and portee.connait(tableau)
                    and (x := portee.mesure(tableau)).forme
                ):
                    indices, debut = rangs(portee, x, bas), portee.premier_indice
                    if len(indices) == len(x.forme):
                        etendues = (range(debut, debut + n) for n in x.forme)
                        return tableau, tuple(map(position, indices, etendues))
    if not portee.connait(variable):
        raise Inconnu(variable.latex)
    return variable, ()


def _deriver(portee: Portee, corps: Noeud, variables: Sequence[Noeud], ecriture: Noeud) -> Mesure:
    if not variables:
        return portee.mesure(corps)
    nom, place = _variable(portee, variables[0])
    x = portee.mesure(nom)

    def f(point: Mesure) -> Mesure:
        return _deriver(portee.lier({nom.latex: point}), corps, variables[1:], ecriture)

    _exiger_la_dependance(portee, corps, nom, ecriture)
    if not place:
        return deriver(f, x)
    direction = np.zeros(x.forme)
    direction[place] = 1
    return pente(f, x, direction)


def _exiger_la_dependance(portee: Portee, corps: Noeud, nom: Noeud, ecriture: Noeud) -> None:
    """Le corps doit lire ce nom : un nombre de la table ne dit pas de quoi il dépend."""
    table = {**portee.table, nom.latex: portee.valeur(nom)}
    lies = {cle: valeur for cle, valeur in portee.lies.items() if cle != nom.latex}
    espion = replace(portee, essai=Essai(), table=table, lies=lies)
    espion.valeur(corps)
    lus = espion.essai.lus
    if corps.libres and nom.latex not in lus:
        conseil = f"{nom.latex} n'y paraît pas ; donnez à la table la dérivée, ou une fonction"
        raise Inconnu(ecriture.latex, conseil)
    for cle, valeur in lus.items():
        tableaux = axes(valeur) or axes(table[nom.latex])
        voisine = cle != nom.latex and _lettre(cle) == _lettre(nom.latex) and not callable(valeur)
        coordonnee = not (axes(valeur) and axes(table[nom.latex])) and "_" in cle + nom.latex
        racine = nom.enfants and cle == nom.enfants[0].latex and cle in nom.cites  # σ sous ∂/∂σ²
        if racine or (voisine and tableaux and (coordonnee or "_" not in cle + nom.latex)):
            raise refus(f"{cle} varie-t-il avec {nom.latex} ? N'en donnez qu'un à la table")


def _lettre(cle: str) -> str:
    """Une clé sans son gras ni son indice."""
    return re.sub(r"\\mathbf|\\boldsymbol|_\{[^{}]*\}|[{}]", "", cle)


def _parametres(fonction: Any, connu: Callable[[Noeud], bool]) -> list[Noeud]:
    """Les symboles qui portent les noms des paramètres d'une fonction, s'ils sont connus."""
    with suppress(TypeError, ValueError):
        noms = [
            p.name for p in inspect.signature(fonction).parameters.values() if p.default is p.empty
        ]
        symboles = [Noeud("symbole", nom if len(nom) == 1 else f"\\{nom}") for nom in noms]
        if symboles[1:]:  # L(w, b), où la table a w en gras
            symboles = [next(filter(connu, (s, *en_gras(s))), s) for s in symboles]
        if all(map(connu, symboles)):
            return symboles
    return []


def _derivee(portee: Portee, arbre: Noeud) -> Any:
    corps, *variables = arbre.enfants
    if arbre.texte == "d" and portee.connait(Noeud("symbole", "d")):
        raise refus(r"d a une valeur ; écrivez \mathrm{d} pour une dérivée, \times pour un produit")
    if arbre.genre == "derivation":
        tete, *suite = elements(corps, "suite")
        if suite and portee.connait(nom := arbre.avec(tete, *variables)):
            return portee.valeur(reunir("suite", [nom, *suite]))
        premier, *autres = facteurs(portee, corps)
        if autres and noyau(premier.ecriture[-1]).genre == "groupe":
            raise refus("où s'arrête ce qu'on dérive ? Mettez-le entre crochets")
    if not callable(fonction := portee.valeur(corps)):
        return _deriver(portee, corps, variables, arbre)

    # ∂f/∂x, où f est une fonction : ses paramètres disent où est x.
    parametres = _parametres(fonction, portee.connait) or [_variable(portee, variables[0])[0]]
    return _deriver(portee, reunir("suite", [corps, grouper(*parametres)]), variables, arbre)


def _en_un_point(portee: Portee, arbre: Noeud) -> Any:
    """∂f/∂x (a, b) si f est une fonction ; sinon, un produit."""
    derivee, point = arbre.enfants
    corps, *variables = derivee.enfants
    if portee.connait(derivee) or not callable(fonction := portee.valeur(corps)):
        return portee.valeur(reunir("suite", [derivee, point]))
    noms = [_variable(portee, v)[0] if v.genre == "scripts" else v for v in variables]
    parametres = _parametres(fonction, lambda _: True)
    if not set(noms) <= set(parametres):
        if set(noms) <= set(point.enfants):
            parametres = list(point.enfants)
        else:  # df/dx (a), pour une fonction d'une seule variable qui ne s'appelle pas a
            parametres = noms[:1] if parametres != list(point.enfants) else []
    if len(set(parametres)) != len(point.enfants):
        raise refus("quel argument varie ? Nommez les paramètres de la fonction comme la formule")
    valeurs = {p.latex: portee.valeur(v) for p, v in zip(parametres, point.enfants, strict=True)}
    appel = reunir("suite", [corps, grouper(*parametres)])
    return _deriver(portee.lier(valeurs), appel, variables, derivee)


REGLES: Regles = {
    "gradient": _gradient,
    "derivee": _derivee,
    "derivation": _derivee,
    "en-un-point": _en_un_point,
}
