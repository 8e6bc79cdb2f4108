"""``ardoise cout``."""

import json
from pathlib import Path

import click
from click.core import ParameterSource

from ardoise import Cout, lire_theta
from ardoise.commande import options
from ardoise.fichiers.erreurs import nommer
from ardoise.francais import nombre


@click.command()
@options.jeu
@click.option("--test", is_flag=True, help="Mesure sur le jeu de test.")
@options.graine
@options.theta
@click.option("--json", "en_json", is_flag=True, help="Écrit en JSON, sans arrondir.")
def cout(source: Path | None, test: bool, graine: int, fichier: Path | None, en_json: bool) -> None:
    """Affiche le coût, N, p et la justesse.

    θ est tiré au hasard d'après --graine, ou lu dans le fichier --theta.
    """
    origine = click.get_current_context().get_parameter_source("graine")
    if fichier and origine is not ParameterSource.DEFAULT:
        raise click.UsageError("--graine tire θ au hasard et --theta le lit : choisissez.")
    if fichier:
        theta, architecture = lire_theta(fichier)
    jeu = options.charger(source, test)
    with nommer(f"{fichier} ne convient pas à {source or 'MNIST'}" if fichier else source):
        if not fichier:
            architecture = options.architecture_pour(jeu)
            theta = architecture.initialiser(graine)
        C = Cout(jeu, architecture)
        valeur, justesse = C(theta), C.justesse(theta)
    n, p = len(jeu), architecture.p
    if en_json:
        click.echo(json.dumps({"cout": valeur, "n": n, "p": p, "justesse": justesse}))
    else:
        click.echo(f"Coût            {nombre(valeur, '.2f' if 1 <= valeur < 1e9 else '.3g')}")
        click.echo(f"Images (N)      {nombre(n)}")
        click.echo(f"Paramètres (p)  {nombre(p)}")
        click.echo(f"Justesse        {nombre(justesse, '.2%')}")
