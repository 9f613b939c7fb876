//! The few moves that give some colours, if a few do.
//!
//! Of the permutations that show the colours of a cube one turn from solved, nearly all have long
//! words. This search finds the short one, by meeting in the middle.

use itertools::Itertools;

use crate::group::ball::{Graph, Room, meet_in_the_middle};
use crate::{Control, Group, Pattern, Perm};

/// The most stickers in the neighbours of one sphere of patterns.
const CELLS: usize = 4 << 20;

/// Patterns in any scheme, joined by moves. For each move, the place that each sticker comes from.
struct Patterns(Vec<Vec<usize>>);

impl Graph for Patterns {
    type Cell = u8;

    fn steps(&self) -> usize {
        self.0.len()
    }

    fn neighbour(&self, colours: &[u8], step: usize, next: &mut [u8]) {
        for (colour, &source) in next.iter_mut().zip(&self.0[step]) {
            *colour = colours[source];
        }
        rename(next);
    }
}

/// A short element of `group` that makes `solved` show the pattern `seen`, in any scheme of up to
/// 256 colours.
pub fn nearby(group: &Group, solved: &Pattern, seen: &Pattern) -> Option<Perm> {
    let points = 0..seen.colours().len();
    let powers = group.generators().iter().flat_map(|g| [1, -1, 2].map(|power| g.pow(power)));
    let moves = powers.filter(|m| m.degree() <= points.len()).unique().collect_vec();
    let sources = |inverse: Perm| points.clone().map(|point| inverse.image(point)).collect();
    let graph = Patterns(moves.iter().map(Perm::inverse).map(sources).collect());
    let ends =
        [seen, solved].map(|end| end.numbered().0.colours().iter().map(|&c| c as u8).collect());
    let room = Room { ball: usize::MAX, sphere: CELLS / (moves.len() * points.len()).max(1) };
    let halves = meet_in_the_middle(&graph, ends, room, &Control::new()).ok()??;
    let [back, out] = halves.map(|path| path.iter().map(|&step| &moves[step]).product::<Perm>());
    Some(out * back.inverse())
}

/// As [`Pattern::numbered`], in place.
fn rename(colours: &mut [u8]) {
    let (mut names, mut count) = ([None; 256], 0);
    for colour in colours {
        *colour = *names[usize::from(*colour)].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
}
