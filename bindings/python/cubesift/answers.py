"""What the commands answer. The fields are those of the command line's JSON."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Step:
    """One case of the beginner's method: make the `setup`, see the `look`, make the `algorithm`."""

    piece: str
    setup: str
    look: str
    algorithm: str
    moves: str
    """The same as turns of faces, for a cube that stays in its first grip."""


@dataclass(frozen=True)
class Stage:
    """The moves that reach one goal of several."""

    title: str
    moves: str
    length: int
    inverse: bool = False
    """Whether they are made on the inverse of the state."""
    subgroup: str | None = field(default=None, repr=False)
    states_left: int | None = field(default=None, repr=False)
    """In the beginner's method, the subgroup that the stage ends in, and its order."""
    steps: tuple[Step, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Solution:
    """Moves that solve a state. It prints as its `moves`."""

    moves: str
    length: int
    """In the metric that was asked for."""
    optimal: bool = False
    """Whether it is proven that none is shorter."""
    letters: tuple[tuple[str, int], ...] = field(default=(), repr=False)
    """Each move as a name and an exponent."""
    stages: tuple[Stage, ...] = field(default=(), repr=False)
    auf: tuple[str, str] | None = field(default=None, repr=False)
    """The free turns of U with which `moves` starts and ends."""
    premoves: str | None = field(default=None, repr=False)
    commutator: str | None = field(default=None, repr=False)
    reason: str | None = field(default=None, repr=False)
    """Why the `commutator` works."""
    method: str | None = field(default=None, repr=False)
    lower_bound: int | None = field(default=None, repr=False)
    limit: str | None = field(default=None, repr=False)
    """The limit that ended the search short of what was asked."""
    others: tuple[Solution, ...] = field(default=(), repr=False)
    """The further solutions that `count` asked for."""
    notes: tuple[str, ...] = field(default=(), repr=False)
    """What had to be assumed."""
    seconds: float | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return self.moves


@dataclass(frozen=True)
class Word:
    """A product of generators. It prints as its `word`."""

    word: str
    length: int
    optimal: bool
    letters: tuple[tuple[str, int], ...] = field(repr=False)
    notes: tuple[str, ...] = field(repr=False)
    seconds: float = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self.word


@dataclass(frozen=True)
class Check:
    """A state that can be solved: as `stickers` on a cube, and else as `cycles`."""

    solvable: bool
    solved: bool
    stickers: str | None = None
    cycles: str | None = field(default=None, repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Cross:
    """All the crosses of one length on one face."""

    face: str
    length: int
    count: int
    solutions: tuple[str, ...] = ()
    color: str | None = field(default=None, repr=False)
    held: tuple[str, ...] = field(default=(), repr=False)
    """The solutions for a cube that is held with that colour down."""
    pairs: tuple[str, ...] = field(default=(), repr=False)
    """For each solution of an x-cross, the pair that it solves."""
    longer: Cross | None = field(default=None, repr=False)
    colors: tuple[Cross, ...] = field(default=(), repr=False)
    """Each of the colours that were compared; this one is the easiest."""
    assumes: str | None = field(default=None, repr=False)
    notes: tuple[str, ...] = field(default=(), repr=False)
    seconds: float | None = field(default=None, repr=False, compare=False)
