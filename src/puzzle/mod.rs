//! A puzzle: named generators, further moves, and a layout to draw it by.

pub mod catalogue;

use std::sync::LazyLock;

use crate::{Group, Perm};

/// How the points of a puzzle are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// The net of an NxNxN cube: faces in the order U L F R B D, each row by row.
    Cube(usize),
}

/// A group with a name, the moves that one can make on it, and perhaps a picture.
#[derive(Clone, Debug)]
pub struct Puzzle {
    name: String,
    group: Group,
    moves: Vec<(String, Perm)>,
    layout: Option<Layout>,
}

impl Puzzle {
    /// A puzzle with no picture and no moves but its generators.
    pub fn new(name: impl Into<String>, group: Group) -> Self {
        Self { name: name.into(), group, moves: Vec::new(), layout: None }
    }

    /// The same puzzle with further moves that generate nothing, such as slices and rotations.
    #[must_use]
    pub fn with_moves(self, moves: Vec<(String, Perm)>) -> Self {
        Self { moves, ..self }
    }

    /// The same puzzle, drawn by `layout`.
    #[must_use]
    pub fn with_layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// The 3x3x3 cube on 54 facelets.
    pub fn rubik() -> &'static Self {
        static RUBIK: LazyLock<Puzzle> = LazyLock::new(|| {
            let generators =
                include_str!("../../generators/rubik.ron").lines().filter_map(|line| {
                    let parts: Vec<_> = line.split('"').collect();
                    Some((parts.get(1)?.to_string(), parts.get(3)?.parse().ok()?))
                });
            Puzzle::new("rubik", Group::named(generators)).with_layout(Layout::Cube(3))
        });
        &RUBIK
    }

    /// The puzzle's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The group that its generators generate.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// How it is drawn.
    pub fn layout(&self) -> Option<Layout> {
        self.layout
    }

    /// Every named move: the generators, then the further moves.
    pub fn moves(&self) -> impl Iterator<Item = (&str, &Perm)> {
        let generators = self.group.names().iter().zip(self.group.generators());
        let further = self.moves.iter().map(|(name, perm)| (name, perm));
        generators.chain(further).map(|(name, perm)| (name.as_str(), perm))
    }

    /// The move with this name.
    pub fn named_move(&self, name: &str) -> Option<&Perm> {
        self.moves().find(|&(known, _)| known == name).map(|(_, perm)| perm)
    }
}
