"""De l'arbre à sa valeur : une `Portee` applique à chaque genre de nœud sa règle."""
