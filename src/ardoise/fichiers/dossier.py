"""Où sont, dans un dossier, le fichier IDX des images et celui de leurs étiquettes."""

import re
from pathlib import Path

from ardoise.fichiers.erreurs import PartieAbsente

NOM = re.compile(
    r"(?!\.)(?P<jeu>.*)(?P<partie>train|t10k|test)[-_](?P<role>images|labels)"
    r"[-._]idx\d[-._]ubyte(\.gz)?",
    re.IGNORECASE,
)
EXEMPLE = "un dossier avec train-images-idx3-ubyte et train-labels-idx1-ubyte"


def est_de_test(chemin: Path) -> bool:
    """Ce chemin désigne-t-il à lui seul un jeu de test ?"""
    nom = NOM.fullmatch(chemin.name)
    return nom is not None and chemin.is_file() and nom["partie"].lower() != "train"


def fichiers(chemin: Path) -> list[Path]:
    """Tous les fichiers du jeu que désigne ce chemin, test et copies comprimées compris."""
    return [f for f, _ in _trouver(chemin)] or [chemin]


def chercher(chemin: Path, test: bool) -> tuple[Path, Path] | None:
    """Les deux fichiers d'une partie, si le chemin est un dossier ou l'un de ses fichiers IDX."""
    trouves, test = _trouver(chemin), test or est_de_test(chemin)
    if not trouves and not chemin.is_dir():
        return None
    if not trouves:
        raise ValueError(f"aucun fichier IDX ; désignez {EXEMPLE}, un fichier .npz ou un CSV.")
    jeux = {(_foyer(f), nom["jeu"]): str(f) for f, nom in reversed(trouves)}
    if len(jeux) > 1:
        choix = ", ".join(sorted(jeux.values())[:10])
        raise ValueError(
            f"il y a plusieurs jeux ; désignez le dossier ou un fichier du bon : {choix}."
        )
    roles = {
        nom["role"].lower(): f
        for f, nom in reversed(trouves)
        if (nom["partie"].lower() != "train") == test
    }
    prefixe = "t10k" if test else "train"
    if not roles:
        seul = "d'entraînement" if test else "de test, qui se lit avec --test"
        raise PartieAbsente(f"pas de {prefixe}-images-idx3-ubyte ; il n'y a que le jeu {seul}.")
    for role, suite in (("images", "idx3"), ("labels", "idx1")):
        if role not in roles:
            raise ValueError(f"il manque le fichier {prefixe}-{role}-{suite}-ubyte.")
    return roles["images"], roles["labels"]


def _trouver(chemin: Path) -> list[tuple[Path, re.Match[str]]]:
    if chemin.is_dir():
        # torchvision range ses fichiers deux étages plus bas, dans MNIST/raw/.
        etages = (_inventaire(chemin, motif) for motif in ("*", "*/*", "*/*/*"))
        return next(filter(None, etages), [])
    if not chemin.is_file() or not (designe := NOM.fullmatch(chemin.name)):
        return []
    voisins = [
        (f, nom) for f, nom in _inventaire(_foyer(chemin), "*") if nom["jeu"] == designe["jeu"]
    ]
    return sorted(voisins, key=lambda voisin: voisin[0] != chemin)


def _inventaire(dossier: Path, motif: str) -> list[tuple[Path, re.Match[str]]]:
    """Les fichiers au nom d'IDX ; chacun vient avant sa copie en .gz."""
    trouves = []
    for entree in sorted(dossier.glob(motif)):
        if NOM.fullmatch(entree.name):
            for f in sorted(entree.iterdir()) if entree.is_dir() else [entree]:
                if nom := NOM.fullmatch(f.name):
                    trouves.append((f, nom))
    return trouves


def _foyer(f: Path) -> Path:
    """Le dossier d'un fichier. Certains décompresseurs en intercalent un, du même nom que lui."""
    return f.parent.parent if NOM.fullmatch(f.parent.name) else f.parent
