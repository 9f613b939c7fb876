//! Finishes the paths that phase 1 finds, by phase 2.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::depth_first::{DepthFirst, Node, Visitor};
use super::filter::Probe;
use super::pass::Pass;
use super::phase1::Coset;
use super::phase2::{Element, Phase2};
use super::tables::{PHASE2, Tables};
use crate::bits::bits;
use crate::cube::{Metric, Turn};
use crate::perm::simd::{Simd, Task, dispatch, identity};
use crate::solve::path::Path;

/// Candidates that are held back, so that their lookups overlap.
const PENDING: usize = 32;
/// Batches of nodes between two looks at the clock.
const POLLS: u32 = 32;

const HALF_TURNS: u32 = 0o222222;

/// An element of H that a phase-1 path leads to.
#[derive(Clone, Copy)]
struct Candidate {
    element: Element,
    /// The pre-moves, last first, and then phase 1.
    path: Path,
    premoves: usize,
    /// The half turns that merge with the first pre-move, and with the last move of phase 1, as masks.
    merged: [u32; 2],
    /// Whether phase 2 may be as short as `least`. Once that has been read, `least` is a lower bound.
    probe: Probe,
    least: usize,
}

impl Candidate {
    /// The whole solution, given phase 2.
    fn solution(&self, phase2: Path) -> Vec<Turn> {
        let mut turns: Vec<Turn> = self.path.turns().collect();
        turns[..self.premoves].reverse();
        let [first, last] = self.merged.map(|mask| bits(mask.into()).map(Turn::from_index));
        turns.extend(last.chain(phase2.turns()).chain(first));
        turns.rotate_left(self.premoves);
        turns
    }
}

/// What one thread's phase 2 keeps from pass to pass.
pub struct Phase2Scratch<'a> {
    pub dfs: DepthFirst<'a, Phase2>,
    pending: Vec<Candidate>,
    roots: Vec<Node<Element>>,
    polls: u32,
}

/// Takes the leaves of phase 1 in one pass, and offers the solutions that they lead to.
pub struct Phase2Search<'a, 'b> {
    pub scratch: &'b mut Phase2Scratch<'a>,
    pub pass: &'b Pass<'b>,
    /// Lowered to the least length of a solution that the limit on phase 2 may have skipped.
    pub skipped: &'b AtomicUsize,
}

impl<'a> Phase2Scratch<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        Self {
            dfs: DepthFirst::new(&*PHASE2, tables, &tables.prune_tables[1]),

            pending: Vec::with_capacity(2 * PENDING),
            roots: Vec::with_capacity(2 * PENDING),
            polls: 0,
        }
    }
}

impl Phase2Search<'_, '_> {
    /// The longest phase 2 that is worth trying.
    fn budget(&self) -> Option<usize> {
        let budget = self.pass.best.upper_bound().checked_sub(self.pass.depth + 1)?;
        let capped = budget.min(self.pass.max_phase2);
        capped.checked_sub(usize::from(!self.can_solve(capped)))
    }

    /// Each quarter turn changes the corners' sign, so every other length is impossible.
    fn can_solve(&self, length: usize) -> bool {
        self.pass.tables.metric != Metric::Quarter
            || (self.pass.depth + length) % 2 == usize::from(self.pass.odd)
    }

    /// Runs phase 2 on the pending candidates.
    pub fn flush(&mut self) -> ControlFlow<()> {
        let mut pending = std::mem::take(&mut self.scratch.pending);
        let flow = self.solve_candidates(&mut pending);
        pending.clear();
        self.scratch.pending = pending;
        flow
    }

    fn solve_candidates(&mut self, candidates: &mut Vec<Candidate>) -> ControlFlow<()> {
        let pass = self.pass;
        if !candidates.is_empty() && pass.depth + pass.max_phase2 + 1 < pass.best.upper_bound() {
            self.skipped.fetch_min(pass.depth + pass.max_phase2 + 1, Relaxed);
        }
        let (Some(budget), dfs) = (self.budget(), &self.scratch.dfs) else { return Continue(()) };
        candidates.retain_mut(|candidate| {
            let Candidate { element, probe, least, .. } = candidate;
            *least = match dfs.may_be_within(*probe) {
                true => least.checked_sub(1).map_or(0, |less| dfs.lower_bound(*element, less)),
                false => *least + 1,
            };
            *least <= budget
        });
        let least = candidates.iter().map(|candidate| candidate.least).min();
        for length in least.unwrap_or(usize::MAX)..=budget {
            if pass.depth + length >= pass.best.upper_bound() || !self.can_solve(length) {
                continue;
            }
            let Phase2Scratch { dfs, roots, polls, .. } = &mut *self.scratch;
            roots.clear();
            for (tag, candidate) in
                candidates.iter().enumerate().filter(|(_, candidate)| candidate.least <= length)
            {
                // What merges with the last turn would only give another ending of phase 1.
                let merging = candidate.path.last().map_or(0, |last| pass.merging(last));
                let (state, turns) = (candidate.element, Turn::EVERY & !merging);
                roots.push(Node {
                    state,
                    path: Path::EMPTY,
                    turns,
                    remaining: length as u8,
                    tag: tag as u8,
                });
            }
            let _ = dfs.search(roots, &mut SolutionCollector { pass, candidates, length, polls });
            pass.should_continue()?;
        }
        Continue(())
    }
}

