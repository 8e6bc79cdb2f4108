"""Les fils de calcul, gardés d'un appel à l'autre : un fil neuf redemande sa mémoire au système."""

import os
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from typing import TypeVar

from ardoise._interne.produit.fils import preparer_un_fil

T = TypeVar("T")

_renforts = lru_cache(1)(ThreadPoolExecutor)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renforts.cache_clear)


def en_equipe(fils: int, calcul: Callable[[int], T], rangs: range) -> Generator[T, None, None]:
    """``map(calcul, rangs)``, sur ce nombre de fils. Celui de l'appelant en est un.

    >>> list(en_equipe(2, abs, range(-2, 2)))
    [2, 1, 0, 1]
    """

    def ailleurs(rang: int) -> T:
        preparer_un_fil()
        return calcul(rang)

    a_venir, commences = deque[Future[T]](), deque[Future[T]]()
    try:
        a_venir.extend(_renforts(fils - 1).submit(ailleurs, rang) for rang in rangs)
        for rang in rangs:
            commences.append(a_venir.popleft())
            if commences[-1].cancel():  # personne ne l'avait pris
                fait = Future[T]()
                fait.set_result(calcul(rang))
                commences[-1] = fait
            while commences and commences[0].done():
                yield commences.popleft().result()
        while commences:
            yield commences.popleft().result()
    finally:
        wait([futur for futur in (*a_venir, *commences) if not futur.cancel()])
