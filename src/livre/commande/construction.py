"""Construit le livre à l'écart, et ne le publie que s'il est sans faute."""

import os
import shutil
import sys
import traceback
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock

from livre.socle import empreintes

ECHEC = "Le livre n'est pas publié ; sa dernière version sans faute reste en place."


def construire(
    docs: Path, edition: str, constructeur: str, options: Sequence[str] = ()
) -> Path | None:
    """Le dossier neuf où Sphinx a écrit cette édition, ou None s'il a trouvé une faute."""
    from sphinx.application import Sphinx
    from sphinx.util.console import nocolor
    from sphinx.util.docutils import docutils_namespace, patch_docutils

    from livre.socle.fautes import Arret

    # Les pages déjà lues ne resservent qu'après un succès, et si seul du texte a changé depuis.
    chantier = docs / "_build" / "chantier" / edition
    temoin = chantier / empreintes.du_cadre(docs)
    sortie = chantier / "sortie"
    shutil.rmtree(sortie if temoin.exists() else chantier, ignore_errors=True)
    temoin.unlink(missing_ok=True)

    sources = empreintes.des_sources(docs)
    _ouvrir_le_cache(docs)
    nocolor()
    try:
        with patch_docutils(docs), docutils_namespace():
            app = Sphinx(
                *(docs, docs, sortie, chantier / "arbres", constructeur),
                status=None,
                warningiserror=True,
                tags=options,
            )
            app.build(force_all=True)
        reussie = not app.statuscode
    except Exception as erreur:
        if not isinstance(erreur.__cause__, Arret):
            traceback.print_exception(erreur)
        reussie = False

    if not _fermer_le_cache(docs) or empreintes.des_sources(docs) != sources:
        print("Les sources ont changé pendant la construction : relancez-la.", file=sys.stderr)
        return None
    if not reussie:
        return None
    temoin.touch()
    return sortie


def _ouvrir_le_cache(docs: Path) -> None:
    _fermer_le_cache(docs)  # celui d'une construction interrompue
    cache = empreintes.cache_du_calcul(docs)
    if not cache.exists():
        cache.mkdir(parents=True)
        # Python juge un .pyc à sa date : il peut survivre à une retouche qui garde la même taille.
        for compile_ in (docs.parent / "src").rglob("*.pyc"):
            compile_.unlink()
    (cache / "ouvert").write_text(empreintes.des_dates(docs))


def _fermer_le_cache(docs: Path) -> bool:
    """Ce qui a été calculé pendant une retouche ne répond à aucune version : on le jette."""
    ouvert = empreintes.cache_du_calcul(docs) / "ouvert"
    if ouvert.exists() and ouvert.read_text() != empreintes.des_dates(docs):
        shutil.rmtree(ouvert.parent)
        return False
    ouvert.unlink(missing_ok=True)
    return True


def publier(neuf: Path, site: Path) -> None:
    """Remplace le site par sa nouvelle version."""
    ancien = neuf.with_name("ancien")
    shutil.rmtree(ancien, ignore_errors=True)
    if site.exists():
        site.rename(ancien)
    neuf.rename(site)
    shutil.rmtree(ancien, ignore_errors=True)


def verrou(docs: Path) -> FileLock:
    """Une seule construction à la fois."""
    return FileLock(docs / "_build" / "verrou")


def site(docs: Path) -> bool:
    """Met docs/_build/html à jour, et dit s'il l'est."""
    html = docs / "_build" / "html"
    with verrou(docs):
        # Le site porte l'empreinte de ses sources : s'il a déjà la bonne, il n'y a rien à faire.
        sources = empreintes.des_sources(docs)
        # Le polycopié n'est offert que s'il sort des mêmes sources.
        options = ["polycopie"] if empreintes.porte(html.with_name("pdf"), sources) else []
        marque = empreintes.empreinte(sources, options)
        if not empreintes.porte(html, marque):
            neuf = construire(docs, "html", "html", options)
            if neuf is None:
                print(ECHEC, file=sys.stderr)
                return False
            (neuf / empreintes.MARQUE).write_text(marque)
            publier(neuf, html)
    print(f"Le livre est à jour : {os.path.relpath(html / 'index.html')}")
    return True
