"""La matrice des images et son produit, où passe presque tout le temps de calcul."""

from ardoise.produit.pixels import Pixels
from ardoise.produit.tranches import par_tranches, somme_par_tranches

__all__ = ["Pixels", "par_tranches", "somme_par_tranches"]
