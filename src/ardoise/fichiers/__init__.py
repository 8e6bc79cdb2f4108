"""La lecture d'un jeu. Le contenu d'un fichier décide de son format, jamais son extension."""

from os import PathLike
from pathlib import Path

from ardoise._interne import controles
from ardoise.fichiers import dossier, idx, ouverture
from ardoise.fichiers.erreurs import PartieAbsente, nommer
from ardoise.jeu import Jeu


def lire_jeu(chemin: str | PathLike[str], partie: str = "entrainement") -> Jeu:
    r"""Le jeu d'un dossier de fichiers IDX, d'une archive ``.npz`` de Keras ou d'un tableau CSV.

    Avec ``"test"``, le jeu de test du dossier ou de l'archive. Un contenu fautif lève une
    ``ValueError`` qui nomme le fichier et la cause.

    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as ici:
    ...     tableau = Path(ici, "classe.csv")
    ...     _ = tableau.write_text("Nos chiffres\np1;p2;chiffre\n0;0,2;7\n1;0;3\n")
    ...     list(lire_jeu(tableau))
    [(array([0. , 0.2]), 7), (array([1., 0.]), 3)]
    """
    if partie not in ("entrainement", "test"):
        raise controles.refus("Partie du jeu", repr(partie), "'entrainement' ou 'test'")
    chemin, test = Path(chemin), partie == "test"
    with nommer(chemin):
        est_idx = chemin.is_dir() or (chemin.is_file() and dossier.NOM.fullmatch(chemin.name))
        paire = dossier.chercher(chemin, test) if est_idx else None
    if paire:
        return idx.lire(*paire)

    from ardoise.fichiers import csv, npz

    with ouverture.ouvrir(chemin) as flux:
        debut = ouverture.debut(flux)
        if debut.startswith(b"PK\3\4"):
            return npz.lire(flux, test)
        if debut[:3] in idx.TYPES:
            raise ValueError(f"ce fichier IDX ne se lit pas seul ; il faut {dossier.EXEMPLE}.")
        if test:
            raise PartieAbsente(
                "un tableau n'a pas de partie de test ; désignez le fichier de test, sans --test."
            )
        return csv.lire(flux)
