"""L'éditeur d'une cellule reçoit toutes les touches, de tous les claviers."""

import string

import pytest
from playwright.sync_api import expect

from outils.cellules import PATIENCE, bouton, cellule, cellules_de, code_de, ecrire

pytestmark = pytest.mark.long

PAGE, ENONCE = "cours/1-jeu.html", "def en_vecteur"
ALT, CTRL, MAJ = 1, 2, 8
# La rangée des chiffres d'un clavier AZERTY. Sous Windows, AltGr se présente comme Ctrl+Alt.
AZERTY = [
    *((signe, f"Digit{n % 10}", 48 + n % 10, 0) for n, signe in enumerate("&é\"'(-è_çà", 1)),
    *((str(n), f"Digit{n}", 48 + n, MAJ) for n in range(10)),
    *((s, f"Digit{n % 10}", 48 + n % 10, CTRL | ALT) for n, s in enumerate("~#{[|`\\^@", 2)),
    ("]", "Minus", 219, CTRL | ALT),
    ("}", "Equal", 187, CTRL | ALT),
    ("/", "Period", 191, MAJ),
]
WINDOWS = "Object.defineProperty(navigator, 'platform', {value: 'Win32'})"


def test_chaque_touche_arrive_a_l_editeur(ouvrir):
    page = ouvrir(PAGE)
    page.evaluate(WINDOWS)
    page.evaluate("addEventListener('keydown', touche => window.enfoncee = touche, true)")
    # Ce réglage de Sphinx fait tourner les pages avec les flèches.
    page.evaluate("DOCUMENTATION_OPTIONS.NAVIGATION_WITH_KEYS = true")
    enonce, clavier = cellule(page, ENONCE), page.context.new_cdp_session(page)
    ecrire(enonce, f"x / 255  # {string.punctuation}{string.ascii_letters}")
    ecrire(enonce, "#")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    for signe, touche, numero, avec in AZERTY:
        frappe = {"key": signe, "code": touche, "windowsVirtualKeyCode": numero, "modifiers": avec}
        clavier.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **frappe})
        # Comme le système, qui n'écrit le caractère que si la page n'a pas retenu la touche.
        if not page.evaluate("enfoncee.defaultPrevented"):
            clavier.send("Input.dispatchKeyEvent", {"type": "char", "text": signe})
        clavier.send("Input.dispatchKeyEvent", {"type": "keyUp", **frappe})
    # Une touche morte ouvre une composition, que la lettre suivante conclut.
    morte = {"type": "rawKeyDown", "key": "Dead", "code": "BracketLeft"}
    clavier.send("Input.dispatchKeyEvent", {**morte, "windowsVirtualKeyCode": 229})
    clavier.send("Input.imeSetComposition", {"text": "^", "selectionStart": 1, "selectionEnd": 1})
    clavier.send("Input.insertText", {"text": "ê"})
    page.keyboard.type("/")
    expect(enonce.locator(".cm-content")).to_have_text(f"#{''.join(t[0] for t in AZERTY)}ê/")
    assert page.url.endswith(PAGE)


def test_l_editeur_indente_sans_retenir_le_clavier(ouvrir):
    page = ouvrir(PAGE)
    enonce = cellule(page, ENONCE)
    ecrire(
        enonce,
        "def f(a):\n    if a:\n        b = [\n          1,\n        ]\n\n    else:\n        b\nf",
    )
    ecrire(enonce, "if True:")
    for touche in ("Enter", "a", "Enter", "b", "Tab", "Escape"):
        page.keyboard.press(touche)
    expect(bouton(enonce, "Exécuter")).to_be_focused()
    for _ in range(3):
        page.keyboard.press("Shift+Tab")
    expect(enonce.get_by_role("textbox")).to_be_focused()
    page.keyboard.press("Tab")
    expect(bouton(enonce, "Réinitialiser")).to_be_focused()
    assert code_de(enonce) == "if True:\n    a\n        b"


def test_l_editeur_nomme_les_caracteres_que_python_refusera(ouvrir):
    enonce = cellule(ouvrir(PAGE), ENONCE)
    ecrire(enonce, 'a\xa0= “b\nc = "l’été\xa0!", f"l’{a}"  # l’autre')
    noms = enonce.locator(".intrus").evaluate_all("signes => signes.map(s => s.title)")
    assert [nom.split(",")[0] for nom in noms] == ["une espace insécable", "un guillemet courbe"]


def test_sur_un_telephone_on_ecrit_la_ou_l_on_touche_sans_attendre_l_editeur(ouvrir):
    page = ouvrir(PAGE, largeur=375, has_touch=True, is_mobile=True)
    enonce, retenues = cellule(page, ENONCE), []
    page.route("**/editeur.js*", lambda route: retenues.append(route))
    with page.expect_request("**/editeur.js*"):
        enonce.locator("pre").get_by_text("def", exact=True).tap(position={"x": 1, "y": 5})
    page.keyboard.type("a / 2 ")
    retenues[0].continue_()
    expect(enonce.locator(".cm-content")).to_be_focused(timeout=PATIENCE)
    page.keyboard.type("puis ")
    assert f"\na / 2 puis {ENONCE}" in code_de(enonce)


# Le bord gauche de chaque rangée que forme à l'écran le texte d'une ligne, sans ses espaces.
RANGEES = """lignes => lignes.map(ligne => {
    const textes = document.createTreeWalker(ligne, NodeFilter.SHOW_TEXT), gauches = new Map();
    for (let t; t = textes.nextNode();) for (const { index } of t.data.matchAll(/\\S/g)) {
        const signe = new Range();
        signe.setStart(t, index);
        signe.setEnd(t, index + 1);
        const { top, left } = signe.getBoundingClientRect();
        if (!gauches.has(Math.round(top))) gauches.set(Math.round(top), left);
    }
    return [...gauches.values()];
})"""


def test_une_ligne_repliee_garde_son_indentation(ouvrir):
    page = ouvrir("cours/9-atelier.html", largeur=375)
    ecrire(cellules_de(page)[0], "if a:\n    if b:\n        " + "mot, " * 12)
    for lignes in (".cm-line", ".direct .ligne"):
        repliees = [r for r in page.locator(lignes).evaluate_all(RANGEES) if len(r) > 1]
        assert repliees
        assert all(min(suite) > debut for debut, *suite in repliees)
