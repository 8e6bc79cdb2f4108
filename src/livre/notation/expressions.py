"""Lit une expression dans une suite de jetons, et refuse celles qui ont deux lectures."""

from collections.abc import Callable
from itertools import pairwise
from typing import Self

from livre.notation.arbre import NOMS, VIDE, Noeud, elements, grouper, noeud, orner, reunir
from livre.notation.erreurs import Illisible
from livre.notation.jetons import BARRES, Jeton, Jetons

RELATIONS = ("=", "<", ">", r"\leq", r"\geq", r"\neq", r"\approx", r"\in", r"\notin", r"\leftarrow")
PRODUITS = (r"\cdot", r"\times", r"\odot", r"\circ", "*", "/")
DIFFERENTIELLES = (r"\partial", r"\mathrm{d}", "d")
PAIRES = {r"\lfloor": (r"\rfloor", "plancher"), r"\lceil": (r"\rceil", "plafond")}
PAIRES |= {r"\langle": (r"\rangle", "scalaire"), r"\llbracket": (r"\rrbracket", "entiers")}
DEBUTS = ("(", "[", r"\{", r"\sum", r"\prod", r"\nabla", r"\partial", r"\infty", r"\dots", *PAIRES)
FIN = Jeton("fin", "la fin")
POINTS = Noeud("points", r"\dots")
TRANSPOSEE = Noeud("marque", r"\top")
CONSEILS = {
    FIN.texte: "il manque un terme, ou un signe qui ferme",
    r"\pm": "écrivez une relation pour chaque signe",
    r"\sim": "une loi ou un équivalent ne se calcule pas ; écrivez une égalité",
    r"\propto": "écrivez une égalité, avec sa constante",
    r"\int": "une intégrale ne se calcule pas ; nommez sa valeur par un symbole",
    r"\implies": "un essai ne prouve pas une implication ; écrivez la conclusion à part",
    r"\iff": "un essai ne prouve pas une équivalence ; écrivez chaque relation à part",
    r"\text{si}": r"écrivez la condition après \forall, ou dans un environnement cases",
}


