"""Pour chaque exercice, ses essais : les arguments, le bon résultat et les erreurs classiques."""

import math
from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any

import numpy as np

from ardoise.cout import Cout
from ardoise.jeu import Jeu
from ardoise.parametres import vec
from ardoise.perte import pertes_des_logits
from ardoise.reseau import Architecture
from ardoise.sortie import softmax
from ardoise.tableaux import Reels

Essais = Iterator[tuple[tuple[Any, ...], Any, list[tuple[str, Any]]]]

COLONNES = "vous lisez la matrice colonne par colonne, alors que vec la lit par lignes"
SOMME = "vous calculez la somme des pertes, alors que le coût est leur moyenne"
SIGNE = "le signe est inversé"


def _problemes() -> Iterator[tuple[Cout, Reels]]:
    """De petits coûts, dont toutes les tailles diffèrent pour que rien ne se confonde."""
    hasard = np.random.default_rng(0)
    for n, architecture in ((11, Architecture(6, 4, 3)), (17, Architecture(9, 2, 5))):
        jeu = Jeu(hasard.random((n, architecture.entrees)), np.arange(n) % architecture.classes)
        yield Cout(jeu, architecture), hasard.normal(0.1, 1, architecture.p)


def _en_vecteur() -> Essais:
    for forme in ((3, 4), (28, 28)):
        image = np.random.default_rng(0).integers(256, size=forme, dtype=np.uint8)
        x, _ = Jeu([image], [0])[0]
        yield (image,), x, [
            ("les pixels vont encore de 0 à 255, il reste à les diviser", vec(image)),
            ("vous divisez par 256, alors que le plus grand octet vaut 255", vec(image) / 256),
            ("vous lisez l'image colonne par colonne, et non par lignes", vec(image.T) / 255),
            ("l'image est restée une grille, il reste à la mettre en ligne", image / 255),
        ]  # fmt: skip


def _vec() -> Essais:
    for forme in ((2, 3), (4, 2)):
        A = np.random.default_rng(0).random(forme)
        yield (A,), vec(A), [(COLONNES, vec(A.T))]


def _erreurs() -> Essais:
    for C, theta in _problemes():
        erreurs = int(np.sum(C.reponses(theta) != C.jeu.etiquettes))
        yield (C.architecture.reseau(theta), C.jeu), erreurs, [
            ("vous comptez les bonnes réponses", len(C.jeu) - erreurs),
            ("vous donnez la proportion d'erreurs, et non leur nombre", erreurs / len(C.jeu)),
        ]  # fmt: skip


def _softmax() -> Essais:
    z = np.array([1.0, 3.0, -0.5])
    yield (z,), softmax(z), [
        ("il manque la division par la somme", np.exp(z)),
        ("il manque la division par la somme", np.exp(z - z.max())),
        ("il manque l'exponentielle", z / z.sum()),
    ]  # fmt: skip
    yield (z + 1000,), softmax(z), []
    yield (z - 1000,), softmax(z), []


def _perte_des_logits() -> Essais:
    for z, c in ((np.array([1.0, 3.0, -0.5]), 0), (np.array([0.0, 2000.0, 1000.0]), 2)):
        perte = pertes_des_logits(z[None], np.array([c]))[0]
        yield (z, c), perte, [
            (SIGNE, -perte),
            ("vous prenez le logarithme décimal, et non le népérien", perte / math.log(10)),
            ("le maximum n'est retranché que dans un des deux termes", perte - z.max()),
            ("le maximum n'est retranché que dans un des deux termes", perte + z.max()),
        ]  # fmt: skip


def _cout() -> Essais:
    for C, theta in _problemes():
        pertes = C.pertes(theta)
        yield (C.architecture.reseau(theta), C.jeu), C(theta), [
            (SOMME, pertes.sum()),
            ("vous renvoyez les N pertes ℓ, alors que le coût C est un seul nombre", pertes),
            *(("c'est la perte ℓ d'une seule image, et non le coût C du jeu", p) for p in pertes),
            *(("une seule perte ℓ entre dans votre moyenne", p / len(pertes)) for p in pertes),
        ]  # fmt: skip


def _reunir() -> Essais:
    for C, theta in _problemes():
        lots = [C.jeu[debut : debut + 4] for debut in range(0, len(C.jeu), 4)]
        couts = [Cout(lot, C.architecture)(theta) for lot in lots]
        yield (couts, [len(lot) for lot in lots]), C(theta), [
            ("vous faites la moyenne des moyennes, or les lots sont inégaux", np.mean(couts)),
            (SOMME, C.pertes(theta).sum()),
            ("vous additionnez les coûts des lots sans les pondérer", sum(couts)),
        ]  # fmt: skip


def _aplatir() -> Essais:
    ordre = "les blocs ne sont pas dans l'ordre W1, b1, W2, b2"
    for C, theta in _problemes():
        blocs = tuple(C.architecture.decouper(theta).values())
        yield blocs, theta, [
            (COLONNES, np.concatenate([vec(bloc.T) for bloc in blocs])),
            *((ordre, np.concatenate(autre)) for autre in permutations(map(vec, blocs))),
        ]  # fmt: skip


def _pente() -> Essais:
    for C, theta in _problemes():
        for i in (0, len(theta) - 1):
            pente = C.gradient(theta)[i]
            yield (C, theta, i), pente, [
                ("vous divisez par ε, alors que les deux points sont distants de 2ε", 2 * pente),
                (SIGNE, -pente),
                ("la différence est nulle : vos deux points sont sans doute le même tableau", 0),
            ]  # fmt: skip


def _iteration() -> Essais:
    for C, theta in _problemes():
        lot, pas = C.jeu[:4], 0.3
        gradient = Cout(lot, C.architecture).gradient(theta)
        yield (theta, lot, C.architecture, pas), theta - pas * gradient, [
            ("vous montez la pente au lieu de la descendre", theta + pas * gradient),
            ("le gradient n'est pas multiplié par le pas", theta - gradient),
            ("le gradient est déjà une moyenne", theta - pas * gradient / len(lot)),
            (SOMME, theta - pas * gradient * len(lot)),
        ]  # fmt: skip


def _reparer() -> Essais:
    for C, theta in _problemes():
        W1, b1, W2, b2 = map(vec, C.architecture.decouper(theta).values())
        mal_range = np.concatenate([W1, W2, b1, b2])
        u, v, w, t = map(vec, C.architecture.decouper(mal_range).values())
        yield (mal_range, C.architecture), theta, [
            ("les blocs sont toujours dans l'ordre W1, W2, b1, b2", mal_range),
            ("vous coupez aux places de (6.2), qui sont fausses ici", np.concatenate([u, w, v, t])),
        ]  # fmt: skip


CORRIGES: dict[str, Callable[[], Essais]] = {
    "en_vecteur": _en_vecteur,
    "vec": _vec,
    "erreurs": _erreurs,
    "softmax": _softmax,
    "perte_des_logits": _perte_des_logits,
    "cout": _cout,
    "reunir": _reunir,
    "aplatir": _aplatir,
    "pente": _pente,
    "iteration": _iteration,
    "reparer": _reparer,
}
