//! Words by Minkwitz's method: which tables a group gets, and the search through them.

use std::time::Duration;

use itertools::Itertools;

use super::alphabet::Alphabet;
use super::budget::{Allowance, Budget};
use super::effort::Effort;
use super::lazy::Lazy;
use super::merged::{CachedTable, MergedTable, TableSizes};
use super::plain::PlainTable;
use super::shortest::ShortestWords;
use crate::tables::Cache;
use crate::{Control, Error, ErrorKind, Group, Perm, Result, Word};

/// Groups up to this order get a ball wide enough for shortest words throughout.
const SMALL_ORDER: u64 = 1 << 32;
/// So do those up to this order whose degree is too large for a table.
const MIDDLE_ORDER: u64 = 1 << 42;

/// A word, with whether it is proven shortest, and the time that it took without set-up.
pub struct Sifted {
    pub word: Word,
    pub is_shortest: bool,
    pub elapsed: Duration,
}

#[derive(Debug)]
pub struct Sifter {
    pub group: Group,
    pub effort: Effort,
    pub alphabet: Alphabet,
    pub cache: Option<Cache>,
    /// Whether the group has few enough points and steps for merged tables.
    pub can_merge: bool,
    /// With whether the group is small enough to rely on it.
    ball: Lazy<(ShortestWords, bool)>,
    plain: Lazy<PlainTable>,
    merged: Lazy<Option<MergedTable>>,
}

/// The best tables that a group has.
enum BestTable<'a> {
    MergedTable(&'a MergedTable),
    PlainTable(&'a PlainTable),
}

impl Sifter {
    pub fn new(group: &Group, effort: Effort, cache: Option<Cache>) -> Self {
        let (ball, plain, merged) = Default::default();
        let alphabet = Alphabet::new(group.generators());
        let can_merge = MergedTable::suits(&alphabet);
        Self { group: group.clone(), effort, alphabet, cache, can_merge, ball, plain, merged }
    }

    /// A shortest word if the ball has one, or else the best that the tables give.
    pub fn factor(&self, perm: &Perm, allowance: Allowance, control: &Control) -> Result<Sifted> {
        let (ball, small) = self.ball(control)?;
        let start = control.now();
        if let Some(word) = self.shortest(perm, allowance, control)? {
            return Ok(Sifted { word, is_shortest: true, elapsed: control.since(start) });
        }
        let (alphabet, spent) = (&self.alphabet, control.since(start));

        let tables = self.tables(allowance.for_set_up(control), control);
        let (start, tries) = (control.now(), self.tries(allowance, control)?);
        let budget = Budget::left(allowance, spent, ball.cost(tries), control);
        let word = match tables {
            Ok(BestTable::MergedTable(merged)) => merged
                .word(perm, budget, alphabet, control)?
                .ok_or_else(|| Error::internal("the tables have no word for a member"))?,
            Ok(BestTable::PlainTable(plain)) => plain.short_word(perm, ball, budget, control)?,
            Err(refusal) if *small => {
                ball.word_by_detour(perm, alphabet, control)?.ok_or(refusal)?
            }
            Err(refusal) => return Err(refusal),
        };
        Ok(Sifted { word, is_shortest: false, elapsed: spent + control.since(start) })
    }

    /// A shortest word, if the ball has one. Fails if `perm` is no member.
    pub fn shortest(
        &self,
        perm: &Perm,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Option<Word>> {
        self.require_member(perm, control)?;
        let tries = self.tries(allowance, control)?;
        self.ball(control)?.0.shortest(perm, tries, &self.alphabet, control)
    }

    /// The elements of the ball that are tried as a word's first half.
    fn tries(&self, allowance: Allowance, control: &Control) -> Result<usize> {
        let (ball, small) = self.ball(control)?;
        Ok(if *small || allowance.time != Some(Duration::ZERO) { ball.len() } else { 1 })
    }

    pub fn require_member(&self, perm: &Perm, control: &Control) -> Result<()> {
        let chain = self.group.chain(control)?;
        if chain.contains(perm) {
            return Ok(());
        }
        let (level, residue) = chain.sift(perm);
        let moved = residue.support().next().unwrap_or(0);
        let base = chain.base();
        let point = base.get(level).copied().unwrap_or(moved);
        let fixed = match &base[..level] {
            [] => String::new(),
            few @ ([_] | [_, _] | [_, _, _] | [_, _, _, _]) => {
                format!(" that fixes {}", few.iter().map(|p| p + 1).format(", "))
            }
            many => format!(" that fixes the {} base points before it", many.len()),
        };
        let (point, image) = (point + 1, residue.image(point) + 1);
        let message = format!(
            "not a member of the group: sifting fails at point {point}, since no element{fixed} \
             takes it to {image}"
        );
        Err(Error::new(ErrorKind::NotAMember, message))
    }

    fn ball(&self, control: &Control) -> Result<&(ShortestWords, bool)> {
        self.ball.get(control, || {
            let (alphabet, chain) = (&self.alphabet, self.group.chain(control)?);
            let (wanted, most, small) = match u64::try_from(chain.order()) {
                Ok(..=MIDDLE_ORDER) if PlainTable::size(alphabet, chain).is_err() => {
                    (1 << 21, 1 << 22, true)
                }
                Ok(order @ ..=SMALL_ORDER) => {
                    ((16 * order.isqrt() as usize).max(20_000), 1 << 20, true)
                }
                _ => (10_000, 40_000, false),
            };
            Ok((ShortestWords::new(alphabet, &chain.base(), wanted, most, control)?, small))
        })
    }

    /// The largest tables that are in the cache, or that the effort and the `time` allow.
    fn tables(&self, time: Option<Duration>, control: &Control) -> Result<BestTable<'_>> {
        let Self { group, effort, alphabet, cache, .. } = self;
        let obtain = || {
            if !self.can_merge {
                return Ok(None);
            }
            let bits = group.order(control)?.bits();
            let sizes = |effort| TableSizes::new(effort, bits);
            let chosen = effort.within(time, |effort| sizes(effort).time(alphabet.degree()));
            let better = [Effort::Thorough, Effort::Full].into_iter();
            let better =
                better.filter(|&other| other > chosen && other <= Effort::Full.max(*effort));
            let (mut better, sizes) = (better.map(sizes), sizes(chosen));
            let build = || MergedTable::build(self.plain(control)?, sizes, control);
            let Some(cache) = cache else { return build() };
            let cached = |sizes| CachedTable::new(cache, group.generators(), sizes);
            match better.find_map(|sizes| cached(sizes).load(control)) {
                Some(merged) => Ok(Some(merged)),
                None if sizes.are_worth_caching() => cached(sizes).load_or_build(control, build),
                None => build(),
            }
        };
        match self.merged.get(control, obtain)? {
            Some(merged) => Ok(BestTable::MergedTable(merged)),
            None => self.plain(control).map(BestTable::PlainTable),
        }
    }

    pub fn plain(&self, control: &Control) -> Result<&PlainTable> {
        let build = || PlainTable::new(&self.alphabet, self.group.chain(control)?, control);
        self.plain.get(control, build)
    }
}
