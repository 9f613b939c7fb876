"""The commands, beside the program's JSON and the kociemba package."""

import json
import pickle
import signal
import subprocess
import sys
import threading
from datetime import timedelta
from itertools import islice
from pathlib import Path

import kociemba
import pytest
import sympy

import cubesift
from cubesift import Alg

SUPERFLIP = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2"
SOLVED = Alg().stickers
FLIPPED = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB"
COMMAND = Path(sys.executable).with_name("cubesift")


@pytest.fixture(autouse=True, scope="module")
def empty_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUBESIFT_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


def given(answer):
    return {name: value for name, value in vars(answer).items() if value not in (None, ())}


def command(*words):
    run = subprocess.run([COMMAND, *words, "--json"], capture_output=True, text=True, check=False)
    return run.returncode, [json.loads(line) for line in run.stdout.splitlines()]


@pytest.mark.parametrize(
    ("name", "state", "options"),
    [
        ("solve", "F R2 D' B U2 L F' D R B2 U' L2 D2 F U R' M x", {}),
        ("solve", "R U F", {"target": "R", "metric": "quarter"}),
        ("solve", "F R2 D' B U2 L", {"goal": "eo,dr"}),
        ("solve", "R U R2 U'", {"moves": "R U", "method": "optimal", "group": "pocket"}),
        ("solve", "F R2 D' B U2 L F'", {"moves": "U R F D L"}),
        ("algs", "R U R' U R U2 R'", {"goal": "oll", "auf": True, "max_length": 8}),
        ("algs", "[R U R', D]", {"commutators": True}),
        ("factor", "(1,2,3)", {"group": "m24"}),
        ("factor", "R U F", {"group": "pocket"}),
        ("check", "R M", {}),
        ("check", FLIPPED, {}),
        ("cross", "F R2 D' B U2 L", {"color": "white", "xcross": True}),
    ],
)
def test_a_function_answers_as_its_command(name, state, options):
    flags = [(f"--{key.replace('_', '-')}", value) for key, value in options.items()]
    words = [str(word) for flag in flags for word in flag if word is not True]
    status, printed = command(name, state, *words)
    try:
        answer = getattr(cubesift, name)(state, **options)
    except cubesift.Error as error:
        assert (status, error.kind, error.message) == (
            1,
            printed[0]["error"]["kind"],
            printed[0]["error"]["message"],
        )
        return
    answers = list(answer) if name == "algs" else [answer]
    assert status == 0 and len(answers) == len(printed) > 0
    for ours, fields in zip(answers, printed, strict=True):
        for field in fields.keys() - {"seconds"}:
            assert json.loads(json.dumps(getattr(ours, field), default=given)) == fields[field]


def test_a_state_may_be_an_alg_a_perm_or_colours():
    alg = Alg("R U F")
    for state in [alg, alg.perm, alg.perm.to_sympy(), alg.stickers]:
        assert cubesift.solve(state).moves == "F' U' R'"
    assert cubesift.solve(Alg("R U", "pocket"), target=Alg("R", "pocket")).moves == "U'"
    assert len(cubesift.cross("R U F", color="all", longer=True).colors) == 6


def test_a_batch_keeps_its_order_and_names_a_bad_state():
    scrambles = [cubesift.scramble(seed=seed) for seed in range(30)]
    solutions = cubesift.solve_many(scramble.stickers for scramble in scrambles)
    for scramble, solution in zip(scrambles, solutions, strict=True):
        assert (scramble * Alg(solution.moves)).stickers == SOLVED
    assert [each.length for each in cubesift.cross_many(["", "F", "F R"])] == [0, 1, 2]
    assert [each.word for each in cubesift.factor_many(["R", "U"], group="pocket")] == ["R", "U"]
    assert cubesift.solve_many([]) == []
    with pytest.raises(cubesift.ImpossibleCubeError, match=r"states\[1\]"):
        cubesift.solve_many([SOLVED, FLIPPED])


