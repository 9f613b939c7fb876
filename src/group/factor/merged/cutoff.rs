//! The bound that keeps only the lowest few of a stream of scores.

/// Counts scores as they come, to tell which can still be among the lowest few.
#[derive(Debug, Default)]
pub struct Cutoff {
    pub counts: Vec<u32>,
    /// Scores from here up are too high.
    pub limit: usize,
    /// How many more are wanted below the limit; at most 0 once there are enough.
    room: isize,
}

impl Cutoff {
    /// Starts afresh, to find the `wanted` lowest scores below `limit`.
    pub fn reset(&mut self, wanted: usize, limit: usize) {
        self.counts.clear();
        self.counts.resize(limit, 0);
        (self.limit, self.room) = (limit, wanted as isize);
    }

    /// Counts a score that is below the limit.
    pub fn admit(&mut self, score: usize) {
        self.counts[score] += 1;
        self.room -= 1;
        while self.room <= 0 && self.limit > 0 {
            self.limit -= 1;
            self.room += self.counts[self.limit] as isize;
        }
    }
}
