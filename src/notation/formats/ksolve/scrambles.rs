//! Scramble files for ksolve and twsearch, which hold states of a puzzle that is defined elsewhere.

use itertools::Itertools;

use super::blocks::Block;
use crate::notation::formats::definition::Given;
use crate::notation::formats::orbits::{self, Orbit};
use crate::notation::formats::rows::{at, rows, words};
use crate::notation::text::Folded;
use crate::{Error, Result, limits};

const HEADS: [&str; 4] = ["Scramble", "ScrambleState", "StartState", "ScrambleAlg"];

pub fn recognises(text: &str) -> bool {
    let is_head = |row: &str| words(row).next().is_some_and(|word| HEADS.contains(&word));
    // `Scramble R U` may be a label before moves.
    rows(text).take(10).any(is_head)
        && (text.contains("ScrambleAlg") || rows(text).nth(2).is_some())
}

pub fn read(source: &Folded<'_>, orbits: &[Orbit]) -> Result<Vec<(String, Given)>> {
    let (mut rows, mut states) = (rows(&source.text), Vec::new());
    while let Some(row) = rows.next() {
        let (kind, name) = (words(row).next().unwrap_or_default(), words(row).skip(1).join(" "));
        if !HEADS.contains(&kind) {
            let error = Error::syntax("expected the start of a scramble");
            let help = "that is `Scramble NAME`, `ScrambleState NAME` or `ScrambleAlg NAME`";
            return Err(at(source, row, error.help(help)));
        }
        let given = if kind == "ScrambleAlg" {
            let mut moves = rows.by_ref().take_while_inclusive(|&row| row != "End").collect_vec();
            let unended = || at(source, row, Error::syntax("this block has no `End`"));
            moves.pop().filter(|&last| last == "End").ok_or_else(unended)?;
            Given::Moves(moves.join(" "))
        } else {
            let block = Block::read(source, row, &mut rows, orbits)?;
            let first = usize::from(kind == "Scramble");
            Given::Colours(orbits::colours(orbits, |orbit| block.shown(orbit, first))?)
        };
        states.push((name, given));
        limits::check_total(states.len() * orbits::degree(orbits))?;
    }
    Ok(states)
}
