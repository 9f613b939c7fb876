//! The choice of solves: by session, event and date.

use std::ops::RangeInclusive;

use chrono::{Months, NaiveDate};
use itertools::Itertools;

use super::event::{Event, Skip, judge};
use super::export::{Export, Session, Solve};
use super::moves::{Held, MoveReader};
use super::scramblers::Trainer;
use crate::cube::Face;
use crate::diagnostic::closest;
use crate::{Error, Result};

/// Which solves to analyse.
pub struct Selection {
    /// The numbers of sessions; none means all.
    pub sessions: Vec<u32>,
    /// None means two-handed solves, and in a chosen session also those of its own event.
    pub events: Vec<Event>,
    /// The first and the last day.
    pub since: Option<NaiveDate>,
    pub until: Option<NaiveDate>,
    /// Without a move log, the cross is taken to be the easiest of these. Never empty.
    pub colours: Vec<Face>,
}

impl Selection {
    /// For a solve that is chosen, its event, the centres before its scramble and the cube after it.
    pub(super) fn take(
        &self,
        session: &Session,
        usual: Event,
        solve: &Solve,
        reader: &mut MoveReader,
    ) -> Result<(Event, [Face; 6], Held), Skip> {
        let is_named = self.sessions.contains(&session.number);
        if !is_named && !self.sessions.is_empty() {
            return Err(Skip::OtherSession);
        }
        let settings = &session.settings;
        let (event, steps) = judge(&solve.scramble, &settings.scrambler, usual, reader)?;
        let by_default = event == Event::TwoHanded || is_named && event == usual;
        if !(self.events.contains(&event) || self.events.is_empty() && by_default) {
            return Err(Skip::Event(event));
        }
        if self.since.or(self.until).is_some() {
            let day = solve.date.ok_or(Skip::NoDate)?.date();
            if day < self.since.unwrap_or(day) || day > self.until.unwrap_or(day) {
                return Err(Skip::OtherDate);
            }
        }
        // A whole scramble is not from the trainer that its session had last.
        let is_training = event == Event::Training
            && Trainer::named(&settings.scrambler).is_some_and(|t| t.is_rotated);
        let rotation = if is_training { &settings.training_rotation } else { &settings.rotation };
        let start = Held::SOLVED.after(&reader.steps(rotation).unwrap_or_default());
        Ok((event, start.centres, start.after(&steps)))
    }
}

/// The days of a year, a month or a day, written as `2024`, `2024-05` or `2024-05-01`.
pub fn period(text: &str) -> Result<RangeInclusive<NaiveDate>> {
    let months = |year, month, count| {
        let first = NaiveDate::from_ymd_opt(year, month, 1)?;
        Some(first..=first.checked_add_months(Months::new(count))?.pred_opt()?)
    };
    let numbers: Option<Vec<u16>> =
        text.split(['-', '/', '.']).map(|n| n.parse::<u16>().ok()).collect();
    let period = match numbers.unwrap_or_default()[..] {
        [year @ 1000..10_000] => months(year.into(), 1, 12),
        [year @ 1000..10_000, month] => months(year.into(), month.into(), 1),
        [year @ 1000..10_000, month, day] => {
            NaiveDate::from_ymd_opt(year.into(), month.into(), day.into()).map(|day| day..=day)
        }
        _ => None,
    };
    period.ok_or_else(|| {
        Error::syntax(format!("`{text}` is no date to choose solves by"))
            .help("write a day, a month or a year as 2024-05-01, 2024-05 or 2024")
    })
}

/// The sessions in a list of numbers and names. A name may hold a comma, so it is tried whole first.
pub fn sessions_listed(text: &str, export: &Export) -> Result<Vec<u32>> {
    sessions_called(text, export).or_else(|_| {
        text.split(',').map(|part| sessions_called(part, export)).flatten_ok().try_collect()
    })
}

/// The session with this number, or else all those with this name.
fn sessions_called(text: &str, export: &Export) -> Result<Vec<u32>> {
    let (text, all) = (text.trim(), || export.sessions.iter());
    if let Some(session) = all().find(|session| text.parse() == Ok(session.number)) {
        return Ok(vec![session.number]);
    }
    let named = all().filter(|session| session.name.trim().to_lowercase() == text.to_lowercase());
    Some(named.map(|session| session.number).collect_vec()).filter(|n| !n.is_empty()).ok_or_else(
        || {
            let help = match closest(text, all().map(|session| &*session.name)) {
                Some(name) => format!("did you mean `{name}`?"),
                None => "run without --session to see the sessions".to_owned(),
            };
            Error::syntax(format!("the export has no session `{text}`")).help(help)
        },
    )
}
