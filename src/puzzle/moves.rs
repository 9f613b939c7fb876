//! A move sequence read on one puzzle: its permutation, its text and its single moves.

use std::borrow::Cow;
use std::fmt;

use itertools::Itertools;

use super::{Names, Puzzle, geometry};
use crate::group::spell_power;
use crate::notation::moves::{Part, Sequence, Term};
use crate::notation::vocabulary::{Base, Vocabulary};
use crate::{Perm, Result, limits};

/// A sequence of moves. It prints in standard notation, so that users see what was read.
#[derive(Clone, Debug)]
pub struct Moves<'p> {
    puzzle: &'p Puzzle,
    sequence: Sequence,
    perm: Perm,
}

impl Puzzle {
    /// Reads moves by the puzzle's own names and, on a cube, in WCA and SiGN notation.
    ///
    /// ```
    /// let moves = cubesift::Puzzle::rubik().read_moves("RUR’U’ // the sexy move")?;
    /// assert_eq!(moves.to_string(), "R U R' U'");
    /// assert_eq!(moves.perm().order(), 6u8.into());
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn read_moves(&self, text: &str) -> Result<Moves<'_>> {
        let Names { usual, generators, .. } = self.names();
        let as_usual = Sequence::parse(text, usual).and_then(|sequence| self.evaluate(sequence));
        let Some(Ok(sequence)) = generators.as_ref().map(|names| Sequence::parse(text, names))
        else {
            return as_usual;
        };
        let mut moves = self.evaluate(sequence)?;
        if as_usual.is_ok_and(|other| other.perm != moves.perm) {
            let note =
                "every name is a generator's, so none is read as a half turn; write that with ^2";
            moves.sequence.notes.push(note.to_owned());
        }
        Ok(moves)
    }

    fn evaluate(&self, sequence: Sequence) -> Result<Moves<'_>> {
        let most = limits::MOVE_WORK / self.names().degree.max(1) as u64;
        limits::within(work(&sequence.terms), most, "moves on this puzzle")?;
        Ok(Moves { puzzle: self, perm: self.product(&sequence.terms), sequence })
    }

    fn product(&self, terms: &[Term]) -> Perm {
        terms.iter().fold(Perm::identity(), |product, term| {
            let once = match &term.part {
                Part::Move(base) => self.base_perm(*base),
                Part::Group(inner) => Cow::Owned(self.product(inner)),
                Part::Conjugate(a, b) => {
                    Cow::Owned(self.product(b).conjugate(&self.product(a).inverse()))
                }
                Part::Commutator(a, b) => {
                    let (a, b) = (self.product(a), self.product(b));
                    Cow::Owned(&(&a * &b) * &(&b * &a).inverse())
                }
            };
            if term.amount == 1 { product * &*once } else { product * &once.pow(term.amount) }
        })
    }

    fn move_at(&self, place: usize) -> (&str, &Perm) {
        match place.checked_sub(self.group.names().len()) {
            None => (&self.group.names()[place], &self.group.generators()[place]),
            Some(further) => (&self.moves[further].0, &self.moves[further].1),
        }
    }

    fn base_perm(&self, base: Base) -> Cow<'_, Perm> {
        match base {
            Base::Named(place) => Cow::Borrowed(self.move_at(place).1),
            Base::Layers { face, first, last } => {
                Cow::Owned(geometry::turn(self.cube_size().unwrap_or(0), face, first, last))
            }
        }
    }

    /// One move with its amount, in a spelling that none of the `taken` names has.
    fn spell(&self, base: Base, amount: i64, taken: &Vocabulary) -> String {
        let name = match base {
            Base::Named(place) => self.move_at(place).0.to_owned(),
            Base::Layers { face, first, last } => {
                Base::layers_name(face, first, last, self.cube_size().unwrap_or(0))
            }
        };
        spell_power(&name, amount, |longer| taken.contains(longer))
    }
}

