"""Le coût : le jeu est fixé, θ varie."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ardoise._interne import controles
from ardoise._interne.produit import par_tranches, somme_par_tranches
from ardoise.gradient import retropropager
from ardoise.jeu import Jeu
from ardoise.parametres import aplatir
from ardoise.perte import pertes_des_logits
from ardoise.reseau import Architecture, propager
from ardoise.tableaux import Blocs, Entiers, Reels


@dataclass(frozen=True)
class Cout:
    """La fonction qui associe à θ la moyenne des pertes sur un jeu.

    >>> from ardoise import mnist
    >>> architecture = Architecture()
    >>> C = Cout(mnist(), architecture)
    >>> round(C(architecture.initialiser(graine=0)), 2)
    2.42

    Le même jeu, un autre θ : des paramètres nuls donnent ln 10.

    >>> round(C(np.zeros(architecture.p)), 4)
    2.3026
    """

    jeu: Jeu
    architecture: Architecture

    def __post_init__(self) -> None:
        controles.genre("Jeu", self.jeu, Jeu)
        controles.genre("Architecture", self.architecture, Architecture)
        controles.pixels(self.jeu.d, self.architecture.entrees)
        controles.classe(self.jeu.etiquettes.max(), self.architecture.classes)

    def __call__(self, theta: ArrayLike) -> float:
        """La moyenne des N pertes."""
        return float(np.sum(self.pertes(theta) / len(self.jeu)))

    def pertes(self, theta: ArrayLike) -> Reels:
        """Les N pertes, dans l'ordre du jeu.

        Un réseau qui penche pour la classe 1 est puni sur l'exemple de classe 0 :

        >>> C = Cout(Jeu([[0], [0]], [0, 1]), Architecture(1, 1, 2))
        >>> C.pertes([0, 0, 0, 0, 0, 2]).round(2)
        array([2.13, 0.13])
        """
        blocs = self.architecture.decouper(theta)
        pertes = par_tranches(
            lambda x, c: pertes_des_logits(propager(blocs, x)[1], c),
            self.jeu.pixels,
            self.jeu.etiquettes,
        )
        return controles.sans_debordement(np.concatenate(pertes))

    def gradient(self, theta: ArrayLike) -> Reels:
        """Les p dérivées partielles du coût, rangées comme θ.

        Si la seule étiquette est 1, il faut baisser le biais de la classe 0 et monter l'autre :

        >>> Cout(Jeu([[0]], [1]), Architecture(1, 1, 2)).gradient(np.zeros(6))
        array([ 0. ,  0. ,  0. ,  0. ,  0.5, -0.5])
        """
        blocs = self.architecture.decouper(theta)
        return controles.sans_debordement(aplatir(self.derivees(blocs)))

    def derivees(self, blocs: Blocs, fois: float = 1) -> Blocs:
        """Le même gradient, bloc par bloc, multiplié par un nombre.

        >>> C = Cout(Jeu([[0]], [1]), Architecture(1, 1, 2))
        >>> C.derivees(C.architecture.decouper(np.zeros(6)), fois=10)["couche2.vecteur"]
        array([ 5., -5.])
        """
        return somme_par_tranches(
            lambda x, c: retropropager(blocs, x, c),
            self.jeu.pixels,
            self.jeu.etiquettes,
            float(fois) / len(self.jeu),
        )

    def reponses(self, theta: ArrayLike) -> Entiers:
        """Pour chaque image, la classe que le réseau juge la plus probable.

        >>> C = Cout(Jeu([[0], [0]], [0, 1]), Architecture(1, 1, 2))
        >>> C.reponses([0, 0, 0, 0, 0, 2]).tolist()
        [1, 1]
        """
        blocs = self.architecture.decouper(theta)
        reponses = par_tranches(
            lambda x, _: controles.sans_debordement(propager(blocs, x)[1]).argmax(axis=1),
            self.jeu.pixels,
            self.jeu.etiquettes,
        )
        return np.concatenate(reponses)

    def justesse(self, theta: ArrayLike) -> float:
        """La part des images dont la réponse est l'étiquette.

        >>> Cout(Jeu([[0], [0]], [0, 1]), Architecture(1, 1, 2)).justesse([0, 0, 0, 0, 0, 2])
        0.5
        """
        return float(np.mean(self.reponses(theta) == self.jeu.etiquettes))
