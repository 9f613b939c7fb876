//! From a case to a search for it: what to paint, whether the goal can be reached at all, and which
//! of the paths found are solutions.

use std::sync::Arc;

use itertools::Itertools;

use super::allowed_moves::{AllowedMoves, MoveRules};
use super::case::{Case, Target};
use super::reasons::unreachable;
use crate::group::pieces::Pieces;
use crate::group::points::orbit_leaders;
use crate::search::masks::{Painted, paint};
use crate::search::{Ends, Search, SearchGraph, Steps, subgroups};
use crate::solve::recent::Recent;
use crate::solve::words::TURN_DEGREE;
use crate::{Control, Error, ErrorKind, Group, Move, Pattern, Perm, Result};

/// Of up to so many ends, those that cannot be reached are left out.
const SIFTED: usize = 100;
/// Larger tables are not kept once others are needed.
const KEPT_BYTES: f64 = 64e6;

/// What an engine keeps between requests.
#[derive(Default)]
pub struct RecentTables {
    moves: Recent<(MoveRules, usize), AllowedMoves>,
    subgroups: Recent<[Vec<Perm>; 2], (Group, Ends)>,
    graphs: Recent<(Arc<Steps>, Ends), SearchGraph>,
}

impl RecentTables {
    pub fn allowed_moves(
        &self,
        choice: MoveRules,
        degree: usize,
        control: &Control,
    ) -> Result<Arc<AllowedMoves>> {
        let key = (choice, degree);
        self.moves.obtain(
            |known| *known == key,
            || Ok((key.clone(), AllowedMoves::new(&key.0, degree, control)?)),
        )
    }

    /// The group of `subgroup` and the `others`, and the ends that stand for `subgroup` in it.
    pub fn subgroup(
        &self,
        subgroup: &Group,
        others: Vec<Perm>,
        degree: usize,
        control: &Control,
    ) -> Result<Arc<(Group, Ends)>> {
        let key = [subgroup.generators().to_vec(), others];
        let make = || {
            let whole = Group::new(key.concat().into_iter().unique());
            let ends = subgroups::ends(&whole, subgroup, degree, control)?;
            Ok((key.clone(), (whole, ends)))
        };
        let kept = self.subgroups.obtain(|known| *known == key, make)?;
        if kept.1.patterns[0].colours().len() == degree {
            Ok(kept)
        } else {
            make().map(|made| made.1.into())
        }
    }

    pub fn graph(
        &self,
        steps: &Arc<Steps>,
        ends: Ends,
        control: &Control,
    ) -> Result<Arc<SearchGraph>> {
        let key = (steps.clone(), ends);
        self.graphs.forget(|known, graph| *known != key && graph.bytes() > KEPT_BYTES);
        self.graphs.obtain(
            |known| *known == key,
            || Ok((key.clone(), SearchGraph::new(steps.clone(), key.1.clone(), control)?)),
        )
    }
}

/// How much of an aim is prepared.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// Nothing, so the goal may be out of reach.
    Case,
    /// An element, or else a search.
    Element,
    Search,
}

/// One case, with the moves that may solve it and the search for them.
pub struct Aim {
    pub case: Case,
    pub moves: Arc<AllowedMoves>,
    /// A free turn, and an element of the moves' group that leads on to the goal, if one is known.
    pub element: Option<(usize, Perm)>,
    /// Or why there is none.
    pub search: Result<Search>,
    /// The free turn that makes each of the search's starts.
    pub befores: Vec<usize>,
}

impl Aim {
    /// Fails with [`NotAMember`](ErrorKind::NotAMember) if the goal cannot be reached.
    pub fn new(
        case: Case,
        moves: Arc<AllowedMoves>,
        need: Need,
        kept: &RecentTables,
        control: &Control,
    ) -> Result<Self> {
        let search = Err(Error::internal("no search was prepared"));
        let mut aim = Self { case, moves, element: None, search, befores: Vec::new() };
        if need == Need::Case {
            return Ok(aim);
        }
        aim.element = aim.plain_element(control)?;
        if need == Need::Search || aim.element.is_none() {
            aim.search = match aim.prepare(kept, control) {
                Err(error) if error.kind() != ErrorKind::Limit || aim.element.is_none() => {
                    return Err(error);
                }
                search => search,
            };
        }
        Ok(aim)
    }

