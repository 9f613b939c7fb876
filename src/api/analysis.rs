//! What a timer's export says about a speedcuber's cross, as `cubesift analyze` tells it.
//!
//! ```
//! use cubesift::Control;
//! use cubesift::api::analysis::{Request, analyze};
//!
//! let export = "Time;Scramble\r\n12.34;D2 R' D' F2 B2 U' R2 U' F2 D B2 U2 R' D R' B L2 F' U F2";
//! let answer = analyze(export, &Request::default(), &Control::new())?;
//! assert!(answer.to_string().starts_with("Analysed 1 of 1 solve"));
//! assert_eq!(serde_json::to_value(&answer.reply).unwrap()["sessions"][0]["best"], 12.34);
//! # Ok::<(), cubesift::Error>(())
//! ```

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::cube::Face;
use crate::notation::files::plain_lines;
use crate::render::{Markup, analysis as render};
use crate::timer::{self, AVERAGES, Analysis, ENOUGH, Export, Selection, Statistics};
pub use crate::timer::{DateOrder, Event};
use crate::{Control, Error, Result};

/// Which solves to analyse. The default is all the two-handed ones, for the white cross.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Request {
    /// The name of the export's file, for errors and for the report's title.
    pub name: String,
    /// Numbers or names of sessions; none means all.
    pub sessions: Vec<String>,
    /// The first day, month or year: `2024-05-01`, `2024-05` or `2024`.
    pub since: Option<String>,
    /// The last day, month or year.
    pub until: Option<String>,
    /// Without a move log, the cross is taken to be the easiest of these; none means white.
    pub colours: Vec<Face>,
    /// None means two-handed solves, and in a chosen session also those of its own event.
    pub events: Vec<Event>,
    /// How to read a date such as 01/02/2024, where the other dates do not show it.
    pub date_order: Option<DateOrder>,
}

/// The findings in every form. It displays as the text for people.
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// For programs.
    pub reply: Reply,
    /// What had to be assumed about the export, or left out.
    pub notes: Vec<String>,
    /// The contents of `solves.csv`.
    pub csv: Vec<u8>,
    /// The contents of `by_length.png`.
    pub png: Vec<u8>,
    /// The contents of `report.html`.
    pub html: Vec<u8>,
    pub(crate) summary: Markup,
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary.to_text(false))
    }
}

/// Analyses the text of an export. It reads and writes no file.
pub fn analyze(export: &str, request: &Request, control: &Control) -> Result<Answer> {
    let text = if export.contains('\r') { plain_lines(export).into() } else { Cow::from(export) };
    let export = Export::read(&text, request.date_order).map_err(|error| match &*request.name {
        "" => error,
        name => error.in_file(name, 1),
    })?;
    let selection = request.selection(&export)?;
    let analysis = Analysis::new(&export, &selection, control)?;
    let title = Path::new(&request.name).file_name().unwrap_or_default().to_string_lossy();
    Ok(Answer {
        reply: Reply::new(&analysis),
        notes: render::notes(&analysis),
        csv: render::csv(&analysis)?,
        png: render::png(&analysis.models)?,
        html: render::report(&analysis, &title)?.into_bytes(),
        summary: render::summary(&analysis),
    })
}

impl Request {
    fn selection(&self, export: &Export) -> Result<Selection> {
        let period = |text: &Option<String>| text.as_deref().map(timer::period).transpose();
        let since = period(&self.since)?.map(|days| *days.start());
        let until = period(&self.until)?.map(|days| *days.end());
        if since.zip(until).is_some_and(|(since, until)| since > until) {
            return Err(Error::syntax("--since is later than --until"));
        }
        if export.has_ambiguous_dates && since.or(until).is_some() {
            return Err(Error::syntax(render::AMBIGUOUS).help(render::SAY_ORDER));
        }
        let sessions = self.sessions.iter().map(|list| timer::sessions_listed(list, export));
        let colours = self.colours.iter().copied().unique().pad_using(1, |_| Face::U);
        Ok(Selection {
            sessions: sessions.flatten_ok().try_collect()?,
            events: self.events.clone(),
            since,
            until,
            colours: colours.collect(),
        })
    }
}

/// The object that `cubesift analyze --json` prints. The manual lists its fields.
#[derive(Debug, Serialize)]
pub struct Reply {
    solves: usize,
    skipped: Named<usize>,
    unused_logs: Named<usize>,
    set_aside: Vec<SetAside>,
    sessions: Vec<Session>,
    models: Named<Model>,
    /// Where the caller has written the files.
    pub files: Vec<String>,
}

