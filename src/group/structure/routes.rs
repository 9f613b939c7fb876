//! Distances between cosets: how far an element is from a subgroup, and the way there.
//!
//! A word `w` takes `g` into `H` exactly when `H g w = H`. So the search runs over the right
//! cosets of `H`, which are far fewer than the elements. This is one stage of Thistlethwaite's
//! method, for any pair of groups.

use ahash::AHashMap;
use itertools::Itertools;
use num_traits::ToPrimitive;

use super::cosets::{CosetNames, FEW_POINTS};
use super::elements::check_room;
use crate::diagnostic::grouped;
use crate::group::Letter;
use crate::{Control, Error, Group, Perm, Result, Word, limits};

/// The cosets of a subgroup, joined by the steps of a group.
pub(crate) struct CosetGraph<'a> {
    names: CosetNames<'a>,
    steps: Vec<(Letter, Perm)>,
    room: usize,
}

/// A breadth-first search from one coset.
struct Search {
    /// Each coset, with the step by which it was first reached.
    reached: AHashMap<Perm, Option<usize>>,
    frontier: Vec<Perm>,
}

impl<'a> CosetGraph<'a> {
    /// A step is a generator or its inverse, or with `all_powers` any power of one.
    pub fn new(
        group: &Group,
        subgroup: &'a Group,
        all_powers: bool,
        control: &Control,
    ) -> Result<Self> {
        group.index(subgroup, control)?;
        let reach = |g: &Perm| if all_powers { g.order() / 2u8 } else { 1u8.into() };
        check_room(&group.generators().iter().map(reach).sum(), group.degree(), "steps each way")?;
        let powers = group.generators().iter().enumerate().flat_map(|(generator, perm)| {
            let exponents = (1..=reach(perm).to_i64().unwrap_or(0)).flat_map(|n| [n, -n]);
            exponents.map(move |exponent| (Letter { generator, exponent }, perm.pow(exponent)))
        });
        let steps = powers.unique_by(|(_, perm)| perm.clone()).collect();
        let room = limits::SEARCHED_COSETS * FEW_POINTS / group.degree().max(FEW_POINTS);
        Ok(Self { names: CosetNames::new(subgroup, control)?, steps, room })
    }

    /// The number of cosets at distance 0, 1, 2, ... from the subgroup, up to `radius`.
    pub fn growth(&self, radius: usize, control: &Control) -> Result<Vec<u64>> {
        let (mut search, mut counts) = (self.search_from(&Perm::identity()), vec![1]);
        while counts.len() <= radius {
            self.widen(&mut search, None, control)?;
            match search.frontier.len() {
                0 => break,
                count => counts.push(count as u64),
            }
        }
        Ok(counts)
    }

    /// A word of the fewest steps that takes `element`, a member of the group, into the subgroup.
    ///
    /// It searches from both ends. Invariant: the two searches share no coset, so the distance
    /// is more than the sum of their radii, and the first meeting gives a shortest word.
    pub fn route(&self, element: &Perm, control: &Control) -> Result<Word> {
        let (mut out, mut back) = (self.search_from(element), self.search_from(&Perm::identity()));
        let mut meeting = (out.frontier == back.frontier).then(|| out.frontier[0].clone());
        while meeting.is_none() && !out.frontier.is_empty() && !back.frontier.is_empty() {
            meeting = match out.frontier.len() < back.frontier.len() {
                true => self.widen(&mut out, Some(&back), control)?,
                false => self.widen(&mut back, Some(&out), control)?,
            };
        }
        let meeting = meeting.ok_or_else(|| Error::internal("the two searches did not meet"))?;
        let there = self.way_back(&out, &meeting).into_iter().rev().map(Letter::inverse);
        Ok(there.chain(self.way_back(&back, &meeting)).collect())
    }

    fn search_from(&self, element: &Perm) -> Search {
        let start = self.names.of(element.clone());
        Search { reached: AHashMap::from([(start.clone(), None)]), frontier: vec![start] }
    }

    /// Takes `search` one step further, or up to the first coset that `other` has reached.
    fn widen(
        &self,
        search: &mut Search,
        other: Option<&Search>,
        control: &Control,
    ) -> Result<Option<Perm>> {
        for coset in std::mem::take(&mut search.frontier) {
            for (number, (_, step)) in self.steps.iter().enumerate() {
                control.check()?;
                let next = self.names.of(&coset * step);
                if search.reached.contains_key(&next) {
                    continue;
                }
                if search.reached.len() >= self.room {
                    let room = grouped(self.room);
                    return Err(Error::limit(format!("the limit for a search is {room} cosets")));
                }
                search.reached.insert(next.clone(), Some(number));
                if other.is_some_and(|other| other.reached.contains_key(&next)) {
                    return Ok(Some(next));
                }
                search.frontier.push(next);
            }
        }
        Ok(None)
    }

    /// The steps from `coset` to the start of `search`.
    fn way_back(&self, search: &Search, coset: &Perm) -> Vec<Letter> {
        let (mut coset, mut letters) = (coset.clone(), Vec::new());
        while let Some(&Some(number)) = search.reached.get(&coset) {
            let (letter, step) = &self.steps[number];
            letters.push(letter.inverse());
            coset = self.names.of(&coset * &step.inverse());
        }
        letters
    }
}
