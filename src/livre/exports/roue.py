"""La roue de la bibliothèque, tirée des mêmes sources que le livre."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from livre.socle import empreintes
from livre.socle.paquets import Indisponible


def _empreinte(racine: Path, fichiers: list[Path]) -> str:
    return empreintes.empreinte(empreintes.contenus(racine, fichiers))


@cache
def du_livre(docs: Path) -> Path:
    """La roue. Son nom change avec la bibliothèque : un carnet ne peut pas en prendre une autre."""
    racine, dossier = docs.parent, empreintes.produits(docs) / "roue"
    origine = _empreinte(racine, [f for f in empreintes.sources(docs) if docs not in f.parents])
    if not empreintes.porte(dossier, origine):
        shutil.rmtree(dossier, ignore_errors=True)
        commande = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(dossier)]
        hatch = subprocess.run(commande, cwd=racine, capture_output=True, text=True)
        if hatch.returncode:
            cause = hatch.stderr.strip().rpartition("\n")[2]
            raise Indisponible(f"Hatchling ne construit pas la roue des carnets ({cause}).")
        (roue,) = dossier.glob("*.whl")
        nom, version, suite = roue.name.split("-", 2)
        edition = _empreinte(racine, empreintes.de_la_bibliotheque(racine))[:8]
        # C'est un numéro de construction, qui doit commencer par un chiffre.
        roue.rename(dossier / f"{nom}-{version}-0{edition}-{suite}")
        empreintes.sceller(dossier, origine)
    return next(dossier.glob("*.whl"))
