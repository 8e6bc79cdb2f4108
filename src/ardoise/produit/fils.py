"""Le partage des cœurs : pendant nos calculs, la BLAS nous prête ses fils d'exécution.

Sans cela, ses fils disputeraient les cœurs aux nôtres, et ses arrondis dépendraient de leur nombre.
"""

import os
import threading
from functools import cache
from typing import Any


class _Emprunt:
    """Tient la BLAS à un fil, et donne le nombre de fils qu'elle avait.

    Le réglage vaut pour tout le processus : le premier calcul arrivé le change, le dernier parti
    le rétablit.
    """

    def __init__(self) -> None:
        self._verrou = threading.Lock()
        self._calculs = 0
        self._reglages: list[tuple[Any, int]] = []

    def __enter__(self) -> int:
        bibliotheques, coeurs = _machine()
        with self._verrou:
            if not self._calculs:
                self._reglages = [(blas, blas.num_threads) for blas in bibliotheques]
                for blas, _ in self._reglages:
                    blas.set_num_threads(1)
            self._calculs += 1
            return min((fils for _, fils in self._reglages), default=coeurs)

    def __exit__(self, *_: object) -> None:
        with self._verrou:
            self._calculs -= 1
            if not self._calculs:
                for blas, fils in self._reglages:
                    blas.set_num_threads(fils)


emprunt = _Emprunt()


@cache
def _machine() -> tuple[list[Any], int]:
    """Les BLAS qui se laissent régler, et le nombre de fils à prendre s'il n'y en a aucune."""
    try:
        from threadpoolctl import ThreadpoolController
    except ImportError:  # Dans un navigateur, qui n'a ni BLAS ni fils.
        return [], 1
    return ThreadpoolController().select(user_api="blas").lib_controllers, os.cpu_count() or 1
