//! Minkwitz's algorithm: a stabiliser chain whose coset representatives are short words.
//!
//! The base is 0, 1, 2, ... The table has an entry (`b`, `p`) for each point `p` to which the
//! elements that fix everything before `b` can take `b`. The entry is a word that fixes everything
//! before `b` and takes `p` back to `b`. Multiplying an element by one entry a level, which is
//! called sifting, reduces it to the identity, and so spells its inverse.
//!
//! Schreier–Sims fills such a table too, but its words double in length at each level. Minkwitz
//! sifts many short words, keeps the shorter whenever two compete for a place, and drops what has
//! grown past a limit, which rises only until the table is full. The product of the levels' sizes
//! never exceeds the group's order, and the table is full exactly when it equals it.
//!
//! The source is T. Minkwitz, "An algorithm for solving the factorization problem in permutation
//! groups", Journal of Symbolic Computation 26 (1998).

use std::collections::BTreeMap;

use itertools::Itertools;
use num_bigint::BigUint;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::alphabet::Alphabet;
use super::slp::PermWithWord;
use crate::{Control, Error, Perm, Result, limits};

/// Work is counted in points multiplied; a product costs this many more for its word.
const PRODUCT_OVERHEAD: u64 = 200;
/// After this much work, a full table is good enough.
const POLISHING_WORK: u64 = 1 << 30;
/// After this much work, a table that is not full is given up.
const MOST_WORK: u64 = 4 << 30;
/// How many of a level's shortest entries are multiplied with the others.
const PARTNERS: usize = 12;

/// The entries, by base point and by the point that they take there.
#[derive(Debug)]
pub struct Table {
    levels: Vec<BTreeMap<usize, PermWithWord>>,
}

impl Table {
    /// The entry that takes `point` to `base`.
    pub fn entry(&self, base: usize, point: usize) -> Option<&PermWithWord> {
        self.levels.get(base)?.get(&point)
    }

    /// The entries of one level, without the identity.
    pub fn level(&self, base: usize) -> impl Iterator<Item = &PermWithWord> {
        self.levels[base].values()
    }

    /// The size of each point's orbit under the elements that fix all earlier points.
    pub fn orbit_sizes(&self) -> impl Iterator<Item = usize> {
        self.levels.iter().map(|level| level.len() + 1)
    }

    /// The entries that reduce `perm` to the identity, each after its base point. They stop short
    /// of that if `perm` is no member.
    pub fn sift(&self, perm: &Perm) -> impl Iterator<Item = (usize, &PermWithWord)> {
        let (mut residue, mut base) = (perm.clone(), 0);
        std::iter::from_fn(move || {
            base = self.first_moved(&residue, base)?;
            let entry = self.entry(base, residue.image(base))?;
            residue *= &entry.perm;
            Some((base, entry))
        })
    }

    fn first_moved(&self, perm: &Perm, from: usize) -> Option<usize> {
        (from..self.levels.len()).find(|&point| perm.image(point) != point)
    }
}

fn refusal() -> Error {
    Error::limit("no table of short enough words was found for this group")
        .help("generators that move fewer points make it easier")
}

/// A table being filled.
pub struct Builder<'a> {
    table: Table,
    alphabet: &'a Alphabet,
    control: &'a Control,
    /// Longer words are not sifted further.
    limit: u64,
    /// The places whose entries are new since the last round.
    fresh: Vec<(usize, usize)>,
    work: u64,
    rng: ChaCha8Rng,
}

impl<'a> Builder<'a> {
    pub fn new(alphabet: &'a Alphabet, control: &'a Control) -> Self {
        let table = Table { levels: vec![BTreeMap::new(); alphabet.degree()] };
        let rng = ChaCha8Rng::seed_from_u64(0);
        Self { table, alphabet, control, limit: u64::MAX, fresh: Vec::new(), work: 0, rng }
    }

