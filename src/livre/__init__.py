"""Un livre dont la prose et le code ne peuvent pas diverger : ``extensions = ["livre"]``.

Les cellules et le fichier _equations.py d'un livre importent ce module : il ne charge pas Sphinx.
"""

from typing import TYPE_CHECKING

from livre.execution.messages import affirmer, animer, nommer
from livre.verification.controles import (
    admettre,
    contre_exemple,
    controle,
    dans,
    definir,
    excuser,
    supposer,
)

if TYPE_CHECKING:
    from sphinx.application import Sphinx

__all__ = [
    "admettre",
    "affirmer",
    "animer",
    "contre_exemple",
    "controle",
    "dans",
    "definir",
    "excuser",
    "nommer",
    "setup",
    "supposer",
]


def setup(app: "Sphinx") -> None:
    from livre.socle.etapes import MODULES

    for module in MODULES:
        app.setup_extension(f"livre.{module}")
