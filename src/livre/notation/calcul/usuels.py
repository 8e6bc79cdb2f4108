"""Les fonctions et les constantes qui n'ont pas besoin d'être dans une table."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, reduce
from typing import Any

import numpy as np

from livre.notation.calcul.mesures import (
    Mesure,
    Uplet,
    diviser,
    mesure,
    mesurer,
    non_nulle,
    propager,
)
from livre.notation.echecs import refus


@dataclass(frozen=True)
class Fonction:
    """Une fonction du contrôle : à la différence de celles d'une table, elle reçoit des mesures."""

    calcul: Callable[..., Any]
    arite: int | None = 1

    def __call__(self, *arguments: Any) -> Any:
        if self.arite not in (None, len(arguments)):
            raise refus("cette fonction prend un argument ; une virgule décimale s'écrit {,}")
        return self.calcul(*arguments)


def numerique(fonction: Callable[[Any], Any], argument: Any) -> Mesure:
    """Une fonction d'un réel, appliquée à chaque coordonnée."""
    x = mesurer(argument)
    if x.carree and fonction is not np.tanh:
        raise refus("sur une matrice carrée, elle a deux sens ; écrivez-la pour un coefficient")
    resultat = propager(fonction, x)
    return non_nulle(resultat) if fonction is np.exp else resultat


def logarithme(base: Any) -> Fonction:
    return Fonction(lambda x: diviser(numerique(np.log, x), numerique(np.log, base)))


def _matricielle(fonction: Callable[[Any], Any], argument: Any) -> Mesure:
    if not (a := mesurer(argument)).forme:
        return a
    if not a.carree:
        raise refus("il y faut une matrice carrée")
    # Les coefficients entiers sont exacts, mais pas les étapes d'un déterminant.
    return propager(fonction, mesurer(a.valeur) if not np.any(a.erreur) else a)


def _diagonale(*arguments: Any) -> Mesure:
    a = mesurer(Uplet(arguments) if arguments[1:] else arguments[0])
    if len(a.forme) != 1:
        raise refus("d'une matrice, c'est un vecteur ou une matrice ; définissez-la dans la table")
    return a.ranger(np.diag)


def extremum(choisir: Callable[..., Any], *arguments: Any) -> Mesure:
    """Le plus grand de plusieurs objets, coordonnée par coordonnée ; d'un seul, sa coordonnée."""
    mesures = [mesurer(argument) for argument in arguments]
    if len({m.forme for m in mesures} - {()}) > 1:
        raise refus("les formes de ses arguments diffèrent")
    if all(m.exacte is not None for m in mesures):
        return (max if choisir is np.maximum else min)(mesures, key=lambda m: m.exacte or 0)

    def retenir(sens: int) -> Any:
        bornes = [m.valeur + sens * m.erreur for m in mesures]
        return reduce(choisir, bornes if bornes[1:] else np.ravel(bornes))

    valeur = retenir(0)
    return mesure(valeur, np.maximum(retenir(1) - valeur, valeur - retenir(-1)), *mesures)


def _tangente(x: Any) -> Any:
    """Aucun flottant ne vaut π/2 : pour NumPy, elle est définie partout."""
    return np.where(abs(np.cos(x)) < 1e-15, np.nan, np.tan(x))


DE_NUMPY = "exp log sin cos sinh cosh tanh arcsin arccos arctan sign"
NUMERIQUES: dict[str, Any] = {nom: getattr(np, nom) for nom in DE_NUMPY.split()}
NUMERIQUES |= {"ln": np.log, "sh": np.sinh, "ch": np.cosh, "th": np.tanh, "sgn": np.sign}
NUMERIQUES["tan"] = _tangente
EXTREMA = {"max": np.maximum, "sup": np.maximum, "min": np.minimum, "inf": np.minimum}
MATRICIELLES: dict[str, Any] = dict.fromkeys(("tr", "Tr", "trace"), np.trace)
MATRICIELLES["det"] = np.linalg.det
FONCTIONS = {
    **{nom: Fonction(partial(numerique, f)) for nom, f in NUMERIQUES.items()},
    **{nom: Fonction(partial(_matricielle, f)) for nom, f in MATRICIELLES.items()},
    **{nom: Fonction(partial(extremum, f), None) for nom, f in EXTREMA.items()},
    "diag": Fonction(_diagonale, None),
}
USUELS: dict[str, Any] = {rf"\mathrm{{{nom}}}": f for nom, f in FONCTIONS.items()}
USUELS |= {"e": math.e, r"\mathrm{e}": math.e, r"\pi": math.pi, r"\mathbf{0}": 0, r"\vec{0}": 0}
ZEROS = ("0", r"\mathbf{0}", r"\vec{0}")
NOMBRES = (r"\mathbb{R}", r"\mathbb{Z}", r"\mathbb{N}")
INDICATRICES = (r"\mathbf{1}", r"\mathbb{1}")
FROBENIUS = ("F", r"\mathrm{F}", r"\mathrm{Fro}")
RESTES = ("O", r"\mathcal{O}", r"\mathrm{O}", "o", r"\mathrm{o}")
