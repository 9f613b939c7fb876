"""Permutations and groups, beside sympy."""

import copy
import pickle
import random

import pytest
from sympy.combinatorics import Permutation, PermutationGroup

import cubesift
from cubesift import Alg, Group, Homomorphism, Perm, Puzzle


def shuffled(rng, degree):
    return Permutation(rng.sample(range(degree), degree))


@pytest.mark.parametrize("degree", [1, 2, 7, 54, 300])
def test_permutations_agree_with_sympy(degree):
    rng = random.Random(degree)
    for _ in range(20):
        a, b, exponent = (
            shuffled(rng, degree),
            shuffled(rng, degree),
            rng.randint(-(10**30), 10**30),
        )
        ours, other = Perm(a), Perm(b.array_form)
        assert (ours * other).to_sympy(degree) == a * b
        assert (~ours, ours ^ other) == (Perm(~a), Perm(a ^ b))
        assert ours**exponent == Perm(a ** (exponent % int(a.order())))
        assert (ours.order(), ours.sign(), ours(1)) == (a.order(), a.signature(), a(0) + 1)
        assert Perm(ours.cycles()) == Perm(str(ours)) == eval(repr(ours)) == ours


@pytest.mark.parametrize("seed", range(40))
def test_groups_agree_with_sympy(seed):
    rng = random.Random(seed)
    degree = rng.randint(2, 7)
    theirs = PermutationGroup([shuffled(rng, degree) ** rng.randint(1, 3) for _ in range(2)])
    ours, other = Group(theirs), shuffled(rng, degree)
    assert len(ours) == ours.order() == theirs.order() and type(ours.order()) is int
    assert set(ours) == {Perm(each) for each in theirs.generate()}
    assert (other in ours) == theirs.contains(other) == (Perm(other) in ours)
    assert ours.derived() == Group(theirs.derived_subgroup())
    assert ours.centre().to_sympy().order() == theirs.center().order()
    assert ours.stabilizer(1) == Group(theirs.stabilizer(0))
    assert ours.centralizer(other).order() == sum(g * other == other * g for g in theirs.generate())
    assert len(ours.classes()) == len(theirs.conjugacy_classes())
    assert ours.is_solvable() == theirs.is_solvable
    assert ours.to_sympy().degree == degree


def test_equal_groups_hash_alike():
    S3, A3 = Group.symmetric(3), Group(["(1,2,3)"])
    assert len({S3, Group.dihedral(3), Group(["(1,2)", "(2,3)"], degree=9), A3}) == 2
    assert A3 < S3 and S3 >= A3 and not S3 < Group.dihedral(3) and S3 != A3 and S3 != 6


def test_a_huge_group_is_true_and_is_iterated_lazily():
    cube = Puzzle("rubik").group
    assert cube and next(iter(cube)).is_identity()
    with pytest.raises(OverflowError, match="order"):
        len(cube)


def test_everything_pickles(tmp_path):
    file = tmp_path / "ring.txt"
    file.write_text("r = (1 2 3 4)\ns = (1 2)")
    ring = Puzzle(file)
    file.unlink()
    group = Group({"r": "(1,2,3,4)", "s": "(1,2)"}, degree=6)
    values = [
        Perm("(1,70000)"),
        Perm(),
        group,
        ring,
        Puzzle(group),
        Alg("[R, U]3"),
        ring.alg("r s"),
    ]
    for value in [*values, Alg("Rw", "cube4"), cubesift.solve("R U", count=2)]:
        again = pickle.loads(pickle.dumps(value))
        assert again == value == copy.deepcopy(value) and hash(again) == hash(value)
    assert (copy.copy(group).names, copy.copy(group).degree) == (["r", "s"], 6)
    sign = pickle.loads(pickle.dumps(Homomorphism(group, ["(1,2)", "(1,2)"])))
    assert sign.kernel().order() == 12
    assert pickle.loads(pickle.dumps(group.character_table())).html == group.character_table().html


def test_classes_and_cosets_are_sets_of_their_elements():
    a, b = Perm({1: 2, 2: 3, 3: 4, 4: 1}), Perm({2: 1, 1: 2})
    G, H = Group(a, b), Group(b)
    assert (a, G.order(), H.order()) == (Perm("(1,2,3,4)"), 24, 2)
    for g in G:
        assert G.conjugacy_class(g) == {g ^ x for x in G}
        assert (H * g, g * H) == ({h * g for h in H}, {g * h for h in H})
    with pytest.raises(TypeError):
        Perm({2, 1, 3})
    with pytest.raises(ValueError):
        Perm({1: 2})


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda: Perm([0, 0]), ValueError, "rearrangement"),
        (lambda: Perm([-1, 0]), ValueError, "rearrangement"),
        (lambda: Perm([(0, 1)]), ValueError, "count from 1"),
        (lambda: Perm("(1,2,1)"), cubesift.InputError, "twice"),
        (lambda: Perm(5), TypeError, "not int"),
        (lambda: Perm(range(10**12)), cubesift.LimitError, "limit"),
        (lambda: Perm("(1,2)")(0), ValueError, "count from 1"),
        (lambda: Perm("(1,2)") * 2, TypeError, "unsupported"),
        (lambda: Group("rubiks"), cubesift.InputError, "did you mean `rubik`"),
        (lambda: Group("missing.ron"), OSError, "missing.ron"),
        (lambda: Group.symmetric(3) / Group(["(1,2)"]), ValueError, "normal"),
        (lambda: Homomorphism(Group.cyclic(3), ["(1,2)"]), ValueError, "homomorphism"),
        (lambda: Alg("R") * Alg("R", "pocket"), ValueError, "rubik and of pocket"),
    ],
)
def test_mistakes_are_named(make, kind, words):
    with pytest.raises(kind, match=words):
        make()


def test_pictures_are_drawn_and_text_stays_text():
    group = Group.symmetric(3)
    for picture in [
        group.cayley_graph(),
        group.lattice(),
        Perm("(1,2)").cycle_diagram(),
        Alg("R U").steps(),
    ]:
        assert "<svg" in picture._repr_html_() and "<svg" not in repr(picture)
    assert "<table" in group.character_table().html
    assert Alg("R")._repr_svg_().count("<rect") >= 54 and Puzzle("m24")._repr_svg_() is None
    assert "<i>" not in cubesift.show('"<i>"').html
