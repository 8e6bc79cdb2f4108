"""Lit x₁ + … + xₙ comme une somme, quand ses termes ne laissent aucun doute sur le pas."""

from livre.notation.arbre import Noeud, chainer, elements, noeud
from livre.notation.echecs import Illisible

POINTS = Noeud("points", r"\dots")
INDICE = Noeud("symbole", "ı")
Ecarts = set[tuple[Noeud, Noeud]]


def combler(termes: list[Noeud]) -> list[Noeud]:
    """Les termes d'une somme, où un ∑ remplace les points et leurs deux voisins."""
    if POINTS not in termes[1:-1]:
        return termes
    rang = termes.index(POINTS, 1)
    *avant, premier = termes[:rang]
    dernier, *apres = termes[rang + 1 :]
    motif, ecarts = _motif(premier, dernier)
    if len(ecarts) == 1 and premier.genre != "oppose":
        ((debut, fin),) = ecarts
        simple = all(not t.enfants or t.latex == "-1" for t in elements(fin, "somme"))
        # L'indice part de 0 ou de 1, ou bien le terme précédent montre son pas.
        precedent = Noeud("nombre", str(int(debut.latex) - 1)) if debut.latex.isdecimal() else None
        montre = bool(avant) and _motif(avant[-1], dernier)[1] == {(precedent, fin)}
        if simple and (debut.latex in ("0", "1") or montre):
            domaine = chainer(INDICE, "=", debut)
            somme = noeud("operateur", domaine, fin, motif, texte=r"\sum")
            return combler([*avant, somme, *apres])
    raise Illisible(POINTS.texte, r"les termes omis ne se devinent pas ; écrivez \sum")


def _motif(a: Noeud, b: Noeud) -> tuple[Noeud, Ecarts]:
    """Ce que deux termes ont en commun, et les paires de morceaux qui diffèrent."""
    if a == b:
        return a, set()
    if not a.enfants or (a.genre, a.texte, len(a.enfants)) != (b.genre, b.texte, len(b.enfants)):
        return INDICE, {(a, b)}
    motifs = list(map(_motif, a.enfants, b.enfants))
    return a.avec(*(motif for motif, _ in motifs)), set().union(*(ecarts for _, ecarts in motifs))
