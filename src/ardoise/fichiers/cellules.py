"""Du texte d'un tableau à ses cellules, et d'une cellule à son nombre."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from charset_normalizer import from_bytes

Ligne = tuple[int, list[str]]  # son numéro dans le fichier, ses cellules

INCONNU = "ce n'est ni un fichier IDX, ni une archive .npz, ni un tableau CSV de nombres."
_SEPARATEURS = ";\t,| "
_CODAGES = ["utf_8", "utf_16", "cp1252"]
_BLOC = 1 << 17  # caractères lus à la fois
_FIN_DE_LIGNE = re.compile(r"\r\n?|\n|\Z")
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
        with suppress(KeyError):
            return list(map(self.__getitem__, cellules))
        nombres = []
        for cellule in cellules:
            with suppress(KeyError):
                nombres.append(self[cellule])
        return nombres


def decoder(octets: bytes) -> str:
    """Le texte, dans l'un des codages qu'écrivent les tableurs."""
    lecture = from_bytes(octets, cp_isolation=_CODAGES, threshold=1).best()
    if lecture is None:
        raise ValueError(INCONNU)
    return str(lecture)


def blocs(texte: str, debut: int = 0) -> Iterator[str]:
    """Le texte, par blocs de lignes entières."""
    while debut < len(texte) and (fin := _FIN_DE_LIGNE.search(texte, debut + _BLOC)):
        yield texte[debut : fin.end()]
        debut = fin.end()


def lignes(morceaux: Iterable[str]) -> Iterator[str]:
    """Les lignes de ces blocs, chacune avec sa fin."""
    for bloc in morceaux:
        yield from io.StringIO(bloc, newline="")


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
