//! Solutions for one goal: all of them by rising length, or a few with a quick one to fall back on.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::aim::{Aim, Need, RecentTables};
use super::allowed_moves::{AllowedMoves, MoveRules};
use super::case::Case;
use super::posing::{self, Grips};
use crate::puzzle::Mark;
use crate::search::{Flow, Resources};
use crate::solve::answer::{Listing, Solution, Stage};
use crate::solve::options::Method;
use crate::solve::words::Wanted;
use crate::{
    Alg, Control, Error, ErrorKind, Goal, Group, Perm, Progress, Request, Result, Word, limits,
};

/// Finds a word in a group's generators, and shortens it for about this time. It tells by which
/// method. For colours there may be none.
pub type Factor<'a> =
    dyn Fn(&Group, Wanted<'_>, Option<Duration>) -> Result<Option<(Word, Method)>> + 'a;

/// Finds the solutions of one request.
pub struct Finder<'a> {
    pub request: &'a Request,
    pub kept: &'a RecentTables,
    pub resources: Resources,
    pub factor: &'a Factor<'a>,
}

/// How far to search.
#[derive(Clone, Copy)]
pub struct Scope {
    pub max_length: usize,
    /// The search will go on to this length, whatever it finds.
    pub surely: usize,
    pub only_shortest: bool,
    /// The nodes that may be looked at.
    pub allowance: f64,
}

/// What `solve` has found.
#[derive(Default)]
pub struct Outcome {
    /// At least one, the shortest first.
    pub solutions: Vec<Solution>,
    /// The method of the quick solution, if the search gave way to one.
    pub quick: Option<Method>,
    pub lower_bound: usize,
    pub stopped: Option<Error>,
}

/// A solution, and the number of the aim that it is for.
pub type Found = (usize, Solution);

