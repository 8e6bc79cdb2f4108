"""Les macros du livre, pour qui compose ses formules sans KaTeX : LaTeX, Jupyter et Colab."""

import re

from sphinx.config import Config

from livre.site.maths import macros


def definitions(config: Config, formule: str | None = None) -> str:
    """Toutes les définitions, ou aucune si cette formule n'emploie pas de macro."""
    connues = macros(config)
    if formule is not None and connues.keys().isdisjoint(re.findall(r"\\[a-zA-Z]+", formule)):
        return ""
    return "".join(rf"\def{nom}{_parametres(corps)}{{{corps}}}" for nom, corps in connues.items())


def _parametres(corps: str) -> str:
    nombre = max(map(int, re.findall(r"#(\d)", corps)), default=0)
    return "".join(f"#{rang + 1}" for rang in range(nombre))
