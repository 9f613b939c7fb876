//! Words in a group's generators.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::Perm;

/// A power of one generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Letter {
    /// The generator's place in the group's list.
    pub generator: usize,
    /// Never 0 in a word.
    pub exponent: i64,
}

impl Letter {
    /// The letter that undoes this one.
    #[must_use]
    pub fn inverse(self) -> Self {
        Self { exponent: self.exponent.saturating_neg(), ..self }
    }
}

/// A freely reduced product of powers of generators, read left to right.
///
/// ```
/// use cubesift::{Puzzle, Word, group::Letter};
/// let group = Puzzle::pocket().group();
/// let letters = [(0, 1), (1, 1), (1, 1), (0, -1)];
/// let word = Word::from_iter(letters.map(|(generator, exponent)| Letter { generator, exponent }));
/// assert_eq!((word.text(group.names()).as_str(), word.length()), ("U R2 U'", 4));
/// assert_eq!(word.evaluate(group.generators()).order(), 2u8.into());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Word(Vec<Letter>);

impl Word {
    /// The word of these letters, whose memory is kept if no two neighbours merge.
    pub(crate) fn from_reduced(letters: Vec<Letter>) -> Self {
        match letters.windows(2).all(|pair| pair[0].generator != pair[1].generator) {
            true => Self(letters),
            false => letters.into_iter().collect(),
        }
    }

    /// The letters. Neighbours have different generators.
    pub fn letters(&self) -> &[Letter] {
        &self.0
    }

    /// Appends a letter, merging it with the last if they have the same generator.
    pub fn push(&mut self, mut letter: Letter) {
        if let Some(last) = self.0.last().filter(|last| last.generator == letter.generator)
            && let Some(sum) = last.exponent.checked_add(letter.exponent)
        {
            letter.exponent = sum;
            self.0.pop();
        }
        if letter.exponent != 0 {
            self.0.push(letter);
        }
    }

    /// The number of generator steps: the sum of the exponents' sizes.
    pub fn length(&self) -> u64 {
        self.0.iter().map(|letter| letter.exponent.unsigned_abs()).fold(0, u64::saturating_add)
    }

    /// The word that undoes this one.
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.0.iter().rev().map(|letter| letter.inverse()).collect()
    }

    /// The word `count` times in a row.
    pub(crate) fn repeated(&self, count: usize) -> Self {
        match self.0[..] {
            [letter] => {
                Self::from_iter([Letter { exponent: letter.exponent * count as i64, ..letter }])
            }
            _ => std::iter::repeat_n(&self.0, count).flatten().copied().collect(),
        }
    }

    /// The word as books write relators: `a^2 b^-1`, or `(a b)^5` if it repeats.
    pub(crate) fn relator_text(&self, names: &[String]) -> String {
        let length = self.0.len();
        let repeats = |&period: &usize| {
            length.is_multiple_of(period) && self.0[period..] == self.0[..length - period]
        };
        let Some(period) = (1..=length).find(repeats) else { return "1".to_owned() };
        let spell = |letter: &Letter| match letter.exponent {
            1 => names[letter.generator].clone(),
            exponent => format!("{}^{exponent}", names[letter.generator]),
        };
        let text = self.0[..period].iter().map(spell).join(" ");
        if period == length { text } else { format!("({text})^{}", length / period) }
    }

    /// The product of the letters.
    ///
    /// # Panics
    /// If a letter names a generator past the end of `generators`.
    pub fn evaluate(&self, generators: &[Perm]) -> Perm {
        let powers = self.0.iter().map(|letter| generators[letter.generator].pow(letter.exponent));
        powers.fold(Perm::identity(), |product, power| product * &power)
    }

    /// The word as cubers write it (`R U2 F'`). A name that ends in a digit takes its exponent
    /// after a caret (`g1^2`), so that the text reads back unambiguously. So does a word such
    /// as `R2^1 U2^-1` in the layers of a large cube, which would pass for half turns.
    ///
    /// # Panics
    /// If a letter names a generator past the end of `names`.
    pub fn text(&self, names: &[String]) -> String {
        let is_unclear = self.0.iter().all(|l| passes_for_half_turn(&names[l.generator], names));
        let spell = |letter: &Letter| {
            let name = &names[letter.generator];
            if is_unclear {
                return format!("{name}^{}", letter.exponent);
            }
            spell_power(name, letter.exponent, |longer| names.iter().any(|name| name == longer))
        };
        self.0.iter().map(spell).join(" ")
    }
}

/// Whether `name` is the second of a numbered row of `names` that cubers would take for a half
/// turn: `R2` beside `R1`.
pub(crate) fn passes_for_half_turn(name: &str, names: &[String]) -> bool {
    matches!(name.as_bytes(), &[face, b'2'] if b"URFDLB".contains(&face)
        && names.iter().any(|first| first.as_bytes() == [face, b'1']))
}

/// A power of a move as cubers write it: `R`, `R'`, `R2`. It takes a caret where a count would
/// run into the name, or make another that `is_name`.
pub(crate) fn spell_power(name: &str, exponent: i64, is_name: impl Fn(&str) -> bool) -> String {
    let (count, prime) = (exponent.unsigned_abs(), if exponent < 0 { "'" } else { "" });
    if count == 1 {
        return format!("{name}{prime}");
    }
    let counted = format!("{name}{count}");
    match name.ends_with(|c: char| c.is_ascii_digit()) || is_name(&counted) {
        true => format!("{name}^{exponent}"),
        false => counted + prime,
    }
}

impl FromIterator<Letter> for Word {
    fn from_iter<I: IntoIterator<Item = Letter>>(letters: I) -> Self {
        let mut word = Self::default();
        letters.into_iter().for_each(|letter| word.push(letter));
        word
    }
}
