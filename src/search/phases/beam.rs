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
use super::phase::Phase;
use super::scores::{ROOM, Scorer};
use super::shortlist::{Child, START, Shortlist};
use crate::bits::GOLDEN;
use crate::control::try_on_threads;
use crate::{Control, Result};

/// The children that are looked at for each place in the beam; many are the same.
const SHORTLISTED: usize = 3;
/// The beam is given up after so many moves that bring no lower score.
const PATIENCE: usize = 5;
/// The nodes or starts whose children are scored between two looks at the `Control`.
const BATCH: usize = 1024;
/// The children whose coordinates are worked out together, so that the waits for memory overlap.
const SELECTED: usize = 64;

pub struct Beam<'a> {
    phase: &'a Phase,
    /// By rising length.
    starts: &'a [Candidate],
    width: usize,
    threads: usize,
    /// The nodes of the last length: their coordinates, and their numbers with their last moves.
    values: Vec<u64>,
    nodes: Vec<(u32, u8)>,
    /// The latest node for each hash of coordinates.
    met: AHashMap<u64, u32>,
    paths: Paths,
}

impl<'a> Beam<'a> {
    pub fn new(phase: &'a Phase, starts: &'a [Candidate], width: usize, threads: usize) -> Self {
        let ((values, nodes, paths), met) =
            (Default::default(), AHashMap::with_capacity(8 * width));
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
        let weights = self.phase.terms.iter().map(|term| term.weight).sum::<u16>();
        let highest = 255 * usize::from(weights + self.phase.balance);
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
        let Phase { coordinates, followers, .. } = self.phase;
        let (moves, mut scorer) = (followers.len(), Scorer::new(self.phase));
        let (every_move, together) = ((0..moves as u8).collect_vec(), ROOM / moves);
        for (first, round) in nodes.clone().step_by(together).zip(0..) {
            if round % (BATCH / together).max(1) == 0 {
                control.check()?;
            }
            let nodes = first..nodes.end.min(first + together);
            for (place, (one, keys)) in coordinates.iter().zip(&mut scorer.keys).enumerate() {
                let value = |node: usize| self.values.get(node * coordinates.len() + place);
                for (node, row) in nodes.clone().zip(keys.chunks_exact_mut(moves)) {
                    value(node + together).inspect(|&&later| one.values.request(later));
                    value(node).inspect(|&&value| one.values.row(value, row));
                }
            }
            for (scores, node) in scorer.scores(nodes.len() * moves).chunks(moves).zip(nodes) {
                for &last in followers.get(usize::from(self.nodes[node].1)).unwrap_or(&every_move) {
                    list.offer(Child {
                        parent: node as u32,
                        score: scores[usize::from(last)],
                        last,
                    });
                }
            }
        }
        Ok(())
    }

    fn enter(&self, starts: Range<usize>, list: &mut Shortlist, control: &Control) -> Result<()> {
        let Phase { coordinates, relabellings, .. } = self.phase;
        let (mut values, mut scorer) = (vec![0; coordinates.len()], Scorer::new(self.phase));
        let (numbers, mut read) =
            (starts.start * relabellings.len()..starts.end * relabellings.len(), Vec::new());
        // The start whose coordinates are in `values`.
        let mut known = None;
        for first in numbers.clone().step_by(ROOM) {
            control.check()?;
            for number in first..numbers.end.min(first + ROOM) {
                let start = Some(number / relabellings.len());
                if self.phase.read(self.starts, number, known == start, &mut values).is_some() {
                    for ((one, keys), &value) in
                        coordinates.iter().zip(&mut scorer.keys).zip(&values)
                    {
                        keys[read.len()] = one.values.key(value);
                    }
                    read.push(number as u32);
                    known = start;
                }
            }
            for (&score, parent) in scorer.scores(read.len()).iter().zip(read.drain(..)) {
                list.offer(Child { parent, score, last: START });
            }
        }
        Ok(())
    }

    /// Makes the next nodes of the best `children`, and gives those that are at the goal.
    fn select(&mut self, children: &[Child], may_return: bool) -> Vec<u32> {
        let (count, first_new) = (self.phase.coordinates.len(), self.paths.nodes());
        let (mut values, mut nodes, mut goals) = (Vec::new(), Vec::new(), Vec::new());
        let mut all = vec![0; SELECTED * count];
        'full: for children in children.chunks(SELECTED) {
            self.follow(children, &mut all);
            for (&Child { parent, score, last }, own) in children.iter().zip(all.chunks(count)) {
                if nodes.len() == self.width {
                    break 'full;
                }
                let mix =
                    |hash: u64, value: &u64| (hash.rotate_left(29) ^ value).wrapping_mul(GOLDEN);
                let node = match self.met.entry(own.iter().fold(1, mix)) {
                    Entry::Occupied(known) if *known.get() >= first_new => *known.get(),
                    Entry::Occupied(_) if !may_return => continue,
                    entry => {
                        let node = *entry.insert_entry(self.paths.add_node()).get();
                        if score == 0 {
                            goals.push(node);
                        } else {
                            values.extend_from_slice(own);
                            nodes.push((node, last));
                        }
                        node
                    }
                };
                let source = if last == START { parent } else { self.nodes[parent as usize].0 };
                self.paths.add_edge(source, last, node);
            }
        }
        (self.values, self.nodes) = (values, nodes);
        goals
    }

    /// Writes the coordinates of each of the `children`.
    fn follow(&self, children: &[Child], all: &mut [u64]) {
        let coordinates = &self.phase.coordinates;
        for (child, own) in children.iter().zip(all.chunks_mut(coordinates.len())) {
            if child.last == START {
                self.phase.read(self.starts, child.parent as usize, false, own);
                continue;
            }
            let before = &self.values[child.parent as usize * coordinates.len()..];
            for ((value, one), &before) in own.iter_mut().zip(coordinates).zip(before) {
                *value = one.values.after(before, child.last.into());
            }
        }
    }
}
