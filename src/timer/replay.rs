//! Replays a move log to find the cross that was built.

use std::cmp::Reverse;

use itertools::Itertools;

use super::export::Solve;
use super::moves::{Held, MoveReader, Step};
use crate::cube::{CubieCube, Face, Turn};
use crate::solve::cross;

/// The first cross of a solve. Times are in milliseconds from the first turn.
#[derive(Debug, PartialEq)]
pub struct Built {
    pub colour: Face,
    /// The stamp of the turn that completes it.
    pub time: u32,
    /// The turns up to there, in the frame of the centres.
    pub turns: Vec<Turn>,
    /// Their number, with consecutive turns of one face as one.
    pub moves: usize,
    /// The wait for the next turn, if one follows.
    pub pause: Option<u32>,
}

/// Why a log says nothing about the cross.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BadLog {
    Unreadable,
    NoCross,
}

impl BadLog {
    /// Its name under `--json`, and in words.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Unreadable => ("unreadable", "with an unreadable move log"),
            Self::NoCross => ("no-cross", "with a move log that builds no cross on their scramble"),
        }
    }
}

/// The cube after a move that is no rotation.
struct Moment {
    stamp: u32,
    turns: Vec<Turn>,
    cube: CubieCube,
}

/// The cross that the log of `solve` builds on the scrambled cube. A virtual cube's log goes on
/// in the grip in which the scramble ends; a smart cube's has the `centres` with which it began.
/// Of crosses that appear at once, one of the `likely` colours is preferred.
pub fn replay(
    solve: &Solve,
    scrambled: Held,
    centres: [Face; 6],
    likely: &[Face],
    reader: &mut MoveReader,
) -> Result<Built, BadLog> {
    let entry = |token: &str| {
        let (name, stamp) = token.split_once('@')?;
        let stamp = stamp.parse().ok().filter(|ms: &f64| (0.0..u32::MAX.into()).contains(ms))?;
        Some((reader.step(name)?, stamp as u32))
    };
    let log: Option<Vec<(Step, u32)>> = solve.log.split_whitespace().map(entry).collect();
    let mut log = log.ok_or(BadLog::Unreadable)?;
    if solve.time.is_none() && !log.is_sorted_by_key(|entry| entry.1) {
        // Older versions stored the phases of an abandoned solve backwards, inspection last.
        log.sort_by_key(|&(step, stamp)| (stamp, stamp > 0 || !step.is_rotation()));
    }
    let mut moments = play(scrambled, &log);
    if centres != scrambled.centres && moments[moments.len() - 1].cube != CubieCube::SOLVED {
        let other = play(Held { centres, ..scrambled }, &log);
        if other[other.len() - 1].cube == CubieCube::SOLVED {
            moments = other;
        }
    }
    // On the wrong scramble a cross may come by chance, but it does not last to the end.
    let end = moments[moments.len() - 1].cube;
    let lasts = |built: &Built| solve.time.is_none() || cross::is_solved(&end, built.colour);
    first_cross(&moments, likely).filter(lasts).ok_or(BadLog::NoCross)
}

/// The scrambled cube, and then the cube after each turn.
fn play(mut held: Held, log: &[(Step, u32)]) -> Vec<Moment> {
    let mut moments = vec![Moment { stamp: 0, turns: Vec::new(), cube: held.cube }];
    for &(step, stamp) in log {
        let turns = held.make(step).collect();
        moments.extend((!step.is_rotation()).then_some(Moment { stamp, turns, cube: held.cube }));
    }
    moments
}

fn crosses(cube: &CubieCube) -> impl Iterator<Item = Face> {
    Face::ALL.into_iter().filter(|&face| cross::is_solved(cube, face))
}

