"""Le côté Python du canal qui relie la page à la séance : il n'y passe que du JSON."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from importlib import import_module

from .seance import Seance


def ouvrir(envoyer: Callable[[str], object]) -> Callable[[str, str], None]:
    """Une fonction qui appelle une méthode de la séance, puis envoie ce qu'elle a renvoyé."""

    def dire(*message: object) -> None:
        envoyer(json.dumps(message, allow_nan=False))

    seance = Seance(dire)

    def appeler(methode: str, parametres: str) -> None:
        dire("retour", getattr(seance, methode)(*json.loads(parametres)))

    return appeler


def devancer(modules: Iterable[str]) -> None:
    """Importe ce que les cellules vont demander, pendant que leurs données arrivent."""
    for module in modules:
        with suppress(Exception):  # la cellule qui l'importe dira pourquoi
            import_module(module)
