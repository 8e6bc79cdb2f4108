"""Un ensemble : ce qu'il contient, et les points où l'on essaie ce qui vaut pour tous."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations, product
from typing import Any

import numpy as np

from livre.notation.calcul.comparaisons import LARGES, egales, ordonnees
from livre.notation.calcul.indices import choisir
from livre.notation.calcul.mesures import Mesure, Uplet, axes, exacte, mesure, mesurer, normaliser
from livre.notation.calcul.portee import Portee
from livre.notation.echecs import Illisible, Imprecis, refus

ANGLES = [math.pi * k / 2 for k in (1, 2, 3)]
# Les points d'essai, par leur distance à 0 et aux bornes : d'abord les plus ordinaires.
DISTANCES = [1, 0.5, 2, 0.1, 0.25, 3, 4, 5, *ANGLES]
DISTANCES += [1e-2, 1e-3, 1e-6, 1e-9, 6, 7, 8, 9, 10, 13, 20, 41, 100, 500, 3000.5, 1e6, 1e12]
GRILLE = np.arange(-8, 8, 0.1371)
PLUS_D_ELEMENTS = 100_000
PLUS_D_UPLETS = 400
Borne = tuple[str, Mesure]  # ce qu'un élément doit vérifier : ("<", 1)


@dataclass(frozen=True)
class Partie:
    """Un ensemble calculé. S'il est fini, ses points sont tous ses éléments."""

    contient: Callable[[Any], bool]
    points: Callable[[], Iterable[Any]]
    finie: bool = False
    coordonnees: Callable[[Mesure], bool] | None = None  # les contient-il toutes ?
    bornes: Sequence[Borne] = ()


def identiques(a: Any, b: Any) -> bool:
    """L'égalité de deux valeurs : des nombres, des tableaux, des uplets ou des ensembles."""
    if any(isinstance(v, Partie | set | frozenset) for v in (a, b)):
        return _memes_elements(partie(a), partie(b))
    if isinstance(a, Uplet) or isinstance(b, Uplet):
        a, b = _composantes(a), _composantes(b)
        if not (axes(a) and axes(b)):
            raise refus("un uplet y est comparé à un nombre ; une virgule décimale s'écrit {,}")
        return len(a) == len(b) and all(identiques(a[k], b[k]) for k in range(len(a)))
    return egales(mesurer(a), mesurer(b))


def _composantes(objet: Any) -> Any:
    """Ce qui se compare à un uplet, lequel n'est ni une ligne ni une colonne."""
    if not isinstance(objet, Mesure | np.ndarray) or not (x := mesurer(objet)).forme:
        return objet
    x = x.ranger(np.squeeze)
    return [choisir(x, k, 0) for k in range(x.forme[0])]


def _memes_elements(a: Partie, b: Partie) -> bool:
    if not (a.finie and b.finie):
        raise refus("un essai ne compare pas des ensembles infinis")
    return all(a.contient(x) and b.contient(x) for x in (*a.points(), *b.points()))


def _borner(nombre: int) -> None:
    if nombre > PLUS_D_ELEMENTS:
        raise refus(f"on ne parcourt pas plus de {PLUS_D_ELEMENTS} éléments", Imprecis)


def finie(valeurs: Sequence[Any]) -> Partie:
    def contient(x: Any) -> bool:
        if isinstance(valeurs, range):
            return not (m := mesurer(x)).forme and _entieres(m) and round(m.valeur) in valeurs
        return any(identiques(x, valeur) for valeur in valeurs)

    def points() -> Sequence[Any]:
        _borner(len(valeurs))
        return valeurs

    return Partie(contient, points, finie=True)


def partie(objet: Any) -> Partie:
    if isinstance(objet, Partie):
        return objet
    if isinstance(objet, set | frozenset | range):
        return finie(objet if isinstance(objet, range) else list(objet))
    if axes(objet) and not isinstance(objet, Mesure | Uplet | dict | str):
        lus = (objet[k] for k in range(len(objet)))
        return finie([Uplet(x) if isinstance(x, tuple) else x for x in lus])
    raise refus("il y faut un ensemble : donnez à la table un set ou une liste")


def _entieres(x: Mesure) -> bool:
    return x.exacte.denominator == 1 if x.exacte else egales(x, mesure(np.round(x.valeur), 0))


