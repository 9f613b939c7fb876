//! The solves in which the most time was lost.

use itertools::Itertools;

use super::model::Outcome;
use super::row::{Row, median};

/// A solve, the seconds that it took, and those that it might have taken.
pub struct Loss<'r> {
    pub row: &'r Row<'r>,
    pub seconds: f64,
    pub expected: f64,
}

impl Loss<'_> {
    pub fn lost(&self) -> f64 {
        self.seconds - self.expected
    }
}

fn largest<'r>(losses: impl Iterator<Item = Loss<'r>>, most: usize) -> Vec<Loss<'r>> {
    let real = losses.filter(|loss| loss.lost() >= 0.005);
    real.k_largest_by(most, |a, b| a.lost().total_cmp(&b.lost())).collect()
}

/// Cross times, against a shortest cross turned at the median pace of the solves around it.
pub fn lost_in_cross<'r>(rows: &'r [Row<'r>], most: usize) -> Vec<Loss<'r>> {
    let losses = Outcome::CrossTime.stretches(rows).into_iter().flat_map(|stretch| {
        let pace = |&(row, seconds): &(&Row, f64)| {
            row.built.as_ref().filter(|b| b.moves > 0).map(|built| seconds / built.moves as f64)
        };
        let pace = median(stretch.iter().filter_map(pace));
        let expected = move |row: &Row| pace * row.length() as f64;
        stretch.into_iter().map(move |(row, seconds)| Loss {
            row,
            seconds,
            expected: expected(row),
        })
    });
    largest(losses, most)
}

/// Total times, against the median of the solves around each.
pub fn lost_in_total<'r>(rows: &'r [Row<'r>], most: usize) -> Vec<Loss<'r>> {
    let losses = Outcome::Time.stretches(rows).into_iter().flat_map(|stretch| {
        let expected = median(stretch.iter().map(|solve| solve.1));
        stretch.into_iter().map(move |(row, seconds)| Loss { row, seconds, expected })
    });
    largest(losses, most)
}
