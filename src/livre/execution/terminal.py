"""Ce qu'une cellule appelle pour montrer une commande avec ce qu'elle affiche réellement."""

import shlex
from subprocess import PIPE, STDOUT, run


def terminal(*commandes: str, code: int = 0) -> None:
    """Lance chaque commande, qui doit finir sur ce code de sortie, et montre la séance."""
    seances = []
    for commande in commandes:
        fin = run(shlex.split(commande), stdout=PIPE, stderr=STDOUT, encoding="utf-8")
        if fin.returncode != code:
            raise RuntimeError(f"« {commande} » rend le code {fin.returncode}. {fin.stdout}")
        seances.append(f"$ {commande}\n{fin.stdout}")
    print(*seances, sep="\n", end="")
