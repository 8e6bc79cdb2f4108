"""Un tableau qui ne dit pas où est l'étiquette : lu juste, ou refusé avec l'option qui tranche."""

import numpy as np
import pytest

from ardoise import lire_jeu, mnist

N = 200
NUMEROS = np.arange(N)


@pytest.fixture(scope="module")
def c():
    return mnist("test").etiquettes[:N]


@pytest.fixture(scope="module")
def images():
    chiffres = np.rint(255 * mnist("test")[:N].images).astype(int).reshape(N, 28, 28)
    hasard = np.random.default_rng(0)
    return {
        "chiffres": chiffres[:, ::2, ::2],
        "gris": hasard.integers(90, 200, (N, 8, 8)),
        "bruit": hasard.integers(0, 256, (N, 5, 6)),
        "binaires": 1 * (chiffres[:, 8:24, 12:22] > 60),
        "fond bruité": np.maximum(chiffres[:, ::2, 2::2], hasard.integers(0, 6, (N, 14, 13))),
        "de 0 à 7": chiffres[:, 8:20, 10:18] // 32,
        "de 0 à 16": chiffres[:, 8:16, 10:18] // 15,
    }


@pytest.fixture
def ecrire(tmp_path):
    def ecrire(*colonnes, entete=""):
        tableau = np.column_stack([k.reshape(len(k), -1) for k in colonnes])
        np.savetxt(tmp_path / "jeu.csv", tableau, "%g", ",", header=entete, comments="")
        return tmp_path / "jeu.csv"

    return ecrire


def cases(c):
    return np.eye(10)[c]


# Les colonnes d'un tableau, et les options qui le font lire pour d pixels.
DISPOSITIONS = {
    "étiquette en dernier": (lambda x, c: [x, c], lambda d: ["derniere", None]),
    "cases en premier": (lambda x, c: [cases(c), x], lambda d: ["1-10", None]),
    "cases en dernier": (lambda x, c: [x, cases(c)], lambda d: [f"{d + 1}-{d + 10}", None]),
    "numéro, étiquette": (lambda x, c: [NUMEROS, c, x], lambda d: [2, f"3-{d + 2}"]),
    "étiquette, numéro": (lambda x, c: [c, NUMEROS, x], lambda d: [1, f"3-{d + 2}"]),
    "numéro en dernier": (lambda x, c: [c, x, NUMEROS], lambda d: [1, f"2-{d + 1}"]),
    "numéro mêlé": (lambda x, c: [NUMEROS * 7 % N, x, c], lambda d: [d + 2, f"2-{d + 1}"]),
}
GENRES = ["chiffres", "gris", "bruit", "binaires", "fond bruité", "de 0 à 7", "de 0 à 16"]


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("disposition", DISPOSITIONS)
def test_refuse_puis_tranche(ecrire, images, c, relit, refuse, genre, disposition):
    x, (colonnes, options) = images[genre], DISPOSITIONS[disposition]
    chemin, (etiquette, pixels) = ecrire(*colonnes(x, c)), options(x[0].size)
    refuse(chemin, "ambigu.*(--etiquette|--pixels)")
    if pixels:
        refuse(chemin, "--pixels", etiquette=etiquette)
    relit(chemin, x * 255 if genre == "binaires" else x, c, etiquette=etiquette, pixels=pixels)


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("trie", [False, True])
def test_l_etiquette_en_premier_se_passe_d_option(ecrire, images, c, relit, genre, trie):
    ordre = np.argsort(c) if trie else NUMEROS
    x, c = images[genre][ordre], c[ordre]
    relit(ecrire(c, x), x * 255 if genre == "binaires" else x, c)


@pytest.mark.parametrize("genre", GENRES)
def test_sans_etiquette(ecrire, images, refuse, genre):
    refuse(ecrire(images[genre]), "ambigu.*--etiquette")


@pytest.mark.parametrize("genre", ["chiffres", "fond bruité", "de 0 à 7"])
def test_une_petite_etiquette_n_est_pas_un_pixel(ecrire, images, c, refuse, genre):
    groupe, x = c[::-1], images[genre]
    refuse(ecrire(groupe, c % 3, x), "colonne 2 ressemble à des étiquettes")
    refuse(ecrire(groupe, x, c % 3), f"colonne {x[0].size + 2} ressemble à des étiquettes")


def test_des_fractions_ne_ressemblent_pas_a_des_etiquettes(ecrire, c, relit):
    x = np.column_stack([c[::-1], np.full(N, 200), np.roll(c, 1)])
    relit(ecrire(c, x / 255), x, c)


def test_un_pixel_de_moins_qu_une_image_carree(ecrire, images, c, relit):
    x = images["chiffres"][:, :11, :13]
    relit(ecrire(c, x), x, c)