impl Moves<'_> {
    /// The product of the moves.
    pub fn perm(&self) -> &Perm {
        &self.perm
    }

    /// What was assumed in reading them.
    pub fn notes(&self) -> &[String] {
        &self.sequence.notes
    }

    /// The number of single moves, with every bracket written out; at most `u64::MAX`.
    pub fn count(&self) -> u64 {
        count(&self.sequence.terms)
    }

    /// The moves in the text, and how many of them are a bare letter.
    pub(crate) fn written_and_bare(&self) -> (usize, usize) {
        (self.sequence.written, self.sequence.bare)
    }

    fn expanded(&self) -> Result<impl Iterator<Item = (Base, i64)>> {
        limits::within(self.count(), limits::WORD_LETTERS as u64, "moves written out")?;
        Ok(expand(&self.sequence.terms).into_iter())
    }

    /// The single moves as names with exponents, with every bracket written out.
    pub fn letters(&self) -> Result<Vec<(String, i64)>> {
        Ok(self
            .expanded()?
            .map(|(base, amount)| (self.puzzle.spell(base, 1, &self.puzzle.names().usual), amount))
            .collect())
    }

    /// The single moves as text with their permutations, with every bracket written out.
    pub fn steps(&self) -> Result<impl Iterator<Item = (String, Perm)>> {
        Ok(self.expanded()?.map(|(base, amount)| {
            (
                self.puzzle.spell(base, amount, &self.puzzle.names().usual),
                self.puzzle.base_perm(base).pow(amount),
            )
        }))
    }

    fn text(&self, terms: &[Term], taken: &Vocabulary) -> String {
        let text = |terms: &[Term]| self.text(terms, taken);
        let of_term = |&Term { ref part, amount }: &Term| {
            let bracket = match part {
                Part::Move(base) => return self.puzzle.spell(*base, amount, taken),
                Part::Group(inner) => format!("({})", text(inner)),
                Part::Commutator(a, b) => format!("[{}, {}]", text(a), text(b)),
                Part::Conjugate(a, b) => format!("[{}: {}]", text(a), text(b)),
            };
            spell_power(&bracket, amount, |_| false)
        };
        let mut texts = terms.iter().map(of_term).collect_vec();
        for (text, [before, term]) in texts.iter_mut().skip(1).zip(terms.array_windows()) {
            // After a bracket, `x3` would read back as a repeat.
            let is_repeat = !matches!(before.part, Part::Move(_)) && term.amount > 2;
            if is_repeat && *text == format!("x{}", term.amount) {
                text.insert(1, '^');
            }
        }
        texts.join(" ")
    }
}

impl fmt::Display for Moves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Names { usual, generators, .. } = self.puzzle.names();
        let text = self.text(&self.sequence.terms, usual);
        // On a large cube, half turns alone would read back as the generators `U2`, `R2` and `F2`.
        match generators.as_ref().filter(|names| Sequence::parse(&text, names).is_ok()) {
            Some(names) => f.write_str(&self.text(&self.sequence.terms, names)),
            None => f.write_str(&text),
        }
    }
}

/// The time that multiplying out takes, in products. Repeats cost nothing, since they are powers.
fn work(terms: &[Term]) -> u64 {
    let of_term = |term: &Term| match &term.part {
        Part::Move(Base::Named(_)) if matches!(term.amount, -1 | 1 | 2) => 1,
        Part::Move(_) => 8,
        Part::Group(inner) => 8 + work(inner),
        Part::Conjugate(a, b) | Part::Commutator(a, b) => 8 + work(a) + work(b),
    };
    terms.iter().map(of_term).sum()
}

fn count(terms: &[Term]) -> u64 {
    let of_term = |term: &Term| {
        let once = match &term.part {
            Part::Move(_) => return 1,
            Part::Group(inner) => count(inner),
            Part::Conjugate(a, b) => count(a).saturating_mul(2).saturating_add(count(b)),
            Part::Commutator(a, b) => count(a).saturating_add(count(b)).saturating_mul(2),
        };
        once.saturating_mul(term.amount.unsigned_abs())
    };
    terms.iter().map(of_term).fold(0, u64::saturating_add)
}

fn expand(terms: &[Term]) -> Vec<(Base, i64)> {
    let inverse = |moves: &[(Base, i64)]| -> Vec<_> {
        moves.iter().rev().map(|&(base, amount)| (base, -amount)).collect()
    };
    let of_term = |term: &Term| {
        let once = match &term.part {
            Part::Move(base) => return vec![(*base, term.amount)],
            _ if term.amount == 0 => return Vec::new(),
            Part::Group(inner) => expand(inner),
            Part::Conjugate(a, b) => {
                let a = expand(a);
                [&a[..], &expand(b), &inverse(&a)].concat()
            }
            Part::Commutator(a, b) => {
                let (a, b) = (expand(a), expand(b));
                [&a[..], &b, &inverse(&a), &inverse(&b)].concat()
            }
        };
        let once = if term.amount < 0 { inverse(&once) } else { once };
        once.repeat(term.amount.unsigned_abs() as usize)
    };
    terms.iter().flat_map(of_term).collect()
}
