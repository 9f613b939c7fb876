"""The commands as functions. Their keywords are the command line's options."""

from __future__ import annotations

import json
import operator
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar, overload

from ._core import Alg, Group, Perm, Puzzle, Question
from .answers import Check, Cross, Solution, Stage, Step, Word
from .errors import Error, _input_error

if TYPE_CHECKING:
    from typing_extensions import Unpack

State = str | Alg | Perm | Sequence[object]
"""Any text that the command reads, moves, a permutation, or a colour for each point."""

_Answer = TypeVar("_Answer")
_Reply = dict[str, Any]


class _Reading(TypedDict, total=False):
    input: Literal["stickers", "moves", "cycles", "colours"] | None
    niss: bool
    zero_based: bool


class _CheckOptions(_Reading, total=False):
    group: Puzzle | Group | str | os.PathLike[str] | None


class _FactorOptions(_CheckOptions, total=False):
    time: float | timedelta | None


class _SearchOptions(_FactorOptions, total=False):
    target: State | None
    goal: str | None
    moves: str | Sequence[str] | None
    metric: Literal["half", "quarter", "slice", "block", "axial"] | None
    max_length: int | None
    count: int | Literal["all"] | None
    wildcards: int
    auf: bool
    inverse: bool
    make: bool
    memory: int | str | None
    step_file: Sequence[str | os.PathLike[str]]


class _SolveOptions(_SearchOptions, total=False):
    method: str | None


class _AlgsOptions(_SearchOptions, total=False):
    commutators: bool


class _CrossOptions(_Reading, total=False):
    face: str | None
    color: str | None
    xcross: bool
    longer: bool
    lengths_only: bool


def solve(state: State, **options: Unpack[_SolveOptions]) -> Solution:
    """Moves that undo `state`.

    `group` is the puzzle, and `target` or `goal` says where to stop. `method`, `moves`, `metric`,
    `max_length`, `time` (in milliseconds), `count`, `memory`, `auf`, `wildcards`, `inverse`,
    `make`, `step_file`, `input`, `niss` and `zero_based` are as in `cubesift solve --help`.

    >>> solve("R U R' U'", method="optimal")
    Solution(moves="U R U' R'", length=4, optimal=True)
    >>> solve("R U", goal="cross").moves
    "R'"
    >>> solve("R U", method="beginner").stages[2].states_left
    62208
    >>> ring = Puzzle({"r": "(1,2,3,4)", "s": "(1,2)"})
    >>> solve(["x", "o", "x", "o"], target=["x", "x", "o", "o"], group=ring).length
    2
    """
    return _best(_one("solve", state, options))


def algs(state: State, **options: Unpack[_AlgsOptions]) -> Iterator[Solution]:
    """Every shortest solution, or every one up to `max_length`, each as soon as it is found.

    It takes the options of `solve`, and `commutators`. The search ends with the iterator.

    >>> [alg.length for alg in algs("R U' R U R U R U' R' U' R2", moves="R U", max_length=13)]
    [11, 13, 13, 13, 13]
    """
    question, [text] = _pose("algs", [state], options)
    return (_solution(json.loads(reply)) for reply in question.stream(text))


def factor(state: State, **options: Unpack[_FactorOptions]) -> Word:
    """A word in the generators of `group` whose product is `state`. More `time` shortens it.

    >>> factor("(2,3,4)", group=Group({"r": "(1,2,3,4)", "s": "(1,2)"})).word
    'r s'
    """
    return _word(_one("factor", state, options))


def check(state: State, **options: Unpack[_CheckOptions]) -> Check:
    """The state, if it can be solved. If not, the exception says why, and how to mend it.

    >>> check("R", group="pocket")
    Check(solvable=True, solved=False, stickers='UFUFRRRRFDFDDBDBLLLLUBUB')
    """
    [reply] = _one("check", state, options)
    return Check(**_frozen(reply))


