"""Ce qu'un noyau installe avant la première cellule, pour observer les suivantes."""

import ast
import builtins
import json
import os
import sys
from pathlib import Path
from typing import Any

from livre.execution import hasard
from livre.execution.messages import dire
from livre.execution.partage import partager
from livre.execution.verdicts import est_un_verdict
from livre.socle.empreintes import etrangers


def _noter(valeur: Any) -> Any:
    if est_un_verdict(valeur):
        dire(sys._getframe(1).f_lineno, juste=valeur.juste, verdict=str(valeur.message))
    return valeur


class _Verdicts(ast.NodeTransformer):
    """Fait passer par ``_noter`` chaque expression du premier niveau, et non la seule dernière."""

    def visit_Module(self, module: ast.Module) -> ast.Module:
        for instruction in module.body:
            if isinstance(instruction, ast.Expr):
                appel = ast.Call(ast.Name("__noter__", ast.Load()), [instruction.value], [])
                instruction.value = ast.copy_location(appel, instruction.value)
        return module


def installer() -> None:
    reglages, ipython = json.loads(os.environ["LIVRE"]), vars(builtins)["get_ipython"]()
    vars(builtins)["__noter__"] = _noter
    ipython.ast_transformers.append(_Verdicts())
    connus = [*reglages["sources"], Path.cwd()]

    def controler_les_modules(_: object) -> None:
        if etrangers(*connus):
            dire(1, hors_empreinte=True)

    for controle in (controler_les_modules, hasard.surveiller(tuple(reglages["sources"]))):
        ipython.events.register("post_run_cell", controle)
    partager(reglages["partages"], reglages["cache"])
