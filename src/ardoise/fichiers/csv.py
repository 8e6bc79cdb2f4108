"""Le format CSV : une image et son étiquette par ligne."""

import struct
import warnings
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import IO

import numpy as np

from ardoise.fichiers import cellules, colonnes, limites, valeurs
from ardoise.fichiers.colonnes import Plan
from ardoise.fichiers.erreurs import citer
from ardoise.francais import nombre
from ardoise.jeu import Jeu
from ardoise.tableaux import Reels

_APERCU = 50  # lignes non vides d'après lesquelles se dresse le plan


def lire(flux: IO[bytes]) -> Jeu:
    """Le jeu que contient un tableau."""
    hauteur = _mesurer(flux)
    numeros, etiquettes = array("q"), array("d")

    def lieu(n: int) -> str:
        return f"ligne {numeros[n]}"

    def pixels(tranches: Iterable[tuple[Sequence[int], Reels]]) -> Iterator[Reels]:
        for lignes, tranche in tranches:
            numeros.extend(lignes)
            etiquettes.extend(tranche[:, 0].tolist())
            yield tranche[:, 1:]

    with cellules.decoder(flux) as texte:
        separateur = cellules.separateur(list(islice(filter(str.strip, texte), _APERCU)))
        texte.seek(0)
        plan = colonnes.dresser(list(islice(cellules.decouper(texte, separateur), _APERCU)))
        limites.borner(hauteur * len(plan.pixels), limites.OCTETS, "pixels")
        texte.seek(0)
        donnees = islice(texte, plan.debut - 1, None)
        try:
            x = valeurs.pixels(pixels(_tranches(donnees, separateur, plan)), lieu)
        except ValueError as erreur:
            # Une étiquette prise pour un pixel explique souvent la faute.
            if len(etiquettes) > 1 and (doute := plan.doute(np.asarray(etiquettes))):
                raise ValueError(f"{erreur} D'après les lignes déjà lues, {doute}") from None
            raise
    c = np.asarray(etiquettes)
    if doute := plan.doute(c):
        raise ValueError(doute)
    return Jeu(x, valeurs.etiquettes(c, lieu))


def _mesurer(flux: IO[bytes]) -> int:
    """Le nombre de lignes. Ce premier passage, rapide, ne garde rien en mémoire."""
    lf = cr = 0
    while morceau := flux.read(limites.LIGNE):
        if len(morceau) == limites.LIGNE and b"\n" not in morceau and b"\r" not in morceau:
            raise ValueError(f"une ligne dépasse la limite de {nombre(limites.LIGNE)} octets.")
        lf, cr = lf + morceau.count(b"\n"), cr + morceau.count(b"\r")
        limites.borner(max(lf, cr), limites.IMAGES + _APERCU, "lignes ou plus")
        limites.borner(flux.tell(), limites.TEXTE, "octets ou plus")
    flux.seek(0)
    return max(lf, cr)


def _tranches(
    texte: Iterator[str], separateur: str, plan: Plan
) -> Iterator[tuple[Sequence[int], Reels]]:
    """Des numéros de lignes, et les nombres de ces lignes : l'étiquette, puis les pixels."""
    pas, numero = max(1, valeurs.TRANCHE // plan.largeur), plan.debut
    utiles = np.array([plan.etiquette, *plan.pixels])
    # Tant que les lignes ne sont que des entiers, NumPy les lit quatre fois plus vite.
    while lot := list(islice(texte, pas)):
        try:
            with warnings.catch_warnings(action="error"):  # NumPy 2.0 tronquerait 0.5
                entiers = np.loadtxt(lot, np.int32, comments=None, delimiter=separateur, ndmin=2)
        except (ValueError, Warning):
            break
        if plan.vides or entiers.shape != (len(lot), plan.largeur):
            break
        yield range(numero, numero + len(lot)), entiers.take(utiles, axis=1).astype(np.float64)
        numero += len(lot)
    lignes = _convertir(cellules.decouper(chain(lot, texte), separateur, numero), plan)
    while lues := dict(islice(lignes, pas)):
        yield list(lues), np.frombuffer(b"".join(lues.values())).reshape(len(lues), -1)


def _convertir(lignes: Iterable[cellules.Ligne], plan: Plan) -> Iterator[tuple[int, bytes]]:
    """Le numéro de chaque ligne, et ses flottants bout à bout."""
    utiles = [plan.etiquette, *plan.pixels]
    choisir, requises = itemgetter(*utiles), max(utiles) + 1
    convertir, emballer = cellules.Nombres().__getitem__, struct.Struct(f"{len(utiles)}d").pack
    for numero, ligne in lignes:
        if len(ligne) < requises:
            raise ValueError(
                f"ligne {numero}, il n'y a que {len(ligne)} des {plan.largeur} colonnes : "
                "la ligne est incomplète, ou le fichier tronqué."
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
