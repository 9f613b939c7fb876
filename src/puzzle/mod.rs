//! A puzzle: named generators, further moves, and a layout to draw it by.

pub mod catalogue;
pub(crate) mod geometry;
mod moves;
mod names;

use std::path::Path;
use std::sync::LazyLock;

use ahash::AHashSet;
pub use moves::Moves;
use names::{Cached, Names};

pub use crate::notation::Layout;
use crate::notation::kpuzzle::{self, KPuzzle};
use crate::notation::{GeneratorFile, is_json, read_file};
use crate::{Group, Perm, Result, limits};

/// A group with a name, the moves that one can make on it, and perhaps a picture.
#[derive(Clone, Debug)]
pub struct Puzzle {
    name: String,
    group: Group,
    moves: Vec<(String, Perm)>,
    aliases: Vec<(String, String)>,
    layout: Option<Layout>,
    notes: Vec<String>,
    names: Cached,
}

impl Puzzle {
    /// A puzzle with no picture and no moves but its generators.
    pub fn new(name: impl Into<String>, group: Group) -> Self {
        let (moves, aliases, notes, names) = Default::default();
        Self { name: name.into(), group, moves, aliases, layout: None, notes, names }
    }

    /// The same puzzle with further moves that generate nothing, such as slices and rotations.
    #[must_use]
    pub fn with_moves(self, moves: Vec<(String, Perm)>) -> Self {
        Self { moves, names: Cached::default(), ..self }
    }

    /// The same puzzle with other names for its moves, each beside the name that it stands for.
    #[must_use]
    pub fn with_aliases(self, aliases: Vec<(String, String)>) -> Self {
        Self { aliases, names: Cached::default(), ..self }
    }

    /// The same puzzle, drawn by `layout`.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), names: Cached::default(), ..self }
    }

    /// The 3x3x3 cube on 54 facelets.
    pub fn rubik() -> &'static Self {
        static RUBIK: LazyLock<Puzzle> =
            LazyLock::new(|| Puzzle::embedded(include_str!("../../generators/rubik.ron")));
        &RUBIK
    }

    /// The 2x2x2 cube on 24 facelets. Its generators U, R and F leave the DBL corner in place.
    pub fn pocket() -> &'static Self {
        static POCKET: LazyLock<Puzzle> =
            LazyLock::new(|| Puzzle::embedded(include_str!("../../generators/pocket.ron")));
        &POCKET
    }

    fn embedded(text: &str) -> Self {
        Self::parse("", text, false).expect("the embedded generator files are valid")
    }

    /// Reads a generator file: RON, lines of `Name = cycles`, GAP's `Group(...)`, or a
    /// KPuzzle definition in JSON.
    /// Its points count from 1, or from 0 if `zero_based` is set.
    pub fn load(path: &Path, zero_based: bool) -> Result<Self> {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::parse(&name, &read_file(path)?, zero_based)
            .map_err(|error| error.in_file(path.display().to_string(), 1))
    }

    /// As [`load`](Self::load), from text. The puzzle is called `name` unless the text names it.
    ///
    /// ```
    /// let puzzle = cubesift::Puzzle::parse("square", "r = (1 2 3 4)\ns = (1 3)", false)?;
    /// assert_eq!(puzzle.group().names(), ["r", "s"]);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn parse(name: &str, text: &str, zero_based: bool) -> Result<Self> {
        if is_json(text) {
            return Ok(Self::of_kpuzzle(name, kpuzzle::read(text)?));
        }
        let file = GeneratorFile::parse(text, zero_based)?;
        Ok(Self {
            name: file.name.unwrap_or_else(|| name.to_owned()),
            group: Group::on_points(file.degree, file.generators),
            moves: file.moves,
            aliases: file.aliases,
            layout: file.layout,
            notes: file.notes,
            names: Cached::default(),
        })
    }

    fn of_kpuzzle(name: &str, definition: KPuzzle) -> Self {
        let KPuzzle { name: own_name, degree, generators, mut derived, notes } = definition;
        let name = if own_name.is_empty() { name } else { &own_name };
        let mut puzzle = Self { notes, ..Self::new(name, Group::on_points(degree, generators)) };
        // Derived moves may use each other in any order. A name that is still unread must not be
        // taken for a known one with an amount.
        for _ in 0..limits::NESTING {
            let unread: AHashSet<String> = derived.iter().map(|(name, _)| name.clone()).collect();
            let mut moves = puzzle.moves.clone();
            derived.retain(|(name, text)| {
                let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
                let ready = words.all(|word| !unread.contains(word));
                let read = ready.then(|| puzzle.read_moves(text).ok()).flatten();
                read.map(|read| moves.push((name.clone(), read.perm().clone()))).is_none()
            });
            if moves.len() == puzzle.moves.len() {
                break;
            }
            puzzle = puzzle.with_moves(moves);
        }
        let passed_over =
            |(name, _): &(String, _)| format!("passed over the derived move `{name}`");
        puzzle.notes.extend(derived.iter().take(10).map(passed_over));
        puzzle
    }

    /// What was assumed or passed over in reading the puzzle's file.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The group that its generators generate.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// How it is drawn. Generators that all turn layers of a cube are drawn as that cube.
    pub fn layout(&self) -> Option<Layout> {
        self.cube_size().map(Layout::Cube)
    }

    /// N, if the puzzle is drawn as an NxNxN cube.
    pub fn cube_size(&self) -> Option<usize> {
        self.names().usual.cube
    }

    fn names(&self) -> &Names {
        self.names.0.get_or_init(|| Names::of(self))
    }

    /// Every named move: the generators, then the further moves.
    pub fn moves(&self) -> impl Iterator<Item = (&str, &Perm)> {
        let generators = self.group.names().iter().zip(self.group.generators());
        let further = self.moves.iter().map(|(name, perm)| (name, perm));
        generators.chain(further).map(|(name, perm)| (name.as_str(), perm))
    }

    /// The other names of moves, each beside the name that it stands for: `("T", "U")`.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, &str)> {
        self.aliases.iter().map(|(alias, name)| (alias.as_str(), name.as_str()))
    }

    /// The move with this name or alias.
    pub fn named_move(&self, name: &str) -> Option<&Perm> {
        let name = self.aliases().find(|&(alias, _)| alias == name).map_or(name, |(_, name)| name);
        self.moves().find(|&(known, _)| known == name).map(|(_, perm)| perm)
    }
}
