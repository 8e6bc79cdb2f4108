"""Lit une expression dans une suite de jetons, et refuse celles qui ont deux lectures."""

from collections.abc import Callable
from typing import Self

from livre.notation.arbre import (
    NOMS,
    VIDE,
    Noeud,
    chainer,
    elements,
    grouper,
    noeud,
    noyau,
    orner,
    reunir,
)
from livre.notation.echecs import Illisible
from livre.notation.lecture import ambiguites
from livre.notation.lecture.curseur import FIN, Curseur
from livre.notation.lecture.jetons import BARRES, Jeton, Jetons
from livre.notation.lecture.suspension import POINTS, combler

RELATIONS = ("=", "<", ">", r"\leq", r"\geq", r"\neq", r"\approx", r"\in", r"\notin", r"\leftarrow")
PRODUITS = (r"\cdot", r"\times", r"\odot", r"\circ", "*", "/")
DIFFERENTIELLES = (r"\partial", r"\mathrm{d}", "d")
PAIRES = {r"\lfloor": (r"\rfloor", "plancher"), r"\lceil": (r"\rceil", "plafond")}
PAIRES |= {r"\langle": (r"\rangle", "scalaire"), r"\llbracket": (r"\rrbracket", "entiers")}
DEBUTS = ("(", "[", r"\{", r"\sum", r"\prod", r"\nabla", r"\partial", r"\infty", r"\dots", *PAIRES)
ENTOURES = (("tableau", "("), ("tableau", "["), ("binome", "("))
CARRE = (Jeton("nombre", "2"),)
TRANSPOSEE = Noeud("marque", r"\top")
TRANSPOSEES_A_GAUCHE = [((), (Jeton("symbole", t),)) for t in ("t", "T", r"\mathrm{t}")]


