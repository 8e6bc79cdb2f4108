"""La matrice des images et son produit, où passe presque tout le temps de calcul."""

from ardoise.produit.fils import emprunt
from ardoise.produit.pixels import Pixels, par_colonnes
from ardoise.produit.tranches import par_tranches, somme_par_tranches

__all__ = ["Pixels", "emprunt", "par_colonnes", "par_tranches", "somme_par_tranches"]
