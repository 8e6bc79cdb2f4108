"""Les contrôles des arguments, tenus à l'écart pour que la leçon ressemble à ses équations.

Chaque message dit ce qui a été reçu et ce qui était attendu.
"""

import math
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ardoise.francais import nombre
from ardoise.tableaux import Blocs, Entiers, Formes, Octets, Reels


def refus(sujet: str, recu: str, attendu: str) -> ValueError:
    """L'erreur à lever pour un argument qui ne convient pas."""
    return ValueError(f"{sujet} : reçu {recu}, attendu {attendu}.")


def nombres(sujet: str, valeurs: ArrayLike) -> NDArray[Any]:
    """Un tableau rectangulaire de nombres réels, entiers ou flottants."""
    try:
        tableau = np.asarray(valeurs)
    except ValueError:
        raise refus(sujet, "des lignes de longueurs inégales", "un tableau de nombres") from None
    if tableau.dtype.kind not in "buif":
        recu = f"un objet {type(valeurs).__name__} qui contient autre chose que des réels"
        raise refus(sujet, recu, "un tableau de nombres")
    return tableau


def finis(sujet: str, valeurs: ArrayLike) -> Reels:
    """Un tableau de flottants, tous finis."""
    tableau = nombres(sujet, valeurs).astype(np.float64, copy=False)
    if not np.isfinite(tableau).all():
        rang = int(np.isfinite(tableau).argmin())
        raise refus(sujet, f"{tableau.flat[rang]} à l'indice {rang}", "des nombres finis")
    return tableau


def entier(sujet: str, valeur: object, minimum: int = 1) -> None:
    """Un entier au moins égal au minimum."""
    if not isinstance(valeur, Integral) or int(valeur) < minimum:
        raise refus(sujet, repr(valeur), f"un entier supérieur ou égal à {minimum}")


def genre(sujet: str, valeur: object, attendu: type) -> None:
    """Un objet de cette classe."""
    if not isinstance(valeur, attendu):
        erreur = refus(sujet, f"un objet {type(valeur).__name__}", f"un objet {attendu.__name__}")
        raise TypeError(*erreur.args)


def reglages(epoques: int, lot: int, pas: object, graine: int) -> None:
    """Les réglages d'une descente."""
    entier("epoques", epoques, minimum=0)
    entier("lot", lot)
    entier("graine", graine, minimum=0)
    if not isinstance(pas, Real) or not 0 < float(pas) < math.inf:
        raise refus("pas", repr(pas), "un nombre fini strictement positif")


def theta(valeurs: ArrayLike, p: int) -> Reels:
    """Un point de ℝᵖ."""
    tableau = finis("θ", valeurs)
    if tableau.shape != (p,):
        raise refus("θ", _taille(tableau), f"un vecteur de {nombre(p)} nombres")
    return tableau


def blocs(valeurs: Blocs, formes: Formes) -> Blocs:
    """Des blocs qui portent ces noms et ont ces formes."""
    if set(valeurs) != set(formes):
        raise refus("Blocs", f"les noms {list(valeurs)}", f"les noms {list(formes)}")
    tableaux = {nom: finis(nom, valeurs[nom]) for nom in formes}
    for nom, bloc in tableaux.items():
        if bloc.shape != formes[nom]:
            raise refus(nom, f"la forme {bloc.shape}", f"la forme {formes[nom]}")
    return tableaux


def images(valeurs: ArrayLike) -> Octets | Reels:
    """Au moins une image : des octets, ou des flottants de [0, 1]."""
    tableau = nombres("Images", valeurs)
    if tableau.size == 0:
        raise refus("Jeu vide", _taille(tableau), "au moins une image d'au moins un pixel")
    if tableau.ndim not in (2, 3):
        raise refus("Images", _taille(tableau), "la forme (N, d) ou (N, lignes, colonnes)")
    octets = tableau.dtype.kind in "ui"
    if tableau.dtype != np.uint8:
        attendu = "des entiers de 0 à 255 ou des flottants de 0 à 1"
        _bornes("Pixels", tableau, 255 if octets else 1, attendu)
    if octets:
        return tableau.astype(np.uint8, copy=False)
    return tableau.astype(np.float64, copy=False)


def etiquettes(valeurs: ArrayLike, n: int) -> Entiers:
    """Une étiquette pour chacune des n images."""
    tableau = nombres("Étiquettes", valeurs)
    if tableau.shape != (n,):
        raise refus("Étiquettes", _taille(tableau), f"une étiquette par image, soit {nombre(n)}")
    with np.errstate(invalid="ignore"):
        entiers = tableau.astype(np.int64)
    fautives = tableau[(entiers != tableau) | (entiers < 0)]
    if fautives.size:
        raise refus("Étiquette", nombre(fautives[0].item()), "un entier positif ou nul")
    return entiers


