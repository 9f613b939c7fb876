//! The class `Group`.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use cubesift::{Control, limits};
use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString, PyTuple};

use crate::calls::{Int, exception, long, rng};
use crate::homomorphism::Homomorphism;
use crate::perm::{self, Perm, PermLike, numbers};
use crate::picture::Picture;
use crate::puzzle::Puzzle;

/// The group that some permutations generate.
///
/// It is made of them, a list of them, a dict that names them, sympy's `PermutationGroup`, or a text
/// that `Puzzle` takes, such as `"psl(2, 7)"`. A `degree` adds fixed points, for `to_sympy`. Two groups
/// are equal if they have the same elements.
///
/// >>> G, H = Group(["(1,2,3)", "(1,2)"]), Group(["(1,2,3)"])
/// >>> G.order(), Perm("(1,3)") in G, H <= G, (G / H).order(), G & H == H
/// (6, True, True, 2, True)
/// >>> [str(g) for g in H]
/// ['()', '(1,2,3)', '(1,3,2)']
#[pyclass(module = "cubesift", frozen)]
pub struct Group {
    pub group: cubesift::Group,
    /// Once the stabiliser chain is there, a test of membership is too quick to give up the GIL.
    has_chain: AtomicBool,
}

impl From<cubesift::Group> for Group {
    fn from(group: cubesift::Group) -> Self {
        Self { group, has_chain: AtomicBool::new(false) }
    }
}

fn all(groups: Vec<cubesift::Group>) -> Vec<Group> {
    groups.into_iter().map(Group::from).collect()
}

/// The permutations that `items` gives, within the limits for the generators of a group.
pub fn generators(items: &Bound<'_, PyAny>) -> PyResult<Vec<cubesift::Perm>> {
    let mut generators = Vec::new();
    for item in items.try_iter()? {
        let PermLike(perm) = item?.extract()?;
        limits::check_group(generators.len() + 1, perm.degree()).map_err(exception)?;
        generators.push(perm);
    }
    Ok(generators)
}

impl Group {
    /// The group that one argument stands for, on at least `degree` points.
    pub fn of(generators: &Bound<'_, PyAny>, degree: usize) -> PyResult<Self> {
        let (group, own_degree) = if let Ok(group) = generators.cast::<Self>() {
            (group.get().group.clone(), 0)
        } else if generators.is_instance_of::<PyString>() {
            (Puzzle::new(generators, None)?.puzzle.group().clone(), 0)
        } else if let Ok(named) = generators.cast::<PyDict>() {
            let names: Vec<String> = named.keys().extract()?;
            let perms = self::generators(&named.values())?;
            (cubesift::Group::named(names.into_iter().zip(perms)), 0)
        } else if let Some(listed) = generators.getattr_opt("generators")? {
            let degree = generators.getattr("degree")?.extract()?;
            (cubesift::Group::new(self::generators(&listed)?), degree)
        } else {
            (cubesift::Group::new(self::generators(generators)?), 0)
        };
        let degree = degree.max(own_degree);
        if degree <= group.degree() {
            return Ok(group.into());
        }
        limits::check_group(group.generators().len(), degree).map_err(exception)?;
        let named = group.names().iter().cloned().zip(group.generators().iter().cloned());
        Ok(cubesift::Group::on_points(degree, named).into())
    }

    /// What `member` makes of each element.
    fn coset(
        &self,
        py: Python<'_>,
        member: impl Fn(&cubesift::Perm) -> cubesift::Perm,
    ) -> PyResult<BTreeSet<Perm>> {
        let elements = long(py, |control| self.group.elements(control))?;
        Ok(elements.iter().map(member).map(Perm).collect())
    }
}

#[pymethods]
impl Group {
    #[new]
    #[pyo3(signature = (*generators, degree = 0))]
    fn new(generators: &Bound<'_, PyTuple>, degree: usize) -> PyResult<Self> {
        match &Vec::from_iter(generators)[..] {
            [only] if !only.is_instance_of::<Perm>() => Self::of(only, degree),
            _ => Self::of(generators, degree),
        }
    }

    /// The permutations that generate it.
    #[getter]
    fn generators(&self) -> Vec<Perm> {
        self.group.generators().iter().cloned().map(Perm).collect()
    }

    /// Their names, which words use.
    #[getter]
    fn names(&self) -> &[String] {
        self.group.names()
    }

