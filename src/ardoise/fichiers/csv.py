"""Le format CSV : une image et son étiquette par ligne."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import itemgetter
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from ardoise.fichiers import cellules, colonnes, doutes, entiers, limites, valeurs
from ardoise.fichiers.erreurs import citer
from ardoise.francais import nombre


def lire(flux: IO[bytes], etiquette: int | str | None, pixels: str | None) -> valeurs.Lecture:
    """Ce que contient un tableau."""
    hauteur = _mesurer(flux)
    texte = cellules.decoder(flux.read())
    if "\r" in texte:
        texte = texte.replace("\r\n", "\n").replace("\r", "\n")
    separateur, apercu = cellules.apercevoir(texte)
    plan = colonnes.dresser(apercu, etiquette, pixels)
    limites.borner(hauteur * len(plan.pixels), limites.OCTETS, "pixels")
    numeros, etiquettes, k = array("q"), [], len(plan.etiquettes)

    def images() -> Iterator[NDArray[Any]]:
        for lignes, tranche in _tranches(texte, separateur, plan):
            numeros.extend(lignes)
            etiquettes.append(tranche[:, 0].copy() if k == 1 else _classes(lignes, tranche[:, :k]))
            yield tranche[:, k:]

    def lieu(choix: list[int]) -> valeurs.Lieu:
        return lambda n, j: f"ligne {numeros[n]}, colonne {choix[j] + 1}"

    try:
        x, facteur = valeurs.pixels(images(), lieu(plan.pixels))
        c = valeurs.etiquettes(np.concatenate(etiquettes), lieu(plan.etiquettes))
    except ValueError as erreur:
        # Une étiquette ou un numéro de ligne pris pour un pixel explique souvent la faute.
        raise ValueError(f"{erreur}{doutes.supposition(plan)}") from None
    lecture = valeurs.Lecture(x, facteur, c, (f"Étiquettes : {colonnes.situer(plan.etiquettes)}",))
    doutes.lever(lecture, plan)
    return lecture


def _mesurer(flux: IO[bytes]) -> int:
    """Le nombre de lignes. Ce premier passage, rapide, ne garde rien en mémoire."""
    fins = np.zeros(2, np.int64)
    while morceau := flux.read(limites.LIGNE):
        comptes = [np.count_nonzero(np.frombuffer(morceau, np.uint8) == fin) for fin in b"\n\r"]
        if len(morceau) == limites.LIGNE and not any(comptes):
            raise ValueError(f"une ligne dépasse la limite de {nombre(limites.LIGNE)} octets.")
        fins += comptes
        limites.borner(int(fins.max()), limites.IMAGES + cellules.APERCU, "lignes ou plus")
        limites.borner(flux.tell(), limites.TEXTE, "octets ou plus")
    flux.seek(0)
    return int(fins.max())


def _classes(lignes: Sequence[int], cases: NDArray[Any]) -> NDArray[Any]:
    """Pour des étiquettes en une colonne par classe, le rang du 1 dans chaque ligne."""
    justes = (np.count_nonzero(cases, axis=1) == 1) & (cases.max(axis=1) == 1)
    if not justes.all():
        regle = "il faut un seul 1 parmi des 0 dans les colonnes des étiquettes"
        raise ValueError(f"ligne {lignes[justes.argmin()]}, {regle}.")
    return np.asarray(cases.argmax(axis=1))


def _tranches(
    texte: str, separateur: str, plan: colonnes.Plan
) -> Iterator[tuple[Sequence[int], NDArray[Any]]]:
    """Des numéros de lignes, et les nombres de ces lignes : l'étiquette, puis les pixels."""
    avant = islice(cellules.lignes(cellules.blocs(texte)), plan.debut - 1)
    blocs, numero = cellules.blocs(texte, sum(map(len, avant))), plan.debut
    utiles, bloc = np.array(plan.etiquettes + plan.pixels), next(blocs)
    choix = slice(utiles[0], utiles[-1] + 1) if (np.diff(utiles) == 1).all() else utiles
    while not plan.vides and (tranche := entiers.lire(bloc, separateur, plan.largeur)) is not None:
        yield range(numero, numero + len(tranche)), tranche[:, choix]
        numero, bloc = numero + len(tranche), next(blocs, "")

    # Dès qu'un bloc a autre chose que des entiers, le reste se lit cellule par cellule.
    lignes = cellules.decouper(cellules.lignes(chain([bloc], blocs)), separateur, numero)
    choisir, requises = itemgetter(*utiles.tolist()), int(utiles.max()) + 1
    convertir = cellules.Nombres().__getitem__

    def nombres(numero: int, ligne: list[str]) -> NDArray[Any]:
        if len(ligne) < requises:
            raise ValueError(
                f"ligne {numero}, il n'y a que {len(ligne)} des {requises} colonnes ; "
                f"la dernière contient {citer(ligne[-1])}."
            )
        for j in chain(plan.vides, range(plan.largeur, len(ligne))):
            if j < len(ligne) and ligne[j].strip():
                raise ValueError(f"ligne {numero}, colonne {j + 1}, {citer(ligne[j])} est en trop.")
        lus = np.fromiter(map(convertir, choisir(ligne)), float, len(utiles))
        for j in utiles[~np.isfinite(lus)]:
            vide = not ligne[j].strip()
            cause = "la cellule est vide" if vide else f"{citer(ligne[j])} n'est pas un nombre"
            raise ValueError(f"ligne {numero}, colonne {j + 1}, {cause}.")
        return lus

    hauteur = max(1, valeurs.TRANCHE // plan.largeur)
    while lues := {n: nombres(n, ligne) for n, ligne in islice(lignes, hauteur)}:
        yield list(lues), np.array(list(lues.values()))
