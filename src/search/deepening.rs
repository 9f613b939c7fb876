//! One search: every path of a given length from some starts to the ends.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock};

use super::descent::{Descent, Flow, Found};
use super::prune::{PruneTables, Resources};
use super::roots::Roots;
use super::space::{Ends, Space};
use super::steps::Steps;
use super::walk::SHARED;
use crate::{Control, Pattern, Result};

/// The roots for each thread, so that none waits long for the last.
const ROOTS: usize = 128;

/// Steps and ends, with their tables. It serves searches from any starts, on any threads.
pub struct SearchGraph {
    steps: Arc<Steps>,
    ends: Ends,
    tables: RwLock<PruneTables>,
}

impl SearchGraph {
    pub fn new(steps: Arc<Steps>, ends: Ends, control: &Control) -> Result<Self> {
        let tables = RwLock::new(PruneTables::new(
            &steps,
            &ends,
            Space::new(&steps, &ends, false, control)?,
        )?);
        Ok(Self { steps, ends, tables })
    }

    /// As [`new`](Self::new), with the symmetries and leaps that otherwise only a long search gets.
    #[cfg(test)]
    pub fn tuned(steps: Arc<Steps>, ends: Ends, control: &Control) -> Result<Self> {
        let tables = PruneTables::new(&steps, &ends, Space::new(&steps, &ends, true, control)?)?;
        Ok(Self { steps, ends, tables: RwLock::new(tables) })
    }

    /// About the memory that its tables take.
    pub fn bytes(&self) -> f64 {
        self.tables.read().unwrap_or_else(PoisonError::into_inner).bytes()
    }
}

pub struct Search {
    pub graph: Arc<SearchGraph>,
    pub starts: Vec<Pattern>,
    /// A family that no path may start with.
    pub free: Option<usize>,
    /// Whether a path may go on from an end, because not every end is a solution.
    pub passes_ends: bool,
}

impl Search {
    /// Enlarges the tables where that pays, and gives the nodes that are to be expected then.
    fn prepare(
        &self,
        length: usize,
        ahead: usize,
        allowance: &mut f64,
        resources: &Resources,
        control: &Control,
    ) -> Result<f64> {
        let SearchGraph { steps, ends, tables } = &*self.graph;
        // Other threads that are searching are waited for only if the tables are due to grow.
        let mut tables = match tables.try_write() {
            Ok(tables) => tables,
            Err(_) => {
                let read = tables.read().unwrap_or_else(PoisonError::into_inner);
                if let Some(nodes) = read.nodes_if_settled(length, self.starts.len() as f64) {
                    return Ok(nodes);
                }
                drop(read);
                tables.write().unwrap_or_else(PoisonError::into_inner)
            }
        };
        tables.tune(steps, ends, length, control)?;
        let weight = Roots::new(&tables.space, steps, &self.starts, self.free, length).weight();
        // A table that is built now serves the next lengths too.
        let (slowness, roots) = (tables.space.slowness(), weight * (1.0 + ahead.min(3) as f64));
        *allowance -= slowness
            * tables.prepare((length, roots), *allowance / slowness, resources, control)?;
        Ok(tables.nodes(length, weight))
    }

    /// Gives `found` each canonical path of this `length`, after which so many more will surely be
    /// asked for. The nodes that it takes come off the `allowance`.
    pub fn of_length<'f>(
        &self,
        (length, ahead): (usize, usize),
        allowance: &mut f64,
        resources: &Resources,
        control: &Control,
        found: &'f mut Found<'f>,
    ) -> Result<Flow> {
        let SearchGraph { steps, tables, .. } = &*self.graph;
        let nodes = self.prepare(length, ahead, allowance, resources, control)?;
        let tables = &*tables.read().unwrap_or_else(PoisonError::into_inner);
        let slowness = tables.space.slowness();
        if nodes * slowness > *allowance {
            return Ok(Flow::TooCostly);
        }
        let threads = if nodes * slowness > SHARED { resources.threads } else { 1 };
        let mut roots = Roots::new(&tables.space, steps, &self.starts, self.free, length);
        let has_branched = roots.branch(if threads > 1 { threads * ROOTS } else { 0 }, length);
        let (passes_ends, nodes, most) =
            (self.passes_ends, nodes as u64, (*allowance / slowness) as u64);
        let descent =
            Descent { tables, roots: &roots, length, passes_ends, nodes, allowance: most, control };
        let (flow, done) = descent.run(threads, found)?;
        for spent in &tables.spent {
            spent.fetch_add(done, Relaxed);
        }
        *allowance -= slowness * done as f64;
        // Branching may have left steps out.
        Ok(if has_branched && flow == Flow::Exhausted { Flow::Open } else { flow })
    }
}
