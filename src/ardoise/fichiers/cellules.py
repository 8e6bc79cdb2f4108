"""Du texte d'un tableau à ses cellules, et d'une cellule à son nombre."""

import csv
import io
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import IO

from ardoise.fichiers import ouverture

Ligne = tuple[int, list[str]]  # son numéro dans le fichier, ses cellules

INCONNU = "ce n'est ni un fichier IDX, ni une archive .npz, ni un tableau CSV de nombres."
_SEPARATEURS = ";\t,| "
_CODAGES = ["utf_8", "utf_16", "cp1252"]
_MEMOIRE = 70_000  # écritures retenues


class Nombres(dict[str, float]):
    """Des millions de pixels n'ont que quelques centaines d'écritures : chacune est lue une fois.

    Une cellule qui n'est pas un nombre fini lève ``KeyError``.

    >>> Nombres()[" 0,25"]
    0.25
    """

    def __missing__(self, cellule: str) -> float:
        try:
            valeur = float(cellule.replace(",", "."))
        except ValueError:
            raise KeyError(cellule) from None
        if "_" in cellule or cellule.endswith(",") or not math.isfinite(valeur):
            raise KeyError(cellule)
        if len(self) < _MEMOIRE:
            self[cellule] = valeur
        return valeur

    def parmi(self, cellules: list[str]) -> list[float]:
        """Les nombres d'une ligne, sans ses autres cellules."""
        nombres = []
        for cellule in cellules:
            with suppress(KeyError):
                nombres.append(self[cellule])
        return nombres


def decoder(flux: IO[bytes]) -> IO[str]:
    """Le texte, dans l'un des codages qu'écrivent les tableurs."""
    from charset_normalizer import from_bytes

    lecture = from_bytes(ouverture.debut(flux, 1 << 16), cp_isolation=_CODAGES, threshold=1).best()
    if lecture is None:
        raise ValueError(INCONNU)
    codage = lecture.encoding.replace("utf_8", "utf_8_sig")
    return io.TextIOWrapper(flux, codage, errors="replace", newline="")


def separateur(debut: list[str]) -> str:
    """Celui qui fait voir le plus de nombres. ``csv.Sniffer`` se perd dans un titre.

    >>> separateur(["Chiffres, en gris", "7;0,5;0,25"])
    ';'
    """
    nombres = Nombres()

    def compter(essai: str) -> int:
        total = 0
        with suppress(ValueError):
            for _, cellules in decouper(debut, essai):
                total += len(nombres.parmi(cellules)) if len(cellules) > 1 else 0
        return total

    return max(_SEPARATEURS, key=compter)


def decouper(texte: Iterable[str], separateur: str, premiere: int = 1) -> Iterator[Ligne]:
    """Les lignes qui ne sont pas vides."""
    lecteur, numero = csv.reader(texte, delimiter=separateur, skipinitialspace=True), premiere
    try:
        for cellules in lecteur:
            if any(map(str.strip, cellules)):
                yield numero, cellules
            numero = premiere + lecteur.line_num
    except csv.Error:
        raise ValueError(f"ligne {numero}, cellule démesurée ou guillemet jamais fermé.") from None
