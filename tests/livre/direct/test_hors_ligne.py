"""Le livre hors ligne, et le passage d'une édition à la suivante, sur un livre neuf."""

import json
import re
import shutil
import threading

import pytest
from playwright.sync_api import expect

from livre.commande.nouveau import creer
from livre.commande.serveur import Serveur
from outils.cellules import PATIENCE, bouton, cellules_de, executer
from outils.livres import Livre
from outils.pages_web import attendre_la_garde, couper

pytestmark = pytest.mark.long
PAGE, AUTRE = "cours/moyenne.html", "cours/variance.html"
TOUT, GARDE = "Garder tout le cours", "Tout le cours est gardé sur cet appareil."
LIRE = "import essai\nessai.EDITION"


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """Deux sites, dont diffèrent une page, un script et la bibliothèque."""
    dossier = tmp_path_factory.mktemp("editions")
    assert creer(dossier / "essai") is None
    livre = Livre(dossier / "essai")
    livre.ajouter("docs/conf.py", 'html_static_path, html_js_files = ["_static"], ["edition.js"]')
    for nom in ("ancienne", "nouvelle"):
        livre.ajouter("src/essai/__init__.py", f"EDITION = {nom!r}")
        livre.ajouter(f"docs/{AUTRE.replace('html', 'md')}", f"Voici l'édition {nom}.")
        livre.ecrire("docs/_static/edition.js", f"window.edition = {nom!r};")
        livre.reussir()
        shutil.copytree(livre.html, dossier / nom)
    return dossier / "ancienne", dossier / "nouvelle"


def sommes(site):
    fichiers = json.loads((site / "edition.json").read_text("utf-8"))["fichiers"]
    return {nom: somme for nom, (somme, *_) in fichiers.items()}


def edition_de(page):
    """Celle de son texte, de son script et de son Python, qui doivent s'accorder."""
    page.goto(AUTRE)
    texte = re.findall(r"édition (ancienne|nouvelle)", page.content())[-1]
    python = executer(cellules_de(page)[0], LIRE).strip("'")
    assert texte == page.evaluate("edition") == python
    return texte


def test_une_edition_remplace_l_autre_sans_s_y_meler(visiter, editions):
    ancienne, nouvelle = editions
    hote, page = visiter(ancienne)
    page.goto(PAGE)
    assert executer(cellules_de(page)[0], "6 * 7") == "42"
    attendre_la_garde(page)
    couper(hote, page)
    assert edition_de(page) == "ancienne"  # une page jamais ouverte
    onglet = page.context.new_page()
    onglet.goto(PAGE)
    script = onglet.locator("script[src*='edition.js']").evaluate("script => script.src")

    # La liaison tombe au milieu de la mise à jour : l'ancienne édition reste entière.
    hote.dossier, hote.pannes = nouvelle, {"bibliotheque": None}
    hote.envois.clear()
    page.goto(AUTRE)
    assert page.evaluate("edition") == "nouvelle"
    assert "ancienne" in onglet.evaluate("a => fetch(a).then(r => r.text())", script)
    couper(hote, page)
    assert edition_de(page) == "ancienne"

    hote.pannes = {}
    assert edition_de(page) == "nouvelle"
    attendre_la_garde(page)
    changes = {nom for nom, _ in sommes(nouvelle).items() - sommes(ancienne).items()}
    assert set(hote.envois) - {"edition.json", "relais.js"} == changes
    assert 3 <= len(changes) < len(sommes(nouvelle)) / 4
    assert onglet.evaluate("a => fetch(a).then(r => r.status)", script) == 409
    assert "Rechargez" in executer(cellules_de(onglet)[-1])

    couper(hote, page)
    assert edition_de(page) == "nouvelle"
    page.goto(PAGE)
    expect(cellules_de(page)[0].locator(".cm-content")).to_have_text("6 * 7", timeout=PATIENCE)
    cles = (
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(r => r.url)"
    )
    gardes = {adresse.split("/")[-1] for adresse in page.evaluate(cles)}
    assert gardes <= {"etat", *sommes(nouvelle).values()}


