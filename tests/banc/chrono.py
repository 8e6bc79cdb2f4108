"""La méthode commune : des tours entrelacés, des valeurs confrontées, des médianes."""

import time
from statistics import median

import numpy as np

TOURS = 5
# Le temps que les fils du concurrent précédent cessent leur attente active.
REPOS = 0.1
# Un appel plus court est répété jusqu'à cette durée.
DUREE = 0.05


def ligne(nom, ardoise, pairs=None, *, unite="s", formes=None):
    """Un résultat, en secondes ("s") ou en octets ("o")."""
    return {
        "nom": nom,
        "unite": unite,
        "ardoise": float(f"{ardoise:.4g}"),
        "pairs": {pair: float(f"{valeur:.4g}") for pair, valeur in (pairs or {}).items()},
        "formes": formes or {},
    }


def chronometrer(fonction, argument):
    """La durée d'un appel, et sa valeur."""
    time.sleep(REPOS)
    appels, debut = 0, time.perf_counter()
    while not appels or time.perf_counter() - debut < DUREE:
        valeur = fonction(argument)
        appels += 1
    return (time.perf_counter() - debut) / appels, valeur


def meilleure_forme(formes, argument):
    """Le nom de la plus rapide, chacune étant essayée deux fois : la première peut compiler."""
    if len(formes) == 1:
        return next(iter(formes))
    return min(formes, key=lambda f: min(chronometrer(formes[f], argument)[0] for _ in range(2)))


def comparer(nom, ardoise, pairs, argument=lambda tour: None, lire=None, tours=TOURS):
    """Mesure Ardoise et ses pairs, sur l'argument de chaque tour, après un tour de chauffe.

    Un pair est une fonction, ou des fonctions par nom de forme. ``lire`` tire de la valeur
    d'Ardoise, hors chronomètre, ce qui doit s'accorder avec celle des pairs.
    """
    concurrents, formes = {"Ardoise": ardoise}, {}
    for pair, fonction in pairs.items():
        if isinstance(fonction, dict):
            formes[pair] = meilleure_forme(fonction, argument(0))
        concurrents[pair] = fonction[formes[pair]] if pair in formes else fonction

    durees = {concurrent: [] for concurrent in concurrents}
    for tour in range(tours + 1):
        valeurs, entree = {}, argument(tour)
        for concurrent, fonction in concurrents.items():
            duree, valeurs[concurrent] = chronometrer(fonction, entree)
            durees[concurrent].append(duree)
        notre = lire(valeurs["Ardoise"]) if lire else valeurs["Ardoise"]
        for pair in pairs:
            np.testing.assert_allclose(notre, valeurs[pair], 1e-12, 1e-12, err_msg=f"{nom}, {pair}")

    medianes = {concurrent: median(temps[1:]) for concurrent, temps in durees.items()}
    return ligne(nom, medianes.pop("Ardoise"), medianes, formes=formes)


def chauffer():
    """Demande à Ardoise assez de travail pour qu'il charge numba, comme dans une longue séance."""
    from ardoise import Architecture, Cout, mnist

    architecture = Architecture()
    for graine in range(3):
        Cout(mnist(), architecture)(architecture.initialiser(graine))
