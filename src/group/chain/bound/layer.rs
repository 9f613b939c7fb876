//! What the generators do inside the blocks of one system.

use itertools::Itertools;

use super::action::TransitiveAction;
use super::span::Character;
use crate::Perm;
use crate::group::numbers::is_prime;

/// One step from an action on blocks down to the action on their points.
///
/// The points of every block are numbered alike, by carrying the numbers of the first block along
/// the generators. Each generator then does a *local* permutation of these numbers at each block.
/// The local permutations generate the group that a block's stabiliser induces on it.
pub struct Layer {
    /// The block of each point.
    pub blocks: Vec<u32>,
    /// The number of blocks.
    pub copies: usize,
    /// The points in each.
    pub width: usize,
    /// The local permutations, without the identity or repeats.
    pub local: Vec<Perm>,
    /// Whether the local group is cyclic, of prime order.
    pub is_cyclic: bool,
    /// The sum over the blocks of the twists if the local group is cyclic, or else of the parities.
    pub character: Character,
    /// What the generators do to two points for each block, which an odd local permutation swaps.
    pub signs: Vec<Perm>,
}

impl Layer {
    pub fn new(action: &TransitiveAction, quotient: &TransitiveAction, blocks: Vec<u32>) -> Self {
        let (copies, width) = (quotient.size, action.size / quotient.size);
        let rows = || action.rows().zip(quotient.rows());
        let mut members = vec![Vec::new(); copies];
        members[0] = blocks.iter().positions(|&block| block == 0).collect_vec();
        let mut open = vec![0];
        while let Some(block) = open.pop() {
            for (on_points, on_blocks) in rows() {
                let next = on_blocks[block] as usize;
                if members[next].is_empty() {
                    members[next] = members[block].iter().map(|&p| on_points[p] as usize).collect();
                    open.push(next);
                }
            }
        }
        let mut numbers = vec![0; action.size];
        for block in &members {
            block.iter().enumerate().for_each(|(number, &point)| numbers[point] = number);
        }

        let (mut parts, mut signs) = (Vec::new(), Vec::new());
        for (generator, (row, on_blocks)) in rows().enumerate() {
            let mut odd = vec![0; copies];
            for (block, odd) in members.iter().zip(&mut odd) {
                let image = |number: usize| numbers[row[block[number]] as usize];
                if (0..width).any(|number| image(number) != number) {
                    parts.push((generator, Perm::from_fn(width, image)));
                    *odd = usize::from(parts[parts.len() - 1].1.sign() < 0);
                }
            }
            signs.push(Perm::from_fn(2 * copies, |point| {
                2 * on_blocks[point / 2] as usize + (point + odd[point / 2]) % 2
            }));
        }
        let local = parts.iter().map(|(_, perm)| perm).dedup().unique().cloned().collect_vec();
        let twists = twists(&local, width);
        let prime = if twists.is_some() { width } else { 2 };
        let mut values = vec![0; action.rows().count()];
        for (generator, perm) in &parts {
            let parity = || usize::from(perm.sign() < 0);
            values[*generator] += twists.as_ref().map_or_else(parity, |t| t[perm.image(0)]) as u64;
        }
        let character = Character { prime: prime as u64, values };
        Self { blocks, copies, width, local, is_cyclic: twists.is_some(), character, signs }
    }
}

/// If `perms` are powers of one cycle of prime length `width`: each point's distance from 0 along it.
fn twists(perms: &[Perm], width: usize) -> Option<Vec<usize>> {
    let cycle =
        perms.first().filter(|first| is_prime(width) && first.cycle_lengths().eq([width]))?;
    let mut twists = vec![0; width];
    let points = std::iter::successors(Some(0), |&point| Some(cycle.image(point)));
    points.take(width).enumerate().for_each(|(twist, point)| twists[point] = twist);
    // What commutes with a cycle through all the points is a power of it.
    perms.iter().all(|perm| perm * cycle == cycle * perm).then_some(twists)
}
