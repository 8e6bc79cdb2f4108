"""Les fils de calcul, gardés d'un appel à l'autre : un fil neuf redemande sa mémoire au système.

Les verrous de ``concurrent.futures`` sont écrits en Python, et un Ctrl-C peut les laisser fermés.
Ceux-ci, comme ces files, sont en C.
"""

import os
from collections import deque
from collections.abc import Callable, Generator
from functools import cache, partial
from queue import SimpleQueue
from threading import Lock, Thread
from typing import TypeVar

from ardoise._interne.produit.fils import preparer_un_fil

T = TypeVar("T")


def en_equipe(fils: int, calcul: Callable[[int], T], rangs: range) -> Generator[T, None, None]:
    """``map(calcul, rangs)``, sur ce nombre de fils. Celui de l'appelant en est un.

    >>> list(en_equipe(2, abs, range(-2, 2)))
    [2, 1, 0, 1]
    """
    libres, verrous = iter(rangs), [Lock() for _ in range(fils - 1)]
    rendus = SimpleQueue[dict[int, T] | BaseException]()
    faits: dict[int, T] = {}

    def aider(numero: int) -> None:
        with verrous[numero]:
            try:
                preparer_un_fil()
                for rang in libres:
                    rendus.put({rang: calcul(rang)})
            except BaseException as erreur:
                rendus.put(erreur)

    try:
        for numero in range(fils - 1):
            _renfort(numero).put(partial(aider, numero))
        for attendu in rangs:
            while attendu not in faits:
                if rendus.empty() and (rang := next(libres, None)) is not None:
                    faits[rang] = calcul(rang)
                elif isinstance(rendu := rendus.get(), BaseException):
                    raise rendu
                else:
                    faits |= rendu
            yield faits.pop(attendu)
    finally:
        deque(libres, 0)  # Plus rien ne commence, et ce qui a commencé s'achève.
        for verrou in verrous:
            with verrou:
                pass


@cache
def _renfort(numero: int) -> SimpleQueue[Callable[[], None]]:
    """La file où l'un des fils attend son travail."""
    demandes = SimpleQueue[Callable[[], None]]()

    def servir() -> None:
        while True:
            demandes.get()()

    Thread(target=servir, name=f"ardoise-{numero}", daemon=True).start()
    return demandes


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_renfort.cache_clear)