fn first_cross(moments: &[Moment], likely: &[Face]) -> Option<Built> {
    // A cross that the scramble left solved counts only if the solve goes on from it. So then
    // the first two layers decide.
    let bases = |moment: &Moment| {
        let is_base = |&face: &Face| cross::solved_pairs(&moment.cube, face).count() == 4;
        Some(crosses(&moment.cube).filter(is_base).collect_vec()).filter(|faces| !faces.is_empty())
    };
    let allowed = crosses(&moments[0].cube).next().and_then(|_| moments.iter().find_map(bases));
    let (end, colour) = moments.iter().enumerate().find_map(|(place, Moment { cube, .. })| {
        let rank = |&face: &Face| {
            (Reverse(cross::solved_pairs(cube, face).count()), !likely.contains(&face))
        };
        let is_allowed = |face: &Face| allowed.as_ref().is_none_or(|faces| faces.contains(face));
        Some((place, crosses(cube).filter(is_allowed).min_by_key(rank)?))
    })?;
    let (made, time) = (&moments[..=end], moments[end].stamp);
    let new_faces = |(before, now): (&Moment, &Moment)| {
        now.turns.iter().filter(|turn| before.turns.iter().all(|t| t.face() != turn.face())).count()
    };
    Some(Built {
        colour,
        time,
        turns: made.iter().flat_map(|moment| &moment.turns).copied().collect(),
        moves: made.iter().tuple_windows().map(new_faces).sum(),
        pause: moments.get(end + 1).map(|next| next.stamp.saturating_sub(time)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Its last three moves break the yellow cross, and no other is solved.
    const SCRAMBLE: &str = "R U R' F' U F L' U' L B U B' F2 R D";

    fn replayed(scramble: &str, log: &str, time: Option<u32>) -> Result<Built, BadLog> {
        let mut reader = MoveReader::default();
        let held = Held::SOLVED.after(&reader.steps(scramble).unwrap());
        let solve = Solve { log: log.into(), time, ..Solve::default() };
        replay(&solve, held, Face::ALL, &[Face::U], &mut reader)
    }

    fn facts(log: &str) -> (Face, u32, usize, Option<u32>) {
        let built = replayed(SCRAMBLE, log, None).unwrap();
        (built.colour, built.time, built.moves, built.pause)
    }

    #[test]
    fn every_way_to_turn_builds_the_same_cross() {
        for log in [
            "D'@0 R'@100 F2@400 B@900",
            " D'@0 R'@100 F@250 F@400 y@500 R@900 ",
            "y@0 D'@0 F'@100 L@250 y'@300 F@400 B@900",
            "D'@0 Lw'@100 U2@400 D@900",
            "z2@0 U'@0 L'@100 F'@200 F'@400 B@900",
        ] {
            assert_eq!(facts(log), (Face::D, 400, 3, Some(500)), "{log}");
        }
    }

    #[test]
    fn a_slice_is_two_turns_and_a_correction_is_none() {
        assert_eq!(facts("D@0 D@5 D@9 R'@100 F2@400"), (Face::D, 400, 3, None));
        assert_eq!(facts("D'@0 2-2Lw@50 x@60 R2@70 L@80 F2@400").2, 5);
    }

    #[test]
    fn inspection_may_stand_last_in_an_abandoned_solve() {
        let built = replayed(SCRAMBLE, "D'@0 F'@100 L2@400 y@0", None).unwrap();
        assert_eq!((built.colour, built.time), (Face::D, 400));
    }

    #[test]
    fn a_cross_that_was_given_takes_no_moves() {
        let built = replayed("U R U R'", "R@0 U'@1 R'@2 U'@5", Some(5)).unwrap();
        assert_eq!((built.colour, built.time, built.moves), (Face::D, 0, 0));
    }

    #[test]
    fn bad_logs_are_told_apart() {
        assert_eq!(replayed(SCRAMBLE, "R@0 U@5", None), Err(BadLog::NoCross));
        assert_eq!(replayed(SCRAMBLE, "D'@0 R'@1 F2@2 R@3", Some(3)), Err(BadLog::NoCross));
        for log in ["(1,0)@0 /@719", "R@", "R", "R@-1", "R@NaN"] {
            assert_eq!(replayed(SCRAMBLE, log, None), Err(BadLog::Unreadable));
        }
    }
}
