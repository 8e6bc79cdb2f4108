"""Les figures interactives : à la souris, au clavier, et contre des valeurs calculées à part."""

import base64
import io
import math
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from ardoise import Architecture, Cout, mnist

PAGES = {
    "figure-reseau": "cours/6-cout.html",
    "figure-cout": "cours/6-cout.html",
    "figure-ajout": "cours/6-cout.html",
    "figure-pertes": "cours/8-descente.html",
}


def nombres(element):
    texte = element.inner_text().replace("\u202f", "").replace("−", "-").replace(",", ".")
    return [float(nombre) for nombre in re.findall(r"-?\d+(?:\.\d+)?", texte)]


def pixels(image):
    png = base64.b64decode(image.get_attribute("src").partition(",")[2])
    return np.asarray(Image.open(io.BytesIO(png)))[..., 1].ravel() / 255


def sortie_initiale(x):
    """Le réseau initial, écrit sans la bibliothèque."""
    hasard = np.random.default_rng(0)
    W1, W2 = (hasard.normal(0, math.sqrt(2 / m), (n, m)) for n, m in ((128, 784), (10, 128)))
    e = np.exp(W2 @ np.maximum(W1 @ x, 0))
    return e / e.sum()


@pytest.fixture
def animer(ouvrir):
    def animer(nom, **options):
        figure = ouvrir(f"{PAGES[nom]}#{nom}", **options).locator(f"figure:has(#{nom})")
        figure.locator(".animer button").press("Enter")
        expect(figure.locator(".scene :focus")).to_be_attached()
        return figure

    return animer


@pytest.mark.parametrize("nom", PAGES)
def test_rien_ne_se_charge_avant_le_clic_et_le_dessin_reste_imprimable(ouvrir, nom):
    page = ouvrir(f"{PAGES[nom]}#{nom}")
    figure = page.locator(f"figure:has(#{nom})")
    dessin, scene, bouton = (figure.locator(s) for s in (".only-light", ".scene", ".animer button"))
    recus = page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    assert re.findall(r"/figures/([\w.-]+)", " ".join(recus)) == ["chargeur.js"]
    bouton.click()
    expect(scene).to_be_visible()
    expect(dessin).to_be_hidden()
    page.emulate_media(media="print")
    assert (dessin.is_visible(), scene.is_visible(), bouton.is_visible()) == (True, False, False)
    page.emulate_media(media="screen")
    bouton.click()
    assert (dessin.is_visible(), scene.is_visible()) == (True, False)


def test_sans_javascript_il_reste_le_dessin(ouvrir):
    figure = ouvrir("cours/6-cout.html", java_script_enabled=False).locator("figure").first
    expect(figure.get_by_role("img", name="Une boîte couleur")).to_be_visible()
    expect(figure.locator("button")).to_be_hidden()


def test_une_figure_s_anime_sans_serveur(ouvrir, html):
    page = ouvrir("index.html")
    page.goto((html / "cours/6-cout.html").as_uri())
    page.get_by_role("button", name="Faire varier θ").click()
    expect(page.locator(".scene .nombre")).to_have_text("2,42")


def test_un_chargement_manque_se_dit_et_se_reessaie(ouvrir):
    page = ouvrir("cours/6-cout.html")
    page.route("**/*.donnees.js*", lambda route: route.abort(), times=1)
    bouton = page.get_by_role("button", name="Faire varier θ")
    bouton.click()
    expect(page.locator("figure:has(#figure-cout) [role=status]")).to_contain_text("Réessayez")
    bouton.click()
    expect(page.locator(".scene .nombre")).to_have_text("2,42")


def test_le_reseau_repond_a_l_image_montree(animer):
    figure = animer("figure-reseau")

    def controler(c):
        q = sortie_initiale(pixels(figure.locator(".entree img")))
        lues = np.reshape(nombres(figure.locator(".probabilites")), (10, 2))[:, 1]
        assert lues == pytest.approx(q, abs=0.0051)
        attendus = [c, q[c], -math.log(q[c])]
        assert nombres(figure.get_by_role("status").first) == pytest.approx(attendus, abs=0.0051)

    figure.page.keyboard.press("ArrowRight")
    controler(1)
    figure.get_by_role("radio", name="Un 7 manuscrit").click()
    controler(7)
    figure.get_by_role("radio", name="entraîné", exact=True).click()
    expect(figure.locator(".juste")).to_have_text("7 1,00")


