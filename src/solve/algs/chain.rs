//! One goal after another, such as EO, DR, HTR and the finish.
//!
//! Each stage is as short as it can be. Several ways to make it are carried on to the next, and of
//! all that come out the shortest are kept: a beam. After a subgroup, only moves in it are used.

use itertools::Itertools;

use super::aim::{Aim, Need};
use super::case::Target;
use super::finder::{Finder, Outcome, Scope};
use super::posing::{self, Grips};
use crate::puzzle::Mark;
use crate::solve::answer::{Solution, Stage};
use crate::{Alg, Control, Error, ErrorKind, Group, Perm, Result};

/// The ways that are carried on from a stage.
const WIDTH: usize = 16;
/// Once a stage has taken so many nodes, no further way is tried for it.
const ENOUGH: f64 = 3e7;

#[derive(Clone, Default)]
struct Way {
    stages: Vec<Stage>,
    /// The moves on the state, and those on its inverse.
    sides: [Alg; 2],
    within: Option<Group>,
    length: usize,
}

/// Solutions of the request's goals in turn, the shortest first. A stage that takes more than
/// `allowance` nodes gets a quick solution.
pub fn solve(finder: &Finder<'_>, allowance: f64, control: &Control) -> Result<Outcome> {
    let (request, degree) = (finder.request, posing::degree(finder.request)?);
    let state =
        posing::starts(request, &request.goals[0].variants[0].mark, Grips::One).into_iter().next();
    let state =
        state.ok_or_else(|| Error::syntax("a chain of steps needs a whole state, with no `?`"))?;
    if request.auf {
        return Err(Error::syntax("--auf is for one goal, not for a chain of them"));
    }
    let all_moves = finder.kept.allowed_moves(finder.choice(false, None), degree, control)?;
    let shortened = |alg: &Alg| -> Result<(Alg, usize)> {
        let paths = all_moves.paths(alg, control)?.into_iter();
        let path = paths
            .map(|path| all_moves.steps.reduced(&path))
            .find(|path| all_moves.steps.product(path) == alg.perm());
        let path = path.ok_or_else(|| Error::limit("the stages are too long to be joined"))?;
        Ok((all_moves.spell(&path, None)[0].clone(), all_moves.steps.cost(&path)))
    };
    let timed = request.time.map_or_else(|| control.clone(), |time| control.with_time_limit(time));
    let (mut ways, width) = (vec![Way::default()], WIDTH.max(request.count));
    // What a stage spends is told from what is left of this.
    let (allowance, mut quick) = (allowance.min(1e15), None);
    for goal in &request.goals {
        let (mut next, mut spent, mut refusal) = (Vec::new(), 0.0, None);
        for way in &ways {
            if !next.is_empty() && (spent > ENOUGH || timed.check().is_err()) {
                break;
            }
            let position: Perm = way.sides[1].inverse().perm() * &state * way.sides[0].perm();
            let moves = finder.kept.allowed_moves(
                finder.choice(false, way.within.clone()),
                degree,
                control,
            )?;
            let aims = match finder.aims_from(
                &|_| vec![position.clone()],
                goal,
                (&moves, Grips::One),
                Need::Search,
                control,
            ) {
                Err(error) if error.kind() == ErrorKind::NotAMember => {
                    refusal = Some(error);
                    continue;
                }
                aims => aims?,
            };
            let (mut scope, mut found) = (
                Scope { max_length: usize::MAX, surely: 0, only_shortest: true, allowance },
                Vec::new(),
            );
            finder.each(&aims, &mut scope, &timed, &mut |one| {
                found.push(one);
                found.len() < width
            })?;
            spent += allowance - scope.allowance;
            if found.is_empty() {
                control.check()?;
                let (one, method) = finder.quick(&aims, None, None, control)?.unzip();
                (quick, spent) = (method, f64::INFINITY);
                found.extend(one);
            }
            for (number, solution) in found {
                let mut way = way.after(&aims[number], solution);
                way.length = shortened(&way.sides[0])?.1 + shortened(&way.sides[1])?.1;
                next.push(way);
            }
        }
        next.sort_by_key(|way| way.length);
        next.truncate(width);
        if next.is_empty() {
            return Err(refusal
                .unwrap_or_else(|| Error::limit("no way to make a step of the chain was found")));
        }
        ways = next;
    }
    let is_solved = request.goals.last().is_some_and(|goal| goal.variants[0].mark == Mark::Solved);
    let whole = |Way { stages, sides: [normal, inverse], .. }: Way| {
        let (alg, length) = match is_solved || inverse.is_empty() {
            true => shortened(&normal.then(&inverse.inverse()))?,
            false => {
                let ((normal, length), (inverse, more)) =
                    (shortened(&normal)?, shortened(&inverse)?);
                (normal.then(&inverse.grouped()), length + more)
            }
        };
        Ok(Solution { stages, ..Solution::new(alg, length) })
    };
    let solutions: Vec<_> = ways.into_iter().map(whole).collect::<Result<_>>()?;
    let solutions = solutions.into_iter().sorted_by_key(|solution| solution.length);
    let solutions = solutions
        .unique_by(|solution| solution.alg.to_string())
        .take(request.count.max(1))
        .collect();
    Ok(Outcome { solutions, quick, ..Outcome::default() })
}

impl Way {
    fn after(&self, aim: &Aim, solution: Solution) -> Self {
        let (mut way, case) = (self.clone(), &aim.case);
        let alg = solution.stages.first().map_or(&solution.alg, |stage| &stage.alg).clone();
        way.sides[usize::from(case.is_inverse)].append(&alg);
        let title = Some(case.title.clone())
            .filter(|title| !title.is_empty())
            .unwrap_or_else(|| "goal".into());
        way.stages.push(Stage {
            title,
            alg,
            length: solution.length,
            is_inverse: case.is_inverse,
            lesson: None,
        });
        if let Target::Subgroup(subgroup) = &case.target {
            way.within = Some(subgroup.clone());
        }
        way
    }
}
