"""Les figures d'une page sans numéro, que Sphinx compterait à la suite dans tout le livre.

Quand d'autres pages sont numérotées, celle-ci a une lettre, comme une annexe : « Figure A.1 ».
Les figures de l'accueil n'ont pas de numéro.
"""

from string import ascii_uppercase
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from livre.socle import numeros
from livre.socle.etapes import Rang


def lettrer(app: Sphinx, env: BuildEnvironment) -> tuple[()]:
    if not env.toc_secnumbers:
        return ()
    accueil, *suite = env.collect_relations()
    env.toc_fignumbers.get(accueil, {}).pop("figure", None)
    annexes = (page for page in suite if not numeros.de_la_page(env, page))
    for page, lettre in zip(annexes, ascii_uppercase, strict=False):
        figures: dict[str, Any] = env.toc_fignumbers.get(page, {}).get("figure", {})
        figures |= {figure: (lettre, rang) for rang, figure in enumerate(figures, 1)}
    return ()


def setup(app: Sphinx) -> None:
    app.connect("env-get-updated", lettrer, priority=Rang.APRES_SPHINX)
