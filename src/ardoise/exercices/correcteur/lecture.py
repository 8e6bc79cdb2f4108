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


def noms_employes(fonction: Fonction, *, attributs: bool) -> set[str]:
    """Les noms globaux qu'elle emploie, elle ou les fonctions voisines qu'elle appelle.

    >>> sommes = lambda A: [abs(ligne.sum()) for ligne in A]
    >>> noms_employes(sommes, attributs=False), sorted(noms_employes(sommes, attributs=True))
    ({'abs'}, ['abs', 'sum'])
    """
    espace, codes = espace_de(fonction), [code_de(fonction)]
    globaux: set[str] = set()
    for code in filter(None, codes):
        lus = {g.argval for g in dis.get_instructions(code) if g.opname == "LOAD_GLOBAL"}
        voisines = filter(inspect.isfunction, map(espace.get, lus - globaux))
        codes += [code_de(voisine) for voisine in voisines if espace_de(voisine) is espace]
        codes += filter(inspect.iscode, code.co_consts)
        globaux |= lus
    return {nom for code in codes if code for nom in code.co_names} if attributs else globaux
