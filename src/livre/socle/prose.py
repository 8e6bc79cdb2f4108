"""Ce que l'auteur a écrit pour être lu, par opposition au code et à ce que le code produit."""

from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes

Passage = nodes.Text | nodes.image | addnodes.toctree
FORMULES = (nodes.math, nodes.math_block)
ENTRE_TITRES = "\n\n"
_CODE = (nodes.literal, nodes.literal_block, nodes.doctest_block, nodes.comment, nodes.raw)


def ancetres(noeud: nodes.Node) -> Iterator[nodes.Element]:
    while noeud.parent is not None:
        noeud = noeud.parent
        yield noeud


def est_produit(noeud: nodes.Node) -> bool:
    """Le nœud vient-il d'une cellule ou d'une docstring ? La légende d'une sortie est tapée."""
    cadres = list(ancetres(noeud))
    tapee = any(isinstance(cadre, nodes.caption) for cadre in [noeud, *cadres])
    return any(
        (cadre.get("nb_element") == "cell_code" and not tapee) or isinstance(cadre, addnodes.desc)
        for cadre in cadres
    )


def textes(document: nodes.Node) -> list[nodes.Text]:
    """Les nœuds de texte qui ne sont pas du code ; ceux des formules en font partie."""
    return [
        texte
        for texte in document.findall(nodes.Text)
        if not any(isinstance(parent, (*_CODE, nodes.system_message)) for parent in ancetres(texte))
    ]


def passages(document: nodes.Node) -> Iterator[tuple[Passage, str, bool]]:
    """Chaque passage écrit par l'auteur : son nœud, son texte, et s'il est en LaTeX."""
    for texte in textes(document):
        if not est_produit(texte):
            yield texte, str(texte), isinstance(texte.parent, FORMULES)
    for image in document.findall(nodes.image):
        yield image, image.get("alt", ""), False
    for sommaire in document.findall(addnodes.toctree):
        titres = [sommaire["caption"], *(titre for titre, _ in sommaire["entries"])]
        yield sommaire, ENTRE_TITRES.join(titre or "" for titre in titres), False


def recrire(noeud: Passage, texte: str) -> None:
    if isinstance(noeud, nodes.image):
        noeud["alt"] = texte
    elif isinstance(noeud, addnodes.toctree):
        noeud["caption"], *titres = (titre or None for titre in texte.split(ENTRE_TITRES))
        noeud["entries"] = list(zip(titres, (page for _, page in noeud["entries"]), strict=True))
    elif texte != str(noeud):
        # Un Text est une chaîne : index() le confondrait avec un voisin égal.
        rang = next(i for i, enfant in enumerate(noeud.parent.children) if enfant is noeud)
        noeud.parent[rang] = nodes.Text(texte)
