//! The classes `Puzzle` and `Alg`.

use std::path::{Path, PathBuf};

use cubesift::cube::Stickers;
use cubesift::render::{self, Net};
use cubesift::{api, limits, notation};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyIterator, PyList, PyString, PyTuple, PyType};

use crate::calls::{OPTIONS, exception, long, threaded};
use crate::group::Group;
use crate::perm::Perm;
use crate::picture::Picture;

/// A set of named moves: a built-in name, a generator file, an expression such as `"<R, U>"`, or
/// whatever `Group` takes. Keep one for many calls, which then share its tables.
///
/// >>> Puzzle("rubik").group.order()
/// 43252003274489856000
/// >>> Puzzle({"r": "(1,2,3,4)", "s": "(1,2)"}).alg("r s'").perm
/// Perm('(2,3,4)')
#[pyclass(module = "cubesift", frozen)]
pub struct Puzzle {
    pub puzzle: cubesift::Puzzle,
    source: Source,
}

/// What a puzzle is made of again when it is unpickled.
#[derive(Clone)]
enum Source {
    Name(String),
    /// The text of a file, which may be gone by then.
    Definition(String),
    Generators,
}

impl Puzzle {
    fn copy(&self) -> Self {
        Self { puzzle: self.puzzle.clone(), source: self.source.clone() }
    }

    /// The puzzle that an argument stands for; the 3x3x3 if there is none.
    pub fn given(value: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let rubik = || Self {
            puzzle: cubesift::Puzzle::rubik().clone(),
            source: Source::Name("rubik".into()),
        };
        value.map_or_else(|| Ok(rubik()), |value| Self::new(value, None))
    }

    /// The net of the cube after `perm`, if the puzzle is a cube.
    fn net(&self, perm: &cubesift::Perm) -> Option<String> {
        self.puzzle.cube_size().map(|size| Net::new(perm, size).to_svg())
    }
}

#[pymethods]
impl Puzzle {
    #[new]
    #[pyo3(signature = (source, name = None))]
    pub fn new(source: &Bound<'_, PyAny>, name: Option<&str>) -> PyResult<Self> {
        if let Ok(puzzle) = source.cast::<Self>() {
            return Ok(puzzle.get().copy());
        }
        let Ok(text) = source.extract::<PathBuf>() else {
            let puzzle =
                cubesift::Puzzle::new(name.unwrap_or("puzzle"), Group::of(source, 0)?.group);
            return Ok(Self { puzzle, source: Source::Generators });
        };
        let text = text.to_string_lossy().into_owned();
        threaded(source.py(), |control| {
            let puzzle = api::puzzle(&text, &OPTIONS, control)?;
            let is_file =
                cubesift::puzzle::catalogue::find(&text)?.is_none() && Path::new(&text).is_file();
            let source = match is_file {
                true => Source::Definition(notation::read_file(Path::new(&text))?),
                false => Source::Name(text),
            };
            Ok::<_, cubesift::Error>(Self { puzzle, source })
        })
    }

    /// The puzzle that `text` defines, in any of the formats of generator files.
    ///
    /// >>> Puzzle.parse("r = (1 2 3 4)\ns = (1 2)").group.order()
    /// 24
    #[staticmethod]
    #[pyo3(signature = (text, name = "puzzle"))]
    fn parse(py: Python<'_>, text: String, name: &str) -> PyResult<Self> {
        let puzzle = long(py, |_| cubesift::Puzzle::parse(name, &text, false))?;
        Ok(Self { puzzle, source: Source::Definition(text) })
    }

    /// The names of the built-in puzzles.
    #[staticmethod]
    fn names() -> Vec<String> {
        cubesift::puzzle::catalogue::names()
    }

    /// Its name.
    #[getter]
    fn name(&self) -> &str {
        self.puzzle.name()
    }

    /// The group of its states.
    #[getter]
    fn group(&self) -> Group {
        self.puzzle.group().clone().into()
    }

    /// Each of its moves, under its name.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.puzzle.moves().map(|(name, perm)| (name, Perm(perm.clone()))).into_py_dict(py)
    }

    /// The moves that `text` spells.
    fn alg(&self, text: &str) -> PyResult<Alg> {
        Ok(Alg { alg: self.puzzle.read_alg(text).map_err(exception)?, puzzle: self.copy() })
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.net(&Default::default())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.puzzle.moves().eq(other.puzzle.moves())
            && self.puzzle.solved() == other.puzzle.solved()
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyTuple::new(py, self.puzzle.group().names())?.hash()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(match &self.source {
            Source::Name(name) => format!("Puzzle({})", PyString::new(py, name).repr()?),
            _ => format!("<Puzzle {}>", self.name()),
        })
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyTuple>)> {
        let class = py.get_type::<Self>().into_any();
        Ok(match &self.source {
            Source::Name(name) => (class, (name,).into_pyobject(py)?),
            Source::Definition(text) => {
                (class.getattr("parse")?, (text, self.name()).into_pyobject(py)?)
            }
            Source::Generators => (class, (self.group(), self.name()).into_pyobject(py)?),
        })
    }
}

