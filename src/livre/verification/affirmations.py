"""Une phrase citée par ``affirmer`` doit figurer dans sa page, et sa condition être vraie."""

import re

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.typing import ExtensionMetadata

from livre.execution.messages import Messages
from livre.socle import pages
from livre.socle.fautes import signaler
from livre.socle.pages import texte_de


def du_livre(env: BuildEnvironment) -> dict[str, list[str]]:
    """Les phrases de chaque page."""
    phrases: dict[str, list[str]] = vars(env)["affirmations_du_livre"]
    return phrases


def ligne_de(phrase: str, page: str) -> int | None:
    """Où commence la phrase, sans égard à la casse, aux retours à la ligne ni au gras."""
    motif = re.compile(r"[\s*]+".join(map(re.escape, phrase.split())), re.IGNORECASE)
    for morceau in pages.decouper(page):
        if morceau.genre != "code" and (lieu := motif.search(morceau.texte)):
            return morceau.ligne + morceau.texte.count("\n", 0, lieu.start())
    return None


def controler(app: Sphinx, messages: Messages) -> None:
    phrases = vars(app.env)["affirmations_du_livre"] = {}
    for message in (m for m in messages if "phrase" in m):
        page, phrase = message["page"], message["phrase"]
        fichier = app.env.doc2path(page)
        phrases.setdefault(page, []).append(phrase)
        ligne = ligne_de(phrase, texte_de(app.env, page))
        if ligne is None:
            conseil = "Si elle a été récrite, citez-la de nouveau et revoyez sa condition."
            signaler(fichier, message["ligne"], f"« {phrase} » n'est plus dans la page. {conseil}")
        elif not message["vraie"]:
            condition = f"sa condition est à la ligne {message['ligne']}"
            signaler(fichier, ligne, f"L'affirmation « {phrase} » ne tient plus ({condition}).")


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("pages-executees", controler)
    return {}
