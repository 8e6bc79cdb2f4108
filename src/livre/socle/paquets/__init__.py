"""Les paquets du navigateur, aux versions que figent les fichiers de ce dossier.

Ils s'installent au premier besoin dans le cache de l'utilisateur, où tous ses livres les trouvent.
"""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from livre.socle.empreintes import empreinte

ICI = Path(__file__).parent
# La version de Python et la plate-forme du Pyodide que fixe package.json.
PYODIDE = ("--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32")


class Indisponible(SystemExit):
    """Un programme manque, ou ne sait pas faire cela. sphinx-build s'arrête sur ce message."""


def _installer(commande: list[str], *listes: str) -> Path:
    listees = {nom: (ICI / nom).read_bytes() for nom in listes}
    dossier = user_cache_path("livre", ensure_exists=True) / empreinte(commande[1:], listees)
    with FileLock(dossier.with_suffix(".verrou")):
        if not (dossier / "pret").exists():
            print(f"Installation des paquets de {listes[0]}", flush=True)
            shutil.rmtree(dossier, ignore_errors=True)
            dossier.mkdir()
            for nom, contenu in listees.items():
                (dossier / nom).write_bytes(contenu)
            fin = subprocess.run(commande, cwd=dossier, capture_output=True, text=True)
            if fin.returncode:
                raise Indisponible(f"Les paquets de {listes[0]} ne s'installent pas.\n{fin.stderr}")
            (dossier / "pret").touch()
    return dossier


@cache
def npm(nom: str = "") -> Path:
    """Le dossier de ce paquet npm ; sans nom, celui qui les contient tous."""
    if not (shutil.which("npm") and shutil.which("node")):
        raise Indisponible("Il faut Node.js, avec npm, pour composer les formules.")
    commande = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    return _installer(commande, "package.json", "package-lock.json") / "node_modules" / nom


def roues() -> list[Path]:
    """Les paquets Python compilés pour le navigateur."""
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "-r", "roues.txt"]
    return sorted(_installer([*pip, *PYODIDE], "roues.txt").glob("*.whl"))
