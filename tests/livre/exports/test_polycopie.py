"""Les deux PDF, relus par Poppler et comparés au site."""

import re
import subprocess
import sys
import unicodedata

import pytest
from bs4 import BeautifulSoup

pytestmark = [pytest.mark.long, pytest.mark.xdist_group("polycopie")]
EDITIONS = ("ardoise.pdf", "ardoise-corrige.pdf")
SOLUTION = r"""
:::{solution}
$$
a=b
$$ (secrete)
:::

D'après {eq}`secrete` et le [rapport](bilan.md), on a {eq}`suivante`.

$$
b=\moitie{a}
$$ (suivante)
"""


@pytest.fixture(scope="module")
def poppler(programme):
    programme("xelatex"), programme("latexmk")
    return lambda outil, *mots: subprocess.check_output([programme(outil), *mots], text=True)


@pytest.fixture(scope="module")
def pdf(poppler, copie_du_livre):
    """Imprimé dans une copie, où le site offre ensuite le polycopié."""
    livre = copie_du_livre()
    assert imprimer(livre).stderr == ""
    return livre.html.with_name("pdf")


@pytest.fixture(scope="module")
def textes(poppler, pdf):
    sans_le_pied = ("-x", "0", "-y", "0", "-W", "600", "-H", "775")
    return {nom: poppler("pdftotext", "-layout", *sans_le_pied, pdf / nom, "-") for nom in EDITIONS}


@pytest.fixture(scope="module")
def cours(html):
    pages = (page.read_text("utf-8") for page in sorted(html.glob("cours/*.html")))
    return BeautifulSoup("".join(pages), "html.parser")


def lettres(texte):
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", texte))


def phrases(elements):
    """Les passages de prose assez longs pour se reconnaître."""
    passages = (lettres(t) for e in elements for t in e.find_all(string=True, recursive=False))
    return {passage for passage in passages if len(passage) > 30}


@pytest.mark.parametrize("edition", EDITIONS)
def test_du_a4_en_francais_aux_figures_vectorielles(poppler, pdf, textes, edition):
    assert "(A4)" in poppler("pdfinfo", pdf / edition)
    assert not re.findall(r"Chapter|Contents|continue[sd]|Release|\?\?|@\w", textes[edition])
    assert "suite de la page précédente" not in textes[edition]
    # Le texte d'une figure ne se retrouve que si elle est vectorielle.
    assert "variation du biais" in textes[edition]
    assert "Crédits et licences" in textes[edition]
    assert "Écrire une page" not in textes[edition]


def test_le_corrige_ne_perd_rien_et_l_etudiant_que_les_solutions(textes, cours):
    tout = phrases(cours.select("article p, article summary"))
    solutions = phrases(cours.select(".solution p"))
    assert len(tout) > 200
    assert len(solutions) > 30
    etudiant, corrige = (lettres(textes[edition]) for edition in EDITIONS)
    assert not [phrase for phrase in tout if phrase not in corrige]
    assert {phrase for phrase in tout if phrase not in etudiant} == solutions


def test_les_numeros_sont_ceux_du_site(textes, cours):
    corrige = textes["ardoise-corrige.pdf"]
    numeros = [
        numero.text for numero in cours.select(".equation .numero") if numero.text[:1] == "("
    ]
    assert re.findall(r"(?m) {3}(\(\d+\.\d+\))$", corrige) == numeros
    figures = [numero.text.strip() for numero in cours.select(".caption-number")]
    assert re.findall(r"Figure\s[A-Z\d]\.[\d.]+", corrige) == figures
    assert re.search(r"\f\s*6 +Le coût sur tout le jeu", corrige)


@pytest.fixture
def imprimable(mini, poppler):
    mini.ajouter("docs/conf.py", 'project, polycopie_pages = "Ardoise", ["calcul"]')
    mini.ajouter("docs/conf.py", r'macros_latex = {r"\moitie": r"\frac{#1}{2}"}')
    return mini