/// Makes candidates of some leaves of phase 1, by following their paths with the pieces:
///
/// ```text
/// for path in leaves:
///     whole = pre-moves · cube · phase 1                     an element of H
///     for first, last in the half turns that merge with either end of the path, or none:
///         pending.push(first · whole · last), and request its word of phase 2's filter
/// ```
struct Leaves<'s, 'a, 'b>(&'s mut Phase2Search<'a, 'b>, &'s [Node<Coset>]);

impl Task for Leaves<'_, '_, '_> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> ControlFlow<()> {
        let (Self(search, nodes), phase2) = (self, &*PHASE2);
        let pass = search.pass;
        for &Node { path, tag, .. } in nodes {
            let Some(budget) = search.budget() else { break };
            let (least, premoves) = (budget.min(pass.tables.prune_tables[1].radius), tag.into());
            let (mut rest, mut before, mut after) = (path, identity(), identity());
            for _ in premoves..path.len() {
                after = simd.product(&phase2.turns[rest.pop()], &after);
            }
            // R and R' enter H from the same coset, so phase 1 tries only R, at either end.
            let halves =
                |turn: Option<Turn>| turn.map_or(0, |turn| pass.merging(turn) & HALF_TURNS);
            let (firsts, lasts) =
                (halves(rest.last()), halves(path.last().filter(|_| path.len() > premoves)));
            for _ in 0..premoves {
                before = simd.product(&before, &phase2.turns[rest.pop()]);
            }
            let whole = simd.product(&simd.product(&before, &pass.view.places), &after);
            for first in subsets(firsts) {
                for last in subsets(lasts) {
                    let mut places = whole;
                    for turn in bits(first.into()) {
                        places = simd.product(&phase2.turns[turn], &places);
                    }
                    for turn in bits(last.into()) {
                        places = simd.product(&places, &phase2.turns[turn]);
                    }
                    let (element, merged) = (phase2.element(places), [first, last]);
                    let probe = search.scratch.dfs.request(element, least);
                    search.scratch.pending.push(Candidate {
                        element,
                        path,
                        premoves,
                        merged,
                        probe,
                        least,
                    });
                }
            }
            if search.scratch.pending.len() >= PENDING {
                search.flush()?;
            }
        }
        Continue(())
    }
}

impl Visitor<Coset> for Phase2Search<'_, '_> {
    fn leaves(&mut self, nodes: &[Node<Coset>]) -> ControlFlow<()> {
        if nodes.is_empty() { Continue(()) } else { dispatch(Leaves(self, nodes)) }
    }

    fn poll(&mut self) -> ControlFlow<()> {
        poll(self.pass, &mut self.scratch.polls)
    }
}

/// The masks within `mask`, rising.
#[inline(always)]
fn subsets(mask: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(0), move |&last| {
        (last != mask).then(|| (last | !mask).wrapping_add(1) & mask)
    })
}

fn poll(pass: &Pass, polls: &mut u32) -> ControlFlow<()> {
    *polls = (*polls + 1) % POLLS;
    if *polls == 0 { pass.check(POLLS.into()) } else { pass.should_continue() }
}

/// Takes the leaves of phase 2, all of one length.
struct SolutionCollector<'a> {
    pass: &'a Pass<'a>,
    candidates: &'a [Candidate],
    length: usize,
    polls: &'a mut u32,
}

impl Visitor<Element> for SolutionCollector<'_> {
    fn leaves(&mut self, nodes: &[Node<Element>]) -> ControlFlow<()> {
        let Pass { best, view, depth, .. } = self.pass;
        for node in nodes {
            best.offer(view.translate(self.candidates[usize::from(node.tag)].solution(node.path)));
        }
        if depth + self.length < best.upper_bound() {
            self.pass.should_continue()
        } else {
            Break(())
        }
    }

    fn poll(&mut self) -> ControlFlow<()> {
        poll(self.pass, self.polls)
    }
}
