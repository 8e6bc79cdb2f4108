"""Ce qu'un noyau installe avant la première cellule, pour observer les suivantes."""

import ast
import builtins
import json
import os
import random
import site
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from livre.execution.messages import dire
from livre.execution.partage import partager


def _noter(valeur: Any) -> Any:
    """Un verdict est un objet qui a un booléen ``juste`` et un ``message``."""
    if isinstance(getattr(valeur, "juste", None), bool) and hasattr(valeur, "message"):
        dire(_ligne(), juste=valeur.juste, verdict=str(valeur.message))
    return valeur


def _ligne() -> int:
    """La ligne de la cellule en cours."""
    cadre: Any = sys._getframe()
    while cadre and (cadre.f_code.co_name, cadre.f_globals["__name__"]) != ("<module>", "__main__"):
        cadre = cadre.f_back
    return int(cadre.f_lineno) if cadre else 1


class _Verdicts(ast.NodeTransformer):
    """Fait passer par ``_noter`` chaque expression du premier niveau, et non la seule dernière."""

    def visit_Module(self, module: ast.Module) -> ast.Module:
        for instruction in module.body:
            if isinstance(instruction, ast.Expr):
                appel = ast.Call(ast.Name("__noter__", ast.Load()), [instruction.value], [])
                instruction.value = ast.copy_location(appel, instruction.value)
        return module


def _avec_graine(module: Any, nom: str, suite: Callable[[bool], object]) -> None:
    """À chaque appel de cette fonction, dit à ``suite`` si elle a reçu une graine."""
    fonction = getattr(module, nom)

    @wraps(fonction)
    def surveillee(*arguments: Any, **nommes: Any) -> Any:
        suite([*arguments, *nommes.values(), None][0] is not None)
        return fonction(*arguments, **nommes)

    setattr(module, nom, surveillee)


def _exiger(graine: bool) -> None:
    if not graine:
        dire(_ligne(), hasard="default_rng")


def _surveiller(module: Any, etat: Callable[[], object]) -> Callable[[object], None]:
    """Le contrôle, après une cellule, du générateur commun de ce module."""
    depart, graines = etat(), [False]
    _avec_graine(module, "seed", graines.append)

    def controler(_: object) -> None:
        nonlocal depart
        if not graines[-1] and etat() != depart:
            dire(1, hasard=module.__name__)
        depart = etat()

    return controler


def _etrangers(sources: list[str]) -> Callable[[object], None]:
    """Le contrôle des modules qui ne sont ni dans les sources ni dans un paquet installé."""
    outil = str(Path(__file__).parents[1])
    lieux = [*sources, outil, sys.base_prefix, *site.getsitepackages(), site.getusersitepackages()]
    connus = tuple(f"{lieu}{os.sep}" for lieu in [*lieux, Path.cwd()])

    def controler(_: object) -> None:
        fichiers = (
            vars(m).get("__file__") for m in list(sys.modules.values()) if hasattr(m, "__dict__")
        )
        if any(
            isinstance(f, str) and Path(f).is_absolute() and not f.startswith(connus)
            for f in fichiers
        ):
            dire(1, hors_empreinte=True)

    return controler


def installer() -> None:
    reglages, ipython = json.loads(os.environ["LIVRE"]), vars(builtins)["get_ipython"]()
    vars(builtins)["__noter__"] = _noter
    ipython.ast_transformers.append(_Verdicts())
    controles = [_etrangers(reglages["sources"]), _surveiller(random, random.getstate)]
    if find_spec("numpy"):
        hasard = import_module("numpy.random")
        controles.append(_surveiller(hasard, lambda: repr(hasard.get_state())))
        _avec_graine(hasard, "default_rng", _exiger)
    for controle in controles:
        ipython.events.register("post_run_cell", controle)
    partager(reglages["partages"], reglages["cache"])
