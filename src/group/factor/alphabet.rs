//! The generators as the letters of words: their orders, and which of them commute.

use ahash::AHashSet;
use itertools::Itertools;

use crate::group::{Letter, points};
use crate::{Control, Perm, Result, Word};

/// Commuting pairs are looked for only while generators² × degree is below this.
const COMMUTATION_WORK: usize = 1 << 27;

/// One generator or its inverse: the unit in which words are measured.
#[derive(Clone, Debug)]
pub struct Step {
    pub letter: Letter,
    pub perm: Perm,
    /// The place of the step that undoes this one.
    pub inverse: usize,
}

/// Generators, with what is needed to multiply and shorten words in them.
#[derive(Clone, Debug)]
pub struct Alphabet {
    /// Each generator with its inverse.
    generators: Vec<[Perm; 2]>,
    /// `None` for an order past any exponent.
    orders: Vec<Option<i64>>,
    /// A square table, or empty if there are too many generators to compare.
    commuting: Vec<bool>,
    steps: Vec<Step>,
    degree: usize,
}

impl Alphabet {
    pub fn new(generators: &[Perm]) -> Self {
        let degree = points::degree(generators);
        let commute = |(a, b): (&Perm, &Perm)| {
            (0..degree).all(|point| a.image(b.image(point)) == b.image(a.image(point)))
        };
        let commuting = match generators.len().pow(2).saturating_mul(degree) < COMMUTATION_WORK {
            true => generators.iter().cartesian_product(generators).map(commute).collect(),
            false => Vec::new(),
        };
        let orders = generators.iter().map(|g| i64::try_from(g.order()).ok()).collect();
        let generators = generators.iter().map(|g| [g.clone(), g.inverse()]).collect_vec();
        Self { steps: distinct_steps(&generators), generators, orders, commuting, degree }
    }

    /// The same letters on renumbered points: `points[i]` becomes `i`. They must include every
    /// moved point.
    pub fn on(&self, points: &Numbering) -> Self {
        let renumber = |g: &Perm| points.renumber(g).expect("every moved point has a number");
        let generators = self.generators.iter().map(|g| g.each_ref().map(renumber)).collect_vec();
        Self {
            steps: distinct_steps(&generators),
            generators,
            orders: self.orders.clone(),
            commuting: self.commuting.clone(),
            degree: points.points().len(),
        }
    }

    /// The different generators and inverses, without the identity.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn degree(&self) -> usize {
        self.degree
    }

    /// The points that some generator moves, in ascending order.
    pub fn moved_points(&self) -> Vec<usize> {
        let moved = |&point: &usize| self.steps.iter().any(|step| step.perm.image(point) != point);
        (0..self.degree).filter(moved).collect()
    }

    pub fn commute(&self, a: usize, b: usize) -> bool {
        self.commuting.get(a * self.generators.len() + b) == Some(&true)
    }

    /// Appends `letter`, merging it with an earlier power of its generator if only letters that
    /// commute with it stand between, and keeping the exponent nearest to 0.
    pub fn push(&self, letters: &mut Vec<Letter>, mut letter: Letter) {
        let generator = letter.generator;
        let mut place = letters.len();
        let obstacle =
            |l: &Letter| l.generator == generator || !self.commute(generator, l.generator);
        if let Some(earlier) = letters.iter().rposition(obstacle)
            && letters[earlier].generator == generator
            && let Some(sum) = letters[earlier].exponent.checked_add(letter.exponent)
        {
            letter.exponent = sum;
            letters.remove(earlier);
            place = earlier;
        }
        if let Some(order) = self.orders[generator]
            && letter.exponent.unsigned_abs() >= order.unsigned_abs() / 2
        {
            let rest = letter.exponent.rem_euclid(order);
            letter.exponent = if rest > order / 2 { rest - order } else { rest };
        }
        if letter.exponent != 0 {
            letters.insert(place, letter);
        }
    }

    /// The product of `letters`, shortened as by [`Self::push`].
    pub fn word(&self, letters: impl IntoIterator<Item = Letter>) -> Word {
        let letters = letters.into_iter();
        let mut reduced = Vec::with_capacity(letters.size_hint().0);
        letters.for_each(|letter| self.push(&mut reduced, letter));
        Word::from_reduced(reduced)
    }

    /// `a⁻¹ · b`.
    pub fn quotient(&self, a: &Word, b: &Word) -> Word {
        self.word(a.letters().iter().rev().map(|l| l.inverse()).chain(b.letters().iter().copied()))
    }

    /// The permutation that `word` spells.
    pub fn evaluate(&self, word: &Word, control: &Control) -> Result<Perm> {
        let mut product = Perm::identity();
        for (done, letter) in word.letters().iter().enumerate() {
            if done % 256 == 255 {
                control.check()?;
            }
            let step = &self.generators[letter.generator][usize::from(letter.exponent < 0)];
            match letter.exponent.unsigned_abs() {
                few @ ..=8 => (0..few).for_each(|_| product *= step),
                many => product *= &step.pow_with(|n| (many % n as u64) as usize),
            }
        }
        Ok(product)
    }
}

