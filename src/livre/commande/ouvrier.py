"""Le processus d'une construction : il reçoit sa cible, et le dossier docs de l'instantané."""

import sys
from pathlib import Path

from livre.commande.construction import site

if __name__ == "__main__":
    cible, docs = sys.argv[1], Path(sys.argv[2])
    try:
        if cible == "pdf":
            from livre.commande.impression import polycopies

            sys.exit(not (polycopies(docs) and site(docs)))
        sys.exit(not site(docs))
    except KeyboardInterrupt:
        sys.exit(130)
