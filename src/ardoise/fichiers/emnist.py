"""EMNIST range ses images par colonnes et compte ses lettres à partir de 1. Seul son nom le dit."""

import re
from pathlib import Path

from ardoise.fichiers.valeurs import Lecture

_NOM = r"emnist[-_](byclass|bymerge|balanced|letters|digits|mnist)[-_](train|test)[-_.]"
_COTE = 28


def redresser(lecture: Lecture, chemin: Path) -> Lecture:
    """Si le fichier porte un nom d'EMNIST, ses images et ses étiquettes à la façon de MNIST."""
    nom = re.match(_NOM, chemin.name.lower())
    if not nom or lecture.images[0].size != _COTE**2:
        return lecture
    c, notes = lecture.etiquettes, (*lecture.notes, "EMNIST : images transposées")
    if nom[1] == "letters":
        if c.min() < 1:
            raise ValueError(
                f"{chemin} : une étiquette vaut 0, alors qu'EMNIST compte ses lettres à partir "
                "de 1. Si ce jeu est déjà converti, retirez « emnist » du nom de ses fichiers."
            )
        c, notes = c - 1, (*notes, "EMNIST : étiquettes diminuées de 1")
    images = lecture.images.reshape(-1, _COTE, _COTE).transpose(0, 2, 1)
    return lecture._replace(images=images, etiquettes=c, notes=notes)