fn distinct_steps(generators: &[[Perm; 2]]) -> Vec<Step> {
    let mut steps = Vec::new();
    let mut seen = AHashSet::new();
    for (generator, [perm, inverse]) in generators.iter().enumerate() {
        if perm.is_identity() || !seen.insert(perm) {
            continue;
        }
        let step = |exponent, perm: &Perm, inverse| Step {
            letter: Letter { generator, exponent },
            perm: perm.clone(),
            inverse,
        };
        let place = steps.len();
        match seen.insert(inverse) {
            true => steps.extend([step(1, perm, place + 1), step(-1, inverse, place)]),
            false => steps.push(step(1, perm, place)),
        }
    }
    steps
}

/// Some points in a chosen order, each numbered by its place.
#[derive(Clone, Debug)]
pub struct Numbering {
    points: Vec<usize>,
    places: Vec<Option<usize>>,
}

impl Numbering {
    pub fn new(points: Vec<usize>) -> Self {
        let mut places = vec![None; points.iter().max().map_or(0, |last| last + 1)];
        points.iter().enumerate().for_each(|(place, &point)| places[point] = Some(place));
        Self { points, places }
    }

    pub fn points(&self) -> &[usize] {
        &self.points
    }

    pub fn place(&self, point: usize) -> Option<usize> {
        *self.places.get(point)?
    }

    /// `perm` as it acts on the places, if it keeps the points among themselves.
    pub fn renumber(&self, perm: &Perm) -> Option<Perm> {
        let images = self.points.iter().map(|&point| self.place(perm.image(point)));
        let images: Vec<usize> = images.collect::<Option<_>>()?;
        Some(Perm::from_fn(images.len(), |place| images[place]))
    }

    /// The reverse of [`Self::renumber`].
    pub fn restore(&self, perm: &Perm) -> Perm {
        let image = |point| self.place(point).map_or(point, |place| self.points[perm.image(place)]);
        Perm::from_fn(self.places.len(), image)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_merge_across_those_that_commute_and_take_their_least_exponents() {
        let generators = ["(1,2,3,4,5)", "(6,7,8)", "(1,6)"].map(|text| text.parse().unwrap());
        let (alphabet, mut letters) = (Alphabet::new(&generators), Vec::new());
        for (generator, exponent) in [(0, 2), (1, 1), (0, 2), (1, 2), (2, 1), (0, 1)] {
            alphabet.push(&mut letters, Letter { generator, exponent });
        }
        let names = ["a", "b", "c"].map(String::from);
        assert_eq!(Word::from_reduced(letters).text(&names), "a' c a");
        let unreduced = [1, 2].map(|exponent| Letter { generator: 0, exponent });
        assert_eq!(Word::from_reduced(unreduced.into()).text(&names), "a3");
    }
}
