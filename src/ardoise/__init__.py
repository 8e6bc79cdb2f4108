"""Le coût d'un réseau de neurones : ce qui est fixé se donne d'abord, ce qui varie ensuite."""

from ardoise.cout import Cout
from ardoise.descente import descente
from ardoise.donnees import mnist
from ardoise.entrainement import theta_entraine
from ardoise.fichiers import lire_jeu
from ardoise.fichiers.sauvegarde import enregistrer_theta, lire_theta
from ardoise.jeu import Jeu
from ardoise.parametres import vec
from ardoise.perte import perte
from ardoise.reseau import Architecture
from ardoise.sortie import softmax

__all__ = [
    "Architecture",
    "Cout",
    "Jeu",
    "descente",
    "enregistrer_theta",
    "lire_jeu",
    "lire_theta",
    "mnist",
    "perte",
    "softmax",
    "theta_entraine",
    "vec",
]
