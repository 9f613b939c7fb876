//! The class `Homomorphism`.

use std::collections::HashMap;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::calls::long;
use crate::group::{Group, generators};
use crate::perm::{Perm, PermLike};

/// The homomorphism that sends the generators of `source` to `images`: a list in their order, or
/// a dict by generator. It is refused if there is none.
///
/// >>> sign = Homomorphism(Group(["(1,2,3,4)", "(1,2)"]), ["(1,2)", "(1,2)"])
/// >>> sign("(1,2,3)"), sign.kernel().order(), sign.image().order()
/// (Perm('()'), 12, 2)
/// >>> Homomorphism(sign.source, {"(1,2)": "(1,2)", "(1,2,3,4)": "(1,2)"}).kernel().order()
/// 12
#[pyclass(module = "cubesift", frozen)]
pub struct Homomorphism(pub cubesift::group::Homomorphism);

/// The image that `pairs` has for each of the `generators`.
fn in_order_of(
    generators: &[cubesift::Perm],
    pairs: &Bound<'_, PyDict>,
) -> PyResult<Vec<cubesift::Perm>> {
    let pair = |(from, to): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        Ok((from.extract::<PermLike>()?.0, to.extract::<PermLike>()?.0))
    };
    let pairs: HashMap<_, _> = pairs.iter().map(pair).collect::<PyResult<_>>()?;
    let images: Option<Vec<_>> = generators.iter().map(|from| pairs.get(from).cloned()).collect();
    images.filter(|_| pairs.keys().all(|from| generators.contains(from))).ok_or_else(|| {
        PyValueError::new_err("the keys of a dict of images must be just the source's generators")
    })
}

#[pymethods]
impl Homomorphism {
    #[new]
    fn new(source: &Group, images: &Bound<'_, PyAny>) -> PyResult<Self> {
        let py = images.py();
        let images = match images.cast::<PyDict>() {
            Ok(pairs) => in_order_of(source.group.generators(), pairs)?,
            Err(_) => generators(images)?,
        };
        long(py, |control| cubesift::group::Homomorphism::new(&source.group, images, control))
            .map(Self)
    }

    /// The group that it is defined on.
    #[getter]
    fn source(&self) -> Group {
        self.0.source().clone().into()
    }

    /// The image of the source, or of a `subgroup` of it.
    #[pyo3(signature = (subgroup = None))]
    fn image(&self, py: Python<'_>, subgroup: Option<&Group>) -> PyResult<Group> {
        let Some(subgroup) = subgroup else { return Ok(self.0.image().clone().into()) };
        Ok(long(py, |control| self.0.restricted(&subgroup.group, control))?.image().clone().into())
    }

    /// The elements that it sends to the identity.
    fn kernel(&self, py: Python<'_>) -> PyResult<Group> {
        long(py, |control| self.0.kernel(control)).map(Group::from)
    }

    /// The elements that it sends into `group`.
    fn preimage(&self, py: Python<'_>, group: &Group) -> PyResult<Group> {
        long(py, |control| self.0.preimage(&group.group, control)).map(Group::from)
    }

    /// One element that it sends to `element`, if there is any.
    fn lift(&self, py: Python<'_>, element: PermLike) -> PyResult<Option<Perm>> {
        Ok(long(py, |control| self.0.lift(&element.0, control))?.map(Perm))
    }

    /// Whether its kernel is trivial.
    fn is_injective(&self, py: Python<'_>) -> PyResult<bool> {
        long(py, |control| self.0.is_injective(control))
    }

    /// The map back from its image, if it is injective.
    fn inverse(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        Ok(long(py, |control| self.0.inverse(control))?.map(Self))
    }

    fn __call__(&self, py: Python<'_>, element: PermLike) -> PyResult<Perm> {
        long(py, |control| self.0.apply(&element.0, control)).map(Perm)
    }

    fn __mul__(&self, py: Python<'_>, next: &Self) -> PyResult<Self> {
        long(py, |control| self.0.then(&next.0, control)).map(Self)
    }

    fn __repr__(&self) -> String {
        let images = self.0.image().generators().iter().map(|perm| format!("'{perm}'"));
        format!(
            "Homomorphism({}, [{}])",
            self.source().__repr__(),
            Vec::from_iter(images).join(", ")
        )
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Group, Vec<Perm>)) {
        let images = self.0.image().generators().iter().cloned().map(Perm).collect();
        (py.get_type::<Self>(), (self.source(), images))
    }
}
