"""Les instructions vectorielles que numba ne trouve pas seul.

Elles s'écrivent avec les vecteurs de LLVM, qui les traduit pour le processeur qu'il trouve. Aucune
ne contrôle ses indices. Le cache de numba ne surveille que ``noyau.py`` : après une modification
de ce fichier-ci, il faut lancer ``touch noyau.py``.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

# Huit registres AVX2 : assez de sommes indépendantes pour occuper le processeur à chaque cycle.
LARGEUR = 32
# Un bit par pixel dans un entier de 64 bits.
PROFONDEUR = 64

_RANG = ir.IntType(32)
_VECTEUR = ir.VectorType(ir.DoubleType(), LARGEUR)


class _TypeVecteur(types.Type):
    """LARGEUR flottants, tenus dans les registres."""


_vecteur = _TypeVecteur("vecteur")
register_model(_TypeVecteur)(lambda modeles, genre: models.PrimitiveModel(modeles, genre, _VECTEUR))


def _adresse(contexte: Any, code: Any, n: int, genre: Any, tableau: Any, *indices: Any) -> Any:
    """L'adresse d'une case du tableau, vue comme celle d'un vecteur de n nombres."""
    tableau = contexte.make_array(genre)(contexte, code, tableau)
    adresse = cgutils.get_item_pointer(contexte, code, genre, tableau, indices)
    return code.bitcast(adresse, ir.VectorType(contexte.get_data_type(genre.dtype), n).as_pointer())


def _melanger(code: Any, u: Any, v: Any, rangs: list[int]) -> Any:
    return code.shuffle_vector(u, v, ir.VectorType(_RANG, len(rangs))(rangs))


@intrinsic
def nul(_: Any) -> Any:
    """Le vecteur nul."""
    return _vecteur(), lambda *_: _VECTEUR(None)


@intrinsic
def lire(_: Any, tableau: Any, i: Any, j: Any) -> Any:
    """``tableau[i, j : j + LARGEUR]``."""

    def generer(contexte: Any, code: Any, _: Any, arguments: Any) -> Any:
        return code.load(_adresse(contexte, code, LARGEUR, tableau, *arguments), align=8)

    return _vecteur(tableau, types.intp, types.intp), generer


@intrinsic
def ecrire(_: Any, v: Any, tableau: Any, i: Any, j: Any) -> Any:
    """``tableau[i, j : j + LARGEUR] = v``."""

    def generer(contexte: Any, code: Any, _: Any, arguments: Any) -> None:
        v, *case = arguments
        code.store(v, _adresse(contexte, code, LARGEUR, tableau, *case), align=8)

    return types.void(v, tableau, types.intp, types.intp), generer


@intrinsic
def ajouter(_: Any, somme: Any, facteur: Any, v: Any) -> Any:
    """``somme + facteur * v``, avec un seul arrondi si le processeur le permet, comme la BLAS."""

    def generer(contexte: Any, code: Any, _: Any, arguments: Any) -> Any:
        somme, facteur, v = arguments
        seul = code.insert_element(_VECTEUR(None), facteur, _RANG(0))
        genre = ir.FunctionType(_VECTEUR, [_VECTEUR] * 3)
        fma = cgutils.get_or_insert_function(code.module, genre, f"llvm.fmuladd.v{LARGEUR}f64")
        return code.call(fma, [_melanger(code, seul, seul, [0] * LARGEUR), v, somme])

    return _vecteur(somme, types.float64, v), generer


@intrinsic
def non_nuls(_: Any, tableau: Any, i: Any) -> Any:
    """L'entier dont le bit j dit si ``tableau[i, j]`` est non nul, pour j < PROFONDEUR."""

    def generer(contexte: Any, code: Any, _: Any, arguments: Any) -> Any:
        adresse = _adresse(contexte, code, PROFONDEUR, tableau, *arguments, cgutils.intp_t(0))
        ligne = code.load(adresse, align=1)
        comparer = code.fcmp_ordered if tableau.dtype == types.float64 else code.icmp_unsigned
        return code.bitcast(comparer("!=", ligne, ligne.type(None)), ir.IntType(PROFONDEUR))

    return types.int64(tableau, types.intp), generer


@intrinsic
def premier_bit(_: Any, bits: Any) -> Any:
    """Le rang du premier bit à 1 d'un entier non nul."""
    return bits(bits), lambda _, code, __, arguments: code.cttz(*arguments, cgutils.true_bit)


@intrinsic
def cote_du_carre(_: Any, tableau: Any) -> Any:
    """Le côté des carrés que ``copier_carre`` découpe dans ce tableau."""
    return types.intp(tableau), lambda *_: cgutils.intp_t(_cote(tableau))


def _cote(tableau: Any) -> int:
    return 4 if tableau.dtype == types.float64 else 16


@intrinsic
def copier_carre(_: Any, source: Any, cible: Any, i: Any, j: Any, par_colonnes: Any) -> Any:
    """Copie le carré de coin (i, j) d'une source rangée par lignes ou par colonnes."""
    n = _cote(source)

    def generer(contexte: Any, code: Any, _: Any, arguments: Any) -> None:
        de, vers, i, j, par_colonnes = arguments

        def case(genre: Any, tableau: Any, di: int, dj: int) -> Any:
            indices = code.add(i, i.type(di)), code.add(j, j.type(dj))
            return _adresse(contexte, code, n, genre, tableau, *indices)

        def ranger(lignes: list[Any]) -> None:
            for k, ligne in enumerate(lignes):
                code.store(ligne, case(cible, vers, k, 0), align=1)

        with code.if_else(par_colonnes) as (alors, sinon):
            with alors:
                colonnes = [code.load(case(source, de, 0, k), align=1) for k in range(n)]
                ranger(_transposer(code, colonnes))
            with sinon:
                ranger([code.load(case(source, de, k, 0), align=1) for k in range(n)])

    return types.void(source, cible, types.intp, types.intp, types.boolean), generer


def _transposer(code: Any, vecteurs: list[Any]) -> list[Any]:
    """Entrelacer log₂ n fois les deux moitiés d'un carré de côté n le transpose."""
    n = len(vecteurs)
    alternes = [rang for k in range(n) for rang in (k, n + k)]
    for _ in range(n.bit_length() - 1):
        vecteurs = [
            _melanger(code, vecteurs[k], vecteurs[k + n // 2], rangs)
            for k in range(n // 2)
            for rangs in (alternes[:n], alternes[n:])
        ]
    return vecteurs
