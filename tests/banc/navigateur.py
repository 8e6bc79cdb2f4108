"""Les cellules en direct de la page 6, dans Chromium, du clic jusqu'au résultat affiché."""

import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from chrono import ligne
from playwright.sync_api import sync_playwright

SITE = Path(__file__).parents[2] / "docs" / "_build" / "html"
TOURS = 3
# Dans l'ordre des clics, chaque cellule étant reconnue à un extrait de son code.
CLICS = {
    "Premier résultat : démarrer Python, lire MNIST, le coût d'une image": "Cout(jeu[:1],",
    "La même cellule, une seconde fois": "Cout(jeu[:1],",
    "Coût sur tout MNIST, par `Cout`": "round(C(theta), 10)",
    "Coût sur tout MNIST, par la boucle en Python": "moyenne = sum(",
}
CHRONOMETRE = """cellule => new Promise(finir => {
    const etat = cellule.querySelector(".etat"), debut = performance.now();
    new MutationObserver(() => {
        if (/Exécutée|Erreur/.test(etat.textContent)) finir((performance.now() - debut) / 1000);
    }).observe(etat, {childList: true});
    cellule.querySelector("[name=executer]").click();
})"""


class Muet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def visite(playwright, adresse):
    """La durée de chaque clic, dans un navigateur neuf dont le cache est vide."""
    with playwright.chromium.launch(executable_path=shutil.which("chromium")) as chromium:
        page = chromium.new_page()
        page.goto(adresse)
        for extrait in CLICS.values():
            cellule = page.locator(".cell.direct", has_text=extrait)
            yield cellule.evaluate(CHRONOMETRE)
            obtenu, attendu = (
                cellule.locator(sortie).text_content().strip()
                for sortie in (".resultat", ".cell_output")
            )
            assert obtenu == attendu, f"{extrait} : {obtenu}, au lieu de {attendu}"


def mesurer():
    if not SITE.exists() or not shutil.which("chromium"):
        sys.exit("Il faut Chromium, et le site que construit make html.")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Muet, directory=SITE)) as serveur:
        threading.Thread(target=serveur.serve_forever, daemon=True).start()
        adresse = f"http://127.0.0.1:{serveur.server_port}/cours/6-cout.html"
        with sync_playwright() as playwright:
            visites = [list(visite(playwright, adresse)) for _ in range(TOURS)]
        serveur.shutdown()
    for nom, durees in zip(CLICS, zip(*visites, strict=True), strict=True):
        yield ligne(nom, median(durees))