class Lecteur(Curseur):
    """Une descente récursive. Chaque méthode lit ce qu'elle nomme, à partir du jeton courant."""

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
            debut = self.rang
            membre = self.ensemble() if signe in (r"\in", r"\notin") else self.expression()
            if self.voir().texte in RELATIONS:
                ambiguites.entre_deux_relations(self.jetons[debut : self.rang])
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
        if noyau(arbre).texte == r"\mathcal{M}" and arbre.enfants and self.prendre("("):
            corps, _ = self.facteur(), self.exiger(")")  # les matrices n × n, ou n × p
            n, *p = elements(arbre.enfants[1], "liste")
            arbre = orner(
                corps, haut=noeud("produit", n, reunir("liste", p or [n]), texte=r"\times")
            )
        if signe := self.prendre(r"\times", r"\setminus"):
            suite = self.ensemble()
            if suite.genre == "produit" and r"\setminus" in (signe, suite.texte):
                conseil = "l'ordre des opérations est ambigu ; écrivez une relation par ensemble"
                raise Illisible(r"\setminus", conseil)
            return noeud("produit", arbre, suite, texte=signe)
        return arbre

    def expression(self) -> Noeud:
        termes: list[Noeud] = []
        while (signe := self.prendre("+", "-")) or not termes:
            terme = self.signe(self.terme)
            for precedent in termes:
                ambiguites.apres_un_operateur(precedent, terme, "operateur")
            termes.append(noeud("oppose", terme) if signe == "-" else terme)
        return reunir("somme", combler(termes))

    def signe(self, regle: Callable[[], Noeud]) -> Noeud:
        """Ce que lit la règle, précédé ou non d'un signe moins."""
        return noeud("oppose", regle()) if self.prendre("-") else regle()

    def terme(self) -> Noeud:
        arbre = self.suite()
        while signe := self.prendre(*PRODUITS):
            droite = self.signe(self.suite)
            ambiguites.dans_un_produit(arbre, signe, droite)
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
        facteurs: list[Noeud] = []
        barres: list[int] = []  # les facteurs qu'ouvre une barre sans \left
        while not facteurs or self.commence():
            barres += [len(facteurs)] * (self.voir() == Jeton("signe", "|"))
            facteurs.append(self.facteur())
        ambiguites.dans_une_suite(facteurs, barres)
        return reunir("suite", facteurs)

    def facteur(self) -> Noeud:
        jeton = self.voir()
        if jeton.texte in (r"\sum", r"\prod") or (
            jeton.texte in NOMS and self.voir(1).genre == "scripts"
        ):
            return self.operateur()
        if jeton.texte in (r"\nabla", r"\partial") and self.voir(1).genre == "scripts":
            bas, haut = self.voir(1).parties
            if bas and haut in ((), CARRE):
                self.rang += 2
                variables = [self.lire(bas)] * (2 if haut else 1)
                return noeud("derivation", self.suite(), *variables, texte=jeton.texte)
        if jeton.genre == "prescripts" and jeton.parties in TRANSPOSEES_A_GAUCHE:
            self.rang += 1
            return orner(self.facteur(), haut=TRANSPOSEE)
        return self.suffixes(self.atome())

    def operateur(self) -> Noeud:
        signe = self.exiger(*NOMS)
        if self.voir().genre != "scripts" or not self.voir().parties[0]:
            raise Illisible(signe, rf"écrivez son indice, comme dans {signe}_{{i=1}}^{{n}}")
        bas, haut = self.voir().parties
        self.rang += 1
        domaine = self.lire(bas, Lecteur.indices)
        fin = self.lire(haut) if haut else VIDE
        corps = self.signe(self.terme)
        if corps.genre == "extension" and not corps.enfants[1:]:  # max_i {u_i}
            corps = grouper(*corps.enfants)
        arbre = noeud("operateur", domaine, fin, corps, texte=signe)
        ambiguites.sous_un_operateur(arbre)
        return arbre

    def enumere(self, debut: int = 0) -> bool:
        """Est-on devant i = 1, …, n ?"""
        textes = [self.voir(debut + avance).texte for avance in range(1, 7)]
        return textes[0] == "=" and textes[2] == "," and POINTS.texte in textes[3::2]

    def enumeration(self) -> Noeud:
        variable, _ = self.facteur(), self.exiger("=")
        valeurs = [self.expression()]
        while POINTS not in valeurs[:-1] and self.exiger(","):
            valeurs.append(self.expression())
        return chainer(variable, r"\in", noeud("extension", *valeurs))

    def indices(self) -> Noeud:
        """Ce qui s'écrit sous un opérateur."""
        if self.enumere():
            return self.enumeration()
        parties = [*elements(self.liste(), "liste")]
        if self.prendre(":", r"\mid"):
            parties += elements(self.liste(), "liste")
        return reunir("liste", parties)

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
        if [jeton.texte for jeton in haut] == ["-", TRANSPOSEE.texte] and not bas:
            inverse = orner(base, haut=noeud("oppose", Noeud("nombre", "1")))
            return orner(inverse, haut=TRANSPOSEE)
        primes = next((n for n, jeton in enumerate(haut) if jeton.texte != "'"), len(haut))
        indice = self.script(bas)
        for exposant in filter(None, (haut[:primes], haut[primes:])) if haut else [()]:
            ajout = self.script(exposant)
            ancien = base.enfants if base.genre == "scripts" else (base, VIDE, VIDE)
            puissance = ancien[2].genre in ("nombre", "symbole", "somme")  # {A^2}_{ij}
            if (indice and (ancien[1] or puissance)) or (ancien[2] and ajout):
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
        if jeton.texte == "]" and self.voir(1) != FIN:
            return self.ensemble()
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
                legende = jeton.parties[1]
                egal = legende[:1] == (Jeton("signe", "="),)
                return noeud("accolade", contenu, self.script(legende[egal:]))
            case _, r"\nabla":
                carre = self.voir().parties == ((), CARRE)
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
                termes = elements(self.dans("|" * (genre == "scalaire"), self.liste), "liste")
                if genre == "scalaire" and self.prendre(r"\mid", "|"):
                    termes += (self.dans("", self.expression),)
                if len(termes) != (2 if genre in ("scalaire", "entiers") else 1):
                    raise Illisible(texte, "le nombre de ses termes ne convient pas")
                self.exiger(fermant)
                return noeud(genre, *termes)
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
        if self.voir(1).texte == fermant and (jeton.genre, ouvrant) in ENTOURES:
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
