//! The blocks of a ksolve definition: states and moves.
//!
//! A block names sets. Each is followed by the piece in each place, and perhaps by orientations.

use ahash::AHashMap;
use itertools::Itertools;

use crate::notation::formats::orbits::{self, ANY_PIECE, Change, Orbit, Shown};
use crate::notation::formats::rows::{at, number, words};
use crate::notation::text::Folded;
use crate::{Error, Perm, Result};

/// How a block is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// `Move`: pieces count from 1, and a twist stands at the place that its piece leaves.
    Ksolve,
    /// `MoveTransformation`: pieces count from 0, and a twist stands where its piece arrives.
    Twsearch,
}

pub struct Block<'a> {
    source: &'a Folded<'a>,
    /// The entries of each set, by its name as the block has it.
    sets: AHashMap<&'a str, Vec<&'a str>>,
}

impl<'a> Block<'a> {
    /// Reads the rows between the `head` of a block and its `End`.
    pub fn read(
        source: &'a Folded<'a>,
        head: &str,
        rows: &mut impl Iterator<Item = &'a str>,
        orbits: &[Orbit],
    ) -> Result<Self> {
        let (mut sets, mut current) = (AHashMap::<_, Vec<_>>::new(), None);
        let fault = |part, message: String| at(source, part, Error::syntax(message));
        for row in rows {
            let mut words = words(row).peekable();
            if let Some(name) = words.next_if(|word| orbits.iter().any(|orbit| orbit.name == *word))
            {
                if sets.insert(name, Vec::new()).is_some() {
                    return Err(fault(name, format!("this block has `{name}` twice")));
                }
                current = Some(name);
            } else if row == "End" {
                return Ok(Self { source, sets });
            } else if !row.starts_with(|c: char| c.is_ascii_digit() || c == '?') {
                let known = orbits.iter().take(12).map(|orbit| &orbit.name).join(", ");
                let error = fault(row, "expected the name of a set, or `End`".to_owned());
                return Err(error.help(format!("the sets are {known}")));
            }
            match current.and_then(|name| sets.get_mut(name)) {
                Some(entries) => entries.extend(words),
                None => return Err(fault(row, "these numbers follow no name of a set".to_owned())),
            }
        }
        Err(at(
            source,
            head,
            Error::syntax("this block has no `End`").help("it may have been cut short"),
        ))
    }

    /// The pieces and the orientations, if any, that the block gives for `orbit`.
    fn entries(&self, orbit: &Orbit) -> Result<Option<(&[&'a str], &[&'a str])>> {
        let Some((name, entries)) = self.sets.get_key_value(&*orbit.name) else { return Ok(None) };
        let (found, pieces) = (entries.len(), orbit.pieces);
        if found != pieces && found != 2 * pieces {
            let error = Error::syntax(format!("`{name}` has {found} numbers for {pieces} pieces"))
                .help("give a row of pieces, and perhaps a row of their orientations");
            return Err(at(self.source, name, error));
        }
        Ok(Some(entries.split_at(pieces)))
    }

    /// What the block shows of `orbit`, if it is a state whose pieces count from `first`. A `?`
    /// hides a piece or an orientation.
    pub fn shown(&self, orbit: &Orbit, first: usize) -> Result<Option<Shown>> {
        let Some((pieces, turns)) = self.entries(orbit)? else { return Ok(None) };
        let number = |word: &str| (word != "?").then(|| number(self.source, word)).transpose();
        let piece = |word: &&str| Ok(number(word)?.map_or(ANY_PIECE, |n| n.wrapping_sub(first)));
        let is_hidden = |word: &&str| *word == "?" && orbit.orientations > 1;
        Ok(Some(Shown {
            pieces: pieces.iter().map(piece).collect::<Result<_>>()?,
            turns: turns
                .iter()
                .map(|word| Ok(number(word)?.unwrap_or(0)))
                .collect::<Result<_>>()?,
            moduli: turns.iter().map(|word| usize::from(is_hidden(word))).collect(),
        }))
    }

    /// Takes the block as a move.
    pub fn permutation(&self, orbits: &[Orbit], style: Style) -> Result<Perm> {
        let first = usize::from(style == Style::Ksolve);
        orbits::permutation(orbits, |orbit| {
            let Some((pieces, turns)) = self.entries(orbit)? else { return Ok(None) };
            let place = |word: &&str| number(self.source, word).map(|n| n.wrapping_sub(first));
            let sources: Vec<_> = pieces.iter().map(place).try_collect()?;
            if !orbit.is_permuted_by(&sources) {
                let (name, last) = (&orbit.name, orbit.pieces - 1 + first);
                let message =
                    format!("this row of `{name}` must hold each of {first} to {last} once");
                return Err(at(self.source, pieces[0], Error::syntax(message)));
            }
            let twist = |(place, &source): (usize, &usize)| {
                let word = turns.get(if style == Style::Ksolve { source } else { place });
                let twist = word.map_or(Ok(0), |word| number(self.source, word));
                twist.map(|twist| (twist % orbit.orientations) as i64)
            };
            let twists = sources.iter().enumerate().map(twist).try_collect()?;
            Ok(Some(Change { sources, twists }))
        })
    }
}
