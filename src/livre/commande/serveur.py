"""Le serveur de ``livre serve`` : ses pages se rechargent seules, et montrent les fautes."""

import json
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from livre.socle import empreintes

RECHARGEMENT = Path(__file__).with_name("rechargement.js")
ABSENTE = """<!doctype html><html lang="fr"><meta charset="utf-8"><title>Page absente</title>
<body><p>Cette page n’existe pas, ou n’est pas encore construite.</p></body></html>"""


class Serveur(ThreadingHTTPServer):
    def __init__(self, site: Path, port: int) -> None:
        super().__init__(("127.0.0.1", port), partial(Reponse, directory=site))
        self.site, self.fautes, self.en_cours = site, "", True
        self.adresse = f"http://127.0.0.1:{self.server_port}/"

    def demarrer(self) -> None:
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def version(self) -> str:
        try:
            return (self.site / empreintes.MARQUE).read_text()
        except FileNotFoundError:
            return ""

    def handle_error(self, *arguments: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # un onglet fermé n'est pas une faute
            super().handle_error(*arguments)


class Reponse(SimpleHTTPRequestHandler):
    server: Serveur
    # Le navigateur refuse ces fichiers sous un autre type, et celui du système varie.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".ipynb": "application/x-ipynb+json",
    }

    def do_GET(self) -> None:
        # La version est lue avant la page : au pire, celle-ci se recharge une fois de trop.
        version, chemin = self.server.version(), urlsplit(self.path).path
        fichier = Path(self.translate_path(chemin), "index.html" if chemin.endswith("/") else "")
        if chemin == "/_etat":
            etat = {
                "version": version,
                "fautes": self.server.fautes,
                "en_cours": self.server.en_cours,
            }
            self._envoyer(200, "application/json", json.dumps(etat))
        elif not fichier.exists():
            self._envoyer_la_page(404, ABSENTE, version)
        elif fichier.suffix == ".html":
            self._envoyer_la_page(200, fichier.read_text("utf-8"), version)
        else:
            super().do_GET()

    def _envoyer_la_page(self, code: int, page: str, version: str) -> None:
        script = f'<script data-version="{version}">{RECHARGEMENT.read_text("utf-8")}</script>'
        self._envoyer(code, "text/html", page.replace("</body>", f"{script}</body>"))

    def _envoyer(self, code: int, genre: str, texte: str) -> None:
        self.send_response(code)
        self.send_header("Content-Type", f"{genre}; charset=utf-8")
        self.end_headers()
        self.wfile.write(texte.encode())

    def end_headers(self) -> None:
        # Cet en-tête dit aussi aux pages de ne rien garder hors ligne.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *arguments: Any) -> None:
        """Le terminal est réservé aux fautes du livre."""
