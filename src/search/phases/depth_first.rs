//! Lists the ways of one exact length to the goal of a phase whose tables hold distances.
//!
//! This is depth-first search on a few dozen nodes at a time. Each table is read for all of their
//! children that are still in the running, so that the waits for memory overlap.

use itertools::Itertools;

use super::phase::{Phase, Term};
use super::scores::ROOM;
use super::values::Step;
use crate::{Control, Result};

/// The nodes between two looks at the `Control`.
const BATCH: usize = 1 << 13;

/// The place of a root among those that were given, and the moves from it to the goal.
pub type Way = (usize, Vec<u8>);

/// Some nodes of one depth.
struct Level {
    /// How each came from the level before.
    steps: Vec<Step>,
    /// For each coordinate, the value of each node.
    values: Vec<Vec<u64>>,
}

pub struct DepthFirst<'a> {
    phase: &'a Phase,
    control: &'a Control,
    /// For each move, those that may follow it, and then all. Commuting moves come in one order.
    followers: Vec<Vec<u8>>,
    levels: Vec<Level>,
    /// The two keys and the index of each child.
    keys: [[u32; ROOM]; 3],
    entries: [u8; ROOM],
    ways: Vec<Way>,
    nodes: usize,
}

impl<'a> DepthFirst<'a> {
    pub fn new(phase: &'a Phase, control: &'a Control) -> Self {
        let all = 0..phase.moves.len() as u8;
        let followers = all.clone().zip(&phase.followers).zip(&phase.commuting);
        let followers = followers.map(|((last, followers), commuting)| {
            let is_in_order = |next: &u8| *next > last || !commuting.contains(next);
            followers.iter().copied().filter(is_in_order).collect()
        });
        let followers = followers.chain([all.collect()]).collect();
        let (keys, entries, (levels, ways)) = ([[0; ROOM]; 3], [0; ROOM], Default::default());
        Self { phase, control, followers, levels, keys, entries, ways, nodes: 0 }
    }

    /// The ways of this `length` from the `roots`, after the nodes that they took. A way that meets
    /// the goal early is left out: it is a shorter one, and some moves of the next phase.
    pub fn run(&mut self, roots: &[&[u64]], length: usize) -> Result<(usize, Vec<Way>)> {
        let (before, coordinates) = (self.nodes, self.phase.coordinates.len());
        let level = || Level { steps: Vec::new(), values: vec![Vec::new(); coordinates] };
        self.levels.resize_with(self.levels.len().max(length + 1), level);
        let start = Step { parent: 0, last: self.phase.moves.len() as u8, is_astray: true };
        let column = |one: usize| roots.iter().map(|root| root[one]).collect();
        self.levels[0] = Level {
            steps: vec![start; roots.len()],
            values: (0..coordinates).map(column).collect(),
        };
        self.extend(0, length)?;
        Ok((self.nodes - before, std::mem::take(&mut self.ways)))
    }

    fn extend(&mut self, depth: usize, remaining: usize) -> Result<()> {
        let count = self.levels[depth].steps.len();
        if remaining == 0 {
            let ways = (0..count).map(|node| self.way(depth, node)).collect_vec();
            self.ways.extend(ways);
            return Ok(());
        }
        let together = ROOM / self.phase.moves.len();
        for first in (0..count).step_by(together) {
            let nodes = first..count.min(first + together);
            if (self.nodes + nodes.len()) / BATCH > self.nodes / BATCH {
                self.control.check()?;
            }
            self.nodes += nodes.len();
            let mut children = std::mem::take(&mut self.levels[depth + 1].steps);
            children.clear();
            for (node, step) in nodes.clone().zip(&self.levels[depth].steps[nodes]) {
                let child = |&last| Step { parent: node as u32, last, is_astray: false };
                children.extend(self.followers[usize::from(step.last)].iter().map(child));
            }
            self.prune(depth, &mut children, remaining - 1);
            let (own, next) = self.levels.split_at_mut(depth + 1);
            let columns = own[depth].values.iter().zip(&mut next[0].values);
            for (one, (before, values)) in self.phase.coordinates.iter().zip(columns) {
                values.resize(children.len(), 0);
                one.values.follow(before, &children, values, |value, _| value);
            }
            next[0].steps = children;
            self.extend(depth + 1, remaining - 1)?;
        }
        Ok(())
    }

    /// Keeps the `children` that may be so many moves from the goal.
    fn prune(&mut self, depth: usize, children: &mut Vec<Step>, remaining: usize) {
        for Term { pair, estimate, entries: table, .. } in &self.phase.terms {
            let [firsts, seconds, indices] = self.keys.each_mut().map(|k| &mut k[..children.len()]);
            for (&one, keys) in pair.iter().zip([&mut *firsts, &mut *seconds]) {
                let (values, before) =
                    (&self.phase.coordinates[one].values, &self.levels[depth].values[one]);
                values.follow(before, children, keys, |_, key| key);
            }
            estimate.layout.indices(firsts, seconds, indices);
            let (table, mut kept) = (&table[..], 0);
            self.entries
                .iter_mut()
                .zip(&*indices)
                .for_each(|(entry, &i)| *entry = table[i as usize]);
            for (place, &entry) in self.entries[..children.len()].iter().enumerate() {
                let child = children[place];
                children[kept] = Step { is_astray: child.is_astray | (entry > 0), ..child };
                kept += usize::from(usize::from(entry) <= remaining);
            }
            children.truncate(kept);
        }
        children.retain(|child| child.is_astray || remaining == 0);
    }

    fn way(&self, depth: usize, mut node: usize) -> Way {
        let mut moves = vec![0; depth];
        for (one, level) in moves.iter_mut().zip(&self.levels[1..]).rev() {
            (*one, node) = (level.steps[node].last, level.steps[node].parent as usize);
        }
        (node, moves)
    }
}
