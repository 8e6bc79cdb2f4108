"""La bibliothèque du petit livre."""

from pathlib import Path


def notes():
    return [int(note) for note in Path(__file__).with_name("notes.txt").read_text().split()]


def moyenne(valeurs):
    """
    >>> moyenne([4])
    4.0
    """
    return sum(valeurs) / len(valeurs)
