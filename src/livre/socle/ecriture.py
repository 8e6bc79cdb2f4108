"""L'écriture des valeurs citées, quand ``valeurs_ecriture`` n'en désigne pas d'autre."""

EN_LATEX = str.maketrans({"_": r"\,", ".": "{,}", "%": r"\,\%"})
EN_TEXTE = str.maketrans({"_": "\u202f", ".": ",", "%": "\u202f%", "-": "−"})
EXPOSANTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def a_la_francaise(valeur: float, gabarit: str = "", *, latex: bool = False) -> str:
    r"""
    >>> a_la_francaise(-1234.5, ".2f"), a_la_francaise(6e-4, ".1e", latex=True)
    ('−1\u202f234,50', '6{,}0\\times 10^{-4}')
    >>> a_la_francaise(-1e-9, ".2f")
    '0,00'
    """
    chiffres, _, exposant = format(valeur, f"_{gabarit}").partition("e")
    if not chiffres.strip("-0.%"):  # un zéro n'a pas de signe
        chiffres = chiffres.removeprefix("-")
    texte = chiffres.translate(EN_LATEX if latex else EN_TEXTE)
    if not exposant:
        return texte
    n = str(int(exposant))
    return (
        rf"{texte}\times 10^{{{n}}}" if latex else f"{texte}\u202f×\u202f10{n.translate(EXPOSANTS)}"
    )