impl Finder<'_> {
    /// The aims for `goal` from the request's own state.
    pub fn aims(&self, goal: &Goal, need: Need, control: &Control) -> Result<Vec<Aim>> {
        let Request { ref target, ref colours, wildcards, inverse, .. } = *self.request;
        let is_solving = goal.variants.iter().all(|variant| variant.mark == Mark::Solved);
        let any_grip = is_solving && target.is_none() && wildcards == 0 && !inverse;
        let may_regrip = any_grip && colours.is_none() && self.request.moves.is_none();
        let moves = self.kept.allowed_moves(
            self.choice(may_regrip, None),
            posing::degree(self.request)?,
            control,
        )?;
        let grips = match any_grip {
            true if moves.regrips() => Grips::Regripped,
            true => Grips::Any,
            false => Grips::One,
        };
        let start = |mark: &Mark| posing::starts(self.request, mark, grips);
        self.aims_from(&start, goal, (&moves, grips), need, control)
    }

    pub fn choice(&self, any_grip: bool, within: Option<Group>) -> MoveRules {
        let Request { state, moves, metric, .. } = self.request;
        MoveRules {
            puzzle: state.puzzle.clone(),
            moves: moves.clone(),
            metric: *metric,
            any_grip,
            within,
        }
    }

    /// An aim for each variant of `goal` that can be reached, on each side that may be used.
    /// It is from the first `start` that will do, or if there is none from the request's colours.
    pub fn aims_from(
        &self,
        start: &dyn Fn(&Mark) -> Vec<Perm>,
        goal: &Goal,
        (moves, grips): (&Arc<AllowedMoves>, Grips),
        need: Need,
        control: &Control,
    ) -> Result<Vec<Aim>> {
        let (mut aims, mut refusal) = (Vec::new(), None);
        let sides = [false].into_iter().chain(self.request.inverse.then_some(true));
        for (is_inverse, variant) in sides.cartesian_product(&goal.variants) {
            let starts = start(&variant.mark);
            if is_inverse && starts.is_empty() {
                return Err(Error::syntax("colours alone do not tell a state's inverse"));
            }
            let perms = starts
                .iter()
                .map(|perm| Some(if is_inverse { perm.inverse() } else { perm.clone() }));
            // A solution of the inverse is that of the state, backwards.
            let is_new = !is_inverse || variant.mark != Mark::Solved;
            for perm in perms.pad_using(1, |_| None).filter(|_| is_new) {
                let case = Case { is_inverse, ..posing::case(self.request, perm, variant, grips)? };
                match Aim::new(case, moves.clone(), need, self.kept, control) {
                    Err(error) if error.kind() == ErrorKind::NotAMember => {
                        refusal = refusal.or(Some(error))
                    }
                    aim => {
                        aims.push(aim?);
                        break;
                    }
                }
            }
        }
        refusal.filter(|_| aims.is_empty()).map_or(Ok(aims), Err)
    }

    /// Gives `found` the solutions by rising length, for as long as it answers true.
    pub fn each(
        &self,
        aims: &[Aim],
        scope: &mut Scope,
        control: &Control,
        found: &mut (dyn FnMut(Found) -> bool + Send),
    ) -> Result<Listing> {
        let mut listing =
            Listing { count: 0, complete_to: None, is_exhaustive: false, stopped: None };
        let is_open = |aim: &Aim| aim.case.is_playable([].into_iter());
        // For each aim that may have longer solutions, the length of its shortest.
        let mut open =
            (0..aims.len()).filter(|&n| is_open(&aims[n])).map(|n| (n, None)).collect_vec();
        let mut shortest = None;
        for length in 0..=scope.max_length.min(limits::WORD_LETTERS) {
            let mut flows = Vec::new();
            for (number, least) in &mut open {
                let aim = &aims[*number];
                let mut accept = |start: usize, path: &[usize]| {
                    let slack = length - least.unwrap_or(length);
                    let Some(turns) = aim.accepts(aim.befores[start], path, slack, control)? else {
                        return Ok(true);
                    };
                    least.get_or_insert(length);
                    for other in aims[..*number]
                        .iter()
                        .filter(|other| other.case.is_inverse == aim.case.is_inverse)
                    {
                        if other.accepts(turns[0], path, length, control)?.is_some() {
                            return Ok(true);
                        }
                    }
                    listing.count += 1;
                    let optimal = *shortest.get_or_insert(length) == length;
                    Ok(found((
                        *number,
                        Solution { optimal, ..solution(aim, path, turns, aims.len() > 1)? },
                    )))
                };
                let search = aim.search.as_ref().map_err(Error::clone);
                let flow = search.and_then(|s| {
                    s.of_length(
                        (length, scope.surely.saturating_sub(length)),
                        &mut scope.allowance,
                        &self.resources,
                        control,
                        &mut accept,
                    )
                });
                match flow {
                    Ok(flow @ (Flow::Open | Flow::Exhausted)) => flows.push(flow),
                    Ok(Flow::Stopped) => break,
                    Ok(Flow::TooCostly) => {
                        listing.stopped = Some(Error::limit("the search would take long"))
                    }
                    Err(error)
                        if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Interrupted) =>
                    {
                        listing.stopped = Some(error)
                    }
                    Err(error) => return Err(error),
                }
                if listing.stopped.is_some() {
                    break;
                }
            }
            if flows.len() < open.len() {
                break;
            }
            open = open
                .into_iter()
                .zip(flows)
                .filter(|(_, flow)| *flow == Flow::Open)
                .map(|(aim, _)| aim)
                .collect();
            (listing.complete_to, listing.is_exhaustive) = (Some(length), open.is_empty());
            if open.is_empty() || scope.only_shortest && listing.count > 0 {
                break;
            }
        }
        control.report(Progress::Finished);
        Ok(listing)
    }
}

/// `path` with its free `turns`. It names its goal if that `is_named`.
pub fn solution(aim: &Aim, path: &[usize], turns: [usize; 2], is_named: bool) -> Result<Solution> {
    let (case, length) = (&aim.case, aim.moves.steps.cost(path));
    let [before, after] = turns.map(|turn| case.free[turn].0.clone());
    let ([core, after], before) = (aim.moves.spell(path, after), Alg::from_iter(before));
    let alg = before.clone().then(&core).then(&after);
    let tested = &case.free[turns[0]].1 * &aim.moves.steps.product(path) * &case.free[turns[1]].1;
    if aim.moves.position(&alg) != tested {
        return Err(Error::internal("the moves found do not reach the goal"));
    }
    let stage = Stage {
        title: case.title.clone(),
        alg: alg.clone(),
        length,
        is_inverse: case.is_inverse,
        lesson: None,
    };
    let alg = if case.is_inverse && !alg.is_empty() { alg.grouped() } else { alg };
    let stages = Vec::from_iter((is_named || case.is_inverse).then_some(stage));
    Ok(Solution { stages, auf: [before, after], ..Solution::new(alg, length) })
}
