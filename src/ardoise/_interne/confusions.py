"""Ce que répond la bibliothèque à qui confond la perte et le coût, ou le fixé et le variable."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

PERTE = (
    "La perte note une seule réponse : elle reçoit une sortie et une étiquette, perte(f(x), c). "
    "θ n'est pas l'un de ses arguments ; la fonction de θ, c'est le coût, C(theta)."
)
COUT = (
    "Le coût est une fonction de θ seul. Le jeu n'est pas une variable : il se fixe d'abord, "
    "par C = Cout(jeu, architecture), puis θ varie, par C(theta)."
)
RESEAU = (
    "Le réseau est une fonction de l'image seule. θ se fixe d'abord, "
    "par f = architecture.reseau(theta), puis l'image varie, par f(x)."
)


def expliquer(fonction: F, explication: str) -> F:
    """La même fonction, qui donne cette explication si l'appel ne suit pas sa signature.

    >>> expliquer(lambda x: x, "Un seul argument.")(1, 2)
    Traceback (most recent call last):
    TypeError: Un seul argument.
    """

    @wraps(fonction)
    def appeler(*arguments: Any, **nommes: Any) -> Any:
        try:
            return fonction(*arguments, **nommes)
        except TypeError:
            try:
                inspect.signature(fonction).bind(*arguments, **nommes)
            except TypeError:
                raise TypeError(explication) from None
            raise

    return cast(F, appeler)
