"""Ce qu'une cellule montre, transmis à la page au fur et à mesure : texte, verdicts et figures."""

import io
from collections.abc import Callable
from typing import Any

from IPython.lib.pretty import pretty

from livre.execution.verdicts import est_un_verdict

LIMITE = 20_000
COUPURE = "\n[… La suite est trop longue pour être affichée.]\n"
FIGURE = "application/vnd.livre.figure+json"


def _figure(valeur: Any) -> object:
    """La description de cette valeur, si c'est une figure."""
    formats = valeur._repr_mimebundle_() if hasattr(type(valeur), "_repr_mimebundle_") else None
    return formats.get(FIGURE) if isinstance(formats, dict) else None


class Sortie(io.TextIOBase):
    def __init__(self, dire: Callable[..., object]) -> None:
        self._dire = dire
        self._reste = LIMITE
        self._en_debut_de_ligne = True
        self.figures: list[Any] = []

    def write(self, texte: str) -> int:
        if texte and self._reste >= 0:
            self._dire("texte", texte[: self._reste] + COUPURE * (len(texte) > self._reste))
            self._reste -= len(texte)
            self._en_debut_de_ligne = texte.endswith("\n")
        return len(texte)

    def montrer(self, valeur: Any, derniere: bool) -> None:
        """Un verdict ou une figure se montre où qu'il soit, et hors de la limite du texte."""
        if est_un_verdict(valeur):
            genre = "refus" if getattr(valeur, "essaye", True) else "invitation"
            self._dire("verdict", "juste" if valeur.juste else genre, str(valeur.message))
        elif (description := _figure(valeur)) is not None:
            self._dire("figure", description, len(self.figures))
            self.figures.append(valeur)
        elif derniere and valeur is not None:
            texte = pretty(valeur)  # type: ignore[no-untyped-call]
            self.write(texte if self._en_debut_de_ligne else f"\n{texte}")
