//! A solution that is found quickly, from a word, and need not be short. It ignores any bandaging.

use std::time::Duration;

use itertools::Itertools;

use super::aim::Aim;
use super::case::Target;
use super::finder::{Finder, Found, solution};
use crate::group::factor::Recolouring;
use crate::solve::answer::Solution;
use crate::solve::options::Method;
use crate::solve::words::Wanted;
use crate::{Alg, Control, ErrorKind, Group, Pattern, Perm, Result, Word};

impl Finder<'_> {
    /// The shorter of a word and the `given` moves undone, with the word's method.
    pub fn quick(
        &self,
        aims: &[Aim],
        given: Option<&Alg>,
        time: Option<Duration>,
        control: &Control,
    ) -> Result<Option<(Found, Method)>> {
        let number = aims.iter().position(|aim| aim.element.is_some()).unwrap_or(0);
        let Some(aim) = aims.get(number) else { return Ok(None) };
        let (case, steps) = (&aim.case, &aim.moves.steps);
        let undone =
            given.filter(|_| !case.is_inverse).map(|alg| aim.moves.paths(&alg.inverse(), control));
        let mut paths =
            undone.transpose()?.into_iter().flatten().map(|path| (0, path)).collect_vec();
        let letters = aim.moves.letters();
        let group = Group::new(letters.iter().map(|&step| steps.all[step].perm.clone()));
        let method = match self.word(aim, &group, time) {
            Ok(None) => return Ok(None),
            Ok(Some((before, (word, method)))) => {
                paths.push((before, aim.moves.path(&word, &letters, control)?));
                method
            }
            Err(error) if error.kind() == ErrorKind::Limit && !paths.is_empty() => Method::Minkwitz,
            Err(error) => return Err(error),
        };
        let mut solutions = Vec::new();
        for (before, path) in paths {
            let path = steps.reduced(&path);
            // It ends where it first reaches the goal, and a first turn of U is free.
            let is_free =
                |step: &usize| case.free.iter().any(|(_, turn)| *turn == steps.all[*step].perm);
            let first = usize::from(path.first().is_some_and(is_free));
            let mut perm = steps.product(&path[..first]);
            for end in first..=path.len() {
                if case.last_turn(before, &perm, control)?.is_some() {
                    let path = &path[first..end];
                    let turns = case.turns_around(&steps.product(path), control)?;
                    let perms = || path.iter().map(|&step| steps.all[step].perm.clone());
                    if let Some(turns) = turns {
                        solutions.push((
                            !case.is_playable(perms()),
                            solution(aim, path, turns, aims.len() > 1)?,
                        ));
                    }
                    break;
                }
                perm = path
                    .get(end)
                    .map_or_else(Perm::identity, |&step| &perm * &steps.all[step].perm);
            }
        }
        let best = solutions
            .into_iter()
            .min_by_key(|(is_blocked, solution)| (*is_blocked, solution.length));
        Ok(best.map(|(is_blocked, solution)| {
            ((number, Solution { ignores_bandaging: is_blocked, ..solution }), method)
        }))
    }

    /// A free turn, and a word that leads on to the goal: for its colours if they can be used, and
    /// else for the aim's element.
    fn word(
        &self,
        aim: &Aim,
        group: &Group,
        time: Option<Duration>,
    ) -> Result<Option<(usize, (Word, Method))>> {
        let seen = &aim.case.seen;
        if let (Target::Masks(masks, wildcards), false) = (&aim.case.target, seen.is_open()) {
            let wrong = |mask: &&Pattern| {
                seen.colours().iter().zip(mask.colours()).filter(|(a, b)| a != b).count()
            };
            for mask in masks.iter().filter(|mask| !mask.is_open()).sorted_by_cached_key(wrong) {
                let (have, want, wildcards) = (seen.colours(), mask.colours(), *wildcards);
                let wanted = Wanted::Colours(Recolouring { have, want, wildcards });
                if let Some(found) = (self.factor)(group, wanted, time)? {
                    return Ok(Some((0, found)));
                }
            }
        }
        let Some((before, element)) = &aim.element else { return Ok(None) };
        Ok((self.factor)(group, Wanted::Element(element), time)?.map(|found| (*before, found)))
    }
}
