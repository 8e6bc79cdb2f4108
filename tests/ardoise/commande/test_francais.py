import re

import pytest

ANGLAIS = re.compile(
    r"\b(usage|error|missing|invalid|such|try|show|default|required|requires|commands?|args|"
    r"value|did|got|the|is|not|does|text|integer|file)\b",
    re.IGNORECASE,
)


@pytest.mark.parametrize(
    ("ligne", "code", "extrait"),
    [
        ("", 2, "Commandes :"),
        ("--", 2, "il manque la commande"),
        ("--help", 0, "Utilisation : ardoise COMMANDE"),
        ("--version", 0, "ardoise, version"),
        ("cout -h", 0, "Affiche cette aide."),
        ("blocs --aide", 0, "Options :"),
        ("entrainer --help", 0, "[par défaut : 64]"),
        ("coût", 2, "Vouliez-vous dire 'cout' ?"),
        ("entrainer", 2, "il manque l'option '--sortie'"),
        ("cout --tesa", 2, "l'option '--tesa' n'existe pas"),
        ("cout --jeu", 2, "demande une valeur"),
        ("cout --jeu=", 2, "le chemin est vide"),
        ("cout --test=1", 2, "ne prend pas de valeur"),
        ("cout a b", 2, "argument en trop (a b)"),
        ("cout --graine x", 2, "attendu un entier"),
        ("cout --graine 0 --theta t.npz", 2, "choisissez"),
        ("cout --jeu rien", 1, "rien : fichier ou dossier introuvable"),
        ("cout --theta .", 1, "il faut un fichier"),
        ("cout --theta jeu.npz", 1, "il manque le tableau version"),
        ("entrainer --sortie t --lot 0", 2, "supérieur ou égal à 1"),
        ("entrainer --sortie t --pas nan", 2, "strictement positif"),
        ("entrainer --sortie t --jeu jeu.npz --neurones 9999999999", 1, "la limite"),
    ],
)
def test_tout_est_en_francais(ardoise, ligne, code, extrait):
    recu, sortie, erreurs = ardoise(ligne)
    assert recu == code
    assert extrait in (erreurs if code else sortie)
    assert not ANGLAIS.search(sortie + erreurs)
