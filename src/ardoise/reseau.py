"""Le réseau : θ est fixé, l'image varie."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ardoise import parametres
from ardoise._interne import controles
from ardoise._interne.produit import Pixels
from ardoise.sortie import softmax
from ardoise.tableaux import Blocs, Formes, Reels


def propager(blocs: Blocs, x: Reels | Pixels) -> tuple[Reels, Reels]:
    """La couche cachée h et les logits z, pour une image ou pour une image par ligne."""
    a = x @ blocs["couche1.matrice"].T
    a += blocs["couche1.vecteur"]
    h = np.maximum(a, 0, out=a)  # h prend la place de a en mémoire
    z = h @ blocs["couche2.matrice"].T + blocs["couche2.vecteur"]
    return h, z


@dataclass(frozen=True)
class Architecture:
    """Les trois tailles d'un réseau à deux couches : tout le réseau, sauf θ.

    >>> Architecture()
    Architecture(entrees=784, neurones=128, classes=10)
    """

    entrees: int = 784
    neurones: int = 128
    classes: int = 10

    def __post_init__(self) -> None:
        for nom, taille in vars(self).items():
            controles.entier(nom, taille)

    @property
    def formes(self) -> Formes:
        """La forme de chaque bloc. Une matrice a une ligne par sortie de sa couche.

        >>> Architecture().formes["couche1.matrice"]
        (128, 784)
        """
        return {
            "couche1.matrice": (self.neurones, self.entrees),
            "couche1.vecteur": (self.neurones,),
            "couche2.matrice": (self.classes, self.neurones),
            "couche2.vecteur": (self.classes,),
        }

    @property
    def p(self) -> int:
        """Le nombre de paramètres.

        >>> Architecture(entrees=4, neurones=3, classes=2).p == 3 * 4 + 3 + 2 * 3 + 2
        True
        """
        return sum(math.prod(forme) for forme in self.formes.values())

    def initialiser(self, graine: int = 0) -> Reels:
        """Un θ de départ : des matrices tirées au hasard, des biais nuls.

        >>> Architecture(entrees=2, neurones=1, classes=2).initialiser(graine=0).round(2)
        array([ 0.13, -0.13,  0.  ,  0.91,  0.15,  0.  ,  0.  ])
        """
        controles.entier("graine", graine, minimum=0)
        hasard = np.random.default_rng(graine)
        blocs = {nom: np.zeros(forme) for nom, forme in self.formes.items()}
        for nom in ("couche1.matrice", "couche2.matrice"):
            lignes, colonnes = self.formes[nom]
            blocs[nom] = hasard.normal(0, math.sqrt(2 / colonnes), (lignes, colonnes))
        return self.aplatir(blocs)

    def decouper(self, theta: ArrayLike) -> Blocs:
        """Les quatre blocs de θ. Ce sont des copies : les modifier ne change pas θ.

        >>> Architecture(2, 2, 2).decouper(range(12))["couche2.matrice"]
        array([[6., 7.],
               [8., 9.]])
        """
        return parametres.decouper(controles.theta(theta, self.p).copy(), self.formes)

    def aplatir(self, blocs: Blocs) -> Reels:
        """Le vecteur θ que forment les quatre blocs : l'inverse de ``decouper``.

        >>> architecture = Architecture(1, 1, 2)
        >>> architecture.aplatir(architecture.decouper(range(6)))
        array([0., 1., 2., 3., 4., 5.])
        """
        return parametres.aplatir(controles.blocs(blocs, self.formes))

    def reseau(self, theta: ArrayLike) -> Callable[[ArrayLike], Reels]:
        """La fonction qui, pour ce θ, associe à une image ses K probabilités.

        Avec des paramètres nuls, le réseau n'a d'avis sur rien :

        >>> architecture = Architecture(entrees=3, neurones=5, classes=4)
        >>> f = architecture.reseau(np.zeros(architecture.p))
        >>> f([0.0, 0.5, 1.0])
        array([0.25, 0.25, 0.25, 0.25])
        """
        blocs = self.decouper(theta)

        def f(x: ArrayLike) -> Reels:
            _, z = propager(blocs, controles.entree(x, self.entrees))
            return softmax(z)

        return f
