"""Un calcul partagé a lieu une seule fois, sauf si son résultat est abîmé."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from livre.execution.partage import Suite


@pytest.fixture
def suite(tmp_path):
    def calculer():
        suite.appels += 1
        time.sleep(0.1)
        return [np.full(50, float(rang)) for rang in range(4)]

    suite = Suite(calculer, tmp_path)
    suite.appels = 0
    return suite


def test_des_pages_simultanees_partagent_le_calcul(suite):
    with ThreadPoolExecutor(3) as equipe:
        assert list(equipe.map(lambda rang: suite()[rang][0], [0, 2, -1])) == [0, 2, 3]
    assert [tableau[0] for tableau in suite[1:]] == [1, 2, 3]
    with pytest.raises(IndexError):
        suite[4]
    assert suite.appels == 1


@pytest.mark.parametrize(
    "abimer", [lambda _: b"", lambda o: o[:300], lambda o: o[:300] + bytes(64) + o[364:]]
)
def test_un_fichier_abime_est_recalcule(suite, tmp_path, abimer):
    list(suite)
    fichier = tmp_path / "2.npz"
    fichier.write_bytes(abimer(fichier.read_bytes()))
    assert (suite[2] == 2).all()
    assert suite.appels == 2
