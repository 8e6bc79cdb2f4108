"""Vérifie ce qu'une formule affirme : des chaînes de relations, des ∀, des signatures."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from livre.notation import (
    applications,
    conditions,
    derivees,
    ensembles,
    operations,
    scripts,
    sommes,
)
from livre.notation.applications import appeler
from livre.notation.approximations import (
    a_l_ordre_annonce,
    au_reste_pres,
    aux_chiffres_pres,
    dernier_chiffre,
    developpee,
    reste,
)
from livre.notation.arbre import VIDE, Noeud, noeud, variables
from livre.notation.conditions import maillons, membre, tient
from livre.notation.domaines import parcourir
from livre.notation.ensembles import ensemble
from livre.notation.erreurs import Faux, Illisible, Imprecis, au_signe, refus
from livre.notation.expressions import RELATIONS
from livre.notation.mesures import Uplet, brut, mesure, mesurer
from livre.notation.portee import Comparaison, Essai, Portee
from livre.notation.tables import etiquette

LOIN = 5  # au-delà, ou tout près d'un entier, un point d'essai peut épuiser les flottants
POINT = "le point"


def essayer(arbre: Noeud, table: dict[str, Any], premier_indice: int) -> Essai:
    portee = Portee(REGLES, table, premier_indice)
    with np.errstate(all="ignore"):
        affirmer(portee, arbre)
    return portee.essai


def affirmer(portee: Portee, arbre: Noeud) -> None:
    if arbre.genre not in AFFIRMATIONS:
        raise Illisible(arbre.latex, "cela n'affirme rien ; écrivez une relation")
    with au_signe(arbre.latex):
        AFFIRMATIONS[arbre.genre](portee, arbre)


def _toutes(portee: Portee, arbre: Noeud) -> None:
    """Une clause illisible l'emporte sur une fausse : la table n'est peut-être pas la bonne."""
    fausses = []
    for clause in arbre.enfants:
        try:
            affirmer(portee, clause)
        except Faux as faux:
            fausses.append(faux)
    if fausses:
        raise fausses[0]


def _chaine(portee: Portee, arbre: Noeud) -> None:
    liens = list(maillons(arbre))
    valeurs = [portee.valeur(arbre.enfants[0])]
    for _, signe, droite in liens:
        developpement = reste(portee, droite) if droite is arbre.enfants[-1] else None
        valeurs.append(membre(portee, signe, developpement[0] if developpement else droite))
    for (gauche, signe, droite), a, b in zip(liens, valeurs, valeurs[1:], strict=False):
        if not _maillon(portee, gauche, signe, droite, a, b):
            ecriture = noeud("chaine", gauche, Noeud("relation", signe), droite).latex
            raise Faux(f"« {ecriture} » ne tient pas : {_constat(signe, a, b, gauche, droite)}")
        _noter(portee, Comparaison(gauche.latex, signe, droite.latex, _montrer(a), _montrer(b)))


def _maillon(portee: Portee, gauche: Noeud, signe: str, droite: Noeud, a: Any, b: Any) -> bool:
    if developpement := reste(portee, droite):
        if signe not in ("=", r"\approx"):
            raise refus("un reste ne s'écrit que dans une égalité")
        return au_reste_pres(portee, gauche, *developpement)
    if signe == r"\approx":
        unites = [u for u in map(dernier_chiffre, (droite, gauche)) if u]
        if unites and not developpee(portee, gauche, droite):
            return aux_chiffres_pres(mesurer(a), mesurer(b), unites[0])
        return a_l_ordre_annonce(portee, gauche, droite)
    if signe == r"\leftarrow":
        if any(n.latex == v.latex for v in variables(gauche) for n in droite.parcourir()):
            raise refus("un même nom y a deux valeurs ; écrivez x'=…, ou x_{t+1}=…")
        signe = "="
    return tient(portee, a, signe, b)


def _noter(portee: Portee, comparaison: Comparaison) -> None:
    if all(notee[:3] != comparaison[:3] for notee in portee.essai.comparaisons):
        portee.essai.comparaisons.append(comparaison)


def _montrer(valeur: Any) -> Any:
    with suppress(Illisible):
        return brut(mesurer(valeur))
    return None


def _decrire(valeur: Any) -> str:
    nombres = _montrer(valeur)
    if np.ndim(nombres):
        return f"un tableau de forme {np.shape(nombres)}"
    return "autre chose" if nombres is None else f"{nombres:.15g}".replace(".", ",")


def _constat(signe: str, a: Any, b: Any, *membres: Noeud) -> str:
    if signe in conditions.APPARTENANCES:
        return f"le premier membre vaut {_decrire(a)}"
    x, y, lieu = _montrer(a), _montrer(b), ""
    if x is None or y is None:
        return "leurs éléments diffèrent" if signe == "=" else "leurs éléments sont les mêmes"
    if np.ndim(x) and np.shape(y) in ((), np.shape(x)) and (np.ndim(y) or signe != "=" or y == 0):
        x, y = np.broadcast_arrays(x, y)
        ecart = {"<": x - y, r"\leq": x - y, ">": y - x, r"\geq": y - x}.get(signe, abs(x - y))
        x, y, lieu = x.flat[ecart.argmax()], y.flat[ecart.argmax()], "en une coordonnée, "
    constat = f"{lieu}un membre vaut {_decrire(x)} et l'autre {_decrire(y)}"
    unites = [u for u in map(dernier_chiffre, membres) if u and u < 1]
    if signe == "=" and unites and np.ndim(x) == np.ndim(y) == 0 and abs(x - y) <= unites[0] / 2:
        return rf"{constat} ; un arrondi s'écrit avec \approx"
    return constat


def _accolade(portee: Portee, arbre: Noeud) -> Any:
    """Elle vaut son contenu, et affirme qu'il vaut sa légende, sauf si c'est un texte."""
    contenu, legende = arbre.enfants
    valeur = portee.valeur(contenu)
    if legende.genre == "marque" and legende.texte.startswith(RELATIONS):
        raise Illisible(legende.texte, "sous une accolade, écrivez une valeur ou un texte")
    texte = legende.genre == "symbole" and etiquette(legende) and not portee.connait(legende)
    if legende and not texte:
        _chaine(portee, noeud("chaine", contenu, Noeud("relation", "="), legende))
    return valeur


def _reperes(portee: Portee, arbre: Noeud) -> list[float]:
    """Les nombres de la formule : c'est autour d'eux qu'elle risque de changer."""
    noms = (n for n in arbre.parcourir() if n.genre == "nombre" or portee.connait(n))
    valeurs = (_montrer(portee.valeur(nom)) for nom in noms)
    return [float(v) for v in valeurs if v is not None and not np.ndim(v)]


