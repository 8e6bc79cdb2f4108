"""Ce que le fichier _equations.py d'un livre dit de ses formules."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

Essais = Callable[[], Iterable[dict[str, Any]]]


@dataclass
class Controle:
    """Les tables de symboles pour lesquelles une équation doit tenir, et le code qui la réalise ;
    ou bien la raison pour laquelle elle est admise."""

    essais: Essais = tuple
    code: tuple[Any, ...] = ()
    raison: str = ""


inscrits: dict[str, Controle] = {}


def controle(etiquette: str, *code: Any) -> Callable[[Essais], Essais]:
    """Décore le générateur des tables de symboles d'une équation."""

    def inscrire(essais: Essais) -> Essais:
        inscrits[etiquette] = Controle(essais, code)
        return essais

    return inscrire


def admettre(etiquette: str, raison: str) -> None:
    """Dispense une équation de contrôle. La raison est publiée."""
    inscrits[etiquette] = Controle(raison=raison.strip())
