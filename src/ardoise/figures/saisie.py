"""La tablette : le lecteur y trace un chiffre, et un réseau lui répond."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from ardoise._interne import controles
from ardoise.couleurs import TEXTE
from ardoise.figures import graphes
from ardoise.figures.description import Description, marque, vignette
from ardoise.figures.numerisation import COTE, encrer, numeriser
from ardoise.francais import perte_ecrite, probabilite_ecrite
from ardoise.perte import perte
from ardoise.tableaux import Reels

if TYPE_CHECKING:
    from ardoise.figures.style import Dessin

Reseau = Callable[[Reels], ArrayLike]
IMAGE = f"image {COTE} × {COTE}"


def tablette(reseau: Reseau) -> Dessin:
    """Une surface où tracer un chiffre, avec l'image qu'en reçoit ce réseau, et sa sortie.

    Le réseau est une fonction, qui associe ses probabilités aux 784 pixels d'une image. Hors du
    navigateur, la figure est fixe : elle montre sa réponse à un 3.

    >>> [float(barre.get_height()) for barre in tablette(lambda x: [0.25, 0.75]).axes[1].patches]
    [0.25, 0.75]
    """
    if not callable(reseau):
        recu = f"un objet {type(reseau).__name__}"
        raise controles.refus("Réseau", recu, "une fonction, comme architecture.reseau(theta)")
    haut, bas = np.exp(1j * np.linspace([-2.6, -1.7], [1.6, 2.6], 20)).T
    trois = np.append(0.9 * haut, 1.1 * bas + 2j)
    traits = [np.column_stack([1.2 * trois.real - 0.15 * trois.imag, trois.imag])]
    image = numeriser(traits)
    q = _sortie(reseau, image)
    barres = graphes.panneau_de_barres(q, "classe", "probabilité")
    place = {"x": [int(q.argmax()) + 0.35], "y": [0.8 * float(q.max())]}
    barres["marques"].append(marque("noms", TEXTE, **place, noms=[probabilite_ecrite(q.max())]))
    description = {
        "vignettes": [vignette("tracé", np.pad(encrer(traits, 72, 3), 8)), vignette(IMAGE, image)],
        "colonnes": 4,
        "retrait": 1,
        "panneaux": [barres],
        "tablette": {
            "bouton": "Dessiner un chiffre",
            "consigne": "Tracez un chiffre",
            "choix": {"titre": "Étiquette", "noms": [str(c) for c in range(len(q))]},
            "sortie": "Probabilités des classes",
            "vide": {
                "vignette": vignette(IMAGE, 0 * image),
                "jauges": [{"nom": str(c), "part": 0, "texte": ""} for c in range(len(q))],
            },
        },
    }
    return graphes.peindre(description, partial(repondre, reseau))


def repondre(reseau: Reseau, traits: Sequence[ArrayLike]) -> Description:
    """L'image de ce dessin, la sortie du réseau, et sa perte pour chaque étiquette possible.

    >>> print(*repondre(lambda x: [0.25, 0.75], [[[0, 0], [0, 9]]])["annonces"][0].split())
    Le réseau répond 1. Si l’étiquette est 0 : probabilité 0,25, perte 1,39.
    """
    image = numeriser(traits)
    q = _sortie(reseau, image)
    textes = [probabilite_ecrite(p) for p in q]
    return {
        "vignette": vignette(IMAGE, image),
        "jauges": [{"nom": str(c), "part": float(q[c]), "texte": t} for c, t in enumerate(textes)],
        "annonces": [
            f"Le réseau répond {q.argmax()}. Si l’étiquette est {c}\xa0: "
            f"probabilité {texte}, perte {perte_ecrite(perte(q, c))}."
            for c, texte in enumerate(textes)
        ],
    }


def _sortie(reseau: Reseau, image: Reels) -> Reels:
    sortie = controles.nombres("Sortie du réseau", reseau(image.flatten()))
    return controles.probabilites(sortie[0] if sortie.ndim == 2 and len(sortie) == 1 else sortie)
