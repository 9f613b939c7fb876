//! The tables of the summary and the report.

use std::cmp::Reverse;

use itertools::Itertools;

use super::wording::{amount, scale, title};
use crate::diagnostic::grouped;
use crate::render::{Align, Line, Style, Table};
use crate::timer::{AVERAGES, Analysis, Effect, Fit, Model, Outcome, Session, Statistics, Value};

/// The most characters of a session's name in a table.
const NAME: usize = 24;

/// A table whose first `names` columns are text, and the others numbers.
fn table<'a>(names: usize, titles: impl IntoIterator<Item = &'a str>) -> Table {
    let align = |column| if column < names { Align::Left } else { Align::Right };
    Table::new(titles.into_iter().enumerate().map(|(column, title)| (title, align(column))))
}

/// Each outcome's mean at each length.
pub fn means(analysis: &Analysis) -> Table {
    let titles = analysis.models.iter().map(|m| title(m.outcome).to_lowercase()).collect_vec();
    let mut table = table(0, ["moves", "solves"].into_iter().chain(titles.iter().map(|t| &**t)));
    let counts = analysis.rows.iter().counts_by(|row| row.length());
    for (length, solves) in counts.into_iter().sorted() {
        let mean = |model: &Model| {
            let mean = model.by_length.iter().find(|mean| mean.length == length);
            mean.map_or("-".to_owned(), |mean| amount(model.outcome, mean.mean))
        };
        let cells = [length.to_string(), grouped(solves)].into_iter();
        table.rows.push(cells.chain(analysis.models.iter().map(mean)).map(Line::from).collect());
    }
    table
}

/// The fits, each on one row.
pub fn effects(models: &[Model]) -> Table {
    let titles = ["", "solves", "extra move ± se", "p", "twice the solutions ± se", "p", "R²"];
    let mut table = table(1, titles);
    for model in models {
        let row = |name: Line, fit: &Fit| {
            let r2 = fit.r2.map_or("-".to_owned(), |r2| format!("{r2:.3}"));
            let effects = fit.effects.into_iter().flat_map(|e| effect_cells(model.outcome, e));
            let numbers = [grouped(model.solves)].into_iter().chain(effects).chain([r2]);
            [name].into_iter().chain(numbers.map(Line::from)).collect()
        };
        table.rows.push(row(title(model.outcome).to_lowercase().into(), &model.plain));
        table.rows.push(row(Line::styled(Style::Dim, "  progress taken out"), &model.detrended));
    }
    table
}

fn effect_cells(outcome: Outcome, effect: Option<Effect>) -> [String; 2] {
    let Some(effect) = effect else { return ["-".to_owned(), "-".to_owned()] };
    let (factor, decimals) = (scale(outcome).0, scale(outcome).1 + 1);
    let [estimate, error] = [effect.estimate, effect.standard_error].map(|value| factor * value);
    let unit = if outcome == Outcome::CrossOptimal { "points" } else { "s" };
    let p = if effect.p < 0.001 { "<0.001".to_owned() } else { format!("{:.3}", effect.p) };
    [format!("{estimate:+.decimals$} ± {error:.decimals$} {unit}"), p]
}

/// The `most` largest sessions in their order, each with its latest and its best averages, and how
/// many others have solves.
pub fn sessions(analysis: &Analysis, most: usize) -> (Table, usize) {
    let shown = AVERAGES.iter().enumerate().filter(|(_, (name, _))| name.starts_with("ao"));
    let titles = ["session", "solves", "best", "mean"].into_iter();
    let mut table = table(1, titles.chain(shown.clone().map(|(_, (name, _))| *name)));

    let all = analysis.export.sessions.iter().zip(&analysis.statistics);
    let used = all.filter(|(session, _)| !session.solves.is_empty());
    let mut used: Vec<(&Session, &Statistics)> = used.collect();
    used.sort_by_key(|(session, _)| Reverse(session.solves.len()));
    let left_out = used.drain(most.min(used.len())..).count();
    used.sort_by_key(|(session, _)| session.number);
    for (session, statistics) in used {
        let clock = |value| Line::from(clock(value, session.settings.unit));
        let (last, best): (Vec<_>, Vec<_>) =
            shown.clone().map(|(place, _)| statistics.averages[place]).unzip();
        let counts = [session_name(session), grouped(session.solves.len())].map(Line::from);
        let values = [statistics.best, statistics.mean].into_iter().chain(last);
        table.rows.push(counts.into_iter().chain(values.map(clock)).collect());
        if best[0] != Value::TooFewSolves {
            let label =
                [Line::styled(Style::Dim, "  best averages"), "".into(), "".into(), "".into()];
            table.rows.push(label.into_iter().chain(best.into_iter().map(clock)).collect());
        }
    }
    (table, left_out)
}

/// Its number, which `--session` takes, and its name if it has one of its own.
pub fn session_name(session: &Session) -> String {
    let name = session.name.split_whitespace().join(" ");
    let number = session.number.to_string();
    match name.char_indices().nth(NAME) {
        _ if name.trim_start_matches("Session ") == number => number,
        Some((end, _)) => format!("{number} ({}…)", &name[..end]),
        None => format!("{number} ({name})"),
    }
}

/// A result as a timer shows it.
fn clock(value: Value, unit: u32) -> String {
    let time = match value {
        Value::Milliseconds(time) => time,
        Value::Dnf => return "DNF".to_owned(),
        Value::TooFewSolves => return "-".to_owned(),
    };
    let (seconds, digits) = (time / 1000, if unit == 1 { 3 } else { 2 });
    let whole = match seconds {
        0..60 => seconds.to_string(),
        60..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    };
    format!("{whole}.{:0digits$}", time % 1000 / unit)
}
