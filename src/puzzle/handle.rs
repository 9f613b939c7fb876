//! A puzzle: named generators, further moves, and a layout to draw it by.

use std::sync::{Arc, LazyLock, OnceLock};

use super::moves::{Move, Powers};
use super::names::Names;
use super::pattern::Pattern;
use super::{geometry, rotations};
use crate::notation::{Forbidden, Layout, Orbit, colours};
use crate::{Group, Perm};

/// A group with a name, the moves that one can make on it, and perhaps a picture. It is a shared
/// handle, so a clone costs nothing.
///
/// ```
/// use cubesift::{Control, Puzzle};
/// let (rubik, control) = (Puzzle::rubik(), Control::new());
/// assert_eq!(rubik.group().order(&control)?.to_string(), "43252003274489856000");
/// // A slice is a move, but it takes the centres along, which no generator does.
/// assert!(!rubik.group().contains(&rubik.read_alg("M")?.perm(), &control)?);
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle(Arc<Shared>);

/// A definition, and what is worked out from it on first use.
#[derive(Debug)]
struct Shared {
    definition: Definition,
    names: OnceLock<Names>,
    rotations: OnceLock<Vec<Perm>>,
}

#[derive(Clone, Debug)]
struct Definition {
    name: String,
    group: Group,
    moves: Vec<(String, Perm)>,
    aliases: Vec<(String, String)>,
    layout: Option<Layout>,
    orbits: Vec<Orbit>,
    forbidden: Vec<Forbidden>,
    notes: Vec<String>,
}

impl Puzzle {
    /// A puzzle with no picture and no moves but its generators.
    pub fn new(name: impl Into<String>, group: Group) -> Self {
        let (moves, aliases, layout, orbits, forbidden, notes) = Default::default();
        Self::defined(Definition {
            name: name.into(),
            group,
            moves,
            aliases,
            layout,
            orbits,
            forbidden,
            notes,
        })
    }

    fn defined(definition: Definition) -> Self {
        Self(Arc::new(Shared { definition, names: OnceLock::new(), rotations: OnceLock::new() }))
    }

    /// Another puzzle, with a changed definition.
    fn changed(self, change: impl FnOnce(&mut Definition)) -> Self {
        let shared = Arc::try_unwrap(self.0);
        let mut definition = shared.map_or_else(|s| s.definition.clone(), |own| own.definition);
        change(&mut definition);
        Self::defined(definition)
    }

    /// The same puzzle with further moves that generate nothing, such as slices and rotations.
    #[must_use]
    pub fn with_moves(self, moves: Vec<(String, Perm)>) -> Self {
        self.changed(|puzzle| puzzle.moves = moves)
    }

    /// The same puzzle with these moves after the further ones that it has.
    pub(super) fn with_more_moves(self, moves: Vec<(String, Perm)>) -> Self {
        self.changed(|puzzle| puzzle.moves.extend(moves))
    }

    /// The same puzzle with other names for its moves, each beside the name that it stands for.
    #[must_use]
    pub fn with_aliases(self, aliases: Vec<(String, String)>) -> Self {
        self.changed(|puzzle| puzzle.aliases = aliases)
    }