def intervalle(
    portee: Portee, bornes: Sequence[Borne], entiers: bool = False, reperes: Iterable[float] = ()
) -> Partie:
    def coordonnees(x: Mesure) -> bool:
        signes = LARGES if portee.au_sens_large else {}
        dedans = all(ordonnees(x, signes.get(signe, signe), borne) for signe, borne in bornes)
        return dedans and (not entiers or _entieres(x))

    def points() -> Iterator[Any]:
        centres = [0.0, *(float(borne.valeur) for _, borne in bornes)]
        candidats = [c + sens * d for d in (0, *DISTANCES) for c in centres for sens in (1, -1)]
        grille = np.linspace(centres[1], centres[2], 101) if bornes[1:] else GRILLE
        candidats += [*grille, *(range(-60, 61) if entiers else ())]
        if portee.echantillon:  # sous un autre ∀, les points se multiplient
            candidats = [*candidats[: 10 * len(centres)], *candidats[::19]]
        candidats += [s * (r + d) for r in reperes for s in (1, -1) for d in (0, 1, -1, r, -r / 2)]
        for x in dict.fromkeys(candidats):
            point = exacte(round(x)) if entiers else mesure(x + 0.0, 0)
            with suppress(Illisible):
                if (not entiers or x == round(x)) and coordonnees(point):
                    yield point

    def contient(x: Any) -> bool:
        return not mesurer(x).forme and coordonnees(mesurer(x))

    return Partie(contient, points, coordonnees=coordonnees, bornes=bornes)


def privee(tout: Partie, exclus: Partie) -> Partie:
    def contient(x: Any) -> bool:
        return tout.contient(x) and not exclus.contient(x)

    return Partie(contient, lambda: filter(contient, tout.points()), tout.finie)


def puissance(base: Partie, forme: tuple[int, ...], reperes: Sequence[float]) -> Partie:
    def contient(objet: Any) -> bool:
        x = mesurer(objet)
        if x.forme != normaliser(forme):
            if x.exacte == 0:
                raise refus("ce zéro n'a pas de taille ; donnez-le dans la table")
            if np.squeeze(x.valeur).shape == tuple(n for n in forme if n > 1):
                raise refus(
                    f"les formes {x.forme} et {forme} diffèrent ; un vecteur est une colonne"
                )
            return False
        if base.coordonnees:
            return base.coordonnees(x)
        return all(map(base.contient, np.ravel(x.valeur)))

    def points() -> Iterator[Any]:
        valeurs = np.array([mesurer(x).valeur for x in base.points()])
        yield from _remarquables(valeurs, forme, reperes)
        hasard = np.random.default_rng(0)
        tirages = max(1, min(20, 2000 // math.prod(forme)))
        for taille in (0.1, 1, 5, max([100, *(abs(borne.valeur) for _, borne in base.bornes)])):
            for choix in (valeurs, valeurs[valeurs > 0], valeurs[valeurs < 0]):
                if (petites := choix[abs(choix) <= taille]).size:
                    for _ in range(tirages if len(petites) > 1 else 1):
                        yield hasard.choice(petites, forme)

    return Partie(contient, points)


def _remarquables(valeurs: Any, forme: tuple[int, ...], reperes: Sequence[float]) -> Iterator[Any]:
    """Les tableaux qu'un tirage ne donne jamais : constants, ou à une coordonnée près.

    Les premières `valeurs` sont 0, les bornes ou ±1.
    """
    reperees = valeurs[np.isin(abs(valeurs), np.abs(np.outer(reperes, (1, 2))))]
    yield from (np.full(forme, valeur) for valeur in valeurs[:3])
    for (fond, autre), place in product(permutations(valeurs[:2], 2), (0, -1)):
        tableau = np.full(forme, fond)
        tableau.flat[place] = autre
        yield tableau
    yield from (np.full(forme, valeur) for valeur in reperees)


def uplets(listes: Sequence[Sequence[Any]], tous: bool) -> Iterable[tuple[Any, ...]]:
    """Le produit de ces listes ; s'il est grand, son début, sa diagonale et des tirages."""
    nombre = math.prod(map(len, listes))
    _borner(nombre if tous else 0)
    if tous or nombre <= PLUS_D_UPLETS or not listes[1:]:
        return product(*listes)
    hasard = np.random.default_rng(0)
    tires = (tuple(v[int(hasard.integers(len(v)))] for v in listes) for _ in range(PLUS_D_UPLETS))
    return [*product(*(liste[:5] for liste in listes)), *zip(*listes, strict=False), *tires]


def cartesien(facteurs: Sequence[Partie]) -> Partie:
    def contient(objet: Any) -> bool:
        x = _composantes(objet)
        return (
            bool(axes(x))
            and len(x) == len(facteurs)
            and all(f.contient(v) for f, v in zip(facteurs, x, strict=True))
        )

    tous = all(facteur.finie for facteur in facteurs)
    return Partie(
        contient, lambda: map(Uplet, uplets([list(f.points()) for f in facteurs], tous)), tous
    )
