"""La commande ``livre``."""

import sys
from pathlib import Path


def lancer() -> None:
    from livre.commande import construction, impression, veille

    mots = sys.argv[1:]
    if mots[0] == "serve":
        return veille.servir(Path("docs").resolve(), int(mots[2]))
    docs = Path(mots[1] if mots[1:] else "docs").resolve()
    sys.path.insert(0, str(docs.parent / "src"))
    sys.exit(not ((mots[0] == "html" or impression.polycopies(docs)) and construction.site(docs)))
