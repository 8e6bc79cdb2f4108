"""Tout ce que le site donne à lire ou à entendre, hors du code et des formules, est en français."""

import os
import subprocess
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

MOTS = set(Path(__file__).with_name("mots.txt").read_text("utf-8").split())
AUTRE_CHOSE = "script, style, pre, code, kbd, .math, .equation, .sig, [lang]:not([lang=fr])"
ATTRIBUTS = ("alt", "title", "aria-label", "placeholder")


def texte(html):
    page = BeautifulSoup(html, "html.parser")
    # Les termes anglais du lexique sont en italique, dans un tableau.
    for element in page.select(f"{AUTRE_CHOSE}, td em"):
        element.extract()
    libelles = [element.get(nom, "") for element in page.find_all() for nom in ATTRIBUTS]
    return "\n".join([page.get_text(" "), *libelles]).replace("’", "'")


@pytest.fixture(scope="module")
def inconnus(programme):
    def chercher(html):
        commande = [programme("hunspell"), "-d", "fr_FR", "-p", os.devnull, "-i", "utf-8", "-l"]
        variables = os.environ | {"LC_ALL": "C.UTF-8"}
        mots = subprocess.check_output(commande, input=texte(html), env=variables, encoding="utf-8")
        # Sans son élision ni sa ponctuation ; un nombre ou un symbole n'est pas un mot.
        nus = {mot.rpartition("'")[2].strip(".-") for mot in mots.split()}
        return {mot for mot in nus if len(mot) > 1 and not any(map(str.isdigit, mot))}

    return chercher


@pytest.fixture(scope="module")
def du_site(inconnus, html):
    pages = (page for page in html.rglob("*.html") if "_static" not in page.parts)
    return {str(page.relative_to(html)): inconnus(page.read_text("utf-8")) for page in pages}


def test_une_faute_est_vue_partout_sauf_dans_le_code(inconnus):
    page = '<p>L’aprentissage du résau <code>perte_moy</code></p><img alt="Une courbbe.">'
    assert inconnus(page) == {"aprentissage", "résau", "courbbe"}


def test_le_site_est_sans_faute(du_site):
    assert "cours/6-cout.html" in du_site
    fautes = {page: sorted(mots - MOTS) for page, mots in du_site.items() if mots - MOTS}
    assert not fautes, f"à corriger, ou à ajouter à tests/francais/mots.txt : {fautes}"
