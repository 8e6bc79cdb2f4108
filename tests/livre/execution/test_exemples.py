"""Les doctests d'un livre : chaque faute à sa ligne, et sans attendre les pages."""

PROPRIETE = '''
class Classe:
    @property
    def taille(self):
        """
        >>> Classe().taille
        9
        """
        return 8
'''


def test_chaque_faute_est_a_sa_ligne_et_les_pages_ne_sont_pas_attendues(mini):
    mini.remplacer("src/mini.py", "    4.0\n", "    5.0\n    >>> 1 / 0  # doctest: +SKIP\n")
    mini.ajouter("src/mini.py", PROPRIETE)
    mini.remplacer("README.md", "7.0", "8.0")
    mini.ajouter("README.md", "```python\nmoyenne([])\n```")
    # Cette page ne finit jamais, et n'a pas de délai.
    mini.ajouter("docs/calcul.md", "```{code-cell}\nimport signal\nsignal.pause()\n```")
    mini.ajouter("docs/conf.py", "nb_execution_timeout = -1")
    fautes = mini.echouer().splitlines()
    for fichier, extrait, message in [
        ("src/mini.py", "moyenne([4])", "donne 4.0, et non 5.0"),
        ("src/mini.py", "SKIP", "est sauté"),
        ("src/mini.py", "Classe().taille", "donne 8, et non 9"),
        ("README.md", "moyenne([7])", "donne 7.0, et non 8.0"),
        ("README.md", "```python", "ne serait pas exécuté"),
    ]:
        assert any(f.startswith(mini.lieu(fichier, extrait)) and message in f for f in fautes)


def test_un_module_qui_ne_se_charge_pas(mini):
    mini.ecrire("src/casse.py", '"""\n>>> 1\n1\n"""\n\ndef f(:\n')
    faute, _ = mini.echouer().splitlines()
    assert faute.startswith("src/casse.py:6 : Ce fichier ne se charge pas (SyntaxError")
