"""Ce qui doit tenir en tout point d'un ensemble : un ∀, ou la signature d'une fonction."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from livre.notation.arbre import VIDE, Noeud, chainer, elements, grouper, noeud, reunir
from livre.notation.calcul.domaines import parcourir
from livre.notation.calcul.ensembles import facteurs
from livre.notation.calcul.mesures import Uplet, mesure, mesurer
from livre.notation.calcul.parties import ANGLES
from livre.notation.calcul.portee import Essai, Portee
from livre.notation.echecs import Faux, Illisible, Imprecis, Noye, refus
from livre.notation.jugement.contacts import Verification, descendre
from livre.notation.jugement.descriptions import montrer, situer

# Loin de 0, ou tout près d'un entier, un point d'essai peut épuiser les flottants.
LOIN, PRES = 5, 0.02
ENTIERS = set("ijkmnN")
DEPARTS = 2
CONSTANTES = ("nombre", "fraction", "produit", "scripts")  # 7, 1/3, 10⁻¹²


def _reperes(portee: Portee, arbre: Noeud) -> list[float]:
    """Les nombres de la formule : c'est autour d'eux qu'elle risque de changer."""
    portee = replace(portee, essai=Essai())  # la valeur que la table donne à x ne sert pas à ∀ x
    valeurs = []
    for morceau in arbre.parcourir():
        if portee.connait(morceau) or (morceau.genre in CONSTANTES and not morceau.libres):
            with suppress(Illisible):
                valeurs.append(montrer(portee.valeur(morceau)))
    return [float(v) for v in valeurs if v is not None and not np.ndim(v)]


def pour_tout(portee: Portee, arbre: Noeud, verifier: Verification) -> None:
    domaine, noms = arbre.enfants[0], [variable.latex for variable in arbre.liees]
    # Dans ∀ n ≥ 1, rien ne dit si n = 1,5 est permis ; ni dans ∀ x ≠ 0 si x est un vecteur.
    sans_ensemble = [] if r"\in" in domaine.latex else noms
    entiers = ENTIERS.intersection(sans_ensemble)
    essais, departs, doute = 0, [], False
    for liee in parcourir(portee, domaine, VIDE, verifier, _reperes(portee, arbre)):
        if liee.echantillon and any(_vectoriel(nom, arbre) for nom in sans_ensemble):
            raise refus(r"dites où sont ses vecteurs, comme dans \forall x\in\mathbb{R}^n")
        liee, point = replace(liee, ecarts=[]), {nom: liee.lies[nom] for nom in noms}
        extreme = liee.echantillon and any(map(_extreme, point.values()))
        permis = not (liee.echantillon and any(montrer(point[nom]) % 1 for nom in entiers))
        portee.essai.echantillon |= liee.echantillon
        try:
            verifier(liee)
        except Illisible as erreur:
            angle = liee.echantillon and isinstance(erreur, Noye) and _droit(point)
            if permis and not (angle or (extreme and isinstance(erreur, Imprecis))):
                raise
        except Faux as faux:
            doute |= not permis
            if permis and not (extreme and _sature(liee, point, verifier)):
                raise Faux(f"{faux}, {situer(liee, noms)}") from None
        else:
            essais += 1
            portee.essai.point = {nom: montrer(x) for nom, x in point.items()} | portee.essai.point
            if liee.ecarts and min(liee.ecarts) > 0 and not extreme:
                departs.append(liee)
    if doute:
        raise refus(r"des entiers ou des réels ? Écrivez \in\mathbb{N} ou \in\mathbb{R}")
    if not essais:
        raise refus("aucun point ne se laisse essayer, ce qui ne prouve rien")
    if not (portee.echantillon or entiers):
        for depart in sorted(departs, key=lambda liee: min(liee.ecarts))[:DEPARTS]:
            descendre(depart, arbre, verifier)


def _vectoriel(nom: str, arbre: Noeud) -> bool:
    usages = (rf"\|{nom}\right\|", rf"{nom}^{{\top}}", rf"{nom}^{{T}}", rf"\langle {nom},")
    return nom.startswith((r"\mathbf", r"\bold", r"\vec")) or any(u in arbre.latex for u in usages)


def en_tout_point(signature: Noeud) -> Noeud:
    """g : E → F dit que g(x) est dans F pour tout x de E."""
    nom, depart, arrivee = signature.enfants
    lettres = (Noeud("symbole", x) for x in "xyzuvwabc" if x not in signature.libres)
    point = grouper(*islice(lettres, len(facteurs(depart))))
    image = reunir("suite", [*elements(nom, "suite"), point])
    domaine = chainer(point if point.enfants[1:] else point.enfants[0], r"\in", depart)
    return noeud("pourtout", domaine, chainer(image, r"\in", arrivee))


def _extreme(point: Any) -> bool:
    if isinstance(point, Uplet):
        return any(map(_extreme, point))
    if (nombres := montrer(point)) is None:
        return False
    x = np.asarray(nombres, float)
    reste = abs(x - np.round(x))
    return bool(np.any((abs(x) > LOIN) | ((reste > 0) & (reste < PRES))))


def _droit(point: dict[str, Any]) -> bool:
    """Aux angles droits, un sinus ou un cosinus nul n'est qu'un arrondi."""
    return any(np.isin(abs(x), ANGLES).any() for x in map(montrer, point.values()) if x is not None)


def _sature(portee: Portee, point: dict[str, Any], verifier: Verification) -> bool:
    """L'échec n'est-il qu'une limite atteinte par arrondi, comme tanh(20) = 1 ?

    C'est le cas si l'inégalité large tient, et si l'écart passe par le bruit avant de s'annuler.
    """
    try:
        with suppress(Imprecis):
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
    if any(map(callable, portee.essai.lus.values())):  # on ne voit pas le bruit de ses étapes
        raise refus("une fonction y atteint sa borne, peut-être par arrondi ; incluez la borne")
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
