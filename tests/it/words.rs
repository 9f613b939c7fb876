//! Words for group elements, the built-in puzzles, and solving by words.

mod catalogue;
mod command;
mod factorizer;
mod insertion;
mod solver;

use cubesift::{Control, Group, Perm, Puzzle};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::program::data;

/// A group of `tests/data/groups`.
fn sample(name: &str) -> Puzzle {
    Puzzle::load(&data(&format!("groups/{name}.txt")), false).unwrap()
}

fn built_in(name: &str) -> Puzzle {
    cubesift::puzzle::catalogue::find(name).unwrap().unwrap()
}

/// Uniformly random elements, the same in every run.
fn random(group: &Group, count: usize) -> Vec<Perm> {
    let (chain, mut rng) = (group.chain(&Control::new()).unwrap(), ChaCha8Rng::seed_from_u64(7));
    (0..count).map(|_| chain.random(&mut rng)).collect()
}
