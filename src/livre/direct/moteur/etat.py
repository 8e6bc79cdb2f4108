"""Reconnaît qu'une valeur gardée a été modifiée sur place depuis son calcul,
ou qu'un nouveau calcul en a donné une autre."""

import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

# Au-delà de tant d'octets, un tableau en lecture seule n'est pas relu.
FIGE_AU_PLUS = 1 << 22


@dataclass(frozen=True)
class Opaque:
    """Ce dont on ne lit pas le contenu. Son identité se compare, mais ne s'écrit pas."""

    identite: object = field(repr=False)


def etat(valeur: Any, englobants: tuple[int, ...] = ()) -> object:
    """Un résumé qui change avec le contenu de la valeur, et dont le texte ne tient qu'à lui."""
    if id(valeur) in englobants:
        return None
    englobants += (id(valeur),)
    np = sys.modules.get("numpy")  # sans lui, aucune valeur n'est un tableau
    match valeur:
        case str() | bytes() | float():
            return repr(valeur)
        case int():
            return hex(valeur)
        case _ if np and isinstance(valeur, np.ndarray | np.generic):
            if valeur.flags.writeable or valeur.nbytes < FIGE_AU_PLUS:
                return valeur.shape, valeur.dtype, zlib.crc32(valeur.tobytes())
        case dict():
            return [(cle, etat(contenu, englobants)) for cle, contenu in valeur.items()]
        case list() | tuple() | set():
            return [etat(contenu, englobants) for contenu in valeur]
        case _ if hasattr(type(valeur), "bit_generator"):
            return repr(valeur.bit_generator.state)
        case Iterator():
            return Opaque(object())  # on ne peut pas savoir où il en est : il passe pour modifié
        case _ if type(valeur).__module__ == "__main__" and hasattr(valeur, "__dict__"):
            return etat(vars(valeur), englobants)
    return Opaque(id(valeur))
