"""Le format .npz, une archive de tableaux NumPy. Seuls des nombres y sont lus, jamais un objet."""

import zlib
from collections.abc import Callable
from tokenize import TokenError
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from numpy.lib import format as npy
from numpy.typing import NDArray

from ardoise.fichiers import limites, ouverture, valeurs
from ardoise.fichiers.erreurs import PartieAbsente, citer
from ardoise.fichiers.valeurs import Lecture


def lire(flux: IO[bytes], test: bool) -> Lecture:
    """Une partie d'un jeu rangé comme le ``mnist.npz`` de Keras."""
    partie = "test" if test else "train"
    with Archive(flux) as archive:
        if test and "x_train" in archive.noms and "x_test" not in archive.noms:
            raise PartieAbsente("pas de jeu de test : il manque le tableau x_test.")
        c = valeurs.etiquettes(archive.lire(f"y_{partie}"))
        x = archive.lire(f"x_{partie}")
    return Lecture(*valeurs.images(x, len(c)), c, (f"Étiquettes : y_{partie}",))


def lister(noms: list[str]) -> str:
    """Les premiers de ces noms."""
    return ", ".join(map(citer, noms[:6])) + ("…" if noms[6:] else "")


class Archive(ZipFile):
    """À la différence de ``numpy.load``, ne réserve pas la mémoire qu'un en-tête réclame."""

    def __init__(self, flux: IO[bytes]) -> None:
        if not ouverture.debut(flux).startswith(b"PK"):
            raise ValueError("ce n'est pas une archive .npz de NumPy.")
        try:
            super().__init__(flux)
        except (BadZipFile, NotImplementedError, ValueError, OSError):
            raise ValueError(ouverture.ABIME) from None
        self.noms = [nom.removesuffix(".npy") for nom in self.namelist() if nom.endswith(".npy")]
        if not self.noms:
            raise ValueError(
                "cette archive n'a aucun tableau NumPy. Si c'est un .zip, décompressez-le ; un "
                "classeur, enregistrez-le en CSV ; des poids de PyTorch, convertissez-les en .npz."
            )

    def lire(
        self, nom: str, borner: Callable[[tuple[int, ...]], None] = limites.exemples
    ) -> NDArray[Any]:
        """Le tableau de ce nom, si sa forme est dans les limites."""
        if nom not in self.noms:
            raise ValueError(
                f"il manque le tableau {nom} ; l'archive contient {lister(self.noms)}."
            )
        try:
            with self.open(f"{nom}.npy") as flux:
                forme, par_colonnes, genre = _entete(flux)
                if genre.kind not in "buif":
                    raise ValueError(f"{nom} contient du texte ou des objets, et non des nombres.")
                borner(forme)
                if par_colonnes:
                    return ouverture.tableau(flux, forme[::-1], genre).T
                return ouverture.tableau(flux, forme, genre)
        except (BadZipFile, RuntimeError, OSError, UnicodeError, zlib.error):
            raise ValueError(ouverture.ABIME) from None


def _entete(flux: IO[bytes]) -> tuple[tuple[int, ...], bool, Any]:
    try:
        ancien = npy.read_magic(flux) == (1, 0)
        return (npy.read_array_header_1_0 if ancien else npy.read_array_header_2_0)(flux)
    except (ValueError, TypeError, SyntaxError, TokenError):
        raise ValueError(ouverture.ABIME) from None
