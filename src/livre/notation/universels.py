"""Ce qui doit tenir en tout point d'un ensemble : un ∀, ou la signature d'une fonction."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from livre.notation.applications import appeler
from livre.notation.arbre import VIDE, Noeud
from livre.notation.constats import decrire, montrer
from livre.notation.domaines import parcourir
from livre.notation.ensembles import ensemble
from livre.notation.erreurs import Faux, Illisible, Imprecis, refus
from livre.notation.mesures import Uplet, mesure, mesurer
from livre.notation.portee import Comparaison, Portee

# Loin de 0, ou tout près d'un entier, un point d'essai peut épuiser les flottants.
LOIN, PRES = 5, 0.02
POINT = "le point"


def _reperes(portee: Portee, arbre: Noeud) -> list[float]:
    """Les nombres de la formule : c'est autour d'eux qu'elle risque de changer."""
    noms = (n for n in arbre.parcourir() if n.genre == "nombre" or portee.connait(n))
    valeurs = (montrer(portee.valeur(nom)) for nom in noms)
    return [float(v) for v in valeurs if v is not None and not np.ndim(v)]


def pour_tout(portee: Portee, arbre: Noeud, verifier: Callable[[Portee], None]) -> None:
    portees = parcourir(portee, arbre.enfants[0], VIDE, verifier, _reperes(portee, arbre))
    _partout(portees, [variable.latex for variable in arbre.liees], verifier)


def signature(portee: Portee, arbre: Noeud) -> None:
    nom, depart, arrivee = arbre.enfants
    if not callable(fonction := portee.valeur(nom)):
        raise Illisible(nom.latex, "la table n'en fait pas une fonction")
    points = ensemble(portee, depart, _reperes(portee, arbre))

    def verifier(liee: Portee) -> None:
        x = liee.lies[POINT]
        image = appeler(fonction, x if isinstance(x, Uplet) else [x])
        if not ensemble(liee, arrivee).contient(image):
            raise Faux(f"{nom.latex} vaut {decrire(image)}, qui n'est pas dans {arrivee.latex}")
        liee.essai.noter(
            Comparaison(rf"{nom.latex}(\cdot)", r"\in", arrivee.latex, montrer(image), None)
        )

    portee = replace(portee, echantillon=not points.finie)
    _partout((portee.lier({POINT: x}) for x in points.points()), [POINT], verifier)


def _partout(
    portees: Iterable[Portee], noms: list[str], verifier: Callable[[Portee], None]
) -> None:
    essais = 0
    for portee in portees:
        point = {nom: portee.lies[nom] for nom in noms}
        extreme = portee.echantillon and any(map(_extreme, point.values()))
        try:
            verifier(portee)
            essais += 1
        except Imprecis:
            if not extreme:
                raise
        except Faux as faux:
            if not (extreme and _sature(portee, point, verifier)):
                lieu = ", ".join(f"{nom} vaut {decrire(x)}" for nom, x in point.items())
                raise Faux(f"{faux}, quand {lieu}") from None
    if not essais:
        raise refus("il n'y a aucun point à essayer, ce qui ne prouve rien")


def _extreme(point: Any) -> bool:
    if isinstance(point, Uplet):
        return any(map(_extreme, point))
    if (nombres := montrer(point)) is None:
        return False
    x = np.asarray(nombres, float)
    reste = abs(x - np.round(x))
    return bool(np.any((abs(x) > LOIN) | ((reste > 0) & (reste < PRES))))


def _sature(portee: Portee, point: dict[str, Any], verifier: Callable[[Portee], None]) -> bool:
    """L'échec n'est-il qu'une limite atteinte par arrondi, comme tanh(20) = 1 ?

    C'est le cas si l'inégalité large tient, et si l'écart passe par le bruit avant de s'annuler.
    """
    try:
        verifier(replace(portee, au_sens_large=True))
    except (Faux, Illisible):
        return False
    while any(map(_extreme, point.values())):
        try:
            point = {nom: _moderer(x) for nom, x in point.items()}
            verifier(portee.lier(point))
        except Faux:
            continue
        except Illisible as erreur:
            return isinstance(erreur, Imprecis)
        break
    return False


def _moderer(point: Any) -> Any:
    """Un point un peu moins extrême."""
    if not _extreme(point):
        return point
    if isinstance(point, Uplet):
        return Uplet(map(_moderer, point))
    x = mesurer(point).valeur
    if np.any(abs(x) > LOIN):
        return mesure(0.9 * x, 0)
    reste = x - np.round(x)
    return mesure(np.where(abs(reste) < PRES, x + reste, x), 0)
