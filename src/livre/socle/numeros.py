"""Les numéros que le site donne aux pages, aux équations et aux figures, pour qui les reprend."""

from docutils.nodes import make_id
from sphinx.environment import BuildEnvironment


def _ecrire(numero: tuple[int, ...]) -> str:
    return ".".join(map(str, numero))


def de_la_page(env: BuildEnvironment, page: str) -> str:
    """Vide si la page n'est pas dans un sommaire numéroté."""
    return _ecrire(env.toc_secnumbers.get(page, {}).get("", ()))


def de_l_equation(env: BuildEnvironment, etiquette: str) -> str:
    page, _ = env.domains.math_domain.equations[etiquette]
    return _ecrire(env.toc_fignumbers[page]["displaymath"][make_id(f"equation-{etiquette}")])


def des_figures(env: BuildEnvironment, page: str) -> dict[str, str]:
    """Le numéro de chaque figure de la page, dans l'ordre, sous son identifiant."""
    figures = env.toc_fignumbers.get(page, {}).get("figure", {})
    return {identifiant: _ecrire(numero) for identifiant, numero in figures.items()}
