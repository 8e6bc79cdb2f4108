"""Les deux opérations d'une couche, écrites pour ménager la mémoire."""

import numpy as np

from ardoise._interne.produit import Pixels
from ardoise.tableaux import Reels

# NumPy est lent à parcourir une à une des lignes plus courtes que cela, comme celles des logits.
COURTE = 16
# Sur un tableau plus long que cela, ``clip`` va plus vite que ``maximum``, et W xᵀ que x Wᵀ.
LONG = 4096
_ZERO = np.zeros(())  # Un nombre de Python serait converti à chaque appel.


def affine(W: Reels, b: Reels, x: Reels | Pixels) -> Reels:
    """W x + b, pour un vecteur x ou pour un vecteur par ligne.

    >>> affine(np.array([[1.0, 2.0]]), np.array([0.5]), np.array([10.0, 100.0]))
    array([210.5])
    """
    courte = len(b) < COURTE
    y = (W @ x.T).T if courte and isinstance(x, np.ndarray) and x.size >= LONG else x @ W.T
    if courte and y.ndim == 2:
        y = np.asfortranarray(y)
    y += b
    return y


def relu(a: Reels) -> Reels:
    """ReLU(a), qui prend la place de a : à réserver au résultat d'``affine``.

    >>> relu(np.array([-2.0, 3.0]))
    array([0., 3.])
    """
    if a.size < LONG:
        return np.maximum(a, _ZERO, out=a)
    return a.clip(0, np.inf, out=a)
