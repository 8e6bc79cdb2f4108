import gzip
import struct
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from ardoise import lire_jeu

IMAGES, ETIQUETTES = "train-images-idx3-ubyte", "train-labels-idx1-ubyte"


def entete(*forme, code=8):
    return struct.pack(f">HBB{len(forme)}I", 0, code, len(forme), *forme)


def idx(tableau, code=8):
    return entete(*tableau.shape, code=code) + tableau.tobytes()


def deposer(dossier, x, c, nom="train-{role}-idx{n}-ubyte", coder=bytes):
    for role, n, tableau in (("images", 3, x), ("labels", 1, c)):
        fichier = dossier / nom.format(role=role, n=n)
        fichier.parent.mkdir(parents=True, exist_ok=True)
        fichier.write_bytes(coder(idx(tableau)))


@pytest.mark.parametrize("coder", [bytes, gzip.compress])
@pytest.mark.parametrize(
    "nom",
    [
        "train-{role}-idx{n}-ubyte",
        "train-{role}-idx{n}-ubyte.gz",
        "train-{role}.idx{n}-ubyte",
        "TRAIN-{role}.IDX{n}-UBYTE.GZ",
        "raw/train-{role}-idx{n}-ubyte",
        "FashionMNIST/raw/train-{role}-idx{n}-ubyte",
        "emnist-digits-train-{role}-idx{n}-ubyte.gz",
        "train-{role}-idx{n}-ubyte/train-{role}.idx{n}-ubyte",
    ],
)
def test_chaque_rangement(tmp_path, x, c, relit, nom, coder):
    deposer(tmp_path, x, c, nom, coder)
    relit(tmp_path, x, c)
    relit(tmp_path / nom.format(role="images", n=3), x, c)


def test_torchvision_garde_les_archives_et_les_deux_parties(tmp_path, x, c, relit):
    for suffixe, coder in (("", bytes), (".gz", gzip.compress)):
        deposer(tmp_path, x, c, "MNIST/raw/train-{role}-idx{n}-ubyte" + suffixe, coder)
        deposer(tmp_path, x[:7], c[:7], "MNIST/raw/t10k-{role}-idx{n}-ubyte" + suffixe, coder)
    (tmp_path / "MNIST/raw" / f"._{IMAGES}").write_bytes(b"macOS")
    relit(tmp_path, x, c)
    relit(tmp_path, x[:7], c[:7], "test")
    relit(tmp_path / "MNIST/raw/t10k-images-idx3-ubyte", x[:7], c[:7])


@pytest.mark.parametrize(("partie", "premiere"), [("digits", 0), ("letters", 1)])
def test_emnist_est_redresse(tmp_path, c, relit, partie, premiere):
    x = np.random.default_rng(0).integers(0, 256, (60, 28, 28), np.uint8)
    couchees = x.transpose(0, 2, 1)
    for nom, n in (("train", 60), ("test", 7)):
        modele = f"EMNIST/raw/emnist-{partie}-{nom}-{{role}}-idx{{n}}-ubyte"
        deposer(tmp_path, couchees[:n], c[:n] + premiere, modele)
    relit(tmp_path, x, c)
    relit(tmp_path, x[:7], c[:7], "test")
    tableau = tmp_path / f"emnist-{partie}-train.csv"
    np.savetxt(tableau, np.column_stack([c + premiere, couchees.reshape(60, -1)]), "%d", ",")
    relit(tableau, x, c, etiquette=1)


def test_des_lettres_d_emnist_deja_converties(tmp_path, c, refuse):
    deposer(
        tmp_path, np.zeros((60, 28, 28), np.uint8), c, "emnist-letters-train-{role}-idx{n}-ubyte"
    )
    refuse(tmp_path, "une étiquette vaut 0")


def test_valeurs_gros_boutistes(tmp_path, x, c, relit):
    (tmp_path / IMAGES).write_bytes(idx((x / 255).astype(">f4"), 0x0D))
    (tmp_path / ETIQUETTES).write_bytes(idx(c.astype(">i4"), 0x0C))
    relit(tmp_path, x, c)


