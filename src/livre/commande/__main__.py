from livre.commande import lancer

lancer()
