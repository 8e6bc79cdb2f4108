"""``ardoise entrainer``."""

import inspect
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path

import click

from ardoise import Architecture, Cout, descente, enregistrer_theta
from ardoise.commande import options
from ardoise.commande.options import chemin, entier, positif
from ardoise.fichiers import dossier
from ardoise.fichiers.erreurs import PartieAbsente
from ardoise.francais import nombre

_DEFAUTS = {nom: p.default for nom, p in inspect.signature(descente).parameters.items()}
_FIGURES = (".png", ".svg", ".pdf")
_TITRES = ["Époque", "Coût", "Justesse", "Coût (test)", "Justesse (test)"]
_BARRE = "Époque {n}/{total} |{bar}| écoulé {elapsed}, reste {remaining}"


@click.command()
@options.jeu
@click.option(
    "--epoques",
    type=entier(0),
    default=_DEFAUTS["epoques"],
    metavar="N",
    help="Passages sur tout le jeu.",
)
@click.option("--lot", type=entier(1), default=_DEFAUTS["lot"], metavar="N", help="Images par lot.")
@click.option(
    "--pas", type=positif, default=nombre(_DEFAUTS["pas"]), metavar="X", help="Pas de la descente."
)
@options.graine
@click.option(
    "--neurones",
    type=entier(1),
    default=Architecture.neurones,
    metavar="N",
    help="Neurones de la couche cachée.",
)
@click.option(
    "--courbe",
    type=chemin,
    metavar="FICHIER",
    help=f"Où tracer la courbe d'apprentissage ({', '.join(_FIGURES)}).",
)
@click.option(
    "--sortie", type=chemin, required=True, metavar="FICHIER", help="Où enregistrer θ (.npz)."
)
@click.option("--ecraser", is_flag=True, help="Remplace les fichiers qui existent déjà.")
def entrainer(
    source: Path | None,
    epoques: int,
    lot: int,
    pas: float,
    graine: int,
    neurones: int,
    courbe: Path | None,
    sortie: Path,
    ecraser: bool,
) -> None:
    """Entraîne un réseau et enregistre ses paramètres.

    θ est enregistré après chaque époque : Ctrl-C garde la dernière.
    """
    from tqdm import tqdm

    _verifier(source, sortie, courbe, ecraser)
    jeu = options.charger(source)
    C = Cout(jeu, options.architecture_pour(jeu, neurones))
    mesures = {"entraînement": C} | _test(source, C.architecture)
    couts: dict[str, list[float]] = {nom: [] for nom in mesures}
    depart = C.architecture.initialiser(graine)
    trajet = chain([depart], descente(C, depart, epoques, lot, pas, graine))
    gardee = None
    click.echo(_ligne(_TITRES[: 1 + 2 * len(mesures)]))
    try:
        with tqdm(total=epoques, bar_format=_BARRE, leave=False, disable=None) as barre:
            for epoque, theta in enumerate(trajet):
                bilan = [(mesure(theta), mesure.justesse(theta)) for mesure in mesures.values()]
                with _sans_interruption():
                    # Le θ de départ ne prend la place d'un fichier qu'avec --epoques 0.
                    if epoque or not epoques:
                        remplacer = ecraser or gardee is not None
                        enregistrer_theta(sortie, theta, C.architecture, ecraser=remplacer)
                        gardee = epoque
                    cases = [str(epoque)]
                    for serie, (cout, justesse) in zip(couts.values(), bilan, strict=True):
                        serie.append(cout)
                        cases += [nombre(cout, ".4f"), nombre(justesse, ".2%")]
                    barre.update(epoque - barre.n)
                    barre.write(_ligne(cases))
                    sys.stdout.flush()
    except KeyboardInterrupt:
        click.echo("Interrompu." + (" Rien n'est enregistré." * (gardee is None)), err=True)
        sys.exit(128 + signal.SIGINT)
    finally:
        if gardee is not None:
            click.echo(f"Paramètres de l'époque {gardee} : {sortie}")
            if courbe:
                _tracer(courbe, couts, ecraser)


def _verifier(source: Path | None, sortie: Path, courbe: Path | None, ecraser: bool) -> None:
    """Tout ce qui empêcherait d'enregistrer se sait avant d'entraîner."""
    from ardoise.fichiers.ecriture import verifier

    if courbe and courbe.suffix.lower() not in _FIGURES:
        raise ValueError(f"{courbe} : une courbe s'enregistre en {', '.join(_FIGURES)}.")
    chemins = [os.path.realpath(f) for f in (source, sortie, courbe) if f]
    if len(set(chemins)) < len(chemins):
        raise ValueError("--jeu, --sortie et --courbe doivent désigner des fichiers différents.")
    for fichier in filter(None, (sortie, courbe)):
        verifier(fichier, ecraser)


def _test(source: Path | None, architecture: Architecture) -> dict[str, Cout]:
    """Le coût sur le jeu de test, s'il y en a un. L'entraînement peut s'en passer."""
    if source and dossier.est_de_test(source):
        return {}
    try:
        return {"test": Cout(options.charger(source, test=True), architecture)}
    except PartieAbsente:
        return {}
    except (ValueError, OSError) as erreur:
        click.echo(f"Le jeu de test est laissé de côté. {erreur}", err=True)
        return {}


def _ligne(cases: list[str]) -> str:
    return "   ".join(map(str.rjust, cases, (max(8, len(titre)) for titre in _TITRES)))


def _tracer(courbe: Path, couts: dict[str, list[float]], ecraser: bool) -> None:
    from ardoise.fichiers.ecriture import ecrire
    from ardoise.figures import courbes

    figure = courbes(couts)
    with ecrire(courbe, ecraser) as flux:
        figure.savefig(flux, format=courbe.suffix[1:].lower(), dpi=150)
    click.echo(f"Courbe d'apprentissage : {courbe}")


@contextmanager
def _sans_interruption() -> Iterator[None]:
    """Ctrl-C attend la fin du bloc, pour que le fichier et le compte rendu restent d'accord."""
    recus: list[int] = []
    habituel = signal.signal(signal.SIGINT, lambda numero, _: recus.append(numero))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, habituel)
    if recus:
        signal.raise_signal(signal.SIGINT)
