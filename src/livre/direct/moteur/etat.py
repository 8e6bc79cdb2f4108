"""Reconnaît qu'une valeur gardée a été modifiée sur place depuis son calcul."""

import zlib
from collections.abc import Iterator

import numpy as np


def etat(valeur: object, englobants: tuple[int, ...] = ()) -> object:
    """Un résumé qui change quand le contenu de la valeur change."""
    if isinstance(valeur, int | str) or id(valeur) in englobants:
        return valeur if isinstance(valeur, int | str) else None
    englobants += (id(valeur),)
    match valeur:
        case float():
            return valeur.hex()
        case np.ndarray() if valeur.flags.writeable:
            return valeur.shape, valeur.dtype, zlib.crc32(valeur.tobytes())
        case dict():
            return [(cle, etat(contenu, englobants)) for cle, contenu in valeur.items()]
        case list() | tuple() | set():
            return [etat(contenu, englobants) for contenu in valeur]
        case np.random.Generator():
            return repr(valeur.bit_generator.state)
        case Iterator():
            return object()  # on ne peut pas savoir où il en est : il passe pour modifié
        case _ if type(valeur).__module__ == "__main__" and hasattr(valeur, "__dict__"):
            return etat(vars(valeur), englobants)
    return id(valeur)
