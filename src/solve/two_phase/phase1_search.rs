//! Phase 1 of one pass: lists the first turns of its paths, and shares them among threads.

use std::mem::take;
use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::depth_first::{DepthFirst, Node};
use super::pass::Pass;
use super::phase::CROSSING_TURNS;
use super::phase1::{Coset, Phase1};
use super::phase2_search::{Phase2Scratch, Phase2Search};
use super::tables::{PHASE1, Tables};
use crate::bits::bits;
use crate::control::on_threads;
use crate::cube::axial::AxialMove;
use crate::cube::{CubieCube, Metric, Turn};
use crate::solve::path::Path;

/// Prefixes that are searched together, so that their lookups overlap.
const ROOTS: usize = 64;
/// Threads share a pass by its first two moves.
const SPLIT: usize = 2;
/// A cube's own symmetries prune this many turns at the start of phase 1.
const SYMMETRIC_TURNS: usize = 3;

/// One thread's scratch space.
pub struct Worker<'a> {
    pub dfs: DepthFirst<'a, Phase1>,
    scratch: Phase2Scratch<'a>,
    roots: Vec<Node<Coset>>,
}

impl<'a> Worker<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let dfs = DepthFirst::new(&*PHASE1, tables, &tables.prune_tables[0]);
        Self { dfs, scratch: Phase2Scratch::new(tables), roots: Vec::with_capacity(ROOTS) }
    }
}

impl Pass<'_> {
    /// Runs the pass, and gives the least length of a solution that it may have skipped for the
    /// length of its phase 2.
    pub fn run(&self, worker: &mut Worker, threads: usize) -> usize {
        let (skipped, tickets) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let work = |Worker { dfs, scratch, roots }: &mut Worker| {
            (dfs.allowed, scratch.dfs.allowed) = (self.view.turns, self.view.turns);
            let phase2 = Phase2Search { scratch, pass: self, skipped: &skipped };
            let share = (threads > 1).then(|| WorkShare {
                tickets: &tickets,
                mine: tickets.fetch_add(1, Relaxed),
                seen: 0,
            });
            let mut phase1 = Phase1Search { pass: self, dfs, roots, phase2, share };
            let start = Prefix {
                cube: self.view.cube,
                path: Path::EMPTY,
                turns: Turn::EVERY,
                moves: 0,
                length: 0,
                premoves: 0,
                symmetries: self.view.symmetries,
            };
            let _ = phase1.claim(start).is_continue() && phase1.flush().is_continue();
            let _ = phase1.phase2.flush();
            self.best.add_nodes(take(&mut dfs.nodes) + take(&mut scratch.dfs.nodes));
        };
        if threads == 1 {
            work(worker);
        } else {
            on_threads(threads, || work(&mut Worker::new(self.tables)));
        }
        skipped.into_inner()
    }
}

/// The pre-moves and perhaps the first turns of phase 1.
#[derive(Clone, Copy)]
struct Prefix {
    cube: CubieCube,
    path: Path,
    turns: u32,
    moves: usize,
    length: usize,
    /// The turns of `path` that are pre-moves.
    premoves: u16,
    /// The view's symmetries that fix each turn so far.
    symmetries: u16,
}

/// Every thread meets the prefixes in one order, and takes those whose tickets it draws.
struct WorkShare<'a> {
    tickets: &'a AtomicUsize,
    mine: usize,
    seen: usize,
}

/// Lists the prefixes, and hands them to the depth-first search in batches.
struct Phase1Search<'a, 'b> {
    pass: &'b Pass<'b>,
    dfs: &'b mut DepthFirst<'a, Phase1>,
    roots: &'b mut Vec<Node<Coset>>,
    phase2: Phase2Search<'a, 'b>,
    share: Option<WorkShare<'b>>,
}

impl Phase1Search<'_, '_> {
    fn claim(&mut self, prefix: Prefix) -> ControlFlow<()> {
        let Some(share) = self.share.as_mut().filter(|_| prefix.moves == SPLIT) else {
            return self.extend(prefix);
        };
        share.seen += 1;
        if share.seen - 1 == share.mine {
            self.extend(prefix)?;
            self.flush()?;
            self.share
                .iter_mut()
                .for_each(|share| share.mine = share.tickets.fetch_add(1, Relaxed));
        }
        Continue(())
    }

    fn extend(&mut self, from: Prefix) -> ControlFlow<()> {
        let Pass { tables, view, depth, premoves, .. } = *self.pass;
        let before = from.length < premoves;
        let unshared = self.share.is_some() && from.moves < SPLIT;
        let symmetric =
            from.symmetries != 1 && from.path.len() < usize::from(from.premoves) + SYMMETRIC_TURNS;
        if !(before || unshared || symmetric && from.length + 2 < depth) {
            let (state, remaining) = (PHASE1.coset(&from.cube), (depth - from.length) as u8);
            self.roots.push(Node {
                state,
                path: from.path,
                turns: from.turns,
                remaining,
                tag: from.premoves as u8,
            });
            return if self.roots.len() < ROOTS { Continue(()) } else { self.flush() };
        }
        let is_last = before && from.length + 1 == premoves;
        let turns = from.turns & view.turns & if is_last { CROSSING_TURNS } else { Turn::EVERY };
        let moves =
            if tables.metric == Metric::Axial { AxialMove::within(turns) } else { turns.into() };
        for one in bits(moves).map(AxialMove::from_index) {
            let length = from.length + usize::from(tables.moves.costs[one.index()]);
            let last_premove = before && length >= premoves;
            if last_premove && (length > premoves || !can_start_premoves(one, from.path)) {
                continue;
            }
            let Some(symmetries) = one.fixing(from.symmetries.into()) else { continue };
            let path = from.path.then_axial(one);
            self.claim(Prefix {
                cube: if before { one.cube() * from.cube } else { from.cube * one.cube() },
                path,
                turns: if last_premove { Turn::EVERY } else { tables.moves.followers[one.index()] },
                moves: from.moves + 1,
                length,
                premoves: if before { path.len() as u16 } else { from.premoves },
                symmetries: symmetries as u16,
            })?;
        }
        Continue(())
    }

    fn flush(&mut self) -> ControlFlow<()> {
        let flow = self.dfs.search(self.roots, &mut self.phase2);
        self.roots.clear();
        flow
    }
}

/// Whether pre-moves that start with `one`, then go on with `later` read backwards, are new.
/// They must start outside H, or phase 2 would make that turn. That also rules out a half turn of
/// the opposite face next. Of a turn and its inverse one is enough.
fn can_start_premoves(one: AxialMove, later: Path) -> bool {
    let commutes_into_h = |next: Turn| next.quarters() == 2 && next.face().axis() == one.axis();
    one.mask() & !CROSSING_TURNS == 0 && !later.last().is_some_and(commutes_into_h)
}
