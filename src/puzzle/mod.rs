//! A puzzle: named generators, further moves, and a layout to draw it by.

pub mod catalogue;
pub(crate) mod geometry;
mod load;
mod moves;
mod names;

use std::sync::LazyLock;

pub use moves::Moves;
use names::{Cached, Names};

pub use crate::notation::Layout;
use crate::{Group, Perm};

/// A group with a name, the moves that one can make on it, and perhaps a picture.
///
/// ```
/// use cubesift::{Control, Puzzle};
/// let (rubik, control) = (Puzzle::rubik(), Control::new());
/// assert_eq!(rubik.group().order(&control)?.to_string(), "43252003274489856000");
/// // A slice is a move, but it takes the centres along, which no generator does.
/// assert!(!rubik.group().contains(rubik.read_moves("M")?.perm(), &control)?);
/// # Ok::<(), cubesift::Error>(())
/// ```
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

    /// The same puzzle with other generators. All its moves can still be named.
    pub(crate) fn with_generators(&self, name: &str, generators: Vec<(String, Perm)>) -> Self {
        let further = self.moves().filter(|(name, _)| generators.iter().all(|(n, _)| n != name));
        let moves = further.map(|(name, perm)| (name.to_owned(), perm.clone())).collect();
        let group = Group::on_points(self.group().degree(), generators);
        Self { name: name.to_owned(), group, moves, ..self.clone() }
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
