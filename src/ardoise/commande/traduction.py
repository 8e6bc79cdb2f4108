"""Les messages de Click, en français.

Click passe par gettext, mais sans catalogue français et selon la langue du système. La commande
parle français partout : elle remplace donc les deux fonctions de traduction qu'il importe.
"""

import click

MESSAGES = {
    "Usage:": "Utilisation :",
    "Options": "Options ",
    "Commands": "Commandes ",
    "Show this message and exit.": "Affiche cette aide.",
    "default: {default}": "par défaut : {default}",
    "required": "obligatoire",
    "Aborted!": "Interrompu.",
    "Error: {message}": "Erreur : {message}",
    "Try '{command} {option}' for help.": "Pour de l'aide : {command} {option}",
    "Missing command.": "il manque la commande.",
    "Missing option": "il manque l'option",
    "No such command {name!r}.": "la commande {name!r} n'existe pas.",
    "No such option {name!r}.": "l'option {name!r} n'existe pas.",
    "Did you mean {possibility}?": "Vouliez-vous dire {possibility} ?",
    "Invalid value for {param_hint}: {message}": "valeur incorrecte pour {param_hint} : {message}",
    "Option {name!r} does not take a value.": "l'option {name!r} ne prend pas de valeur.",
    "Option {name!r} requires an argument.": "l'option {name!r} demande une valeur.",
    "Got unexpected extra argument ({args})": "argument en trop ({args}).",
}


def traduire() -> None:
    """Fait parler français à Click."""

    def gettext(message: str, *_pluriel: object) -> str:
        return MESSAGES.get(message, message)

    for module in (click.core, click.decorators, click.exceptions, click.formatting, click.parser):
        vars(module).update(_=gettext, ngettext=gettext)
