"""Puzzles as permutation groups: orders, words and short solutions.

Products read left to right, as on a cube. Points count from 1, as they are printed; only arrays
of images count from 0.

>>> Group(["(1,2,3)", "(1,2)"]).order()
6
>>> solve("R U").moves
"U' R'"
"""

from . import kociemba
from ._core import VERSION as __version__
from ._core import Alg, Group, Homomorphism, Perm, Picture, Puzzle, scramble, show, vector_path
from .answers import Check, Cross, Solution, Stage, Step, Word
from .commands import algs, check, cross, cross_many, factor, factor_many, solve, solve_many
from .errors import (
    Error,
    FileError,
    ImpossibleCubeError,
    InputError,
    LimitError,
    NotAMemberError,
    Repair,
)

__all__ = [
    "Alg",
    "Check",
    "Cross",
    "Error",
    "FileError",
    "Group",
    "Homomorphism",
    "ImpossibleCubeError",
    "InputError",
    "LimitError",
    "NotAMemberError",
    "Perm",
    "Picture",
    "Puzzle",
    "Repair",
    "Solution",
    "Stage",
    "Step",
    "Word",
    "__version__",
    "algs",
    "check",
    "cross",
    "cross_many",
    "factor",
    "factor_many",
    "kociemba",
    "scramble",
    "show",
    "solve",
    "solve_many",
    "vector_path",
]
