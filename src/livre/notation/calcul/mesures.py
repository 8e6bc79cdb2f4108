"""L'arithmétique du contrôle : chaque valeur porte une borne de son erreur d'arrondi.

C'est cette borne qui rend la tolérance relative à la taille des termes. Les entiers et les nombres
écrits dans la formule restent exacts. Un vecteur est une colonne, et n'a qu'un axe.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any

import numpy as np

from livre.notation.echecs import Illisible, Imprecis, refus

ARRONDI = float(np.finfo(float).eps)
ARRONDIS_D_UNE_DONNEE = 45  # soit 10⁻¹⁴ pour un flottant venu de la table ou d'une fonction
ARRONDIS_D_UN_FLOTTANT_COURT = 4
PLUS_GRANDE_PUISSANCE = 1024
PLUS_DE_BITS = 4096  # au-delà, une fraction devient un flottant


@dataclass(frozen=True, eq=False)
class Mesure:
    valeur: Any
    erreur: Any
    exacte: Fraction | None = None
    perte: bool = False  # un terme a disparu dans un arrondi, ou une fonction a sauté
    petit_terme: float = math.inf  # si elle est écrite comme une somme, son plus petit terme

    @property
    def forme(self) -> tuple[int, ...]:
        return tuple(np.shape(self.valeur))

    @property
    def carree(self) -> bool:
        return len(self.forme) == 2 and self.forme[0] == self.forme[1]

    @property
    def nulle(self) -> bool:
        """Son erreur suffit-elle à l'expliquer ?"""
        return bool(np.all(abs(self.valeur) <= self.erreur))

    def ranger(self, rangement: Callable[[Any], Any]) -> "Mesure":
        """Les mêmes nombres, choisis ou disposés autrement."""
        return mesure(rangement(self.valeur), rangement(self.erreur), self)


class Uplet(tuple[Any, ...]):
    """Ce que la formule écrit (a, b)."""


def mesure(valeur: Any, erreur: Any, *sources: Mesure) -> Mesure:
    valeur = np.asarray(valeur, float)
    if np.isnan(valeur).any():
        raise refus("le calcul donne nan, ce qui ne prouve rien")
    if not (np.isfinite(valeur).all() and np.isfinite(erreur).all()):
        raise refus("le calcul donne l'infini, ce qui ne prouve rien", Imprecis)
    if not valeur.size:
        raise refus("un tableau vide ne prouve rien")
    forme = normaliser(valeur.shape)
    erreur = np.broadcast_to(erreur, valeur.shape) if np.shape(erreur) != valeur.shape else erreur
    perte = any(source.perte for source in sources)
    return Mesure(valeur.reshape(forme)[()], np.reshape(erreur, forme)[()], None, perte)


def normaliser(forme: tuple[int, ...]) -> tuple[int, ...]:
    """Une matrice d'une colonne est un vecteur, et un vecteur d'une coordonnée est un nombre."""
    return normaliser(forme[:-1]) if 0 < len(forme) <= 2 and forme[-1] == 1 else forme


def exacte(nombre: Fraction | int) -> Mesure:
    try:
        valeur = np.float64(float(nombre))
    except OverflowError:
        raise refus("ce nombre dépasse les flottants", Imprecis) from None
    if nombre and not valeur:
        raise refus("ce nombre est trop petit pour les flottants", Imprecis)
    fraction = Fraction(nombre) if nombre.denominator.bit_length() <= PLUS_DE_BITS else None
    return Mesure(valeur, ARRONDI * abs(valeur) * (float(valeur) != nombre), fraction)


def mesurer(objet: Any) -> Mesure:
    if isinstance(objet, Mesure):
        return objet
    if isinstance(objet, int | np.integer | np.bool_ | Fraction):
        return exacte(objet if isinstance(objet, Fraction) else int(objet))
    if isinstance(objet, Uplet):
        if any(mesurer(element).forme for element in objet):
            raise refus("ce n'est pas un vecteur ; empilez des blocs avec pmatrix")
        return assembler([[mesurer(element)] for element in objet])
    if callable(objet):
        raise refus("une fonction y tient lieu de nombre ; écrivez son argument entre parenthèses")
    with suppress(ValueError, TypeError):
        tableau = np.asarray(objet)
        if tableau.dtype.kind in "biuf" and not np.ma.is_masked(objet):
            flottants = tableau.astype(float, copy=False)
            return mesure(flottants, _precision(tableau) * abs(flottants))
    raise refus(f"il y faut un nombre réel ou un tableau, et non {type(objet).__name__}")


def _precision(tableau: Any) -> Any:
    if tableau.dtype.kind != "f":
        return ARRONDI * (abs(tableau.astype(float)) > 2**53)
    courte = ARRONDIS_D_UN_FLOTTANT_COURT * float(np.finfo(tableau.dtype).eps)
    return max(ARRONDIS_D_UNE_DONNEE * ARRONDI, courte)


