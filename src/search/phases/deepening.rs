//! The exhaustive search of one phase, whose tables hold distances: IDA* from many starts.
//!
//! ```text
//! for length in 0, 1, 2, ... until there are enough ways:
//!     for each state that the last phase handed on, the longest first:
//!         list its ways to the goal that make `length` moves in all,
//!             turning back where a table says that more moves are needed than remain
//!         one way is enough once the work is spent
//! ```

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ahash::AHashSet;
use itertools::Itertools;

use super::Candidate;
use super::depth_first::DepthFirst;
use super::paths::Arrival;
use super::phase::{Phase, Term};
use crate::control::try_on_threads;
use crate::{Control, Result};

/// No way through the phase is longer.
const LONGEST: usize = 24;
/// The starts of one length are shared among the threads in so many parts.
const PARTS: usize = 32;

/// A start under one labelling.
struct Root {
    number: usize,
    length: usize,
    values: Vec<u64>,
    /// The most that a table says.
    distance: usize,
}

/// Ways to the goal, the shortest first: as many as are `wanted`, or as so many `nodes` find, but
/// at least one if there is one. They do not depend on the number of threads.
pub fn deepen(
    phase: &Phase,
    starts: &[Candidate],
    (nodes, wanted): (usize, usize),
    threads: usize,
    control: &Control,
) -> Result<Vec<Arrival>> {
    let root = |number: usize| {
        let mut values = vec![0; phase.coordinates.len()];
        phase.read(starts, number, false, &mut values)?;
        let key = |one: usize| phase.coordinates[one].values.key(values[one]);
        let entry = |term: &Term| {
            term.entries[term.estimate.layout.index(key(term.pair[0]), key(term.pair[1]))]
        };
        let distance = phase.terms.iter().map(entry).max()?.into();
        let length = starts[number / phase.relabellings.len()].path.len();
        (distance <= LONGEST).then_some(Root { number, length, values, distance })
    };
    // Of the starts that this phase cannot tell apart, the shortest is enough.
    let roots = (0..starts.len() * phase.relabellings.len()).filter_map(root);
    let mut seen = AHashSet::with_capacity(starts.len());
    let mut roots = roots.filter(|root| seen.insert(root.values.clone())).collect_vec();
    roots.reverse();
    let Some(first) = roots.last().map(|root| root.length) else { return Ok(Vec::new()) };
    let (mut arrivals, mut spent, mut last) = (Vec::new(), 0, first + LONGEST);
    let is_enough = |spent, found| found >= wanted || found > 0 && spent >= nodes;
    for length in first.. {
        let may_arrive = |root: &&Root| match root.distance {
            0 => root.length == length,
            _ => root.length + root.distance <= length,
        };
        let near = roots.iter().filter(may_arrive).collect_vec();
        let groups = near.chunk_by(|a, b| a.length == b.length);
        let tasks = groups.flat_map(|all| all.chunks(all.len().div_ceil(PARTS))).collect_vec();
        let results = tasks.iter().map(|_| OnceLock::new()).collect_vec();
        let [tickets, all_spent, all_found] = [0, spent, arrivals.len()].map(AtomicUsize::new);
        try_on_threads(threads.min(tasks.len()).max(1), || {
            let mut search = DepthFirst::new(phase, control);
            while !is_enough(all_spent.load(Relaxed), all_found.load(Relaxed)) {
                let ticket = tickets.fetch_add(1, Relaxed);
                let Some(roots) = tasks.get(ticket) else { break };
                let values = roots.iter().map(|root| &root.values[..]).collect_vec();
                let (nodes, ways) = search.run(&values, length - roots[0].length)?;
                all_spent.fetch_add(nodes, Relaxed);
                all_found.fetch_add(ways.len(), Relaxed);
                results[ticket].get_or_init(|| (nodes, ways));
            }
            Ok(())
        })?;
        // Other threads may have gone further than one would.
        for (roots, (nodes, ways)) in
            tasks.iter().zip(results.into_iter().map_while(OnceLock::into_inner))
        {
            if is_enough(spent, arrivals.len()) {
                break;
            }
            spent += nodes;
            arrivals.extend(
                ways.into_iter().map(|(root, moves)| Arrival { start: roots[root].number, moves }),
            );
        }
        if !arrivals.is_empty() {
            last = last.min(length + phase.slack);
        }
        if length == last || is_enough(spent, arrivals.len()) {
            break;
        }
    }
    arrivals.truncate(wanted);
    Ok(arrivals)
}
