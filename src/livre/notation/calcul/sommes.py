"""Les opérateurs qui lient un indice : somme, produit, maximum, arg max."""

from functools import reduce
from typing import Any

from livre.notation.arbre import Noeud
from livre.notation.calcul import mesures
from livre.notation.calcul.comparaisons import egales
from livre.notation.calcul.domaines import parcourir
from livre.notation.calcul.indices import Rang
from livre.notation.calcul.mesures import Mesure, Uplet, exacte
from livre.notation.calcul.parties import finie
from livre.notation.calcul.portee import Portee, Regles
from livre.notation.calcul.usuels import EXTREMA, extremum
from livre.notation.echecs import refus


def _termes(portee: Portee, arbre: Noeud) -> list[tuple[Portee, Mesure]]:
    domaine, fin, corps = arbre.enfants
    termes = [
        (p, p.mesure(corps)) for p in parcourir(portee, domaine, fin, lambda p: p.valeur(corps))
    ]
    if not termes:
        portee.exiger_les_symboles(arbre)
    if len({terme.forme for _, terme in termes}) > 1:
        raise refus("ses termes n'ont pas tous la même forme")
    return termes


def _meilleur(arbre: Noeud, termes: list[tuple[Portee, Mesure]]) -> Mesure:
    if not termes or termes[0][1].forme:
        raise refus("il y faut des nombres à comparer, et au moins un")
    nom = arbre.texte.removeprefix(r"\mathrm{").removeprefix("arg").removesuffix("}")
    return extremum(EXTREMA[nom], *(terme for _, terme in termes))


def _optimaux(portee: Portee, arbre: Noeud) -> list[Any]:
    termes = _termes(portee, arbre)
    meilleur = _meilleur(arbre, termes)
    points = ([p.valeur(v) for v in arbre.liees] for p, terme in termes if egales(terme, meilleur))
    simples = ([int(x) if isinstance(x, Rang) else x for x in point] for point in points)
    return [Uplet(point) if point[1:] else point[0] for point in simples]


def _operateur(portee: Portee, arbre: Noeud) -> Any:
    if "arg" in arbre.texte:
        optimal, *autres = _optimaux(portee, arbre)
        if autres:
            raise refus(
                r"plusieurs points sont à égalité ; écrivez \in, ou prenez d'autres valeurs"
            )
        return optimal
    termes = _termes(portee, arbre)
    valeurs = [terme for _, terme in termes]
    if arbre.texte == r"\sum":
        return reduce(mesures.ajouter, valeurs or [exacte(0)])
    if arbre.texte == r"\prod":
        return reduce(mesures.multiplier, valeurs or [exacte(1)])
    return _meilleur(arbre, termes)


REGLES: Regles = {
    "operateur": _operateur,
    "optimaux": lambda portee, arbre: finie(_optimaux(portee, arbre.enfants[0])),
}