def brut(objet: Any) -> Any:
    """Ce que reçoit une fonction de la table. Un tableau est copié : elle pourrait le modifier."""
    if isinstance(objet, Uplet):
        return tuple(map(brut, objet))
    if isinstance(objet, Mesure):
        entiere = objet.exacte is not None and objet.exacte.denominator == 1
        return int(objet.exacte or 0) if entiere else brut(objet.valeur)
    return objet.copy() if isinstance(objet, np.ndarray) else objet


def axes(objet: Any) -> int:
    """Combien d'indices cet objet accepte."""
    if isinstance(objet, Mesure):
        return len(objet.forme)
    if isinstance(objet, np.ndarray | np.generic):
        return objet.ndim
    if isinstance(objet, list | tuple) and objet:
        return 1 + axes(objet[0])
    return int(hasattr(objet, "__getitem__") and hasattr(objet, "__len__"))


def entier(objet: Any) -> int:
    m = mesurer(objet)
    if m.forme or m.valeur != round(m.valeur) or m.erreur >= 0.5:
        raise refus("il y faut un nombre entier")
    return int(m.valeur)


def _arrondir(valeur: Any, erreur: Any, *sources: Mesure) -> Mesure:
    return mesure(valeur, erreur + ARRONDI * abs(valeur), *sources)


def non_nulle(resultat: Mesure, *facteurs: Mesure) -> Mesure:
    """Un résultat nul sans qu'aucun facteur le soit est seulement trop petit pour un flottant."""
    if not np.any(resultat.valeur) and all(np.all(f.valeur) for f in facteurs):
        return replace(resultat, erreur=resultat.erreur + np.finfo(float).tiny, perte=True)
    return resultat


def opposer(a: Mesure) -> Mesure:
    return replace(a, valeur=-a.valeur, exacte=a.exacte and -a.exacte)


def ajouter(a: Mesure, b: Mesure) -> Mesure:
    if a.exacte is not None and b.exacte is not None:
        return exacte(a.exacte + b.exacte)
    a, b = _etendre(a, b), _etendre(b, a)
    somme = _arrondir(a.valeur + b.valeur, a.erreur + b.erreur, a, b)
    perte = any(np.all(abs(t.valeur) <= 1000 * somme.erreur) and not t.nulle for t in (a, b))
    return replace(somme, perte=True) if perte else somme


def additionner(termes: Sequence[Mesure]) -> Mesure:
    tailles = [float(np.max(abs(terme.valeur))) for terme in termes if not terme.nulle]
    petit = min([*tailles, *(terme.petit_terme for terme in termes)])
    return replace(reduce(ajouter, termes), petit_terme=petit)


def _etendre(a: Mesure, b: Mesure) -> Mesure:
    """Le terme a, répété à la forme de b quand cela ne peut se faire que d'une façon."""
    if a.forme == b.forme or np.size(a.valeur) > np.size(b.valeur) or a.exacte == 0:
        return a
    if b.carree and a.forme != (1, b.forme[1]):
        raise refus(r"pour ajouter à une matrice carrée, écrivez \lambda I ou b\mathbf{1}^\top")
    if not a.forme or (
        len(b.forme) == 2 and b.forme[0] > 1 and a.forme in (b.forme[1:], (1, b.forme[1]))
    ):
        return a
    if len(b.forme) == 2 and a.forme == b.forme[:1]:
        return replace(a, valeur=a.valeur[:, None], erreur=a.erreur[:, None])
    raise refus(f"on n'ajoute pas des objets de formes {a.forme} et {b.forme}")


def terme_a_terme(a: Mesure, b: Mesure) -> Mesure:
    if a.exacte is not None and b.exacte is not None:
        return exacte(a.exacte * b.exacte)
    if a.forme and b.forme and a.forme != b.forme:
        raise refus(f"les formes {a.forme} et {b.forme} diffèrent")
    return non_nulle(_bilineaire(np.multiply, a, b), a, b)


def _bilineaire(produit: Callable[[Any, Any], Any], a: Mesure, b: Mesure) -> Mesure:
    taille = abs(b.valeur) + b.erreur
    erreur = produit(a.erreur + ARRONDI * abs(a.valeur), taille) + produit(abs(a.valeur), b.erreur)
    return mesure(produit(a.valeur, b.valeur), erreur, a, b)


def multiplier(a: Mesure, b: Mesure) -> Mesure:
    if not (a.forme and b.forme):
        return terme_a_terme(a, b)
    if len(a.forme) == len(b.forme) == 1:
        raise refus(r"entre deux vecteurs, écrivez u^\top v, u\,v^\top ou u\odot v")
    if (*a.forme, 1)[1] != b.forme[0] or max(len(a.forme), len(b.forme)) > 2:
        conseil = " ; un vecteur est une colonne" * (len(a.forme) == 1)
        raise refus(f"on ne multiplie pas des objets de formes {a.forme} et {b.forme}{conseil}")
    return _bilineaire(lambda u, v: u.reshape(len(u), -1) @ v, a, b)


