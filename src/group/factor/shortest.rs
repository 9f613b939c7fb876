//! Shortest words, by meeting in the middle.
//!
//! One ball holds every element up to some length `r`, and serves as both halves of every search.
//! If `a·g` is in it for some `a` in it, then `g` has a word of at most `2r` steps, and the first
//! such `a` in order of length gives a shortest one. An element is known by its images of a base,
//! so the degree does not matter.

use super::alphabet::Alphabet;
use crate::group::ball::{Ball, Graph, Growth};
use crate::{Control, Perm, Result, Word};

/// The most base images that the ball may hold.
const CELLS: usize = 1 << 24;
/// The elements of the sphere by way of which a word is sought when no direct one is found.
const DETOURS: usize = 16;

/// The elements of a group, as their images of a base, joined by its steps.
struct CayleyGraph<'a>(&'a Alphabet);

impl Graph for CayleyGraph<'_> {
    type Cell = u32;

    fn steps(&self) -> usize {
        self.0.steps().len()
    }

    #[inline]
    fn neighbour(&self, images: &[u32], step: usize, next: &mut [u32]) {
        let perm = &self.0.steps()[step].perm;
        for (image, &point) in next.iter_mut().zip(images) {
            *image = perm.image(point as usize) as u32;
        }
    }
}

/// A shortest word for each element near the identity, in order of length.
#[derive(Debug)]
pub struct ShortestWords(Ball<u32>);

impl ShortestWords {
    /// Grows by whole spheres until it has `wanted` elements, or the next would pass `most`.
    pub fn new(
        alphabet: &Alphabet,
        base: &[usize],
        wanted: usize,
        most: usize,
        control: &Control,
    ) -> Result<Self> {
        let most = most.min(CELLS / base.len().max(1));
        let mut ball = Ball::new(base.iter().map(|&point| point as u32).collect());
        let mut branching = 1;
        loop {
            let sphere = ball.sphere().len();
            if sphere == 0
                || ball.len() >= wanted
                || ball.len() + sphere * branching > most
                || ball.grow(&CayleyGraph(alphabet), most, None, control)? == Growth::Full
            {
                return Ok(Self(ball));
            }
            branching = ball.sphere().len() / sphere;
        }
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A shortest word for the element at this place.
    pub fn word(&self, element: usize, alphabet: &Alphabet) -> Word {
        alphabet.word(self.0.path(element).into_iter().map(|step| alphabet.steps()[step].letter))
    }

    /// A shortest word for the member `perm`, if the first `tries` elements bring it into the ball.
    pub fn shortest(
        &self,
        perm: &Perm,
        tries: usize,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<Word>> {
        // The first hit lies on the sphere or has `a` = 1, for otherwise a shorter `a` would have
        // hit too. So no later hit is shorter.
        for a in 0..tries.min(self.len()) {
            if a % 4096 == 4095 {
                control.check()?;
            }
            if let Some(rest) = self.0.find_image(a, |&point| perm.image(point as usize) as u32) {
                let [a, rest] = [a, rest].map(|half| self.word(half, alphabet));
                return Ok(Some(alphabet.quotient(&a, &rest)));
            }
        }
        Ok(None)
    }

    /// About the nanoseconds that [`shortest`](Self::shortest) takes in vain: one for each image.
    pub fn cost(&self, tries: usize) -> f64 {
        (tries * self.0.row(0).len()) as f64
    }

    /// Some word for a member that is a little more than twice the radius away.
    pub fn word_by_detour(
        &self,
        perm: &Perm,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<Word>> {
        for element in (1..=DETOURS).map(|back| self.len().saturating_sub(back * back * back)) {
            let detour = self.word(element, alphabet);
            let product = &alphabet.evaluate(&detour, control)? * perm;
            if let Some(rest) = self.shortest(&product, self.len(), alphabet, control)? {
                return Ok(Some(alphabet.quotient(&detour, &rest)));
            }
        }
        Ok(None)
    }
}
