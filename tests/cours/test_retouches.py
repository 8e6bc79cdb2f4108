"""Des retouches du vrai livre. Celles de la bibliothèque refont toute la construction."""

import re

import pytest

pytestmark = pytest.mark.long
LECON = "docs/cours/6-cout.md"


def sans_doctests(livre):
    """L'auteur a mis ses doctests d'accord avec sa retouche : aux pages de la voir."""
    for fichier in (livre.racine / "src").rglob("*.py"):
        texte = re.sub(r'(?s)\n *>>> .*?"""', '"""', fichier.read_text("utf-8"))
        fichier.write_text(texte, "utf-8")
    (livre.racine / "README.md").unlink()
    livre.ecrire("README.md", "")


def test_sans_1_sur_n(vrai):
    vrai.remplacer(LECON, r"=\frac{1}{N}\sum_{n=1}", r"=\sum_{n=1}")
    assert vrai.lieu(LECON, "$$") + "L'équation « cout »" in vrai.echouer()


def test_une_cellule_visible_qui_depend_d_une_cellule_cachee(vrai):
    page = "docs/cours/4-sortie.md"
    vrai.ajouter(page, "```{code-cell}\n:tags: [remove-cell]\nsecret = 1\n```")
    vrai.ajouter(page, "```{code-cell}\nsecret + 1\n```")
    vrai.ajouter(page, "```{code-cell}\n:tags: [remove-input]\nsecret + 2\n```")
    vrai.ajouter(page, "```{code-cell}\nimport livre\n```")
    fautes = vrai.echouer()
    for code in ("secret + 1", "secret + 2"):
        assert vrai.lieu(page, code) + "« secret » vient de la cellule" in fautes
    assert vrai.lieu(page, "import livre") + "Le lecteur n'a pas le module livre" in fautes


def test_une_autre_graine(vrai):
    vrai.remplacer(LECON, "initialiser(graine=0)", "initialiser(graine=1)")
    assert re.search(r"@cout vaut ici \d,\d\d, mais \d,\d\d dans cours/", vrai.echouer())


@pytest.mark.parametrize(
    ("fichier", "ancien", "nouveau", "page", "equation"),
    [
        ("cout.py", "(self.pertes(theta) / N)", "self.pertes(theta)", "6-cout", "cout"),
        ("parametres.py", ".reshape(-1)", ".T.reshape(-1)", "2-reseau", "vec"),
        ("parametres.py", "sorted(noms)", "sorted(noms, key=lambda n: n[8:])", "6-cout", "theta"),
    ],
    ids=["somme", "colonnes", "blocs-echanges"],
)
def test_une_bibliotheque_faussee(vrai, fichier, ancien, nouveau, page, equation):
    sans_doctests(vrai)
    vrai.remplacer(f"src/ardoise/{fichier}", ancien, nouveau)
    faute = rf"(?m)^docs/cours/{page}.md:\d+ : L'équation « {equation} » ne s'accorde pas"
    assert re.search(faute, vrai.echouer())


def test_une_autre_graine_par_defaut(vrai):
    """Le θ entraîné reste celui de la descente que montre la page, ou le livre le refuse."""
    sans_doctests(vrai)
    vrai.remplacer("src/ardoise/entrainement.py", "initialiser(graine=0)", "initialiser(graine=1)")
    assert re.search(r"8-descente.md:\d+ : L'affirmation « [^»]*theta_entraine", vrai.echouer())


def test_64_neurones(vrai):
    sans_doctests(vrai)
    vrai.remplacer("src/ardoise/reseau.py", "neurones: int = 128", "neurones: int = 64")
    *fautes, _ = vrai.echouer().splitlines()
    assert fautes
    for faute in fautes:
        motif = r"(.+):\d+ : L'affirmation « .+ » ne tient plus \(.* ligne (\d+)\)\."
        page, ligne = re.fullmatch(motif, faute).groups()
        lignes = vrai.lire(page).split("\n")
        assert lignes[int(ligne) - 1].startswith("affirmer(")
        lignes[int(ligne) - 1] = lignes[int(ligne) - 1].removeprefix("affirmer")
        vrai.ecrire(page, "\n".join(lignes))

    # Une fois ces phrases retirées du contrôle, tous les nombres suivent.
    vrai.reussir()
    assert "Les 50\u202f890 nombres" in vrai.page("cours/6-cout")
    for page in ("index", "cours/2-reseau", "cours/6-cout", "cours/7-gradient"):
        assert not re.search(r"101\D770|100\D352|98,14|>128<", vrai.page(page))
