"""Du texte d'un tableau à ses cellules, et d'une cellule à son nombre."""

import csv
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from charset_normalizer import from_bytes

Ligne = tuple[int, list[str]]  # son numéro dans le fichier, ses cellules

APERCU = 50  # lignes non vides d'après lesquelles se dresse le plan
_BLOC = 1 << 17  # caractères lus à la fois
_MEMOIRE = 70_000  # écritures retenues


class Nombres(dict[str, float]):
    """Des millions de pixels n'ont que quelques centaines d'écritures : chacune est lue une fois.

    >>> Nombres()[" 0,25"], Nombres()["sept"]
    (0.25, nan)
    """

    def __missing__(self, cellule: str) -> float:
        valeur = math.nan
        if "_" not in cellule and not cellule.endswith(","):
            with suppress(ValueError):
                valeur = float(cellule.replace(",", "."))
        if len(self) < _MEMOIRE:
            self[cellule] = valeur
        return valeur

    def parmi(self, cellules: list[str]) -> list[float]:
        """Les nombres d'une ligne, sans ses autres cellules."""
        return list(filter(math.isfinite, map(self.__getitem__, cellules)))


def decoder(octets: bytes) -> str:
    """Le texte, dans l'un des codages qu'écrivent les tableurs."""
    lecture = from_bytes(octets, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if lecture is None:
        raise ValueError("ce n'est ni un fichier IDX, ni une archive .npz, ni un tableau CSV.")
    return str(lecture)


def blocs(texte: str, debut: int = 0) -> Iterator[str]:
    """Le texte, par blocs de lignes entières."""
    while debut < len(texte):
        fin = texte.find("\n", debut + _BLOC) + 1 or len(texte)
        yield texte[debut:fin]
        debut = fin


def lignes(morceaux: Iterable[str]) -> Iterator[str]:
    """Les lignes de ces blocs, chacune avec sa fin."""
    return (f"{ligne}\n" for bloc in morceaux for ligne in bloc.removesuffix("\n").split("\n"))


def apercevoir(texte: str) -> tuple[str, list[Ligne]]:
    """Le séparateur qui fait voir le plus de nombres, et les premières lignes qu'il découpe.

    ``csv.Sniffer`` se perd dans un titre.
    """
    nombres = Nombres()

    def debut(separateur: str) -> Iterator[Ligne]:
        utiles = ("" if ligne[0] in "%@" else ligne for ligne in lignes(blocs(texte)))
        return islice(decouper(utiles, separateur), APERCU)

    def compter(separateur: str) -> int:
        total = 0
        with suppress(ValueError):
            for _, cellules in debut(separateur):
                total += len(nombres.parmi(cellules)) if len(cellules) > 1 else 0
        return total

    separateur = max(";\t,| ", key=compter)
    return separateur, list(debut(separateur))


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
