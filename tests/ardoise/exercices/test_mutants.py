"""Chaque solution imprimée est retouchée de toutes les façons, puis donnée au correcteur.

Qu'un mutant soit juste ou faux se décide sans le correcteur : on le compare à la solution sur des
arguments tirés ici, bien plus nombreux que les essais.
"""

import ast
import copy
from contextlib import suppress

import numpy as np
import pytest

from ardoise import Architecture, Cout, Jeu, softmax
from ardoise.exercices import CORRECTEUR, verifier
from outils.enonces import ENONCES, definition, espace

pytestmark = pytest.mark.long

OPERATEURS = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.MatMult]
COMPARAISONS = [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE]
ATTRIBUTS = [
    ["max", "min", "mean", "sum", "argmax", "argmin"],
    ["exp", "log", "log2", "log1p", "ceil", "floor", "round", "abs"],
    ["maximum", "minimum"],
    ["zeros", "ones"],
    ["entrees", "neurones", "classes"],
]


def variantes(noeud, locaux):
    def avec(**champs):
        return type(noeud)(**dict(ast.iter_fields(noeud)) | champs)

    match noeud:
        case ast.BinOp(left=gauche, right=droite):
            yield from (avec(op=op()) for op in OPERATEURS)
            yield from (gauche, droite, avec(left=droite, right=gauche))
        case ast.AugAssign():
            yield from (avec(op=op()) for op in OPERATEURS)
        case ast.Compare():
            yield from (avec(ops=[op()]) for op in COMPARAISONS)
        case ast.UnaryOp():
            yield noeud.operand
        case ast.Constant(value=int() | float() as valeur):
            yield from map(ast.Constant, (valeur + 1, valeur - 1, 2 * valeur, 0))
        case ast.Attribute(attr="T"):
            yield noeud.value
        case ast.Attribute(attr=nom):
            yield from (avec(attr=autre) for noms in ATTRIBUTS if nom in noms for autre in noms)
        case ast.Call():
            yield from noeud.args
            yield from (
                avec(keywords=[m for m in noeud.keywords if m != k]) for k in noeud.keywords
            )
            if isinstance(noeud.func, ast.Attribute):
                yield noeud.func.value
        case ast.Name(id=nom, ctx=ast.Load()) if nom in locaux:
            yield from (ast.Name(autre) for autre in sorted(locaux))
            yield from map(ast.Constant, (0, 1, 0.3))
            for forme in ("{}.T", "{}[0]", "{}[1:]", "{}[:-1]", "{}[::-1]", "abs({})"):
                yield ast.parse(forme.format(nom), mode="eval").body
    if isinstance(noeud, ast.Assign | ast.AugAssign):
        yield ast.Pass()


def remplacer(noeud, ancien, nouveau):
    if noeud is ancien:
        return nouveau
    if isinstance(noeud, list):
        return [remplacer(enfant, ancien, nouveau) for enfant in noeud]
    if isinstance(noeud, ast.AST):
        return type(noeud)(**{c: remplacer(v, ancien, nouveau) for c, v in ast.iter_fields(noeud)})
    return noeud