    /// The number of points that it acts on.
    #[getter]
    fn degree(&self) -> usize {
        self.group.degree()
    }

    /// All permutations of `n` points.
    #[staticmethod]
    fn symmetric(n: usize) -> PyResult<Self> {
        cubesift::Group::symmetric(n).map(Self::from).map_err(exception)
    }

    /// The even permutations of `n` points.
    #[staticmethod]
    fn alternating(n: usize) -> PyResult<Self> {
        cubesift::Group::alternating(n).map(Self::from).map_err(exception)
    }

    /// The rotations of an n-gon.
    #[staticmethod]
    fn cyclic(n: usize) -> PyResult<Self> {
        cubesift::Group::cyclic(n).map(Self::from).map_err(exception)
    }

    /// The 2n symmetries of an n-gon.
    #[staticmethod]
    fn dihedral(n: usize) -> PyResult<Self> {
        cubesift::Group::dihedral(n).map(Self::from).map_err(exception)
    }

    /// The number of its elements, proven.
    fn order(&self, py: Python<'_>) -> PyResult<Int> {
        long(py, |control| self.group.order(control)).map(Int)
    }

    /// A uniformly random element. The same `seed` gives the same one.
    #[pyo3(signature = (seed = None))]
    fn random(&self, py: Python<'_>, seed: Option<u64>) -> PyResult<Perm> {
        long(py, |control| self.group.random(&mut rng(seed), control)).map(Perm)
    }

    /// The points to which it takes `point`.
    ///
    /// >>> Group(["(1,2)", "(2,3)(4,5)"]).orbit(1)
    /// [1, 2, 3]
    fn orbit(&self, point: i64) -> PyResult<Vec<usize>> {
        let mut orbit = numbers(self.group.orbit(perm::point(point)?));
        orbit.sort_unstable();
        Ok(orbit)
    }

    /// The orbits of the points that it moves.
    fn orbits(&self) -> Vec<Vec<usize>> {
        self.group.orbits().into_iter().map(numbers).collect()
    }

    /// A system of blocks: sets of points that it moves as wholes.
    fn blocks(&self, py: Python<'_>) -> PyResult<Vec<Vec<usize>>> {
        long(py, |control| self.group.blocks(control))
            .map(|blocks| blocks.into_iter().map(numbers).collect())
    }

    /// The elements that fix each of the `points`.
    ///
    /// >>> Group.symmetric(5).stabilizer(1, 2).order()
    /// 6
    #[pyo3(signature = (*points))]
    fn stabilizer(&self, points: &Bound<'_, PyTuple>) -> PyResult<Self> {
        let (py, points) = (points.py(), perm::points(points)?);
        long(py, |control| self.group.stabilizer(&points, control)).map(Self::from)
    }

