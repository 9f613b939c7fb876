"""The examples of the docstrings and of the manual run, and every public name has a docstring."""

import doctest
import inspect
from pathlib import Path

import pytest

import cubesift


def documented():
    yield "cubesift", cubesift
    yield "kociemba.solve", cubesift.kociemba.solve
    for name in cubesift.__all__:
        value = getattr(cubesift, name)
        if callable(value):
            yield name, value
        if inspect.isclass(value) and value.__module__ == "cubesift":
            own = vars(value)
            yield from ((f"{name}.{each}", getattr(value, each)) for each in own if each[0] != "_")


@pytest.mark.parametrize(("name", "value"), list(documented()))
def test_docstring(name, value):
    assert value.__doc__
    test = doctest.DocTestParser().get_doctest(value.__doc__, dict(vars(cubesift)), name, None, 0)
    assert doctest.DocTestRunner().run(test).failed == 0


def test_manual():
    page = Path(__file__).parents[3] / "docs" / "python.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False)
    assert failed == 0 and attempted > 15
