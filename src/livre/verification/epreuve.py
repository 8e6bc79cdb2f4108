"""Calcule une formule sur ses tables, puis exige de celles-ci qu'elles réfutent ses variantes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from livre import notation
from livre.socle.ecriture import a_la_francaise
from livre.verification import declarations, sabotage
from livre.verification.controles import ContreExemple, Controle, Table
from livre.verification.formules import Formule
from livre.verification.lieux import est_nominatif

COORDONNEES_MONTREES = 3


@dataclass(frozen=True)
class Reglages:
    macros: dict[str, str]
    premier_indice: int


@dataclass
class Constat:
    """Ce que l'épreuve d'une formule vraie a établi. Les valeurs sont celles du premier essai."""

    essais: int
    variantes: int
    survivantes: list[str]
    symboles: dict[str, str]
    chaines: list[list[tuple[str, str]]]
    """Pour chaque suite de relations entre des nombres, le LaTeX et la valeur de ses membres."""
    point: dict[str, str]
    """Sous un ∀, les valeurs des variables pour lesquelles ces membres sont donnés."""
    ordre: tuple[str, int] | None
    echantillon: bool


class Refus(Exception):
    """La formule ne peut pas être dite vérifiée."""


class Desaccord(Refus):
    """Elle est fausse pour l'une de ses tables."""


class Lacune(Refus):
    """Aucune de ces tables ne donne tous ses symboles."""


def decrire(valeur: Any) -> str:
    """Rien pour ce qui n'est pas un nombre, ou un tableau de nombres."""
    plate = isinstance(valeur, list | tuple) and all(isinstance(v, Real) for v in valeur)
    if not (plate or isinstance(valeur, Real | np.ndarray)):
        return ""
    tableau = np.asarray(valeur)
    debut = tableau.flat[:COORDONNEES_MONTREES]
    if tableau.dtype.kind not in "iuf" or not np.isfinite(debut).all():
        return ""
    gabarit = "" if tableau.dtype.kind != "f" else ".3g" if tableau.ndim else ".6g"
    nombres = "\u202f; ".join(a_la_francaise(nombre.item(), gabarit) for nombre in debut)
    if tableau.ndim == 0:
        return nombres
    forme = "\xa0×\xa0".join(a_la_francaise(taille, "") for taille in tableau.shape)
    suite = "\u202f;\xa0…" if tableau.size > len(debut) else ""
    return f"{forme}\xa0nombre{'s' * (tableau.size > 1)}\xa0: {nombres}{suite}"


def decrire_une_famille(famille: Any) -> str:
    """Un tableau dont la formule prend les lignes une à une n'est pas une matrice."""
    elements = list(famille.values()) if isinstance(famille, Mapping) else famille
    if isinstance(elements, list | tuple | np.ndarray) and len(elements):
        premier = decrire(elements[0])
        if premier and (axes := np.ndim(elements[0])):
            sorte = ("vecteur" if axes == 1 else "tableau") + "s" * (len(elements) > 1)
            return f"{a_la_francaise(len(elements))} {sorte}, dont le premier a {premier}"
    return decrire(elements)


def manquants(formule: Formule, table: Table, reglages: Reglages) -> list[str]:
    connus = {notation.cle(cle, macros=reglages.macros) for cle in table}
    libres = notation.symboles_libres(formule.latex, connus, macros=reglages.macros)
    return [symbole for symbole in libres if symbole not in connus]


def _essayer(formule: Formule, table: Table, reglages: Reglages) -> notation.Essai | None:
    """Rien pour un contre-exemple."""
    try:
        essai = notation.essayer(formule.latex, table, reglages.premier_indice, reglages.macros)
    except notation.Faux:
        if isinstance(table, ContreExemple):
            return None
        raise
    if isinstance(table, ContreExemple):
        raise Desaccord(f"{formule} tient pour l'un de ses contre-exemples.")
    return essai