/// A sequence of moves, on the 3x3x3 unless a `puzzle` is given. Jupyter draws the cube that it leaves.
///
/// >>> sexy = Alg("[R, U]")
/// >>> len(sexy), list(sexy), sexy.order()
/// (4, ['R', 'U', "R'", "U'"], 6)
/// >>> (sexy * ~Alg("U'") * Alg("R")).simplified(), Alg("R U") ** 2
/// (Alg('R U'), Alg('(R U)2'))
#[pyclass(module = "cubesift", frozen)]
pub struct Alg {
    pub alg: cubesift::Alg,
    pub puzzle: Puzzle,
}

impl Alg {
    fn with(&self, alg: cubesift::Alg) -> Self {
        Self { alg, puzzle: self.puzzle.copy() }
    }
}

#[pymethods]
impl Alg {
    #[new]
    #[pyo3(signature = (text = "", puzzle = None))]
    fn new(text: &str, puzzle: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Puzzle::given(puzzle)?.alg(text)
    }

    /// The puzzle whose moves they are.
    #[getter]
    fn puzzle(&self) -> Puzzle {
        self.puzzle.copy()
    }

    /// What they do.
    #[getter]
    fn perm(&self) -> Perm {
        Perm(self.alg.perm())
    }

    /// The sticker string of the cube that they leave, or `None` if the puzzle is no cube.
    ///
    /// >>> Alg("R", "pocket").stickers
    /// 'UFUFRRRRFDFDDBDBLLLLUBUB'
    #[getter]
    fn stickers(&self) -> Option<String> {
        self.puzzle.puzzle.cube_size().map(|size| Stickers::of(&self.alg.perm(), size).to_string())
    }

    /// How often they must be repeated to leave every sticker where it was.
    fn order(&self) -> crate::calls::Int {
        crate::calls::Int(self.alg.perm().order())
    }

    /// The moves that undo them; also `~alg`.
    fn inverse(&self) -> Self {
        self.with(self.alg.inverse())
    }

    /// The same without brackets, and with moves merged and cancelled.
    fn simplified(&self, py: Python<'_>) -> PyResult<Self> {
        Ok(self.with(long(py, |control| self.alg.simplified(control))?))
    }

    /// A picture of the puzzle after each move.
    fn steps(&self) -> Picture {
        render::steps(&self.puzzle.puzzle, &Default::default(), &self.alg).into()
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.puzzle.net(&self.alg.perm())
    }

    fn __mul__(&self, other: &Self) -> PyResult<Self> {
        if !self.puzzle.__eq__(&other.puzzle) {
            let (own, other) = (self.puzzle.name(), other.puzzle.name());
            return Err(PyValueError::new_err(format!("these are moves of {own} and of {other}")));
        }
        Ok(self.with(self.alg.clone().then(&other.alg)))
    }

    fn __invert__(&self) -> Self {
        self.inverse()
    }

    fn __pow__(&self, exponent: i64, _modulo: Option<i64>) -> PyResult<Self> {
        match exponent == 0 || self.alg.is_empty() {
            true => Ok(self.with(Default::default())),
            false => self.puzzle.alg(&format!("({})^{exponent}", self.alg)),
        }
    }

    fn __len__(&self) -> PyResult<usize> {
        Ok(self.alg.len().try_into()?)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        if self.__len__()? > limits::WORD_LETTERS {
            return Err(PyValueError::new_err(format!(
                "at most {} moves are listed",
                limits::WORD_LETTERS
            )));
        }
        PyList::new(py, Vec::from_iter(self.alg.moves().map(|one| one.to_string())))?.try_iter()
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.__str__() == other.__str__() && self.puzzle.__eq__(&other.puzzle)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.__str__()).hash()
    }

    fn __str__(&self) -> String {
        self.alg.to_string()
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let text = PyString::new(py, &self.__str__()).repr()?;
        Ok(match &self.puzzle.source {
            Source::Name(name) if name == "rubik" => format!("Alg({text})"),
            _ => format!("Alg({text}, {})", self.puzzle.__repr__(py)?),
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Puzzle)) {
        (py.get_type::<Self>(), (self.__str__(), self.puzzle.copy()))
    }
}
