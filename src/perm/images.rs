//! How a permutation is stored, and the product of each pair of forms.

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
    /// The last point listed is moved.
    Large(Vec<u32>),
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
            _ => Self::Large(images),
        }
    }

    #[inline]
    pub fn image(&self, point: usize) -> usize {
        match self {
            Self::Small(Aligned(images)) => images.get(point).map_or(point, |&image| image.into()),
            Self::Medium(images) => images.get(point).map_or(point, |&image| image.into()),
            Self::Large(images) => images.get(point).map_or(point, |&image| image as usize),
        }
    }

    pub fn degree(&self) -> usize {
        match self {
            Self::Small(Aligned(images)) => degree_of(images),
            Self::Medium(images) => degree_of(&images[..]),
            Self::Large(images) => images.len(),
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
            Self::Large(images) => images.capacity() * size_of::<u32>(),
        }
    }

    pub fn inverse(&self) -> Self {
        match self {
            Self::Small(Aligned(images)) => Self::Small(Aligned(simd::inverse(images))),
            Self::Medium(images) => Self::Medium(Box::new(simd::inverse(images))),
            Self::Large(images) => {
                let mut inverse = vec![0; images.len()];
                for (point, &image) in images.iter().enumerate() {
                    inverse[image as usize] = point as u32;
                }
                Self::Large(inverse)
            }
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
        let widen = |images: &[u8; 64]| padded::<256>(images.iter().copied());
        let list = |images: &[u8]| images.iter().map(|&image| image.into()).collect();
        let mut images: Vec<u32> = match (&mut *self, other) {
            (Self::Medium(a), Self::Small(Aligned(b))) => {
                return **a = simd::product(a, &widen(b));
            }
            (Self::Small(Aligned(a)), Self::Medium(b)) => {
                return *self = Self::Medium(Box::new(simd::product(&widen(a), b)));
            }
            (Self::Small(Aligned(a)), _) => list(a),
            (Self::Medium(a), _) => list(&a[..]),
            (Self::Large(a), _) => std::mem::take(a),
        };
        match other {
            Self::Small(Aligned(b)) => follow(&mut images, b),
            Self::Medium(b) => follow(&mut images, &b[..]),
            Self::Large(b) => follow(&mut images, b),
        }
        *self = Self::from_list(images);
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

fn degree_of<T: Copy + Into<u32>>(images: &[T]) -> usize {
    (0..images.len()).rfind(|&point| images[point].into() != point as u32).map_or(0, |p| p + 1)
}

/// Makes `a` the product `a`, then `b`, where each fixes the points beyond its length.
fn follow<T: Copy + Into<u32>>(a: &mut Vec<u32>, b: &[T]) {
    let step = |image: &mut u32| {
        if let Some(&next) = b.get(*image as usize) {
            *image = next.into();
        }
    };
    // Eight at a time, so that the loop's own upkeep does not rival the look-ups.
    let (eights, rest) = a.as_chunks_mut::<8>();
    eights.iter_mut().for_each(|eight| eight.iter_mut().for_each(step));
    rest.iter_mut().for_each(step);
    let beyond = b.get(a.len()..).unwrap_or_default();
    a.reserve_exact(beyond.len());
    a.extend(beyond.iter().map(|&image| image.into()));
}
