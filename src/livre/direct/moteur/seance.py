"""Exécute une cellule après celles dont elle dépend, et garde ce que chacune a défini."""

import ast
import io
import sys
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from typing import Any

from IPython.lib.pretty import pretty

from .erreurs import FICHIER, expliquer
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


class Seance:
    """Le Python d'une page. ``dire`` reçoit un genre de message et son contenu."""

    def __init__(self, dire: Callable[..., object]) -> None:
        self._dire = dire
        self._resultats: dict[int, Resultat] = {}
        self._executions = 0
        # Toujours le même dictionnaire : les fonctions gardées y cherchent leurs noms.
        self._espace: dict[str, Any] = {}

    def executer(self, cellules: list[dict[str, Any]], cible: int) -> None:
        plan = Plan([Cellule(**cellule) for cellule in cellules])
        prealables, rang = plan.prealables(cible), cible
        try:
            for fait, rang in enumerate(prealables):
                if not self._a_jour(plan, rang):
                    self._dire("prealable", fait + 1, len(prealables))
                    self._calculer(plan, rang, Sortie(lambda texte: None))
            rang = cible
            self._dire("calcul")
            self._calculer(plan, rang, Sortie(lambda texte: self._dire("texte", texte)))
        except BaseException as erreur:
            self._dire("erreur", expliquer(erreur, [c.code for c in plan.cellules], cible), rang)

    def _recette(self, plan: Plan, rang: int) -> object:
        origines = {
            nom: self._resultats[source].numero if isinstance(source, int) else source
            for nom, source in plan.sources[rang].items()
        }
        return plan.cellules[rang].code, origines, _etoiles(plan, rang)

    def _a_jour(self, plan: Plan, rang: int) -> bool:
        garde = self._resultats.get(rang)
        if garde is None or garde.recette != self._recette(plan, rang):
            return False
        return garde.etat == etat(garde.valeurs)

    def _calculer(self, plan: Plan, rang: int, sortie: Sortie) -> None:
        self._resultats.pop(rang, None)
        self._preparer(plan, rang)
        sys.stdin = io.StringIO()
        with redirect_stdout(sortie), redirect_stderr(sortie), warnings.catch_warnings():
            valeur = _evaluer(plan.cellules[rang].code, FICHIER.format(rang + 1), self._espace)
            if valeur is not None:
                texte = pretty(valeur)  # type: ignore[no-untyped-call]
                sortie.write(texte if sortie.en_debut_de_ligne else f"\n{texte}")
        noms = plan.cellules[rang].noms
        valeurs = {n: v for n, v in self._espace.items() if n in noms.definis | noms.retouches}
        self._executions += 1
        recette = self._recette(plan, rang)
        self._resultats[rang] = Resultat(recette, self._executions, valeurs, etat(valeurs))

    def _preparer(self, plan: Plan, rang: int) -> None:
        """Ne laisse à la cellule que les noms qu'elle lit, chacun pris à sa source."""
        self._espace.clear()
        self._espace["__name__"] = "__main__"
        for importation in _etoiles(plan, rang):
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


def _etoiles(plan: Plan, rang: int) -> list[str]:
    return [importation for c in plan.cellules[:rang] for importation in c.noms.etoiles]


def _evaluer(code: str, fichier: str, espace: dict[str, Any]) -> object:
    """La valeur de la dernière expression ; comme dans un carnet, un « ; » final la tait."""
    arbre = ast.parse(code, fichier)
    fin = arbre.body[-1] if arbre.body else None
    if not isinstance(fin, ast.Expr) or code.rstrip().endswith(";"):
        exec(compile(arbre, fichier, "exec"), espace)
        return None
    arbre.body.pop()
    exec(compile(arbre, fichier, "exec"), espace)
    return eval(compile(ast.Expression(fin.value), fichier, "eval"), espace)
