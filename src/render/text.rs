//! Markup as plain text or with ANSI colours.

use std::fmt::Write;

use anstyle::{Ansi256Color, AnsiColor};
use unicode_width::UnicodeWidthStr;

use super::{Align, Block, Line, Markup, Style, Table, printable};

impl Markup {
    /// The text, each line ended, with ANSI colours if `colour` is set.
    pub fn to_text(&self, colour: bool) -> String {
        let mut text = String::new();
        let mut write = |line: &Line| write_line(&mut text, line, colour);
        for block in &self.0 {
            match block {
                Block::Line(line) => write(line),
                Block::Table(table) => table_lines(table).iter().for_each(&mut write),
                Block::Figure(figure) => figure.lines().iter().for_each(&mut write),
            }
        }
        text
    }
}

fn write_line(text: &mut String, line: &Line, colour: bool) {
    let start = text.len();
    for span in &line.0 {
        let style = if colour { ansi(span.style) } else { anstyle::Style::new() };
        let _ = write!(text, "{style}{}{style:#}", printable(&span.text));
    }
    text.truncate(start + text[start..].trim_end_matches(' ').len());
    text.push('\n');
}

fn ansi(style: Style) -> anstyle::Style {
    let plain = anstyle::Style::new();
    match style {
        Style::Plain => plain,
        Style::Strong => plain.bold(),
        Style::Dim => plain.dimmed(),
        Style::Number => AnsiColor::Cyan.on_default(),
        Style::Code => AnsiColor::Yellow.on_default(),
        Style::Good => AnsiColor::Green.on_default(),
        Style::Bad => AnsiColor::Red.on_default().bold(),
        Style::Sticker(face) => {
            Ansi256Color(16).on(Ansi256Color([231, 196, 40, 226, 208, 33][face as usize]))
        }
    }
}

fn width(line: &Line) -> usize {
    line.0.iter().map(|span| span.text.width()).sum()
}

fn table_lines(table: &Table) -> Vec<Line> {
    let headings: Vec<Line> =
        table.columns.iter().map(|(title, _)| Line::styled(Style::Dim, title)).collect();
    let headed = headings.iter().any(|heading| width(heading) > 0);
    let rows = || headed.then_some(&headings).into_iter().chain(&table.rows);
    let widths: Vec<usize> = (0..headings.len())
        .map(|column| rows().filter_map(|row| row.get(column)).map(width).max().unwrap_or(0))
        .collect();
    let lay_out = |row: &Vec<Line>| {
        let mut line = Line::default();
        for ((cell, full), (_, align)) in row.iter().zip(&widths).zip(&table.columns) {
            let gap = full - width(cell);
            let before = if *align == Align::Right { gap } else { 0 };
            line = line.plain(" ".repeat(before));
            line.0.extend(cell.0.iter().cloned());
            line = line.plain(" ".repeat(gap - before + 2));
        }
        line
    };
    rows().map(lay_out).collect()
}
