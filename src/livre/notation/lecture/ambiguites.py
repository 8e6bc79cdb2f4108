"""Les écritures qui ont deux lectures, quelle que soit la table. Chaque fonction en refuse."""

from itertools import pairwise

from livre.notation.arbre import Noeud, elements, nommee, noyau
from livre.notation.echecs import Illisible
from livre.notation.lecture.jetons import TERMES, Jeton, Jetons

TERME_A_TERME = {r"\odot", r"\circ"}
CIRCULAIRES = (r"\mathrm{sin}", r"\mathrm{cos}", r"\mathrm{tan}")


def _jusqu_ou(signe: str, suite: Noeud) -> Illisible:
    return Illisible(signe, f"porte-t-il aussi sur {suite.latex} ? Mettez des parenthèses")


def dans_les_virgules(jetons: Jetons) -> None:
    """0,5 est un nombre ou deux, quand ce sont des points-virgules qui séparent."""
    if any(jeton.texte == ";" for jeton in jetons):
        for a, signe, b in zip(jetons, jetons[1:], jetons[2:], strict=False):
            autour_d_un_separateur(a, signe, b)


def autour_d_un_separateur(a: Jeton, signe: Jeton, b: Jeton) -> None:
    """Sans espace, une virgule peut être décimale, et un point peut multiplier."""
    if b.detache or b.genre not in TERMES:
        return
    if signe.texte == "," and a.genre == b.genre == "nombre":
        conseil = rf"écrivez {a.texte}{{,}}{b.texte}, ou séparez-les par \quad"
        raise Illisible(f"{a.texte},{b.texte}", conseil)
    if signe.texte == ".":
        raise Illisible(".", r"un produit, ou la fin d'une phrase ? Écrivez \cdot, ou \quad")


def entre_deux_relations(membre: Jetons) -> None:
    """Dans a = 6  b = 2, le blanc peut séparer deux relations, ou deux facteurs."""
    for a, b in pairwise(jeton for jeton in membre if jeton.genre != "scripts"):
        fini = a.texte in (")", "]") or (a.genre in TERMES and not nommee(Noeud(a.genre, a.texte)))
        if fini and b.detache:
            conseil = r"un produit, ou deux relations ? Écrivez \times, ou séparez-les par \quad"
            raise Illisible(rf"{a.texte}\;{b.texte}", conseil)


def entre_deux_clauses(avant: Noeud, apres: Noeud) -> None:
    """0 < a, b < 1 encadre a et b, ou bien minore l'un et majore l'autre."""
    if avant.genre == apres.genre == "chaine":
        (*_, signe, a), (b, suivant, *_) = avant.enfants, apres.enfants
        sens = {signe.texte, suivant.texte}
        noms = a != b and noyau(a).genre == noyau(b).genre == "symbole"
        if noms and (sens <= {"<", r"\leq"} or sens <= {">", r"\geq"}):
            conseil = r"un encadrement, ou deux inégalités ? Écrivez-les à part, avec \quad"
            raise Illisible(f"{a.latex},{b.latex}", conseil)


def dans_une_suite(facteurs: list[Noeud], barres: list[int]) -> None:
    if any(b - a > 1 for a, b in pairwise(barres)):
        raise Illisible("|", r"ces barres s'apparient de deux façons ; écrivez \left| et \right|")
    for a, b in pairwise(facteurs):
        chiffre = a.latex.rstrip("}")[-1].isdigit() and a.genre in ("nombre", "scripts")
        if noyau(b).genre == "nombre" and (chiffre or a.latex == "e") and not nommee(a):
            raise Illisible(f"{a.latex} {b.latex}", r"il manque des accolades, ou un signe \times")
        if [n.genre for n in (a, b, *b.enfants)] == ["nombre", "fraction", "nombre", "nombre"]:
            raise Illisible(a.latex + b.latex, r"somme ou produit ? Écrivez + ou \times")
        if nommee(a):
            _sans_facteur_detache(b)
    for nom, groupe, suivant in zip(facteurs, facteurs[1:], facteurs[2:], strict=False):
        somme = groupe.genre == "groupe" and groupe.enfants[0].genre == "somme"
        if (
            nom.texte in CIRCULAIRES
            and somme
            and suivant.genre == "symbole"
            and not nommee(suivant)
        ):
            raise _jusqu_ou(nom.texte, suivant)  # sin(n+1)x


def dans_un_produit(gauche: Noeud, signe: str, droite: Noeud) -> None:
    signes = {gauche.texte, signe}
    if gauche.genre == "produit" and (
        signes == {"/"} or (len(signes) > 1 and signes & TERME_A_TERME)
    ):
        raise Illisible(signe, "l'ordre des opérations est ambigu ; mettez des parenthèses")
    if signe == "/":
        _sans_facteur_detache(droite)
    apres_un_operateur(gauche, droite, "derivation")


def apres_un_operateur(avant: Noeud, apres: Noeud, genre: str) -> None:
    """∑ a_i + b_i : l'indice dit que la somme continue, et l'usage qu'elle s'arrête."""
    if avant.genre == genre:
        noms = {variable.latex for variable in avant.liees or avant.enfants[1:]}
        if noms & apres.libres or "arg" in avant.texte:
            raise _jusqu_ou(avant.texte, apres)
    if avant.genre in ("oppose", "suite", "produit", "operateur"):
        apres_un_operateur(avant.enfants[-1], apres, genre)


def sous_un_operateur(arbre: Noeud) -> None:
    domaine, _, corps = arbre.enfants
    if any(variable.genre not in ("symbole", "scripts") for variable in arbre.liees):
        raise Illisible(domaine.latex, r"écrivez l'indice d'abord : k=1, k\neq c, 1\leq k\leq n")
    if arbre.texte != r"\sum":  # un facteur entre dans une somme et en sort sans la changer
        _sans_facteur_detache(arbre)
    encadre = any(
        lien.genre == "chaine" and lien.enfants[3:] for lien in elements(domaine, "liste")
    )
    if encadre and arbre.texte not in (r"\sum", r"\prod"):
        scripts = (n.enfants[1:] for n in corps.parcourir() if n.genre == "scripts")
        indices = {
            nom
            for bas, haut in scripts
            for nom in bas.libres | (haut.libres if haut.genre == "groupe" else set())
        }
        if not indices >= {variable.latex for variable in arbre.liees}:
            raise Illisible(domaine.latex, r"des entiers ou des réels ? Écrivez k\in\{1,\dots,n\}")


def _sans_facteur_detache(arbre: Noeud) -> None:
    """∏ a_i · b : le dernier facteur, sans indice, peut être dedans ou dehors."""
    if arbre.genre != "operateur":
        return
    corps = arbre.enfants[2]
    dernier = corps.enfants[-1] if corps.genre in ("produit", "suite") else corps
    detache = corps.genre == "produit" or (corps.genre == "suite" and dernier.genre == "operateur")
    if detache and dernier.cites.isdisjoint(variable.latex for variable in arbre.liees):
        raise _jusqu_ou(arbre.texte, dernier)
