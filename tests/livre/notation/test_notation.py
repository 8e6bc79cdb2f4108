"""Les équations de la leçon, retouchées une à une."""

import re
import runpy

import pytest

from livre import notation
from livre.verification import equations
from livre.verification.nombres import tapes

TAILLES = {"taille_W1": r"100\,352", "taille_b1": "128", "taille_W2": r"1\,280", "taille_b2": "10"}
TAILLES |= {"H": "128", "d": "784", "K": "10", "p": r"101\,770"}


@pytest.fixture(scope="module")
def calculer(racine):
    runpy.run_path(str(racine / "docs" / "_equations.py"))
    controles = dict(equations._controles)
    page = (racine / "docs/cours/6-cout.md").read_text("utf-8")
    formules = {e: f for f, e in re.findall(r"\$\$\n([^$]+)\$\$ \((\w+)\)", page)}

    def calculer(etiquette, ancien, nouveau):
        assert ancien in formules[etiquette]
        latex = formules[etiquette].replace(ancien, nouveau, 1)
        for symboles in controles[etiquette].essais():
            notation.verifier(re.sub(r"@([A-Za-z]\w*)", lambda m: TAILLES[m[1]], latex), symboles)
        return True

    return calculer


@pytest.mark.parametrize(
    ("etiquette", "ancien", "nouveau"),
    [
        ("cout", r"\frac{1}{N}", ""),
        ("cout", r"\frac{1}{N}", r"\frac{1}{N-1}"),
        ("cout", r"\frac{1}{N}", r"-\frac{1}{N}"),
        ("cout", "n=1", "n=0"),
        ("cout", "n=1", "n=2"),
        ("cout", "^{N}", "^{K}"),
        ("cout", r"\sum", r"\prod"),
        ("cout", "c^{(n)}", "c^{(1)}"),
        ("cout", r"\ell", r"\ln"),
        ("cout", r"f_{\boldsymbol{\theta}}", "f"),
        ("cout", r"\mathbb{R}^{p}", r"\mathbb{R}^{N}"),
        ("cout", r"\mathbb{R}^{p}", r"\mathbb{R}"),
        ("cout", r"\mathbb{R}_{\geq 0}", r"\mathbb{R}^{K}"),
        ("cout", r"\geq", r"\leq"),
        ("cout", r"C_{\mathcal{D}}:", r"\ell:"),
        ("cout", "=", r"\neq"),
        (
            "theta",
            r"\mathbf{b}^{[1]}\\ \mathrm{vec}\,W^{[2]}",
            r"\mathrm{vec}\,W^{[2]}\\ \mathbf{b}^{[1]}",
        ),
        ("theta", "W^{[1]}", r"(W^{[1]})^{\top}"),
        ("theta", r"\mathrm{vec}\,", ""),
        ("theta", r"\\ \mathbf{b}^{[2]}", ""),
        ("theta", r"\mathbb{R}^{p}", r"\mathbb{R}^{d}"),
        ("theta", r"@H\times @d", r"@K\times @d"),
        ("theta", "+@taille_b1", ""),
        ("theta", "=@p", r"=50\,890"),
        ("theta", "p=", "N="),
        ("ajout", "N+1", "N"),
    ],
)
def test_une_equation_faussee_est_refusee(calculer, etiquette, ancien, nouveau):
    with pytest.raises(notation.Faux):
        calculer(etiquette, ancien, nouveau)


@pytest.mark.parametrize(
    ("etiquette", "ancien", "nouveau"),
    [
        ("cout", r"\frac{1}{N}", "N^{-1}"),
        ("cout", r"\frac{1}{N}", r"\frac1N"),
        ("cout", r"\frac{1}{N}", r"\dfrac{1}{N}\cdot "),
        ("cout", r"\big(", r"\bigl("),
        ("cout", r"\mathbb{R}^{p}\rightarrow", r"\mathbb{R}^p \to "),
        ("cout", r"C_{\mathcal{D}}:", r"C_\mathcal{D} \colon "),
        ("theta", r"@H\times @d", r"@d\times @H"),
    ],
)
def test_une_equation_recrite_reste_vraie(calculer, etiquette, ancien, nouveau):
    assert calculer(etiquette, ancien, nouveau)


@pytest.mark.parametrize(
    ("texte", "latex", "attendus"),
    [
        ("de 0 à 9, en float64, 1, 2, 3 ; @N et n° @(24)", False, []),
        ("0,5 puis 2.42, 1 000 et 6e-4", False, ["0,5", "2.42", "1 000", "6e-4"]),
        ("28×28 et 98 %", False, ["28", "28", "98"]),
        (r"x_{12}^{784}\in[0,1],\{-1,1\},(1,2,3)", True, []),
        (r"a=0,5+0{,}5+\frac{1}{255}", True, ["0,5", "0{,}5", "255"]),
    ],
)
def test_nombres_tapes(texte, latex, attendus):
    assert tapes(texte, latex) == attendus
