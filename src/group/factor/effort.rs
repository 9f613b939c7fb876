//! The sizes of tables that a caller can ask for.

use std::time::Duration;

/// How much set-up a [`Factorizer`](super::Factorizer) may spend for shorter words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effort {
    /// Small tables, for a word or two. The full ones are used if they are cached.
    Quick,
    /// Large tables, for many words or a search of milliseconds.
    Full,
    /// The largest tables, for a search of a second or so.
    Thorough,
}

impl Effort {
    /// The effort that suits a time budget, if one was asked for, and one word or `many`.
    pub(crate) fn suiting(time: Option<Duration>, many: bool) -> Self {
        match time {
            Some(time) if time >= Duration::from_millis(500) => Self::Thorough,
            None if !many => Self::Quick,
            _ => Self::Full,
        }
    }

    /// This effort, or the greatest below it whose set-up `takes` no more than the `time`.
    pub(super) fn within(self, time: Option<Duration>, takes: impl Fn(Self) -> Duration) -> Self {
        let fits = |&effort: &Self| effort <= self && time.is_none_or(|time| takes(effort) <= time);
        [Self::Thorough, Self::Full].into_iter().find(fits).unwrap_or(Self::Quick)
    }
}
