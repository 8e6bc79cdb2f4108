"""Copie dans le site les fichiers des paquets npm : il ne demande rien à aucun autre hôte.

``RESSOURCES`` associe à un dossier de _static un dossier de node_modules et des motifs.
"""

import shutil
from pathlib import Path

from sphinx.application import Sphinx

from livre.socle import paquets

RESSOURCES = {
    "katex": ("katex/dist", "katex.min.css", "fonts/*.woff2"),
    "minisearch": ("minisearch/dist/umd", "index.js"),
    "polices": (
        "@ibm/plex-serif/fonts/split/woff2",
        "*-Regular-Pi.woff2",
        *(f"*-{style}-Latin1.woff2" for style in ("Regular", "Italic", "SemiBold")),
    ),
}


def copier_un_fichier(origine: Path, copie: Path) -> None:
    copie.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(origine, copie)


def copier(app: Sphinx) -> None:
    if app.builder.format != "html":
        return
    for destination, (paquet, *motifs) in RESSOURCES.items():
        origine = paquets.npm(paquet)
        for motif in motifs:
            for fichier in list(origine.glob(motif)) or [origine / motif]:  # absent : on échoue
                copie = Path(app.outdir, "_static", destination, fichier.relative_to(origine))
                copier_un_fichier(fichier, copie)


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", copier)
