//! Turns of outer blocks, which count 1 each, and the fewest of them for any turns of layers.

use itertools::{Itertools, iproduct};

use crate::Perm;
use crate::puzzle::geometry::{layer, turn};

/// A turn of so many outer layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub face: char,
    pub layers: usize,
    pub quarters: i64,
}

impl Block {
    /// All that turn at most half of a cube of this size.
    pub fn all(size: usize) -> Vec<Self> {
        let all = iproduct!(1..=size / 2, "URFDLB".chars(), [1, 2, -1]);
        all.map(|(layers, face, quarters)| Self { face, layers, quarters }).collect()
    }

    pub fn perm(self, size: usize) -> Perm {
        turn(size, self.face, 1, self.layers).pow(self.quarters)
    }
}

/// Blocks that do what the `moves` do, but for a rotation at the end, with all turns in a row about
/// one axis merged. `None` if a move is not about one axis.
///
/// Invariant: the moves so far equal the turns that are `kept`, followed by the rotation `grip`.
pub fn merged(size: usize, moves: impl IntoIterator<Item = Perm>) -> Option<Vec<Block>> {
    let axes = [['U', 'D'], ['R', 'L'], ['F', 'B']].map(|faces| Axis::new(faces, size));
    let (mut kept, mut grip) =
        (Vec::<(usize, Vec<i64>)>::new(), Perm::from_fn(6 * size * size, |p| p));
    for one in moves {
        let one = one.conjugate(&grip.inverse());
        let (axis, mut amounts) = (0..3).find_map(|a| Some((a, axes[a].amounts(&one)?)))?;
        // The layer just past the middle stays, and the grip turns in its place.
        let still = amounts[size / 2];
        grip = &axes[axis].whole.pow(still) * &grip;
        let earlier = kept.pop_if(|last| last.0 == axis).map_or(vec![0; size], |last| last.1);
        amounts
            .iter_mut()
            .zip(earlier)
            .for_each(|(own, e)| *own = (*own - still + e).rem_euclid(4));
        if amounts.iter().any(|&amount| amount != 0) {
            kept.push((axis, amounts));
        }
    }
    Some(kept.iter().flat_map(|(axis, amounts)| axes[*axis].blocks(amounts)).collect())
}

struct Axis {
    faces: [char; 2],
    /// The rotation with the first face.
    whole: Perm,
    /// The stickers that each layer moves, from the first face on.
    layers: Vec<Vec<usize>>,
}

impl Axis {
    fn new(faces: [char; 2], size: usize) -> Self {
        let points = |k| (0..6 * size * size).filter(|&p| layer(p, faces[0], size) == k).collect();
        Self {
            faces,
            whole: turn(size, faces[0], 1, size),
            layers: (1..=size).map(points).collect(),
        }
    }

    /// The quarter turns that `perm` gives each layer, if that is all that it does.
    fn amounts(&self, perm: &Perm) -> Option<Vec<i64>> {
        let turned =
            |point, quarters| (0..quarters).fold(point, |point, _| self.whole.image(point));
        let amount = |points: &Vec<usize>| {
            (0..4).find(|&quarters| points.iter().all(|&p| perm.image(p) == turned(p, quarters)))
        };
        self.layers.iter().map(amount).collect()
    }

    /// A block for each two neighbouring layers that turn by different amounts.
    fn blocks(&self, amounts: &[i64]) -> Vec<Block> {
        let size = amounts.len();
        let block = |(near, (before, after)): (usize, (&i64, &i64))| {
            let quarters = (before - after + 1).rem_euclid(4) - 1;
            let (face, layers) =
                if near <= size / 2 { (self.faces[0], near) } else { (self.faces[1], size - near) };
            (quarters != 0).then_some(Block { face, layers, quarters })
        };
        (1..).zip(amounts.iter().tuple_windows()).filter_map(block).collect()
    }
}
