"""Pendant une construction, l'entraînement a lieu une seule fois."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ardoise import entrainement, theta_entraine


def test_des_pages_simultanees_partagent_un_entrainement(monkeypatch, tmp_path):
    appels = []

    def trajectoire():
        appels.append(1)
        time.sleep(0.2)
        return [np.full(2, epoque) for epoque in range(31)]

    monkeypatch.setattr(entrainement, "_trajectoire", trajectoire)
    monkeypatch.setenv("LIVRE_CACHE", str(tmp_path))
    with ThreadPoolExecutor(3) as equipe:
        thetas = list(equipe.map(theta_entraine, [0, 7, 30]))
    assert [theta[0] for theta in thetas] == [0, 7, 30]
    assert appels == [1]
