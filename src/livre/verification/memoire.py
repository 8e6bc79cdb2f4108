"""Les constats déjà faits, gardés tant que rien de ce qui les a produits ne change."""

from dataclasses import asdict
from pathlib import Path

from sphinx.application import Sphinx

from livre.execution import cache
from livre.site import maths
from livre.socle import empreintes, paquets
from livre.verification.epreuve import Constat, Reglages


class Memoire:
    """``constats`` donne, pour chaque formule, le rang du lieu qui a servi et le constat."""

    def __init__(self, app: Sphinx) -> None:
        docs = Path(app.srcdir)
        self.reglages = Reglages(maths.macros(app.config), app.config.premier_indice)
        # Les tables peuvent venir de tout fichier Python de docs/.
        dossiers = docs, empreintes.LIVRE / "notation", empreintes.LIVRE / "verification"
        lus = [
            f for d in dossiers for f in empreintes.fichiers(d) if d != docs or f.suffix == ".py"
        ]
        contenus = [fichier.read_bytes() for fichier in lus]
        self.cle = empreintes.empreinte(contenus, paquets.npm().parent.name, self.reglages)
        self.fichier = empreintes.cache_du_calcul(docs) / "formules" / "constats.json"
        try:
            gardes = cache.lire(self.fichier)[self.cle]
            self.constats = {cle: (int(rang), Constat(**c)) for cle, (rang, c) in gardes.items()}
        except (AttributeError, LookupError, TypeError, ValueError):
            self.constats = {}
        if empreintes.hors_empreinte(docs).exists():
            self.constats = {}

    def garder(self, cles: set[str]) -> None:
        utiles = {cle: (r, asdict(c)) for cle, (r, c) in self.constats.items() if cle in cles}
        cache.ecrire(self.fichier, {self.cle: utiles})