@pytest.mark.parametrize("nom", ["{}/raw/train-", "emnist-{}-train-"])
def test_plusieurs_jeux_demandent_un_choix(tmp_path, x, c, relit, refuse, nom):
    deposer(tmp_path, x, c, nom.format("a") + "{role}-idx{n}-ubyte")
    deposer(tmp_path, x[:5], c[:5], nom.format("b") + "{role}-idx{n}-ubyte")
    refuse(tmp_path, "plusieurs jeux")
    relit(tmp_path / (nom.format("b") + "images-idx3-ubyte"), x[:5], c[:5])


@pytest.mark.parametrize(
    ("abimer", "cause"),
    [
        (lambda o: o[:-1], "tronqué"),
        (lambda o: o[:9], "tronqué"),
        (lambda o: o + b"\0", "davantage"),
        (lambda o: gzip.compress(o)[:700], "tronqué"),
        (lambda o: gzip.compress(o)[:-8] + bytes(8), "abîmé"),
        (lambda o: gzip.compress(o)[:10] + b"\xff" * 99, "abîmé"),
        (lambda _: b"", "vide"),
        (lambda _: b"\n<!DOCTYPE html><title>404</title>", "page web"),
        (lambda _: gzip.compress(b"<html>"), "page web"),
        (lambda _: b"Not Found", "pas au format IDX"),
        (lambda _: entete(0, 5, 5), "tableau vide"),
        (lambda _: entete(59, 5, 5) + bytes(59 * 25), "59 images pour 60 étiquettes"),
        (lambda _: entete(60) + bytes(60), "forme"),
    ],
)
def test_images_fautives(tmp_path, x, c, refuse, abimer, cause):
    (tmp_path / ETIQUETTES).write_bytes(idx(c))
    (tmp_path / f"{IMAGES}.gz").write_bytes(abimer(idx(x)))
    refuse(tmp_path, f"{IMAGES}.gz.*{cause}")


def test_fichiers_intervertis(tmp_path, x, c, refuse):
    deposer(tmp_path, c, x)
    refuse(tmp_path, "un seul nombre par image")


def test_fichiers_absents(tmp_path, x, c, refuse):
    refuse(tmp_path, "aucun fichier IDX")
    deposer(tmp_path, x, c)
    refuse(tmp_path, "que pour un tableau", etiquette=1)
    refuse(tmp_path, "pas de t10k-images", "test")
    refuse((tmp_path / ETIQUETTES).rename(tmp_path / "autre"), "ne se lit pas seul")
    refuse(tmp_path, f"il manque le fichier {ETIQUETTES}")
    with pytest.raises(FileNotFoundError, match=r"rien : .*introuvable"):
        lire_jeu(tmp_path / "rien")


@pytest.mark.parametrize("coder", [bytes, gzip.compress])
@pytest.mark.parametrize(
    ("forme", "suite", "cause"),
    [
        ((2**32 - 1, 28, 28), 0, "limite"),
        ((60, 60_000, 60_000), 0, "limite"),
        ((4_000_000, 28, 28), 100, "tronqué"),
        ((60, 5, 5), 20_000_000, "davantage"),
    ],
)
def test_un_entete_menteur_ne_reserve_rien(tmp_path, c, refuse, forme, suite, cause, coder):
    (tmp_path / ETIQUETTES).write_bytes(idx(c))
    (tmp_path / IMAGES).write_bytes(coder(entete(*forme) + bytes(suite)))
    tracemalloc.start()
    try:
        refuse(tmp_path, cause)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_autant_d_images_qu_emnist(tmp_path):
    deposer(tmp_path, np.full((814_255, 1, 2), 9, np.uint8), np.full(814_255, 61, np.uint8))
    assert len(lire_jeu(tmp_path)) == 814_255


def test_mnist_se_lit_avec_numpy_seul():
    absents = ["csv", "click", "tqdm", "charset_normalizer", "isal", "matplotlib", "zipfile"]
    code = f"""import sys; sys.modules.update(dict.fromkeys({absents}))
import ardoise; assert len(ardoise.mnist("test")) == 10_000"""
    subprocess.run([sys.executable, "-c", code], check=True)