def calculer(
    formule: Formule, controles: Sequence[Controle], reglages: Reglages
) -> tuple[list[Table], notation.Essai]:
    """Les tables qui ont servi, et le premier essai. Sans contrôle, la table est vide."""
    offertes = [(est_nominatif(c.lieu), t) for c in controles for t in declarations.tables_de(c)]
    tables, essais = [], []
    with declarations.appels() as vus:
        for nominative, table in offertes or [(False, {})]:
            try:
                essais.append(_essayer(formule, table, reglages))
            except notation.Faux as cause:
                seule = not manquants(formule, {}, reglages)
                verdict = "est fausse" if seule else "ne s'accorde pas avec la bibliothèque"
                detail = str(cause).removeprefix(f"« {formule.citation} » ne tient pas : ")
                raise Desaccord(f"{formule} {verdict} : {detail}.") from None
            except notation.Illisible as cause:
                # Une table partagée peut être destinée à d'autres formules.
                if nominative or not isinstance(cause, notation.Inconnu):
                    raise Refus(f"{formule} ne se laisse pas calculer : {cause}.") from None
            else:
                tables.append(table)
    if not (premier := next(filter(None, essais), None)):
        raise Refus(f"{formule} n'a que des contre-exemples.") if tables else Lacune
    for controle in controles:
        declarations.exiger_le_code(controle, vus)
    return tables, premier


def refuser_si_fausse(formule: Formule, reglages: Reglages) -> None:
    """Admettre tout un passage ne couvre pas ce qui se réfute sans table."""
    try:
        calculer(formule, [], reglages)
    except Desaccord:
        raise
    except Refus:
        return


def _lecture(formule: Formule, table: Table, reglages: Reglages) -> str:
    """Ce que la formule compare pour cette table."""
    try:
        essai = notation.essayer(formule.latex, table, reglages.premier_indice, reglages.macros)
    except (notation.Faux, notation.Illisible) as cause:
        return str(cause)
    return repr([(c.valeur_gauche, c.valeur_droite) for c in essai.comparaisons])


def _exiger_que_le_code_compte(formule: Formule, controle: Controle, reglages: Reglages) -> None:
    """La formule doit se ressentir de chaque fonction nommée, quand on en fausse le résultat."""
    vraies = [_lecture(formule, table, reglages) for table in declarations.tables_de(controle)]

    def inchangee() -> bool:
        paires = zip(controle.essais(), vraies, strict=True)
        return all(_lecture(formule, table, reglages) == vraie for table, vraie in paires)

    for fonction in declarations.fonctions_de(controle):
        if sabotage.est_sans_effet(fonction, inchangee):
            cause = f"{formule} ne dépend pas du résultat de {fonction.__qualname__}"
            raise declarations.Defectueux(controle.origine, f"{cause} : {declarations.CONSEIL}.")


def _refutations(formule: Formule, tables: list[Table], reglages: Reglages) -> dict[str, bool]:
    """Pour chaque variante qui se calcule : est-elle réfutée ?"""
    justes = [table for table in tables if not isinstance(table, ContreExemple)]
    contre = [table for table in tables if isinstance(table, ContreExemple)]
    refutations = {
        variante.description: refutee
        for variante in notation.variantes(formule.latex, macros=reglages.macros)
        if (refutee := variante.verdict(justes, contre, reglages.premier_indice)) is not None
    }
    if not refutations:
        cause = "rien ne montre que son contrôle peut échouer"
        raise Refus(f"{formule} n'a aucune variante que ses tables sachent calculer : {cause}.")
    return refutations


def _chaines(essai: notation.Essai) -> list[list[tuple[str, str]]]:
    chaines: list[list[tuple[str, str]]] = []
    for c in essai.comparaisons:
        gauche, droite = (c.gauche, decrire(c.valeur_gauche)), (c.droite, decrire(c.valeur_droite))
        if gauche[1] and droite[1]:
            if not chaines or chaines[-1][-1] != gauche:
                chaines.append([gauche])
            chaines[-1].append(droite)
    return chaines


def eprouver(formule: Formule, controles: Sequence[Controle], reglages: Reglages) -> Constat:
    tables, essai = calculer(formule, controles, reglages)
    for controle in controles:
        if controle.code and formule.ancre:
            _exiger_que_le_code_compte(formule, controle, reglages)
    variantes = _refutations(formule, tables, reglages)
    return Constat(
        essais=len(tables) if essai.lus else 1,
        variantes=len(variantes),
        survivantes=[nom for nom, refutee in variantes.items() if not refutee],
        symboles={
            cle: decrire_une_famille(valeur) if cle in essai.familles else decrire(valeur)
            for cle, valeur in essai.lus.items()
        },
        chaines=_chaines(essai),
        point={nom: decrire(valeur) for nom, valeur in essai.point.items()},
        ordre=essai.ordre,
        echantillon=essai.echantillon,
    )
