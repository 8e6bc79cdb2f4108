"""Le site construit, servi sous un sous-chemin à un Chromium qui ne joint aucun autre hôte."""

import pytest

from outils.hebergeur import Hebergeur


@pytest.fixture(scope="session")
def adresse(html):
    with Hebergeur(html) as hebergeur:
        yield hebergeur.adresse


@pytest.fixture
def ouvrir(navigateur, adresse):
    """Ouvre une page. Le test échoue si elle s'adresse ailleurs, ou si un script plante."""
    contextes, incidents = [], []

    def bloquer(route):
        incidents.append(route.request.url)
        route.abort()

    def ouvrir(chemin, largeur=1280, **options):
        # Ce qui passe par un service worker échappe à ``route``.
        options.setdefault("service_workers", "block")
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
