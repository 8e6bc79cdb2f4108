"""Les pixels et les étiquettes lus dans un fichier : une même règle pour tous les formats."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ardoise.francais import nombre
from ardoise.lecteurs import limites
from ardoise.tableaux import Entiers, Octets, Reels

Lieu = Callable[[int], str]  # où trouver, dans le fichier, l'exemple de cet indice
TRANCHE = 100_000  # pixels examinés à la fois
ARRONDI = 1e-6  # si près de k/255, un pixel est l'octet k, écrit avec peu de décimales
_REGLE = "il faut des entiers de 0 à 255, ou bien des nombres de 0 à 1"


def _rang(n: int) -> str:
    return f"image d'indice {nombre(n)}"


def etiquettes(valeurs: NDArray[Any], lieu: Lieu = _rang) -> Entiers:
    """Des entiers de 0 à la limite."""
    if valeurs.shape not in (valeurs.shape[:1], (*valeurs.shape[:1], 1)) or not valeurs.ndim:
        raise ValueError(
            f"les étiquettes ont la forme {valeurs.shape} ; il en faut une seule par image. "
            "Les images et les étiquettes sont-elles interverties ?"
        )
    c = valeurs.ravel().astype(np.float64)
    if faute := _premiere(~((c >= 0) & (c < limites.CLASSES) & (c == np.rint(c))), c):
        raise ValueError(
            f"{lieu(faute[0])}, l'étiquette {faute[1]} n'est pas un entier "
            f"de 0 à {nombre(limites.CLASSES - 1)}."
        )
    return c.astype(np.int64)


def images(valeurs: NDArray[Any], n: int) -> Octets | Reels:
    """Les n images d'un tableau, avec ou sans axe pour leur unique canal."""
    if valeurs.ndim == 4 and 1 in (valeurs.shape[1], valeurs.shape[3]):
        valeurs = valeurs.squeeze(3 if valeurs.shape[3] == 1 else 1)
    if valeurs.ndim not in (2, 3):
        raise ValueError(
            f"les images ont la forme {valeurs.shape} ; il les faut en niveaux de gris, "
            "de forme (N, d) ou (N, lignes, colonnes)."
        )
    if len(valeurs) != n:
        raise ValueError(f"il y a {nombre(len(valeurs))} images pour {nombre(n)} étiquettes.")
    if valeurs.dtype == np.uint8 and (valeurs[0].max() > 1 or valeurs.max() > 1):
        return valeurs
    pas = max(1, TRANCHE // valeurs[0].size)
    return pixels((valeurs[i : i + pas].astype(np.float64) for i in range(0, n, pas)), _rang)


def pixels(tranches: Iterable[Reels], lieu: Lieu) -> Octets | Reels:
    """Les tranches bout à bout, en octets si possible. Si rien ne dépasse 1, le blanc vaut 1."""
    lues: list[NDArray[Any]] = []
    entieres: list[Octets] = []
    grand = fraction = ""
    n = taille = 0

    def situer(fautifs: NDArray[np.bool_], x: Reels) -> str:
        faute = _premiere(fautifs, x)
        return f"{lieu(n + faute[0])}, un pixel vaut {faute[1]}" if faute else ""

    for x in tranches:
        if not (x.min() >= 0 and x.max() <= 255):
            raise ValueError(f"{situer(~((x >= 0) & (x <= 255)), x)} ; {_REGLE}.")
        octets = x.astype(np.uint8)
        grand, fraction = grand or situer(x > 1, x), fraction or situer(x != octets, x)
        if grand and fraction:
            lieux = grand if grand == fraction else f"{grand} et, {fraction}"
            raise ValueError(f"{lieux} ; {_REGLE}.")
        if fraction:
            octets = np.rint(x * 255).astype(np.uint8)
            lues.append(octets if np.abs(octets / 255 - x).max() <= ARRONDI else x)
        else:
            lues.append(octets)
            entieres.append(octets)
        n, taille = n + len(x), max(taille, lues[-1][0].nbytes)
        limites.borner(n * taille, limites.OCTETS, "octets en mémoire")
    if not grand:
        for octets in entieres:
            octets *= 255
    if any(x.dtype != np.uint8 for x in lues):
        return np.concatenate([x / 255 if x.dtype == np.uint8 else x for x in lues])
    return np.concatenate(lues)


def _premiere(fautives: NDArray[np.bool_], x: Reels) -> tuple[int, str] | None:
    """L'exemple qui porte la première valeur fautive, et cette valeur."""
    rang = int(fautives.argmax())
    return (rang // x[0].size, nombre(x.flat[rang], ".10g")) if fautives.flat[rang] else None
