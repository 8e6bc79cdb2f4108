"""Exécute les cellules d'une page dans un noyau neuf, et relève ce qui s'y passe mal."""

import json
import logging
import os
import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from livre.execution import messages
from livre.socle.pages import Morceau

PRELUDE = "import json, os; from livre.execution.partage import partager as _p; _p(*json.loads(os.environ['LIVRE_PARTAGES']))"  # noqa: E501
Sorties = list[dict[str, Any]]
Faute = tuple[int, str]
# Ce que Jupyter aurait à dire d'un échec, ``fautes`` le dit en français.
JOURNAL = logging.getLogger("livre.noyau")
JOURNAL.disabled = True


def environnement(docs: Path, cache: Path, partages: list[str]) -> dict[str, str]:
    """Les variables d'un processus qui ne voit que ce Python et les sources de ce livre."""
    return os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")]),
        "PYTHONPATH": os.pathsep.join(map(str, [docs.parent / "src", docs])),
        "PYTHONWARNINGS": "default::DeprecationWarning,default::PendingDeprecationWarning",
        "PYTHONOPTIMIZE": "",
        "PYTHONHASHSEED": "0",
        # Plusieurs noyaux tournent à la fois : les fils de BLAS se disputeraient les cœurs.
        "OPENBLAS_NUM_THREADS": "1",
        "LIVRE_PARTAGES": json.dumps([partages, str(cache)]),
    }


def executer(cellules: list[Morceau], variables: dict[str, str], delai: int) -> list[Sorties]:
    """Les sorties de chaque cellule. Un noyau mort ou trop lent compte pour une erreur."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import CellTimeoutError, DeadKernelError
    from nbformat import v4

    carnet = v4.new_notebook(
        cells=[v4.new_code_cell(code) for code in [PRELUDE, *(c.texte for c in cellules)]]
    )
    commencees: list[Any] = []
    with tempfile.TemporaryDirectory() as dossier:
        # Sans dossier où chercher, Jupyter ne connaît qu'un noyau : celui de ce Python.
        gerant = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            transport="ipc",
            connection_file=f"{dossier}/noyau.json",
        )
        client = NotebookClient(
            carnet,
            gerant,
            log=JOURNAL,
            timeout=delai,
            allow_errors=True,
            shutdown_kernel="immediate",
            on_cell_start=lambda cell, cell_index: commencees.append(cell),
        )
        try:
            client.execute(cwd=dossier, env=variables | {"IPYTHONDIR": dossier}, cleanup_kc=True)
        except (CellTimeoutError, DeadKernelError) as erreur:
            lente = isinstance(erreur, CellTimeoutError)
            cause = f"elle dure plus de {delai} s" if lente else "le noyau s'est arrêté"
            commencees[-1].outputs.append(v4.new_output("error", ename="Arrêt", evalue=cause))
    return [cellule.outputs for cellule in carnet.cells[1:]]


def fautes(cellules: list[Morceau], sorties: list[Sorties]) -> Iterator[Faute]:
    """Les erreurs et les avertissements, jusqu'à la première erreur qui fausse la suite."""
    for cellule, sorties_de_la_cellule in zip(cellules, sorties, strict=True):
        for constante in messages.constantes(cellule.texte):
            yield cellule.ligne + constante.lineno - 1, "Cette valeur est tapée, et non calculée."
        for sortie in sorties_de_la_cellule:
            if sortie.get("name") == "stderr":
                yield cellule.ligne, f"La cellule émet un avertissement : {sortie['text'].strip()}"
            elif sortie["output_type"] == "error":
                trace = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(sortie["traceback"]))
                rang = (
                    int(lieu[1]) - 1 if (lieu := re.search(r"In\[\d+\], line (\d+)", trace)) else 0
                )
                if sortie["ename"] != "AssertionError":
                    cause = f"{sortie['ename']} : {sortie['evalue']}"
                    yield cellule.ligne + rang, f"La cellule échoue ({cause})."
                    return
                detail = sortie["evalue"] or cellule.texte.split("\n")[rang].strip()
                yield cellule.ligne + rang, f"Cette assertion ne tient plus : {detail}"
            elif "remove-cell" not in cellule.etiquettes and _brute(sortie):
                yield cellule.ligne, "La cellule affiche « np.float64(…) » : passez par float()."


def _brute(sortie: dict[str, Any]) -> bool:
    texte = sortie.get("text") or sortie.get("data", {}).get("text/plain", "")
    return bool(re.search(r"\bnp\.(float|u?int)\d+\(", texte))
