//! The methods side by side: a table, and a plot of time against depth.

use std::fmt::Write;
use std::time::Duration;

use itertools::Itertools;

use super::svg::document;
use super::{Align, Figure, Line, Style, Table, grouped};
use crate::solve::Model;
use crate::solve::compare::Row;

/// The plot runs from a microsecond to 100 seconds.
const DECADES: std::ops::RangeInclusive<i32> = -6..=2;
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] =
    ["#d55e00", "#e69f00", "#cc79a7", "#009e73", "#000000", "#56b4e9", "#0072b2"];

fn time(seconds: f64) -> String {
    format!("{:.1?}", Duration::from_secs_f64(seconds))
}

pub(crate) fn table(rows: &[Row]) -> Table {
    let (left, right) = (Align::Left, Align::Right);
    let mut table = Table::new([
        ("depth", right),
        ("method", left),
        ("model", left),
        ("time", right),
        ("nodes", right),
        ("length", right),
        ("", left),
    ]);
    for (depth, rows) in &rows.iter().chunk_by(|row| row.depth) {
        for (place, row) in rows.enumerate() {
            let depth =
                if place == 0 { Line::styled(Style::Strong, depth) } else { Line::default() };
            let mut cells =
                vec![depth, row.method.name().into(), row.model.map_or("", Model::name).into()];
            let number = |text: String| Line::styled(Style::Number, text);
            cells.extend(match &row.means {
                Ok(means) => {
                    let nodes =
                        means.nodes.map_or_else(String::new, |nodes| grouped(nodes.round()));
                    [
                        number(time(means.seconds)),
                        number(nodes),
                        number(format!("{:.1}", means.length)),
                        "".into(),
                    ]
                }
                Err(limit) => ["".into(), "".into(), "".into(), Line::styled(Style::Dim, limit)],
            });
            table.rows.push(cells);
        }
    }
    table
}

/// For each method, on the default model, its time at each depth on a logarithmic scale.
#[derive(Debug)]
pub(crate) struct TimePlot {
    /// Each method's name, and its points: a depth, and a height from 0 to 1.
    series: Vec<(&'static str, Vec<(usize, f64)>)>,
    deepest: usize,
}

impl TimePlot {
    pub fn new(rows: &[Row]) -> Self {
        let (low, high) = (f64::from(*DECADES.start()), f64::from(*DECADES.end()));
        let shown =
            || rows.iter().filter(|row| row.model.is_none_or(|model| model == Model::default()));
        let point = |row: &Row| {
            let height = (row.means.as_ref().ok()?.seconds.log10() - low) / (high - low);
            Some((row.depth, height.clamp(0.0, 1.0)))
        };
        let series = |name| {
            (name, shown().filter(|row| row.method.name() == name).filter_map(point).collect())
        };
        let deepest = rows.last().map_or(1, |row| row.depth);
        Self {
            series: shown().map(|row| row.method.name()).unique().map(series).collect(),
            deepest,
        }
    }
}

impl Figure for TimePlot {
    fn lines(&self) -> Vec<Line> {
        let levels = 2 * (DECADES.count() - 1);
        let width = (64 / self.deepest).clamp(3, 8);
        let level = |level: usize| {
            let label = if level.is_multiple_of(2) {
                time(10f64.powi(DECADES.start() + level as i32 / 2))
            } else {
                String::new()
            };
            let cell = |depth: usize| {
                let here = |points: &[(usize, f64)]| {
                    points.iter().any(|&(d, height)| {
                        d == depth && (height * levels as f64).round() as usize == level
                    })
                };
                let marks: String = self
                    .series
                    .iter()
                    .zip('a'..)
                    .filter(|((_, points), _)| here(points))
                    .map(|(_, mark)| mark)
                    .collect();
                format!("{marks:^width$.width$}")
            };
            Line::styled(Style::Dim, format!("{label:>8} │"))
                .with(Style::Strong, (1..=self.deepest).map(cell).join(""))
        };
        let mut lines: Vec<Line> = (0..=levels).rev().map(level).collect();
        lines.push(Line::styled(
            Style::Dim,
            format!("{:>8} └{}", "", "─".repeat(width * self.deepest)),
        ));
        lines.push(Line::styled(
            Style::Dim,
            format!(
                "{:>8}  {}",
                "depth",
                (1..=self.deepest).map(|d| format!("{d:^width$}")).join("")
            ),
        ));
        lines.push(
            self.series.iter().zip('a'..).fold(Line::default(), |line, ((name, _), mark)| {
                line.with(Style::Strong, mark).plain(format!(" {name}  "))
            }),
        );
        lines
    }

    fn svg(&self) -> String {
        let x = |depth: usize| 90.0 + 500.0 * (depth - 1) as f64 / (self.deepest - 1).max(1) as f64;
        let y = |height: f64| 380.0 - 340.0 * height;
        let mut shapes = String::from(
            r#"<g font-size="13"><text x="340" y="22" font-weight="bold">Mean time of one solution</text><text x="340" y="424">moves in the scramble</text>"#,
        );
        for (step, decade) in DECADES.enumerate() {
            let (y, label) =
                (y(step as f64 / (DECADES.count() - 1) as f64), time(10f64.powi(decade)));
            let _ = write!(
                shapes,
                r##"<path d="M80 {y}H600" stroke="#ddd"/><text x="72" y="{y}" dy="4" text-anchor="end">{label}</text>"##
            );
        }
        for depth in 1..=self.deepest {
            let _ = write!(shapes, r#"<text x="{:.1}" y="402">{depth}</text>"#, x(depth));
        }
        for (place, ((name, points), colour)) in self.series.iter().zip(COLOURS).enumerate() {
            let line = points
                .iter()
                .map(|&(depth, height)| format!("{:.1},{:.1}", x(depth), y(height)))
                .join(" ");
            let legend = 60 + 24 * place;
            let _ = write!(
                shapes,
                r#"<g stroke="{colour}" stroke-width="2.5" fill="none"><polyline points="{line}"/><path d="M615 {legend}h24"/></g><text x="646" y="{legend}" dy="4" text-anchor="start">{name}</text>"#
            );
        }
        document(
            (740, 440),
            "The time of each method against the depth of the scramble",
            &(shapes + "</g>"),
        )
    }
}
