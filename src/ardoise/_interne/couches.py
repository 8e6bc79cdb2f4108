"""Les deux opérations d'une couche, écrites pour ménager la mémoire."""

import numpy as np

from ardoise._interne.produit import Pixels
from ardoise.tableaux import Reels

# NumPy est lent à parcourir une à une des lignes plus courtes que cela, comme celles des logits.
COURTE = 16
# Sur un tableau plus long que cela, ``clip`` va plus vite que ``maximum``, et W xᵀ que x Wᵀ.
LONG = 4096
# OpenBLAS multiplie si peu de lignes sans les recopier d'abord. Ce nombre divise une tranche.
PAQUET = 48
_ZERO = np.zeros(())  # Un nombre de Python serait converti à chaque appel.


def affine(W: Reels, b: Reels, x: Reels | Pixels) -> Reels:
    """W x + b, pour un vecteur x ou pour un vecteur par ligne.

    >>> affine(np.array([[1.0, 2.0]]), np.array([0.5]), np.array([10.0, 100.0]))
    array([210.5])
    """
    if isinstance(x, np.ndarray) and x.ndim == 1:
        y: Reels = W.dot(x)  # Sur si peu de nombres, @ prend le double.
    elif len(b) >= COURTE:
        y = x @ W.T
    elif isinstance(x, np.ndarray) and x.size >= LONG:
        y = _par_paquets(W, x)
    else:
        y = np.asfortranarray(x @ W.T)
    y += b
    return y


def _par_paquets(W: Reels, x: Reels) -> Reels:
    """x Wᵀ, rangé par colonnes."""
    paquet = len(x) if len(x) % PAQUET else PAQUET
    y = np.empty((len(W), len(x) // paquet, paquet))
    np.matmul(W, x.reshape(-1, paquet, x.shape[1]).swapaxes(1, 2), out=y.swapaxes(0, 1))
    return y.reshape(len(W), len(x)).T


def relu(a: Reels) -> Reels:
    """ReLU(a), qui prend la place de a : à réserver au résultat d'``affine``.

    >>> relu(np.array([-2.0, 3.0]))
    array([0., 3.])
    """
    if a.size < LONG:
        return np.maximum(a, _ZERO, out=a)
    return a.clip(0, np.inf, out=a)
