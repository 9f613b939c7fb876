//! From an export to one row for each chosen solve, and the models of those rows.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::averages::Statistics;
use super::event::{Event, Skip};
use super::export::Export;
use super::model::{Model, Outcome};
use super::moves::{Held, MoveReader};
use super::outliers::set_aside;
use super::replay::{BadLog, replay};
use super::row::Row;
use super::selection::Selection;
use crate::cube::{Face, Turn};
use crate::solve::cross;
use crate::{Control, Result};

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
            let usual = Event::of(session, &mut reader);
            for _ in &session.damaged {
                *skipped.entry(Skip::Damaged).or_default() += 1;
            }
            for solve in &session.solves {
                control.check()?;
                let (event, centres, scrambled) =
                    match selection.take(session, usual, solve, &mut reader) {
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
                rows.push(Row {
                    session,
                    solve,
                    event,
                    scrambled,
                    colour,
                    count,
                    shortest,
                    built,
                    absurd: None,
                });
            }
        }
        set_aside(&mut rows);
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