class Lecteur:
    """Une descente récursive. Chaque méthode lit ce qu'elle nomme, à partir du jeton courant."""

    def __init__(self, jetons: Jetons) -> None:
        self.jetons, self.rang = jetons, 0
        self.fermante = ""  # la barre ou le crochet qui fermerait ce qu'on est en train de lire

    def voir(self, avance: int = 0) -> Jeton:
        rang = self.rang + avance
        return self.jetons[rang] if rang < len(self.jetons) else FIN

    def prendre(self, *signes: str) -> str:
        if (texte := self.voir().texte) not in signes:
            return ""
        self.rang += 1
        return texte

    def exiger(self, *signes: str) -> str:
        if signe := self.prendre(*signes):
            return signe
        raise self.inattendu()

    def inattendu(self) -> Illisible:
        signe = self.voir().texte
        conseil = "ce signe n'est pas reconnu ici ; nommez ce qu'il calcule par un symbole"
        return Illisible(signe, CONSEILS.get(signe, conseil))

    @classmethod
    def lire(cls, jetons: Jetons, regle: Callable[[Self], Noeud] | None = None) -> Noeud:
        """Lit tous ces jetons, par défaut comme une expression."""
        lecteur = cls(jetons)
        arbre = (regle or cls.expression)(lecteur)
        if lecteur.voir() != FIN:
            raise lecteur.inattendu()
        return arbre

    def liste(self) -> Noeud:
        parties = [self.chaine()]
        while self.prendre(",", ";", r"\text{et}"):
            parties.append(self.chaine())
        return reunir("liste", parties)

    def chaine(self) -> Noeud:
        maillons = [self.expression()]
        while signe := self.prendre(*RELATIONS):
            membre = self.ensemble() if signe in (r"\in", r"\notin") else self.expression()
            maillons += [Noeud("relation", signe), membre]
        return reunir("chaine", maillons)

    def ensemble(self) -> Noeud:
        """Ici seulement, un crochet peut ouvrir ou fermer un intervalle dans les deux sens."""
        if ouvrant := self.prendre("[", "]", "("):
            a, _ = self.dans("[", self.expression), self.exiger(",", ";")
            b, fermant = self.dans("[", self.expression), self.exiger("[", "]", ")")
            arbre = self.suffixes(noeud("intervalle", a, b, texte=f"{ouvrant} , {fermant}"))
        else:
            arbre = self.facteur()
        if signe := self.prendre(r"\times", r"\setminus"):
            return noeud("produit", arbre, self.ensemble(), texte=signe)
        return arbre

    def dans(self, fermante: str, regle: Callable[[], Noeud]) -> Noeud:
        dehors, self.fermante = self.fermante, fermante
        arbre = regle()
        self.fermante = dehors
        return arbre

    def expression(self) -> Noeud:
        termes: list[Noeud] = []
        while (signe := self.prendre("+", "-")) or not termes:
            terme = self.terme()
            for precedent in termes:
                _hors_de_portee(precedent, terme)
            termes.append(noeud("oppose", terme) if signe == "-" else terme)
        return reunir("somme", termes)

    def terme(self) -> Noeud:
        arbre, signes = self.suite(), list[str]()
        while signe := self.prendre(*PRODUITS):
            droite = noeud("oppose", self.suite()) if self.prendre("-") else self.suite()
            signes.append(signe)
            if signes[-2:] == ["/", "/"] or (
                len(set(signes)) > 1 and {r"\odot", r"\circ"} & {*signes}
            ):
                raise Illisible(signe, "l'ordre des opérations est ambigu ; mettez des parenthèses")
            _hors_de_portee(arbre, droite, "derivation")
            arbre = noeud("produit", arbre, droite, texte=signe)
        if len(facteurs := elements(arbre, "produit")) == 2 and arbre.texte == "/":
            haut, bas = (elements(facteur, "suite") for facteur in facteurs)
            if len(haut) == len(bas) == 2 and haut[0].texte == bas[0].texte in DIFFERENTIELLES:
                return noeud("derivee", haut[1], bas[1], texte=haut[0].texte)
        return arbre

    def commence(self) -> bool:
        """Le jeton courant ouvre-t-il un facteur de plus ?"""
        jeton = self.voir()
        if jeton.genre == "signe":
            return jeton.texte != self.fermante and jeton.texte in (*DEBUTS, *BARRES)
        return jeton.genre not in ("fin", "ferme", "scripts")

    def suite(self) -> Noeud:
        facteurs = [self.facteur()]
        nues = [self.jetons[self.rang - 1].genre != "ferme" and facteurs[0].genre == "absolue"]
        while self.commence():
            nues.append(self.voir() == Jeton("signe", "|"))
            facteurs.append(self.facteur())
        for a, b in pairwise(facteurs):
            if _nu(b).genre == "nombre" and _nu(a).genre == "nombre":
                raise Illisible(f"{a.latex} {b.latex}", r"séparez deux nombres par \times")
            if (
                a.genre == "nombre"
                and b.genre == "fraction"
                and all(e.genre == "nombre" for e in b.enfants)
            ):
                raise Illisible(a.latex + b.latex, r"somme ou produit ? Écrivez + ou \times")
        barres = [rang for rang, nue in enumerate(nues) if nue]
        if any(b - a > 1 for a, b in pairwise(barres)):
            raise Illisible(
                "|", r"ces barres s'apparient de deux façons ; écrivez \left| et \right|"
            )
        return reunir("suite", facteurs)

    def facteur(self) -> Noeud:
        jeton = self.voir()
        if jeton.texte in (r"\sum", r"\prod") or (
            jeton.texte in NOMS and self.voir(1).genre == "scripts"
        ):
            return self.operateur()
        if jeton.texte in (r"\nabla", r"\partial") and self.voir(1).genre == "scripts":
            bas, haut = self.voir(1).parties
            if bas and not haut:
                self.rang += 2
                return noeud("derivation", self.suite(), self.lire(bas), texte=jeton.texte)
        if jeton.genre == "prescripts" and [j.texte for j in sum(jeton.parties, ())] in (
            ["t"],
            ["T"],
            [r"\mathrm{t}"],
        ):
            self.rang += 1
            return orner(self.facteur(), haut=TRANSPOSEE)
        return self.suffixes(self.atome())

    def operateur(self) -> Noeud:
        signe = self.exiger(*NOMS)
        if self.voir().genre != "scripts" or not self.voir().parties[0]:
            raise Illisible(signe, rf"écrivez son indice, comme dans {signe}_{{i=1}}^{{n}}")
        bas, haut = self.voir().parties
        self.rang += 1
        domaine = self.lire(_sans_lignes(bas), Lecteur.liste)
        corps = noeud("oppose", self.terme()) if self.prendre("-") else self.terme()
        arbre = noeud("operateur", domaine, self.lire(haut) if haut else VIDE, corps, texte=signe)
        if any(v.genre not in ("symbole", "scripts") for v in arbre.liees):
            raise Illisible(
                domaine.latex, r"écrivez l'indice d'abord : k=1, k\neq c, 1\leq k\leq n"
            )
        dernier = (
            elements(corps, "produit")[-1]
            if corps.genre == "produit"
            else elements(corps, "suite")[-1]
        )
        detache = corps.genre == "produit" or (
            corps.genre == "suite" and dernier.genre == "operateur"
        )
        if signe != r"\sum" and detache and not dernier.cites & {v.latex for v in arbre.liees}:
            raise Illisible(signe, f"porte-t-il sur {dernier.latex} ? Mettez des parenthèses")
        return arbre

    def suffixes(self, arbre: Noeud) -> Noeud:
        while True:
            if self.prendre("!"):
                if arbre.genre == "factorielle":
                    raise Illisible("!!", "écrivez (n!)!, ou un produit")
                arbre = noeud("factorielle", arbre)
            elif self.prendre(r"\%"):
                arbre = noeud("pourcent", arbre)
            elif self.voir().genre == "scripts":
                arbre = self.scripts(arbre)
            else:
                return arbre

    def scripts(self, base: Noeud) -> Noeud:
        if base.genre in ("fraction", "derivee"):
            raise Illisible(base.latex, "mettez entre parenthèses une fraction qui a un exposant")
        bas, haut = self.voir().parties
        self.rang += 1
        primes = next((n for n, jeton in enumerate(haut) if jeton.texte != "'"), len(haut))
        indice = self.script(bas)
        for exposant in filter(None, (haut[:primes], haut[primes:])) if haut else [()]:
            ajout = self.script(exposant)
            ancien = base.enfants if base.genre == "scripts" else (base, VIDE, VIDE)
            if (ancien[1] and indice) or (ancien[2] and ajout):
                ancien = (base, VIDE, VIDE)
            base, indice = orner(ancien[0], ancien[1] or indice, ancien[2] or ajout), VIDE
        return base

    def script(self, jetons: Jetons) -> Noeud:
        """Une expression, ou une simple marque : +, *, ', ⊤, ≥0."""
        textes = [jeton.texte for jeton in jetons]
        if textes in ([r"\mathsf{T}"], [r"\mathrm{T}"]):
            return TRANSPOSEE
        try:
            return self.lire(jetons, Lecteur.liste) if jetons else VIDE
        except Illisible:
            if any(jeton.parties for jeton in jetons):
                raise
            return Noeud("marque", " ".join(textes).replace("' ", "'"))

    def atome(self) -> Noeud:
        jeton = self.voir()
        if jeton.genre in ("fin", "ferme", "scripts", "prescripts") or (
            jeton.genre == "signe" and jeton.texte not in (*DEBUTS, *BARRES)
        ):
            raise self.inattendu()
        self.rang += 1
        match jeton.genre, jeton.texte:
            case "nombre", texte:
                return self.nombre(texte)
            case ("symbole", texte) | (_, r"\partial" | r"\infty" as texte):
                return Noeud("symbole", texte)
            case _, r"\dots":
                return POINTS
            case "fraction", _:
                return self.fraction(*jeton.parties)
            case "racine", _:
                return noeud("racine", *map(self.lire, jeton.parties))
            case "accolade", _:
                contenu = self.lire(jeton.parties[0])
                if contenu.genre in ("somme", "oppose") and not self.isole():
                    raise Illisible(
                        jeton.texte, "une accolade ne groupe pas ; ajoutez des parenthèses"
                    )
                return noeud("accolade", contenu, self.script(jeton.parties[1]))
            case _, r"\nabla":
                carre = self.voir().parties == ((), (Jeton("nombre", "2"),))
                self.rang += carre
                return noeud("gradient", self.atome(), texte=r"\nabla^{2}" if carre else r"\nabla")
            case _, "(" | "[":
                return self.groupe(jeton.texte)
            case _, "|" | r"\|":
                return self.barres(jeton)
            case _, r"\{":
                return self.dans("|", self.accolades)
            case _, texte if texte in PAIRES:
                fermant, genre = PAIRES[texte]
                contenu = elements(self.dans("", self.liste), "liste")
                if len(contenu) != (2 if genre in ("scalaire", "entiers") else 1):
                    raise Illisible(texte, "le nombre de ses termes ne convient pas")
                self.exiger(fermant)
                return noeud(genre, *contenu)
        raise Illisible(jeton.texte, "écrivez une matrice avec pmatrix, et des cas avec cases")

    def isole(self) -> bool:
        """Le jeton qu'on vient de prendre est-il un terme entier, ajouté aux autres ?"""
        avant = self.jetons[self.rang - 2].texte if self.rang > 1 else "+"
        colle = self.commence() or self.voir().genre == "scripts" or self.voir().texte in PRODUITS
        return avant in ("+", "(", "[", ",", *RELATIONS) and not colle

    def nombre(self, texte: str) -> Noeud:
        if texte.endswith(".") and self.voir().genre != "scripts":  # le point final de la phrase
            texte = texte[:-1]
        if texte.count(".") > 1 or not texte.replace(".", "").isdecimal():
            raise Illisible(texte, r"écrivez un nombre ainsi : 1\,234{,}5")
        return Noeud("nombre", texte)

    def fraction(self, haut: Jetons, bas: Jetons) -> Noeud:
        d = haut[0].texte if haut else ""
        if (
            d not in DIFFERENTIELLES
            or len(bas) < 2
            or bas[0].texte != d
            or bas[1].genre != "symbole"
        ):
            return noeud("fraction", self.lire(haut), self.lire(bas))
        ordre = (
            self.script(haut[1].parties[1]).texte if haut[1:] and haut[1].genre == "scripts" else ""
        )
        reste, dessous = haut[2 if ordre else 1 :], self.lire(bas)
        facteurs = elements(dessous, "suite")
        if len(facteurs) % 2 or any(f.texte != d for f in facteurs[::2]):
            return noeud("fraction", self.lire(haut), dessous)
        variables: list[Noeud] = []
        for v in facteurs[1::2]:
            fois = v.enfants[2].texte if ordre and v.genre == "scripts" else ""
            variables += [orner(*v.enfants[:2])] * int(fois) if fois in ("2", "3") else [v]
        if str(len(variables)) != (ordre or "1"):
            raise Illisible(dessous.latex, "les ordres du haut et du bas de la dérivée diffèrent")
        if not reste:
            return noeud("derivation", self.suite(), *variables, texte=d)
        derivee = noeud("derivee", self.lire(reste), *variables, texte=d)
        if self.voir().texte != "(":
            return derivee
        debut, point = self.rang, self.atome()
        if point.genre == "groupe" and self.voir().genre != "scripts":
            return noeud("en-un-point", derivee, point)
        self.rang = debut
        return derivee

    def groupe(self, ouvrant: str) -> Noeud:
        fermant = ")" if ouvrant == "(" else "]"
        jeton = self.voir()
        if jeton.genre in ("binome", "tableau") and self.voir(1).texte == fermant:
            self.rang += 2
            if jeton.genre == "binome":
                return noeud("binome", *map(self.lire, jeton.parties))
            return self.matrice(jeton)
        sachant = "|" if self.barres_avant_la_fin() == 1 else ""
        signes, contenu = [ouvrant], [self.dans(sachant, self.chaine)]
        while signe := self.prendre(",", ";", r"\mid", "|"):
            signes.append(r"\mid" if signe == "|" else signe)
            contenu.append(self.dans(sachant, self.chaine))
        return noeud("groupe", *contenu, texte=" ".join([*signes, self.exiger(fermant)]))

    def barres_avant_la_fin(self) -> int:
        profondeur = barres = 0
        for jeton in self.jetons[self.rang :]:
            profondeur += (jeton.texte in ("(", "[")) - (jeton.texte in (")", "]"))
            if profondeur < 0:
                break
            barres += jeton.texte == "|" and not profondeur
        return barres

    def matrice(self, tableau: Jeton) -> Noeud:
        lignes = (noeud("ligne", *map(self.lire, ligne.parties)) for (ligne,) in tableau.parties)
        return noeud("matrice", *lignes)

    def barres(self, ouvrante: Jeton) -> Noeud:
        if self.voir().genre == "tableau" and ouvrante.texte == "|":
            self.rang += 1
            matrice = self.matrice(self.voir(-1))
            self.exiger("|")
            return grouper(noeud("suite", Noeud("symbole", r"\mathrm{det}"), matrice))
        contenu = self.dans(ouvrante.texte if ouvrante.genre == "signe" else "", self.expression)
        self.exiger(ouvrante.texte)
        if ouvrante.texte == "|" and contenu.genre == "absolue":  # ||x||
            return noeud("norme", *contenu.enfants)
        return noeud("absolue" if ouvrante.texte == "|" else "norme", contenu)

    def accolades(self) -> Noeud:
        if (tableau := self.voir()).genre == "tableau":
            self.rang += 1
            return noeud("cas", *(self.cas(ligne.parties) for (ligne,) in tableau.parties))
        contenu = self.liste()
        if self.prendre(r"\mid", "|", ":"):
            arbre = noeud("comprehension", contenu, self.dans("", self.liste))
        else:
            arbre = noeud("extension", *elements(contenu, "liste"))
        self.exiger(r"\}")
        return arbre

    def cas(self, cases: tuple[Jetons, ...]) -> Noeud:
        """Une valeur et sa condition, que sépare un & ou un « si »."""
        si = Jeton("signe", r"\text{si}")
        jetons = tuple(j for case in cases for j in (*case, si) if j.texte != r"\quad")
        return self.lire(jetons[:-1], Lecteur.valeur_et_condition)

    def valeur_et_condition(self) -> Noeud:
        valeur = self.expression()
        while self.prendre(",", r"\text{si}", r"\forall"):
            pass
        if self.prendre(r"\text{sinon}"):
            conditions = [Noeud("sinon", r"\text{sinon}")]
        else:
            conditions = [self.chaine()]
            while self.voir(1) != FIN and self.prendre(",", r"\text{et}"):
                conditions.append(self.chaine())
        self.prendre(",", ".", ";")
        return noeud("ligne", valeur, reunir("liste", conditions))


def _nu(arbre: Noeud) -> Noeud:
    return arbre.enfants[0] if arbre.genre == "scripts" else arbre


def _sans_lignes(jetons: Jetons) -> Jetons:
    """Les lignes d'un \\substack, séparées par des virgules."""
    if jetons[0].genre != "tableau":
        return jetons
    virgule = Jeton("signe", ",")
    return (
        tuple(j for (ligne,) in jetons[0].parties for j in (virgule, *ligne.parties[0]))[1:]
        + jetons[1:]
    )


def _hors_de_portee(avant: Noeud, apres: Noeud, genre: str = "operateur") -> None:
    """Refuse ∑ a_i + b_i : l'indice dit que la somme continue, et l'usage qu'elle s'arrête."""
    if avant.genre == genre:
        noms = {v.latex for v in avant.liees or avant.enfants[1:]}
        if noms & apres.libres or "arg" in avant.texte:
            conseil = f"porte-t-il aussi sur {apres.latex} ? Mettez des parenthèses"
            raise Illisible(avant.texte, conseil)
    if avant.genre in ("oppose", "suite", "produit", "operateur"):
        _hors_de_portee(avant.enfants[-1], apres, genre)
