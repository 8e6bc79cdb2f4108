"""``ardoise blocs``."""

from pathlib import Path

import click

from ardoise import Architecture, lire_theta
from ardoise.commande import options
from ardoise.francais import nombre
from ardoise.parametres import places


@click.command()
@options.theta
def blocs(fichier: Path | None) -> None:
    """Affiche la place de chaque bloc dans θ.

    Le réseau est celui du cours, ou celui du fichier --theta.
    """
    architecture = lire_theta(fichier)[1] if fichier else Architecture()
    lignes = [("Nom", "Forme", "Début", "Taille")]
    for nom, place in places(architecture.formes).items():
        forme = " × ".join(map(nombre, architecture.formes[nom]))
        lignes.append((nom, forme, nombre(place.start), nombre(place.stop - place.start)))
    lignes.append(("Total (p)", "", "", nombre(architecture.p)))
    largeurs = [max(map(len, colonne)) for colonne in zip(*lignes, strict=True)]
    for ligne in lignes:
        click.echo("   ".join(map("{:{}{}}".format, ligne, "<>>>", largeurs)))
