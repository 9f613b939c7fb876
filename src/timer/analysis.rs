//! From an export to one row for each chosen solve, and the models of those rows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::NaiveDate;
use itertools::Itertools;

use super::averages::Statistics;
use super::event::{Event, Skip, judge};
use super::export::{Export, Session, Solve};
use super::model::{Model, Outcome};
use super::moves::{Held, MoveReader};
use super::replay::{BadLog, Built, replay};
use crate::cube::{Face, Turn};
use crate::solve::cross;
use crate::{Control, Result};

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

/// One analysed solve.
pub struct Row<'a> {
    pub session: &'a Session,
    pub solve: &'a Solve,
    scrambled: Held,
    pub colour: Face,
    /// The number of shortest crosses of that colour, and the first of them.
    pub count: usize,
    shortest: Vec<Turn>,
    pub built: Option<Built>,
}

impl Row<'_> {
    /// The length of a shortest cross.
    pub fn length(&self) -> usize {
        self.shortest.len()
    }

    /// A shortest cross, made with its colour down.
    pub fn shortest_text(&self) -> String {
        self.scrambled.text(self.colour, &self.shortest)
    }

    /// The cross that was built, in the grip of [`Self::shortest_text`].
    pub fn built_text(&self) -> Option<String> {
        let doubled = |a: Turn, b: Turn| {
            Turn::new(a.face(), 2).filter(|&half| a == b && a != half).ok_or((a, b))
        };
        let turns = self.built.as_ref()?.turns.iter().copied().coalesce(doubled).collect_vec();
        Some(self.scrambled.text(self.colour, &turns))
    }
}

pub struct Analysis<'a> {
    pub export: &'a Export,
    pub colours: &'a [Face],
    /// One for each session, over all its solves.
    pub statistics: Vec<Statistics>,
    /// In stored order. Each stored solve is either here or counted in `skipped`.
    pub rows: Vec<Row<'a>>,
    pub skipped: BTreeMap<Skip, usize>,
    /// Rows whose move log could not be used.
    pub bad_logs: BTreeMap<BadLog, usize>,
    /// One for each outcome that has data.
    pub models: Vec<Model>,
}

impl<'a> Analysis<'a> {
    pub fn new(export: &'a Export, selection: &'a Selection, control: &Control) -> Result<Self> {
        let (mut rows, mut reader) = (Vec::new(), MoveReader::default());
        let (mut skipped, mut bad_logs) = (BTreeMap::new(), BTreeMap::new());
        for session in &export.sessions {
            let usual = Event::of(session);
            for _ in &session.damaged {
                *skipped.entry(Skip::Damaged).or_default() += 1;
            }
            for solve in &session.solves {
                control.check()?;
                let (centres, scrambled) = match selection.take(session, usual, solve, &mut reader)
                {
                    Ok(taken) => taken,
                    Err(skip) => {
                        *skipped.entry(skip).or_default() += 1;
                        continue;
                    }
                };
                let built = (!solve.log.trim().is_empty())
                    .then(|| replay(solve, scrambled, centres, &selection.colours, &mut reader))
                    .and_then(|log| log.map_err(|bad| *bad_logs.entry(bad).or_default() += 1).ok());
                let colours = built.as_ref().map(|built| std::slice::from_ref(&built.colour));
                let (colour, mut all) = easiest(scrambled, colours.unwrap_or(&selection.colours))?;
                let (count, shortest) = (all.len(), all.swap_remove(0));
                rows.push(Row { session, solve, scrambled, colour, count, shortest, built });
            }
        }
        let models = Outcome::ALL.into_iter().filter_map(|o| Model::new(o, &rows)).collect();
        let statistics = export.sessions.iter().map(Statistics::of).collect();
        let colours = &selection.colours;
        Ok(Self { export, colours, statistics, rows, skipped, bad_logs, models })
    }
}

/// The colour with the shortest cross, and of such the one with the most solutions.
fn easiest(scrambled: Held, colours: &[Face]) -> Result<(Face, Vec<Vec<Turn>>)> {
    let cube = &scrambled.cube;
    let shortest = colours.iter().min_set_by_key(|&&colour| cross::length(cube, colour));
    let solved = |&colour| cross::shortest(cube, colour).map(|all| (colour, all));
    let mut candidates: Vec<_> = shortest.into_iter().map(solved).try_collect()?;
    candidates.sort_by_key(|(_, all)| Reverse(all.len()));
    Ok(candidates.swap_remove(0))
}

impl Selection {
    /// For a solve that is chosen, the centres before its scramble and the cube after it.
    fn take(
        &self,
        session: &Session,
        usual: Event,
        solve: &Solve,
        reader: &mut MoveReader,
    ) -> Result<([Face; 6], Held), Skip> {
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
        let is_training = event == Event::Training;
        let rotation = if is_training { &settings.training_rotation } else { &settings.rotation };
        let start = Held::SOLVED.after(&reader.steps(rotation).unwrap_or_default());
        Ok((start.centres, start.after(&steps)))
    }
}
