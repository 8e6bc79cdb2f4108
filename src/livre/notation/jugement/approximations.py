"""Les deux sens de ≈ : aux chiffres écrits près, ou à un ordre donné au voisinage de 0."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from livre.notation.arbre import Noeud, elements, reunir
from livre.notation.calcul.comparaisons import ordonnees
from livre.notation.calcul.indices import choisir
from livre.notation.calcul.mesures import Mesure, ajouter, exacte, mesure, mesurer, opposer
from livre.notation.calcul.portee import Portee
from livre.notation.calcul.tables import ORDRE, cle
from livre.notation.calcul.usuels import RESTES
from livre.notation.echecs import Illisible, Imprecis, refus

RECUL = 3  # on compare le reste à ce qu'il était autant de divisions par 2 plus tôt


def dernier_chiffre(arbre: Noeud) -> Fraction | None:
    """Ce que vaut une unité du dernier chiffre, si c'est un nombre écrit : 2,42, 98 %, 6,0×10⁻⁴."""
    match arbre:
        case Noeud("nombre", texte):
            return Fraction(1, 10 ** len(texte.partition(".")[2]))
        case Noeud("oppose" | "pourcent" as genre, _, (nombre,)):
            unite = dernier_chiffre(nombre)
            return unite and unite / (100 if genre == "pourcent" else 1)
        case Noeud("produit", r"\times" | r"\cdot", (nombre, Noeud("scripts", _, (dix, bas, n)))):
            if dix.latex == "10" and not bas and n.latex.removeprefix("-").isdecimal():
                unite = dernier_chiffre(nombre)
                return unite and unite * Fraction(10) ** int(n.latex)
    return None


def _derniers_chiffres(arbre: Noeud) -> list[Fraction]:
    """De même pour un vecteur ou une matrice de nombres écrits. Vide pour tout autre membre."""
    if arbre.genre not in ("groupe", "matrice", "ligne"):
        return [unite] if (unite := dernier_chiffre(arbre)) else []
    unites = [_derniers_chiffres(enfant) for enfant in arbre.enfants]
    return [unite for liste in unites for unite in liste] if all(unites) else []


def _aux_chiffres_pres(a: Mesure, b: Mesure, unites: list[Fraction]) -> bool:
    if not (a.forme or b.forme):
        return _arrondi(a, b, unites[0])
    if np.squeeze(a.valeur).shape != np.squeeze(b.valeur).shape:
        raise refus(f"les formes {a.forme} et {b.forme} diffèrent")
    a, b = a.ranger(np.ravel), b.ranger(np.ravel)
    return all(_arrondi(choisir(a, k, 0), choisir(b, k, 0), u) for k, u in enumerate(unites))


def _arrondi(a: Mesure, b: Mesure, unite: Fraction) -> bool:
    def a_moins_de(marge: Fraction) -> bool:
        return all(
            ordonnees(x, r"\leq", ajouter(y, exacte(marge / 2))) for x, y in ((a, b), (b, a))
        )

    if a_moins_de(unite):
        return True
    for ecrit in (a.exacte, b.exacte):
        zeros = len(str(ecrit)) - len(str(ecrit).rstrip("0"))
        if ecrit and unite == 1 and a_moins_de(Fraction(10**zeros)):
            raise refus(r"ses zéros sont-ils significatifs ? Écrivez par exemple 1{,}0\times10^5")
    return False


def est_un_reste(terme: Noeud) -> bool:
    """Est-ce O(…) ou o(…) ?"""
    nom, *suite = elements(terme, "suite")
    return nom.texte in RESTES and [(e.genre, len(e.enfants)) for e in suite] == [("groupe", 1)]


def reste(portee: Portee, membre: Noeud) -> tuple[Noeud, Noeud] | None:
    """La partie principale et le reste, si ce membre finit par + O(…) ou + o(…)."""
    *termes, dernier = elements(membre, "somme")
    if not est_un_reste(dernier) or portee.connait(dernier.enfants[0]):
        return None
    return reunir("somme", termes or [Noeud("nombre", "0")]), dernier


def _ordre_annonce(portee: Portee) -> tuple[Noeud, int]:
    match portee.table.get(ORDRE):
        case (str(variable), int(ordre)):
            return Noeud("symbole", cle(variable)), ordre
    conseil = (
        r"""écrivez un nombre arrondi, un reste +O(t^2), ou dans la table r"\approx": ("t", 1)"""
    )
    raise Illisible(ORDRE, conseil)