def test_un_hebergeur_en_retard_d_un_fichier_ne_mele_pas_les_editions(visiter, editions):
    ancienne, nouvelle = editions
    hote, page = visiter(ancienne)
    page.goto(PAGE)
    bouton(page, TOUT).click()
    attendre_la_garde(page)
    script = "_static/edition.js"
    hote.dossier, hote.pannes = nouvelle, {script: (ancienne / script).read_bytes()}
    page.goto(AUTRE)
    expect(page.locator("article")).to_contain_text("édition nouvelle")
    assert page.evaluate("window.edition") is None
    hote.pannes = {}
    page.reload()
    assert page.evaluate("window.edition") == "nouvelle"


def test_le_bouton_garde_tout_et_annonce_sa_taille(visiter, editions):
    hote, page = visiter(editions[0])
    page.goto("")
    page.evaluate("import('direct/page').then(() => {})")  # sur une page sans cellule aussi
    annonce = re.search(r"([\d,]+)\sMo", bouton(page, TOUT).text_content())[1]
    etat = page.locator(".hors-ligne [role=status]")
    hote.pannes["numpy.zip"] = 404
    avant = hote.octets
    bouton(page, TOUT).click()
    expect(etat).to_contain_text("erreur 404", timeout=PATIENCE)
    hote.pannes = {}
    bouton(page, TOUT).click()
    expect(etat).to_have_text(GARDE, timeout=PATIENCE)
    assert float(annonce.replace(",", ".")) == pytest.approx((hote.octets - avant) / 1e6, rel=0.1)

    couper(hote, page)
    page.goto(PAGE)
    expect(etat).to_have_text(GARDE)
    expect(bouton(page, TOUT)).to_have_count(0)
    assert executer(cellules_de(page)[0], "import numpy\nint(numpy.arange(5).sum())") == "10"


def test_un_hebergeur_qui_retouche_ses_pages_les_sert_quand_meme(visiter, editions):
    hote, page = visiter(editions[0])
    hote.pannes[f"livre/{AUTRE}"] = (editions[0] / AUTRE).read_bytes().replace(b"Voici", b"Voila")
    page.goto(PAGE)
    bouton(page, TOUT).click()
    expect(page.locator(".hors-ligne")).to_contain_text("n’a pas gardé tous", timeout=PATIENCE)
    page.goto(AUTRE)
    expect(page.locator("article")).to_contain_text("Voila")


def test_le_relais_se_retire_d_un_site_qui_refuse_le_cache(visiter, editions):
    hote, page = visiter(editions[0])
    page.goto(PAGE)
    bouton(page, TOUT).click()
    attendre_la_garde(page)
    hote.cache, hote.pannes = "no-store", {PAGE: b"<p>Un brouillon"}
    page.reload()
    expect(page.locator("body")).to_have_text("Un brouillon")
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(r => r.length)") == 0


def test_sous_make_serve_rien_n_est_garde(visiter, editions):
    _, page = visiter(editions[0])
    with Serveur(editions[0], 0) as serveur:
        threading.Thread(target=serveur.serve_forever, daemon=True).start()
        page.goto(serveur.adresse + PAGE)
        assert executer(cellules_de(page)[0]) == "12.14"
        serveur.shutdown()
    assert not page.context.service_workers
    expect(bouton(page, TOUT)).to_have_count(0)


def test_un_navigateur_qui_refuse_le_relais_execute_quand_meme(visiter, editions):
    _, page = visiter(editions[0], service_workers="block")
    page.goto(PAGE)
    assert executer(cellules_de(page)[0]) == "12.14"
    bouton(page, TOUT).click()
    expect(page.locator(".hors-ligne")).to_contain_text("Ce navigateur refuse de garder le cours.")
