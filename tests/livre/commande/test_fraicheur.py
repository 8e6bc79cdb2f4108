"""Rien de périmé ne reste dans le site, et rien n'est exécuté pour rien."""

import json
import re
import signal
import subprocess
import time

import pytest

PAGE = "docs/calcul.md"


def test_une_retouche_honnete_se_publie_sans_noyau(mini):
    assert mini.reussir() == []
    mini.ecrire(f"{PAGE}~", "La sauvegarde d'un éditeur.")
    mini.ajouter(PAGE, "Une phrase de plus, à la [page #](bilan.md), pour le n° @(24).")
    mini.remplacer(PAGE, r"\frac{1}{N}\sum_{n=1}^{N}x^{(n)}", r"\sum_{k=1}^{N}\frac{x^{(k)}}{N}")
    assert mini.reussir() == []
    assert "page\xa02, pour le n°\xa024." in re.sub("<.*?>", "", mini.page("calcul"))


def test_les_donnees_changent_chaque_citation(mini):
    mini.reussir()
    assert "2\u202f333,33" in mini.page("index")
    mini.ecrire("src/notes.txt", "1000 2000 5000\n")
    assert sorted(mini.reussir()) == ["calcul", "doctests"]
    assert "2\u202f666,67" in mini.page("index")
    assert "Un total de 8\u202f000" in mini.page("index")
    assert len(list((mini.racine / "docs/_build/cache").iterdir())) == 1


@pytest.mark.long
def test_une_cellule_change_les_autres_pages(mini):
    mini.reussir()
    mini.remplacer(PAGE, "moyenne(notes())", "moyenne(notes()[1:])")
    assert mini.reussir() == ["calcul"]
    assert "3\u202f000,00" in mini.page("index")


@pytest.mark.long
def test_la_bibliotheque_s_ecarte_de_l_equation(mini):
    mini.remplacer("src/mini.py", "/ len(valeurs)", "* len(valeurs)")
    assert mini.lieu(PAGE, "$$") + "L'équation « moyenne »" in mini.echouer(fois=2)
    mini.remplacer("src/mini.py", "* len(valeurs)", "/ len(valeurs)")
    mini.reussir()


def test_une_equation_retouchee_est_recalculee(mini):
    mini.reussir()
    mini.remplacer(PAGE, r"\frac{1}{N}", "")
    assert "un membre vaut 3 et l'autre 9" in mini.echouer(fois=2)


@pytest.mark.long
def test_un_paquet_installe_relance_les_pages(mini, tmp_path):
    (tmp_path / "paquet-1.0.dist-info").mkdir()
    (tmp_path / "paquet-1.0.dist-info" / "RECORD").write_text("paquet.py,sha256=0,1")
    mini.variables["PYTHONPATH"] = str(tmp_path)
    assert "calcul" in mini.reussir()


@pytest.mark.long
def test_les_renvois_suivent_et_une_page_supprimee_disparait(mini):
    mini.ecrire("docs/avant.md", "# Avant\n")
    mini.remplacer("docs/index.md", "calcul\n", "avant\ncalcul\n")
    mini.reussir()
    assert "(2.1)" in mini.page("index")
    (mini.racine / "docs/avant.md").unlink()
    mini.remplacer("docs/index.md", "avant\n", "")
    mini.reussir()
    assert "(1.1)" in mini.page("index")
    assert not any(b"avant" in contenu for f, contenu in mini.site().items() if f.suffix == ".html")
    mini.remplacer(PAGE, " (moyenne)", "")
    assert mini.lieu("docs/index.md", "{eq}") + "Renvoi cassé" in mini.echouer(fois=2)


@pytest.mark.long
def test_une_construction_interrompue_ne_laisse_rien(mini, tmp_path):
    avant, signe = mini.site(), tmp_path / "commence"
    attente = "if not signe.exists():\n    signe.touch()\n    time.sleep(3)\nassert m < 0"
    entete = f"import pathlib, time\nsigne = pathlib.Path({str(signe)!r})"
    mini.ajouter(PAGE, f"```{{code-cell}}\n{entete}\n{attente}\n```")
    with subprocess.Popen(
        mini.commande, cwd=mini.racine, stdout=subprocess.DEVNULL
    ) as construction:
        while not signe.exists() and construction.poll() is None:
            time.sleep(0.05)
        construction.kill()
    assert construction.returncode == -signal.SIGKILL
    assert mini.site() == avant
    assert "assert m < 0" in mini.echouer()


@pytest.mark.long
def test_un_autre_noyau_python3_est_ignore(mini, tmp_path):
    noyau = tmp_path / "kernels" / "python3"
    noyau.mkdir(parents=True)
    (noyau / "kernel.json").write_text(json.dumps({"argv": ["false"], "display_name": "autre"}))
    mini.variables["JUPYTER_PATH"] = str(tmp_path)
    mini.ajouter(PAGE, "```{code-cell}\nimport sys\nprint(sys.executable)\n```")
    mini.reussir()
    assert mini.commande[0] in mini.page("calcul")


@pytest.mark.long
def test_une_valeur_s_ecrit_partout(mini):
    mini.ajouter("docs/_equations.py", "from livre import admettre, dans")
    mini.ajouter("docs/_equations.py", 'admettre(dans("calcul"), "Un essai.")')
    mini.ajouter(
        PAGE,
        "Prose @m, formule $a=@m$.\n\n$$b=@total$$\n\n| Case @m |\n|---|\n\n"
        "::::{pli} Pli @m\n:::{dessin}\n```{code-cell}\nfrom ardoise import figures\n"
        "figures.barres(notes(), 'n', 'note')\n```\nLégende @m.\n\nalt: Image @m.\n:::\n::::",
    )
    mini.reussir()
    page = mini.page("calcul")
    for endroit in ("Prose", "Case", "Pli", "Légende", 'alt="Image'):
        assert f"{endroit} 2\u202f333,33" in page
    assert "<mn>2</mn><mtext>\u2009</mtext><mn>333,33</mn>" in page
    assert "<mn>7</mn><mtext>\u2009</mtext><mn>000</mn>" in page
    assert "<title>1. Un total de 7 000" in page
    assert 'id="un-total-de-total"' in page
