//! The class `Perm`, and all that can stand for one.

use cubesift::limits;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PySet, PyString, PyTuple, PyType};

use crate::calls::{Int, exception};
use crate::picture::Picture;
use crate::puzzle::Alg;

/// A permutation of the points 1, 2, 3, ... Products read left to right, as on a cube.
///
/// It is made of text in any notation that the command reads, a list of cycles, an array of
/// images, a dict from points to their images, an `Alg`, or sympy's `Permutation`. An array that
/// holds a 0 counts from 0.
///
/// >>> a, b = Perm("(1,2,3)"), Perm([(3, 4)])
/// >>> a * b, ~a, a ** 2, a ^ b
/// (Perm('(1,2,4,3)'), Perm('(1,3,2)'), Perm('(1,3,2)'), Perm('(1,2,4)'))
/// >>> a(1), Perm([1, 2, 0]) == Perm([2, 3, 1]) == a
/// (2, True)
#[pyclass(module = "cubesift", frozen, eq, ord, hash)]
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Perm(pub cubesift::Perm);

/// An argument that is anything of which a `Perm` can be made.
pub struct PermLike(pub cubesift::Perm);

impl<'py> FromPyObject<'_, 'py> for PermLike {
    type Error = PyErr;

    fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(perm) = value.cast::<Perm>() {
            return Ok(Self(perm.get().0.clone()));
        }
        if let Ok(alg) = value.cast::<Alg>() {
            return Ok(Self(alg.get().alg.perm()));
        }
        if let Ok(text) = value.cast::<PyString>() {
            return text.to_str()?.parse().map(Self).map_err(exception);
        }
        if let Ok(mapping) = value.cast::<PyDict>() {
            let (from, to) = (points(&mapping.keys())?, points(&mapping.values())?);
            let degree = from.iter().chain(&to).max().map_or(0, |last| last + 1);
            let mut images = Vec::from_iter(0..degree);
            from.into_iter().zip(to).for_each(|(from, to)| images[from] = to);
            return cubesift::Perm::from_images(images).map(Self).map_err(exception);
        }
        let items = value.getattr_opt("array_form")?.unwrap_or_else(|| value.to_owned());
        let is_set = items.is_instance_of::<PySet>() || items.is_instance_of::<PyFrozenSet>();
        let Some(items) = items.try_iter().ok().filter(|_| !is_set) else {
            let (kind, wanted) = (value.get_type().name()?, "text, cycles or an array of images");
            return Err(PyTypeError::new_err(format!("a Perm is made of {wanted}, not {kind}")));
        };
        let items: Vec<_> = items.take(limits::DEGREE + 1).collect::<PyResult<_>>()?;
        let perm = if items.first().is_some_and(|first| first.len().is_ok()) {
            let cycle = |cycle| points(cycle).map(|points| points.into_iter().map(|p| p + 1));
            let cycles: Vec<_> = items.iter().map(cycle).collect::<PyResult<_>>()?;
            // As text, so that an error shows its place and names points as the caller did.
            let cycles = cycles.into_iter().map(|cycle| format!("{:?}", Vec::from_iter(cycle)));
            cycles.collect::<String>().replace('[', "(").replace(']', ")").parse()
        } else {
            let images: Vec<i64> =
                items.iter().map(|item| item.extract()).collect::<PyResult<_>>()?;
            let first = i64::from(!images.contains(&0));
            let image = |image: i64| usize::try_from(image.saturating_sub(first));
            cubesift::Perm::from_images(images.into_iter().map(|i| image(i).unwrap_or(usize::MAX)))
        };
        perm.map(Self).map_err(exception)
    }
}

/// A point as the library counts it, from 0.
pub fn point(number: i64) -> PyResult<usize> {
    let point = usize::try_from(number).ok().filter(|number| (1..=limits::DEGREE).contains(number));
    let message = || format!("points count from 1 to {}, and this is {number}", limits::DEGREE);
    point.map(|point| point - 1).ok_or_else(|| PyValueError::new_err(message()))
}

