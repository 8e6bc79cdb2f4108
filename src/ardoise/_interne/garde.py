"""Ce qui arrête une descente dont le pas est trop grand."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from ardoise._interne.produit import emprunter
from ardoise.cout import Cout
from ardoise.francais import nombre
from ardoise.parametres import aplatir
from ardoise.tableaux import Blocs

TEMOINS = 128
FACTEUR = 10


class Garde:
    """Une descente diverge si ses calculs débordent, ou si le coût d'un lot témoin dépasse à la
    fois dix fois sa valeur de départ et dix fois ln K."""

    def __init__(self, C: Cout, blocs: Blocs, lot: int, pas: float) -> None:
        self._temoin = Cout(C.jeu[:: math.ceil(len(C.jeu) / TEMOINS)], C.architecture)
        depart = self._temoin(aplatir(blocs))
        self._plafond = FACTEUR * max(depart, math.log(C.architecture.classes))
        self._lots_par_epoque = math.ceil(len(C.jeu) / lot)
        self._lots = 0
        self._pas = pas

    def examiner(self, blocs: Blocs) -> None:
        """À appeler après chaque lot."""
        # Un pas trop grand fait bondir le coût dès les premiers lots, puis éteint les neurones, et
        # le coût retombe vers ln K. On regarde donc aux lots 1, 2, 4, 8… et en fin d'époque.
        self._lots += 1
        regarder = self._lots.bit_count() == 1 or self._lots % self._lots_par_epoque == 0
        if regarder and (cout := self._temoin(aplatir(blocs))) > self._plafond:
            raise ValueError(f"Le coût monte à {nombre(cout, '.3g')}.")

    @contextmanager
    def surveiller(self) -> Iterator[None]:
        """Ramène tout débordement à sa cause."""
        try:
            with emprunter():
                yield
        except ValueError as cause:
            raise ValueError(
                f"La descente diverge : le pas {nombre(self._pas, 'g')} est trop grand. "
                "Recommencez avec un pas dix fois plus petit."
            ) from cause
