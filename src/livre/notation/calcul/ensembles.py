"""L'ensemble que désigne une écriture : ℝ₊, ]0, 1], ⟦0, n⟧, {1, …, n}, E × F, Eⁿ."""

from collections.abc import Iterator, Sequence

from livre.notation.arbre import VIDE, Noeud, etiquette, orner
from livre.notation.calcul import parties
from livre.notation.calcul.comparaisons import LARGES
from livre.notation.calcul.mesures import entier, exacte
from livre.notation.calcul.parties import Borne, Partie, finie, intervalle
from livre.notation.calcul.portee import Portee, Regles
from livre.notation.calcul.usuels import NOMBRES
from livre.notation.echecs import au_signe, refus

MARQUES = {"+": r"\geq", r"\geq0": r"\geq", "-": r"\leq", r"\leq0": r"\leq"}
MARQUES |= {">0": ">", "++": ">", "<0": "<"}


def ensemble(portee: Portee, arbre: Noeud, reperes: Sequence[float] = ()) -> Partie:
    """L'ensemble que désigne ce nœud. Ses points d'essai passent aussi par les `reperes`."""
    with au_signe(arbre.latex):
        base, bas, haut = arbre.enfants if arbre.genre == "scripts" else (arbre, VIDE, VIDE)
        if portee.connait(arbre):
            portee.essai.familles.add(arbre.latex)
            return parties.partie(portee.valeur(arbre))
        if haut and haut.genre != "marque" and not etiquette(haut):
            coordonnees = ensemble(portee, orner(base, bas), reperes)
            return parties.puissance(coordonnees, _dimensions(portee, haut), reperes)
        if base.texte in NOMBRES:
            return _nombres(portee, base.texte, (bas.latex + haut.latex).replace(" ", ""), reperes)
        if arbre.genre == "intervalle":
            return intervalle(portee, list(_bornes(portee, arbre)), reperes=reperes)
        if arbre.genre == "produit" and arbre.texte == r"\setminus":
            return parties.privee(*(ensemble(portee, enfant, reperes) for enfant in arbre.enfants))
        if arbre.genre == "produit" and arbre.texte == r"\times":
            return parties.cartesien([ensemble(portee, e, reperes) for e in facteurs(arbre)])
        return parties.partie(portee.valeur(arbre))


def facteurs(arbre: Noeud) -> list[Noeud]:
    if arbre.genre == "produit" and arbre.texte == r"\times":
        return [facteur for enfant in arbre.enfants for facteur in facteurs(enfant)]
    return [arbre]


def _dimensions(portee: Portee, haut: Noeud) -> tuple[int, ...]:
    dimensions = tuple(entier(portee.valeur(facteur)) for facteur in facteurs(haut))
    if min(dimensions) < 1:
        raise refus("une dimension vaut au moins 1")
    return dimensions


def _nombres(portee: Portee, nom: str, marques: str, reperes: Sequence[float]) -> Partie:
    signe = marques.replace("*", "")
    if signe and signe not in MARQUES:
        raise refus(r"écrivez \mathbb{R}_+, \mathbb{R}^*, \mathbb{R}_{>0} ou un intervalle")
    signes = [MARQUES[signe]] if signe else [r"\geq"] if nom == r"\mathbb{N}" else []
    if signes and ("*" in marques or (nom == r"\mathbb{N}" and signe == "+")):
        signes = [{large: strict for strict, large in LARGES.items()}.get(signes[0], signes[0])]
    nombres = intervalle(portee, [(s, exacte(0)) for s in signes], nom != r"\mathbb{R}", reperes)
    return parties.privee(nombres, finie([0])) if marques == "*" and not signes else nombres


def _bornes(portee: Portee, arbre: Noeud) -> Iterator[Borne]:
    signes = (r"\geq" if arbre.texte[0] == "[" else ">", r"\leq" if arbre.texte[-1] == "]" else "<")
    for signe, borne, infini in zip(signes, arbre.enfants, (r"-\infty", r"\infty"), strict=True):
        if borne.latex != infini:
            if (valeur := portee.mesure(borne)).forme:
                raise refus("les bornes d'un intervalle sont des nombres")
            yield signe, valeur


def _extension(portee: Portee, arbre: Noeud) -> Partie:
    genres = [enfant.genre for enfant in arbre.enfants]
    valeurs = [portee.valeur(enfant) for enfant in arbre.enfants if enfant.genre != "points"]
    if arbre.genre == "entiers":
        return finie(range(entier(valeurs[0]), entier(valeurs[1]) + 1))
    if "points" not in genres:
        return finie(
            [
                v
                for k, v in enumerate(valeurs)
                if not any(parties.identiques(v, w) for w in valeurs[:k])
            ]
        )
    *debut, fin = map(entier, valeurs) if valeurs else [0]
    if (
        genres.count("points") > 1
        or genres[-2:-1] != ["points"]
        or not debut
        or debut != list(range(debut[0], debut[0] + len(debut)))
    ):
        raise refus(r"écrivez des entiers qui se suivent, comme \{1,\dots,n\}")
    return finie(range(debut[0], fin + 1))


REGLES: Regles = {"intervalle": ensemble, "extension": _extension, "entiers": _extension}
