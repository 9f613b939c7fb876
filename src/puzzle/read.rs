//! From text to an [`Alg`], and between algs and words in the generators.

use ahash::AHashMap;

use super::alg::{Alg, Bracket};
use super::geometry;
use super::handle::Puzzle;
use super::moves::Move;
use super::names::Names;
use crate::group::Letter;
use crate::notation::links::{self, Link};
use crate::notation::moves::{Part, Sequence, Term};
use crate::notation::vocabulary::{Base, Vocabulary};
use crate::{Error, Perm, Result, Word, limits};

/// Moves that have been read, and how they were written.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub alg: Alg,
    /// What was assumed.
    pub notes: Vec<String>,
    /// The moves in the text, and how many of them are a bare letter.
    pub written: usize,
    pub bare: usize,
}

impl Puzzle {
    /// Reads moves by the puzzle's own names and, on a cube, in WCA and SiGN notation. To hear
    /// what had to be assumed, read a [`State`](crate::State).
    ///
    /// ```
    /// let alg = cubesift::Puzzle::rubik().read_alg("RUR’U’ // the sexy move")?;
    /// assert_eq!(alg.to_string(), "R U R' U'");
    /// assert_eq!(alg.perm().order(), 6u8.into());
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn read_alg(&self, text: &str) -> Result<Alg> {
        Ok(self.reading(text)?.alg)
    }

    pub(crate) fn reading(&self, text: &str) -> Result<Reading> {
        links::read(text)
            .map_or_else(|| self.written(self.sequence(text)?), |link| self.linked(link?))
    }

    /// The moves that lead to the position which a link is about.
    fn linked(&self, link: Link) -> Result<Reading> {
        let name = link.puzzle.as_deref().unwrap_or("3x3x3");
        let size = name.split('x').next().and_then(|size| size.parse().ok());
        // A link that names no puzzle may be meant for any that is no cube.
        let fits = match self.cube_size() {
            None => size.is_none() || link.puzzle.is_none(),
            own => own == size,
        };
        if !fits {
            let message = format!("this link shows the puzzle {name}, not {}", self.name());
            let group = if name.contains(' ') { "FILE, with its definition" } else { name };
            return Err(Error::syntax(message).help(format!("add -g {group}")));
        }
        // On a cube, the sites know nothing of the generators' names.
        let sign = self.cube_size().map(|size| Vocabulary::new([], Some(size)));
        let names = sign.as_ref().unwrap_or(&self.names().usual);
        let read = |text: &str| self.written(Sequence::parse_sign(text, names)?);
        let (setup, moves) = (read(&link.setup)?, read(&link.alg)?);
        let (alg, note) = match link.is_case {
            true => (moves.alg.inverse(), "the link's moves solve a case, and this is that case"),
            false => (moves.alg, "this is the position after the link's setup and all its moves"),
        };
        let notes = [vec![note.to_owned()], setup.notes, moves.notes].concat();
        Ok(Reading { alg: setup.alg.then(&alg), notes, written: 0, bare: 0 })
    }

    fn written(&self, sequence: Sequence) -> Result<Reading> {
        let Sequence { terms, notes, written, bare } = sequence;
        let most = limits::MOVE_WORK / self.names().degree.max(1) as u64;
        limits::within(work(&terms), most, "moves on this puzzle")?;
        Ok(Reading { alg: self.resolve(&terms, &mut AHashMap::new()), notes, written, bare })
    }

    /// Reads `text` by the usual names, unless it is plainly a word in the generators. On a 4x4x4,
    /// `U2` is a half turn in `R2 U2` and in `R U2`, but the second layer in `R1 U2`.
    fn sequence(&self, text: &str) -> Result<Sequence> {
        let Names { usual, generators, lookalikes, .. } = self.names();
        let Some(generators) = generators else { return Sequence::parse(text, usual) };
        let first_used = |sequence: &Sequence, wanted: &dyn Fn(usize) -> bool| {
            let place = sequence.find_named(wanted)?;
            Some(self.move_at(place).name())
        };
        let is_ambiguous = |place: usize| self.move_at(place).is_ambiguous();
        let word = Sequence::parse(text, generators).ok();
        let ambiguous = word.as_ref().and_then(|word| first_used(word, &is_ambiguous));
        if let Some(mut word) = word.filter(|w| first_used(w, &|p| !is_ambiguous(p)).is_some()) {
            word.notes.extend(ambiguous.map(|name| {
                let stem = &name[..name.len() - 1];
                format!("every name is a generator's, so `{name}` is too; {stem} twice is {stem}^2")
            }));
            return Ok(word);
        }
        let mut sequence = Sequence::parse(text, usual)?;
        let is_lookalike = |place| lookalikes.get(place) == Some(&true) && !is_ambiguous(place);
        let note = match (ambiguous, first_used(&sequence, &is_lookalike)) {
            (Some(name), _) if first_used(&sequence, &is_ambiguous).is_none() => {
                let stem = &name[..name.len() - 1];
                Some(format!("`{name}` is {stem} twice; the generator of that name is {name}^1"))
            }
            (_, Some(name)) => {
                let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
                let power = format!("{stem}^{}", &name[stem.len()..]);
                Some(format!("`{name}` is the generator of that name; a power is written {power}"))
            }
            _ => None,
        };
        sequence.notes.extend(note);
        Ok(sequence)
    }

