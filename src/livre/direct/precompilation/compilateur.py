"""Tourne dans Pyodide, pendant la construction : lui seul écrit les .pyc qu'il sait lire."""

import json
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from py_compile import PycInvalidationMode, compile
from types import ModuleType


def compiler(racine: str, voulus: Iterable[str]) -> None:
    """Importe ces modules, note les fichiers qu'il a fallu charger, et les compile."""
    sys.path.append(racine)
    for nom in voulus:
        with suppress(ImportError):  # il échouera de même chez le lecteur
            import_module(nom)
    fiches = [m.__spec__ for m in sys.modules.values() if isinstance(m, ModuleType)]
    origines = (re.fullmatch(rf"(?:{racine}|.*\.zip)/(.*)", str(f.origin)) for f in fiches if f)
    utiles = [origine[1] for origine in origines if origine]
    mode = PycInvalidationMode.UNCHECKED_HASH
    for fichier in (f"{racine}/{nom}" for nom in utiles if nom.endswith(".py")):
        compile(fichier, f"{fichier}c", doraise=True, invalidation_mode=mode)
    Path(racine, "utiles.json").write_text(json.dumps(utiles))
