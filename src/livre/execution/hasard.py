"""Dans un noyau, dit au livre qu'une cellule a tiré au hasard sans graine."""

import random
import sys
from collections.abc import Callable
from functools import wraps
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from livre.execution.messages import dire


def surveiller(sources: tuple[str, ...]) -> Callable[[object], None]:
    """Pose les guetteurs, et renvoie le contrôle à faire après chaque cellule."""
    semes: dict[str, bool] = {}
    fautifs: set[str] = set()

    def guetter(module: Any, nom: str, libre: Callable[[bool], bool]) -> None:
        """``libre`` apprend si l'appel a un argument, et dit s'il est imprévisible."""
        fonction = getattr(module, nom)

        @wraps(fonction)
        def guettee(*arguments: Any, **nommes: Any) -> Any:
            # SciPy, par exemple, tire sans graine en s'important : seul l'auteur est jugé.
            appelant = sys._getframe(1).f_globals
            auteur = appelant.get("__file__", "").startswith(sources)
            auteur |= appelant.get("__name__") == "__main__"
            if libre([*arguments, *nommes.values(), None][0] is not None) and auteur:
                fautifs.add(f"{module.__name__}.{nom}")
            return fonction(*arguments, **nommes)

        setattr(module, nom, guettee)

    def semer(module: Any) -> None:
        def noter(graine: bool) -> bool:
            semes[module.__name__] = graine
            return not graine

        guetter(module, "seed", noter)

    for nom in set(random.__all__) - {"Random", "SystemRandom", "seed", "getstate", "setstate"}:
        guetter(random, nom, lambda _: not semes.get("random"))
    semer(random)
    numpy = import_module("numpy.random") if find_spec("numpy") else None
    if numpy:
        guetter(numpy, "default_rng", lambda graine: not graine)
        semer(numpy)
    # Le générateur commun de NumPy se juge à son état : scikit-learn y puise sans passer par ici.
    etats = [numpy and repr(numpy.get_state())]

    def controler(_: object) -> None:
        etats.append(numpy and repr(numpy.get_state()))
        if etats[-1] != etats[-2] and not semes.get("numpy.random"):
            fautifs.add("numpy.random")
        if fautifs:
            dire(1, hasard=", ".join(sorted(fautifs)))
        fautifs.clear()

    return controler
