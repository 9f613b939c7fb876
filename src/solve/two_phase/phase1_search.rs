//! Phase 1 of one pass: lists the first turns of its paths, and shares them among threads.

use std::mem::take;
use std::ops::ControlFlow::{self, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::finish::{Finisher, Finishing};
use super::pass::Sweep;
use super::phase1::{Coset, Phase1};
use super::space::CROSSING_TURNS;
use super::tables::{PHASE1, Tables};
use super::walk::{Node, Walker};
use crate::control::on_threads;
use crate::cube::symmetry::{Symmetry, bits};
use crate::cube::{CubieCube, Turn};
use crate::solve::path::Path;

/// Openings that are walked together, so that their lookups overlap.
const ROOTS: usize = 64;
/// Threads share a sweep by its first two turns.
const SPLIT: usize = 2;
/// A cube's own symmetries prune this many turns at the start of phase 1.
const SYMMETRIC_TURNS: usize = 3;

/// One thread's scratch space.
pub struct Worker<'a> {
    pub walker: Walker<'a, Phase1>,
    finisher: Finisher<'a>,
    roots: Vec<Node<Coset>>,
}

impl<'a> Worker<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let walker = Walker::new(&*PHASE1, tables, &tables.balls[0]);
        Self { walker, finisher: Finisher::new(tables), roots: Vec::with_capacity(ROOTS) }
    }
}

impl Sweep<'_> {
    /// Sweeps, and gives the least length of a solution that the cap may have hidden.
    pub fn run(&self, worker: &mut Worker, threads: usize) -> usize {
        let (hidden, tickets) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let work = |Worker { walker, finisher, roots }: &mut Worker| {
            let finishing = Finishing { finisher, sweep: self, hidden: &hidden };
            let share = (threads > 1).then(|| Share {
                tickets: &tickets,
                mine: tickets.fetch_add(1, Relaxed),
                seen: 0,
            });
            let mut opener = Opener { sweep: self, walker, roots, finishing, share };
            let start = Opening {
                cube: self.view.cube,
                path: Path::EMPTY,
                turns: Turn::EVERY,
                length: 0,
                premoves: 0,
                symmetries: self.view.symmetries,
            };
            let _ = opener.open(start).is_continue() && opener.walk().is_continue();
            let _ = opener.finishing.flush();
            self.best.add_nodes(take(&mut walker.nodes) + take(&mut finisher.walker.nodes));
        };
        if threads == 1 {
            work(worker);
        } else {
            on_threads(threads, || work(&mut Worker::new(self.tables)));
        }
        hidden.into_inner()
    }
}

/// The pre-moves and perhaps the first turns of phase 1.
#[derive(Clone, Copy)]
struct Opening {
    cube: CubieCube,
    path: Path,
    turns: u32,
    length: usize,
    premoves: u16,
    /// The view's symmetries that fix each turn so far.
    symmetries: u16,
}

/// Every thread meets the openings in one order, and takes those whose tickets it draws.
struct Share<'a> {
    tickets: &'a AtomicUsize,
    mine: usize,
    seen: usize,
}

/// Lists the openings, and hands them to the walker in batches.
struct Opener<'a, 'b> {
    sweep: &'b Sweep<'b>,
    walker: &'b mut Walker<'a, Phase1>,
    roots: &'b mut Vec<Node<Coset>>,
    finishing: Finishing<'a, 'b>,
    share: Option<Share<'b>>,
}

impl Opener<'_, '_> {
    fn open(&mut self, opening: Opening) -> ControlFlow<()> {
        let Some(share) = self.share.as_mut().filter(|_| opening.path.len() == SPLIT) else {
            return self.extend(opening);
        };
        share.seen += 1;
        if share.seen - 1 == share.mine {
            self.extend(opening)?;
            self.walk()?;
            self.share
                .iter_mut()
                .for_each(|share| share.mine = share.tickets.fetch_add(1, Relaxed));
        }
        Continue(())
    }

    fn extend(&mut self, from: Opening) -> ControlFlow<()> {
        let Sweep { tables, level, premoves, .. } = *self.sweep;
        let before = from.length < premoves;
        let unshared = self.share.is_some() && from.path.len() < SPLIT;
        let symmetric =
            from.symmetries != 1 && from.path.len() < usize::from(from.premoves) + SYMMETRIC_TURNS;
        if !(before || unshared || symmetric && from.length + 2 < level) {
            let (state, remaining) = (PHASE1.coset(&from.cube), (level - from.length) as u8);
            self.roots.push(Node {
                state,
                path: from.path,
                turns: from.turns,
                remaining,
                tag: from.premoves,
            });
            return if self.roots.len() < ROOTS { Continue(()) } else { self.walk() };
        }
        for turn in bits(from.turns.into()).map(Turn::from_index) {
            let length = from.length + tables.metric.cost(turn);
            let last_premove = before && length >= premoves;
            if last_premove && (length > premoves || !can_start_premoves(turn, from.path)) {
                continue;
            }
            let Some(symmetries) = Symmetry::fixing(from.symmetries.into(), turn) else { continue };
            let turned = CubieCube::of_turn(turn);
            self.open(Opening {
                cube: if before { turned * from.cube } else { from.cube * turned },
                path: from.path.then(turn),
                turns: if last_premove { Turn::EVERY } else { turn.followers() },
                length,
                premoves: from.premoves + u16::from(before),
                symmetries: symmetries as u16,
            })?;
        }
        Continue(())
    }

    fn walk(&mut self) -> ControlFlow<()> {
        let flow = self.walker.walk(self.roots, &mut self.finishing);
        self.roots.clear();
        flow
    }
}

/// Whether pre-moves that start with `turn`, then go on with `later` read backwards, are new.
/// They must start outside H, or phase 2 would make that turn. That also rules out a half turn of
/// the opposite face next. Of a turn and its inverse one is enough.
fn can_start_premoves(turn: Turn, later: Path) -> bool {
    let commutes_into_h =
        |next: Turn| next.quarters() == 2 && next.face() == turn.face().opposite();
    CROSSING_TURNS >> turn.index() & 1 == 1 && !later.last().is_some_and(commutes_into_h)
}