def test_le_cout_suit_theta(animer):
    figure = animer("figure-cout")
    sortie, curseur = figure.locator(".nombre"), figure.get_by_role("slider")
    assert nombres(sortie) == [2.42]
    assert nombres(figure.locator(".vecteur")) == [0] * 4
    figure.page.keyboard.press("End")
    assert nombres(sortie) == pytest.approx([6.0e-4], rel=0.05)
    assert all(nombres(figure.locator(".vecteur")))
    expect(curseur).to_have_attribute("aria-valuetext", "après l’époque 30")
    figure.locator(".repere > svg").click()
    expect(curseur).to_have_value("15")
    assert 6e-4 < nombres(sortie)[0] < 0.1


def test_l_arg_min_apparait_se_deplace_et_disparait(animer):
    figure = animer("figure-ajout")
    annonce, fond = figure.locator(".annonce"), figure.locator(".fond")
    expect(annonce).to_contain_text("L’arg min est vide")
    expect(fond).to_be_hidden()
    figure.page.keyboard.press("Enter")
    expect(annonce).to_contain_text(
        f"arg min = {{0}}. Le coût y vaut {math.log(2):.3f}".replace("0.", "0,")
    )
    expect(fond).to_have_attribute("cx", "50%")
    figure.get_by_role("button", name="Ajouter un 1").click()
    expect(annonce).to_contain_text("{ln 2} ≈ {0,69}")
    assert nombres(annonce)[-1] == round(math.log(3) - 2 / 3 * math.log(2), 3)
    assert float(fond.get_attribute("cx")[:-1]) == pytest.approx(50 + 100 * math.log(2) / 8)
    figure.get_by_role("button", name="Retirer un 0").click()
    expect(annonce).to_contain_text("sans fin quand θ augmente")
    expect(fond).to_be_hidden()


def test_le_petit_jeu_n_est_jamais_vide_ni_trop_grand(animer):
    figure = animer("figure-ajout")
    for nom in ("Retirer un 0", "Retirer un 1"):
        figure.get_by_role("button", name=nom).press("Enter")
    assert nombres(figure.locator(".etiquettes")) == [1]
    figure.get_by_role("button", name="Ajouter un 0").focus()
    for _ in range(13):
        figure.page.keyboard.press("Enter")
    assert nombres(figure.locator(".etiquettes")) == [1] + [0] * 11
    expect(figure.locator(".annonce")).to_contain_text("{ln(1/11)} ≈ {−2,40}")


@pytest.fixture(scope="module")
def pertes():
    return Cout(mnist(), Architecture()).pertes(Architecture().initialiser(graine=0))


def test_chaque_barre_montre_ses_images(animer, pertes):
    figure = animer("figure-pertes", largeur=375, has_touch=True)
    vues = set()
    for geste in (
        lambda: figure.get_by_role("slider", name="Pertes").press("End"),
        lambda: figure.locator(".sensible > svg").click(position={"x": 60, "y": 50}),
        lambda: figure.locator(".sensible > svg").tap(),
    ):
        geste()
        gauche, droite = nombres(figure.locator(".curseur b").first)
        vues.add(gauche)
        effectif = np.sum((gauche <= pertes) & (pertes < droite))
        assert (nombres(figure.locator(".annonce").first) or [1])[0] == effectif
        temoins = figure.locator(".temoins li").all()
        assert len(temoins) == min(effectif, 6)
        for temoin in temoins:
            c, lue = nombres(temoin)
            perte = -math.log(sortie_initiale(pixels(temoin.locator("img")))[int(c)])
            assert gauche <= perte < droite
            assert lue == pytest.approx(perte, abs=0.0051)
    assert len(vues) == 3


def test_le_bruit_baisse_avec_la_taille_du_lot(animer, pertes):
    figure = animer("figure-pertes")
    curseur, annonce = figure.get_by_role("slider", name="Taille"), figure.locator(".annonce").last
    for geste in (lambda: curseur.press("ArrowRight"), curseur.click):
        geste()
        (B,), N = nombres(figure.locator(".curseur b").last), len(pertes)
        assert B > 1
        bruit = pertes.std() * math.sqrt((N - B) / (N - 1) / B)
        assert nombres(annonce)[-1] == pytest.approx(bruit, rel=0.25)
    curseur.press("End")
    assert nombres(annonce) == [100, 2.42, 0]
    assert (
        len(
            figure.locator(".lot").evaluate_all(
                "l => [...new Set(l.map(p => p.getAttribute('cx')))]"
            )
        )
        == 1
    )
    figure.get_by_role("radio", name="entraîné", exact=True).click()
    assert nombres(annonce)[1] == pytest.approx(6.0e-4, rel=0.05)