    /// The same builder, which drops words of more than `limit` steps.
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit, ..self }
    }

    /// The table so far.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Whether a word of this length would be kept for taking `point` to `base`.
    pub fn wants(&self, base: usize, point: usize, length: u64) -> bool {
        point != base && self.table.entry(base, point).is_none_or(|entry| length < entry.length())
    }

    /// Sifts `element`, leaving it in each place where it is the shortest word yet. What goes on
    /// to the next level is the quotient of the two that competed.
    pub fn offer(&mut self, mut element: PermWithWord) -> Result<()> {
        self.control.check()?;
        let mut from = 0;
        while let Some(base) = self.table.first_moved(&element.perm, from) {
            if element.length() > self.limit || element.word.letters() > limits::WORD_LETTERS {
                break;
            }
            self.work += self.alphabet.degree() as u64 + PRODUCT_OVERHEAD;
            let point = element.perm.image(base);
            let quotient = self.table.entry(base, point).map(|e| element.then(e, self.alphabet));
            if self.wants(base, point, element.length()) {
                let inverse = element.inverse();
                self.keep(base, inverse.perm.image(base), element);
                self.keep(base, point, inverse);
            }
            let Some(quotient) = quotient else { break };
            (element, from) = (quotient, base + 1);
        }
        if self.work > MOST_WORK { Err(refusal()) } else { Ok(()) }
    }

    fn keep(&mut self, base: usize, point: usize, entry: PermWithWord) {
        if self.wants(base, point, entry.length()) {
            self.table.levels[base].insert(point, entry);
            self.fresh.push((base, point));
        }
    }

    /// Fills the table of a group with `order` elements.
    pub fn fill(mut self, order: &BigUint) -> Result<Table> {
        let steps = self.alphabet.steps().iter().map(PermWithWord::from).collect_vec();
        steps.iter().try_for_each(|step| self.offer(step.clone()))?;
        self.limit = 8;
        loop {
            let entries = || self.table.levels.iter().flat_map(BTreeMap::values);
            let (size, longest) = (entries().count(), entries().map(PermWithWord::length).max());
            let full = self.table.orbit_sizes().map(BigUint::from).product::<BigUint>() == *order;
            if full && (longest.unwrap_or(0) < self.limit || self.work > POLISHING_WORK) {
                return Ok(self.table);
            }
            if !full && self.typical_letters() > limits::WORD_LETTERS {
                return Err(refusal());
            }
            let fresh = std::mem::take(&mut self.fresh);
            self.offer_random_words(&steps, size + 16)?;
            self.offer_conjugates(&steps, fresh)?;
            (0..self.alphabet.degree()).rev().try_for_each(|base| self.improve(base))?;
            // While a round still finds much, longer words would only be replaced again.
            let rise = if self.fresh.len() > size / 8 { self.limit / 4 } else { self.limit };
            self.limit = self.limit.saturating_add(rise);
        }
    }

    /// The mean letters of an element's word, counting only the entries within the limit.
    fn typical_letters(&self) -> usize {
        let mean = |level: &BTreeMap<usize, PermWithWord>| {
            let kept = level.values().filter(|entry| entry.length() <= self.limit);
            kept.map(|entry| entry.word.letters()).sum::<usize>() / (level.len() + 1)
        };
        self.table.levels.iter().map(mean).sum()
    }

    /// Offers the prefixes of random walks.
    fn offer_random_words(&mut self, steps: &[PermWithWord], count: usize) -> Result<()> {
        let mut word = PermWithWord::identity();
        let longest = (self.limit / 3).min(4 * self.alphabet.degree() as u64);
        for step in std::iter::repeat_n(steps, count.min(2000)) {
            if word.length() >= longest {
                word = PermWithWord::identity();
            }
            let Some(step) = step.choose(&mut self.rng) else { break };
            word = word.then(step, self.alphabet);
            self.offer(word.clone())?;
        }
        Ok(())
    }

    /// An entry of a late level moves few points, and so do its conjugates.
    fn offer_conjugates(
        &mut self,
        steps: &[PermWithWord],
        places: Vec<(usize, usize)>,
    ) -> Result<()> {
        for (base, point) in places.into_iter().sorted().dedup() {
            let entry = self.table.levels[base][&point].clone();
            if entry.length() > self.limit {
                continue;
            }
            let support = entry.perm.support().collect_vec();
            self.work += (support.len() * steps.len()) as u64;
            for step in steps {
                let renamed = |&point: &usize| step.perm.image(point);
                let first = *support.iter().min_by_key(|p| renamed(p)).expect("an entry moves");
                let image = renamed(&entry.perm.image(first));
                if self.wants(renamed(&first), image, entry.length() + 2) {
                    self.offer(entry.conjugate(step, self.alphabet))?;
                }
            }
        }
        Ok(())
    }

    /// Offers products of a level's entries. Some reach new points of its orbit; the others sift
    /// on as Schreier generators of the next level.
    fn improve(&mut self, base: usize) -> Result<()> {
        if self.table.levels[base].is_empty() {
            return Ok(());
        }
        let entries =
            self.table.level(base).cloned().sorted_by_key(PermWithWord::length).collect_vec();
        let later = self.table.levels[base + 1..].iter().flat_map(BTreeMap::values);
        let later = later.take(4 * entries.len()).k_smallest_by_key(PARTNERS, |e| e.length());
        let partners = entries.iter().take(PARTNERS).chain(later).cloned().collect_vec();
        for entry in &entries {
            let chosen = self.rng.random_range(0..partners.len());
            let any = &entries[self.rng.random_range(0..entries.len())];
            let inverse = entry.inverse();
            self.work += self.alphabet.degree() as u64 + PRODUCT_OVERHEAD;
            for (place, partner) in [any].into_iter().chain(&partners).enumerate() {
                let length = entry.length().saturating_add(partner.length());
                let point = partner.perm.image(inverse.perm.image(base));
                let sampled = place == 0 || place == chosen + 1;
                if length <= self.limit && (sampled || self.wants(base, point, length)) {
                    self.offer(inverse.then(partner, self.alphabet))?;
                }
            }
        }
        Ok(())
    }
}
