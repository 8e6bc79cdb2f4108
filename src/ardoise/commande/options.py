"""Les options que partagent les commandes, et ce qu'elles désignent."""

import math
from collections.abc import Callable
from pathlib import Path

import click

from ardoise import Architecture, Jeu, lire_jeu, mnist
from ardoise.fichiers import limites


def entier(minimum: int) -> Callable[[str], int]:
    """Le type d'une option entière."""

    def convertir(texte: str) -> int:
        if not str(texte).isdecimal() or int(texte) < minimum:
            raise ValueError(f"reçu {texte!r}, attendu un entier supérieur ou égal à {minimum}.")
        return int(texte)

    return convertir


def positif(texte: str) -> float:
    """Le type d'une option réelle, écrite avec un point ou une virgule."""
    try:
        if 0 < (valeur := float(texte.replace(",", "."))) < math.inf:
            return valeur
    except ValueError:
        pass
    raise ValueError(f"reçu {texte!r}, attendu un nombre strictement positif, comme 0,5.")


def chemin(texte: str) -> Path:
    """Le type d'une option qui désigne un fichier ou un dossier."""
    if not texte:
        raise ValueError("le chemin est vide.")
    return Path(texte)


jeu = click.option(
    "--jeu",
    "source",
    type=chemin,
    metavar="CHEMIN",
    help="Dossier de fichiers IDX, archive .npz ou tableau CSV.  [par défaut : MNIST]",
)
graine = click.option(
    "--graine", type=entier(0), default=0, metavar="N", help="Graine des tirages au hasard."
)
theta = click.option(
    "--theta", "fichier", type=chemin, metavar="FICHIER", help="Paramètres enregistrés (.npz)."
)


def charger(source: Path | None, test: bool = False) -> Jeu:
    """Le jeu que désigne ``--jeu``."""
    partie = "test" if test else "entrainement"
    return lire_jeu(source, partie) if source else mnist(partie)


def architecture_pour(jeu: Jeu, neurones: int = Architecture.neurones) -> Architecture:
    """Le réseau qui convient au jeu. Un chiffre absent du jeu garde sa classe."""
    classes = max(Architecture.classes, int(jeu.etiquettes.max()) + 1)
    architecture = Architecture(jeu.d, neurones, classes)
    limites.reseau(architecture)
    return architecture