def imprimer(livre, **options):
    commande = [sys.executable, "-m", "livre.commande", "pdf"]
    return subprocess.run(commande, cwd=livre.racine, capture_output=True, text=True, **options)


def test_de_l_impression_au_lien_perime(imprimable, poppler):
    livre, pdf = imprimable, imprimable.html.with_name("pdf")
    livre.ajouter("docs/calcul.md", SOLUTION)
    livre.ajouter("docs/_equations.py", "from livre import admettre")
    for etiquette in ("secrete", "suivante"):
        livre.ajouter("docs/_equations.py", f'admettre("{etiquette}", "Un essai.")')
    assert imprimer(livre).stderr == ""
    # Une solution retirée ne décale aucun numéro, et un lien vers une page omise reste lisible.
    etudiant, corrige = (poppler("pdftotext", pdf / nom, "-") for nom in EDITIONS)
    assert "D’après (1.2) du site et le rapport, on a (1.3)." in etudiant
    assert "D’après (1.2) et le rapport, on a (1.3)." in corrige

    livre.reussir()
    assert [fichier.name for fichier in livre.html.rglob("*.pdf")] == ["ardoise.pdf"]
    assert (livre.html / "ardoise.pdf").read_bytes() == (pdf / "ardoise.pdf").read_bytes()

    livre.ajouter("docs/calcul.md", f"Un 雪, et $\\text{{{'large' * 40}}}$.")
    livre.reussir()
    assert not list(livre.html.rglob("*.pdf"))
    avant, refus = (pdf / "ardoise.pdf").read_bytes(), imprimer(livre)
    assert refus.returncode == 1
    assert "Le caractère « 雪 » manque" in refus.stderr
    assert "Une ligne déborde" in refus.stderr
    assert (pdf / "ardoise.pdf").read_bytes() == avant


def test_un_projet_qui_n_est_pas_fait_comme_ce_cours(mini, poppler):
    """Un titre long et à protéger, pas de langue, des pages imbriquées ou sans numéro."""
    mini.remplacer("docs/conf.py", 'language = "fr"', 'project = "Électromagnétisme & optique"')
    trace = "```{code-cell}\nfrom ardoise import figures\nfigures.barres([1, 2], 'n', 'note')\n```"
    mini.ecrire(
        "docs/fille.md", f"# Fille\n\n:::{{dessin}}\n{trace}\nDeux barres.\n\nalt: Idem.\n:::"
    )
    mini.ajouter("docs/index.md", "```{toctree}\n:glob:\nannexe*\n```")
    for rang in range(27):
        mini.ecrire(f"docs/annexe{rang}.md", "# Annexe\n\nUn mot.")
    mini.ajouter("docs/annexe0.md", "```{toctree}\nfille\n```")
    assert imprimer(mini).stderr == ""
    texte = poppler("pdftotext", next(mini.html.glob("*.pdf")), "-")
    for attendu in ("& optique", "Figure B.1. Deux barres.", "Z-1", "AA-1"):
        assert attendu in texte
    assert "BB-1" not in texte


def test_une_page_fausse_n_est_pas_imprimee(imprimable):
    imprimable.remplacer("docs/calcul.md", r"\frac{1}{N}", "")
    assert "L'équation « moyenne »" in imprimer(imprimable).stderr
    assert not imprimable.html.with_name("pdf").exists()


def test_sans_tex_une_ligne_le_dit(mini):
    refus = imprimer(mini, env={"PATH": ""})
    assert refus.returncode == 1
    (ligne,) = refus.stderr.splitlines()
    assert "XeLaTeX" in ligne


def test_le_site_offre_le_polycopie_a_jour(pdf):
    assert 'href="../ardoise.pdf"' in (pdf.parent / "html/cours/6-cout.html").read_text("utf-8")


@pytest.mark.parametrize("edition", EDITIONS)
def test_aucune_feuille_n_est_presque_vide(textes, edition):
    feuilles = [[x for x in f.splitlines() if x.strip()] for f in textes[edition].split("\f")[1:-1]]
    assert [lignes for lignes in feuilles if len(lignes) < 5] == []
