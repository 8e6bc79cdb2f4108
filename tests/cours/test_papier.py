"""La leçon imprimée par le navigateur, et le code sur un téléphone et dans les deux thèmes."""

import io
import re
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from ardoise import couleurs


@pytest.mark.parametrize("theme", ["light", pytest.param("dark", marks=pytest.mark.long)])
def test_les_plis_s_impriment_et_les_solutions_ouvertes(ouvrir, programme, tmp_path, theme):
    page = ouvrir("cours/6-cout.html", color_scheme=theme)
    page.locator(".encadre .solution > summary").click()
    titres = [
        " ".join(t.split()) for t in page.locator("article :is(h2, .titre)").all_inner_texts()
    ]
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    texte = subprocess.check_output([programme("pdftotext"), tmp_path / "page.pdf", "-"], text=True)
    suivi = " ".join(texte.split())
    assert "inégalité de Jensen" in suivi
    # Le dessin d'un pli, un histogramme, couvre d'encre une bonne part de sa feuille.
    (rang,) = (str(n) for n, f in enumerate(texte.split("\f"), 1) if "Le trait marque" in f)
    feuille = ["pdftoppm", "-r", "30", "-f", rang, "-l", rang, tmp_path / "page.pdf"]
    pixels = np.asarray(Image.open(io.BytesIO(subprocess.check_output(feuille))))
    assert (pixels == ImageColor.getrgb(couleurs.ENCRE)).all(axis=2).sum() > 300
    assert "infiniment peu" in suivi
    assert re.findall(r"\b(?:Indice|Solution)\b", suivi) == ["Solution"]
    fins = [" ".join(feuille.strip().rpartition("\n")[2].split()) for feuille in texte.split("\f")]
    assert not set(filter(None, fins)) & set(titres)
    assert page.locator("details.pli[open]").count() == 0


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_les_dessins_n_attendent_pas_l_impression_pour_se_charger(ouvrir, theme):
    """Un navigateur n'attend pas une image demandée à ce moment-là : il imprime un blanc."""
    page = ouvrir("cours/6-cout.html", color_scheme=theme)
    page.locator(".encadre .solution > summary").click()
    dessins = page.locator("img.only-light").all()
    assert len(dessins) > 3
    for dessin in dessins:
        expect(dessin).not_to_have_js_property("naturalWidth", 0)


def test_le_code_garde_sa_hauteur_dans_les_deux_themes(ouvrir):
    page, hauteurs = ouvrir("cours/6-cout.html"), []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        hauteurs.append(page.locator("article pre").evaluate_all("l => l.map(e => e.offsetHeight)"))
    assert hauteurs[0] == hauteurs[1]


def test_les_tableaux_du_terminal_tiennent_dans_un_telephone(ouvrir):
    page = ouvrir("reference/commande.html", 375)
    sorties = page.locator(".cell_output pre").all_inner_texts()
    rangees = [x for sortie in sorties for x in sortie.splitlines() if re.search(r"\d {2,}\d", x)]
    colonnes = page.locator(".cell_output pre").first.evaluate(
        """pre => {
          const regle = document.createElement("span");
          regle.textContent = "0".repeat(400);
          pre.replaceChildren(regle);
          const lignes = [...regle.getClientRects()].map(ligne => ligne.width);
          return Math.round(400 * lignes[0] / lignes.reduce((a, b) => a + b));
        }"""
    )
    assert 30 < max(map(len, rangees)) <= colonnes
