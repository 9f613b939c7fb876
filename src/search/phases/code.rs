//! Patterns of marks, packed into one integer.

/// A pattern on up to 32 points, four bits for each.
pub type Code = u128;

/// The last two points hold the sign, as a mark on one of them.
pub const POINTS: usize = 30;

/// What a permutation does to patterns.
pub struct Action {
    /// Where each of the points goes.
    pub images: Vec<u8>,
    pub is_odd: bool,
    pub is_partition: bool,
}

impl Action {
    pub fn apply(&self, code: Code) -> Code {
        let sign = (code >> (4 * POINTS)) as u8;
        let sign = Code::from(if self.is_odd { sign.rotate_left(4) } else { sign }) << (4 * POINTS);
        let moved = marks(code).fold(sign, |moved, (shift, colour)| {
            moved | (colour as Code) << (4 * self.images[shift as usize / 4])
        });
        if self.is_partition { renamed(moved, &first_seen(moved)) } else { moved }
    }
}

/// The marks of `code`, each after the place of its lowest bit.
fn marks(code: Code) -> impl Iterator<Item = (u32, usize)> {
    let mut rest = code & ((1 << (4 * POINTS)) - 1);
    std::iter::from_fn(move || {
        let shift = (rest != 0).then(|| rest.trailing_zeros() & !3)?;
        let colour = rest >> shift & 15;
        rest ^= colour << shift;
        Some((shift, colour as usize))
    })
}

/// New names for the colours of `code`, by the order in which they appear.
pub fn first_seen(code: Code) -> [u8; 16] {
    let (mut names, mut count) = ([0; 16], 0);
    for (_, colour) in marks(code) {
        let is_new = u8::from(names[colour] == 0);
        count += is_new;
        names[colour] += is_new * count;
    }
    names
}

pub fn renamed(code: Code, names: &[u8; 16]) -> Code {
    let sign = code >> (4 * POINTS) << (4 * POINTS);
    marks(code).fold(sign, |new, (shift, colour)| new | Code::from(names[colour]) << shift)
}
