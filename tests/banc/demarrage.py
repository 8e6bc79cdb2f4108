"""Ce qui ne se paie qu'une fois : les premiers appels d'un processus, et la compilation."""

import json
import os
import subprocess
import sys
import tempfile
from statistics import median

from chrono import ligne

TOURS = 3
SEANCE = """
import timeit
from ardoise import Architecture, Cout, mnist
architecture = Architecture()
C, theta = Cout(mnist(), architecture), architecture.initialiser()
print(timeit.repeat(lambda: C(theta), number=1, repeat=4))
"""


def seance(cache):
    variables = os.environ | {"NUMBA_CACHE_DIR": cache}
    return json.loads(subprocess.check_output([sys.executable, "-c", SEANCE], env=variables))


def mesurer():
    froides, chaudes = [], []
    for _ in range(TOURS):
        with tempfile.TemporaryDirectory() as cache:
            froides.append(seance(cache))
            chaudes.append(seance(cache))
    for nom, seances, rang in [
        ("Premier appel, avec NumPy", chaudes, 0),
        ("Troisième appel, qui charge numba", chaudes, 2),
        ("Troisième appel, quand il faut aussi compiler", froides, 2),
        ("Quatrième appel", chaudes, 3),
    ]:
        yield ligne(nom, median(durees[rang] for durees in seances))
