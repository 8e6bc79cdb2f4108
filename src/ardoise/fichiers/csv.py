"""Le format CSV : une image et son étiquette par ligne."""

import struct
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ardoise.fichiers import cellules, colonnes, doutes, entiers, limites, valeurs
from ardoise.fichiers.colonnes import Plan
from ardoise.fichiers.erreurs import citer
from ardoise.fichiers.valeurs import Lecture
from ardoise.francais import nombre

_APERCU = 50  # lignes non vides d'après lesquelles se dresse le plan
_COMMENTAIRES = ("%", "@")


def lire(flux: IO[bytes], etiquette: int | str | None, pixels: str | None) -> Lecture:
    """Ce que contient un tableau."""
    hauteur = _mesurer(flux)
    texte = cellules.decoder(flux.read())

    def lignes() -> Iterator[str]:
        toutes = cellules.lignes(cellules.blocs(texte))
        return ("\n" if ligne.startswith(_COMMENTAIRES) else ligne for ligne in toutes)

    separateur = cellules.separateur(list(islice(filter(str.strip, lignes()), _APERCU)))
    apercu = list(islice(cellules.decouper(lignes(), separateur), _APERCU))
    plan = colonnes.dresser(apercu, etiquette, pixels)
    limites.borner(hauteur * len(plan.pixels), limites.OCTETS, "pixels")
    debut = sum(map(len, islice(cellules.lignes(cellules.blocs(texte)), plan.debut - 1)))
    try:
        lecture = _assembler(_tranches(cellules.blocs(texte, debut), separateur, plan), plan)
    except ValueError as erreur:
        # Une étiquette ou un numéro de ligne pris pour un pixel explique souvent la faute.
        raise ValueError(f"{erreur} {doutes.suppositions(plan)}".strip()) from None
    doutes.lever(lecture, plan)
    return lecture


def _mesurer(flux: IO[bytes]) -> int:
    """Le nombre de lignes. Ce premier passage, rapide, ne garde rien en mémoire."""
    fins = np.zeros(2, np.int64)
    while morceau := flux.read(limites.LIGNE):
        octets = np.frombuffer(morceau, np.uint8)
        comptes = [np.count_nonzero(octets == fin) for fin in b"\n\r"]
        if len(morceau) == limites.LIGNE and not any(comptes):
            raise ValueError(f"une ligne dépasse la limite de {nombre(limites.LIGNE)} octets.")
        fins += comptes
        limites.borner(int(fins.max()), limites.IMAGES + _APERCU, "lignes ou plus")
        limites.borner(flux.tell(), limites.TEXTE, "octets ou plus")
    flux.seek(0)
    return int(fins.max())


def _assembler(tranches: Iterable[tuple[Sequence[int], NDArray[Any]]], plan: Plan) -> Lecture:
    """Les images et les étiquettes de ces tranches."""
    numeros, k = array("q"), len(plan.etiquettes)
    etiquettes = []

    def lieu(choix: list[int]) -> valeurs.Lieu:
        return lambda n, j: f"ligne {numeros[n]}, colonne {choix[j] + 1}"

    def pixels() -> Iterator[NDArray[Any]]:
        for lignes, tranche in tranches:
            numeros.extend(lignes)
            etiquettes.append(tranche[:, 0].copy() if k == 1 else _classes(lignes, tranche[:, :k]))
            yield tranche[:, k:]

    x, facteur = valeurs.pixels(pixels(), lieu(plan.pixels))
    c = valeurs.etiquettes(np.concatenate(etiquettes), lieu(plan.etiquettes))
    return Lecture(x, facteur, c, (f"Étiquettes : {colonnes.situer(plan.etiquettes)}",))


def _classes(lignes: Sequence[int], cases: NDArray[Any]) -> NDArray[Any]:
    """Pour des étiquettes en une colonne par classe, le rang du 1 dans chaque ligne."""
    justes = (np.count_nonzero(cases, axis=1) == 1) & (cases.max(axis=1) == 1)
    if not justes.all():
        raise ValueError(
            f"ligne {lignes[justes.argmin()]}, il faut un seul 1 parmi des 0 dans les colonnes "
            "des étiquettes."
        )
    return np.asarray(cases.argmax(axis=1))


def _tranches(
    blocs: Iterator[str], separateur: str, plan: Plan
) -> Iterator[tuple[Sequence[int], NDArray[Any]]]:
    """Des numéros de lignes, et les nombres de ces lignes : l'étiquette, puis les pixels."""
    numero, utiles = plan.debut, np.array(plan.etiquettes + plan.pixels)
    choix = slice(utiles[0], utiles[-1] + 1) if (np.diff(utiles) == 1).all() else utiles
    for bloc in blocs:
        if plan.vides or (tranche := entiers.lire(bloc, separateur, plan.largeur)) is None:
            break
        yield range(numero, numero + len(tranche)), tranche[:, choix]
        numero += len(tranche)
    else:
        return
    reste = cellules.decouper(cellules.lignes(chain([bloc], blocs)), separateur, numero)
    lignes = _convertir(reste, plan)
    while lues := dict(islice(lignes, max(1, valeurs.TRANCHE // plan.largeur))):
        yield list(lues), np.frombuffer(b"".join(lues.values())).reshape(len(lues), -1)


def _convertir(lignes: Iterable[cellules.Ligne], plan: Plan) -> Iterator[tuple[int, bytes]]:
    """Le numéro de chaque ligne, et ses flottants bout à bout."""
    utiles = plan.etiquettes + plan.pixels
    choisir, requises = itemgetter(*utiles), max(utiles) + 1
    convertir, emballer = cellules.Nombres().__getitem__, struct.Struct(f"{len(utiles)}d").pack
    for numero, ligne in lignes:
        if len(ligne) < requises:
            raise ValueError(
                f"ligne {numero}, il n'y a que {len(ligne)} des {plan.largeur} colonnes ; "
                f"la dernière contient {citer(ligne[-1])}."
            )
        for j in chain(plan.vides, range(plan.largeur, len(ligne))):
            if j < len(ligne) and ligne[j].strip():
                raise ValueError(f"ligne {numero}, colonne {j + 1}, {citer(ligne[j])} est en trop.")
        try:
            yield numero, emballer(*map(convertir, choisir(ligne)))
        except KeyError as erreur:
            j = next(j for j in utiles if ligne[j] == erreur.args[0])
            vide = not ligne[j].strip()
            cause = "la cellule est vide" if vide else f"{citer(ligne[j])} n'est pas un nombre"
            raise ValueError(f"ligne {numero}, colonne {j + 1}, {cause}.") from None
