"""``python -m ardoise.commande`` vaut ``ardoise``."""

from ardoise.commande import lancer

if __name__ == "__main__":
    lancer()
