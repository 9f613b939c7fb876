//! One start and one goal, and the exact test of a solution.

use itertools::Itertools;

use crate::search::masks::agree;
use crate::{Alg, Control, Group, Move, Pattern, Perm, Puzzle, Result};

#[derive(Clone)]
pub enum Target {
    /// Any of these, but for so many stickers.
    Masks(Vec<Pattern>, usize),
    Subgroup(Group),
}

#[derive(Clone)]
pub struct Case {
    pub puzzle: Puzzle,
    /// The state, unless only its colours are known. A subgroup needs it.
    pub perm: Option<Perm>,
    /// Moves that may have made it.
    pub alg: Option<Alg>,
    pub seen: Pattern,
    /// The state in the colours of the puzzle's bandaging, if it has any.
    pub bandaged: Option<Pattern>,
    pub target: Target,
    /// The turns that are free before and after, with what each does. The first is none.
    pub free: Vec<(Option<Move>, Perm)>,
    /// The name of the goal, or nothing.
    pub title: String,
    /// Whether this is the inverse of the user's state.
    pub is_inverse: bool,
}

impl Case {
    /// Whether `perm` leads from the start to the goal.
    fn is_reached_by(&self, perm: &Perm, control: &Control) -> Result<bool> {
        match (&self.target, &self.perm) {
            (Target::Subgroup(group), Some(state)) => group.contains(&(state * perm), control),
            (Target::Subgroup(_), None) => Ok(false),
            (Target::Masks(masks, wildcards), _) => Ok(masks.iter().any(|mask| {
                let stickers = self.seen.colours().iter().enumerate();
                let mut wrong = stickers
                    .filter(|&(place, &seen)| !agree(seen, mask.colours()[perm.image(place)]));
                wrong.nth(*wildcards).is_none()
            })),
        }
    }

    /// The free turn that ends at the goal after the free turn `before` and `perm`, if one does.
    pub fn last_turn(
        &self,
        before: usize,
        perm: &Perm,
        control: &Control,
    ) -> Result<Option<usize>> {
        let perm = &self.free[before].1 * perm;
        for (after, (_, turn)) in self.free.iter().enumerate() {
            if self.is_reached_by(&(&perm * turn), control)? {
                return Ok(Some(after));
            }
        }
        Ok(None)
    }

    /// The first free turns before and after `perm` with which it reaches the goal.
    pub fn turns_around(&self, perm: &Perm, control: &Control) -> Result<Option<[usize; 2]>> {
        let around =
            |before| Ok(self.last_turn(before, perm, control)?.map(|after| [before, after]));
        (0..self.free.len()).map(around).find_map(Result::transpose).transpose()
    }

    /// A place at which `pattern` shows what the puzzle's bandaging forbids.
    pub fn forbidden_place(&self, pattern: &Pattern) -> Option<usize> {
        let mut rules = self.puzzle.forbidden().iter();
        Some(rules.find(|rule| rule.colours.contains(&pattern.colours()[rule.place]))?.place)
    }

    /// Whether no position from the start on is forbidden, if these `moves` are made.
    pub fn is_playable(&self, moves: impl Iterator<Item = Perm>) -> bool {
        let is_allowed = |pattern: &Pattern| self.forbidden_place(pattern).is_none();
        self.bandaged.as_ref().is_none_or(|start| {
            let after = |pattern: Pattern, perm: Perm| pattern.after(&perm).filter(is_allowed);
            is_allowed(start) && { moves }.try_fold(start.clone(), after).is_some()
        })
    }

    /// The patterns that the free turns make of `patterns`, once each.
    pub fn turned(&self, patterns: &[Pattern]) -> Vec<Pattern> {
        let pairs = self.free.iter().cartesian_product(patterns);
        pairs.filter_map(|((_, turn), pattern)| pattern.after(turn)).unique().collect()
    }
}
