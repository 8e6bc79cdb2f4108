"""La sortie : des logits quelconques deviennent des probabilités."""

import numpy as np
from numpy.typing import ArrayLike

from ardoise._interne import controles
from ardoise.tableaux import Reels


def softmax(logits: ArrayLike) -> Reels:
    """Les exponentielles des logits, divisées par leur somme.

    Une matrice est traitée ligne par ligne.

    >>> softmax([0, np.log(3)])
    array([0.25, 0.75])

    Seuls comptent les écarts entre les logits, si grands soient-ils :

    >>> softmax([1000, 1000]), softmax([0, 2000, 1000])
    (array([0.5, 0.5]), array([0., 1., 0.]))
    """
    z = controles.logits(logits)
    e = np.exp(z - z.max(axis=-1, keepdims=True))
    q: Reels = e / e.sum(axis=-1, keepdims=True)
    return q
