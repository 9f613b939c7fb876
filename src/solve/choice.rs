//! Which solver answers a request.

use itertools::Itertools;

use super::options::Method;
use super::reduction::Reduction;
use super::request::Request;
use super::two_phase;
use crate::cube::{CubieCube, Turn};
use crate::puzzle::MoveSet;
use crate::{Control, Metric, Notation, Perm, Puzzle, Result};

pub enum Choice<'a> {
    Beginner,
    Reduction(Reduction<'a>),
    /// The table of the whole 2x2x2.
    Pocket,
    /// A search of the 3x3x3, by the turns in this mask.
    Cube(u32),
    /// The search for any puzzle.
    Search,
    /// The same, or a word if the puzzle is too large for it.
    SearchOrWord,
    /// Minkwitz's method, or insertion.
    Word,
}

impl Request {
    /// The most special solver that can do all that is asked.
    pub(super) fn choice(&self, control: &Control) -> Result<Choice<'_>> {
        if self.method == Some(Method::Beginner) {
            return Ok(Choice::Beginner);
        }
        if let Some(reduction) = Reduction::new(self, control)? {
            return Ok(Choice::Reduction(reduction));
        }
        if let Some(turns) = self.robot_turns()? {
            return Ok(Choice::Cube(turns));
        }
        let puzzle = &self.state.puzzle;
        let by_faces = self.moves.is_none() && !self.method.is_some_and(Method::is_by_words);
        let is_optimal = self.method.map_or(self.count > 1, |method| method == Method::Optimal);
        Ok(match puzzle.cube_size().filter(|_| by_faces) {
            _ if self.needs_search() => Choice::Search,
            _ if self.is_about_looks() && is_optimal => Choice::Search,
            _ if self.is_about_looks() => Choice::SearchOrWord,
            Some(2) if Puzzle::pocket().has_same_moves(puzzle) => Choice::Pocket,
            Some(3) if Puzzle::rubik().has_same_moves(puzzle) => Choice::Cube(Turn::EVERY),
            _ if is_optimal => Choice::Search,
            _ => Choice::Word,
        })
    }

    /// Whether it asks for something that only the search for any puzzle knows.
    pub(super) fn needs_search(&self) -> bool {
        self.has_own_goal() || !self.metric.is_by_faces()
    }

    fn has_own_goal(&self) -> bool {
        self.has_partial_goal()
            || self.goals.len() > 1
            || self.colours.is_some()
            || self.wildcards > 0
            || self.auf
    }

    /// The turns to use, as a mask, if it is one for two-phase with the faces or the metric that
    /// robots have: five faces, perhaps with half turns of the sixth, or the axial metric.
    fn robot_turns(&self) -> Result<Option<u32>> {
        let puzzle = &self.state.puzzle;
        let is_two_phase = self.method.is_none_or(|method| method == Method::TwoPhase)
            && two_phase::counts(self.metric)
            && (self.moves.is_some() || self.metric == Metric::Axial);
        let is_plain = || !self.has_own_goal() && !self.is_about_looks();
        if !(is_two_phase && Puzzle::rubik().has_same_moves(puzzle) && is_plain()) {
            return Ok(None);
        }
        let Some(text) = &self.moves else { return Ok(Some(Turn::EVERY)) };
        let moves = MoveSet::read(puzzle, text)?;
        let turns_of = |perm: &Perm| {
            let turn = Turn::all().find(|&turn| CubieCube::of_turn(turn).to_perm() == *perm)?;
            match turn.quarters() {
                2 => (self.metric != Metric::Quarter).then(|| 1 << turn.index()),
                _ => Some(7 << (3 * turn.face() as usize)),
            }
        };
        let turns =
            moves.group().generators().iter().map(turns_of).fold_options(0u32, |a, b| a | b);
        Ok(turns.filter(|turns| turns.count_ones() >= 15))
    }

    /// Whether the puzzle's file has pieces that look alike, or bandaging, or a large cube is given by
    /// its colours.
    fn is_about_looks(&self) -> bool {
        let puzzle = &self.state.puzzle;
        let is_alike =
            || !puzzle.orbits().is_empty() && !puzzle.solved().colours().iter().all_unique();
        let is_painted = self.state.notation == Notation::Stickers
            && puzzle.cube_size() > Some(3)
            && self.moves.is_none()
            && self.method != Some(Method::Minkwitz);
        !puzzle.forbidden().is_empty() || is_alike() || is_painted
    }

    /// The method by which the search for any puzzle gets a quick solution.
    pub(super) fn quick_method(&self) -> Method {
        let is_cube = self.moves.is_none() && self.state.puzzle.is(Puzzle::rubik());
        let usual = if is_cube { Method::TwoPhase } else { Method::Minkwitz };
        self.method.filter(|method| method.is_by_words()).unwrap_or(usual)
    }
}
