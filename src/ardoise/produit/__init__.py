"""La matrice des images et son produit, où passe presque tout le temps de calcul."""

from ardoise.produit.fils import emprunter
from ardoise.produit.pixels import Pixels, par_colonnes
from ardoise.produit.tranches import par_tranches, somme_par_tranches

__all__ = ["Pixels", "emprunter", "par_colonnes", "par_tranches", "somme_par_tranches"]
