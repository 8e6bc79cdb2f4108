"""Des expressions tirées au hasard, écrites de façons variées, valent ce que dit NumPy."""

import contextlib
import random

import numpy as np
import pytest

from livre.notation import Faux, Illisible, affirme, lire, symboles_libres, variantes, verifier

SOMME, PRODUIT, PUISSANCE, ATOME = range(4)
NOMS = {
    "nombre": [["a"], [r"\hat b", r"\widehat{b}"], [r"\lambda^*", r"\lambda^{\ast}"], ["c'"]],
    "vecteur": [[r"\mathbf u", r"\mathbf{u}", r"{\bf u}"], [r"\boldsymbol\theta", r"\bm{\theta}"]],
    "matrice": [["A"], ["W^{[1]}", r"W^{\left[1\right]}"]],
}
FORMES = {"nombre": (), "vecteur": (3,), "matrice": (3, 3)}
PARENTHESES = ["(#)", r"\left(#\right)", r"\bigl(#\bigr)", r"\left[#\right]", r"{\color{red}(#)}"]
N, V, M = FORMES
# Le genre du résultat, sa priorité, ses écritures, son calcul, puis le genre et la priorité de
# chaque opérande.
OPERATIONS = [
    *((g, SOMME, ["#1+#2"], np.add, (g, SOMME), (g, PRODUIT)) for g in FORMES),
    *((g, SOMME, ["#1-#2", r"-#2 + #1"], np.subtract, (g, PRODUIT), (g, PRODUIT)) for g in FORMES),
    *(
        (g, PRODUIT, [r"#1\cdot #2", r"#1\times #2"], np.multiply, (N, PUISSANCE), (g, PUISSANCE))
        for g in FORMES
    ),
    (N, PRODUIT, [r"\frac{#1}{#2}", "#1/#2"], np.divide, (N, PUISSANCE), (N, PUISSANCE)),
    (N, PUISSANCE, ["#1^2", "{#1}^{2}"], np.square, (N, ATOME)),
    (N, PUISSANCE, [r"e^{\sin(#1)}", r"\exp(\sin(#1))"], lambda x: np.exp(np.sin(x)), (N, SOMME)),
    (N, PUISSANCE, [r"\tanh(#1)^2", r"\text{tanh}^2(#1)"], lambda x: np.tanh(x) ** 2, (N, SOMME)),
    (N, PUISSANCE, [r"\sqrt{\left|#1\right|}"], lambda x: abs(x) ** 0.5, (N, SOMME)),
    (N, PUISSANCE, [r"\left\|#1\right\|", r"\left\lVert #1\right\rVert_2"], np.linalg.norm, (V, 0)),
    (N, PRODUIT, [r"#1^\top #2", r"#1\cdot #2", r"\langle #1,#2\rangle"], np.dot, (V, 3), (V, 3)),
    (N, PUISSANCE, [r"\operatorname{tr}(#1)", r"\mathrm{Tr}\left(#1\right)"], np.trace, (M, 0)),
    (N, PUISSANCE, [r"\det(#1)"], np.linalg.det, (M, SOMME)),
    (N, PUISSANCE, ["(#1)_{0,2}", "(#1)_{ij}", "[#1]_{02}"], lambda m: m[0, 2], (M, SOMME)),
    (N, ATOME, [r"(\sum_k(#1)_k)", r"(\sum\limits_{k=0}^{2}(#1)_k)"], np.sum, (V, SOMME)),
    (N, ATOME, [r"(\max_k(#1)_k)", r"(\max(#1))"], np.max, (V, SOMME)),
    (N, ATOME, [r"(\prod_{k\neq j}(#1)_k)"], lambda v: v[0] * v[1], (V, SOMME)),
    (V, PRODUIT, [r"#1\,#2", r"#1\cdot #2"], np.matmul, (M, ATOME), (V, ATOME)),
    (V, PRODUIT, [r"#1\odot #2"], np.multiply, (V, ATOME), (V, ATOME)),
    (M, PRODUIT, [r"#1\times #2", r"#1\cdot #2"], np.matmul, (M, ATOME), (M, ATOME)),
    (M, PRODUIT, [r"#1\cdot #2^\top", r"#1\cdot #2^{T}"], np.outer, (V, ATOME), (V, ATOME)),
    (M, PUISSANCE, [r"{#1}^\top", r"{#1}^{\mathsf T}", r"{#1}^\intercal"], np.transpose, (M, 3)),
    (M, PUISSANCE, ["{#1}^2"], lambda m: m @ m, (M, ATOME)),
    (M, PUISSANCE, ["(#1+99I)^{-1}"], lambda m: np.linalg.inv(m + 99 * np.eye(3)), (M, SOMME)),
]