def test_le_refus_nomme_le_doute(ecrire, images, c, refuse):
    x, binaires = images["gris"], images["binaires"]
    refuse(ecrire(x, c), "colonne 1 ne ressemble pas.*colonne 65")
    refuse(ecrire(binaires, cases(c)), "colonnes 161-170 semblent coder une classe")
    refuse(ecrire(cases(c), x), "colonnes 1-10 semblent coder une classe")
    refuse(ecrire(NUMEROS[:8], c[:8], x[:8]), "colonne 1 semble numéroter")
    refuse(ecrire(NUMEROS % 5, x, c), "colonne 66 ressemble à des étiquettes, autant")
    refuse(
        ecrire(c % 2, images["chiffres"].reshape(N, -1)[:, 1:] > 60), "196 colonnes font une image"
    )
    refuse(ecrire(x / 255, c), "colonne 65, un pixel vaut 7.*colonne 1 a été prise.*--etiquette")


@pytest.mark.parametrize("d", [8, 64])
def test_un_arff_entier_n_est_pas_dit_tronque(ecrire, images, c, relit, refuse, d):
    x = images["gris"].reshape(N, -1)[:, :d]
    attributs = "".join(f"@attribute p{j} real\n" for j in range(d))
    entete = f"% gris\n@relation a\n{attributs}@attribute class {{0,1,2,3,4,5,6,7,8,9}}\n@data"
    chemin = ecrire(x, c, entete=entete)
    refuse(chemin, "ambigu")
    relit(chemin, x, c, etiquette="dernière")


@pytest.mark.parametrize("titre", ["Chiffres", "Classe,3B" + "," * 63])
def test_un_titre_ne_nomme_pas_l_etiquette(ecrire, images, c, refuse, titre):
    refuse(ecrire(images["gris"], c, entete=titre), "ambigu")


def test_l_option_l_emporte_sur_l_entete(ecrire, c):
    chemin = ecrire(c % 2, NUMEROS % 7, NUMEROS % 9, c, entete="classe,a,b,Catégorie")
    jeu = lire_jeu(chemin, etiquette="categorie", pixels="2-3")
    assert (jeu.d, jeu.etiquettes.tolist()) == (2, c.tolist())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        *(({"etiquette": e}, "un numéro de 1 à 65") for e in (0, -1, 66, "3-2", "nom", "")),
        ({"etiquette": "60-65"}, "ligne 1, il faut un seul 1"),
        ({"etiquette": 65, "pixels": "1-65"}, "colonne 65 est parmi les pixels"),
    ],
)
def test_option_fautive(ecrire, images, c, refuse, options, cause):
    refuse(ecrire(images["gris"], c), cause, **options)


@pytest.mark.parametrize(
    "numeros",
    [NUMEROS[:30] * 7 % 31, NUMEROS[:30][::-1], NUMEROS[:5] + 1, NUMEROS % 20, NUMEROS // 3],
    ids=["mêlés", "décroissants", "rares", "repris", "répétés"],
)
def test_une_colonne_de_trop_pour_une_image_carree(ecrire, images, c, relit, refuse, numeros):
    x, c = images["gris"][: len(numeros)], c[: len(numeros)]
    refuse(ecrire(numeros, x, c), "ambigu.*--pixels", etiquette="derniere")
    refuse(ecrire(c, numeros, x), "ambigu.*--pixels", etiquette=1)
    relit(ecrire(c, numeros, x), x, c, etiquette=1, pixels="3-66")


@pytest.mark.parametrize("numeros", [NUMEROS % 100, NUMEROS[:12] * 5 % 12 + 1])
def test_des_numeros_devant_des_images_oblongues(ecrire, images, c, refuse, numeros):
    chemin = ecrire(numeros, images["bruit"][: len(numeros)], c[: len(numeros)])
    refuse(chemin, "colonne 1 semble numéroter", etiquette="derniere")


def test_quelques_etiquettes_de_1_a_10(ecrire, images, c, relit):
    relit(ecrire(c[:12] + 1, images["chiffres"][:12]), images["chiffres"][:12], c[:12] + 1)


def test_une_derniere_colonne_videe(ecrire, images, c, relit, refuse):
    def vider(chemin):
        chemin.write_text(chemin.read_text().replace("\n", ",\n"))
        return chemin

    x = images["gris"].reshape(N, -1)
    refuse(vider(ecrire(c, x[:, :-1])), "ambigu : sa colonne 65 est vide.*--pixels")
    refuse(vider(ecrire(images["bruit"])), "colonne 31, la cellule est vide", etiquette="derniere")
    relit(vider(ecrire(c, x)), x, c)
    relit(vider(ecrire(x, c)), x, c, etiquette=65)


def test_les_numeros_de_colonnes_de_pandas_ne_font_pas_une_image(ecrire, images, c, relit, refuse):
    x = images["gris"]
    chemin = ecrire(x, c, entete=",".join(map(str, [*range(64), 0])))
    refuse(chemin, "ambigu")
    relit(chemin, x, c, etiquette="derniere")


def test_le_premier_pixel_d_une_serie_peut_n_avoir_pas_de_numero(ecrire, images, c, relit):
    entete = "label,pixel," + ",".join(f"pixel.{j}" for j in range(1, 64))
    relit(ecrire(c, images["gris"], entete=entete), images["gris"], c)


@pytest.mark.parametrize("classes", [2, 10, 47])
def test_des_classes_a_tour_de_role_ne_numerotent_pas_les_lignes(ecrire, images, relit, classes):
    relit(ecrire(NUMEROS % classes, images["chiffres"]), images["chiffres"], NUMEROS % classes)
