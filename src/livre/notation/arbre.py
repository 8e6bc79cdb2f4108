"""L'arbre d'une formule, et son écriture canonique, par laquelle on compare deux symboles."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

NOMS = {r"\sum": r"\sum", r"\prod": r"\prod"} | {
    rf"\mathrm{{{nom}}}": rf"\operatorname*{{{nom}}}"
    for nom in ("max", "min", "sup", "inf", "argmax", "argmin")
}
# Pour chaque genre, l'écriture d'un nœud d'après celle de ses enfants.
GABARITS = {
    "oppose": "-{0}",
    "fraction": r"\frac{{{0}}}{{{1}}}",
    "binome": r"\binom{{{0}}}{{{1}}}",
    "accolade": r"\underbrace{{{0}}}_{{{1}}}",
    "factorielle": "{0}!",
    "pourcent": r"{0}\,\%",
    "absolue": r"\left|{0}\right|",
    "norme": r"\left\|{0}\right\|",
    "plancher": r"\lfloor {0}\rfloor",
    "plafond": r"\lceil {0}\rceil",
    "scalaire": r"\langle {0},{1}\rangle",
    "entiers": r"\llbracket {0},{1}\rrbracket",
    "comprehension": r"\{{{0}\mid {1}\}}",
    "signature": r"{0}:{1}\to {2}",
    "en-un-point": "{0}{1}",
    "pourtout": r"\forall {0},\quad {1}",
}
# Pour ceux qui ont un nombre quelconque d'enfants : ce qui les ouvre, les sépare et les ferme.
LISTES = {
    "suite": ("", " ", ""),
    "liste": ("", ",", ""),
    "et": ("", r",\quad ", ""),
    "ligne": ("", "&", ""),
    "extension": (r"\{", ",", r"\}"),
    "matrice": (r"\begin{pmatrix}", r"\\ ", r"\end{pmatrix}"),
    "cas": (r"\begin{cases}", r"\\ ", r"\end{cases}"),
}


@dataclass(frozen=True)
class Noeud:
    """Un morceau de formule. Sa lecture ne dépend d'aucune table : f(a+b) est une « suite »."""

    genre: str
    texte: str = ""
    enfants: tuple["Noeud", ...] = ()

    def __bool__(self) -> bool:
        return self.genre != "vide"

    def avec(self, *enfants: "Noeud") -> "Noeud":
        return replace(self, enfants=enfants)

    def parcourir(self) -> Iterator["Noeud"]:
        yield self
        for enfant in self.enfants:
            yield from enfant.parcourir()

    @cached_property
    def latex(self) -> str:
        # Une espace ne sert qu'entre une commande et une lettre, ou entre deux nombres.
        return re.sub(r"(\\[a-zA-Z]+ (?=[a-zA-Z])|\d (?=\d))| ", r"\1", _ecrire(self))

    @cached_property
    def cites(self) -> frozenset[str]:
        """Ce dont dépend ce nœud, lui compris. x² dépend de x, mais pas les noms x₀ et x*."""
        enfants = self.enfants
        if self.genre == "scripts" and enfants[0].genre == "symbole":
            enfants = (
                enfants[1:]
                if enfants[1] or etiquette(enfants[2]) or enfants[2].genre == "groupe"
                else enfants
            )
        return frozenset({self.latex}).union(*(enfant.cites for enfant in enfants))

    @cached_property
    def libres(self) -> frozenset[str]:
        """Les symboles de ce nœud qu'aucune somme et aucun ∀ n'y lie."""
        if self.genre == "symbole":
            return frozenset({self.texte})
        return frozenset().union(*(e.libres for e in self.enfants)) - {v.latex for v in self.liees}

    @cached_property
    def liees(self) -> tuple["Noeud", ...]:
        """Les variables que lie ce nœud."""
        lie = self.genre in ("operateur", "pourtout", "comprehension")
        return variables(self.enfants[0]) if lie else ()


VIDE = Noeud("vide")


def noeud(genre: str, *enfants: Noeud, texte: str = "") -> Noeud:
    return Noeud(genre, texte, enfants)


def reunir(genre: str, enfants: list[Noeud]) -> Noeud:
    """Une somme, une suite ou une liste ; ou son enfant, s'il est seul."""
    return enfants[0] if len(enfants) == 1 else noeud(genre, *enfants)