def cross(state: State, **options: Unpack[_CrossOptions]) -> Cross:
    """Every shortest cross on D, on another `face`, or of a `color` such as "white" or "all".

    `xcross`, `longer` and `lengths_only` are as in `cubesift cross --help`.

    >>> cross("R U F")
    Cross(face='D', length=2, count=1, solutions=("F' R'",))
    """
    return _crosses(_one("cross", state, options))


@overload
def solve_many(
    states: Iterable[State],
    *,
    return_exceptions: Literal[False] = False,
    **options: Unpack[_SolveOptions],
) -> list[Solution]: ...
@overload
def solve_many(
    states: Iterable[State], *, return_exceptions: bool, **options: Unpack[_SolveOptions]
) -> list[Solution | Error]: ...
def solve_many(
    states: Iterable[State], *, return_exceptions: bool = False, **options: Unpack[_SolveOptions]
) -> Sequence[Solution | Error]:
    """`solve` for each state, on all cores. The states must be of one type, such as texts.

    The first state that fails raises its exception. With `return_exceptions`, that takes the place
    of its answer instead.

    >>> [solution.moves for solution in solve_many(["R", "U F"])]
    ["R'", "F' U'"]
    >>> [type(each).__name__ for each in solve_many(["R", "Q"], return_exceptions=True)]
    ['Solution', 'InputError']
    """
    return _many("solve", states, options, _best, return_exceptions)


@overload
def factor_many(
    states: Iterable[State],
    *,
    return_exceptions: Literal[False] = False,
    **options: Unpack[_FactorOptions],
) -> list[Word]: ...
@overload
def factor_many(
    states: Iterable[State], *, return_exceptions: bool, **options: Unpack[_FactorOptions]
) -> list[Word | Error]: ...
def factor_many(
    states: Iterable[State], *, return_exceptions: bool = False, **options: Unpack[_FactorOptions]
) -> Sequence[Word | Error]:
    """`factor` for each state, in the way of `solve_many`."""
    return _many("factor", states, options, _word, return_exceptions)


@overload
def cross_many(
    states: Iterable[State],
    *,
    return_exceptions: Literal[False] = False,
    **options: Unpack[_CrossOptions],
) -> list[Cross]: ...
@overload
def cross_many(
    states: Iterable[State], *, return_exceptions: bool, **options: Unpack[_CrossOptions]
) -> list[Cross | Error]: ...
def cross_many(
    states: Iterable[State], *, return_exceptions: bool = False, **options: Unpack[_CrossOptions]
) -> Sequence[Cross | Error]:
    """`cross` for each state, in the way of `solve_many`."""
    return _many("cross", states, options, _crosses, return_exceptions)


_OPTIONS = {
    "solve": _SolveOptions,
    "algs": _AlgsOptions,
    "factor": _FactorOptions,
    "check": _CheckOptions,
    "cross": _CrossOptions,
}

_named_puzzle = lru_cache(maxsize=16)(Puzzle)


def _notation(state: State) -> str | None:
    if isinstance(state, str):
        return None
    if isinstance(state, Alg):
        return "moves"
    return "cycles" if isinstance(state, Perm) or hasattr(state, "array_form") else "colours"


def _text(state: State, puzzle: Puzzle | None) -> str:
    """The state as the command would be given it."""
    if isinstance(state, str | Alg):
        return str(state)
    if isinstance(state, Perm) or hasattr(state, "array_form"):
        return str(Perm(state))
    if not isinstance(state, Iterable):
        kind = type(state).__name__
        raise TypeError(f"a state is a text, an Alg, a Perm or a list of colours, not {kind}")
    # Each colour must stay one symbol of the text, whatever it holds.
    symbols = [re.sub(r"[^A-Za-z0-9?]|^$", _escape, str(colour)) for colour in state]
    points = 0 if puzzle is None else puzzle.group.degree
    if len(symbols) < points:
        raise _input_error(f"this list has {len(symbols)} colours, but the puzzle {points} points")
    return ";".join(symbols)


def _escape(found: re.Match[str]) -> str:
    return "%" + found[0].encode().hex()


