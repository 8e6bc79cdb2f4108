"""``livre html`` et ``livre pdf`` : un instantané, sa construction, puis ce qu'on peut en dire."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from livre.commande import instantane

ECHECS = {
    "html": "Le livre n'est pas publié ; sa dernière version sans faute reste en place.",
    "pdf": "Le polycopié n'est pas publié ; sa dernière version sans faute reste en place.",
}
SANS_TEX = "Il faut XeLaTeX et latexmk pour le polycopié (paquets texlive-xetex et latexmk)."
REPRISES = 3


def _construire(copie: Path, cible: str) -> bool:
    chemins = filter(None, [str(copie.parent / "src"), os.environ.get("PYTHONPATH")])
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(chemins), "PYTHONPYCACHEPREFIX": ""}
    commande = [sys.executable, "-P", "-m", "livre.commande.ouvrier", cible, str(copie)]
    with subprocess.Popen(commande, cwd=copie.parent, env=variables) as ouvrier:
        try:
            return not ouvrier.wait()
        finally:  # interrompu, il ne doit pas survivre au verrou
            ouvrier.kill()
            ouvrier.wait()


def mettre_a_jour(docs: Path, cible: str) -> str | None:
    """Ce qui a empêché la mise à jour, ou None."""
    if cible == "pdf" and not (shutil.which("latexmk") and shutil.which("xelatex")):
        return SANS_TEX
    produits = docs / "_build"
    with FileLock(produits / "verrou"):
        instantane.prendre(docs)
        for _ in range(REPRISES):
            reussie = _construire(instantane.copie_de(docs), cible)
            if not instantane.prendre(docs):
                break
            print("Les sources ont changé pendant la construction.", flush=True)
        else:
            return "Le site n'a pas les dernières retouches : relancez la construction."
    if not reussie:
        return ECHECS[cible]
    if cible == "pdf":
        fichiers = sorted(map(os.path.relpath, produits.glob("pdf/*.pdf")), key=len)
        print(f"Les polycopiés sont à jour : {' et '.join(fichiers)}")
    print(f"Le livre est à jour : {os.path.relpath(produits / 'html' / 'index.html')}")
    return None
