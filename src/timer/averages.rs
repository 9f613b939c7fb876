//! A session's best, mean and averages, by csTimer's rules.

use std::array::from_fn;

use super::export::{Session, Trim};

/// The name and the size of each rolling average. Those that start with `mo` drop no solve.
pub const AVERAGES: [(&str, usize); 6] =
    [("mo3", 3), ("ao5", 5), ("ao12", 12), ("ao50", 50), ("ao100", 100), ("ao1000", 1000)];

/// A result as csTimer shows it. The order is from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Milliseconds(u32),
    Dnf,
    TooFewSolves,
}

impl Value {
    pub fn seconds(self) -> Option<f64> {
        match self {
            Self::Milliseconds(time) => Some(f64::from(time) / 1000.0),
            Self::Dnf | Self::TooFewSolves => None,
        }
    }
}

#[derive(Debug)]
pub struct Statistics {
    pub dnfs: usize,
    pub best: Value,
    /// Of the solves that are no DNF.
    pub mean: Value,
    /// The last and the best of each of [`AVERAGES`].
    pub averages: [(Value, Value); AVERAGES.len()],
    /// How many solves each of them drops at the fast and at the slow end.
    pub dropped: [[usize; 2]; AVERAGES.len()],
}

/// Stands for a DNF among milliseconds, as it is worse than any time.
const DNF: u32 = u32::MAX;

impl Statistics {
    pub fn of(session: &Session) -> Self {
        let unit = session.settings.unit;
        let result = |time: Option<u32>| time.map_or(DNF, |time| time - time % unit);
        let results: Vec<u32> = session.solves.iter().map(|solve| result(solve.time)).collect();
        let finished: Vec<u32> = results.iter().copied().filter(|&r| r != DNF).collect();
        let none = if results.is_empty() { Value::TooFewSolves } else { Value::Dnf };
        let dropped = AVERAGES.map(|(name, size)| match name.starts_with("mo") {
            true => [0, 0],
            false => dropped(session.settings.trim, size),
        });
        Self {
            dnfs: results.len() - finished.len(),
            best: finished.iter().copied().min().map_or(none, Value::Milliseconds),
            mean: if finished.is_empty() {
                none
            } else {
                mean(sum(&finished), finished.len(), unit)
            },
            averages: from_fn(|place| rolling(&results, AVERAGES[place].1, dropped[place], unit)),
            dropped,
        }
    }
}

/// How many of `size` solves are dropped at each end. One at least is left.
fn dropped(trim: [Trim; 2], size: usize) -> [usize; 2] {
    let [fast, slow] = trim.map(|trim| match trim {
        Trim::Solves(solves) => usize::from(solves).min(size / 2),
        Trim::Percent(percent) => (size * usize::from(percent)).div_ceil(100).min(size / 2),
        Trim::Median => size / 2,
    });
    if fast + slow == size { [fast - 1, slow - 1] } else { [fast, slow] }
}

fn sum(results: &[u32]) -> u64 {
    results.iter().copied().map(u64::from).sum()
}

/// Rounded half up to `unit`.
fn mean(sum: u64, count: usize, unit: u32) -> Value {
    let divisor = count as u64 * u64::from(unit);
    Value::Milliseconds(((2 * sum + divisor) / (2 * divisor)) as u32 * unit)
}

/// The last and the best average of `size` consecutive results.
fn rolling(results: &[u32], size: usize, [fast, slow]: [usize; 2], unit: u32) -> (Value, Value) {
    let (mut last, mut best) = (Value::TooFewSolves, Value::TooFewSolves);
    let (mut sorted, mut total) = (Vec::with_capacity(size), 0);
    for (place, &result) in results.iter().enumerate() {
        if place >= size {
            let oldest = sorted.partition_point(|&other| other < results[place - size]);
            total -= u64::from(sorted.remove(oldest));
        }
        sorted.insert(sorted.partition_point(|&other| other < result), result);
        total += u64::from(result);
        if sorted.len() == size {
            let kept = total - sum(&sorted[..fast]) - sum(&sorted[size - slow..]);
            let is_dnf = sorted[size - slow - 1] == DNF;
            last = if is_dnf { Value::Dnf } else { mean(kept, size - fast - slow, unit) };
            best = best.min(last);
        }
    }
    (last, best)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::super::export::Solve;
    use super::Value::{Dnf, Milliseconds, TooFewSolves};
    use super::*;

    /// A time of 0 stands for a DNF.
    fn session(times: &[u32]) -> Session {
        let solve = |&time: &u32| Solve { time: (time > 0).then_some(time), ..Solve::default() };
        Session { solves: times.iter().map(solve).collect(), ..Session::default() }
    }

    fn ao5(session: &Session) -> Value {
        Statistics::of(session).averages[1].0
    }

    #[test]
    fn singles_are_cut_before_they_are_averaged() {
        let mut session = session(&[12_349; 5]);
        assert_eq!([Statistics::of(&session).best, ao5(&session)], [Milliseconds(12_340); 2]);
        session.settings.unit = 1;
        assert_eq!(ao5(&session), Milliseconds(12_349));
    }

    #[test]
    fn one_dnf_is_dropped_and_two_are_not() {
        assert_eq!(ao5(&session(&[10_000, 11_000, 12_000, 0, 0])), Dnf);
        assert_eq!(ao5(&session(&[10_000, 11_000, 12_000, 13_000, 0])), Milliseconds(12_000));
        assert_eq!(ao5(&session(&[10_000; 4])), TooFewSolves);
        assert_eq!(Statistics::of(&session(&[10, 0, 20])).mean, Milliseconds(20));
        assert_eq!(Statistics::of(&session(&[0])).mean, Dnf);
    }

    #[test]
    fn the_trimming_follows_the_settings() {
        let mut session = session(&[1000, 2000, 4000, 9000, 20_000]);
        for (trim, expected) in [
            ([Trim::Median; 2], 4000),
            ([Trim::Solves(0); 2], 7200),
            ([Trim::Solves(0), Trim::Percent(20)], 4000),
        ] {
            session.settings.trim = trim;
            assert_eq!(ao5(&session), Milliseconds(expected));
        }
        assert_eq!(dropped([Trim::Median; 2], 12), [5, 5]);
    }

    #[test]
    fn the_window_agrees_with_plain_sorting() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let times: Vec<u32> = (0..1400).map(|_| 10 * rng.random_range(0..25)).collect();
        let statistics = Statistics::of(&session(&times));
        for (place, size, trim) in
            [(0, 3, 0), (1, 5, 1), (2, 12, 1), (3, 50, 3), (4, 100, 5), (5, 1000, 50)]
        {
            let average = |window: &[u32]| {
                let mut window = window.to_vec();
                window.sort_by_key(|time| time.wrapping_sub(1));
                let kept = &window[trim..size - trim];
                let mean = f64::from(kept.iter().sum::<u32>()) / kept.len() as f64;
                if kept.contains(&0) {
                    Dnf
                } else {
                    Milliseconds((mean / 10.0).round() as u32 * 10)
                }
            };
            let all: Vec<Value> = times.windows(size).map(average).collect();
            let expected = (all[all.len() - 1], *all.iter().min().unwrap());
            assert_eq!(statistics.averages[place], expected);
        }
    }
}
