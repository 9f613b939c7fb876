//! The symmetries of an alphabet. Each is a fresh start for the search, at no cost in steps.

use itertools::Itertools;

use crate::group::factor::alphabet::Alphabet;
use crate::group::symmetry::{point_map, step_maps};

/// The most symmetries that are kept.
const MOST: usize = 120;

/// A map of points and steps that keeps the action of the one on the other.
#[derive(Clone, Debug)]
pub struct Symmetry {
    pub points: Vec<u8>,
    /// For each step, the one that is mapped to it.
    pub origins: Vec<u8>,
}

/// Some symmetries, the identity first.
pub fn symmetries(alphabet: &Alphabet) -> Vec<Symmetry> {
    let (steps, degree) =
        (alphabet.steps().iter().map(|step| &step.perm).collect_vec(), alphabet.degree());
    let symmetry = |map: Vec<usize>| {
        let points = point_map(&steps, &map, degree)?;
        let origins =
            (0..map.len()).sorted_by_key(|&step| map[step]).map(|step| step as u8).collect();
        Some(Symmetry {
            points: (0..degree).map(|point| points.image(point) as u8).collect(),
            origins,
        })
    };
    let identity = (0..steps.len()).collect();
    [identity].into_iter().chain(step_maps(&steps)).filter_map(symmetry).take(MOST).collect()
}
