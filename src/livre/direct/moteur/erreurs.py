"""Une erreur, dite à un débutant : où elle est, ce qu'elle veut dire, puis le message de Python."""

import importlib
import linecache
import opcode
import re
import traceback
from dataclasses import dataclass, field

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
    RecursionError: "Une fonction s'appelle elle-même trop de fois, peut-être sans fin.",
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


@dataclass(frozen=True)
class Bibliotheque:
    """Le paquet du livre, et l'importation par laquelle ses cellules obtiennent chaque nom."""

    paquet: str = ""
    importations: dict[str, str] = field(default_factory=dict)

    def conseil(self, erreur: BaseException) -> list[str]:
        """Que faire, si cette erreur vient d'un nom qu'il suffit d'importer."""
        if type(erreur) is not NameError or not (nom := erreur.name):
            return []
        if nom in self.importations:
            importation = self.importations[nom]
        elif self.paquet and nom in self._noms_publics():
            importation = f"from {self.paquet} import {nom}"
        elif nom in (self.paquet, "math", "random", "time"):
            importation = f"import {nom}"
        else:
            return []
        return [f"Pour obtenir « {nom} », ajoutez en tête de la cellule : {importation}"]

    def _noms_publics(self) -> list[str]:
        noms = vars(importlib.import_module(self.paquet))
        return list(noms.get("__all__", noms))


def _auteur(erreur: BaseException) -> str:
    """Le paquet dont un « raise » a levé cette erreur ; rien si elle vient de Python lui-même."""
    trace = erreur.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    if not trace or trace.tb_frame.f_code.co_code[trace.tb_lasti] != opcode.opmap["RAISE_VARARGS"]:
        return ""
    return str(trace.tb_frame.f_globals.get("__name__")).partition(".")[0]


def _lieux(erreur: BaseException, rang: int) -> list[str]:
    lieux = [(f.f_code.co_filename, n) for f, n in traceback.walk_tb(erreur.__traceback__)]
    if isinstance(erreur, SyntaxError):
        lieux.append((erreur.filename or "", erreur.lineno or 1))
    lignes = []
    # Les appels internes des bibliothèques sont tus, et une récursion ne compte qu'une fois.
    for fichier, numero in dict.fromkeys(lieux):
        if cellule := re.fullmatch(FICHIER.format(r"(\d+)"), fichier):
            ailleurs = "" if int(cellule[1]) == rang + 1 else f" de la cellule {cellule[1]}"
            source = linecache.getline(fichier, numero).strip()
            lignes.append(f"Ligne {numero}{ailleurs} : {source[:200]}")
    return lignes[-6:]


def expliquer(erreur: BaseException, rang: int, bibliotheque: Bibliotheque) -> str:
    """Le texte à montrer pour une erreur survenue en exécutant la cellule de ce rang."""
    resume = traceback.TracebackException.from_exception(erreur).format_exception_only()
    message = "".join(ligne for ligne in resume if not ligne.startswith(" ")).strip()
    causes = _intrus(erreur) or [c for genre, c in CAUSES.items() if isinstance(erreur, genre)][:1]
    # Qui lève une erreur de lui-même en dit la cause ; la bibliothèque, en français.
    if (auteur := _auteur(erreur)) and auteur == bibliotheque.paquet and str(erreur):
        causes, message = [], str(erreur)
    elif auteur == "__main__" and not isinstance(erreur, AssertionError | SystemExit):
        causes = []
    message = message[:LONGUEUR] + "…" * (len(message) > LONGUEUR)
    return "\n".join([*_lieux(erreur, rang), *causes, *bibliotheque.conseil(erreur), message])
