import errno
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ardoise import Architecture, enregistrer_theta, lire_theta

VERSION_1 = Path(__file__).with_name("theta-v1.npz")  # écrit par numpy.savez ; ne pas le refaire
PETITE = Architecture(3, 2, 4)


def test_la_version_1_se_lit_et_s_ecrit_toujours(tmp_path):
    theta, architecture = lire_theta(VERSION_1)
    assert (theta.tolist(), architecture) == (list(range(20)), PETITE)
    enregistrer_theta(tmp_path / "sans-extension", theta, architecture)
    with np.load(tmp_path / "sans-extension") as ecrit, np.load(VERSION_1) as attendu:
        np.testing.assert_equal(dict(ecrit), dict(attendu))


@given(st.builds(Architecture, *[st.integers(1, 6)] * 3), st.integers(0, 99))
def test_aller_et_retour(tmp_path_factory, architecture, graine):
    chemin = tmp_path_factory.getbasetemp() / "theta.npz"
    theta = np.random.default_rng(graine).normal(size=architecture.p)
    enregistrer_theta(chemin, theta, architecture, ecraser=True)
    np.testing.assert_equal(lire_theta(chemin), (theta, architecture))


@pytest.mark.parametrize(
    ("changement", "cause"),
    [
        ({"version": 2}, "version 2"),
        ({"version": None}, "manque le tableau version"),
        ({"couche2.vecteur": None}, "manque le tableau couche2.vecteur"),
        ({"couche3.vecteur": [0]}, "en trop : « couche3.vecteur »"),
        ({"couche1.matrice": np.zeros((3, 2))}, "transposez"),
        ({"couche1.matrice": np.zeros(6)}, "deux dimensions"),
        ({"couche2.vecteur": np.zeros(5)}, r"couche2.vecteur.*\(5,\).*\(4,\)"),
        ({"couche1.vecteur": [0, np.nan]}, "nombres finis"),
        ({"couche1.vecteur": np.array([{}, {}])}, "des objets"),
    ],
)
def test_fichier_fautif(tmp_path, changement, cause):
    with np.load(VERSION_1) as archive:
        tableaux = {nom: t for nom, t in (dict(archive) | changement).items() if t is not None}
    np.savez(tmp_path / "faux.npz", **tableaux)
    with pytest.raises(ValueError, match=f"faux.npz : .*{cause}"):
        lire_theta(tmp_path / "faux.npz")


def test_un_fichier_existant_n_est_remplace_que_sur_demande(tmp_path):
    chemin = tmp_path / "theta.npz"
    chemin.write_text("précieux")
    chemin.chmod(0o600)
    with pytest.raises(FileExistsError, match="ecraser"):
        enregistrer_theta(chemin, range(20), PETITE)
    with pytest.raises(ValueError, match="pas une archive"):
        lire_theta(chemin)
    enregistrer_theta(chemin, range(20), PETITE, ecraser=True)
    assert (lire_theta(chemin)[1], chemin.stat().st_mode & 0o777) == (PETITE, 0o600)


def test_sigterm_attend_la_fin_de_l_ecriture(tmp_path):
    code = """import os, signal, ardoise
os.fsync = lambda _: signal.raise_signal(signal.SIGTERM)
ardoise.enregistrer_theta("theta.npz", range(20), ardoise.Architecture(3, 2, 4))"""
    assert subprocess.run([sys.executable, "-c", code], cwd=tmp_path).returncode == -signal.SIGTERM
    assert {f.name: lire_theta(f)[1] for f in tmp_path.iterdir()} == {"theta.npz": PETITE}


def test_un_autre_fil_peut_enregistrer(tmp_path):
    with ThreadPoolExecutor() as fils:
        fils.submit(enregistrer_theta, tmp_path / "theta.npz", range(20), PETITE).result()
    assert lire_theta(tmp_path / "theta.npz")[1] == PETITE


def test_une_ecriture_qui_echoue_ne_laisse_aucune_trace(tmp_path, monkeypatch):
    def disque_plein(flux, **_):
        flux.write(b"PK")
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "theta.npz").write_text("précieux")
    monkeypatch.setattr(np, "savez", disque_plein)
    with pytest.raises(OSError, match="le disque est plein"):
        enregistrer_theta(tmp_path / "theta.npz", range(20), PETITE, ecraser=True)
    assert [f.read_text() for f in tmp_path.iterdir()] == ["précieux"]