def approchees(portee: Portee, gauche: Noeud, droite: Noeud, a: Any, b: Any) -> bool:
    """Un nombre écrit est un arrondi, sauf un entier quand la table donne un ordre qui sert."""
    unites = _derniers_chiffres(droite) or _derniers_chiffres(gauche)
    if not unites or (min(unites) == 1 and ORDRE in portee.table):
        variable, ordre = _ordre_annonce(portee)
        if any(n.latex == variable.latex for m in (gauche, droite) for n in m.parcourir()):
            portee.essai.ordre = variable.latex, ordre
            return _negligeable(portee, gauche, droite, variable, lambda _, t: t**ordre, petit=True)
        if not unites:
            raise refus(f"la table donne un ordre en {variable.latex}, qui n'y paraît pas")
    a, b = mesurer(a), mesurer(b)
    if _aux_chiffres_pres(a, b, unites):
        return True
    if (a_gauche := _derniers_chiffres(gauche)) and _aux_chiffres_pres(a, b, a_gauche):
        raise refus("lequel de ces nombres est arrondi ? Écrivez-le à droite")
    return False


def au_reste_pres(portee: Portee, gauche: Noeud, droite: Noeud, terme: Noeud) -> bool:
    nom, jauge = terme.enfants
    variable = (
        _ordre_annonce(portee)[0] if ORDRE in portee.table else _petite_variable(portee, jauge)
    )

    def taille(liee: Portee, _: float) -> float:
        return float(np.max(abs(liee.mesure(jauge).valeur)))

    return _negligeable(portee, gauche, droite, variable, taille, petit="o" in nom.texte[-2:])


def _petite_variable(portee: Portee, jauge: Noeud) -> Noeud:
    """Ce qui tend vers 0 : le seul nombre de la jauge qui ne soit pas l'argument d'une fonction."""
    arguments = {
        nom for n in jauge.parcourir() if n.genre == "suite"
        for e in n.enfants[1:] if e.genre == "groupe" for nom in e.libres
    }  # fmt: skip
    noms = [Noeud("symbole", nom) for nom in sorted(jauge.libres)]
    noms = [nom for nom in noms if not callable(portee.valeur(nom))]
    noms = [nom for nom in noms if nom.texte not in arguments] or noms
    if (
        len(noms) == 1
        and (x := portee.mesure(noms[0])).exacte is None
        and np.max(abs(x.valeur)) <= 1
    ):
        return noms[0]
    conseil = r"""qu'est-ce qui tend vers 0 ? Écrivez dans la table r"\approx": ("t", 1)"""
    raise Illisible(jauge.latex, conseil)


def _negligeable(
    portee: Portee,
    gauche: Noeud,
    droite: Noeud,
    variable: Noeud,
    jauge: Callable[[Portee, float], float],
    petit: bool,
) -> bool:
    """L'écart, divisé par la jauge, reste-t-il borné (ou tend-il vers 0) avec la variable ?"""
    valeur = portee.mesure(variable).valeur
    direction = valeur / np.max(abs(valeur)) if np.any(valeur) else valeur + 1

    def rapports(sens: int) -> Iterator[float | None]:
        """Un rapport par division de la variable par 2, ou None si l'écart est dans le bruit."""
        tailles = []
        for t in 0.73 * 0.5 ** np.arange(40):
            liee = portee.lier({variable.latex: mesure(sens * t * direction, 0)})
            try:
                a, b, taille = liee.mesure(gauche), liee.mesure(droite), jauge(liee, t)
            except Illisible:
                if t < 1e-6 and sens == 1:
                    raise
                continue  # trop loin de 0, ou du côté où la formule n'est pas définie
            if a.forme != b.forme and b.exacte != 0:
                raise refus(f"les formes {a.forme} et {b.forme} diffèrent")
            tailles.append(taille)
            if not taille or (tailles[RECUL:] and taille > 0.9 * max(tailles[:-1])):
                raise refus("le reste est nul, ou ne tend pas vers 0 avec sa variable")
            ecart = ajouter(a, opposer(b))
            visible = np.max(abs(ecart.valeur) * (abs(ecart.valeur) > 10 * ecart.erreur))
            if not visible and t > 0.1 and np.max(ecart.erreur) > 1e-6 * taille:
                raise refus("les arrondis noient le reste", Imprecis)
            yield visible / taille if visible else None

    return all(_decroit(rapports(sens), petit) for sens in (1, -1))


def _decroit(rapports: Iterator[float | None], petit: bool) -> bool:
    vus: list[float] = []
    noyes = 0
    for rapport in rapports:
        noyes = 0 if rapport else noyes + 1
        vus += [rapport] if rapport else []
        if noyes > RECUL:
            break
    if not vus:
        return True
    if len(vus) > RECUL:
        evolution = vus[-1] / vus[-1 - RECUL]
        if evolution <= (0.5 if petit else 1.05 if noyes else 1.005):
            return True
        if evolution >= (0.95 if petit else 2):
            return False
    raise refus("l'ordre du reste ne se laisse pas mesurer ; prenez d'autres valeurs", Imprecis)
