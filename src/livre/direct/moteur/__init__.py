"""Ce qui exécute les cellules dans le navigateur. La construction en emploie le ``plan``."""
