"""Les différences finies, avec une borne de leur erreur. Un point anguleux est refusé."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from livre.notation.calcul.mesures import Mesure, mesure
from livre.notation.echecs import Illisible, Imprecis, refus

PREMIER_PAS = 0.0173  # sans rapport simple avec une période ni avec un seuil
PRECISION_VISEE, PRECISION_EXIGEE = 1e-9, 1e-6
PLUS_DE_COORDONNEES = 2000
Application = Callable[[Mesure], Mesure]


def pente(fonction: Application, x: Mesure, direction: np.ndarray | float) -> Mesure:
    """La dérivée dans cette direction, au pas qui donne la plus petite erreur."""

    def en(pas: float) -> Mesure:
        return fonction(mesure(x.valeur + pas * direction, x.erreur))

    taille = float(np.max(abs(x.valeur * direction))) or 1.0
    pas, centre = PREMIER_PAS * max(taille, 1), en(0)
    meilleure, echelle = None, 0.0
    while pas > 1e-8 * min(taille, 1):
        try:
            points = [(h, en(h), en(-h)) for h in (pas, pas / 2, pas / 4)]
        except Illisible:  # le pas sort du domaine de la fonction
            pas /= 8
            continue
        centrees = [(a.valeur - b.valeur) / (2 * h) for h, a, b in points]
        angles = [(a.valeur + b.valeur - 2 * centre.valeur) / h for h, a, b in points]
        grossiere, fine = ((4 * b - a) / 3 for a, b in (centrees[:2], centrees[1:]))
        angle = (angles[0] - 10 * angles[1] + 16 * angles[2]) / 7  # la limite, quand h tend vers 0
        troncature = abs(fine - grossiere) + abs(angle)
        bruit = 4 * (points[-1][1].erreur + points[-1][2].erreur) / pas
        echelle = echelle or float(np.max(abs(angles[0]) + abs(centrees[0])))
        if np.all(
            troncature <= PRECISION_EXIGEE * min(echelle, np.max(abs(fine)) or echelle) + bruit
        ):
            trouvee = mesure(fine, troncature + bruit)
            if meilleure and np.max(trouvee.erreur) >= np.max(meilleure.erreur):
                break
            meilleure = trouvee
            if np.max(troncature) <= PRECISION_VISEE * np.max(abs(fine)) + np.max(bruit):
                break
        pas /= 8
    if not meilleure:
        raise refus("la fonction n'y paraît pas dérivable ; prenez un autre point", Imprecis)
    if np.max(meilleure.erreur) / 50 < echelle < 1000 * np.max(meilleure.erreur):
        raise refus("la fonction y varie trop peu pour sa taille ; prenez un autre point", Imprecis)
    return replace(meilleure, perte=centre.perte)


def deriver(fonction: Application, x: Mesure) -> Mesure:
    """La dérivée par rapport à x. Celle d'un nombre a la forme de x."""
    if not x.forme:
        return pente(fonction, x, 1.0)
    if (n := np.size(x.valeur)) > PLUS_DE_COORDONNEES:
        conseil = f"au-delà de {PLUS_DE_COORDONNEES} coordonnées, donnez la dérivée dans la table"
        raise refus(conseil)
    pentes = [pente(fonction, x, np.eye(1, n, k).reshape(x.forme)) for k in range(n)]
    forme = (*x.forme, *pentes[0].forme)
    valeurs, erreurs = ([getattr(p, champ) for p in pentes] for champ in ("valeur", "erreur"))
    derivee = mesure(np.reshape(valeurs, forme), np.reshape(erreurs, forme), *pentes)
    if pentes[0].forme:
        # Deux conventions rangent une jacobienne, et ne s'accordent que si elle est symétrique.
        ecart = derivee.carree and abs(derivee.valeur - derivee.valeur.T)
        if not derivee.carree or np.any(ecart > derivee.erreur + derivee.erreur.T):
            raise refus("une jacobienne se range de deux façons ; dérivez une coordonnée")
    return derivee