    /// The same puzzle, drawn by `layout`.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        self.changed(|puzzle| puzzle.layout = Some(layout))
    }

    pub(super) fn with_pieces(self, orbits: Vec<Orbit>, forbidden: Vec<Forbidden>) -> Self {
        self.changed(|puzzle| (puzzle.orbits, puzzle.forbidden) = (orbits, forbidden))
    }

    pub(super) fn with_notes(self, notes: Vec<String>) -> Self {
        self.changed(|puzzle| puzzle.notes = notes)
    }

    /// The same puzzle with other generators. All its moves can still be named.
    pub(crate) fn with_generators(&self, name: &str, generators: Vec<(String, Perm)>) -> Self {
        let further = self.moves().filter(|(name, _)| generators.iter().all(|(n, _)| n != name));
        let moves = further.map(|(name, perm)| (name.to_owned(), perm.clone())).collect();
        let group = Group::on_points(self.group().degree(), generators);
        self.clone().changed(|puzzle| {
            (puzzle.name, puzzle.group, puzzle.moves) = (name.to_owned(), group, moves);
        })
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

    /// Whether the two are handles to one puzzle.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// Whether `other` has just these generators, whatever their order.
    pub(crate) fn has_same_moves(&self, other: &Self) -> bool {
        let mut named = other.group().names().iter().zip(other.group().generators());
        self.is(other)
            || self.group().generators().iter().all(|own| other.group().generators().contains(own))
                && named.all(|(name, perm)| self.named_move(name) == Some(perm))
    }

    /// What was assumed or passed over in reading the puzzle's file.
    pub fn notes(&self) -> &[String] {
        &self.0.definition.notes
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.0.definition.name
    }

    /// The group that its generators generate.
    pub fn group(&self) -> &Group {
        &self.0.definition.group
    }

    /// How it is drawn. Generators that all turn layers of a cube are drawn as that cube.
    pub fn layout(&self) -> Option<Layout> {
        self.cube_size().map(Layout::Cube)
    }

    /// N, if the puzzle is drawn as an NxNxN cube.
    pub fn cube_size(&self) -> Option<usize> {
        self.names().usual.cube
    }

    /// What one sees when it is solved. Each face of a cube has a colour, numbered as on the net.
    /// On any other puzzle, each point has a colour of its own, unless the puzzle's file says that
    /// pieces look alike.
    pub fn solved(&self) -> Pattern {
        match self.cube_size() {
            Some(size) => geometry::solved(size),
            None if self.orbits().is_empty() => (0..self.names().degree as u32).collect(),
            None => colours(self.orbits(), |_| Ok(None)).unwrap_or_default().into(),
        }
    }

    /// Its pieces, if its file defines it by them.
    pub(crate) fn orbits(&self) -> &[Orbit] {
        &self.0.definition.orbits
    }

    /// Its bandaging, in the colours of [`solved`](Self::solved).
    pub(crate) fn forbidden(&self) -> &[Forbidden] {
        &self.0.definition.forbidden
    }

    /// The ways to hold the solved puzzle, the identity first.
    pub(crate) fn rotations(&self) -> &[Perm] {
        self.0.rotations.get_or_init(|| match self.cube_size() {
            Some(size) => geometry::rotations(size),
            None => rotations::among(&self.0.definition.moves, self.group()),
        })
    }

    pub(super) fn names(&self) -> &Names {
        let Definition { group, moves, aliases, layout, .. } = &self.0.definition;
        self.0.names.get_or_init(|| Names::new(group, moves, aliases, *layout))
    }

    /// Every named move: the generators, then the further moves.
    pub fn moves(&self) -> impl Iterator<Item = (&str, &Perm)> {
        let generators = self.group().names().iter().zip(self.group().generators());
        let further = self.0.definition.moves.iter().map(|(name, perm)| (name, perm));
        generators.chain(further).map(|(name, perm)| (name.as_str(), perm))
    }

    /// The move at this place in [`moves`](Self::moves).
    pub(super) fn move_at(&self, place: usize) -> &Move {
        let (names, group) = (self.names(), self.group());
        names.moves[place].get_or_init(|| {
            let (name, perm) = match place.checked_sub(group.names().len()) {
                None => (&group.names()[place], &group.generators()[place]),
                Some(further) => {
                    let (name, perm) = &self.0.definition.moves[further];
                    (name, perm)
                }
            };
            let is_ambiguous = names.usual.is_ambiguous(name);
            let powers = if is_ambiguous { Powers::AlwaysRaised } else { names.powers() };
            Move::new(name, perm.clone(), powers)
        })
    }

    /// The move with this name.
    pub(crate) fn find_move(&self, name: &str) -> Option<&Move> {
        Some(self.move_at(self.moves().position(|(known, _)| known == name)?))
    }

    /// The other names of moves, each beside the name that it stands for: `("T", "U")`.
    pub fn aliases(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.definition.aliases.iter().map(|(alias, name)| (alias.as_str(), name.as_str()))
    }

    /// The move with this name or alias.
    pub fn named_move(&self, name: &str) -> Option<&Perm> {
        let name = self.aliases().find(|&(alias, _)| alias == name).map_or(name, |(_, name)| name);
        self.moves().find(|&(known, _)| known == name).map(|(_, perm)| perm)
    }
}
