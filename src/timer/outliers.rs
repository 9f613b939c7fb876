//! Times that cannot be those of a solve: the timer was left running or stopped at once, or a
//! cube's clock jumped. One of them would outweigh thousands of others in a least-squares fit.
//!
//! The measure is a median, which such times do not move, and it is taken nearby, since a cuber may
//! become ten times as fast within one export.

use itertools::Itertools;

use super::event::Event;
use super::row::{Absurd, Row, median, stretches};

/// A time is absurd if it is more than so many times the usual one, or as many times less.
pub const FACTOR: f64 = 5.0;
/// Up to so many milliseconds, a slow solve is only a bad one.
const NEVER_TOO_LONG: f64 = 30_000.0;
/// Nobody solves a whole cube in fewer milliseconds.
const FASTEST_SOLVE: u32 = 1000;
/// Nobody makes a turn in fewer milliseconds.
const FASTEST_TURN: u32 = 10;
/// The milliseconds by which a cube's clock and the timer's may disagree.
const SLACK: u32 = 1000;
/// The fewest times that a stretch needs for a median of its own, and that an event needs.
const IN_STRETCH: usize = 5;
const IN_EVENT: usize = 3;

/// Marks the rows that the models are to leave out.
pub fn set_aside(rows: &mut [Row]) {
    let mut verdicts: Vec<(usize, _)> = Vec::new();
    for event in rows.iter().map(|row| row.event).dedup().sorted().dedup() {
        let own = || rows.iter().zip(0..).filter(|(row, _)| row.event == event);
        let overall = usual(own().map(|(row, _)| row), IN_EVENT);
        for stretch in stretches(own().collect()) {
            let usual = usual(stretch.iter().map(|&(row, _)| row), IN_STRETCH).or(overall);
            verdicts.extend(stretch.into_iter().map(|(row, place)| (place, judge(row, usual))));
        }
    }
    for (place, verdict) in verdicts {
        rows[place].absurd = verdict;
    }
}

fn is_possible(row: &Row, time: u32) -> bool {
    time >= FASTEST_SOLVE || row.event == Event::Training && time > 0
}

/// The median in milliseconds, if there are `enough` times.
fn usual<'r>(rows: impl Iterator<Item = &'r Row<'r>>, enough: usize) -> Option<f64> {
    let time = |row: &Row| row.solve.time.filter(|&time| is_possible(row, time));
    let times = rows.filter_map(time).map(f64::from).collect_vec();
    (times.len() >= enough).then(|| median(times.into_iter()))
}

fn judge(row: &Row, usual: Option<f64>) -> Option<Absurd> {
    let (least, most) = usual
        .map_or((0.0, f64::INFINITY), |time| (time / FACTOR, NEVER_TOO_LONG.max(time * FACTOR)));
    let end = match row.solve.time {
        Some(time) if f64::from(time) > most => return Some(Absurd::TooLong),
        Some(time) if f64::from(time) < least || !is_possible(row, time) => {
            return Some(Absurd::TooShort);
        }
        Some(time) => f64::from(time + SLACK),
        None => most,
    };
    let built = row.built.as_ref()?;
    let is_late = f64::from(built.time) + f64::from(built.pause.unwrap_or(0)) > end;
    // The clock starts with the first turn, and two turns can be made at once.
    let is_rushed = (built.time / FASTEST_TURN) < built.moves.saturating_sub(2) as u32;
    (is_late || is_rushed).then_some(Absurd::Log)
}
