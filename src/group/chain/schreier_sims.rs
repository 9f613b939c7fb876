//! The deterministic Schreier–Sims algorithm. Start reading here.
//!
//! **Schreier's lemma.** Let `S` generate `H`, and let `t(p)` take the base point to `p`, for each
//! `p` in its orbit. Then the *Schreier generators* `t(p) · s · t(p^s)⁻¹`, for all `p` and all `s`
//! in `S`, generate the stabiliser of the base point in `H`.
//!
//! **Invariant.** The generators of each level lie in the group of the level above. Every Schreier
//! generator of a level either lies in the group of the next level, or is still to be visited by a
//! [`Visit`] on the stack. The levels below the deepest visit are therefore a complete chain, so
//! sifting through them decides membership; and once the stack is empty, all are.
//!
//! The method is Sims's (1970), arranged as in Knuth, *Efficient representation of perm groups*
//! (1991). The other files of this module are ways to reach the same chain sooner.

use rand::seq::IndexedRandom;

use super::level::Level;
use super::levels::Levels;
use super::random::Random;
use crate::{Control, Perm, Result};

/// Adds `generator` to a complete chain of tables that this function built, and completes it again.
pub fn extend(
    levels: &mut Levels,
    generator: &Perm,
    rng: &mut Random,
    control: &Control,
) -> Result<()> {
    let mut stack: Vec<Visit> = Vec::new();
    let mut candidate = Some(generator.clone());
    loop {
        let depth = stack.len();
        match candidate {
            Some(element) if !levels.accepts(depth, &element) => {
                let old_points = levels.get(depth).map_or(1, |level| level.orbit().len());
                levels.add(depth, element, control)?;
                stack.push(Visit::new(old_points));
            }
            Some(_) => {}
            None => drop(stack.pop()),
        }
        let depth = stack.len();
        let Some(visit) = stack.last_mut() else { return Ok(()) };
        control.check()?;
        candidate = visit.next(&levels[depth - 1], rng);
    }
}

/// The Schreier generators that a level's newest generator brings: its own at the old points, and
/// every generator's at the new points.
struct Visit {
    old_points: usize,
    /// Random elements of the stabiliser still to offer first. They are not needed for the proof,
    /// but two or three of them generate what takes many Schreier generators, and every generator
    /// of the next level costs a sift for each point of its orbit.
    head_start: usize,
    next_point: usize,
    /// `t(p) · s` for the generators `s` still to do at the current point `p`.
    products: Vec<Perm>,
}

impl Visit {
    fn new(old_points: usize) -> Self {
        Self { old_points, head_start: 2, next_point: 0, products: Vec::new() }
    }

    fn next(&mut self, level: &Level, rng: &mut Random) -> Option<Perm> {
        let generators = level.generators();
        if self.head_start > 0 && generators.len() > 1 && level.orbit().len() > 2 {
            self.head_start -= 1;
            let mut element = Perm::identity();
            for generator in generators.iter().rev().cycle().take(generators.len().max(4)) {
                element = level.trace_to_base(element * generator, *level.orbit().choose(rng)?);
            }
            return Some(level.strip(element));
        }
        if self.products.is_empty() {
            let transversal = level.transversal(*level.orbit().get(self.next_point)?);
            let first = if self.next_point < self.old_points { generators.len() - 1 } else { 0 };
            self.products.extend(generators[first..].iter().map(|s| &transversal * s));
            self.next_point += 1;
        }
        self.products.pop().map(|product| level.strip(product))
    }
}
