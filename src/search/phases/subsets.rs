//! Sets of up to 24 points, as bits.

/// What the moves do to sets. They move a byte at a time, so the table is small.
pub struct SetMoves {
    moves: usize,
    /// For each of three bytes, each of its values and each move: the image of those points.
    images: Vec<u32>,
}

impl SetMoves {
    /// Each of the `moves` is given by its images.
    pub fn new(moves: &[&[u8]]) -> Option<Self> {
        let points = moves.first().map(|images| images.len()).filter(|&points| points <= 24)?;
        let mut images = Vec::new();
        for set in (0..3).flat_map(|byte| (0..256u32).map(move |value| value << (8 * byte))) {
            let members = || (0..points).filter(|point| set >> point & 1 == 1);
            images.extend(moves.iter().map(|one| members().map(|p| 1 << one[p]).sum::<u32>()));
        }
        Some(Self { moves: moves.len(), images })
    }

    #[inline]
    fn parts(&self, set: u32) -> [&[u32]; 3] {
        let start = |byte: usize| (256 * byte + (set as usize >> (8 * byte) & 255)) * self.moves;
        [0, 1, 2].map(|byte| &self.images[start(byte)..][..self.moves])
    }

    #[inline]
    pub fn row(&self, set: u32, row: &mut [u32]) {
        let [a, b, c] = self.parts(set);
        for (next, ((a, b), c)) in row.iter_mut().zip(a.iter().zip(b).zip(c)) {
            *next = a | b | c;
        }
    }

    #[inline]
    pub fn after(&self, set: u32, one: usize) -> u32 {
        let [a, b, c] = self.parts(set);
        a[one] | b[one] | c[one]
    }

    pub fn fingerprint(&self) -> &[u8] {
        bytemuck::cast_slice(&self.images)
    }
}

/// The sets of one size, in rising order.
pub fn sets(points: usize, size: usize) -> impl Iterator<Item = u32> {
    // The lowest run of bits carries over, and what is left of it goes to the bottom.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried).checked_shr(2 + set.trailing_zeros())?)
    };
    std::iter::successors(Some((1 << size) - 1), next).take_while(move |set| set >> points == 0)
}

/// Numbers the sets of one size in rising order, half a set at a time.
pub struct Ranks {
    pub count: usize,
    /// The number of the first set with this upper half.
    upper: Box<[u32; HALF]>,
    /// The place of a lower half among those of its size.
    lower: Box<[u16; HALF]>,
}

const HALF: usize = 1 << 12;

impl Ranks {
    pub fn new(points: usize, size: usize) -> Self {
        let (mut upper, mut lower) = (Box::new([0; HALF]), Box::new([0; HALF]));
        let (mut halves, mut count) = ([0; 25], 0);
        for half in 0..HALF.min(1 << points) {
            lower[half] = halves[half.count_ones() as usize];
            halves[half.count_ones() as usize] += 1;
        }
        for half in 0..1usize << points.saturating_sub(12) {
            upper[half] = count;
            count += size.checked_sub(half.count_ones() as usize).map_or(0, |n| halves[n].into());
        }
        Self { count: count as usize, upper, lower }
    }

    #[inline]
    pub fn of(&self, set: u32) -> usize {
        self.upper[(set as usize >> 12) % HALF] as usize
            + usize::from(self.lower[set as usize % HALF])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_are_listed_and_ranked_in_rising_order() {
        for (points, size) in [(5, 1), (6, 6), (14, 5)] {
            let all = || (0..1u32 << points).filter(|set| set.count_ones() as usize == size);
            let ranks = Ranks::new(points, size);
            assert!(sets(points, size).eq(all()));
            assert!(all().map(|set| ranks.of(set)).eq(0..ranks.count));
        }
    }
}