    /// The state's moves undone, or its inverse, if that will do, or else an element that gives the
    /// goal's very colours. The first needs no stabiliser chain, which a large puzzle is slow to get.
    fn plain_element(&self, control: &Control) -> Result<Option<(usize, Perm)>> {
        let (case, group) = (&self.case, &self.moves.group);
        let undone = case
            .alg
            .as_ref()
            .filter(|_| group.degree() > TURN_DEGREE)
            .map(|alg| self.moves.paths(&alg.inverse(), control));
        for perm in undone.transpose()?.iter().flatten().map(|path| self.moves.steps.product(path))
        {
            if case.last_turn(0, &perm, control)?.is_some() {
                return Ok(Some((0, perm)));
            }
        }
        if let Some(inverse) = case.perm.as_ref().map(Perm::inverse)
            && case.last_turn(0, &inverse, control)?.is_some()
            && group.contains(&inverse, control)?
        {
            return Ok(Some((0, inverse)));
        }
        match &case.target {
            Target::Masks(masks, 1..) if !case.seen.is_open() && !masks[0].is_open() => Ok(group
                .transporter(case.seen.colours(), masks[0].colours(), control)?
                .map(|element| (0, element))),
            _ => Ok(None),
        }
    }

    fn prepare(&mut self, kept: &RecentTables, control: &Control) -> Result<Search> {
        let (case, moves) = (&self.case, &self.moves);
        let (degree, mut renaming, mut forbidden) = (moves.steps.degree, None, Vec::new());
        let generators = [
            moves.group.generators(),
            &case.free.iter().skip(1).take(1).map(|(_, turn)| turn.clone()).collect_vec(),
        ]
        .concat();
        let Painted { start, ends, is_exact } = match (&case.target, &case.perm) {
            (Target::Subgroup(subgroup), Some(state)) => {
                let others = [&generators[..], case.puzzle.group().generators()].concat();
                let (whole, ends) = &*kept.subgroup(subgroup, others, degree, control)?;
                let start = ends.patterns[0]
                    .after(state)
                    .filter(|_| whole.contains(state, control) == Ok(true));
                renaming.clone_from(&ends.renaming);
                let patterns = if start.is_some() { ends.patterns.clone() } else { Vec::new() };
                Painted {
                    start: start.unwrap_or_else(|| case.seen.clone()),
                    ends: patterns,
                    is_exact: true,
                }
            }
            (Target::Subgroup(_), None) => {
                let error =
                    Error::syntax("colours alone do not tell whether a state is in a subgroup");
                return Err(error.help("give the state as moves or cycles, or the goal as colours"));
            }
            (Target::Masks(masks, 0), _)
                if !case.seen.is_open() && !masks.iter().any(Pattern::is_open) =>
            {
                if case.bandaged.as_ref() == Some(&case.seen) {
                    forbidden = case.puzzle.forbidden().to_vec();
                }
                Painted { start: case.seen.clone(), ends: masks.clone(), is_exact: true }
            }
            (Target::Masks(masks, wildcards), _) => paint(
                &Pieces::new(degree, &generators, control)?,
                &case.seen,
                masks,
                *wildcards,
                control,
            )?,
        };
        let turned = case.free.iter().map(|(_, turn)| start.after(turn)).enumerate();
        let (befores, starts): (Vec<_>, Vec<_>) = turned
            .filter_map(|(before, start)| Some((before, start?)))
            .unique_by(|(_, start)| start.clone())
            .unzip();
        self.befores = befores;
        let mut patterns = case.turned(&ends);
        if !self.sift(&starts, &mut patterns, renaming.as_ref(), control)? {
            let shown = match &self.case.target {
                Target::Masks(masks, _) => (&self.case.seen, &masks[..]),
                Target::Subgroup(_) => (&start, &ends[..]),
            };
            return Err(unreachable(&self.case, &self.moves, shown, control)?);
        }
        let steps = &self.moves.steps;
        let is_free =
            |step: usize| self.case.free.iter().any(|(_, turn)| *turn == steps.all[step].perm);
        let families = (0..steps.all.len()).into_group_map_by(|&step| steps.family[step]);
        let free = families
            .into_iter()
            .filter(|(_, own)| own.iter().all(|&step| is_free(step)))
            .map(|(family, _)| family)
            .min();
        let graph = kept.graph(steps, Ends { patterns, renaming, forbidden }, control)?;
        Ok(Search { graph, starts, free, passes_ends: !is_exact })
    }

