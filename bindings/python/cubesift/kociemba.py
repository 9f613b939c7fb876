"""A stand-in for the kociemba package: `from cubesift import kociemba`."""

from . import _core
from .errors import LimitError

__all__ = ["solve"]

# The kociemba package's solutions have about as many moves on average as this bound gives.
_USUAL_LENGTH = 21


def solve(cubestring: str, patternstring: str | None = None, max_depth: int = 24) -> str:
    """At most `max_depth` moves that solve a cube, or take it to `patternstring`.

    A cube is 54 face letters, with the faces in the order U R F D L B. One that is impossible
    raises a `ValueError`, which here also says why. A solved cube needs no moves.

    >>> kociemba.solve("UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB")
    "R'"
    """
    try:
        return _core.two_phase(cubestring, patternstring, max(0, min(max_depth, _USUAL_LENGTH)))
    except LimitError as error:
        raise ValueError(error.message) from error
