//! What an export holds, whatever its format.

use chrono::NaiveDateTime;

#[derive(Debug, Default, PartialEq)]
pub struct Export {
    /// In the order of their numbers.
    pub sessions: Vec<Session>,
    /// Whether the dates are left out because day and month cannot be told apart.
    pub has_ambiguous_dates: bool,
    /// What had to be assumed or passed over.
    pub notes: Vec<String>,
}

impl Export {
    /// The number of stored solves, damaged ones too.
    pub fn stored(&self) -> usize {
        self.sessions.iter().map(|session| session.solves.len() + session.damaged.len()).sum()
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct Session {
    pub number: u32,
    pub name: String,
    pub settings: Settings,
    /// In stored order.
    pub solves: Vec<Solve>,
    /// The numbers of the solves whose time cannot be read.
    pub damaged: Vec<usize>,
}

impl Session {
    /// One without a name is called by its number.
    pub(super) fn new(number: u32, name: String) -> Self {
        let name = if name.is_empty() { number.to_string() } else { name };
        Self { number, name, ..Self::default() }
    }
}

/// The settings of csTimer that bear on the analysis.
#[derive(Debug, PartialEq)]
pub struct Settings {
    /// The scrambler that was last selected, such as `333oh`.
    pub scrambler: String,
    /// Results are cut to a multiple of so many milliseconds.
    pub unit: u32,
    /// What an average drops at the fast and at the slow end.
    pub trim: [Trim; 2],
    /// The rotation made before a scramble, and before a training scramble.
    pub rotation: String,
    pub training_rotation: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            scrambler: "333".into(),
            unit: 10,
            trim: [Trim::Percent(5); 2],
            rotation: String::new(),
            training_rotation: "z2".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trim {
    Solves(u8),
    /// Rounded up.
    Percent(u8),
    Median,
}

#[derive(Debug, Default, PartialEq)]
pub struct Solve {
    /// Its place in the session, from 1.
    pub number: usize,
    /// Milliseconds with any penalty; `None` for a DNF.
    pub time: Option<u32>,
    /// The milliseconds of `time` that are a penalty.
    pub penalty: u32,
    pub scramble: String,
    pub comment: String,
    /// In UTC where the export counts seconds, and otherwise as written.
    pub date: Option<NaiveDateTime>,
    /// `move@milliseconds` for each move; empty if there is no log.
    pub log: String,
}
