"""Les doctests de src/ et du README, relancés dès que l'un ou l'autre a changé."""

import doctest
import importlib
import json
import re
import subprocess
import sys
import tempfile
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from livre.execution import noyau
from livre.socle import empreintes

Faute = tuple[Path, int, str]


def fautes(docs: Path, partages: list[str]) -> list[Faute]:
    """Les exemples faux, essayés dans un autre processus s'ils n'ont pas déjà réussi."""
    readme = docs.parent / "README.md"
    texte = _texte(readme)
    trouvees = [
        (readme, texte.count("\n", 0, bloc.start()) + 1, "Ce Python ne serait pas exécuté : "
         "écrivez-le dans un bloc « pycon », avec ses >>> et ses résultats.")
        for bloc in re.finditer(r"(?im)^ *(```|~~~)+ *i?py(thon)?3? *$", texte)
    ]  # fmt: skip
    if not _temoin(docs).exists():
        print("Exécution des doctests\n", end="", flush=True)
        with tempfile.TemporaryDirectory() as dossier:
            rapport = Path(dossier, "rapport.json")
            variables = noyau.environnement(docs, empreintes.cache_du_calcul(docs), partages)
            commande = [sys.executable, "-m", __name__, str(docs.parent), str(rapport)]
            essai = subprocess.run(
                commande, cwd=dossier, env=variables, capture_output=True, text=True
            )
            if not rapport.exists():
                return [(docs.parent / "src", 1, f"Les doctests s'arrêtent :\n{essai.stderr}")]
            nombre, echecs = json.loads(rapport.read_text())
        trouvees += [(Path(fichier), ligne, message) for fichier, ligne, message in echecs]
        if not echecs:
            _temoin(docs).write_text(str(nombre))
    return trouvees


def reussis(docs: Path) -> int:
    """Le nombre d'exemples qui ont réussi."""
    return int(_temoin(docs).read_text()) if _temoin(docs).exists() else 0


def _texte(readme: Path) -> str:
    return readme.read_text("utf-8") if readme.exists() else ""


def _du_readme(readme: Path) -> doctest.DocTest:
    sans_clotures = re.sub(r"(?m)^ *(```|~~~).*$", "", _texte(readme))
    return doctest.DocTestParser().get_doctest(sans_clotures, {}, "README", str(readme), 0)


def _temoin(docs: Path) -> Path:
    exemples = [(e.source, e.want) for e in _du_readme(docs.parent / "README.md").examples]
    return empreintes.cache_du_calcul(docs) / f"doctests-{empreintes.empreinte(exemples)}"


def _tous(racine: Path) -> Iterator[doctest.DocTest]:
    for fichier in empreintes.de_la_bibliotheque(racine):
        if fichier.suffix == ".py" and ">>>" in fichier.read_text("utf-8"):
            nom = ".".join(fichier.relative_to(racine / "src").with_suffix("").parts)
            module = importlib.import_module(nom.removesuffix(".__init__"))
            yield from doctest.DocTestFinder().find(module)
    yield _du_readme(racine / "README.md")


class _Releve(doctest.DocTestRunner):
    def __init__(self) -> None:
        super().__init__(verbose=False)
        self.echecs: list[tuple[str | None, int, str]] = []

    def noter(self, test: doctest.DocTest, exemple: doctest.Example, cause: str) -> None:
        ligne = (test.lineno or 0) + exemple.lineno + 1
        self.echecs.append(
            (test.filename, ligne, f"L'exemple « {exemple.source.strip()} » {cause}.")
        )

    def report_failure(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, got: str
    ) -> None:
        self.noter(test, example, f"donne {got.strip()}, et non {example.want.strip()}")

    def report_unexpected_exception(
        self, out: Any, test: doctest.DocTest, example: doctest.Example, exc_info: Any
    ) -> None:
        self.noter(
            test, example, f"échoue ({traceback.format_exception_only(exc_info[1])[-1].strip()})"
        )


def _essayer(racine: Path, rapport: Path) -> None:
    releve = _Releve()
    for test in list(_tous(racine)):
        for exemple in test.examples:
            if exemple.options.get(doctest.SKIP):
                releve.noter(test, exemple, "est sauté, alors que tout exemple doit s'exécuter")
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            releve.run(test)
    rapport.write_text(json.dumps([releve.tries, releve.echecs]))


if __name__ == "__main__":
    exec(noyau.PRELUDE)
    _essayer(Path(sys.argv[1]), Path(sys.argv[2]))
