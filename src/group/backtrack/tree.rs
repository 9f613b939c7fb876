//! The levels of the search tree: the base, and the refinement of the source along it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use itertools::Itertools;

use super::orbitals::small_orbitals;
use super::partition::{Neighbours, Partition, Trace, mix};
use super::{Backtrack, Side};
use crate::group::StabChain;
use crate::group::points::orbit_leaders;
use crate::group::structure::check_room;
use crate::{Perm, Result};

/// One base point.
pub struct Level {
    /// Its level in the chains.
    pub depth: usize,
    pub point: usize,
    /// Its cell, the number of cells, and the length of the trace, before its image is chosen.
    pub cell: usize,
    pub cells: usize,
    pub events: usize,
    /// Whether the groups' orbits and the property refine after that. They do so only before a real choice.
    pub is_refined: bool,
}

pub struct Tree<'a> {
    pub task: &'a Backtrack<'a>,
    /// The first spans the tree. The others' bases start with the same points.
    pub chains: Vec<StabChain>,
    pub levels: Vec<Level>,
    /// For each chain and each of its levels, the least point in each point's orbit.
    orbits: Vec<Vec<Vec<u32>>>,
    colours: [Vec<u64>; 2],
    graphs: [Neighbours; 2],
    trace: Trace,
    pub is_thorough: bool,
}

impl<'a> Tree<'a> {
    /// The tree, and the source's partition at its leaves.
    pub fn new(task: &'a Backtrack<'a>, is_thorough: bool) -> Result<(Self, Partition)> {
        let Backtrack { groups, degree, property, control, .. } = *task;
        let mut graphs = [Side::Source, Side::Target].map(|side| property.graph(side, degree));
        for (group, number) in groups.iter().zip(1..).filter(|_| is_thorough) {
            let arcs = small_orbitals(group, control)?;
            let labelled = arcs.iter().map(|&(a, b, label)| (a, b, mix(label, number) >> 2));
            graphs.iter_mut().for_each(|graph| graph.arcs.extend(labelled.clone()));
        }
        let (chains, levels, orbits, trace) = Default::default();
        let neighbours = graphs.each_ref().map(Neighbours::new);
        let colours = graphs.map(|graph| graph.colours);
        let mut tree =
            Self { task, chains, levels, orbits, colours, graphs: neighbours, trace, is_thorough };

        let points = if task.preferred.is_empty() {
            tree.telling_points()?
        } else {
            task.preferred.to_vec()
        };
        tree.chains.push(groups[0].chain_among(&points, control)?);
        let base = tree.chains[0].base();
        check_room(&base.len().into(), degree, "base points to search through")?;
        for other in &groups[1..] {
            tree.chains.push(other.chain_from(&base, control)?);
        }
        tree.orbits = tree.chains.iter().map(|chain| chain.orbits_by_level(degree)).collect();

        let identities = vec![Perm::identity(); groups.len()];
        let mut cells = tree.root(Side::Source)?.unwrap_or_else(|| Partition::new(degree));
        let mut depths = (0..base.len())
            .filter(|&depth| tree.chains.iter().any(|chain| chain.orbit_len(depth) > 1))
            .collect_vec()
            .into_iter()
            .peekable();
        while let Some(depth) = depths.next() {
            let (point, events) = (base[depth], tree.trace.events.len());
            let mut level = Level {
                depth,
                point,
                cell: cells.cell_of[point],
                cells: cells.len(),
                events,
                is_refined: false,
            };
            tree.choose(Side::Source, &mut cells, point)?;
            level.is_refined = depths.peek().is_some_and(|&next| !cells.is_alone(base[next]));
            if level.is_refined {
                tree.refine(Side::Source, &mut cells, depth + 1, &identities)?;
            }
            tree.levels.push(level);
        }
        Ok((tree, cells))
    }

    /// Points in the order in which they come to be alone, if each is chosen from a smallest cell.
    fn telling_points(&mut self) -> Result<Vec<usize>> {
        let (group, degree, control) = (self.task.groups[0], self.task.degree, self.task.control);
        let (mut cells, mut trace) = (Partition::new(self.colours[0].len()), Trace::default());
        let leaders = orbit_leaders(degree, group.generators());
        cells.split_by(&self.colours[0], &mut trace);
        cells.split_by(&leaders.iter().map(|&leader| leader as u64).collect_vec(), &mut trace);
        let (mut points, mut is_taken) = (Vec::new(), vec![false; degree]);
        let (mut open, mut seen) = (BinaryHeap::new(), 0);
        for _ in 0..8 * (group.chain(control)?.depth() + 1) {
            cells.refine(&self.graphs[0], &mut trace, control)?;
            for number in (seen..cells.len()).flat_map(|new| [new, cells.parent(new)]) {
                match *cells.cell(number) {
                    [point] if point < degree => points
                        .extend((!std::mem::replace(&mut is_taken[point], true)).then_some(point)),
                    [point, ..] if point < degree => {
                        open.push(Reverse((cells.cell(number).len(), number)))
                    }
                    _ => {}
                }
            }
            seen = cells.len();
            let is_current = |Reverse((len, number)): &Reverse<(usize, usize)>| {
                cells.cell(*number).len() == *len
            };
            let Some(Reverse((_, number))) = std::iter::from_fn(|| open.pop()).find(is_current)
            else {
                break;
            };
            cells.single_out(cells.cell(number)[0]);
        }
        Ok(points)
    }

    /// The partition before any choice, unless the target's differs from the source's.
    pub fn root(&mut self, side: Side) -> Result<Option<Partition>> {
        self.trace.replayed = matches!(side, Side::Target).then_some(0);
        let (colours, identities) =
            (&self.colours[side as usize], vec![Perm::identity(); self.chains.len()]);
        let mut cells = Partition::new(colours.len());
        let agrees =
            colours.len() == self.colours[0].len() && cells.split_by(colours, &mut self.trace);
        Ok((agrees && self.refine(side, &mut cells, 0, &identities)?).then_some(cells))
    }

    /// Makes the trace go on from where the source's was before `level`.
    pub fn rewind(&mut self, level: usize) {
        self.trace.replayed = Some(self.levels[level].events);
    }

    /// Singles out `point`, and refines by the graph. Tells whether the trace agrees.
    pub fn choose(&mut self, side: Side, cells: &mut Partition, point: usize) -> Result<bool> {
        cells.single_out(point);
        cells.refine(&self.graphs[side as usize], &mut self.trace, self.task.control)
    }

    /// Refines by the orbits at `depth`, as `elements` move them, and by the property.
    pub fn refine(
        &mut self,
        side: Side,
        cells: &mut Partition,
        depth: usize,
        elements: &[Perm],
    ) -> Result<bool> {
        let (graph, control) = (&self.graphs[side as usize], self.task.control);
        let mut keys = vec![0; self.task.degree];
        for (orbits, element) in self.orbits.iter().zip(elements) {
            for (point, &leader) in orbits[depth].iter().enumerate() {
                let key = &mut keys[element.image(point)];
                *key = *key << 32 | u64::from(leader);
            }
        }
        if !(cells.split_by(&keys, &mut self.trace)
            && cells.refine(graph, &mut self.trace, control)?)
        {
            return Ok(false);
        }
        let Some(keys) = self.task.property.keys(side, cells, self.is_thorough)? else {
            return Ok(true);
        };
        Ok(cells.split_by(&keys, &mut self.trace)
            && cells.refine(graph, &mut self.trace, control)?)
    }
}
