"""Les gestes d'un étudiant sur une cellule en direct : de vraies touches et de vrais clics."""

import re

from playwright.sync_api import expect

PATIENCE = 120_000


def cellules_de(page):
    page.evaluate("document.querySelectorAll('details').forEach(pli => pli.open = true)")
    return page.locator(".cell.direct").all()


def cellule(page, extrait, solution=False):
    """La première cellule dont le code affiché contient cet extrait."""
    for candidate in cellules_de(page):
        dans_une_solution = candidate.evaluate("c => c.closest('.solution') !== null")
        if dans_une_solution == solution and extrait in code_de(candidate):
            return candidate
    raise AssertionError(f"aucune cellule ne contient {extrait!r}")


def code_de(cellule):
    """Le code affiché, dans l'éditeur s'il est ouvert."""
    return "\n".join(cellule.locator(".cm-line, .cell_input pre").all_text_contents()).rstrip()


def bouton(cellule, nom):
    return cellule.get_by_role("button", name=nom)


def modifier(cellule):
    bouton(cellule, "Modifier").click()
    expect(cellule.locator(".cm-content")).to_be_focused(timeout=PATIENCE)


def ecrire(cellule, code):
    """Remplace le code touche par touche, en corrigeant l'indentation que l'éditeur propose."""
    modifier(cellule)
    clavier, derniere = cellule.page.keyboard, cellule.locator(".cm-line").last

    def ecart(ligne):
        return _retrait(derniere.text_content()) - _retrait(ligne)

    clavier.press("ControlOrMeta+a")
    clavier.press("Delete")
    lignes = [ligne.rstrip(" ") for ligne in code.rstrip().split("\n")]
    for rang, ligne in enumerate(lignes):
        if rang:
            clavier.press("Enter")
        if not ligne:
            continue
        while (trop := ecart(ligne)) > 0:
            clavier.press("Backspace")
        clavier.type(" " * -trop + ligne.lstrip(" "))
        trop = ecart(ligne)  # « else: » ou une parenthèse fermante déplace sa ligne
        for _ in range(abs(trop) // 4):
            clavier.press("Shift+Tab" if trop > 0 else "Tab")
    assert code_de(cellule) == "\n".join(lignes)


def _retrait(ligne):
    return len(ligne) - len(ligne.lstrip(" "))


def resultat(cellule):
    """Ce que la cellule affiche, une fois son exécution finie."""
    fin = re.compile("Exécutée|Erreur")
    expect(cellule.locator(".etat")).to_have_text(fin, timeout=PATIENCE)
    return cellule.locator(".resultat").text_content().rstrip()


def executer(cellule, code=None):
    if code:
        ecrire(cellule, code)
    bouton(cellule, "Exécuter").click()
    return resultat(cellule)


def verdict(cellule):
    resultat(cellule)
    return cellule.locator(".verdict").last.text_content()


def imprime(cellule):
    """Le résultat que donne le livre."""
    return "".join(cellule.locator(".cell_output pre").all_text_contents()).rstrip()
