//! How a permutation is stored, and the product of each pair of forms.

use super::kernel::{self, Kernel};

/// The image of each point. A permutation takes the smallest form that holds it, so the derived
/// comparisons are right.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Images {
    /// Only points below 64 move: a product is a byte shuffle.
    Small([u8; 64]),
    /// Only points below 256 move: a product is several shuffles.
    Medium(Box<[u8; 256]>),
    /// The last point listed is moved.
    Large(Vec<u32>),
}

const FIXED: [u8; 256] = kernel::identity();
const FIXED_SMALL: [u8; 64] = kernel::identity();

impl Images {
    pub const IDENTITY: Self = Self::Small(FIXED_SMALL);

    pub fn from_fn(degree: usize, mut image: impl FnMut(usize) -> usize) -> Self {
        match degree {
            0..=64 => Self::Small(padded((0..degree).map(|point| image(point) as u8))),
            _ => Self::from_list((0..degree).map(|point| image(point) as u32).collect()),
        }
    }

    fn from_list(mut images: Vec<u32>) -> Self {
        images.truncate(degree_of(&images));
        let bytes = images.iter().map(|&image| image as u8);
        match images.len() {
            0..=64 => Self::Small(padded(bytes)),
            65..=256 => Self::Medium(Box::new(padded(bytes))),
            _ => Self::Large(images),
        }
    }

    #[inline]
    pub fn image(&self, point: usize) -> usize {
        match self {
            Self::Small(images) => images.get(point).map_or(point, |&image| image.into()),
            Self::Medium(images) => images.get(point).map_or(point, |&image| image.into()),
            Self::Large(images) => images.get(point).map_or(point, |&image| image as usize),
        }
    }

    pub fn degree(&self) -> usize {
        match self {
            Self::Small(images) => degree_of(images),
            Self::Medium(images) => degree_of(&images[..]),
            Self::Large(images) => images.len(),
        }
    }

    #[inline]
    pub fn is_identity(&self) -> bool {
        matches!(self, Self::Small(images) if *images == FIXED_SMALL)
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
            Self::Small(images) => Self::Small(kernel::inverse(images)),
            Self::Medium(images) => Self::Medium(Box::new(kernel::inverse(images))),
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
    pub fn multiply(&mut self, other: &Self, kernel: impl Kernel) {
        match (&mut *self, other) {
            (Self::Small(a), Self::Small(b)) => *a = kernel.product(a, b),
            (Self::Medium(a), Self::Medium(b)) => {
                match (a.first_chunk::<128>(), b.first_chunk()) {
                    (Some(low_a), Some(low_b))
                        if a[128..] == FIXED[128..] && b[128..] == FIXED[128..] =>
                    {
                        let low = kernel.product(low_a, low_b);
                        a[..128].copy_from_slice(&low);
                    }
                    _ => **a = kernel.product(a, b),
                }
                if a[64..128] == FIXED[64..128] && a[128..] == FIXED[128..] {
                    *self = Self::Small(std::array::from_fn(|point| a[point]));
                }
            }
            _ => self.multiply_unlike(other),
        }
    }

    fn multiply_unlike(&mut self, other: &Self) {
        let widen = |images: &[u8; 64]| padded::<256>(images.iter().copied());
        let list = |images: &[u8]| images.iter().map(|&image| image.into()).collect();
        let mut images: Vec<u32> = match (&mut *self, other) {
            (Self::Medium(a), Self::Small(b)) => return **a = kernel::product(a, &widen(b)),
            (Self::Small(a), Self::Medium(b)) => {
                return *self = Self::Medium(Box::new(kernel::product(&widen(a), b)));
            }
            (Self::Small(a), _) => list(a),
            (Self::Medium(a), _) => list(&a[..]),
            (Self::Large(a), _) => std::mem::take(a),
        };
        match other {
            Self::Small(b) => follow(&mut images, b),
            Self::Medium(b) => follow(&mut images, &b[..]),
            Self::Large(b) => follow(&mut images, b),
        }
        *self = Self::from_list(images);
    }
}

/// These images, and every further point fixed.
fn padded<const N: usize>(images: impl Iterator<Item = u8>) -> [u8; N] {
    let mut padded = const { kernel::identity() };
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
