"""Un enseignant suit « Écrire une page » à la lettre, dans un livre neuf."""

import re
import shutil

import pytest

from livre.commande.nouveau import creer
from outils.cellules import cellule, executer
from outils.livres import Livre


@pytest.mark.long
def test_l_exemple_du_guide_se_construit_et_se_corrige_dans_la_page(racine, tmp_path, visiter):
    guide = (racine / "docs/guide/ecrire.md").read_text("utf-8")
    blocs = re.findall(r"(?ms)^(`{3,})(\w+)\n(.*?)^\1$", guide)
    livre = Livre(tmp_path / "mon-cours")
    creer(livre.racine)
    livre.ecrire("docs/cours/mediane.md", "\n".join(t for _, genre, t in blocs if genre == "md"))
    livre.remplacer("docs/index.md", "cours/variance\n", "cours/variance\ncours/mediane\n")
    ((dossier, cible),) = re.findall(r"\$ cp -r (\S+) ~/mon-cours/(\S+)", guide)
    shutil.copytree(racine / dossier, livre.racine / cible / "correcteur")
    livre.ecrire(f"{cible}exercices.py", *(t for _, genre, t in blocs if genre == "text"))
    livre.reussir()
    for attendu in ("notes vaut 12,0", "Exercice 1", "À vous", "Juste."):
        assert attendu in livre.page("cours/mediane")

    _, page = visiter(livre.html)
    page.goto("cours/mediane.html")
    enonce = cellule(page, "def ma_mediane")
    code = 'def f(notes):\n    return sum(notes) / len(notes)\nverifier("mediane", f)'
    reponse = executer(enonce, f"from mon_cours.exercices import verifier\n{code}")
    assert reponse.startswith("Pas encore : c'est la moyenne.")