    /// Whether some end may be reached from some start. Drops ends that cannot, where that pays.
    fn sift(
        &mut self,
        starts: &[Pattern],
        ends: &mut Vec<Pattern>,
        renaming: Option<&Group>,
        control: &Control,
    ) -> Result<bool> {
        let has_grips = matches!(&self.case.target, Target::Masks(masks, _) if masks.len() > 1);
        let tries_all = has_grips && ends.len() <= SIFTED;
        // Among cosets only the orbits can be compared, so a yes is no proof.
        let leaders =
            renaming.map(|group| orbit_leaders(self.moves.steps.degree, group.generators()));
        let colours = |pattern: &Pattern| match &leaders {
            Some(leaders) => {
                pattern.colours().iter().map(|&point| leaders[point as usize] as u32).collect()
            }
            None => pattern.colours().to_vec(),
        };
        let shown = self.element.as_ref().and_then(|(_, element)| starts[0].after(element));
        let (known, mut reached) = (self.case.turned(shown.as_slice()), Vec::new());
        for end in ends.iter() {
            if self.element.is_some() && !tries_all {
                return Ok(true);
            }
            if known.contains(end) {
                reached.push(end.clone());
                continue;
            }
            for (start, &before) in starts.iter().zip(&self.befores) {
                control.check()?;
                let Some(element) =
                    self.moves.group.transporter(&colours(start), &colours(end), control)?
                else {
                    continue;
                };
                if self.element.is_none()
                    && self.case.last_turn(before, &element, control)?.is_some()
                {
                    self.element = Some((before, element));
                }
                reached.push(end.clone());
                break;
            }
            if reached.len() > SIFTED {
                return Ok(true);
            }
        }
        *ends = if tries_all { reached.clone() } else { std::mem::take(ends) };
        Ok(!reached.is_empty())
    }

    /// The free turns with which `path` is a solution from the one `before`, if it is to be listed:
    /// it is playable, no earlier free turn would do, and it does not pass through the goal in any
    /// order of its commuting moves. No solution is shorter than it by more than `slack`.
    pub fn accepts(
        &self,
        before: usize,
        path: &[usize],
        slack: usize,
        control: &Control,
    ) -> Result<Option<[usize; 2]>> {
        let (case, steps) = (&self.case, &self.moves.steps);
        let (perm, first) = (steps.product(path), &case.free[before].1);
        let played = [first].into_iter().chain(path.iter().map(|&step| &steps.all[step].perm));
        let Some(turns) = case.turns_around(&perm, control)?.filter(|turns| turns[0] == before)
        else {
            return Ok(None);
        };
        let is_free = |one: Move| case.free.iter().skip(1).any(|(_, turn)| *turn == one.perm());
        let starts_free =
            case.free.len() > 1 && path.first().is_some_and(|&s| self.moves.moves(s).any(is_free));
        let is_listed = !starts_free
            && case.is_playable(played.cloned())
            && !self.passes_goal(before, path, perm, slack, control)?;
        Ok(is_listed.then_some(turns))
    }

    /// Whether the goal is reached if some moves that could be the last are left out of `path`.
    fn passes_goal(
        &self,
        before: usize,
        path: &[usize],
        perm: Perm,
        slack: usize,
        control: &Control,
    ) -> Result<bool> {
        let steps = &self.moves.steps;
        // Each move, with the place of its step, what it undoes, and what is saved without it.
        let of_step = |(place, &step): (usize, &usize)| {
            let own = &steps.all[step];
            let alone =
                |letter| steps.all.iter().find(|other| other.letters == [letter]).unwrap_or(own);
            let cost = if own.letters.len() == 1 { own.cost } else { 0 };
            own.letters.iter().map(move |&letter| {
                (place, if cost > 0 { &own.perm } else { &alone(letter).perm }, cost)
            })
        };
        let moves = path.iter().enumerate().flat_map(of_step).collect_vec();
        // Moves are left out from the right, so that each set of them is tried once.
        let mut open = vec![(perm, Vec::new(), moves.len(), slack)];
        while let Some((perm, mut kept, end, slack)) = open.pop() {
            for (number, &(place, last, cost)) in moves[..end].iter().enumerate().rev() {
                let is_past =
                    |&later: &usize| later == place || steps.commute(path[place], path[later]);
                if cost <= slack && kept.iter().all(is_past) {
                    let shorter = &perm * &last.inverse();
                    if self.case.last_turn(before, &shorter, control)?.is_some() {
                        return Ok(true);
                    }
                    open.push((shorter, kept.clone(), number, slack - cost));
                }
                kept.push(place);
            }
            control.check()?;
        }
        Ok(false)
    }
}
