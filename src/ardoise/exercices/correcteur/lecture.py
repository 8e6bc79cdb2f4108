"""Ce que l'on sait d'une fonction sans l'appeler, et sans avoir son texte."""

import dis
import inspect
from collections.abc import Callable
from types import CodeType
from typing import Any

Fonction = Callable[..., Any]
SANS_EFFET = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}


def code_de(fonction: Fonction) -> CodeType | None:
    """Son code compilé, si elle est écrite en Python."""
    return getattr(inspect.unwrap(fonction), "__code__", None)


def espace_de(fonction: Fonction) -> dict[str, Any]:
    """Le dictionnaire où elle cherche ses noms."""
    return getattr(inspect.unwrap(fonction), "__globals__", {})


def est_vide(fonction: Fonction) -> bool:
    """Son corps se réduit-il à « ... » ou à ``pass`` ?

    >>> def enonce(x): ...
    >>> est_vide(enonce), est_vide(lambda x: 0.5)
    (True, False)
    """
    code = code_de(fonction)
    return code is not None and all(
        geste.opname in SANS_EFFET and (geste.opname == "RESUME" or geste.argval is None)
        for geste in dis.get_instructions(code)
    )


def noms_employes(fonction: Fonction) -> set[str]:
    """Les noms et les attributs qu'elle emploie, elle ou les fonctions voisines qu'elle appelle.

    >>> sorted(noms_employes(lambda A: [abs(ligne.sum()) for ligne in A]))
    ['abs', 'sum']
    """
    espace, codes = espace_de(fonction), [code_de(fonction)]
    noms: set[str] = set()
    for code in filter(None, codes):
        voisines = filter(inspect.isfunction, map(espace.get, set(code.co_names) - noms))
        codes += [code_de(voisine) for voisine in voisines if espace_de(voisine) is espace]
        codes += filter(inspect.iscode, code.co_consts)
        noms.update(code.co_names)
    return noms