    /// `layers` keeps the turns of a cube that have no name of their own.
    fn resolve(&self, terms: &[Term], layers: &mut AHashMap<Base, Move>) -> Alg {
        let mut alg = Alg::default();
        for &Term { ref part, amount } in terms {
            let mut inner = |terms: &[Term]| self.resolve(terms, layers);
            match part {
                &Part::Move(Base::Named(place)) => {
                    alg.extend([self.move_at(place).with_amount(amount)]);
                }
                &Part::Move(base @ Base::Layers { face, first, last }) => {
                    let turn = layers.entry(base).or_insert_with(|| self.layers(face, first, last));
                    alg.extend([turn.with_amount(amount)]);
                }
                Part::Group(terms) => alg.push_bracket(Bracket::Group(inner(terms)), amount),
                Part::Commutator(a, b) => {
                    alg.push_bracket(Bracket::Commutator(inner(a), inner(b)), amount);
                }
                Part::Conjugate(a, b) => {
                    alg.push_bracket(Bracket::Conjugate(inner(a), inner(b)), amount);
                }
            }
        }
        alg
    }

    /// The turn of the layers `first..=last` of a cube, under its usual name.
    pub(crate) fn layers(&self, face: char, first: usize, last: usize) -> Move {
        let size = self.cube_size().unwrap_or(0);
        let perm = geometry::turn(size, face, first, last);
        let named = |perm: &Perm| {
            let Letter { generator, exponent } = self.letter_of(perm)?;
            Some((self.group().names()[generator].clone(), exponent))
        };
        let layer = |layer| named(&geometry::turn(size, face, layer, layer));
        let generators =
            named(&perm).map(|one| vec![one]).or_else(|| (first..=last).map(layer).collect());
        let name = Base::layers_name(face, first, last, size);
        Move::renaming(name, perm, self.names().powers(), generators.unwrap_or_default())
    }

    /// The generator that is `perm`, or whose inverse is.
    fn letter_of(&self, perm: &Perm) -> Option<Letter> {
        let place = |perm: &Perm| self.group().generators().iter().position(|g| g == perm);
        let found = place(perm).zip(Some(1)).or_else(|| place(&perm.inverse()).zip(Some(-1)));
        found.map(|(generator, exponent)| Letter { generator, exponent })
    }

    /// The moves of a word in this puzzle's generators.
    ///
    /// # Panics
    /// If a letter names a generator that the puzzle lacks.
    pub fn alg(&self, word: &Word) -> Alg {
        let count = self.group().generators().len();
        let one = |letter: &Letter| {
            assert!(letter.generator < count, "the puzzle has no such generator");
            self.move_at(letter.generator).with_amount(letter.exponent)
        };
        word.letters().iter().map(one).collect()
    }

    /// `alg` as a word in this puzzle's generators, if each of its moves is a power of one and it
    /// is within the [limit](limits::WORD_LETTERS).
    ///
    /// ```
    /// let rubik = cubesift::Puzzle::rubik();
    /// let word = rubik.word(&rubik.read_alg("[R, U2]")?).unwrap();
    /// assert_eq!((word.length(), rubik.alg(&word).to_string()), (6, "R U2 R' U2'".to_owned()));
    /// assert_eq!(rubik.word(&rubik.read_alg("M")?), None);
    /// # Ok::<(), cubesift::Error>(())
    /// ```
    pub fn word(&self, alg: &Alg) -> Option<Word> {
        let mut known = AHashMap::new();
        let letter = |one: Move| {
            let once = (*known.entry(one.key()).or_insert_with(|| self.letter_of(one.once())))?;
            Some(Letter { exponent: once.exponent * one.amount(), ..once })
        };
        let fits = alg.len() <= limits::WORD_LETTERS as u64;
        fits.then(|| alg.moves().map(letter).collect()).flatten()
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
