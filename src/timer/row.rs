//! An analysed solve, and the stretches in which solves are compared.

use itertools::Itertools;

use super::event::Event;
use super::export::{Session, Solve};
use super::moves::Held;
use super::replay::Built;
use crate::cube::{Face, Turn};

/// The most solves in a stretch, within which a cuber's level is taken to be steady.
pub const STRETCH: usize = 25;

/// One analysed solve.
pub struct Row<'a> {
    pub session: &'a Session,
    pub solve: &'a Solve,
    pub event: Event,
    pub(super) scrambled: Held,
    pub colour: Face,
    /// The number of shortest crosses of that colour, and the first of them.
    pub count: usize,
    pub(super) shortest: Vec<Turn>,
    pub built: Option<Built>,
    /// Why the models leave it out.
    pub absurd: Option<Absurd>,
}

/// What cannot be true of a solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absurd {
    TooLong,
    TooShort,
    /// The stamps of its moves. Its total time still counts.
    Log,
}

impl Absurd {
    /// Its name under `--json`, and in `solves.csv`.
    pub fn name(self) -> &'static str {
        ["too-long", "too-short", "move-log"][self as usize]
    }
}

impl Row<'_> {
    /// The length of a shortest cross.
    pub fn length(&self) -> usize {
        self.shortest.len()
    }

    /// A shortest cross, made with its colour down.
    pub fn shortest_text(&self) -> String {
        self.scrambled.text(self.colour, &self.shortest)
    }

    /// The cross that was built, in the grip of [`Self::shortest_text`].
    pub fn built_text(&self) -> Option<String> {
        let doubled = |a: Turn, b: Turn| {
            Turn::new(a.face(), 2).filter(|&half| a == b && a != half).ok_or((a, b))
        };
        let turns = self.built.as_ref()?.turns.iter().copied().coalesce(doubled).collect_vec();
        Some(self.scrambled.text(self.colour, &turns))
    }
}

/// Each session's rows in the order of their dates, cut evenly into the fewest stretches of at most
/// [`STRETCH`].
pub fn stretches<'r, T: Clone>(mut rows: Vec<(&'r Row<'r>, T)>) -> Vec<Vec<(&'r Row<'r>, T)>> {
    let mut stretches = Vec::new();
    for session in rows.chunk_by_mut(|a, b| std::ptr::eq(a.0.session, b.0.session)) {
        if session.iter().all(|(row, _)| row.solve.date.is_some()) {
            session.sort_by_key(|(row, _)| row.solve.date);
        }
        let parts = session.len().div_ceil(STRETCH);
        let cuts = (0..=parts).map(|part| part * session.len() / parts);
        stretches.extend(cuts.tuple_windows().map(|(start, end)| session[start..end].to_vec()));
    }
    stretches
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let sorted = values.sorted_by(f64::total_cmp).collect_vec();
    let middle = |place: usize| sorted.get(place / 2).unwrap_or(&0.0);
    (middle(sorted.len()) + middle(sorted.len().saturating_sub(1))) / 2.0
}
