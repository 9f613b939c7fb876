//! A bar for each of the numbers 0, 1, 2, ...

use std::fmt::Write;

use crate::render::svg::document;
use crate::render::{Figure, Line, Style, escape, grouped};

/// With more counts than this, a bar stands for several.
const MOST_BARS: usize = 40;
/// Characters in the longest bar.
const TEXT_WIDTH: usize = 40;

/// Counts as horizontal bars, with their total.
#[derive(Clone, Debug)]
pub struct BarChart {
    headings: (String, String),
    bars: Vec<(String, u64)>,
}

impl BarChart {
    /// A chart in which `counts[i]` is the number of `counted` whose `key` is `i`.
    pub fn new(key: &str, counted: &str, counts: &[u64]) -> Self {
        let step = counts.len().div_ceil(MOST_BARS).max(1);
        let bar = |(first, chunk): (usize, &[u64])| match chunk {
            [count] => (first.to_string(), *count),
            _ => (format!("{first}-{}", first + chunk.len() - 1), chunk.iter().sum()),
        };
        let bars = (0..).step_by(step).zip(counts.chunks(step)).map(bar).collect();
        Self { headings: (key.to_owned(), counted.to_owned()), bars }
    }

    /// The heading, the bars and the total: two cells, and a length out of `full`.
    fn rows(&self, full: usize) -> Vec<(String, String, usize)> {
        let counts = || self.bars.iter().map(|&(_, count)| u128::from(count));
        let most = counts().max().unwrap_or(0).max(1);
        let length = |count: u64| (u128::from(count) * full as u128).div_ceil(most) as usize;
        let mut rows = vec![(self.headings.0.clone(), self.headings.1.clone(), 0)];
        rows.extend(self.bars.iter().map(|(key, n)| (key.clone(), grouped(n), length(*n))));
        rows.push(("total".to_owned(), grouped(counts().sum::<u128>()), 0));
        rows
    }
}

impl Figure for BarChart {
    fn lines(&self) -> Vec<Line> {
        let rows = self.rows(8 * TEXT_WIDTH);
        let keys = rows.iter().map(|row| row.0.chars().count()).max().unwrap_or(0);
        let counts = rows.iter().map(|row| row.1.chars().count()).max().unwrap_or(0);
        let line = |(place, (key, count, eighths)): (usize, &(String, String, usize))| {
            let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
            let style = if place == 0 { Style::Dim } else { Style::Plain };
            Line::styled(style, format!("{key:>keys$}  {count:>counts$}  "))
                .with(Style::Number, "█".repeat(eighths / 8) + tip)
        };
        rows.iter().enumerate().map(line).collect()
    }

    fn svg(&self) -> String {
        const ROW: usize = 22;
        let rows = self.rows(400);
        let mut shapes = String::new();
        for (place, (key, count, length)) in rows.iter().enumerate() {
            let (y, key, count) = (10 + ROW * place, escape(key), escape(count));
            let weight = if place == 0 || place + 1 == rows.len() { "bold" } else { "normal" };
            let _ = write!(
                shapes,
                r##"<g transform="translate(0 {y})" font-size="13" font-weight="{weight}" text-anchor="end"><text x="100" y="15">{key}</text><text x="200" y="15">{count}</text><rect x="212" y="3" width="{length}" height="16" fill="#0072b2"/></g>"##
            );
        }
        let title =
            escape(&format!("The number of {} at each {}", self.headings.1, self.headings.0));
        document((630, 20 + ROW * rows.len()), &title, &shapes)
    }
}
