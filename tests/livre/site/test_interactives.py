"""Un dessin animé a toujours les données du jour, et un bouton qui mène quelque part."""

import pytest

PAGE, SCRIPT = "docs/calcul.md", "docs/_static/figures/droite.js"
DESSIN = """
(droite)=
:::{dessin}
```{code-cell}
from IPython.display import SVG
SVG('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>')
```
Une droite.

alt: Une droite.
:::

```{code-cell}
:tags: [remove-cell]
from livre import animer
animer("droite", "Bouger <x>", pente=1 + 1)
```
"""


@pytest.fixture
def anime(mini):
    mini.ajouter("docs/conf.py", 'extensions.append("interactives")')
    mini.ajouter(PAGE, DESSIN)
    for nom in ("figures.css", "commandes.js", "repere.js", "boite.js"):
        mini.ecrire(f"docs/_static/figures/{nom}", "/* commun */")
    return mini


def test_les_donnees_et_leur_adresse_suivent_la_cellule(anime):
    def publie():
        anime.reussir()
        (bouton,) = [ligne for ligne in anime.page("calcul").split("\n") if "<button" in ligne]
        return bouton, (anime.html / "_static/figures/droite.donnees.js").read_text()

    anime.ecrire(SCRIPT, "/* droite */")
    bouton, donnees = publie()
    assert "Bouger &lt;x&gt;" in bouton
    assert '{"pente": 2}' in donnees
    anime.remplacer(PAGE, "pente=1 + 1", "pente=1 + 2")
    autre_bouton, donnees = publie()
    assert '{"pente": 3}' in donnees
    assert autre_bouton != bouton


def test_un_script_ou_un_dessin_absent_est_une_faute(anime):
    anime.remplacer(PAGE, "pente=1 + 1)", 'pente=1 + 1)\nanimer("courbe", "Bouger")')
    fautes = anime.echouer()
    assert anime.lieu(PAGE, 'animer("droite"') + "Il manque le script" in fautes
    assert anime.lieu(PAGE, 'animer("courbe"') + "« courbe » ne peut être animé" in fautes
