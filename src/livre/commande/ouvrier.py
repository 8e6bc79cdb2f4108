"""Le processus d'une construction : il reçoit sa cible, et le dossier docs de l'instantané."""

import gc
import signal
import sys
from pathlib import Path

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # c'est à la commande de dire l'interruption
    # Les arbres de Sphinx vivent jusqu'à la fin : le ramasse-miettes les parcourrait pour rien.
    gc.set_threshold(200_000)
    from livre.commande.construction import site
    from livre.commande.impression import polycopies

    cible, docs = sys.argv[1], Path(sys.argv[2])
    reussie = (cible == "html" or polycopies(docs)) and site(docs)
    gc.freeze()  # il le ferait encore en sortant
    sys.exit(not reussie)