def _pour_tout(portee: Portee, arbre: Noeud) -> None:
    domaine, enonce = arbre.enfants

    def verifier(liee: Portee) -> None:
        affirmer(liee, enonce)

    portees = parcourir(portee, domaine, VIDE, verifier, _reperes(portee, arbre))
    _partout(portees, [variable.latex for variable in arbre.liees], verifier)


def _signature(portee: Portee, arbre: Noeud) -> None:
    nom, depart, arrivee = arbre.enfants
    if not callable(fonction := portee.valeur(nom)):
        raise Illisible(nom.latex, "la table n'en fait pas une fonction")
    points = ensemble(portee, depart, _reperes(portee, arbre))

    def verifier(liee: Portee) -> None:
        x = liee.lies[POINT]
        image = appeler(fonction, x if isinstance(x, Uplet) else [x])
        if not ensemble(liee, arrivee).contient(image):
            raise Faux(f"{nom.latex} vaut {_decrire(image)}, qui n'est pas dans {arrivee.latex}")
        _noter(
            liee, Comparaison(rf"{nom.latex}(\cdot)", r"\in", arrivee.latex, _montrer(image), None)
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
                lieu = ", ".join(f"{nom} vaut {_decrire(x)}" for nom, x in point.items())
                raise Faux(f"{faux}, quand {lieu}") from None
    if not essais:
        raise refus("il n'y a aucun point à essayer, ce qui ne prouve rien")


def _extreme(point: Any) -> bool:
    if isinstance(point, Uplet):
        return any(map(_extreme, point))
    x = _montrer(point)
    reste = 0 if x is None else abs(x - np.round(x))
    return x is not None and bool(np.any((abs(x) > LOIN) | ((reste > 0) & (reste < 0.02))))


def _sature(portee: Portee, point: dict[str, Any], verifier: Callable[[Portee], None]) -> bool:
    """L'échec n'est-il qu'une limite atteinte par arrondi, comme tanh(20) = 1 ?

    C'est le cas si l'inégalité large tient, et si l'écart passe par le bruit avant de s'annuler.
    """
    try:
        verifier(replace(portee, au_sens_large=True))
    except (Faux, Illisible):
        return False
    for facteur in 0.9 ** np.arange(1, 300):
        try:
            verifier(
                portee.lier(
                    {nom: mesure(facteur * mesurer(x).valeur, 0) for nom, x in point.items()}
                )
            )
        except Faux:
            continue
        except Illisible as erreur:
            return isinstance(erreur, Imprecis)
        break
    return False


AFFIRMATIONS = {"et": _toutes, "chaine": _chaine, "pourtout": _pour_tout, "signature": _signature}
REGLES = {"accolade": _accolade}
for module in (applications, conditions, derivees, ensembles, operations, scripts, sommes):
    REGLES |= module.REGLES
