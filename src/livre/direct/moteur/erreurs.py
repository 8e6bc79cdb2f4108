"""Une erreur, dite à un débutant : où elle est, ce qu'elle veut dire, puis le message de Python."""

import re
import traceback

FICHIER = "<cellule {}>"
LONGUEUR = 1500
# De la plus particulière à la plus générale.
CAUSES: dict[type[BaseException], str] = {
    IndentationError: "Cette ligne n'est pas alignée comme Python l'attend.",
    SyntaxError: "Python ne sait pas lire cette ligne.",
    UnboundLocalError: "Cette variable est lue avant d'avoir reçu une valeur.",
    NameError: "Ce nom n'est défini ni plus haut dans cette cellule, ni dans une précédente.",
    ModuleNotFoundError: "Ce module n'est pas disponible dans le navigateur.",
    ImportError: "Ce nom ne peut pas être importé.",
    ZeroDivisionError: "Il y a une division par zéro.",
    IndexError: "Cet indice ne convient pas ; les indices commencent à 0.",
    KeyError: "Cette clé n'est pas dans le dictionnaire.",
    AttributeError: "Cet objet n'a pas cet attribut.",
    TypeError: "Une valeur n'est pas du type attendu, ou les arguments ne sont pas les bons.",
    AssertionError: "Cette assertion est fausse.",
    RecursionError: "Une fonction s'appelle elle-même sans fin.",
    MemoryError: "Ce calcul demande plus de mémoire que le navigateur n'en donne.",
    OverflowError: "Un nombre est trop grand.",
    EOFError: "Une cellule ne lit pas le clavier : écrivez la valeur dans le code.",
    SystemExit: "Le code a demandé à quitter Python.",
}
# Ce qu'un téléphone, un traitement de texte ou un copier-coller glisse dans du code.
CARACTERES = {
    **dict.fromkeys("“”„", 'un guillemet courbe, à remplacer par le guillemet droit "'),
    **dict.fromkeys("«»", 'un guillemet français, à remplacer par le guillemet droit "'),
    **dict.fromkeys("‘’", "une apostrophe courbe, à remplacer par l'apostrophe droite '"),
    **dict.fromkeys("\xa0\u202f", "une espace insécable, à remplacer par une espace ordinaire"),
    **dict.fromkeys("−–—", "un tiret typographique, à remplacer par le signe - du clavier"),
    "×": "un signe de multiplication, à remplacer par *",
    "…": "des points de suspension, à remplacer par trois points",
}


def _intrus(erreur: BaseException) -> list[str]:
    """Le caractère sur lequel Python a buté, ou le faux guillemet d'un texte resté ouvert."""
    if not isinstance(erreur, SyntaxError):
        return []
    signes = [chr(int(code, 16)) for code in re.findall(r"U\+([0-9A-F]{4})", erreur.msg)]
    if erreur.msg.startswith("unterminated string"):
        signes = re.findall("[”’]", (erreur.text or "")[erreur.offset :])[-1:]
    return [f"Cette ligne contient {CARACTERES[s]}" for s in signes if s in CARACTERES]


def expliquer(erreur: BaseException, codes: list[str], rang: int) -> str:
    """Le texte à montrer pour une erreur survenue en exécutant la cellule de ce rang."""
    lieux = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(erreur.__traceback__)]
    if isinstance(erreur, SyntaxError):
        lieux.append((erreur.filename or "", erreur.lineno or 1))
    lignes = []
    # Les appels internes des bibliothèques sont tus, et une récursion ne compte qu'une fois.
    for fichier, numero in dict.fromkeys(lieux):
        if cellule := re.fullmatch(FICHIER.format(r"(\d+)"), fichier):
            ou = int(cellule[1]) - 1
            ailleurs = "" if ou == rang else f" de la cellule {ou + 1}"
            source = "".join(codes[ou].split("\n")[numero - 1 : numero]).strip()
            lignes.append(f"Ligne {numero}{ailleurs} : {source[:200]}")
    lignes = lignes[-6:]
    causes = [cause for genre, cause in CAUSES.items() if isinstance(erreur, genre)]
    lignes += _intrus(erreur) or causes[:1]
    resume = traceback.TracebackException.from_exception(erreur).format_exception_only()
    message = "".join(ligne for ligne in resume if not ligne.startswith(" ")).strip()
    return "\n".join([*lignes, message[:LONGUEUR] + "…" * (len(message) > LONGUEUR)])
