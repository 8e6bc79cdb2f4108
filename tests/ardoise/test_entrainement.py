"""Pendant une construction, l'entraînement a lieu une seule fois."""
