//! The random Schreier–Sims algorithm, which gives a lower bound of the order that is nearly
//! always the order.
//!
//! A few random elements usually generate a group, and dividing them by the transversal gives
//! random elements of the stabiliser. So one pool of elements is carried down from level to level,
//! and a round costs a few products a level, where sifting one element for each strong generator
//! would cost a few for each pair of levels.

use super::levels::Levels;
use super::random::{self, Random};
use crate::{Control, Perm, Result};

const FIRST_POOL: usize = 6;
const LARGEST_POOL: usize = 96;
/// A pool of more than the first size stays within this many bytes.
const POOL_BYTES: usize = 64 << 20;

/// Grows `levels` with elements from `sample` until `is_complete` says so, which gives `true`, or
/// until as many elements as `in_a_row` have sifted to the identity one after the other.
///
/// An incomplete chain accepts at most half of the group's elements.
pub fn grow(
    levels: &mut Levels,
    mut sample: impl FnMut() -> Perm,
    in_a_row: usize,
    is_complete: impl Fn(&Levels) -> bool,
    control: &Control,
) -> Result<bool> {
    let mut rng = random::seeded();
    let (mut size, mut accepted) = (FIRST_POOL, 0);
    while !is_complete(levels) {
        if accepted >= in_a_row {
            return Ok(false);
        }
        let pool = (0..size).map(|_| control.check().map(|()| sample()));
        let pool = pool.collect::<Result<Vec<_>>>()?;
        let has_room = 2 * pool.iter().map(Perm::bytes).sum::<usize>() <= POOL_BYTES;
        let before = levels.len();
        if sift_pool(levels, pool, &mut rng, control)? {
            accepted = 0;
            // Many new levels in a later round: the pool ran dry, in a group with many generators.
            if has_room && before > 0 && levels.len() >= before + size / 2 {
                size = (2 * size).min(LARGEST_POOL);
            }
        } else {
            accepted += size;
        }
    }
    Ok(true)
}

/// Carries elements of the group down the chain, growing each orbit that they lead out of. Tells
/// whether any grew; if none did, each element sifted to the identity.
pub fn sift_pool(
    levels: &mut Levels,
    mut pool: Vec<Perm>,
    rng: &mut Random,
    control: &Control,
) -> Result<bool> {
    let mut grew = false;
    for depth in 0.. {
        pool.retain(|perm| !perm.is_identity());
        if depth == levels.len() {
            let Some(point) = pool.iter().filter_map(Perm::first_moved).min() else { break };
            levels.push(point)?;
        }
        grew |= descend(levels, depth, &mut pool, rng, control)?;
    }
    Ok(grew)
}

/// Carries elements of one level's group into the next one's. Tells whether the orbit grew.
pub fn descend(
    levels: &mut Levels,
    depth: usize,
    pool: &mut [Perm],
    rng: &mut Random,
    control: &Control,
) -> Result<bool> {
    let grew = levels.close_orbit(depth, pool, control)?;
    if grew {
        // The new generators are transversal elements, which would strip to nothing.
        for target in 0..pool.len() {
            random::replace_by_product(pool, target, rng);
        }
    }
    for perm in pool {
        control.check()?;
        *perm = levels[depth].strip(std::mem::take(perm));
    }
    Ok(grew)
}
