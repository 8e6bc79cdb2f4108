"""La commande ``ardoise``, le programme de mesures du cours."""

import io
import sys

import click

from ardoise.commande.blocs import blocs
from ardoise.commande.cout import cout
from ardoise.commande.entrainer import entrainer
from ardoise.commande.traduction import traduire

_MEMOIRE = "la mémoire manque ; prenez moins d'images ou moins de neurones."


@click.group(
    commands=[blocs, cout, entrainer],
    subcommand_metavar="COMMANDE [OPTIONS]",
    options_metavar="",
    context_settings={"help_option_names": ["-h", "--aide", "--help"], "show_default": True},
)
@click.version_option(package_name="ardoise", help="Affiche la version.")
def ardoise() -> None:
    """Mesure et entraîne un réseau à deux couches, sur MNIST ou sur vos images."""


def lancer() -> None:
    """Le point d'entrée : toute erreur prévue devient un message d'une ligne."""
    traduire()
    for flux in (sys.stdout, sys.stderr):
        # Redirigée sous Windows, la sortie ne saurait écrire ni θ ni une espace fine.
        if isinstance(flux, io.TextIOWrapper):
            flux.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        ardoise(prog_name="ardoise")
    except (ValueError, OSError, MemoryError) as erreur:
        click.echo(f"Erreur : {_MEMOIRE if isinstance(erreur, MemoryError) else erreur}", err=True)
        sys.exit(1)
