"""NumPy dense."""

import numpy as np
from threadpoolctl import ThreadpoolController

from pairs.commun import EQUIPE, PAS, blocs, decouper, lots

BLAS = ThreadpoolController()


def propager(poids, x):
    W1, b1, W2, b2 = poids
    h = x @ W1.T
    h += b1
    np.maximum(h, 0, out=h)
    z = h @ W2.T + b2
    z -= z.max(axis=1, keepdims=True)
    return h, z


def pertes(poids, x, c):
    _, z = propager(poids, x)
    return np.log(np.exp(z).sum(axis=1)).sum() - z[np.arange(len(c)), c].sum()


def derivees(poids, x, c, facteur=1.0):
    h, z = propager(poids, x)
    delta2 = np.exp(z)
    delta2 /= delta2.sum(axis=1, keepdims=True)
    delta2[np.arange(len(c)), c] -= 1
    delta2 *= facteur
    delta1 = delta2 @ poids[2]
    delta1 *= h > 0
    return delta1.T @ x, delta1.sum(axis=0), delta2.T @ h, delta2.sum(axis=0)


def _formes(calcul, x, c):
    n, d = x.shape
    morceaux = blocs(x, c)

    def par_fils(theta):
        poids = decouper(theta, d)
        with BLAS.limit(limits=1, user_api="blas"):
            return sum(EQUIPE.map(lambda bloc: calcul(poids, *bloc), morceaux)) / n

    return {
        "d'un seul tenant": lambda theta: calcul(decouper(theta, d), x, c) / n,
        "par blocs, un par fil": par_fils,
    }


def couts(x, c):
    return _formes(pertes, x, c)


def gradients(x, c):
    return _formes(lambda *arguments: np.concatenate(derivees(*arguments), axis=None), x, c)


def epoques(x, c):
    def epoque(theta):
        theta = theta.copy()
        poids = decouper(theta, x.shape[1])
        for lot in lots(len(x)):
            pas = derivees(poids, x[lot], c[lot], PAS / len(lot))
            for bloc, correction in zip(poids, pas, strict=True):
                bloc -= correction
        return theta

    return {"mise à jour en place": epoque}
