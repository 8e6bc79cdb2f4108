"""Lit une formule entière : ses lignes, ses clauses, ses ∀ et sa ponctuation."""

from functools import cache

from livre.notation.arbre import Noeud, elements, noeud, reunir, variables
from livre.notation.erreurs import Illisible
from livre.notation.expressions import FIN, POINTS, PRODUITS, RELATIONS, Lecteur
from livre.notation.jetons import BLANC, LIGNE, Jeton, Jetons

SEPARATEURS = (",", ";", ".", BLANC.texte, LIGNE.texte, r"\text{et}")
AUTRES_RELATIONS = (r"\sim", r"\propto", r"\equiv", r"\subset", r"\supset", r"\ll", r"\gg")
AUTRES_RELATIONS += (r"\preceq", r"\succeq", r"\cong", r"\implies", r"\iff", r"\to")


def contient_une_relation(jetons: Jetons) -> bool:
    profondeur = 0
    for jeton in _deplier(jetons):
        if jeton.genre == "tableau":  # des cas, dont l'accolade ne se ferme pas, ou un système
            profondeur = 0
            lignes = (ligne.parties[0] for (ligne,) in jeton.parties)
            if all(map(contient_une_relation, lignes)):
                return True
        profondeur += (jeton.texte == r"\{") - (jeton.texte == r"\}")
        if not profondeur and (jeton.texte in RELATIONS + AUTRES_RELATIONS or _rare(jeton.texte)):
            return True
    return False


def _rare(signe: str) -> bool:
    """Une relation barrée, ou de la partie d'Unicode qui va de ∼ à ⊒."""
    return "\u0338" in signe or "∼" <= signe <= "⊒" or signe in ("∋", "⟸", "⇐")


@cache
def analyser(jetons: Jetons) -> Noeud:
    return _Enonce.lire(_deplier(jetons), _Enonce.formule)


def _deplier(jetons: Jetons) -> Jetons:
    """Met bout à bout les lignes d'un aligned. Celle qui s'ouvre sur un signe poursuit l'autre."""
    plats: list[Jeton] = []
    systeme = [j.texte for j in jetons[:2]] == [r"\{", r"\begin"]
    for jeton in jetons[systeme:]:
        if jeton.genre != "tableau" or (plats and plats[-1].texte in ("(", "[", r"\{", "|", r"\|")):
            plats.append(jeton)
            continue
        for (ligne,) in jeton.parties:
            for rang, case in enumerate(ligne.parties):
                plats += [BLANC] * (rang % 2 == 0 < rang) + list(case)
            plats.append(LIGNE)
    suites = (*RELATIONS, *PRODUITS, "+", "-")
    gardes: list[Jeton] = []
    for rang, jeton in enumerate(plats):
        if jeton in (BLANC, LIGNE):
            apres = next((j for j in plats[rang:] if j not in (BLANC, LIGNE)), FIN)
            if not gardes or gardes[-1].texte in suites or apres.texte in suites or apres == FIN:
                nouvelle = apres.texte == "-" and gardes and gardes[-1].texte not in suites
                if not (nouvelle and _a_sa_relation(plats[rang + 1 :])):
                    continue
        gardes.append(jeton)
    return tuple(gardes)


def _a_sa_relation(jetons: list[Jeton]) -> bool:
    """Ces jetons, jusqu'à la fin de leur ligne, forment-ils une relation à eux seuls ?"""
    ligne = jetons[: jetons.index(LIGNE)] if LIGNE in jetons else jetons
    return any(jeton.texte in RELATIONS for jeton in ligne)


class _Enonce(Lecteur):
    def separer(self) -> bool:
        debut = self.rang
        while self.prendre(*SEPARATEURS):
            pass
        if self.rang == debut + 1 and self.voir(-1).texte == "," and debut:
            avant, apres = self.voir(-2), self.voir()
            if avant.genre == apres.genre == "nombre":
                conseil = f"écrivez {avant.texte}{{,}}{apres.texte}, ou séparez-les par \\quad"
                raise Illisible(f"{avant.texte},{apres.texte}", conseil)
        return self.rang > debut

    def formule(self) -> Noeud:
        """Un ∀ porte sur ce qui le suit ; s'il termine sa ligne, sur ce qui l'y précède."""
        lignes: list[Noeud] = []
        clauses: list[Noeud] = []
        self.separer()
        while self.voir() != FIN:
            debut = self.rang
            if self.prendre(r"\forall") or (clauses and self.enumere()):
                domaine = self.domaine()
                self.prendre(":")
                self.separer()
                finale = (
                    self.voir() == FIN or self.voir(-1) == LIGNE or self.voir().texte == r"\forall"
                )
                if clauses and finale:
                    clauses = [noeud("pourtout", domaine, reunir("et", clauses))]
                else:
                    clauses.append(noeud("pourtout", domaine, self.formule()))
            else:
                clauses += self.clause()
                if not self.separer() and self.voir() != FIN and self.voir().texte != r"\forall":
                    raise self.inattendu()
            if self.rang > debut and self.voir(-1) == LIGNE and self.voir().texte != r"\forall":
                lignes, clauses = lignes + clauses, []
        if not lignes + clauses:
            raise self.inattendu()
        return reunir("et", lignes + clauses)

    def clause(self) -> list[Noeud]:
        arbre = self.chaine()
        if arbre.genre != "chaine" and self.prendre(":"):
            depart, _ = self.ensemble(), self.exiger(r"\to")
            return [noeud("signature", arbre, depart, self.ensemble())]
        if (
            arbre.genre in ("symbole", "scripts")
            and self.voir().texte == ","
            and self.voir(1) != FIN
        ):
            self.rang += 1
            suivantes = self.clause()  # a, b ∈ E
            derniere = suivantes[-1]
            if derniere.genre == "chaine" and len(derniere.enfants) == 3:
                return [derniere.avec(arbre, *derniere.enfants[1:]), *suivantes]
            return [arbre, *suivantes]
        return [arbre]

    def enumere(self) -> bool:
        """Est-on devant i = 1, …, n ?"""
        textes = [self.voir(avance).texte for avance in range(1, 7)]
        return textes[0] == "=" and textes[2] == "," and POINTS.texte in textes[3::2]

    def domaine(self) -> Noeud:
        if self.enumere():
            variable, _ = self.facteur(), self.exiger("=")
            valeurs = [self.expression()]
            while POINTS not in valeurs[:-1] and self.exiger(","):
                valeurs.append(self.expression())
            return noeud(
                "chaine", variable, Noeud("relation", r"\in"), noeud("extension", *valeurs)
            )
        parties = [self.lien()]
        # Dans « ∀ i, j, … », j est une variable ; dans « ∀ i, j = 0 », c'est le début de la clause.
        while parties[-1].genre == "symbole" and self.voir().texte == ",":
            apres = self.voir(2).texte
            if self.voir(1).genre != "symbole" or apres not in (
                *SEPARATEURS,
                FIN.texte,
                ":",
                r"\in",
            ):
                break
            self.rang += 1
            parties.append(self.lien())
        domaine = reunir("liste", parties)
        if any(v.genre != "symbole" for v in variables(domaine)):
            raise Illisible(domaine.latex, r"écrivez \forall x\in E, puis une virgule")
        return domaine

    def lien(self) -> Noeud:
        arbre = self.chaine()
        if any(e.genre == "suite" for e in elements(arbre, "chaine")[:1]):
            raise Illisible(arbre.latex, r"faites suivre \forall x d'une virgule")
        return arbre