def elements(arbre: Noeud, genre: str) -> tuple[Noeud, ...]:
    """L'inverse de `reunir`."""
    return arbre.enfants if arbre.genre == genre else (arbre,)


def grouper(*enfants: Noeud) -> Noeud:
    return noeud("groupe", *enfants, texte=f"({' ,' * (len(enfants) - 1)} )")


def chainer(gauche: Noeud, signe: str, droite: Noeud) -> Noeud:
    return noeud("chaine", gauche, Noeud("relation", signe), droite)


def orner(base: Noeud, bas: Noeud = VIDE, haut: Noeud = VIDE) -> Noeud:
    return noeud("scripts", base, bas, haut) if bas or haut else base


def noyau(arbre: Noeud) -> Noeud:
    """Ce qui reste d'un facteur sans ses indices, ses exposants et sa factorielle."""
    return noyau(arbre.enfants[0]) if arbre.genre in ("scripts", "factorielle") else arbre


def nommee(arbre: Noeud) -> bool:
    """Est-ce un nom en lettres droites, comme ln ou softmax ?"""
    return noyau(arbre).texte.startswith(r"\mathrm{") and len(noyau(arbre).texte) > len(
        r"\mathrm{e}"
    )


def etiquette(script: Noeud) -> bool:
    """Ce script fait-il partie d'un nom, comme dans ℓ₊, θ* ou W^[1] ?"""
    marque = script.genre == "marque" and script.texte != r"\top"
    return marque or (
        script.texte.startswith(("[", r"\mathrm{")) and script.genre in ("groupe", "symbole")
    )


def variables(domaine: Noeud) -> tuple[Noeud, ...]:
    """Les variables qu'introduit ce qui s'écrit sous une somme : k, k=0, k≠c, 1≤i<j≤n, (x,y)∈D."""
    trouvees: list[Noeud] = []
    for partie in elements(domaine, "liste"):
        noms = (
            (partie.enfants[2:-2:2] or partie.enfants[:1]) if partie.genre == "chaine" else [partie]
        )
        for nom in (n for n in noms if not (trouvees and n.genre == "scripts")):  # k : u_k > 0
            trouvees += nom.enfants if nom.genre in ("groupe", "liste", "suite") else [nom]
    return tuple(dict.fromkeys(trouvees))


def _ecrire(arbre: Noeud) -> str:
    genre, texte, enfants = arbre.genre, arbre.texte, [e.latex for e in arbre.enfants]
    if genre in GABARITS:
        return GABARITS[genre].format(*enfants)
    if genre in LISTES:
        debut, entre, fin = LISTES[genre]
        return debut + entre.join(enfants) + fin
    match genre:
        case "nombre":
            return texte.replace(".", "{,}")
        case "somme":
            return enfants[0] + "".join(e if e[0] == "-" else f"+{e}" for e in enfants[1:])
        case "produit":
            return f" {texte} ".join(enfants)
        case "chaine":
            return " ".join(enfants)
        case "groupe" | "intervalle":
            signes = texte.split()
            return " ".join(f"{s} {e}" for s, e in zip(signes, [*enfants, ""], strict=True))
        case "racine":
            return rf"\sqrt{f'[{enfants[1]}]' if enfants[1:] else ''}{{{enfants[0]}}}"
        case "scripts":
            base = f"{{{enfants[0]}}}" if arbre.enfants[0].genre == "scripts" else enfants[0]
            return base + _scripts(*enfants[1:])
        case "operateur":
            return f"{NOMS[texte]}{_scripts(*enfants[:2])} {enfants[2]}"
        case "gradient":
            return f"{texte} {enfants[0]}"
        case "derivee" | "derivation":
            haut = texte + (f"^{{{len(enfants) - 1}}}" if enfants[2:] else "")
            bas = " ".join(f"{texte} {variable}" for variable in enfants[1:])
            if genre == "derivee":
                return rf"\frac{{{haut} {enfants[0]}}}{{{bas}}}"
            operateur = (
                f"{haut}_{{{enfants[1]}}}" if texte == r"\nabla" else rf"\frac{{{haut}}}{{{bas}}}"
            )
            return f"{operateur} {enfants[0]}"
    return texte


def _scripts(bas: str, haut: str) -> str:
    haut = haut if set(haut) <= {"'"} else f"^{{{haut}}}"
    return (f"_{{{bas}}}" if bas else "") + haut
