//! The shortest solutions found so far, shared by the threads of one search.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::cube::{Metric, Turn};

pub struct BestSolutions {
    metric: Metric,
    wanted: usize,
    /// Once all the wanted solutions are this short, the search may stop.
    enough: Option<usize>,
    found: Mutex<BTreeSet<(usize, Vec<Turn>)>>,
    upper_bound: AtomicUsize,
    satisfied: AtomicBool,
    nodes: AtomicU64,
}

impl BestSolutions {
    /// Keeps the `wanted` shortest solutions of at most `longest` moves.
    pub fn new(metric: Metric, wanted: usize, longest: usize, enough: Option<usize>) -> Self {
        let (upper_bound, satisfied) = (AtomicUsize::new(longest + 1), AtomicBool::new(false));
        Self {
            metric,
            wanted,
            enough,
            found: Mutex::default(),
            upper_bound,
            satisfied,
            nodes: AtomicU64::new(0),
        }
    }

    /// Offers a solution, which must be [simplified](Turn::simplify).
    pub fn offer(&self, turns: Vec<Turn>) {
        let length = self.metric.length(&turns);
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if length >= self.upper_bound() {
            return;
        }
        found.insert((length, turns));
        if found.len() > self.wanted {
            found.pop_last();
        }
        if let Some(&(worst, _)) = found.last().filter(|_| found.len() == self.wanted) {
            self.upper_bound.store(worst, Relaxed);
            self.satisfied.store(self.enough.is_some_and(|enough| worst <= enough), Relaxed);
        }
    }

    /// A solution is of interest only if it is shorter than this.
    #[inline]
    pub fn upper_bound(&self) -> usize {
        self.upper_bound.load(Relaxed)
    }

    #[inline]
    pub fn is_satisfied(&self) -> bool {
        self.satisfied.load(Relaxed)
    }

    /// Counts states that a thread has looked at.
    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The solutions, shortest first.
    pub fn into_solutions(self) -> Vec<Vec<Turn>> {
        let found = self.found.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.into_iter().map(|(_, turns)| turns).collect()
    }
}
