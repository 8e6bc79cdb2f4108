"""Sert le site sur cette machine seulement, et le reconstruit à chaque enregistrement."""

import subprocess
import sys
import threading
from pathlib import Path

import watchfiles

from livre.commande.serveur import Serveur
from livre.socle import empreintes


def reconstruire(docs: Path) -> str:
    """Les fautes, s'il y en a. Un processus neuf ne garde rien du code qu'il a déjà importé."""
    commande = [sys.executable, "-m", "livre.commande", "html", str(docs)]
    fin = subprocess.run(commande, stderr=subprocess.PIPE, encoding="utf-8", errors="replace")
    print(fin.stderr, end="", file=sys.stderr, flush=True)
    return fin.stderr if fin.returncode else ""


def servir(docs: Path, port: int) -> None:
    try:
        serveur = Serveur(docs / "_build" / "html", port)
    except OSError as erreur:
        sys.exit(f"Le port {port} est pris ou interdit ({erreur.strerror}) : make serve PORT=….")
    threading.Thread(target=serveur.serve_forever, daemon=True).start()
    print(f"Le livre est servi sur {serveur.adresse} (Ctrl-C pour arrêter).", flush=True)
    # La veille rend la main dès qu'elle est en place : une retouche faite pendant la première
    # construction n'est pas perdue.
    veille = watchfiles.watch(
        docs,
        docs.parent / "src",
        watch_filter=lambda _, chemin: all(
            map(empreintes.est_une_source, Path(chemin).relative_to(docs.parent).parts)
        ),
        rust_timeout=500,
        yield_on_timeout=True,
    )
    for tour, changements in enumerate(veille):
        if changements or not tour:
            serveur.fautes = reconstruire(docs)
