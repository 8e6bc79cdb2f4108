"""Le processus d'une construction : il reçoit sa cible, et le dossier docs de l'instantané."""

import signal
import sys
from pathlib import Path

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # c'est à la commande de dire l'interruption
    from livre.commande.construction import site
    from livre.commande.impression import polycopies

    cible, docs = sys.argv[1], Path(sys.argv[2])
    sys.exit(not ((cible == "html" or polycopies(docs)) and site(docs)))
