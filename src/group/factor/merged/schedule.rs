//! Turns a budget into the width of the beam at each stage.

use std::time::Duration;

use super::stage::Stage;
use crate::group::factor::budget::Budget;

/// Multipliers tried for each node that is multiplied out. It balances the time of the two.
const PROBES_A_NODE: f64 = 24.0;
/// About the nanoseconds of one probe. The search measures how far off such guesses are.
const PROBE: f64 = 8.0;
/// The most residue bytes kept for one stage.
const MOST_BYTES: usize = 48 << 20;

/// What one stage may do.
pub struct StageLimits {
    /// Multipliers to try, over all nodes.
    pub probes: usize,
    /// Children to keep: the width of the beam.
    pub children: usize,
    /// Nodes to expand however late it is.
    pub least_nodes: usize,
    /// From the start of the search.
    deadline: Duration,
}

/// The plan of one search, corrected after each stage.
pub struct Schedule<'a> {
    stages: &'a [Stage],
    budget: Budget<'a>,
    /// The number of the present stage.
    stage: usize,
    /// The time and the guessed nanoseconds of work that the earlier stages took.
    spent: Duration,
    work: f64,
    /// Guessed nanoseconds of work done in one of the budget's.
    speed: f64,
    /// The beam is never narrower, so that a pause of the process does not spoil the word.
    least_width: f64,
}

/// About the nanoseconds that multiplying out a node takes.
fn node(stage: &Stage) -> f64 {
    120.0 + 2.0 * stage.width() as f64
}

/// The same for a node of each of `stages`, with its probes.
fn nodes_and_probes(stages: &[Stage]) -> f64 {
    stages.iter().map(|stage| node(stage) + PROBES_A_NODE * PROBE).sum()
}

impl<'a> Schedule<'a> {
    pub fn new(stages: &'a [Stage], budget: Budget<'a>) -> Self {
        let width = budget.total.as_nanos() as f64 / nodes_and_probes(stages);
        let least_width = (width / 4.0).clamp(4.0, 2000.0);
        Self { stages, budget, stage: 0, spent: Duration::ZERO, work: 0.0, speed: 1.0, least_width }
    }

    /// The most symmetries to start from.
    pub fn roots(&self) -> usize {
        self.least_width as usize
    }

    /// The limits of the present stage, which has so many `nodes`.
    pub fn limits(&self, nodes: usize) -> StageLimits {
        let (stage, later) = (&self.stages[self.stage], &self.stages[self.stage + 1..]);
        let least_nodes = self.least_width as usize;
        let left = self.budget.total.saturating_sub(self.spent);
        let Some(next) = later.first() else {
            // These children are whole words, and are written out to see what cancels.
            let (children, deadline) = ((nodes / 64).clamp(4, 4096), self.budget.total - left / 16);
            return StageLimits { probes: 2 * nodes, children, least_nodes, deadline };
        };
        // Each stage but the last gets as many probes, and each after this one as many nodes.
        let work = left.as_nanos() as f64 * self.speed * 0.95;
        let (own, each) = (nodes as f64 * node(stage), nodes_and_probes(later));
        let children = ((work - own) / each).max(work / (each + node(stage))).max(self.least_width);
        let share = (own + children * PROBES_A_NODE * PROBE) / work.max(1.0);
        StageLimits {
            probes: (children * PROBES_A_NODE) as usize,
            children: (children as usize).min(MOST_BYTES / next.width()),
            least_nodes,
            deadline: self.spent + left.mul_f64((1.5 * share).min(0.8)),
        }
    }

    /// Whether the present stage is past its deadline, after so many `nodes` and `probes`.
    pub fn is_late(&self, limits: &StageLimits, nodes: usize, probes: usize) -> bool {
        self.budget.spent(self.work + self.cost(nodes, probes)) >= limits.deadline
    }

    /// Notes what the present stage did, and goes on to the next.
    pub fn finish_stage(&mut self, nodes: usize, probes: usize) {
        let work = self.cost(nodes, probes);
        let spent = self.budget.spent(self.work + work);
        let time = spent.saturating_sub(self.spent);
        self.speed = (self.speed + work / time.as_nanos().max(1) as f64) / 2.0;
        (self.stage, self.spent, self.work) = (self.stage + 1, spent, self.work + work);
    }

    fn cost(&self, nodes: usize, probes: usize) -> f64 {
        nodes as f64 * node(&self.stages[self.stage]) + probes as f64 * PROBE
    }
}
