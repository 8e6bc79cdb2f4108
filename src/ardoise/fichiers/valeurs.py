"""Les pixels et les étiquettes lus dans un fichier : une même règle pour tous les formats."""

import io
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ardoise.fichiers import limites
from ardoise.francais import nombre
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
    tampon, n, en_octets = io.BytesIO(), 0, True
    grand = fraction = ""  # où sont le premier pixel supérieur à 1, et le premier non entier
    entiers = 0  # combien de pixels sont rangés tels quels, avant que l'échelle soit connue

    def situer(fautifs: NDArray[np.bool_], x: Reels) -> str:
        faute = _premiere(fautifs, x)
        return f"{lieu(n + faute[0])}, un pixel vaut {faute[1]}" if faute else ""

    def fixer_l_echelle() -> None:
        if not grand:
            np.frombuffer(tampon.getbuffer(), np.uint8)[:entiers] *= 255

    for x in tranches:
        if not (x.min() >= 0 and x.max() <= 255):
            raise ValueError(f"{situer(~((x >= 0) & (x <= 255)), x)} ; {_REGLE}.")
        grand, fraction = grand or situer(x > 1, x), fraction or situer(x != np.rint(x), x)
        if grand and fraction:
            lieux = grand if grand == fraction else f"{grand} et, {fraction}"
            raise ValueError(f"{lieux} ; {_REGLE}.")
        octets = (np.rint(x * 255) if fraction else x).astype(np.uint8)
        entiers += 0 if fraction else x.size
        exacts = en_octets and (not fraction or np.abs(octets / 255 - x).max() <= ARRONDI)
        n += len(x)
        limites.borner(n * x[0].size * (1 if exacts else 8), limites.OCTETS, "octets en mémoire")
        if en_octets and not exacts:
            fixer_l_echelle()
            lus, tampon, en_octets = np.frombuffer(tampon.getvalue(), np.uint8), io.BytesIO(), False
            tampon.write((lus / 255).data)
        tampon.write((octets if en_octets else x).tobytes())
    if en_octets:
        fixer_l_echelle()
    genre = np.uint8 if en_octets else np.float64
    resultat: NDArray[Any] = np.frombuffer(tampon.getvalue(), genre)
    return resultat.reshape(n, *x.shape[1:])


def _premiere(fautives: NDArray[np.bool_], x: Reels) -> tuple[int, str] | None:
    """L'exemple qui porte la première valeur fautive, et cette valeur."""
    rang = int(fautives.argmax())
    return (rang // x[0].size, nombre(x.flat[rang], ".10g")) if fautives.flat[rang] else None