def mutants(code):
    arbre = ast.parse(code)
    noeuds = list(ast.walk(arbre))
    locaux = {n.arg for n in noeuds if isinstance(n, ast.arg)}
    locaux |= {n.id for n in noeuds if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    arbres = (remplacer(arbre, n, v) for n in noeuds for v in variantes(n, locaux))
    return sorted(
        {ast.unparse(ast.fix_missing_locations(a)) for a in arbres} - {ast.unparse(arbre)}
    )


def tirer(graine):
    """Une valeur pour chaque nom d'argument des solutions."""
    hasard = np.random.default_rng(1000 + graine)
    N, d, H, K, lots = map(int, hasard.integers([1, 1, 1, 2, 1], [15, 8, 8, 7, 6]))
    architecture = Architecture(d, H, K)
    jeu = Jeu(hasard.random((N, d)), hasard.integers(K, size=N))
    theta = hasard.normal(0, hasard.choice([0.3, 1, 2]), architecture.p)
    W1, b1, W2, b2 = architecture.decouper(theta).values()
    echelle, centre = hasard.choice([1, 1, 1500]), hasard.choice([0, -2000, 2000], (N, 1))
    z = hasard.normal(centre, echelle, (N, K))
    q, h = softmax(hasard.normal(0, 2, (N, K))), np.maximum(hasard.normal(size=(N, H)), 0)
    return {
        **{"grille": hasard.integers(256, size=(d, H), dtype=np.uint8), "A": W1},
        **{"f": architecture.reseau(theta), "jeu": jeu, "lot": jeu, "C": Cout(jeu, architecture)},
        **{"architecture": architecture, "theta": theta, "mal_range": theta},
        **{"W1": W1, "b1": b1, "W2": W2, "b2": b2, "x": jeu.images, "c": jeu.etiquettes},
        **{"z": z, "q": q, "h": h, "entree": h, "delta": q - 0.3, "delta2": q - 0.3},
        **{"couts": hasard.random(lots).tolist(), "tailles": hasard.integers(1, 99, lots).tolist()},
        **{"i": int(hasard.integers(architecture.p)), "k": graine % K, "j": graine % H},
        **{"sigma": hasard.uniform(0.5, 3), "s": hasard.uniform(0.05, 1)},
        **{"N": (N + 1) ** (1 + d % 2)},
        **{"pas": hasard.uniform(0.01, 1), "B": d, "hasard": hasard},
    }  # fmt: skip


UNE_IMAGE = {"softmax", "perte_des_logits", "logits_centres", "cout_de_classe"}


def arguments(enonce, solution):
    noms = solution.__code__.co_varnames[: solution.__code__.co_argcount]
    for valeurs in map(tirer, range(60)):
        if enonce.nom in UNE_IMAGE:
            valeurs |= {"z": valeurs["z"][0], "q": valeurs["q"][0], "c": int(valeurs["c"][0])}
        yield [valeurs[nom] for nom in noms]


def issue(fonction, valeurs, intacts):
    """Les tableaux qu'elle renvoie, suivis de ses arguments si l'énoncé les veut intacts."""
    valeurs = copy.deepcopy(valeurs)
    rendu = fonction(*valeurs)
    rendus = rendu if isinstance(rendu, tuple) else [rendu]
    gardes = [v for v in valeurs if intacts and isinstance(v, np.ndarray)]
    return [np.array(tableau, float) for tableau in (*rendus, *gardes)]


def equivalent(fonction, cas, intacts):
    try:
        return all(
            obtenu.shape == voulu.shape and np.allclose(obtenu, voulu, 1e-6, 1e-8)
            for valeurs, voulus in cas
            for obtenu, voulu in zip(issue(fonction, valeurs, intacts), voulus, strict=True)
        )
    except Exception:
        return False


def commet(fonction, fautives, cas):
    """Hors des essais aussi, ses résultats finis sont ceux de l'erreur qu'on lui reproche."""
    finis = []
    for valeurs, _ in cas:
        with suppress(Exception):
            rendus = issue(fonction, valeurs, False)
            finis += [(valeurs, rendus)] * all(np.isfinite(rendu).all() for rendu in rendus)
    return any(equivalent(fautive, finis, False) for fautive in np.ravel([fautives]))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("enonce", ENONCES, ids=lambda enonce: enonce.nom)
def test_un_mutant_est_accepte_si_et_seulement_s_il_est_juste(enonce):
    noms, intacts = espace(), "modifie" in enonce.consigne
    solution = noms[enonce.fonction]
    cas = [(v, issue(solution, v, intacts)) for v in arguments(enonce, solution)]
    faux, mal_juges = 0, []
    for code in mutants(definition(enonce.solution)):
        exec(code, noms)
        juste = equivalent(noms[enonce.fonction], cas, intacts)
        faux += not juste
        if (verdict := verifier(enonce.nom, noms[enonce.fonction])).juste != juste:
            mal_juges.append(f"{code}\n{verdict}")
        for cause, fautives in CORRECTEUR.exercices[enonce.nom].erreurs.items():
            if cause in verdict.message and not commet(noms[enonce.fonction], fautives, cas):
                mal_juges.append(f"{code}\n{verdict}")
    assert not mal_juges, "\n\n".join(mal_juges)
    assert faux >= 15