    /// The elements that keep the `points` as a set.
    ///
    /// >>> Group.symmetric(5).set_stabilizer({1, 2}).order()
    /// 12
    fn set_stabilizer(&self, points: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, points) = (points.py(), perm::points(points)?);
        long(py, |control| self.group.set_stabilizer(&points, control)).map(Self::from)
    }

    /// The elements that commute with a permutation, or with all of a group.
    ///
    /// >>> Group.symmetric(4).centralizer("(1,2)").order()
    /// 4
    fn centralizer(&self, of: &Bound<'_, PyAny>) -> PyResult<Self> {
        let found = match of.cast::<Self>().map(Bound::get) {
            Ok(other) => {
                long(of.py(), |control| self.group.centralizer_of_group(&other.group, control))
            }
            Err(_) => {
                let PermLike(perm) = of.extract()?;
                long(of.py(), |control| self.group.centralizer(&perm, control))
            }
        };
        found.map(Self::from)
    }

    /// The elements that conjugate `subgroup` to itself.
    fn normalizer(&self, py: Python<'_>, subgroup: &Self) -> PyResult<Self> {
        long(py, |control| self.group.normalizer(&subgroup.group, control)).map(Self::from)
    }

    /// The largest normal subgroup within `subgroup`.
    fn core(&self, py: Python<'_>, subgroup: &Self) -> PyResult<Self> {
        long(py, |control| self.group.core(&subgroup.group, control)).map(Self::from)
    }

    /// The least normal subgroup that holds `subgroup`.
    fn normal_closure(&self, py: Python<'_>, subgroup: &Self) -> PyResult<Self> {
        long(py, |control| self.group.normal_closure(subgroup.group.generators(), control))
            .map(Self::from)
    }

    /// The elements that commute with all.
    fn centre(&self, py: Python<'_>) -> PyResult<Self> {
        long(py, |control| self.group.centre(control)).map(Self::from)
    }

    /// The subgroup that the commutators generate.
    fn derived(&self, py: Python<'_>) -> PyResult<Self> {
        long(py, |control| self.group.derived(control)).map(Self::from)
    }

    /// A Sylow subgroup for this `prime`.
    fn sylow(&self, py: Python<'_>, prime: usize) -> PyResult<Self> {
        long(py, |control| self.group.sylow(prime, control)).map(Self::from)
    }

    /// The largest solvable normal subgroup.
    fn solvable_radical(&self, py: Python<'_>) -> PyResult<Self> {
        long(py, |control| self.group.solvable_radical(control)).map(Self::from)
    }

    /// A subgroup that has one element of each coset of `normal`, if there is one.
    fn complement(&self, py: Python<'_>, normal: &Self) -> PyResult<Option<Self>> {
        long(py, |control| self.group.complement(&normal.group, control))
            .map(|found| found.map(Self::from))
    }

    /// All its subgroups.
    fn subgroups(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        long(py, |control| self.group.subgroups(control)).map(all)
    }

    /// All its normal subgroups.
    ///
    /// >>> [N.order() for N in Group.symmetric(4).normal_subgroups()]
    /// [1, 4, 12, 24]
    fn normal_subgroups(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        long(py, |control| self.group.normal_subgroups(control)).map(all)
    }

    /// All its maximal subgroups.
    fn maximal_subgroups(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        long(py, |control| self.group.maximal_subgroups(control)).map(all)
    }

    /// The group, its derived subgroup, and so on until they stay the same.
    fn derived_series(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        long(py, |control| self.group.derived_series(control)).map(all)
    }

    /// The group, and then the commutators of each term with the group.
    fn lower_central_series(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        long(py, |control| self.group.lower_central_series(control)).map(all)
    }

    /// A chain of normal subgroups between which no other fits.
    fn chief_series(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        long(py, |control| self.group.chief_series(control)).map(all)
    }

    /// For each conjugacy class of subgroups, one of them and their number.
    fn subgroup_classes(&self, py: Python<'_>) -> PyResult<Vec<(Self, usize)>> {
        long(py, |control| self.group.subgroup_classes(control)).map(|classes| {
            classes.into_iter().map(|class| (class.representative.into(), class.size)).collect()
        })
    }

    /// The number of cosets of `subgroup`.
    fn index(&self, py: Python<'_>, subgroup: &Self) -> PyResult<Int> {
        long(py, |control| self.group.index(&subgroup.group, control)).map(Int)
    }

    /// One element of each right coset of `subgroup`.
    fn cosets(&self, py: Python<'_>, subgroup: &Self) -> PyResult<Vec<Perm>> {
        long(py, |control| self.group.cosets(&subgroup.group, control))
            .map(|found| found.into_iter().map(Perm).collect())
    }

    /// For each conjugacy class, one element and their number.
    ///
    /// >>> sorted(size for _, size in Group.symmetric(4).classes())
    /// [1, 3, 6, 6, 8]
    fn classes(&self, py: Python<'_>) -> PyResult<Vec<(Perm, Int)>> {
        long(py, |control| self.group.classes(control)).map(|classes| {
            classes.into_iter().map(|class| (Perm(class.representative), Int(class.size))).collect()
        })
    }

    /// The set of the conjugates of `element`.
    ///
    /// >>> sorted(map(str, Group.symmetric(3).conjugacy_class("(1,2)")))
    /// ['(1,2)', '(1,3)', '(2,3)']
    fn conjugacy_class(&self, py: Python<'_>, element: PermLike) -> PyResult<BTreeSet<Perm>> {
        let conjugators = long(py, |control| {
            self.group.cosets(&self.group.centralizer(&element.0, control)?, control)
        })?;
        Ok(conjugators.iter().map(|by| Perm(element.0.conjugate(by))).collect())
    }

    /// An element `g` with `a ^ g == b`, if there is one.
    fn conjugator(&self, py: Python<'_>, a: PermLike, b: PermLike) -> PyResult<Option<Perm>> {
        long(py, |control| self.group.conjugator(&a.0, &b.0, control)).map(|found| found.map(Perm))
    }

    /// For each order that an element has, how many have it.
    ///
    /// >>> Group.alternating(5).element_orders()
    /// {1: 1, 2: 15, 3: 20, 5: 24}
    fn element_orders<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let orders = long(py, |control| self.group.element_orders(control))?;
        orders.into_iter().map(|(order, count)| (Int(order), Int(count))).into_py_dict(py)
    }

    /// The least power that is the identity for all elements.
    fn exponent(&self, py: Python<'_>) -> PyResult<Int> {
        long(py, |control| self.group.exponent(control)).map(Int)
    }

    /// The prime powers of its largest abelian quotient, rising.
    fn abelian_invariants(&self, py: Python<'_>) -> PyResult<Vec<u64>> {
        long(py, |control| self.group.abelian_invariants(control))
    }

    /// The degrees of its irreducible characters, rising.
    fn character_degrees(&self, py: Python<'_>) -> PyResult<Vec<u64>> {
        long(py, |control| self.group.character_degrees(control))
    }

    /// The names of its composition factors.
    fn composition_factors(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        long(py, |control| self.group.composition_factors(control))
            .map(|factors| factors.iter().map(ToString::to_string).collect())
    }

    /// The number of ways to give its moved points so many `colours`, up to the group.
    ///
    /// >>> Group.dihedral(6).colourings(2)
    /// 13
    fn colourings(&self, py: Python<'_>, colours: u64) -> PyResult<Int> {
        long(py, |control| self.group.colourings(&colours.into(), control)).map(Int)
    }

    /// A name for its structure.
    ///
    /// >>> Group.dihedral(3).describe()
    /// 'S3'
    fn describe(&self, py: Python<'_>) -> PyResult<String> {
        long(py, |control| self.group.describe(control))
    }

    /// Whether all its elements commute.
    fn is_abelian(&self, py: Python<'_>) -> PyResult<bool> {
        long(py, |control| self.group.is_abelian(control))
    }

    /// Whether one element generates it.
    fn is_cyclic(&self, py: Python<'_>) -> PyResult<bool> {
        long(py, |control| self.group.is_cyclic(control))
    }

    /// Whether its lower central series reaches the trivial group.
    fn is_nilpotent(&self, py: Python<'_>) -> PyResult<bool> {
        long(py, |control| self.group.is_nilpotent(control))
    }

    /// Whether its derived series reaches the trivial group.
    fn is_solvable(&self, py: Python<'_>) -> PyResult<bool> {
        long(py, |control| self.group.is_solvable(control))
    }

    /// Whether it has exactly two normal subgroups.
    fn is_simple(&self, py: Python<'_>) -> PyResult<bool> {
        long(py, |control| self.group.is_simple(control))
    }

    /// Whether it is transitive and keeps no system of blocks.
    fn is_primitive(&self, py: Python<'_>) -> PyResult<bool> {
        long(py, |control| self.group.is_primitive(control))
    }

    /// Whether the points that it moves are one orbit.
    fn is_transitive(&self) -> bool {
        self.group.is_transitive()
    }

    /// Whether `subgroup` is a normal subgroup of it.
    fn has_normal_subgroup(&self, py: Python<'_>, subgroup: &Self) -> PyResult<bool> {
        long(py, |control| self.group.has_normal_subgroup(&subgroup.group, control))
    }

    /// Whether it has the structure of `other`.
    fn is_isomorphic(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        long(py, |control| self.group.is_isomorphic(&other.group, control))
    }

    /// An isomorphism onto `other`, if there is one.
    fn isomorphism(&self, py: Python<'_>, other: &Self) -> PyResult<Option<Homomorphism>> {
        long(py, |control| self.group.isomorphism(&other.group, control))
            .map(|found| found.map(Homomorphism))
    }

    /// The map onto the quotient by `normal`.
    fn natural_map(&self, py: Python<'_>, normal: &Self) -> PyResult<Homomorphism> {
        long(py, |control| self.group.natural_map(&normal.group, control)).map(Homomorphism)
    }

    /// Its automorphisms, as a permutation group.
    fn automorphism_group(&self, py: Python<'_>) -> PyResult<Self> {
        long(py, |control| self.group.automorphism_group(control)).map(Self::from)
    }

    /// This group beside `other`, which acts on further points.
    fn direct_product(&self, other: &Self) -> PyResult<Self> {
        self.group.direct_product(&other.group).map(Self::from).map_err(exception)
    }

    /// A copy of this group for each point of `top`, which permutes the copies.
    fn wreath_product(&self, top: &Self) -> PyResult<Self> {
        self.group.wreath_product(&top.group).map(Self::from).map_err(exception)
    }

    /// Its character table, to be shown.
    fn character_table(&self, py: Python<'_>) -> PyResult<Picture> {
        Picture::of(py, "character_table", self.group.clone().into())
    }

    /// A picture of its elements, joined by its generators.
    fn cayley_graph(&self, py: Python<'_>) -> PyResult<Picture> {
        Picture::of(py, "cayley_graph", self.group.clone().into())
    }

    /// A picture of its subgroups, each below those that hold it.
    fn lattice(&self, py: Python<'_>) -> PyResult<Picture> {
        Picture::of(py, "lattice", self.group.clone().into())
    }

    /// As sympy's `PermutationGroup` on at least `size` points, which it counts from 0.
    #[pyo3(signature = (size = 0))]
    fn to_sympy<'py>(&self, py: Python<'py>, size: usize) -> PyResult<Bound<'py, PyAny>> {
        let mut generators = self.generators();
        generators.extend(generators.is_empty().then(|| Perm(Default::default())));
        let each = generators.iter().map(|perm| perm.to_sympy(py, self.degree().max(size).max(1)));
        let generators = each.collect::<PyResult<Vec<_>>>()?;
        py.import("sympy.combinatorics")?.call_method1("PermutationGroup", (generators,))
    }

    fn __contains__(&self, py: Python<'_>, perm: PermLike) -> PyResult<bool> {
        let test = |control: &Control| self.group.contains(&perm.0, control);
        match self.has_chain.load(Relaxed) {
            true => test(&Control::new()).map_err(exception),
            false => long(py, |control| self.group.chain(control).and_then(|_| test(control)))
                .inspect(|_| self.has_chain.store(true, Relaxed)),
        }
    }

    fn __iter__(&self, py: Python<'_>) -> PyResult<Elements> {
        long(py, |control| self.group.iter(control)).map(Elements)
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        let too_many = |_| PyOverflowError::new_err("too many elements for len(); use order()");
        Ok(isize::try_from(self.order(py)?.0).map_err(too_many)?.unsigned_abs())
    }

    fn __bool__(&self) -> bool {
        true
    }

    fn __le__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        long(py, |control| other.group.has_subgroup(&self.group, control))
    }

    fn __lt__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.__le__(py, other)? && !other.__le__(py, self)?)
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        Ok(self.__le__(py, other)? && other.__le__(py, self)?)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        let least = long(py, |control| self.group.least_generators(control))?;
        PyTuple::new(py, least.into_iter().map(Perm))?.hash()
    }

    fn __and__(&self, py: Python<'_>, other: &Self) -> PyResult<Self> {
        long(py, |control| self.group.intersection(&other.group, control)).map(Self::from)
    }

    fn __truediv__(&self, py: Python<'_>, normal: &Self) -> PyResult<Self> {
        long(py, |control| self.group.quotient(&normal.group, control)).map(Self::from)
    }

    fn __mul__(&self, py: Python<'_>, by: &Perm) -> PyResult<BTreeSet<Perm>> {
        self.coset(py, |element| element * &by.0)
    }

    fn __rmul__(&self, py: Python<'_>, by: &Perm) -> PyResult<BTreeSet<Perm>> {
        self.coset(py, |element| &by.0 * element)
    }

    fn __xor__(&self, by: &Perm) -> Self {
        self.group.conjugate(&by.0).into()
    }

    pub fn __repr__(&self) -> String {
        let generators = self.group.generators().iter().map(|perm| format!("'{perm}'"));
        format!("Group([{}])", Vec::from_iter(generators).join(", "))
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyDict>,))> {
        let named = self.names().iter().zip(self.generators()).into_py_dict(py)?;
        if named.len() < self.names().len() {
            return Err(PyValueError::new_err("two generators have the same name"));
        }
        let degree = [("degree", self.degree())].into_py_dict(py)?;
        let make = py.import("functools")?.call_method(
            "partial",
            (py.get_type::<Self>(),),
            Some(&degree),
        )?;
        Ok((make, (named,)))
    }
}

/// The elements of a group in lexicographic order, each made when it is asked for.
#[pyclass(module = "cubesift._core")]
pub struct Elements(cubesift::group::Elements);

#[pymethods]
impl Elements {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Option<Perm> {
        self.0.next().map(Perm)
    }
}
