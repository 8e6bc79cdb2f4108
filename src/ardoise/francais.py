"""Les nombres, écrits à la française."""

import re

FINE = "\u202f"
_EXPOSANTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def nombre(valeur: float, gabarit: str = "") -> str:
    r"""La valeur selon un gabarit de ``format``, avec une virgule et des espaces fines.

    >>> nombre(2.4156, ".2f"), nombre(0.0006, ".1e"), nombre(101770)
    ('2,42', '6,0\u202f×\u202f10⁻⁴', '101\u202f770')
    >>> nombre(0.9814, ".2%")
    '98,14\u202f%'
    """
    mantisse, _, exposant = format(valeur, "_" + gabarit).partition("e")
    mantisse = re.sub(r"^-(?=[0.]+%?$)", "", mantisse)  # un zéro n'a pas de signe
    texte = re.sub("_|(?=%)", FINE, mantisse).replace(".", ",").replace("-", "−")
    return texte + (
        f"{FINE}×{FINE}10{str(int(exposant)).translate(_EXPOSANTS)}" if exposant else ""
    )


def probabilite_ecrite(q: float) -> str:
    r"""Une probabilité que l'arrondi ne rend ni nulle ni certaine : le simplexe est ouvert.

    >>> probabilite_ecrite(0.003), probabilite_ecrite(0.5), probabilite_ecrite(0.998)
    ('<\u202f0,01', '0,50', '>\u202f0,99')
    """
    return _encadrer(q, ".2f", 0.01, 0.99)


def perte_ecrite(perte: float, plancher: float = 0.001) -> str:
    r"""Une perte qui n'est ni nulle ni infinie, même quand un flottant l'est devenu.

    >>> perte_ecrite(0.0), perte_ecrite(2.4156), perte_ecrite(float("inf"))
    ('<\u202f0,001', '2,42', '>\u202f100')
    """
    return _encadrer(perte, ".3g", plancher, 100)


def _encadrer(valeur: float, gabarit: str, bas: float, haut: float) -> str:
    if valeur < bas:
        return f"<{FINE}{nombre(bas, 'g')}"
    return f">{FINE}{nombre(haut, 'g')}" if valeur > haut else nombre(valeur, gabarit)