impl Reply {
    fn new(analysis: &Analysis) -> Self {
        let sessions = analysis.export.sessions.iter().zip(&analysis.statistics);
        Self {
            solves: analysis.rows.len(),
            skipped: analysis.skipped.iter().map(|(why, n)| (why.names().0, *n)).collect(),
            unused_logs: analysis.bad_logs.iter().map(|(why, n)| (why.names().0, *n)).collect(),
            set_aside: analysis.rows.iter().filter_map(SetAside::new).collect(),
            sessions: sessions.map(|(session, all)| Session::new(session, all)).collect(),
            models: analysis.models.iter().map(|m| (m.outcome.name(), Model::new(m))).collect(),
            files: Vec::new(),
        }
    }
}

/// An object whose fields keep their order.
#[derive(Debug)]
struct Named<T>(Vec<(String, T)>);

impl<N: Into<String>, T> FromIterator<(N, T)> for Named<T> {
    fn from_iter<I: IntoIterator<Item = (N, T)>>(fields: I) -> Self {
        Self(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl<T: Serialize> Serialize for Named<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

/// A solve that the models leave out.
#[derive(Debug, Serialize)]
struct SetAside {
    session: u32,
    index: usize,
    time: Option<f64>,
    reason: &'static str,
}

impl SetAside {
    fn new(row: &timer::Row) -> Option<Self> {
        Some(Self {
            reason: row.absurd?.name(),
            session: row.session.number,
            index: row.solve.number,
            time: timer::Outcome::Time.of(row),
        })
    }
}

/// Times are in seconds; `None` is a DNF, or too few solves.
#[derive(Debug, Serialize)]
struct Session {
    session: u32,
    name: String,
    solves: usize,
    dnfs: usize,
    best: Option<f64>,
    mean: Option<f64>,
    /// `ao5`, `best_ao5` and so on.
    #[serde(flatten)]
    averages: Named<Option<f64>>,
    /// The solves that each average drops at the fast and at the slow end.
    trim: Named<[usize; 2]>,
}

impl Session {
    fn new(session: &timer::Session, statistics: &Statistics) -> Self {
        let averages = AVERAGES.into_iter().zip(statistics.averages);
        let averages = averages.flat_map(|((name, _), (last, best))| {
            [(name.to_owned(), last.seconds()), (format!("best_{name}"), best.seconds())]
        });
        Self {
            session: session.number,
            name: session.name.clone(),
            solves: session.solves.len(),
            dnfs: statistics.dnfs,
            best: statistics.best.seconds(),
            mean: statistics.mean.seconds(),
            averages: averages.collect(),
            trim: AVERAGES.map(|(name, _)| name).into_iter().zip(statistics.dropped).collect(),
        }
    }
}

#[derive(Debug, Serialize)]
struct Model {
    #[serde(flatten)]
    plain: Fit,
    enough: bool,
    detrended: Fit,
    by_length: Vec<Mean>,
}

impl Model {
    fn new(model: &timer::Model) -> Self {
        let effect = |effect: Option<timer::Effect>| Effect {
            estimate: effect.map(|effect| effect.estimate),
            se: effect.map(|effect| effect.standard_error),
            p: effect.map(|effect| effect.p),
        };
        let fit = |fit: &timer::Fit| {
            let [cross_length, log2_count] = fit.effects.map(effect);
            Fit { n: model.solves, r2: fit.r2, cross_length, log2_count }
        };
        let mean = |mean: &timer::Mean| {
            let (low, high) = mean.interval.unzip();
            Mean { length: mean.length, n: mean.solves, mean: mean.mean, low, high }
        };
        Self {
            plain: fit(&model.plain),
            enough: model.solves >= ENOUGH,
            detrended: fit(&model.detrended),
            by_length: model.by_length.iter().map(mean).collect(),
        }
    }
}

#[derive(Debug, Serialize)]
struct Fit {
    n: usize,
    r2: Option<f64>,
    cross_length: Effect,
    log2_count: Effect,
}

#[derive(Debug, Serialize)]
struct Effect {
    estimate: Option<f64>,
    se: Option<f64>,
    p: Option<f64>,
}

#[derive(Debug, Serialize)]
struct Mean {
    length: usize,
    n: usize,
    mean: f64,
    low: Option<f64>,
    high: Option<f64>,
}
