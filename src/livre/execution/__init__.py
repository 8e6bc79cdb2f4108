"""Exécute les cellules et les doctests, et garde leurs résultats."""
