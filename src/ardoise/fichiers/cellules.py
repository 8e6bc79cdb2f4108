"""Des octets d'un tableau à ses cellules, et d'une cellule à son nombre."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, tee
from typing import IO

from charset_normalizer import from_bytes

Ligne = tuple[int, list[str]]  # son numéro dans le fichier, ses cellules

APERCU = 50  # lignes non vides d'après lesquelles se dresse le plan
_BLOC = 1 << 17  # caractères dont les nombres se lisent ensemble, dans le cache du processeur
_SEPARATEURS = ";\t,| "
_GROUPES = re.compile(r"\d+,\d+( \d+){3,} ?(,\D*)?")


@lru_cache(1024)  # des millions de pixels n'ont souvent que 256 écritures
def valeur(cellule: str) -> float:
    """Le nombre qu'écrit une cellule, ou nan.

    >>> valeur(" 0,25"), valeur("sept")
    (0.25, nan)
    """
    if "_" in cellule or cellule.endswith(","):
        return math.nan
    try:
        return float(cellule.replace(",", "."))
    except ValueError:
        return math.nan


def nombres(cellules: list[str]) -> list[float]:
    """Les nombres d'une ligne, sans ses autres cellules."""
    return list(filter(math.isfinite, map(valeur, cellules)))


def blocs(flux: IO[bytes]) -> Iterator[list[str]]:
    """Les lignes du texte, sans leur fin, par blocs."""
    flux.seek(0)
    while octets := flux.read(4 * _BLOC):
        # Un texte qui a des octets nuls, comme en UTF-16, ne se coupe pas à une fin de ligne.
        texte, debut = _decoder(octets + (flux.read() if 0 in octets else flux.readline())), 0
        while debut < len(texte):
            fin = texte.find("\n", debut + _BLOC) + 1 or len(texte)
            yield texte[debut:fin].removesuffix("\n").split("\n")
            debut = fin


def _decoder(octets: bytes) -> str:
    """Le texte, dans l'un des codages qu'écrivent les tableurs, et avec une seule fin de ligne."""
    codages = ["utf_8", "utf_16", "cp1252"]
    lecture = from_bytes(
        octets, steps=1, preemptive_behaviour=False, threshold=math.inf, cp_isolation=codages
    ).best()
    if lecture is None:
        raise ValueError(
            "ce n'est ni un fichier IDX, ni une archive .npz, ni un tableau CSV "
            "en UTF-8, UTF-16 ou Windows-1252."
        )
    return io.IncrementalNewlineDecoder(None, translate=True).decode(str(lecture), final=True)


def apercevoir(flux: IO[bytes]) -> tuple[str, list[Ligne]]:
    """Le séparateur qui fait voir le plus de nombres, et les premières lignes qu'il découpe.

    ``csv.Sniffer`` se perd dans un titre.
    """
    lignes = chain.from_iterable(blocs(flux))
    essai, utiles = tee("" if ligne.startswith(("%", "@")) else ligne for ligne in lignes)
    pleines = (ligne.replace('"', "") for ligne in essai if ligne.strip(_SEPARATEURS))
    debut = list(islice(pleines, APERCU))
    # Entre des espaces, « 7,0 » passerait pour un seul nombre.
    if 2 * sum(bool(_GROUPES.fullmatch(ligne)) for ligne in debut) > len(debut):
        raise ValueError("une cellule contient plusieurs nombres ; il faut une colonne par pixel.")
    separateur = max(
        _SEPARATEURS,
        key=lambda s: sum(len(nombres(ligne.split(s))) for ligne in debut if s in ligne),
    )
    return separateur, list(islice(decouper(utiles, separateur), APERCU))


def decouper(lignes: Iterable[str], separateur: str, premiere: int = 1) -> Iterator[Ligne]:
    """Les lignes qui ne sont pas vides."""
    entieres, numero = (f"{ligne}\n" for ligne in lignes), premiere
    lecteur = csv.reader(entieres, delimiter=separateur, skipinitialspace=True)
    try:
        for cellules in lecteur:
            if any(map(str.strip, cellules)):
                yield numero, cellules
            numero = premiere + lecteur.line_num
    except csv.Error:
        raise ValueError(f"ligne {numero}, cellule démesurée ou guillemet jamais fermé.") from None
