"""La matrice des images et son produit, où passe presque tout le temps de calcul."""

from ardoise._interne.produit.fils import emprunter
from ardoise._interne.produit.pixels import Pixels, par_colonnes
from ardoise._interne.produit.tranches import par_tranches, somme_par_tranches

__all__ = ["Pixels", "emprunter", "par_colonnes", "par_tranches", "somme_par_tranches"]
