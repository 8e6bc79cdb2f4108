"""Le tableau le plus courant n'a que des entiers : NumPy le lit d'un bloc, sans boucle."""

import numpy as np
from numpy.typing import NDArray

_CHIFFRES = 9  # au-delà, un entier ne tient plus sur 32 bits


def lire(texte: str, separateur: str, largeur: int) -> NDArray[np.int32] | None:
    r"""Les nombres de ces lignes, si chacune n'a que ``largeur`` entiers et leurs séparateurs.

    >>> lire("7,0,255\n3,1024,1\n", ",", 3).tolist()
    [[7, 0, 255], [3, 1024, 1]]
    >>> lire("7,0,255\n3,,1\n", ",", 3) is None
    True
    """
    octets = np.frombuffer(texte.encode(), np.uint8)
    chiffres = octets - np.uint8(ord("0"))  # tout autre caractère dépasse 9
    fins = np.flatnonzero(chiffres > 9)
    ponctuation = (separateur * (largeur - 1) + "\n").encode()
    if texte[-1:] != "\n" or octets.take(fins).tobytes() != ponctuation * (len(fins) // largeur):
        return None
    fins -= 1
    valeurs = chiffres.take(fins).astype(np.int32)
    if valeurs.max() > 9:
        return None
    # Des unités, on remonte aux dizaines, puis aux centaines, dans les seules cellules qui en ont.
    cellules = np.flatnonzero(chiffres.take(fins - 1) <= 9)
    places = fins.take(cellules) - 1
    for puissance in range(1, _CHIFFRES):
        if not cellules.size:
            return valeurs.reshape(-1, largeur)
        valeurs[cellules] += chiffres.take(places) * np.int32(10**puissance)
        places -= 1
        longues = np.flatnonzero(chiffres.take(places) <= 9)
        cellules, places = cellules.take(longues), places.take(longues)
    return None
