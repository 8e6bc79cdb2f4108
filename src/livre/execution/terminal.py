"""Ce qu'une cellule appelle pour montrer une commande avec ce qu'elle affiche réellement."""

import shlex
import subprocess


def terminal(*commandes: str, code: int = 0) -> None:
    """Lance chaque commande, qui doit finir sur ce code de sortie, et montre la séance."""
    seances = []
    for commande in commandes:
        fin = subprocess.run(shlex.split(commande), capture_output=True, encoding="utf-8")
        if fin.returncode != code:
            raise RuntimeError(f"« {commande} » rend le code {fin.returncode}. {fin.stderr}")
        seances.append(f"$ {commande}\n{fin.stdout}{fin.stderr}")
    print(*seances, sep="\n", end="")
