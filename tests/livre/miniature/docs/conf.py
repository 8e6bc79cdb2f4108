project = "Miniature"
language = "fr"
nitpicky = True
extensions = ["livre"]
valeurs_ecriture = "ardoise.francais:nombre"
