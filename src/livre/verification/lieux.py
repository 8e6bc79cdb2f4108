"""Dit quelles lignes de _equations.py s'appliquent à quelles formules."""

from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import groupby

from livre.verification.controles import Controle, Lieu
from livre.verification.formules import Formule

Precision = tuple[bool, int]


def _serre(texte: str) -> str:
    return "".join(texte.split()).replace("’", "'").rstrip(".,")


def est_nominatif(lieu: Lieu) -> bool:
    """Ce lieu désigne-t-il une formule, plutôt que tout un passage ?"""
    return isinstance(lieu, str) or bool(lieu.latex)


def precision(lieu: Lieu, formule: Formule) -> Precision | None:
    """D'autant plus grande que le lieu serre la formule de près ; None s'il ne la contient pas."""
    if isinstance(lieu, str):
        return (True, len(formule.titres)) if lieu and lieu == formule.etiquette else None
    if not fnmatchcase(formule.page, lieu.page):
        return None
    if lieu.latex and _serre(lieu.latex) != _serre(formule.tapee):
        return None
    titres, profondeur = enumerate(formule.titres, 1), 0
    for cherche in lieu.titres:
        profondeur = next((rang for rang, t in titres if _serre(cherche) in _serre(t)), 0)
        if not profondeur:
            return None
    return est_nominatif(lieu), profondeur


def attribuer(
    controles: Sequence[Controle], formules: Iterable[Formule]
) -> Iterator[list[list[Controle]]]:
    """Pour chaque formule, les contrôles de ses lieux, du plus étroit au plus large.

    Une formule citée pour être dispensée de calcul ne l'est qu'une fois, la première : la même
    écriture peut être ici une hypothèse, et plus loin une conclusion.
    """
    servis: set[Controle] = set()
    for formule in formules:
        situes = [(p, c) for c in controles if (p := precision(c.lieu, formule))]
        situes.sort(key=lambda situe: situe[0], reverse=True)
        dispenses = [c for _, c in situes if c.statut != "calculée" and est_nominatif(c.lieu)]
        libre = [c for c in dispenses if c not in servis][:1]
        servis.update(libre)
        gardes = [(p, c) for p, c in situes if c in libre or c not in dispenses]
        yield [[c for _, c in groupe] for _, groupe in groupby(gardes, lambda situe: situe[0])]


def introuvable(lieu: Lieu) -> str:
    if isinstance(lieu, str):
        return f"Aucune équation ne porte l'étiquette « {lieu} », ou elle est déjà dispensée."
    if lieu.latex:
        return f"« {lieu} » n'est pas dans le livre, ou y est moins souvent que vous la citez."
    return f"« {lieu} » ne désigne aucun passage qui contienne une formule à contrôler."
