"""The Python package beside sympy and the kociemba package, on one thread: python benches/python.py"""

import random
import statistics
import time
import timeit
from collections.abc import Callable, Sequence
from typing import Any

import kociemba
from sympy.combinatorics import PermutationGroup

import cubesift
from cubesift import Group, Perm

SEED = 1231
CUBES = 200


def seconds(work: Callable[[Any], object], inputs: Sequence[Any]) -> tuple[float, list[Any]]:
    """The mean time for one of the inputs, and the answers."""
    start = time.perf_counter()
    answers = [work(each) for each in inputs]
    return (time.perf_counter() - start) / len(inputs), answers


def row(name: str, ours: float, theirs: float) -> None:
    print(
        f"| {name} | {ours * 1e6:,.2f} | {theirs * 1e6:,.1f} | {theirs / ours:,.0f} |", flush=True
    )


def race(
    name: str,
    ours: Callable[[Any], object],
    own: Sequence[Any],
    theirs: Callable[[Any], object],
    other: Sequence[Any],
) -> None:
    """Each side's better of two rounds counts, and the answers must agree."""
    our_time, answers = min(seconds(ours, own) for _ in range(2))
    their_time, expected = min(seconds(theirs, other) for _ in range(2))
    assert answers == expected, name
    row(name, our_time, their_time)


def groups(name: str, rng: random.Random) -> None:
    group = Group(name)
    generators, degree = group.generators, group.degree
    peer = group.to_sympy()
    race(
        f"order of {name}",
        lambda _: Group(generators).order(),
        range(3),
        lambda _: PermutationGroup(peer.generators).order(),
        range(3),
    )
    members = [group.random(rng.getrandbits(64)) for _ in range(500)]
    perms = members + [member * Perm([rng.sample(range(1, degree + 1), 2)]) for member in members]
    converted = [perm.to_sympy(degree) for perm in perms]
    race(f"membership in {name}", lambda perm: perm in group, perms, peer.contains, converted)
    race(
        f"centraliser in {name}",
        lambda perm: group.centralizer(perm).order(),
        perms[:3],
        lambda perm: peer.centralizer(perm).order(),
        converted[:3],
    )


def cubes(rng: random.Random) -> None:
    scrambles = [cubesift.scramble(seed=rng.getrandbits(64)) for _ in range(CUBES)]
    states = [str(scramble.stickers) for scramble in scrambles]
    times, lengths = [], []
    for solve in [cubesift.kociemba.solve, kociemba.solve]:
        solve(states[0])
        mean, solutions = seconds(solve, states)
        for scramble, solution in zip(scrambles, solutions, strict=True):
            assert (scramble * cubesift.Alg(solution)).perm.is_identity()
        times.append(mean)
        lengths.append(statistics.mean(len(solution.split()) for solution in solutions))
    row(f"`kociemba.solve`: {lengths[0]:.1f} moves, beside {lengths[1]:.1f}", *times)


def main() -> None:
    rng = random.Random(SEED)
    print("| Work | cubesift, µs | Peer, µs | Times faster |\n|---|--:|--:|--:|")
    a, b = cubesift.Alg("R U").perm, cubesift.Alg("F D").perm
    pairs = [{"a": a, "b": b}, {"a": a.to_sympy(54), "b": b.to_sympy(54)}]
    row(
        "a product of 54 points",
        *(min(timeit.repeat("a * b", globals=pair, number=10**5)) / 10**5 for pair in pairs),
    )
    for name in ["rubik", "m24", "psl(5, 2)"]:
        groups(name, rng)
    cubes(rng)


if __name__ == "__main__":
    main()
