"""Exécute une cellule après celles dont elle dépend, et garde ce que chacune a défini."""

import ast
import io
import linecache
import sys
import warnings
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from typing import Any

from .erreurs import FICHIER, Bibliotheque, expliquer
from .etat import etat
from .plan import Cellule, Plan
from .sortie import Sortie


@dataclass
class Resultat:
    recette: object
    """Le code exécuté et l'origine de ce qu'il a lu : une autre recette demande un autre calcul."""
    numero: int
    valeurs: dict[str, Any]
    etat: object


@dataclass
class Figures:
    """Les figures d'une cellule, avec les noms que leurs fonctions liront pour répondre."""

    empreinte: str
    objets: list[Any]
    espace: dict[str, Any]


class Seance:
    """Le Python d'une page. ``dire`` reçoit un genre de message et son contenu.

    Chaque appel reçoit l'état de la page : ses ``cellules``, et la ``bibliotheque`` du livre.
    """

    def __init__(self, dire: Callable[..., object]) -> None:
        self._dire = dire
        self._resultats: dict[int, Resultat] = {}
        self._figures: dict[int, Figures] = {}
        self._executions = 0
        # Toujours le même dictionnaire : les fonctions gardées y cherchent leurs noms.
        self._espace: dict[str, Any] = {}

    def executer(self, page: dict[str, Any], cible: int) -> None:
        plan, bibliotheque = _lire(page)
        self._dire("resumes", plan.resumes())
        if echec := self._parcourir(plan, cible, bibliotheque, self._dire):
            self._dire("erreur", *echec)

    def repondre(
        self, page: dict[str, Any], cible: int, numero: int, arguments: list[Any]
    ) -> dict[str, Any]:
        """Interroge une figure de cette cellule, après l'avoir refaite si la séance ne l'a pas."""
        plan, bibliotheque = _lire(page)
        figures, echec = self._figures.get(cible), None
        if figures is None or figures.empreinte != plan.resumes()[cible]["empreinte"]:
            self._figures.pop(cible, None)
            echec = self._parcourir(plan, cible, bibliotheque, self._en_coulisse)
            figures = self._figures.get(cible)
        if figures is None or numero >= len(figures.objets):
            return {"erreur": echec[0] if echec else "La cellule ne dessine plus cette figure."}
        self._espace.clear()
        self._espace |= figures.espace
        try:
            with _detourner(Sortie(self._en_coulisse)):
                return {"reponse": figures.objets[numero].repondre(*arguments)}
        except BaseException as erreur:
            return {"erreur": expliquer(erreur, cible, bibliotheque)}

    def _en_coulisse(self, genre: str, *contenu: object) -> None:
        """D'une cellule que le lecteur n'a pas lancée, la page ne suit que l'avancement."""
        if genre == "texte":
            self._dire("avancement", *contenu)

    def _parcourir(
        self, plan: Plan, cible: int, bibliotheque: Bibliotheque, dire: Callable[..., object]
    ) -> tuple[str, int] | None:
        """Calcule la cible et ses préalables. Un échec donne son explication et son rang."""
        for rang, cellule in enumerate(plan.cellules):
            fichier, code = FICHIER.format(rang + 1), cellule.code
            lignes = [f"{ligne}\n" for ligne in code.split("\n")]
            linecache.cache[fichier] = len(code), None, lignes, fichier
        prealables, rang = plan.prealables(cible), cible
        try:
            for fait, rang in enumerate(prealables):
                if not self._a_jour(plan, rang):
                    self._dire("prealable", rang, fait + 1, len(prealables))
                    self._calculer(plan, rang, Sortie(self._en_coulisse))
            rang = cible
            self._dire("calcul")
            self._calculer(plan, rang, Sortie(dire))
        except BaseException as erreur:
            # Une réponse en panne n'empêche pas d'essayer un autre exercice.
            if not (secours := plan.sans_reponse(rang, cible)):
                return expliquer(erreur, cible, bibliotheque), rang
        else:
            return None
        return self._parcourir(secours, cible, bibliotheque, dire)

    def _recette(self, plan: Plan, rang: int) -> object:
        origines = {
            nom: self._resultats[source].numero if isinstance(source, int) else source
            for nom, source in plan.sources[rang].items()
        }
        return plan.cellules[rang].code, origines, plan.etoiles(rang)

    def _a_jour(self, plan: Plan, rang: int) -> bool:
        garde = self._resultats.get(rang)
        if garde is None or garde.recette != self._recette(plan, rang):
            return False
        return garde.etat == etat(garde.valeurs)

    def _calculer(self, plan: Plan, rang: int, sortie: Sortie) -> None:
        self._resultats.pop(rang, None)
        self._preparer(plan, rang)
        empreinte = plan.resumes()[rang]["empreinte"]
        try:
            with _detourner(sortie):
                _evaluer(plan.cellules[rang].code, FICHIER.format(rang + 1), self._espace, sortie)
        finally:
            if sortie.figures:
                self._figures[rang] = Figures(empreinte, sortie.figures, dict(self._espace))
        noms = plan.cellules[rang].noms
        valeurs = {n: v for n, v in self._espace.items() if n in noms.definis | noms.retouches}
        self._executions += 1
        resultat = Resultat(self._recette(plan, rang), self._executions, valeurs, etat(valeurs))
        self._resultats[rang] = resultat
        # Un tirage sans graine donne d'autres valeurs sans que le code ait changé.
        self._dire("valeurs", empreinte, zlib.crc32(ascii(resultat.etat).encode()))

    def _preparer(self, plan: Plan, rang: int) -> None:
        """Ne laisse à la cellule que les noms qu'elle lit, chacun pris à sa source."""
        self._espace.clear()
        self._espace["__name__"] = "__main__"
        for importation in plan.etoiles(rang):
            with suppress(ImportError):  # sa propre cellule le dira
                exec(importation, self._espace)
        for nom, source in plan.sources[rang].items():
            valeurs: dict[str, Any] = {}
            if isinstance(source, int):
                valeurs = self._resultats[source].valeurs
            else:
                exec(source, valeurs)
            if nom in valeurs:
                self._espace[nom] = valeurs[nom]


def _lire(page: dict[str, Any]) -> tuple[Plan, Bibliotheque]:
    return Plan([Cellule(**c) for c in page["cellules"]]), Bibliotheque(**page["bibliotheque"])


@contextmanager
def _detourner(sortie: Sortie) -> Iterator[None]:
    sys.stdin = io.StringIO()
    with redirect_stdout(sortie), redirect_stderr(sortie), warnings.catch_warnings():
        yield


def _evaluer(code: str, fichier: str, espace: dict[str, Any], sortie: Sortie) -> None:
    """Comme dans un carnet, la dernière expression s'écrit, sauf si un « ; » la suit."""
    # Tout est compilé d'abord : une faute de syntaxe se voit avant toute exécution.
    instructions = [
        compile(ast.Expression(noeud.value), fichier, "eval")
        if isinstance(noeud, ast.Expr)
        else compile(ast.Module([noeud], []), fichier, "exec")
        for noeud in ast.parse(code, fichier).body
    ]
    for rang, instruction in enumerate(instructions, 1):
        derniere = rang == len(instructions) and not code.rstrip().endswith(";")
        sortie.montrer(eval(instruction, espace), derniere)
