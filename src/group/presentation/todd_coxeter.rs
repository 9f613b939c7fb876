//! Todd–Coxeter enumeration of the cosets of the trivial subgroup, by the strategy of Haselgrove,
//! Leech and Trotter with lookahead (Holt, Eick and O'Brien, chapter 5).
//!
//! Each relator is traced from each coset, with new cosets wherever the table has a gap. It must
//! come back to its start. If it ends elsewhere, the two cosets are one, and are merged.

use crate::{Control, Result, Word};

const GAP: u32 = u32::MAX;

/// The table's columns that spell `word`: twice a generator's number, and one more for its inverse.
pub fn columns(word: &Word) -> Vec<usize> {
    let steps = word.letters().iter().flat_map(|letter| {
        let column = 2 * letter.generator + usize::from(letter.exponent < 0);
        std::iter::repeat_n(column, letter.exponent.unsigned_abs() as usize)
    });
    steps.collect()
}

struct Table {
    width: usize,
    entries: Vec<u32>,
    /// Each coset itself, or an earlier one that it was merged with.
    parents: Vec<u32>,
}

/// For each generator, where it takes each element of the group; the identity is 0. Gives up at
/// `most` cosets at once, or after so many `steps`.
pub fn enumerate(
    generators: usize,
    relators: &[Vec<usize>],
    most: usize,
    mut steps: u64,
    control: &Control,
) -> Result<Option<Vec<Vec<u32>>>> {
    let width = 2 * generators;
    let mut table = Table { width, entries: vec![GAP; width], parents: vec![0] };
    let cost = relators.iter().map(|relator| relator.len() as u64).sum::<u64>() + width as u64;
    let mut coset = 0;
    while (coset as usize) < table.parents.len() {
        control.check()?;
        let Some(left) = steps.checked_sub(cost) else { return Ok(None) };
        steps = left;
        table.trace_all(coset, relators, true);
        for column in 0..width {
            if table.is_live(coset) && table.get(coset, column) == GAP {
                table.define(coset, column);
            }
        }
        coset += 1;
        if table.parents.len() > most {
            for later in coset..table.parents.len() as u32 {
                control.check()?;
                let Some(left) = steps.checked_sub(cost) else { return Ok(None) };
                steps = left;
                table.trace_all(later, relators, false);
            }
            coset = table.compact(coset);
            if table.parents.len() > most - most / 4 {
                return Ok(None);
            }
        }
    }
    table.compact(0);
    let column =
        |generator| table.entries.iter().skip(2 * generator).step_by(width).copied().collect();
    Ok(Some((0..generators).map(column).collect()))
}

impl Table {
    fn get(&self, coset: u32, column: usize) -> u32 {
        self.entries[coset as usize * self.width + column]
    }

    fn set(&mut self, coset: u32, column: usize, value: u32) {
        self.entries[coset as usize * self.width + column] = value;
    }

    fn link(&mut self, from: u32, column: usize, to: u32) {
        self.set(from, column, to);
        self.set(to, column ^ 1, from);
    }

    fn is_live(&self, coset: u32) -> bool {
        self.parents[coset as usize] == coset
    }

    fn define(&mut self, from: u32, column: usize) {
        let new = self.parents.len() as u32;
        self.parents.push(new);
        self.entries.resize(self.entries.len() + self.width, GAP);
        self.link(from, column, new);
    }

    fn trace_all(&mut self, coset: u32, relators: &[Vec<usize>], fills: bool) {
        for relator in relators {
            if self.is_live(coset) {
                self.trace(coset, relator, fills);
            }
        }
    }

    /// Follows `relator` from both ends. A gap of one step is a deduction.
    fn trace(&mut self, coset: u32, mut relator: &[usize], fills: bool) {
        let (mut front, mut back) = (coset, coset);
        loop {
            while let [first, rest @ ..] = relator
                && self.get(front, *first) != GAP
            {
                (front, relator) = (self.get(front, *first), rest);
            }
            while let [rest @ .., last] = relator
                && self.get(back, last ^ 1) != GAP
            {
                (back, relator) = (self.get(back, last ^ 1), rest);
            }
            match *relator {
                [] => return self.identify(front, back),
                [only] => return self.link(front, only, back),
                [first, ..] if fills => self.define(front, first),
                _ => return,
            }
        }
    }

    fn root(&mut self, mut coset: u32) -> u32 {
        while !self.is_live(coset) {
            let above = self.parents[self.parents[coset as usize] as usize];
            self.parents[coset as usize] = above;
            coset = above;
        }
        coset
    }

    fn merge(&mut self, a: u32, b: u32, dead: &mut Vec<u32>) {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            self.parents[a.max(b) as usize] = a.min(b);
            dead.push(a.max(b));
        }
    }

    /// Merges two cosets, and all that this forces.
    fn identify(&mut self, a: u32, b: u32) {
        let (mut dead, mut next) = (Vec::new(), 0);
        self.merge(a, b, &mut dead);
        while let Some(&coset) = dead.get(next) {
            next += 1;
            for column in 0..self.width {
                let target = self.get(coset, column);
                if target == GAP {
                    continue;
                }
                self.set(target, column ^ 1, GAP);
                let (from, to) = (self.root(coset), self.root(target));
                match (self.get(from, column), self.get(to, column ^ 1)) {
                    (GAP, GAP) => self.link(from, column, to),
                    (GAP, other) => self.merge(from, other, &mut dead),
                    (other, _) => self.merge(to, other, &mut dead),
                }
            }
        }
    }

    /// Drops the dead cosets. Gives the number of live ones before `mark`.
    fn compact(&mut self, mark: u32) -> u32 {
        let live: Vec<u32> =
            (0..self.parents.len() as u32).filter(|&coset| self.is_live(coset)).collect();
        live.iter().zip(0..).for_each(|(&old, new)| self.parents[old as usize] = new);
        for (&old, new) in live.iter().zip(0..) {
            for column in 0..self.width {
                let target = self.parents.get(self.get(old, column) as usize);
                self.set(new, column, target.copied().unwrap_or(GAP));
            }
        }
        self.entries.truncate(live.len() * self.width);
        self.parents = (0..live.len() as u32).collect();
        live.partition_point(|&coset| coset < mark) as u32
    }
}
