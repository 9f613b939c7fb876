//! The best few of many scored children.

/// A node of the beam after one more move, or a state that enters the phase.
#[derive(Clone, Copy, Default)]
pub struct Child {
    /// The node, or the number of the start.
    pub parent: u32,
    pub score: u16,
    /// The move, or [`START`].
    pub last: u8,
}

pub const START: u8 = u8::MAX;

/// Keeps the `room` children of least score, and of equal ones the first.
pub struct Shortlist {
    children: Vec<Child>,
    room: usize,
    /// How many were taken of each score below the `bar`, and in all.
    counts: Vec<u32>,
    below: usize,
    bar: usize,
}

impl Shortlist {
    /// A child whose score passes `highest` is never kept.
    pub fn new(room: usize, highest: usize) -> Self {
        let counts = vec![0; highest + 1];
        Self { children: Vec::new(), room, counts, below: 0, bar: highest + 1 }
    }

    #[inline]
    pub fn offer(&mut self, child: Child) {
        if usize::from(child.score) < self.bar {
            self.children.push(child);
            self.counts[usize::from(child.score)] += 1;
            self.below += 1;
            while self.below >= self.room {
                self.bar -= 1;
                self.below -= self.counts[self.bar] as usize;
            }
        }
    }

    /// The children that were kept, the best first.
    pub fn sorted(mut self) -> Vec<Child> {
        let mut total = 0;
        for count in self.counts.iter_mut().take(self.bar + 1) {
            total += std::mem::replace(count, total);
        }
        let mut sorted = vec![Child::default(); total as usize];
        for child in self.children.iter().filter(|child| usize::from(child.score) <= self.bar) {
            let place = &mut self.counts[usize::from(child.score)];
            sorted[*place as usize] = *child;
            *place += 1;
        }
        sorted.truncate(self.room);
        sorted
    }
}
