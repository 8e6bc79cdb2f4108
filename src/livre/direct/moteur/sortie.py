"""Ce qu'une cellule écrit, transmis à la page au fur et à mesure et dans une limite."""

import io
from collections.abc import Callable

LIMITE = 20_000
COUPURE = "\n[… La suite est trop longue pour être affichée.]\n"


class Sortie(io.TextIOBase):
    def __init__(self, transmettre: Callable[[str], object]) -> None:
        self._transmettre = transmettre
        self._reste = LIMITE
        self.en_debut_de_ligne = True

    def write(self, texte: str) -> int:
        if texte and self._reste >= 0:
            self._transmettre(texte[: self._reste] + COUPURE * (len(texte) > self._reste))
            self._reste -= len(texte)
            self.en_debut_de_ligne = texte.endswith("\n")
        return len(texte)
