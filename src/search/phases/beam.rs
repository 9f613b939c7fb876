//! The beam search of one phase.
//!
//! ```text
//! for length in 0, 1, 2, ...:
//!     children = each node of the beam after each move,
//!                and each state that the last phase handed on with this length, in each labelling
//!     beam = the `width` children whose tables have the least sum, without those met before
//!     hand on every path to a child at the goal, until there are enough
//! ```
//!
//! A node is only its coordinates, so paths that differ in the rest of the state meet in it. They
//! are all kept, as edges, since each is another start for the next phase.

use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ahash::AHashMap;
use itertools::Itertools;

use super::Candidate;
use super::paths::{Arrival, Paths};
use super::phase::{Phase, Term};
use super::shortlist::{Child, START, Shortlist};
use crate::control::try_on_threads;
use crate::{Control, Result};

/// The children that are looked at for each place in the beam; many are the same.
const SHORTLISTED: usize = 3;
/// The beam is given up after so many moves that bring no lower score.
const PATIENCE: usize = 5;
/// The nodes or starts whose children are scored between two looks at the `Control`.
const BATCH: usize = 1024;

pub struct Beam<'a> {
    phase: &'a Phase,
    /// By rising length.
    starts: &'a [Candidate],
    width: usize,
    threads: usize,
    /// The nodes of the last length: their coordinates, and their numbers with their last moves.
    values: Vec<u32>,
    nodes: Vec<(u32, u8)>,
    /// The latest node for each hash of coordinates.
    met: AHashMap<u64, u32>,
    paths: Paths,
}

impl<'a> Beam<'a> {
    pub fn new(phase: &'a Phase, starts: &'a [Candidate], width: usize, threads: usize) -> Self {
        let (values, nodes, met, paths) = Default::default();
        Self { phase, starts, width, threads, values, nodes, met, paths }
    }

    /// Up to `wanted` ways to the goal, the shortest first. There may be none.
    pub fn run(mut self, wanted: usize, control: &Control) -> Result<Vec<Arrival>> {
        let first = self.starts.first().map_or(0, |start| start.path.len());
        let (mut arrivals, mut last) = (Vec::new(), first + PATIENCE);
        let mut lowest = u16::MAX;
        for length in first.. {
            let end = |length| self.starts.partition_point(|start| start.path.len() < length);
            let children = self.children(end(length)..end(length + 1), control)?;
            // Longer ways to the goal pass through the same nodes as the first.
            let goals = self.select(&children, !arrivals.is_empty());
            self.paths.collect(&goals, self.phase, wanted, &mut arrivals);
            if let Some(best) = children.first().filter(|best| best.score < lowest) {
                lowest = best.score;
                last = length + if lowest == 0 { self.phase.slack } else { PATIENCE };
            }
            if arrivals.len() >= wanted || length == last {
                break;
            }
        }
        Ok(arrivals)
    }

    /// The best children of the nodes and of the `entering` starts, whatever the number of threads.
    fn children(&self, entering: Range<usize>, control: &Control) -> Result<Vec<Child>> {
        let weights = self.phase.terms.iter().map(|term| term.weight).sum::<u32>();
        let highest = 255 * (weights + self.phase.balance) as usize;
        let shortlist = || Shortlist::new(SHORTLISTED * self.width, highest);
        let labellings = self.phase.relabellings.len();
        let work = self.nodes.len() + entering.len() * labellings / 8;
        let threads = self.threads.min(work / BATCH).max(1);
        let part = |all: &Range<usize>, ticket: usize| {
            all.start + all.len() * ticket / threads..all.start + all.len() * (ticket + 1) / threads
        };
        // The nodes come before the starts, each in as many parts as there are threads.
        let (lists, tickets) = (vec![OnceLock::new(); 2 * threads], AtomicUsize::new(0));
        try_on_threads(threads, || {
            loop {
                let (ticket, mut list) = (tickets.fetch_add(1, Relaxed), shortlist());
                match ticket / threads {
                    0 => self.expand(part(&(0..self.nodes.len()), ticket), &mut list, control)?,
                    1 => self.enter(part(&entering, ticket - threads), &mut list, control)?,
                    _ => return Ok(()),
                }
                lists[ticket].get_or_init(|| list.sorted());
            }
        })?;
        let mut lists = lists.into_iter().filter_map(OnceLock::into_inner).collect_vec();
        lists.retain(|list| !list.is_empty());
        if lists.len() <= 1 {
            return Ok(lists.pop().unwrap_or_default());
        }
        let mut all = shortlist();
        lists.into_iter().flatten().for_each(|child| all.offer(child));
        Ok(all.sorted())
    }