pub fn points(numbers: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
    numbers.try_iter()?.map(|number| point(number?.extract()?)).collect()
}

/// The library's points as Python is given them, from 1.
pub fn numbers(points: impl IntoIterator<Item = usize>) -> Vec<usize> {
    points.into_iter().map(|point| point + 1).collect()
}

#[pymethods]
impl Perm {
    #[new]
    #[pyo3(signature = (value = None))]
    fn new(value: Option<PermLike>) -> Self {
        Self(value.map(|value| value.0).unwrap_or_default())
    }

    /// The least power that is the identity.
    ///
    /// >>> Perm("(1,2,3)(4,5)").order()
    /// 6
    fn order(&self) -> Int {
        Int(self.0.order())
    }

    /// 1 for an even permutation, and -1 for an odd one.
    fn sign(&self) -> i8 {
        self.0.sign()
    }

    /// The permutation that undoes this one; also `~p`.
    fn inverse(&self) -> Self {
        Self(self.0.inverse())
    }

    /// Whether it moves nothing.
    fn is_identity(&self) -> bool {
        self.0.is_identity()
    }

    /// Its cycles, without the fixed points.
    ///
    /// >>> Perm("(4,5)(1,3,2)").cycles()
    /// [(1, 3, 2), (4, 5)]
    fn cycles<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
        self.0.cycles().into_iter().map(|cycle| PyTuple::new(py, numbers(cycle))).collect()
    }

    /// The points that it moves.
    fn support(&self) -> Vec<usize> {
        numbers(self.0.support())
    }

    /// The largest point that it moves, or 0.
    #[getter]
    fn degree(&self) -> usize {
        self.0.degree()
    }

    /// Its images counted from 0, as indexes are, for at least `size` points.
    ///
    /// >>> Perm("(1,2,3)").to_array(4)
    /// [1, 2, 0, 3]
    #[pyo3(signature = (size = 0))]
    fn to_array(&self, size: usize) -> PyResult<Vec<usize>> {
        point(i64::try_from(size.max(1))?)?;
        Ok((0..size.max(self.0.degree())).map(|point| self.0.image(point)).collect())
    }

    /// As sympy's `Permutation` of at least `size` points, which counts from 0.
    ///
    /// >>> Perm("(1,2,3)").to_sympy()
    /// Permutation(0, 1, 2)
    #[pyo3(signature = (size = 0))]
    pub fn to_sympy<'py>(&self, py: Python<'py>, size: usize) -> PyResult<Bound<'py, PyAny>> {
        py.import("sympy.combinatorics")?.call_method1("Permutation", (self.to_array(size)?,))
    }

    /// A picture of each cycle as a ring.
    fn cycle_diagram(&self, py: Python<'_>) -> PyResult<Picture> {
        Picture::of(py, "cycle_diagram", self.0.clone().into())
    }

    fn __call__(&self, point: i64) -> PyResult<usize> {
        Ok(self.0.image(self::point(point)?) + 1)
    }

    fn __mul__(&self, other: &Bound<'_, Self>) -> Self {
        Self(&self.0 * &other.get().0)
    }

    fn __invert__(&self) -> Self {
        self.inverse()
    }

    fn __xor__(&self, by: &Bound<'_, Self>) -> Self {
        Self(self.0.conjugate(&by.get().0))
    }

    fn __pow__(&self, exponent: &Bound<'_, PyInt>, _modulo: Option<i64>) -> PyResult<Self> {
        if let Ok(exponent) = exponent.extract() {
            return Ok(Self(self.0.pow(exponent)));
        }
        let mut images = Vec::from_iter(0..self.0.degree());
        for cycle in self.0.cycles() {
            let shift: usize = exponent.rem(cycle.len())?.extract()?;
            for (place, &point) in cycle.iter().enumerate() {
                images[point] = cycle[(place + shift) % cycle.len()];
            }
        }
        cubesift::Perm::from_images(images).map(Self).map_err(exception)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Perm('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Vec<usize>,))> {
        Ok((py.get_type::<Self>(), (self.to_array(0)?,)))
    }
}
