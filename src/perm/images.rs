//! How a permutation is stored, and the product of each pair of forms.

use num_traits::AsPrimitive;

use super::simd::{self, Simd, Task, fixes_from};

/// The image of each point. A permutation takes the smallest form that holds it, so the derived
/// comparisons are right.
///
/// The layout keeps the bytes of a small one in line with the words by which it is moved; otherwise
/// each product would wait for the stores before it.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Images {
    /// Only points below 64 move: a product is a byte shuffle.
    Small(Aligned),
    /// Only points below 256 move: a product is several shuffles.
    Medium(Box<[u8; 256]>),
    /// Only points below 65,536 move, and the last one listed is moved. Products of these wait
    /// for the cache, so the narrow entries pay.
    Large(Vec<u16>),
    /// The last point listed is moved.
    Huge(Vec<u32>),
}

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(align(16))]
pub(super) struct Aligned([u8; 64]);

impl Images {
    pub const IDENTITY: Self = Self::Small(Aligned(simd::identity()));

    pub fn from_fn(degree: usize, mut image: impl FnMut(usize) -> usize) -> Self {
        match degree {
            0..=64 => Self::Small(Aligned(padded((0..degree).map(|point| image(point) as u8)))),
            _ => Self::from_list((0..degree).map(|point| image(point) as u32).collect()),
        }
    }

    fn from_list(mut images: Vec<u32>) -> Self {
        images.truncate(degree_of(&images));
        let bytes = images.iter().map(|&image| image as u8);
        match images.len() {
            0..=64 => Self::Small(Aligned(padded(bytes))),
            65..=256 => Self::Medium(Box::new(padded(bytes))),
            257..=65_536 => Self::Large(images.iter().map(|&image| image as u16).collect()),
            _ => Self::Huge(images),
        }
    }

    fn to_list(&self) -> Vec<u32> {
        (0..self.degree()).map(|point| self.image(point) as u32).collect()
    }

    #[inline]
    pub fn image(&self, point: usize) -> usize {
        match self {
            Self::Small(Aligned(images)) => images.get(point).map_or(point, |&image| image.into()),
            Self::Medium(images) => images.get(point).map_or(point, |&image| image.into()),
            Self::Large(images) => images.get(point).map_or(point, |&image| image.into()),
            Self::Huge(images) => images.get(point).map_or(point, |&image| image as usize),
        }
    }

    pub fn degree(&self) -> usize {
        match self {
            Self::Small(Aligned(images)) => degree_of(images),
            Self::Medium(images) => degree_of(&images[..]),
            Self::Large(images) => images.len(),
            Self::Huge(images) => images.len(),
        }
    }

    #[inline]
    pub fn is_identity(&self) -> bool {
        matches!(self, Self::Small(Aligned(images)) if fixes_from(images, 0))
    }

    pub fn heap_bytes(&self) -> usize {
        match self {
            Self::Small(_) => 0,
            Self::Medium(images) => images.len(),
            Self::Large(images) => images.capacity() * size_of::<u16>(),
            Self::Huge(images) => images.capacity() * size_of::<u32>(),
        }
    }

    pub fn inverse(&self) -> Self {
        match self {
            Self::Small(Aligned(images)) => Self::Small(Aligned(simd::inverse(images))),
            Self::Medium(images) => Self::Medium(Box::new(simd::inverse(images))),
            Self::Large(images) => Self::Large(inverse(images)),
            Self::Huge(images) => Self::Huge(inverse(images)),
        }
    }

    /// Becomes `self`, then `other`.
    #[inline(always)]
    pub fn multiply(&mut self, other: &Self, simd: impl Simd) {
        match (&mut *self, other) {
            (Self::Small(Aligned(a)), Self::Small(Aligned(b))) => *a = simd.product(a, b),
            (Self::Medium(a), Self::Medium(b)) => {
                if simd::dispatch(MediumProduct(a, b)) {
                    *self = Self::Small(Aligned(padded(a.iter().copied())));
                }
            }
            _ => self.multiply_unlike(other),
        }
    }

    fn multiply_unlike(&mut self, other: &Self) {
        if self.is_identity() {
            return self.clone_from(other);
        }
        let widen = |images: &[u8; 64]| padded::<256>(images.iter().copied());
        match (&mut *self, other) {
            (Self::Medium(a), Self::Small(Aligned(b))) => **a = simd::product(a, &widen(b)),
            (Self::Small(Aligned(a)), Self::Medium(b)) => {
                *self = Self::Medium(Box::new(simd::product(&widen(a), b)));
            }
            (Self::Large(a), Self::Large(b)) => {
                follow(a, b);
                a.truncate(degree_of(a));
                if a.len() <= 256 {
                    *self = Self::from_list(self.to_list());
                }
            }
            (a, _) => {
                let mut images =
                    if let Self::Huge(a) = a { std::mem::take(a) } else { a.to_list() };
                match other {
                    Self::Huge(b) => follow(&mut images, b),
                    _ => follow(&mut images, &other.to_list()),
                }
                *self = Self::from_list(images);
            }
        }
    }
}

/// Multiplies in place, and tells whether the product is small. It is a task of its own, so that
/// small products do not pay for its stack frame.
struct MediumProduct<'a>(&'a mut [u8; 256], &'a [u8; 256]);

impl Task for MediumProduct<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> bool {
        let Self(a, b) = self;
        if fixes_from(a, 128) && fixes_from(b, 128) {
            let low = &mut a.as_chunks_mut::<128>().0[0];
            *low = simd.product(low, &b.as_chunks().0[0]);
        } else {
            *a = simd.product(a, b);
        }
        fixes_from(a, 64)
    }
}

/// These images, and every further point fixed.
fn padded<const N: usize>(images: impl Iterator<Item = u8>) -> [u8; N] {
    let mut padded = const { simd::identity() };
    padded.iter_mut().zip(images).for_each(|(slot, image)| *slot = image);
    padded
}

/// An entry of a list of images.
trait Entry: Copy + AsPrimitive<usize> {}

impl<T: Copy + AsPrimitive<usize>> Entry for T {}

fn degree_of(images: &[impl Entry]) -> usize {
    (0..images.len()).rfind(|&point| images[point].as_() != point).map_or(0, |last| last + 1)
}

fn inverse<T: Entry>(images: &[T]) -> Vec<T>
where
    usize: AsPrimitive<T>,
{
    let mut inverse = vec![0.as_(); images.len()];
    images.iter().enumerate().for_each(|(point, image)| inverse[image.as_()] = point.as_());
    inverse
}

/// Makes `a` the product `a`, then `b`, where each fixes the points beyond its length.
fn follow<T: Entry>(a: &mut Vec<T>, b: &[T]) {
    let step = |image: &mut T| {
        if let Some(&next) = b.get(image.as_()) {
            *image = next;
        }
    };
    // Eight at a time, so that the loop's own upkeep does not rival the look-ups.
    let (eights, rest) = a.as_chunks_mut::<8>();
    eights.iter_mut().for_each(|eight| eight.iter_mut().for_each(step));
    rest.iter_mut().for_each(step);
    let beyond = b.get(a.len()..).unwrap_or_default();
    a.reserve_exact(beyond.len());
    a.extend_from_slice(beyond);
}
