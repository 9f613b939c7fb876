//! The symmetries of an alphabet. Each is a fresh start for the search, at no cost in steps.

use itertools::Itertools;

use crate::Perm;
use crate::group::factor::alphabet::Alphabet;
use crate::group::symmetry::SymmetrySearch;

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
    let symmetry = |map: &[usize], points: Perm| {
        let origins =
            (0..map.len()).sorted_by_key(|&step| map[step]).map(|step| step as u8).collect();
        Symmetry { points: (0..degree).map(|point| points.image(point) as u8).collect(), origins }
    };
    let identity = (0..steps.len()).collect_vec();
    let mut all = vec![symmetry(&identity, Perm::identity())];
    if let Some(mut search) = SymmetrySearch::new(&steps, degree, false) {
        search.extend(&mut Vec::new(), &mut |map, points| {
            all.extend((map != identity).then(|| symmetry(map, points)));
            all.len() == MOST
        });
    }
    all
}
