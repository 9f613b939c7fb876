//! The replies of `order`, `factor` and `perm`. Points count from 1 in them.

use std::time::Duration;

use serde::Serialize;

use crate::group::{Factorization, Order, Proof, Sifting, SiftingStep};
use crate::{Perm, Puzzle};

/// The order of a group, and how sure it is.
#[derive(Clone, Debug, Serialize)]
pub struct OrderReply {
    order: String,
    degree: usize,
    proven: bool,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error_bound: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chain: Option<Vec<Level>>,
}

#[derive(Clone, Debug, Serialize)]
struct Level {
    point: usize,
    orbit_size: usize,
}

impl OrderReply {
    /// The reply for a group on `degree` points; with its chain, if `explain` is set.
    pub fn new(order: &Order, degree: usize, elapsed: Duration, explain: bool) -> Self {
        let level = |&(point, orbit_size): &(usize, usize)| Level { point: point + 1, orbit_size };
        Self {
            order: order.value.to_string(),
            degree,
            proven: order.proof.is_some(),
            seconds: elapsed.as_secs_f64(),
            proof: order.proof.map(proof_name),
            error_bound: order.error_exponent().map(|exponent| 0.5f64.powi(exponent as i32)),
            chain: explain.then(|| order.levels.iter().map(level).collect()),
        }
    }
}

fn proof_name(proof: Proof) -> &'static str {
    match proof {
        Proof::SchreierGenerators => "schreier-generators",
        Proof::UpperBound => "upper-bound",
        Proof::Jordan => "jordan",
        Proof::Solvable => "solvable",
        Proof::Verification => "verification",
        Proof::KnownOrder => "known-order",
    }
}

/// A word in a puzzle's generators.
#[derive(Clone, Debug, Serialize)]
pub struct FactorReply {
    word: String,
    letters: Vec<(String, i64)>,
    length: u64,
    optimal: bool,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    sifting: Option<Vec<Step>>,
}

#[derive(Clone, Debug, Serialize)]
struct Step {
    point: usize,
    image: usize,
    orbit: usize,
    word: String,
}

impl FactorReply {
    /// The reply for a word that was `found` in the group of `puzzle`.
    pub fn new(puzzle: &Puzzle, found: &Factorization, sifting: Option<&Sifting>) -> Self {
        let (names, letters) = (puzzle.group().names(), found.word.letters());
        let step = |step: &SiftingStep| Step {
            point: step.point + 1,
            image: step.image + 1,
            orbit: step.orbit,
            word: step.word.text(names),
        };
        Self {
            word: found.word.text(names),
            letters: letters.iter().map(|l| (names[l.generator].clone(), l.exponent)).collect(),
            length: found.word.length(),
            optimal: found.shortest,
            seconds: found.elapsed.as_secs_f64(),
            sifting: sifting.map(|sifting| sifting.steps.iter().map(step).collect()),
        }
    }
}

/// One permutation.
#[derive(Clone, Debug, Serialize)]
pub struct PermReply {
    cycles: String,
    order: String,
    sign: i8,
}

impl PermReply {
    /// The reply for `perm`.
    pub fn new(perm: &Perm) -> Self {
        Self { cycles: perm.to_string(), order: perm.order().to_string(), sign: perm.sign() }
    }
}