    fn expand(&self, nodes: Range<usize>, list: &mut Shortlist, control: &Control) -> Result<()> {
        let Phase { coordinates, terms, followers, balance, .. } = self.phase;
        let moves = followers.len();
        let every_move = (0..moves as u8).collect_vec();
        let (mut rows, mut scores) = (vec![0; coordinates.len() * moves], vec![0; moves]);
        let (mut indices, mut worst) = (vec![0; moves], vec![0; moves]);
        let tables = terms.iter().map(|term| &term.entries[..]).collect_vec();
        for node in nodes {
            if node % BATCH == 0 {
                control.check()?;
            }
            let values = &self.values[node * coordinates.len()..];
            for ((one, &value), row) in coordinates.iter().zip(values).zip(rows.chunks_mut(moves)) {
                one.values.row(value, row);
            }
            scores.fill(0);
            worst.fill(0);
            for (Term { pair, estimate, weight, .. }, entries) in terms.iter().zip(&tables) {
                let [firsts, seconds] = pair.map(|place| &rows[place * moves..][..moves]);
                estimate.layout.indices(firsts, seconds, &mut indices);
                for ((score, worst), &index) in scores.iter_mut().zip(&mut worst).zip(&indices) {
                    let entry = u32::from(entries[index as usize]);
                    (*score, *worst) = (*score + weight * entry, entry.max(*worst));
                }
            }
            for &last in followers.get(usize::from(self.nodes[node].1)).unwrap_or(&every_move) {
                let score = scores[usize::from(last)] + balance * worst[usize::from(last)];
                list.offer(Child { parent: node as u32, score: score as u16, last });
            }
        }
        Ok(())
    }

    fn enter(&self, starts: Range<usize>, list: &mut Shortlist, control: &Control) -> Result<()> {
        let labellings = self.phase.relabellings.len();
        let mut values = vec![0; self.phase.coordinates.len()];
        for start in starts {
            if start % (BATCH / labellings).max(1) == 0 {
                control.check()?;
            }
            let mut is_read = false;
            for number in start * labellings..(start + 1) * labellings {
                let read = self.read(number, is_read, &mut values);
                is_read |= read.is_some();
                if let Some(score) = read.and_then(|()| self.phase.score(&values)) {
                    list.offer(Child { parent: number as u32, score: score as u16, last: START });
                }
            }
        }
        Ok(())
    }

    /// Writes the coordinates of a start, or `only_relabelled` ones. Fails if it has none.
    fn read(&self, number: usize, only_relabelled: bool, values: &mut [u32]) -> Option<()> {
        let Phase { coordinates, relabellings, is_relabelled, .. } = self.phase;
        let images = &self.starts[number / relabellings.len()].images;
        let relabelling = &relabellings[number % relabellings.len()];
        for ((one, &is_relabelled), value) in coordinates.iter().zip(is_relabelled).zip(values) {
            if is_relabelled || !only_relabelled {
                *value = one.value(|point| images[usize::from(relabelling[point])].into())?;
            }
        }
        Some(())
    }

    /// Makes the next nodes of the best `children`, and gives those that are at the goal.
    fn select(&mut self, children: &[Child], may_return: bool) -> Vec<u32> {
        let coordinates = &self.phase.coordinates;
        let (mut values, mut nodes, mut goals) = (Vec::new(), Vec::new(), Vec::new());
        let (first_new, mut own) = (self.paths.nodes(), vec![0; coordinates.len()]);
        for &Child { parent, score, last } in children {
            if nodes.len() == self.width {
                break;
            }
            let source = if last == START {
                self.read(parent as usize, false, &mut own);
                parent
            } else {
                let before = &self.values[parent as usize * coordinates.len()..];
                for ((value, one), &before) in own.iter_mut().zip(coordinates).zip(before) {
                    *value = one.values.after(before, last.into());
                }
                self.nodes[parent as usize].0
            };
            let mix = |hash: u64, &value: &u32| {
                (hash.rotate_left(29) ^ u64::from(value)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            };
            let node = match self.met.entry(own.iter().fold(1, mix)) {
                Entry::Occupied(known) if *known.get() >= first_new => *known.get(),
                Entry::Occupied(_) if !may_return => continue,
                entry => {
                    let node = *entry.insert_entry(self.paths.add_node()).get();
                    if score == 0 {
                        goals.push(node);
                    } else {
                        values.extend_from_slice(&own);
                        nodes.push((node, last));
                    }
                    node
                }
            };
            self.paths.add_edge(source, last, node);
        }
        (self.values, self.nodes) = (values, nodes);
        goals
    }
}
