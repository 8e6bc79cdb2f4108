"""Les cellules en direct, dans Chromium. Démarrer Python coûte cher : un test en fait beaucoup."""

import gzip
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from outils.cellules import PATIENCE, bouton, cellules_de, ecrire, executer, imprime, resultat

LECON, LEGERE = "cours/6-cout.html", "cours/4-sortie.html"
AUTRES = ["1-jeu", "2-reseau", "3-probleme", "4-sortie", "5-perte", "7-gradient", "8-descente"]


def demandes_de(page):
    demandes = []
    page.context.on("request", lambda requete: demandes.append(requete.url))
    return demandes


def test_chaque_cellule_de_la_page_6_redonne_le_resultat_du_livre(ouvrir):
    page = ouvrir(LECON)
    cellules = cellules_de(page)
    assert len(cellules) == page.locator(".cell_input").count() > 10
    assert sum(map(bool, map(imprime, cellules))) >= len(cellules) - 2
    # À rebours, aucune ne profite d'un clic sur celles dont elle dépend.
    for cellule in reversed(cellules):
        assert executer(cellule) == imprime(cellule)
        expect(cellule.locator(".cell_output:visible")).to_have_count(0)


@pytest.mark.parametrize("nom", [*AUTRES, "annexe"])
def test_la_derniere_et_la_premiere_cellule_redonnent_le_resultat_du_livre(ouvrir, nom):
    premiere, *_, derniere = cellules_de(ouvrir(f"cours/{nom}.html"))
    assert imprime(derniere)
    for cellule in (derniere, premiere):
        assert executer(cellule) == imprime(cellule)


def test_un_etudiant_modifie_se_trompe_arrete_et_revient(ouvrir):
    page = ouvrir(LEGERE)
    premiere, seconde, *_, enonce, _ = cellules_de(page)
    demandes = demandes_de(page)

    ecrire(premiere, "import numpy as np\nz = np.arange(3)\nprint('somme')\nint(z.sum())")
    assert not any("pyodide" in demande for demande in demandes)
    page.keyboard.press("Shift+Enter")
    assert resultat(premiere) == "somme\n3"
    assert executer(seconde, "z * 2") == "array([0, 2, 4])"

    piege = "<script>document.title = 'pris'</script><img src=x onerror=alert(1)>"
    for code in (f'print("{piege}")', f'raise ValueError("{piege}")'):
        assert piege in executer(seconde, code)
        assert seconde.locator("script, img").count() == 0

    erreur = executer(seconde, "print('avant')\n1 / 0")
    assert erreur.startswith("avant\nLigne 2 : 1 / 0\nIl y a une division par zéro.")
    assert "sans fin" in executer(seconde, "def f(): f()\nf()")
    assert 20_000 < len(executer(seconde, "for n in range(10**5): print(n)")) < 20_100

    juste = "def mon_softmax(z):\n    e = np.exp(z - z.max())\n    return e / e.sum()\n"
    controle = "from ardoise.exercices import verifier\nverifier('softmax', mon_softmax)"
    assert executer(enonce).startswith("Pas encore")
    assert executer(enonce, juste + controle) == "Juste."

    ecrire(seconde, "while True: print('encore')")
    page.keyboard.press("Shift+Enter")
    expect(seconde.locator(".resultat")).to_contain_text("trop longue", timeout=PATIENCE)
    bouton(premiere, "Exécuter").click()
    expect(premiere.get_by_role("status")).to_have_text("En attente de la cellule 2…")
    bouton(seconde, "Arrêter").click()
    expect(seconde.get_by_role("status")).to_have_text("Arrêtée.")
    expect(bouton(seconde, "Exécuter")).to_be_focused()
    assert resultat(premiere) == "somme\n3"
    assert any("pyodide" in demande for demande in demandes)
    assert not any(demande.endswith((".gz", ".npy")) for demande in demandes)


def test_une_retouche_survit_au_rechargement_jusqu_a_sa_reinitialisation(ouvrir):
    page = ouvrir(LEGERE)
    cellule = cellules_de(page)[0]
    ecrire(cellule, "a = 'été <b>'")
    page.reload()
    expect(cellule.get_by_role("textbox")).to_have_text("a = 'été <b>'")
    bouton(cellule, "Réinitialiser").click()
    expect(cellule.get_by_role("textbox")).to_contain_text("softmax")
    bouton(cellule, "Reprendre mon code").click()
    expect(cellule.get_by_role("textbox")).to_have_text("a = 'été <b>'")
    bouton(cellule, "Réinitialiser").click()
    expect(bouton(cellule, "Reprendre mon code")).to_be_visible()
    page.reload()
    expect(cellule.locator(".cell_input pre")).to_contain_text("softmax")
    expect(bouton(cellule, "Réinitialiser")).to_have_count(0)


def test_axe_ne_trouve_rien_dans_des_cellules_en_service(ouvrir):
    page = ouvrir(LEGERE)
    premiere, seconde, *_ = cellules_de(page)
    executer(premiere, "for n in range(99): print(n, 'large' * 30)  # longue\nz = (1 / 0)")
    assert "dépend de la cellule 1" in executer(seconde, "def f(): return z")
    for largeur in (1280, 375):
        page.set_viewport_size({"width": largeur, "height": 900})
        assert page.evaluate("document.documentElement.scrollWidth") <= largeur
        for theme in ("light", "dark"):
            page.emulate_media(color_scheme=theme)
            bilan = Axe().run(page, context=".cell.direct")
            assert not bilan.violations_count, bilan.generate_report()


def test_avant_tout_clic_seule_une_petite_amorce_est_chargee(ouvrir, html):
    page = ouvrir(LECON)
    adresses = page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
    noms = {nom for a in adresses for nom in re.findall(r"_static/direct/[^?]+", a)}
    assert noms == {"_static/direct/amorce.js", "_static/direct/cellules.css"}
    assert sum(len(gzip.compress((html / nom).read_bytes())) for nom in noms) < 4000


def test_ni_les_figures_ni_le_papier_ni_une_page_sans_script_n_ont_de_bouton(ouvrir):
    page = ouvrir(LECON)
    assert page.locator("figure .commandes").count() == 0
    assert page.locator(".commandes:visible").count() > 0
    page.emulate_media(media="print")
    assert page.locator(".commandes:visible").count() == 0
    assert ouvrir(LECON, java_script_enabled=False).locator(".cell button").count() == 0


def test_depuis_le_disque_le_bouton_dit_quoi_faire(ouvrir, html):
    page = ouvrir(LEGERE)
    page.goto((html / LEGERE).as_uri())
    cellule = cellules_de(page)[0]
    bouton(cellule, "Exécuter").click()
    expect(cellule.get_by_role("status")).to_contain_text("make serve")
    expect(cellule.locator(".cell_output")).to_be_visible()
