"""Une figure là où matplotlib ne tourne pas : la page reçoit sa description, et la dessine."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from ardoise.couleurs import SOMBRES
from ardoise.figures.description import MIME, Description


@dataclass
class Croquis:
    """La page appelle ``repondre`` quand le lecteur agit sur la figure."""

    description: Description
    repondre: Callable[..., Description] | None = None

    def __repr__(self) -> str:
        return "<figure : pour la voir, écrivez-la seule sur une ligne, sans print>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return {MIME: self.description | {"sombres": SOMBRES}, "text/plain": repr(self)}


def schema(*_: object, **__: object) -> NoReturn:
    raise RuntimeError(
        "Ce schéma a besoin de matplotlib, qui ne tourne pas dans le navigateur. Ici, vous avez "
        "traces, courbes, barres, histogrammes, chiffres et tablette."
    )
