"""Les nombres, écrits à la française."""

import re

FINE = "\u202f"
_EXPOSANTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def nombre(valeur: float, gabarit: str = "", *, latex: bool = False) -> str:
    r"""La valeur selon un gabarit de ``format``, avec une virgule et des espaces fines.

    >>> nombre(2.4156, ".2f"), nombre(0.0006, ".1e"), nombre(101770)
    ('2,42', '6,0\u202f×\u202f10⁻⁴', '101\u202f770')
    >>> print(nombre(0.9814, ".2%", latex=True))
    98{,}14\,\%
    """
    mantisse, _, exposant = format(valeur, "_" + gabarit).partition("e")
    if latex:
        texte = re.sub("_|(?=%)", r"\\,", mantisse).replace(".", "{,}").replace("%", r"\%")
        return texte + (rf"\times 10^{{{int(exposant)}}}" if exposant else "")
    texte = re.sub("_|(?=%)", FINE, mantisse).replace(".", ",").replace("-", "−")
    return texte + (
        f"{FINE}×{FINE}10{str(int(exposant)).translate(_EXPOSANTS)}" if exposant else ""
    )