def _plain(value: Any) -> object:
    """A path or a numpy integer, for JSON."""
    return os.fspath(value) if isinstance(value, os.PathLike) else operator.index(value)


def _pose(
    command: str, states: Sequence[State], options: Mapping[str, Any], batch: bool = False
) -> tuple[Question, list[str]]:
    """The command with its options, and the texts of the `states`."""
    for name in options.keys() - _OPTIONS[command].__annotations__.keys():
        function = f"{command}_many" if batch else command
        raise TypeError(f"{function}() got an unexpected keyword argument {name!r}")
    given = {name: value for name, value in options.items() if value is not None}
    sample = states[0] if states else ""
    group = given.pop("group", sample.puzzle if isinstance(sample, Alg) else None)
    is_name = isinstance(group, str) and not os.path.exists(group)
    puzzle = None if group is None else _named_puzzle(group) if is_name else Puzzle(group)
    texts = [_text(state, puzzle) for state in states]
    if len({(_notation(state), getattr(state, "puzzle", None)) for state in states}) > 1:
        raise TypeError("the states of a batch must be of one type, and of one puzzle")
    if "target" in given:
        given["target"] = _text(given["target"], puzzle)
    if isinstance(given.get("moves"), list | tuple):
        given["moves"] = " ".join(given["moves"])
    if "time" in given:
        given["time"] = _milliseconds(given["time"])
    given = {"input": _notation(sample), "batch": batch} | given
    return Question(command, json.dumps(given, default=_plain), puzzle), texts


def _milliseconds(time: float | timedelta) -> int:
    if isinstance(time, timedelta):
        time = time // timedelta(milliseconds=1)
    if time % 1 != 0 or time < 0:
        raise _input_error(f"`time` is a whole number of milliseconds or a timedelta, not {time}")
    return int(time)


def _one(command: str, state: State, options: Mapping[str, Any]) -> list[_Reply]:
    question, [text] = _pose(command, [state], options)
    replies: list[_Reply] = json.loads(question.answer(text))
    return replies


def _many(
    command: str,
    states: Iterable[State],
    options: Mapping[str, Any],
    answer: Callable[[list[_Reply]], _Answer],
    return_exceptions: bool,
) -> list[_Answer | Error]:
    if isinstance(states, str):
        raise TypeError(f"{command}_many() takes a list of states; for one, call {command}()")
    question, texts = _pose(command, list(states), options, batch=True)
    outcomes = question.answer_all(texts)
    for place, outcome in enumerate(outcomes):
        if isinstance(outcome, Error) and not return_exceptions:
            outcome.args = (f"states[{place}]: {outcome}",)
            raise outcome
    return [each if isinstance(each, Error) else answer(json.loads(each)) for each in outcomes]


def _frozen(value: Any) -> Any:
    """JSON with tuples for its lists."""
    if isinstance(value, dict):
        return {name: _frozen(each) for name, each in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _stage(reply: _Reply) -> Stage:
    steps = tuple(Step(**step) for step in reply.pop("steps", ()))
    states_left = int(reply.pop("states_left")) if "states_left" in reply else None
    return Stage(**reply, states_left=states_left, steps=steps)


def _solution(reply: _Reply, others: Iterable[_Reply] = ()) -> Solution:
    letters = tuple(map(tuple, reply.pop("letters")))
    stages = tuple(map(_stage, reply.pop("stages", ())))
    return Solution(
        **_frozen(reply), letters=letters, stages=stages, others=tuple(map(_solution, others))
    )


def _best(replies: list[_Reply]) -> Solution:
    return _solution(replies[0], replies[1:])


def _word(replies: list[_Reply]) -> Word:
    return Word(**_frozen(replies[0]))


def _crosses(replies: list[_Reply]) -> Cross:
    [reply] = replies
    colors = tuple(_crosses([each]) for each in reply.pop("colors", ()))
    if longer := reply.pop("longer", None):
        longer = _crosses([{"face": reply["face"], "length": reply["length"] + 1} | longer])
    return Cross(**_frozen(reply), longer=longer, colors=colors)
