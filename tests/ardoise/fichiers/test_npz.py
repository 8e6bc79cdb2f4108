import io
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ardoise import lire_jeu


@pytest.fixture
def archive(tmp_path):
    return tmp_path / "mnist.npz"


@pytest.mark.parametrize("enregistrer", [np.savez, np.savez_compressed])
@pytest.mark.parametrize(
    "mettre",
    [
        lambda x: x,
        lambda x: x.reshape(len(x), -1),
        lambda x: x[..., None],
        lambda x: x[:, None],
        lambda x: x.astype(np.int64),
        lambda x: x.astype(np.float32),
        lambda x: x.astype(np.float32) / 255,
        lambda x: x / 255,
        np.asfortranarray,
    ],
)
def test_chaque_forme(archive, x, c, relit, mettre, enregistrer):
    enregistrer(archive, x_train=mettre(x), y_train=c, x_test=mettre(x[:9]), y_test=c[:9, None])
    relit(archive, x, c)
    relit(archive, x[:9], c[:9], "test")


@pytest.mark.parametrize("genre", [bool, np.uint8, float])
def test_noir_et_blanc(archive, x, c, relit, genre):
    np.savez(archive, x_train=(x > 99).astype(genre), y_train=c)
    relit(archive, (x > 99) * 255, c)


@pytest.mark.parametrize(
    ("tableaux", "cause"),
    [
        (lambda x, c: {"x_train": x}, "manque le tableau y_train.*x_train"),
        (lambda x, c: {"x_train": c, "y_train": x}, r"la forme \(60, 5, 5\)"),
        (lambda x, c: {"x_train": x, "y_train": c[1:]}, "60 images pour 59"),
        (lambda x, c: {"x_train": x, "y_train": np.eye(10)[c]}, "un seul nombre par image"),
        (lambda x, c: {"x_train": x, "y_train": c.astype(str)}, "du texte"),
        (lambda x, c: {"x_train": x, "y_train": c + 1e9}, "indice 0, l'étiquette"),
        (lambda x, c: {"x_train": x + 300.0, "y_train": c}, "indice 0, un pixel vaut 300"),
        (lambda x, c: {"x_train": x * np.nan, "y_train": c}, "un pixel vaut nan"),
        (lambda x, c: {"x_train": np.stack([x] * 3, -1), "y_train": c}, "niveaux de gris"),
    ],
)
def test_tableaux_fautifs(archive, x, c, refuse, tableaux, cause):
    np.savez(archive, **tableaux(x, c))
    refuse(archive, cause)


def test_rien_n_est_depickle(archive, tmp_path, x, refuse):
    class Temoin:
        def __reduce__(self):
            return Path.touch, (tmp_path / "temoin",)

    np.savez(archive, x_train=x, y_train=np.array([Temoin()] * 60))
    refuse(archive, "des objets")
    assert not (tmp_path / "temoin").exists()


@pytest.mark.parametrize(
    ("forme", "cause"),
    [((10**12, 784), "limite"), ((60, 10**9), "limite"), ((10**6, 784), "tronqué")],
)
def test_entete_menteur(archive, c, refuse, forme, cause):
    np.savez(archive, y_train=c)
    with zipfile.ZipFile(archive, "a") as contenu, contenu.open("x_train.npy", "w") as flux:
        entete = {"descr": "|u1", "fortran_order": False, "shape": forme}
        np.lib.format.write_array_header_1_0(flux, entete)
    refuse(archive, cause)


def test_archive_coupee_sans_test_ou_etrangere(archive, x, c, refuse):
    np.savez(archive, x_train=x, y_train=c)
    refuse(archive, "pas de jeu de test", "test")
    archive.write_bytes(archive.read_bytes()[:1000])
    refuse(archive, "tronqué")
    with zipfile.ZipFile(archive, "w") as contenu:
        contenu.writestr("train.csv", "1,2")
    refuse(archive, "décompressez")


@given(st.integers(0, 10_000), st.integers(1, 255))
def test_un_octet_change_ne_fausse_jamais_le_jeu(tmp_path_factory, rang, masque):
    flux, archive = io.BytesIO(), tmp_path_factory.getbasetemp() / "abime.npz"
    np.savez_compressed(flux, x_train=[[0, 255]], y_train=[3])
    octets = bytearray(flux.getvalue())
    octets[rang % len(octets)] ^= masque
    archive.write_bytes(octets)
    try:
        resultat = [(image.tolist(), etiquette) for image, etiquette in lire_jeu(archive)]
    except ValueError as erreur:
        resultat = str(erreur).partition(" : ")[0]
    assert resultat in ([([0, 1], 3)], str(archive))
