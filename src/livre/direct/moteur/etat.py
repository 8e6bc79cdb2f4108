"""Reconnaît qu'une valeur gardée a été modifiée sur place depuis son calcul."""

import sys
import zlib
from collections.abc import Iterator
from typing import Any


def etat(valeur: Any, englobants: tuple[int, ...] = ()) -> object:
    """Un résumé qui change quand le contenu de la valeur change."""
    if isinstance(valeur, int | str) or id(valeur) in englobants:
        return valeur if isinstance(valeur, int | str) else None
    englobants += (id(valeur),)
    np = sys.modules.get("numpy")  # sans lui, aucune valeur n'est un tableau
    match valeur:
        case float():
            return valeur.hex()
        case _ if np and isinstance(valeur, np.ndarray) and valeur.flags.writeable:
            return valeur.shape, valeur.dtype, zlib.crc32(valeur.tobytes())
        case dict():
            return [(cle, etat(contenu, englobants)) for cle, contenu in valeur.items()]
        case list() | tuple() | set():
            return [etat(contenu, englobants) for contenu in valeur]
        case _ if hasattr(type(valeur), "bit_generator"):
            return repr(valeur.bit_generator.state)
        case Iterator():
            return object()  # on ne peut pas savoir où il en est : il passe pour modifié
        case _ if type(valeur).__module__ == "__main__" and hasattr(valeur, "__dict__"):
            return etat(vars(valeur), englobants)
    return id(valeur)
