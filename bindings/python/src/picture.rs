//! Whatever the language can show, as HTML for Jupyter and as text elsewhere.

use cubesift::lang::{Interpreter, Value};
use cubesift::render::{Markup, Styling};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::calls::{OPTIONS, threaded};
use crate::group::Group;
use crate::perm::PermLike;

/// A drawing or a table. Jupyter shows its `html`, and a terminal its `text`.
#[pyclass(module = "cubesift", frozen, get_all)]
pub struct Picture {
    /// As a fragment of HTML with its own styles.
    pub html: String,
    /// As plain text.
    text: String,
}

impl From<Markup> for Picture {
    fn from(markup: Markup) -> Self {
        let text = markup.to_text(false).trim_end().to_owned();
        Self { html: markup.to_html(Styling::Inline), text }
    }
}

impl Picture {
    /// What a `function` of the language shows of `value`.
    pub fn of(py: Python<'_>, function: &str, value: Value) -> PyResult<Self> {
        Self::shown(py, &format!("{function}(it)"), vec![("it".to_owned(), value)])
    }

    fn shown(py: Python<'_>, program: &str, variables: Vec<(String, Value)>) -> PyResult<Self> {
        threaded(py, |control| {
            let mut interpreter =
                Interpreter::new(cubesift::Puzzle::rubik().clone(), OPTIONS.clone());
            variables.into_iter().for_each(|(name, value)| interpreter.set(&name, value));
            let mut picture = Self { html: String::new(), text: String::new() };
            interpreter.run(program, control, |value| {
                let Self { html, text } = value.markup(control)?.into();
                picture.html += &html;
                picture.text.extend([if picture.text.is_empty() { "" } else { "\n" }, &text]);
                Ok(())
            })?;
            Ok::<_, cubesift::Error>(picture)
        })
    }
}

#[pymethods]
impl Picture {
    #[new]
    fn new(html: String, text: String) -> Self {
        Self { html, text }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (&str, &str)) {
        (py.get_type::<Self>(), (&self.html, &self.text))
    }

    fn _repr_html_(&self) -> &str {
        &self.html
    }

    fn __repr__(&self) -> &str {
        &self.text
    }
}

/// What a `program` in the REPL's language shows. Groups and permutations become its `variables`.
///
/// >>> show("order(G); order(R U)", G=Group.symmetric(10))
/// 3,628,800
/// 105
#[pyfunction]
#[pyo3(signature = (program, /, **variables))]
pub fn show(
    py: Python<'_>,
    program: &str,
    variables: Option<&Bound<'_, pyo3::types::PyDict>>,
) -> PyResult<Picture> {
    let variable = |(name, value): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
        let value = match value.cast::<Group>() {
            Ok(group) => group.get().group.clone().into(),
            Err(_) => value.extract::<PermLike>()?.0.into(),
        };
        Ok((name.extract()?, value))
    };
    Picture::shown(
        py,
        program,
        variables.into_iter().flatten().map(variable).collect::<PyResult<_>>()?,
    )
}
