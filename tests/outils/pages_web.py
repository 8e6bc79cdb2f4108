"""Le site construit, servi sous un sous-chemin à un Chromium qui ne joint aucun autre hôte."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Muet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def adresse(html):
    serveur = ThreadingHTTPServer(("127.0.0.1", 0), partial(Muet, directory=html.parent))
    threading.Thread(target=serveur.serve_forever, daemon=True).start()
    yield f"http://127.0.0.1:{serveur.server_port}/{html.name}/"
    serveur.shutdown()
    serveur.server_close()


@pytest.fixture
def ouvrir(navigateur, adresse):
    """Ouvre une page. Le test échoue si elle s'adresse ailleurs, ou si un script plante."""
    contextes, incidents = [], []

    def bloquer(route):
        incidents.append(route.request.url)
        route.abort()

    def ouvrir(chemin, largeur=1280, **options):
        contexte = navigateur.new_context(viewport={"width": largeur, "height": 900}, **options)
        contextes.append(contexte)
        contexte.route(lambda url: not url.startswith((adresse, "blob:", "file:")), bloquer)
        page = contexte.new_page()
        page.on("pageerror", incidents.append)
        page.goto(adresse + chemin)
        return page

    yield ouvrir
    for contexte in contextes:
        contexte.close()
    assert not incidents
