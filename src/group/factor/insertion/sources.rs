//! The kinds of insertion that are tried, and the share of the work that each gets.
//!
//! Which kind pays changes as a draft nears its end, and from puzzle to puzzle. So each gets more
//! of the work the more it has lately found.

use super::library::Shelf;

/// The least and the most work of a source, as multiples of the usual share.
const SHARES: (f32, f32) = (0.02, 8.0);
/// What an insertion counts that lowers nothing but keeps the draft moving.
const SIDEWAYS: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// The relators of a shelf that cancel so many of the next steps.
    Cancelling { shelf: usize, depth: usize },
    /// The 3-cycles that bring a wrong piece home.
    Homing,
}

#[derive(Clone, Copy, Debug)]
pub struct Source {
    pub kind: Kind,
    /// The tick at which it is next tried. The cursor moves one step a tick.
    pub due: f32,
    /// The ticks that it waits for each unit of work.
    wait: f32,
    /// Its recent work, and what that has found.
    work: f32,
    gains: f32,
}

impl Source {
    pub fn all(shelves: &[Shelf]) -> Vec<Self> {
        let of_shelf = |(shelf, own): (usize, &Shelf)| {
            let deepest = own.length().div_ceil(2);
            let first = match own.size {
                0 => deepest,
                _ => deepest.saturating_sub(3).max(usize::from(own.length() > 4)),
            };
            (first..=deepest).map(move |depth| Kind::Cancelling { shelf, depth })
        };
        let kinds = shelves.iter().enumerate().flat_map(of_shelf).chain([Kind::Homing]);
        kinds.map(|kind| Self { kind, due: 0.0, wait: 0.0, work: 0.0, gains: 0.0 }).collect()
    }

    /// Notes a try at the tick `now`, with the change of `energy` that it made, if any. The `jitter`
    /// lies between 0 and 1, and keeps a source from meeting the same steps in each sweep.
    pub fn tried(&mut self, now: f32, work: f32, energy: Option<f32>, jitter: f32) {
        self.due = self.due.max(now - 4.0) + work * self.wait * (0.5 + jitter);
        self.work += work;
        self.gains += energy.map_or(0.0, |energy| if energy < -0.01 { 1.0 } else { SIDEWAYS });
    }

    /// Shares out the work afresh, on a puzzle of so many `places`.
    pub fn reshare(sources: &mut [Self], places: usize) {
        let sum = |of: fn(&Self) -> f32| 1.0 + sources.iter().map(of).sum::<f32>();
        let (gains, work) = (sum(|source| source.gains), sum(|source| source.work));
        // A tick costs more on a larger puzzle, so more is tried in each.
        let usual = 30.0 + places as f32 / 2.0;
        let kept = if gains > 500.0 { 0.9 } else { 0.999 };
        for source in sources {
            let rate = (source.gains + 0.3) / (source.work + 3000.0);
            source.wait = 1.0 / (usual * (rate * work / gains).sqrt().clamp(SHARES.0, SHARES.1));
            (source.work, source.gains) = (source.work * kept, source.gains * kept);
        }
    }
}
