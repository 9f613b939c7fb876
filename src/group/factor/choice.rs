//! Which method writes a word. Where that is in doubt, each gets a trial, and the better the rest.

use std::time::Duration;

use itertools::Itertools;

use super::budget::Allowance;
use super::insertion::{Insertion, Prospect, Recolouring, Way};
use super::sifter::{Sifted, Sifter};
use super::transpositions::Transpositions;
use super::{Factorization, Factorizer};
use crate::{Control, Error, ErrorKind, Perm, Result};

/// The share of the time that a trial gets.
const TRIAL: f64 = 0.15;
/// With less time, trials would tell too little.
const LEAST_FOR_TRIALS: Duration = Duration::from_millis(20);

impl Factorizer {
    /// As [`factor`](Self::factor), by whichever method suits the group and the `allowance`.
    pub(crate) fn factor_within(
        &self,
        perm: &Perm,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Factorization> {
        let is_hasty = allowance.time.is_some_and(|time| time < LEAST_FOR_TRIALS);
        if is_hasty && self.0.sifter.can_merge {
            return self.by_sifting(perm, allowance, control);
        }
        let [have, want] = self.colours(perm);
        let (prospect, start) = (self.prospect(&want, control)?, control.now());
        if prospect >= Prospect::Even
            && self.too_large_for_a_chain(control)?.is_none()
            && let Some(word) = self.0.sifter.shortest(perm, allowance, control)?
        {
            let found = Sifted { word, is_shortest: true, elapsed: control.since(start) };
            return self.checked(found, perm, control);
        }
        let recolouring = Recolouring { have: &have, want: &want, wildcards: 0 };
        let found = match prospect {
            Prospect::Shorter => self.by_insertion(recolouring, allowance, control)?,
            Prospect::Even => Some(self.by_trials(recolouring, perm, allowance, control)?),
            Prospect::Longer | Prospect::None => None,
        };
        let sifted = || {
            self.require_member(perm, control)?;
            self.by_sifting(perm, allowance, control)
        };
        found.map_or_else(sifted, Ok)
    }

    /// A word that makes the `recolouring`; `None` if it is better to choose an element and sift it.
    pub(crate) fn recolour(
        &self,
        recolouring: Recolouring,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Option<Factorization>> {
        let (Recolouring { have, want, .. }, start) = (recolouring, control.now());
        if let Some(found) = self.by_way(Way::Beam, recolouring, allowance, control)? {
            return Ok(Some(found));
        }
        let allowance = allowance.less(control.since(start));
        match self.prospect(want, control)? {
            Prospect::Shorter => self.by_way(Way::Annealing, recolouring, allowance, control),
            Prospect::Even => {
                let element = self.group().transporter(have, want, control)?;
                element
                    .map(|perm| self.by_trials(recolouring, &perm, allowance, control))
                    .transpose()
            }
            Prospect::Longer | Prospect::None => Ok(None),
        }
    }

    /// The colours at the start and at the goal that `perm` alone leads between.
    pub(crate) fn colours(&self, perm: &Perm) -> [Vec<u32>; 2] {
        let points = 0..perm.degree().max(self.group().degree());
        [points.clone().map(|p| perm.image(p) as u32).collect(), points.map(|p| p as u32).collect()]
    }

    fn prospect(&self, colours: &[u32], control: &Control) -> Result<Prospect> {
        Ok(match self.insertion(control)?.map_or(Prospect::None, |one| one.prospect(colours)) {
            // Without merged tables, sifting gives long words.
            Prospect::Longer | Prospect::Even if !self.0.sifter.can_merge => Prospect::Shorter,
            prospect => prospect,
        })
    }

    /// The shortest word that either method gives. `perm` makes the `recolouring`.
    fn by_trials(
        &self,
        recolouring: Recolouring,
        perm: &Perm,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Factorization> {
        let trial = || allowance.share(TRIAL, control);
        let Some(inserted) = self.by_way(Way::Annealing, recolouring, trial(), control)? else {
            return self.by_sifting(perm, allowance, control);
        };
        let mut found = vec![inserted];
        match self.by_sifting(perm, trial(), control) {
            Err(error) if error.kind() == ErrorKind::Limit => control.check()?,
            sifted => found.insert(0, sifted?),
        }
        let shortest = |found: &[Factorization]| {
            found.iter().position_min_by_key(|one| one.word.length()).unwrap_or_default()
        };
        if allowance.time.is_some() {
            let rest = allowance.share(1.0 - 2.0 * TRIAL, control);
            found.extend(match found[shortest(&found)].is_by_insertion {
                true => self.by_way(Way::Annealing, recolouring, rest, control)?,
                false => Some(self.by_sifting(perm, rest, control)?),
            });
        }
        let elapsed = found.iter().map(|one| one.elapsed).sum();
        Ok(Factorization { elapsed, ..found.swap_remove(shortest(&found)) })
    }

    /// As [`factor`](Self::factor), by Minkwitz's method. A symmetric group that is too large for
    /// its table has transpositions instead.
    pub(crate) fn by_sifting(
        &self,
        perm: &Perm,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Factorization> {
        let found = match self.0.sifter.factor(perm, allowance, control) {
            Err(refusal) if refusal.kind() == ErrorKind::Limit => {
                let build = || Transpositions::new(&self.0.sifter.alphabet, control);
                let (table, start) = (self.0.transpositions.get(control, build)?, control.now());
                let word = table.as_ref().map(|table| table.word(perm, control));
                let word = word.transpose()?.flatten().ok_or(refusal)?;
                Sifted { word, is_shortest: false, elapsed: control.since(start) }
            }
            found => found?,
        };
        self.checked(found, perm, control)
    }

    /// A word that makes the `recolouring`, by insertion; `None` if that does not apply.
    pub(crate) fn by_insertion(
        &self,
        recolouring: Recolouring,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Option<Factorization>> {
        let start = control.now();
        match self.by_way(Way::Beam, recolouring, allowance, control)? {
            None => self.by_way(
                Way::Annealing,
                recolouring,
                allowance.less(control.since(start)),
                control,
            ),
            found => Ok(found),
        }
    }

    fn by_way(
        &self,
        way: Way,
        recolouring: Recolouring,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Option<Factorization>> {
        let Some(insertion) = self.insertion(control)? else { return Ok(None) };
        let (alphabet, start) = (&self.0.sifter.alphabet, control.now());
        let Some((word, set_up)) =
            insertion.word(way, recolouring, allowance, alphabet, control)?
        else {
            return Ok(None);
        };
        let Recolouring { have, want, wildcards } = recolouring;
        let perm = alphabet.evaluate(&word, control)?;
        if (0..have.len()).filter(|&p| have[p] != want[perm.image(p)]).count() > wildcards {
            return Err(Error::internal("the word found does not give the colours"));
        }
        let (shortest, elapsed) = (word.length() <= 1, control.since(start).saturating_sub(set_up));
        Ok(Some(Factorization { word, shortest, elapsed, is_by_insertion: true }))
    }

    pub(super) fn insertion(&self, control: &Control) -> Result<Option<&Insertion>> {
        let Sifter { alphabet, effort, cache, .. } = &self.0.sifter;
        let build = || Insertion::new(alphabet, *effort, cache.clone(), control);
        Ok(self.0.insertion.get(control, build)?.as_ref())
    }

    fn checked(&self, found: Sifted, perm: &Perm, control: &Control) -> Result<Factorization> {
        let Sifted { word, is_shortest: shortest, elapsed } = found;
        self.check(&word, perm, control)?;
        Ok(Factorization { word, shortest, elapsed, is_by_insertion: false })
    }
}
