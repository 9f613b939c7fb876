//! Patterns of marks, packed into one integer.

use itertools::Itertools;

/// A pattern on up to 32 points, four bits for each.
pub type Code = u128;

/// The last two points hold the sign, as a mark on one of them.
pub const POINTS: usize = 30;

/// What a permutation does to patterns.
pub struct Action {
    /// Where each of the points goes, and where it comes from.
    pub images: Vec<u8>,
    sources: Vec<u8>,
    is_odd: bool,
    is_partition: bool,
}

impl Action {
    pub fn new(images: Vec<u8>, is_odd: bool, is_partition: bool) -> Self {
        let sources = (0..images.len() as u8).sorted_by_key(|&p| images[usize::from(p)]).collect();
        Self { images, sources, is_odd, is_partition }
    }

    pub fn apply(&self, code: Code) -> Code {
        let (bytes, mut halves) = (code.to_le_bytes(), [0u64; 2]);
        let (mut names, mut count) = ([0; 16], 0);
        for (half, sources) in halves.iter_mut().zip(self.sources.chunks(16)) {
            for (place, &source) in sources.iter().enumerate() {
                let mut colour = bytes[usize::from(source / 2) % 16] >> (source % 2 * 4) & 15;
                if self.is_partition {
                    let name = &mut names[usize::from(colour)];
                    let is_new = u8::from(*name == 0) & u8::from(colour != 0);
                    count += is_new;
                    *name += is_new * count;
                    colour = *name;
                }
                *half |= u64::from(colour) << (4 * place);
            }
        }
        let sign = if self.is_odd { bytes[15].rotate_left(4) } else { bytes[15] };
        Code::from(halves[0]) | Code::from(halves[1]) << 64 | Code::from(sign) << (4 * POINTS)
    }
}

/// New names for the colours of `code`, by the order in which they appear.
pub fn first_seen(mut code: Code) -> [u8; 16] {
    let (mut names, mut count) = ([0; 16], 0);
    code &= (1 << (4 * POINTS)) - 1;
    while code != 0 {
        let colour = code as usize & 15;
        if colour != 0 && names[colour] == 0 {
            count += 1;
            names[colour] = count;
        }
        code >>= 4;
    }
    names
}

pub fn renamed(code: Code, names: &[u8; 16]) -> Code {
    let sign = code >> (4 * POINTS) << (4 * POINTS);
    let places = 0..(Code::BITS - (code ^ sign).leading_zeros()).div_ceil(4);
    places.fold(sign, |new, p| new | Code::from(names[(code >> (4 * p)) as usize & 15]) << (4 * p))
}
