//! A sequence of moves, drawn step by step.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::svg::document;
use super::{Align, Figure, Line, Markup, Net, Style, Table, escape, grouped};
use crate::limits::DRAWN_STEPS;
use crate::{Alg, Error, Perm, Puzzle, Result};

/// The most points in all the steps drawn, which only a puzzle larger than any built-in one reaches.
const DRAWN_POINTS: usize = 1 << 20;
/// The width of a terminal in characters, and of a picture in pixels, that nets are fitted to.
const COLUMNS: usize = 80;
const PIXELS: usize = 1350;
const GUTTER: usize = 30;
const CAPTION_HEIGHT: usize = 26;

/// Nets side by side, each under its caption.
#[derive(Clone, Debug)]
pub(crate) struct Strip {
    title: &'static str,
    frames: Vec<(String, Net)>,
}

impl Strip {
    pub fn new(title: &'static str, frames: Vec<(String, Net)>) -> Result<Self> {
        if frames.len() > DRAWN_STEPS {
            return Err(Error::limit(format!("the limit for a picture is {DRAWN_STEPS} cubes")));
        }
        match frames.iter().map(|(_, net)| net.extent()).all_equal() {
            true => Ok(Self { title, frames }),
            false => Err(Error::syntax("the cubes in one picture must have the same size")),
        }
    }
}

impl Figure for Strip {
    fn lines(&self) -> Vec<Line> {
        let width_of = |line: &Line| line.0.iter().map(|span| span.text.width()).sum::<usize>();
        let frames = self.frames.iter().map(|(caption, net)| {
            [vec![Line::styled(Style::Strong, format!(" {caption}"))], net.lines()].concat()
        });
        let frames = frames.collect_vec();
        let width = frames.iter().flatten().map(width_of).max().unwrap_or(0) + 2;
        let mut lines = Vec::new();
        for row in frames.chunks(((COLUMNS + 2) / width).max(1)) {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.extend((0..row[0].len()).map(|height| {
                let padded = row
                    .iter()
                    .map(|frame| &frame[height])
                    .map(|line| line.clone().plain(" ".repeat(width - width_of(line))).0);
                Line(padded.concat())
            }));
        }
        lines
    }

    fn svg(&self) -> String {
        let (width, height) = self.frames.first().map_or((1, 0), |(_, net)| net.extent());
        let pitch = width + GUTTER;
        let (across, height) =
            ((PIXELS / pitch).clamp(1, self.frames.len().max(1)), height + CAPTION_HEIGHT);
        let frame = |(place, (caption, net)): (usize, &(String, Net))| {
            format!(
                r#"<g transform="translate({} {})"><text x="{}" y="-4" font-size="16" font-weight="bold">{}</text>{}</g>"#,
                place % across * pitch,
                place / across * height + CAPTION_HEIGHT,
                width * 3 / 8,
                escape(caption),
                net.shapes(),
            )
        };
        let extent = (across * pitch - GUTTER, self.frames.len().div_ceil(across) * height);
        document(extent, self.title, &self.frames.iter().enumerate().map(frame).join(""))
    }
}

/// The state at `start` and after each move: on a cube as nets with the moved stickers
/// marked, and on any other puzzle as a table of cycles.
pub fn steps(puzzle: &Puzzle, start: &Perm, alg: &Alg) -> Markup {
    let mut moves = alg.moves().map(|one| (one.perm(), one));
    let drawn = (DRAWN_POINTS / puzzle.group().degree().max(1)).clamp(1, DRAWN_STEPS);
    let mut states = vec![("start".to_owned(), Perm::identity(), start.clone())];
    for (number, (perm, label)) in (1..).zip(moves.by_ref().take(drawn)) {
        let state = &states[number - 1].2 * &perm;
        states.push((format!("{number}. {label}"), perm, state));
    }
    let mut markup = Markup::default();
    if let Some(size) = puzzle.cube_size() {
        let frame = |(label, perm, state): (String, Perm, Perm)| {
            (label, Net::new(&state, size).marking(perm.support()))
        };
        let frames = states.into_iter().map(frame).collect();
        markup.figure(Strip { title: "A cube after each move", frames });
    } else {
        let mut table =
            Table::new([("step", Align::Left), ("moves", Align::Right), ("state", Align::Left)]);
        table.rows.extend(states.into_iter().map(|(label, perm, state)| {
            let moved = Line::styled(Style::Number, format!("{} points", perm.support().count()));
            vec![label.into(), moved, Line::styled(Style::Code, state)]
        }));
        markup.table(table);
    }
    if moves.next().is_some() {
        markup.line(Line::styled(
            Style::Dim,
            format!("Only the first {} steps are drawn.", grouped(drawn)),
        ));
    }
    markup
}
