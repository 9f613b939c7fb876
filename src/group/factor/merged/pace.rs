//! Turns a time budget into counts of work for each stage of the beam search.

use std::time::{Duration, Instant};

use super::stage::Stage;

/// Multipliers tried for each node that is multiplied out. It balances the time of the two.
const DRAWS_A_NODE: f64 = 24.0;
/// About the nanoseconds of one draw. The search measures how far off such guesses are.
const DRAW: f64 = 8.0;
/// The most residue bytes kept for one stage.
const MOST_BYTES: usize = 48 << 20;

/// What one stage may do.
pub struct Quota {
    /// Multipliers to try, over all nodes.
    pub draws: usize,
    /// Children to keep.
    pub children: usize,
    /// Nodes to expand however late it is.
    pub least_nodes: usize,
    deadline: Instant,
}

impl Quota {
    pub fn is_late(&self) -> bool {
        Instant::now() >= self.deadline
    }
}

/// The plan of one search, corrected after each stage.
pub struct Pace<'a> {
    stages: &'a [Stage],
    /// When the present stage began.
    began: Instant,
    end: Instant,
    /// Guessed nanoseconds of work done in a real one.
    speed: f64,
    /// The beam is never narrower, so that a pause of the process does not spoil the word.
    least: f64,
}

/// About the nanoseconds that multiplying out a node takes.
fn node(stage: &Stage) -> f64 {
    120.0 + 2.0 * stage.width() as f64
}

/// The same for a node of each of `stages`, with its draws.
fn nodes_and_draws(stages: &[Stage]) -> f64 {
    stages.iter().map(|stage| node(stage) + DRAWS_A_NODE * DRAW).sum()
}

impl<'a> Pace<'a> {
    pub fn new(stages: &'a [Stage], time: Duration) -> Self {
        let began = Instant::now();
        let least = (time.as_nanos() as f64 / nodes_and_draws(stages) / 4.0).clamp(4.0, 2000.0);
        Self { stages, began, end: began + time, speed: 1.0, least }
    }

    /// The most symmetries to start from.
    pub fn views(&self) -> usize {
        self.least as usize
    }

    /// The quota of the stage `number`, which has so many `nodes`.
    pub fn quota(&self, number: usize, nodes: usize) -> Quota {
        let (stage, later) = (&self.stages[number], &self.stages[number + 1..]);
        let least_nodes = self.least as usize;
        let (now, end) = (self.began, self.end);
        let left = end.saturating_duration_since(now);
        let Some(next) = later.first() else {
            // These children are whole words, and are written out to see what cancels.
            let children = (nodes / 64).clamp(4, 4096);
            return Quota { draws: 2 * nodes, children, least_nodes, deadline: end - left / 16 };
        };
        // Each stage but the last gets as many draws, and each after this one as many nodes.
        let work = left.as_nanos() as f64 * self.speed * 0.95;
        let (own, each) = (nodes as f64 * node(stage), nodes_and_draws(later));
        let children = ((work - own) / each).max(work / (each + node(stage))).max(self.least);
        let share = (own + children * DRAWS_A_NODE * DRAW) / work.max(1.0);
        Quota {
            draws: (children * DRAWS_A_NODE) as usize,
            children: (children as usize).min(MOST_BYTES / next.width()),
            least_nodes,
            deadline: now + left.mul_f64((1.5 * share).min(0.8)),
        }
    }

    /// Notes what the stage `number` did.
    pub fn learn(&mut self, number: usize, nodes: usize, draws: usize) {
        let time = std::mem::replace(&mut self.began, Instant::now()).elapsed();
        let work = nodes as f64 * node(&self.stages[number]) + draws as f64 * DRAW;
        self.speed = (self.speed + work / time.as_nanos().max(1) as f64) / 2.0;
    }
}
