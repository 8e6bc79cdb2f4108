"""``ardoise cout`` de son lancement à sa fin, face à un script PyTorch."""

import json
import math
import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from chrono import ligne

from ardoise import donnees

TOURS = 5
SCRIPT = [sys.executable, Path(__file__).parent / "pairs" / "script_torch.py", *donnees.__path__]
COMMANDES = {
    "Ardoise": [Path(sys.executable).with_name("ardoise"), "cout", "--json"],
    "d'un seul tenant": [*SCRIPT, "60000"],
    "par blocs": [*SCRIPT, "1000"],
}


def lancer(commande):
    """La durée, le pic de mémoire et la sortie d'un processus.

    Ce pic ne descend pas sous celui du processus qui le lance : ce module ne charge pas de données.
    """
    debut = time.perf_counter()
    with subprocess.Popen(commande, stdout=subprocess.PIPE) as processus:
        sortie = processus.stdout.read()
        _, _, usage = os.wait4(processus.pid, 0)
    pic = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return time.perf_counter() - debut, pic, json.loads(sortie)


def mesurer():
    tours = [{nom: lancer(c) for nom, c in COMMANDES.items()} for _ in range(TOURS + 1)][1:]
    for nom, (_, _, sortie) in tours[0].items():
        for cle in ("cout", "justesse"):
            assert math.isclose(sortie[cle], tours[0]["Ardoise"][2][cle], rel_tol=1e-12), nom
    for rang, (nom, unite) in enumerate([("durée", "s"), ("pic de mémoire", "o")]):
        medianes = {forme: median(tour[forme][rang] for tour in tours) for forme in COMMANDES}
        ardoise = medianes.pop("Ardoise")
        forme = min(medianes, key=medianes.get)
        pairs, formes = {"PyTorch": medianes[forme]}, {"PyTorch": forme}
        yield ligne(f"`ardoise cout`, {nom}", ardoise, pairs, unite=unite, formes=formes)