def tirer(hasard, table, genre, profondeur, priorite=SOMME):
    """Une écriture et sa valeur."""
    if not profondeur:
        if genre == N and hasard.random() < 0.3:
            n = hasard.randint(1, 99)
            return hasard.choice([(f"{n}", n), (f"{n}{{,}}5", n + 0.5), (f"{n}.25", n + 0.25)])
        ecritures = hasard.choice(NOMS[genre])
        return "{" + hasard.choice(ecritures) + "}", table[ecritures[0]]
    _, rang, ecritures, calcul, *operandes = hasard.choice([o for o in OPERATIONS if o[0] == genre])
    latex, valeurs = hasard.choice(ecritures), []
    for numero, (sorte, exigee) in enumerate(operandes, 1):
        texte, valeur = tirer(hasard, table, sorte, hasard.randrange(profondeur), exigee)
        latex = latex.replace(f"#{numero}", texte)
        valeurs.append(valeur)
    if rang < priorite or hasard.random() < 0.1:
        latex = hasard.choice(PARENTHESES).replace("#", latex)
    return latex, calcul(*valeurs)


def expressions(graine, combien):
    hasard, nombres = random.Random(graine), np.random.default_rng(graine)
    table = {e[0]: nombres.normal(size=FORMES[g]) for g in NOMS for e in NOMS[g]}
    table |= {"i": 0, "j": 2, "I": np.eye(3)}
    for _ in range(combien):
        with np.errstate(all="ignore"):
            latex, valeur = tirer(hasard, table, hasard.choice(list(FORMES)), hasard.randint(1, 5))
        if np.all(np.isfinite(valeur)) and np.max(np.abs(valeur)) > 1e-9:
            yield latex, valeur, table


@pytest.mark.parametrize("graine", range(4))
def test_une_expression_vaut_ce_que_dit_numpy_et_rien_d_autre(graine):
    for latex, valeur, table in expressions(graine, 100):
        verifier(f"r={latex}", table | {"r": valeur})
        verifier(f"r={lire(latex).latex}", table | {"r": valeur})
        with pytest.raises((Faux, Illisible)):
            verifier(f"r={latex}", table | {"r": valeur * (1 + 1e-3)})


def test_une_variante_dit_ce_que_dit_son_latex():
    for latex, valeur, table in expressions(9, 40):
        table = table | {"r": valeur}
        for variante in variantes(f"r={latex}"):
            try:
                verifier(variante.latex, table)
            except Faux:
                assert variante.verdict([table]) is True, variante
            except Illisible:
                assert not variante.verdict([table]), variante
            else:
                assert variante.verdict([table]) is False, variante


SIGNES = r"""
a a n k k 1 2 0 A A u u f f E = = = + - / , , ( ) ( ) [ ] | \| ' ! ^2 ^{-1} ^\top ^{(k)} _k _{k,n}
_{k=0}^n _{k\in{E}} \sum \sum_k \max_k \arg\max_k \ln \det \cdot \odot < \leq \approx \in \forall
\{ \} \mathbb{R} \to : \nabla \nabla_u \frac{d}{da} \frac{\partial{f}}{\partial{a}} \dots O(a) \\
\quad \infty \mid \underbrace{a}_{n} \sqrt{a} \begin{pmatrix}a\\u\end{pmatrix} \langle \rangle
\begin{cases}a&u>0\end{cases} [\![ ]\!] \text{si} \times \% {} \leftarrow \setminus
"""


def test_un_charabia_est_refuse_proprement():
    hasard, signes = random.Random(0), SIGNES.split()
    table = {"a": 0.5, "n": 2, "k": 1, "A": np.eye(3), "u": [1, 2, 3], "f": np.sin, "E": {0, 1}}
    for _ in range(1500):
        membres = (" ".join(hasard.choices(signes, k=hasard.randint(1, 4))) for _ in "gd")
        latex = hasard.choice(["=", r"\in ", " "]).join(membres)
        assert affirme(latex) in (True, False)
        with contextlib.suppress(Faux, Illisible):
            symboles_libres(latex, table)
            variantes(latex)
            verifier(latex, table)
            assert affirme(latex), latex
