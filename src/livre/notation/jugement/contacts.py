"""Cherche, entre les points d'essai d'un ∀, celui où une inégalité est le plus près de céder."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from livre.notation.arbre import Noeud, elements
from livre.notation.calcul.comparaisons import INFIME
from livre.notation.calcul.conditions import maillons, remplie
from livre.notation.calcul.mesures import mesure, mesurer
from livre.notation.calcul.portee import Portee
from livre.notation.echecs import Faux, Illisible, refus
from livre.notation.jugement.descriptions import decrire, situer

PREMIER_PAS, DERNIER_PAS, VOISINAGE, BORD = 0.23, 1e-17, 0.02, 1e-9
PLUS_D_ESSAIS = 400
Verification = Callable[[Portee], None]


def descendre(portee: Portee, arbre: Noeud, verifier: Verification) -> None:
    """Déplace une coordonnée à la fois, tant que l'écart entre les membres diminue."""
    domaine, noms = arbre.enfants[0], [variable.latex for variable in arbre.liees]

    def ecart(point: Portee) -> float:
        """Infini là où l'on ne sait rien, nul si les membres d'une relation stricte se touchent."""
        try:
            verifier(point := replace(point, ecarts=[]))
            return min(point.ecarts) + INFIME
        except (Faux, Illisible):
            try:
                verifier(replace(point, au_sens_large=True))
            except Faux as faux:
                raise Faux(f"{faux}, {situer(point, noms)}") from None
            except Illisible:
                return np.inf
            return 0

    def voisins(pas: float) -> Iterator[tuple[float, Portee]]:
        for nom, direction in _directions(portee, noms):
            voisin = _deplacer(portee, nom, pas * direction)
            # L'appartenance a sa tolérance : on reste à distance du bord.
            dedans = _dans(voisin, domaine) and _dans(
                _deplacer(voisin, nom, BORD * direction), domaine
            )
            yield ecart(voisin) if dedans else np.inf, voisin

    pas, meilleur, essais = PREMIER_PAS, ecart(portee), 0
    while meilleur and pas > DERNIER_PAS and essais < PLUS_D_ESSAIS:
        avant = meilleur
        for nouveau, voisin in voisins(pas):
            essais += 1
            if nouveau < meilleur:
                portee, meilleur = voisin, nouveau
        pas /= 1 if meilleur < avant else 3
        essais += 1
    # Un contact au bord de l'ensemble, ou le long d'une asymptote, ne contredit rien.
    isole = not meilleur and all(0 < e < np.inf for e, _ in voisins(VOISINAGE))
    if isole and not _pres_d_un_trou(portee, arbre):
        lieu = " et ".join(decrire(portee.lies[nom]) for nom in noms)
        raise refus(f"ses membres semblent égaux près de {lieu} ; écrivez une inégalité large")


def _pres_d_un_trou(portee: Portee, arbre: Noeud) -> bool:
    """Le point où les membres se touchent peut être celui qu'ôte x ≠ a, ou l'étoile de ℝ*."""
    domaine = arbre.enfants[0]
    liens = (m for c in elements(domaine, "liste") if c.genre == "chaine" for m in maillons(c))
    trous = [(a, b) for a, signe, b in liens if signe == r"\neq"]
    trous += [(x, Noeud("nombre", "0")) for x in arbre.liees if "*" in domaine.latex]
    distances = (abs(portee.mesure(a).valeur - portee.mesure(b).valeur) for a, b in trous)
    return r"\setminus" in domaine.latex or any(np.min(d) < VOISINAGE for d in distances)


def _directions(portee: Portee, noms: list[str]) -> Iterator[tuple[str, Any]]:
    for nom in noms:
        if (x := mesurer(portee.lies[nom])).exacte is None:
            for k in range(min(n := np.size(x.valeur), PLUS_D_ESSAIS // 10)):
                yield from ((nom, sens * np.eye(1, n, k).reshape(x.forme)) for sens in (1, -1))


def _deplacer(portee: Portee, nom: str, pas: Any) -> Portee:
    return portee.lier({nom: mesure(mesurer(portee.lies[nom]).valeur + pas, 0)})


def _dans(portee: Portee, domaine: Noeud) -> bool:
    """Dans « x, y ∈ E », x prend l'ensemble de y."""
    conditions: list[Noeud] = []
    for lien in reversed(elements(domaine, "liste")):
        if lien.genre == "chaine":
            conditions.append(lien)
        elif conditions:
            conditions.append(conditions[-1].avec(lien, *conditions[-1].enfants[1:]))
    with suppress(Illisible):
        return all(remplie(portee, condition) for condition in conditions)
    return False
