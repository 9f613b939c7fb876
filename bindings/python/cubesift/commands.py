"""The commands as functions. Their keywords are the command line's options."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar

from ._core import Alg, Group, Perm, Puzzle, Question
from .answers import Check, Cross, Solution, Stage, Step, Word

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
    time: int | None


class _SearchOptions(_FactorOptions, total=False):
    target: State | None
    goal: str | None
    moves: str | None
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
    return _best(json.loads(_question("solve", state, options).answer(_text(state))))


def algs(state: State, **options: Unpack[_AlgsOptions]) -> Iterator[Solution]:
    """Every shortest solution, or every one up to `max_length`, each as soon as it is found.

    It takes the options of `solve`, and `commutators`. The search ends with the iterator.

    >>> [alg.length for alg in algs("R U' R U R U R U' R' U' R2", moves="R U", max_length=13)]
    [11, 13, 13, 13, 13]
    """
    replies = _question("algs", state, options).stream(_text(state))
    return (_solution(json.loads(reply)) for reply in replies)


def factor(state: State, **options: Unpack[_FactorOptions]) -> Word:
    """A word in the generators of `group` whose product is `state`. More `time` shortens it.

    >>> factor("(2,3,4)", group=Group({"r": "(1,2,3,4)", "s": "(1,2)"})).word
    'r s'
    """
    return _word(json.loads(_question("factor", state, options).answer(_text(state))))


def check(state: State, **options: Unpack[_CheckOptions]) -> Check:
    """The state, if it can be solved. If not, the exception says why, and how to mend it.

    >>> check("R", group="pocket")
    Check(solvable=True, solved=False, stickers='UFUFRRRRFDFDDBDBLLLLUBUB')
    """
    [reply] = json.loads(_question("check", state, options).answer(_text(state)))
    return Check(**_frozen(reply))


def cross(state: State, **options: Unpack[_CrossOptions]) -> Cross:
    """Every shortest cross on D, on another `face`, or of a `color` such as "white" or "all".

    `xcross`, `longer` and `lengths_only` are as in `cubesift cross --help`.

    >>> cross("R U F")
    Cross(face='D', length=2, count=1, solutions=("F' R'",))
    """
    return _crosses(json.loads(_question("cross", state, options).answer(_text(state))))


def solve_many(states: Iterable[State], **options: Unpack[_SolveOptions]) -> list[Solution]:
    """`solve` for each state, on all cores. The first state that fails raises its exception.

    >>> [solution.moves for solution in solve_many(["R", "U F"])]
    ["R'", "F' U'"]
    """
    return _many("solve", states, options, _best)


def factor_many(states: Iterable[State], **options: Unpack[_FactorOptions]) -> list[Word]:
    """`factor` for each state, on all cores."""
    return _many("factor", states, options, _word)


def cross_many(states: Iterable[State], **options: Unpack[_CrossOptions]) -> list[Cross]:
    """`cross` for each state, on all cores."""
    return _many("cross", states, options, _crosses)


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


def _text(state: State) -> str:
    if isinstance(state, str | Alg):
        return str(state)
    if isinstance(state, Perm) or hasattr(state, "array_form"):
        return str(Perm(state))
    return ";".join(map(str, state))


def _question(
    command: str, sample: State, options: Mapping[str, Any], batch: bool = False
) -> Question:
    """The command with its options, for states that are of the kind of `sample`."""
    for name in options.keys() - _OPTIONS[command].__annotations__.keys():
        raise TypeError(f"{command}() got an unexpected keyword argument {name!r}")
    given = {name: value for name, value in options.items() if value is not None}
    group = given.pop("group", sample.puzzle if isinstance(sample, Alg) else None)
    if "target" in given:
        given["target"] = _text(given["target"])
    is_name = isinstance(group, str) and not os.path.exists(group)
    puzzle = None if group is None else _named_puzzle(group) if is_name else Puzzle(group)
    given = {"input": _notation(sample), "batch": batch} | given
    return Question(command, json.dumps(given, default=os.fspath), puzzle)


def _many(
    command: str,
    states: Iterable[State],
    options: Mapping[str, Any],
    answer: Callable[[list[_Reply]], _Answer],
) -> list[_Answer]:
    if isinstance(states, str):
        raise TypeError(f"{command}_many() takes a list of states; for one, call {command}()")
    listed = list(states)
    kinds = {(_notation(state), getattr(state, "puzzle", None)) for state in listed}
    if len(kinds) > 1:
        raise TypeError("the states of a batch must be of one type, and of one puzzle")
    question = _question(command, listed[0] if listed else "", options, batch=True)
    answers = []
    for place, outcome in enumerate(question.answer_all([_text(state) for state in listed])):
        if isinstance(outcome, Exception):
            outcome.args = (f"states[{place}]: {outcome}",)
            raise outcome
        answers.append(answer(json.loads(outcome)))
    return answers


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