def test_any_value_is_one_colour():
    ring = cubesift.Puzzle({"r": "(1,2,3,4)", "s": "(1,2)"})
    for x, o in [("red", "dark red"), ((1, 2), (1, 3)), ("", ";"), ("a b", "a%20b"), ("é", "e")]:
        assert cubesift.solve([x, o, x, o], target=[x, x, o, o], group=ring).length == 2
    with pytest.raises(cubesift.InputError, match="3 colours"):
        cubesift.solve(["ab", "c", "d"], target=["c", "d", "ab"], group=ring)


def test_options_take_what_python_programs_have():
    for time in [20, 20.0, timedelta(milliseconds=20)]:
        assert cubesift.solve("R U", time=time, moves=["R", "U"]).moves == "U' R'"
    assert cubesift.solve("R", max_length=sympy.Integer(3)).length == 1
    with pytest.raises(cubesift.InputError, match="milliseconds"):
        cubesift.solve("R", time=0.5)


def test_an_endless_list_is_given_as_it_is_found():
    lengths = [alg.length for alg in islice(cubesift.algs("R", max_length=100), 3)]
    assert lengths[0] == 1 and lengths == sorted(lengths)


def test_errors_carry_the_diagnosis():
    with pytest.raises(cubesift.InputError) as raised:
        cubesift.algs("R Q")
    assert (raised.value.line, raised.value.column) == (1, 3) and "^" in str(raised.value)
    with pytest.raises(ValueError) as raised:
        cubesift.solve(FLIPPED)
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.repairs[0].stickers.replace(" ", "") == SOLVED and error.facelets == ("U8", "F2")
    with pytest.raises(TypeError, match="'metod'"):
        cubesift.solve("R", metod="optimal")
    with pytest.raises(cubesift.InputError, match="`metric`.*`quarter`"):
        cubesift.solve("R", metric="quater")


@pytest.mark.parametrize(
    "work",
    [
        lambda: cubesift.solve(SUPERFLIP, method="optimal", memory="32M"),
        lambda: cubesift.solve_many([SUPERFLIP, "R"], method="optimal", memory="32M"),
        lambda: list(cubesift.algs(SUPERFLIP, memory="32M")),
        lambda: cubesift.kociemba.solve(Alg(SUPERFLIP).stickers, max_depth=19),
        lambda: cubesift.Group.symmetric(9).subgroup_classes(),
    ],
)
def test_long_work_lets_other_threads_run_and_stops_at_ctrl_c(work):
    # A shell has its background jobs ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread needs the GIL to send the signal.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        try:
            work()
        finally:
            timer.cancel()
    assert cubesift.solve("R").moves == "R'"


def test_it_stands_in_for_kociemba():
    for seed in range(5):
        start, target = cubesift.scramble(seed=seed), cubesift.scramble(seed=seed + 10)
        for solve in [cubesift.kociemba.solve, kociemba.solve]:
            assert (start * Alg(solve(start.stickers))).stickers == SOLVED
            assert (start * Alg(solve(start.stickers, target.stickers))).stickers == target.stickers
    for solve in [cubesift.kociemba.solve, kociemba.solve]:
        for bad in [
            (FLIPPED,),
            (SOLVED[1:],),
            ("U" * 54,),
            (SOLVED, FLIPPED),
            (start.stickers, None, 5),
        ]:
            with pytest.raises(ValueError):
                solve(*bad)


def test_the_command_runs_on_the_vector_path_and_installs_a_kernel_that_starts(tmp_path):
    version = subprocess.check_output([COMMAND, "--version"], text=True)
    assert version == f"cubesift {cubesift.__version__} ({cubesift.vector_path()} path)\n"
    assert cubesift.vector_path() != "scalar" and command("solve", "--nonsense")[0] == 2
    _, [entry] = command("kernel", "install", "--prefix", str(tmp_path))
    argv = json.loads(Path(entry["path"], "kernel.json").read_text())["argv"]
    assert "connection file" in subprocess.check_output([*argv[:-1], "--help"], text=True)