def diviser(a: Mesure, b: Mesure) -> Mesure:
    if b.carree:
        raise refus("on ne divise pas par une matrice ; écrivez A^{-1}")
    if np.any(abs(b.valeur) <= 2 * b.erreur):
        genre = Imprecis if np.any(b.erreur) else Illisible
        raise refus("elle divise par zéro, ce qui ne prouve rien", genre)
    if b.exacte:
        return terme_a_terme(a, exacte(1 / b.exacte))
    inverse = 1 / b.valeur
    return terme_a_terme(a, _arrondir(inverse, 2 * b.erreur * abs(inverse) * abs(inverse), b))


def transposer(a: Mesure) -> Mesure:
    if len(a.forme) > 2:
        raise refus("seuls un vecteur et une matrice se transposent")
    return a.ranger(lambda t: t.reshape(len(t), -1).T) if a.forme else a


def elever(a: Mesure, n: Mesure) -> Mesure:
    if n.carree or (a.forme and (n.forme or not a.carree)):
        raise refus(r"cette puissance est ambiguë ; écrivez \|u\|^2, u\odot u ou u_i^2")
    if a.carree:
        return _puissance_de_matrice(a, entier(n))
    entiere = n.exacte is not None and n.exacte.denominator == 1
    if a.exacte and entiere and abs(n.valeur) <= PLUS_GRANDE_PUISSANCE:
        return exacte(a.exacte ** entier(n))
    if np.any(a.valeur < 0) and np.any(n.erreur >= 0.5):
        raise refus("les flottants ne disent pas si cet exposant est pair", Imprecis)
    return non_nulle(propager(np.power, a, n), a)


def _puissance_de_matrice(a: Mesure, n: int) -> Mesure:
    if abs(n) > PLUS_GRANDE_PUISSANCE:
        raise refus(f"la puissance d'une matrice ne dépasse pas {PLUS_GRANDE_PUISSANCE}")
    if n < 0:
        if np.linalg.cond(a.valeur) > 1e12:
            raise refus("cette matrice n'est pas inversible, ou presque pas")
        inverse = np.linalg.inv(a.valeur)
        bruit = a.erreur + len(inverse) * ARRONDI * abs(a.valeur).max()
        a = mesure(inverse, abs(inverse) @ bruit @ abs(inverse), a)
    return reduce(multiplier, [a] * abs(n)) if n else mesure(np.eye(a.forme[0]), 0)


def assembler(blocs: Sequence[Sequence[Mesure]]) -> Mesure:
    def ranger(champ: str) -> Any:
        colonnes = [
            [np.reshape(getattr(m, champ), (*m.forme, 1, 1)[:2]) for m in ligne] for ligne in blocs
        ]
        return np.block(colonnes)

    try:
        return mesure(ranger("valeur"), ranger("erreur"), *(m for ligne in blocs for m in ligne))
    except ValueError:
        raise refus("les formes de ces blocs ne s'accordent pas") from None


def propager(fonction: Callable[..., Any], *arguments: Mesure) -> Mesure:
    """La valeur d'une fonction, avec pour erreur ce qu'y change celle de ses arguments."""
    flottants = [replace(argument, exacte=None) for argument in arguments]
    valeur, x = fonction(*map(brut, flottants)), arguments[0]
    if np.shape(valeur) == x.forme and np.any(np.isinf(valeur) & (abs(x.valeur) + x.erreur == 0)):
        raise refus("cela n'est pas défini en 0")  # cet infini n'est pas un dépassement
    return avec_erreur(mesurer(valeur), fonction, flottants)


def avec_erreur(resultat: Mesure, fonction: Callable[..., Any], arguments: Sequence[Any]) -> Mesure:
    def ecart(*ampleurs: int) -> Any:
        ecarts = np.zeros(resultat.forme)
        for ampleur in ampleurs:
            voisins = (_voisin(argument, ampleur, rang) for rang, argument in enumerate(arguments))
            with suppress(Exception):  # au bord de son domaine, elle peut refuser un voisin
                voisine = mesurer(fonction(*map(brut, voisins)))
                ecarts = np.maximum(ecarts, abs(voisine.valeur - resultat.valeur))
        return ecarts

    mesures = [argument for argument in arguments if isinstance(argument, Mesure)]
    bruit = ecart(1, -1) if any(np.any(m.erreur) for m in mesures) else 0
    if resultat.exacte is not None and not bruit:
        return resultat
    resultat = mesure(resultat.valeur, resultat.erreur + bruit, *mesures)
    # Un écart qui ne grandit pas avec l'erreur est un saut, comme celui d'une partie entière.
    saut = np.any(bruit) and resultat.nulle and np.any(ecart(1000, -1000) < 10 * bruit)
    return replace(resultat, perte=True) if saut else resultat


def _voisin(argument: Any, ampleur: int, rang: int) -> Any:
    if not isinstance(argument, Mesure) or not np.any(argument.erreur):
        return argument
    # Des signes mêlés : une fonction peut ignorer un décalage commun à tous ses arguments.
    forme = argument.forme
    signes = np.random.default_rng(rang).uniform(-2, 2, forme) if forme else (-1) ** rang
    return Mesure(argument.valeur + ampleur * signes * argument.erreur, argument.erreur)