def lignes(choix: Any, n: int) -> int | slice | Entiers:
    """Un indice, ou de quoi choisir au moins un exemple parmi n."""
    if isinstance(choix, slice):
        if not range(n)[choix]:
            raise refus("Jeu vide", "une tranche sans image", "au moins une image")
        return choix
    indices = nombres("Indices", choix)
    if indices.dtype == np.bool_ and indices.shape == (n,):
        indices = np.flatnonzero(indices)
    if indices.size == 0:
        raise refus("Jeu vide", "une sélection sans image", "au moins une image")
    if indices.dtype.kind not in "ui" or indices.ndim > 1:
        recu = f"{_taille(indices)} de type {indices.dtype}"
        raise refus("Indices", recu, f"des entiers, une tranche ou {nombre(n)} booléens")
    for indice in (int(indices.min()), int(indices.max())):
        if not -n <= indice < n:
            raise IndexError(*refus("Indice", nombre(indice), f"de 0 à {nombre(n - 1)}").args)
    return indices.astype(np.int64, copy=False) if indices.ndim else int(indices)


def classe(etiquette: ArrayLike, classes: int) -> int:
    """Une étiquette de 0 à K − 1."""
    c = nombres("Étiquette", etiquette)
    if c.ndim or not 0 <= c.item() < classes or c.item() % 1:
        recu = _taille(c) if c.ndim else nombre(c.item())
        raise refus("Étiquette", recu, f"un entier de 0 à {classes - 1} (K = {classes} classes)")
    return int(c)


def pixels(recus: int, entrees: int) -> None:
    """Autant de pixels que le réseau a d'entrées."""
    if recus != entrees:
        attendu = f"{nombre(entrees)}, le nombre d'entrées de l'architecture"
        raise refus("Taille des images", f"{nombre(recus)} pixels", attendu)


def entree(valeurs: ArrayLike, entrees: int) -> Reels:
    """Ce que lit le réseau : une image, en ligne ou en grille, ou une image par ligne."""
    x = nombres("Image", valeurs).astype(np.float64, copy=False)
    if x.ndim == 2 and x.shape[1] != entrees and x.size == entrees:
        x = x.reshape(entrees)
    if x.ndim not in (1, 2) or x.shape[-1] != entrees or x.size == 0:
        attendu = f"{nombre(entrees)} pixels par image, le nombre d'entrées de l'architecture"
        raise refus("Taille de l'image", _taille(x), attendu)
    _bornes("Pixels", x, 1, "des valeurs de 0 à 1 (les octets se divisent d'abord par 255)")
    return x


def logits(valeurs: ArrayLike) -> Reels:
    """Un vecteur de logits, ou un par ligne."""
    z = finis("Logits", valeurs)
    if z.ndim == 0 or z.size == 0:
        raise refus("Logits", _taille(z), "un vecteur non vide, ou un vecteur par ligne")
    return z


def probabilites(valeurs: ArrayLike) -> Reels:
    """Un vecteur de nombres positifs ou nuls, de somme 1."""
    q = finis("Sortie", valeurs)
    attendu = "un vecteur de probabilités, positives et de somme 1 (softmax en tire un des logits)"
    if q.ndim != 1 or q.size == 0:
        raise refus("Sortie", _taille(q), attendu)
    # La tolérance laisse passer une sortie calculée en simple précision.
    if q.min() < 0 or q.max() > 1 or abs(q.sum() - 1) > 1e-6:
        raise refus("Sortie", f"{_etendue(q)}, de somme {nombre(q.sum(), '.8g')}", attendu)
    return q


def sans_debordement(resultat: Reels) -> Reels:
    """Un résultat qui tient dans les flottants."""
    if not np.isfinite(resultat).all():
        recu = "des nombres si grands que le calcul déborde"
        raise refus("θ", recu, "des logits inférieurs à 10³⁰⁸, la limite des flottants")
    return resultat


def _bornes(sujet: str, tableau: NDArray[Any], maximum: int, attendu: str) -> None:
    if not (tableau.min() >= 0 and tableau.max() <= maximum):
        genre = "flottants" if tableau.dtype.kind == "f" else "entiers"
        raise refus(sujet, f"{_etendue(tableau)} ({genre})", attendu)


def _etendue(tableau: NDArray[Any]) -> str:
    bas, haut = (nombre(borne.item(), ".8g") for borne in (tableau.min(), tableau.max()))
    return f"des valeurs de {bas} à {haut}"


def _taille(tableau: NDArray[Any]) -> str:
    if tableau.ndim == 0:
        return "un nombre seul"
    if tableau.ndim == 1:
        return f"un vecteur de longueur {nombre(tableau.size)}"
    return f"un tableau de forme {tableau.shape}"
