"""Ce qui exécute les cellules dans le navigateur. La construction n'en emploie que ``noms``."""
