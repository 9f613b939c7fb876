//! Commutators that solve a three-cycle, each with the reason why it works.

use itertools::Itertools;

use super::finder::Finder;
use super::posing;
use super::reasons::place_name;
use crate::group::pieces::Pieces;
use crate::search::commutators;
use crate::{Alg, Control, Error, ErrorKind, Perm, Puzzle, Result, State};

/// A solution of a three-cycle in the form `[A: [B, C]]`, which is A B C B' C' A'.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Commutator {
    /// With its brackets.
    pub alg: Alg,
    /// Written out, with moves merged and cancelled.
    pub moves: Alg,
    /// The length of those.
    pub length: usize,
    /// Why it cycles just these pieces.
    pub reason: String,
}

/// The pieces under all of the puzzle's moves.
fn pieces(puzzle: &Puzzle, control: &Control) -> Result<Pieces> {
    let mut moves = puzzle.moves().map(|(_, perm)| perm.clone()).collect_vec();
    // Under fewer moves, pieces that always move together would pass for one.
    moves.extend(puzzle.rotations().iter().skip(1).take(4).cloned());
    Pieces::new(puzzle.solved().colours().len(), &moves, control)
}

/// One point of each piece that has some of these.
fn among(pieces: &Pieces, points: impl Iterator<Item = usize>) -> Vec<usize> {
    points.unique_by(|&point| pieces.around(point).map_or(point, |piece| piece[0])).collect()
}

/// Whether `state` has just three pieces in a cycle.
pub fn is_three_cycle(state: &State, control: &Control) -> Result<bool> {
    let perm = &state.held;
    let may_be = perm.order() == 3u8.into() && perm.support().count() <= 3 * 64;
    let is_cycle = |pieces: Pieces| {
        let moved = among(&pieces, perm.support());
        moved.len() == 3 && among(&pieces, [moved[0], perm.image(moved[0])].into_iter()).len() == 2
    };
    Ok(may_be && is_cycle(pieces(&state.puzzle, control)?))
}

impl Finder<'_> {
    pub fn commutators(&self, control: &Control) -> Result<Vec<Commutator>> {
        let (request, state) = (self.request, &*self.request.relative()?);
        if request.has_partial_goal() || request.colours.is_some() || request.auf || request.inverse
        {
            return Err(Error::syntax(
                "a commutator solves a whole state, and takes no goal, `?` or free turns",
            ));
        }
        if !is_three_cycle(state, control)? {
            return Err(Error::syntax("this state is no cycle of three pieces")
                .help("for example \"(UFR UBL RDF)\" or \"UF -> UR -> DB\""));
        }
        let choice = self.choice(false, None);
        let (moves, cycle) = (
            self.kept.allowed_moves(choice, posing::degree(request)?, control)?,
            state.held.inverse(),
        );
        if !moves.group.contains(&cycle, control)? {
            return Err(Error::new(
                ErrorKind::NotAMember,
                format!("no sequence of {} can solve this", moves.title()),
            ));
        }
        let found = commutators::making(
            &moves.steps,
            &cycle,
            request.max_length.unwrap_or(0),
            &self.timed(1, control),
        )?;
        let shortest = found.first().map(|one| moves.steps.cost(&one.path));
        let none = || {
            Error::limit("no short commutator solves this cycle")
                .help("without --commutators, any sequence is listed")
        };
        let (most, pieces) = (
            request.max_length.unwrap_or(shortest.ok_or_else(none)?),
            pieces(&state.puzzle, control)?,
        );
        let spell = |path: &[usize]| moves.spell(path, None)[0].clone();
        let commutator = |one: &commutators::Commutator| {
            let parts = [&one.setup, &one.first, &one.second].map(|part| spell(part));
            let reason = reason(&state.puzzle, &pieces, &cycle, &parts);
            let [setup, first, second] = parts;
            let (alg, length) =
                (Alg::commutator(setup, first, second), moves.steps.cost(&one.path));
            let commutator = Commutator { alg, moves: spell(&one.path), length, reason };
            match [&commutator.alg, &commutator.moves].iter().all(|alg| alg.perm() == cycle) {
                true => Ok(commutator),
                false => Err(Error::internal("the commutator does not solve the state")),
            }
        };
        found.iter().take_while(|one| moves.steps.cost(&one.path) <= most).map(commutator).collect()
    }
}

fn reason(
    puzzle: &Puzzle,
    pieces: &Pieces,
    cycle: &Perm,
    [setup, first, second]: &[Alg; 3],
) -> String {
    let (carry, b, c) = (setup.perm(), first.perm(), second.perm());
    let start = cycle.support().next().unwrap_or_default();
    let own = [start, cycle.image(start), cycle.image(cycle.image(start))];
    let names = |points: &[usize], joint: &str| {
        points.iter().map(|&point| place_name(puzzle, point)).join(joint)
    };
    let carried = own.map(|point| carry.image(point));
    let both = b.support().filter(|&point| c.image(point) != point);
    let shared = among(
        pieces,
        carried.into_iter().filter(|&p| b.image(p) != p && c.image(p) != p).chain(both),
    );
    let middle = match shared[..] {
        [place] => {
            let [by_first, by_second] =
                [&b, &c].map(|part| place_name(puzzle, part.inverse().image(place)));
            format!(
                "{first} and {second} have only the place {} in common: the one brings {by_first} there, the other {by_second}, and all else is undone",
                place_name(puzzle, place)
            )
        }
        [_, _] => format!(
            "{first} and {second} have only the places {} in common, and each undoes its own work on all pieces but those that pass through them",
            names(&shared, " and ")
        ),
        _ => {
            let differs = carried.map(|point| b.image(point));
            format!(
                "Between {second} and its inverse, {} undoes {first} everywhere but for the pieces that are then at {}",
                first.inverse(),
                names(&differs, ", ")
            )
        }
    };
    match setup.is_empty() {
        true => format!("{middle}. That cycles {}.", names(&own, " → ")),
        false => format!(
            "{setup} takes {} to {}. {middle}. That cycles {}, and {} takes them back.",
            names(&own, ", "),
            names(&carried, ", "),
            names(&carried, " → "),
            setup.inverse()
        ),
    }
}
