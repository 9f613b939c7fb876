//! Shortest words, by meeting in the middle.
//!
//! The ball holds every element up to some length `r`. If `a·g` is in it for some `a` in it, then
//! `g` has a word of at most `2r` steps, and the first such `a` in order of length gives a shortest
//! one. An element is known by its images of a base, so the degree does not matter.

use super::alphabet::Alphabet;
use crate::{Control, Perm, Result, Word};

/// The most base images that a ball may hold.
const CELLS: usize = 1 << 24;
/// The elements of the rim by way of which a word is sought when no direct one is found.
const DETOURS: usize = 16;
const VACANT: u32 = u32::MAX;

/// The elements within some distance of the identity, in order of length.
#[derive(Debug)]
pub struct Ball {
    width: usize,
    /// Each element's images of the base.
    images: Vec<u32>,
    /// The element that each is one step on from, and that step.
    origins: Vec<(u32, u32)>,
    /// An open hash table: a tag from the hash, and the element.
    slots: Vec<(u32, u32)>,
}

fn hash(images: impl Iterator<Item = u32>) -> u64 {
    let folded =
        images.fold(0u64, |hash, image| hash.rotate_left(7).wrapping_mul(9) ^ u64::from(image));
    (folded ^ folded >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Ball {
    /// Grows by whole layers until it has `wanted` elements, or the next would pass `most`.
    pub fn new(
        alphabet: &Alphabet,
        base: &[usize],
        wanted: usize,
        most: usize,
        control: &Control,
    ) -> Result<Self> {
        let (width, most) = (base.len(), most.min(CELLS / base.len().max(1)));
        let images = base.iter().map(|&point| point as u32).collect();
        let mut ball = Self { width, images, origins: vec![(0, 0)], slots: Vec::new() };
        ball.rehash();
        let (mut layer, mut growth) = (0..1, 1);
        while !layer.is_empty() && layer.end < wanted && layer.end + layer.len() * growth <= most {
            for parent in layer.clone() {
                if parent % 256 == 0 {
                    control.check()?;
                }
                for (index, step) in alphabet.steps().iter().enumerate() {
                    ball.add(parent, index, &step.perm);
                }
                if ball.len() > most {
                    ball.origins.truncate(layer.end);
                    ball.rehash();
                    return Ok(ball);
                }
            }
            growth = (ball.len() - layer.end) / layer.len();
            layer = layer.end..ball.len();
        }
        Ok(ball)
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    fn row(&self, element: usize) -> &[u32] {
        &self.images[element * self.width..][..self.width]
    }

    fn add(&mut self, parent: usize, index: usize, step: &Perm) {
        let start = self.images.len();
        self.images.extend_from_within(parent * self.width..(parent + 1) * self.width);
        self.images[start..].iter_mut().for_each(|p| *p = step.image(*p as usize) as u32);
        match self.find(self.row(self.len()).iter().copied()) {
            Ok(_) => self.images.truncate(start),
            Err((slot, tag)) => {
                self.slots[slot] = (tag, self.len() as u32);
                self.origins.push((parent as u32, index as u32));
                if 2 * self.len() > self.slots.len() {
                    self.rehash();
                }
            }
        }
    }

    fn rehash(&mut self) {
        self.slots = vec![(0, VACANT); (4 * self.len()).next_power_of_two()];
        for element in 0..self.len() {
            if let Err((slot, tag)) = self.find(self.row(element).iter().copied()) {
                self.slots[slot] = (tag, element as u32);
            }
        }
    }

    /// The element with these base images, or else the slot and the tag that it would have.
    #[inline]
    fn find(&self, images: impl Iterator<Item = u32> + Clone) -> Result<usize, (usize, u32)> {
        let hash = hash(images.clone());
        let mut slot = (hash >> 36) as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot] {
                (_, VACANT) => return Err((slot, hash as u32)),
                (tag, element)
                    if tag == hash as u32
                        && images.clone().eq(self.row(element as usize).iter().copied()) =>
                {
                    return Ok(element as usize);
                }
                _ => slot += 1,
            }
        }
    }

    /// A shortest word for the element at this place.
    pub fn word(&self, mut element: usize, alphabet: &Alphabet) -> Word {
        let mut letters = Vec::new();
        while element > 0 {
            let (parent, step) = self.origins[element];
            letters.push(alphabet.steps()[step as usize].letter);
            element = parent as usize;
        }
        alphabet.word(letters.into_iter().rev())
    }

    /// Some word for a member that is a little more than twice the radius away.
    pub fn beyond(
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

    /// A shortest word for the member `perm`, if the first `tries` elements bring it into the ball.
    pub fn shortest(
        &self,
        perm: &Perm,
        tries: usize,
        alphabet: &Alphabet,
        control: &Control,
    ) -> Result<Option<Word>> {
        // The first hit lies on the ball's rim or has `a` = 1, for otherwise a shorter `a` would
        // have hit too. So no later hit is shorter.
        for a in 0..tries.min(self.len()) {
            if a % 4096 == 4095 {
                control.check()?;
            }
            let product = self.row(a).iter().map(|&point| perm.image(point as usize) as u32);
            if let Ok(rest) = self.find(product) {
                return Ok(Some(
                    alphabet.quotient(&self.word(a, alphabet), &self.word(rest, alphabet)),
                ));
            }
        }
        Ok(None)
    }
}
