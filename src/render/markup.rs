//! The markup: lines of styled text, tables and figures.

use std::fmt::{Debug, Display};
use std::sync::Arc;

use crate::cube::Face;

/// What a piece of text is, which each writer shows in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// Prose.
    Plain,
    /// The answer itself, or a heading.
    Strong,
    /// An aside.
    Dim,
    /// A number.
    Number,
    /// Moves, cycles or a program.
    Code,
    /// Something that holds.
    Good,
    /// Something at fault.
    Bad,
    /// A sticker in the colour of a face.
    Sticker(Face),
}

/// Text in one style. It never holds a line end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    /// How it is shown.
    pub style: Style,
    /// The text, unescaped.
    pub text: String,
}

/// One line of styled text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line(pub Vec<Span>);

impl Line {
    /// A line that starts with `text` in `style`.
    pub fn styled(style: Style, text: impl Display) -> Self {
        Self::default().with(style, text)
    }

    /// This line, followed by `text` in `style`.
    #[must_use]
    pub fn with(mut self, style: Style, text: impl Display) -> Self {
        self.0.push(Span { style, text: text.to_string() });
        self
    }

    /// This line, followed by prose.
    #[must_use]
    pub fn plain(self, text: impl Display) -> Self {
        self.with(Style::Plain, text)
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self::styled(Style::Plain, text)
    }
}

impl From<String> for Line {
    fn from(text: String) -> Self {
        Self(vec![Span { style: Style::Plain, text }])
    }
}

/// The side of its column that a cell keeps to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    /// For text.
    Left,
    /// For numbers.
    Right,
}

/// Rows of cells under headings. If every heading is empty, none is shown.
#[derive(Clone, Debug)]
pub struct Table {
    /// Each column's heading and alignment.
    pub columns: Vec<(String, Align)>,
    /// One cell a column in each row.
    pub rows: Vec<Vec<Line>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new<'a>(columns: impl IntoIterator<Item = (&'a str, Align)>) -> Self {
        let columns = columns.into_iter().map(|(title, align)| (title.to_owned(), align));
        Self { columns: columns.collect(), rows: Vec::new() }
    }
}

/// How much of a long answer is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// What fits a screen, and these words on how to see the rest.
    Brief(&'static str),
    Whole,
}

impl Extent {
    /// `most`, unless all is shown.
    pub fn limit(self, most: usize) -> usize {
        if self == Self::Whole { usize::MAX } else { most }
    }

    pub fn hint(self) -> &'static str {
        if let Self::Brief(hint) = self { hint } else { "" }
    }
}

/// A picture that can be drawn both in a terminal and as SVG.
pub trait Figure: Debug + Send + Sync {
    /// The picture in characters, readable without colour.
    fn lines(&self) -> Vec<Line>;
    /// The picture as a complete `<svg>` element, with all text escaped.
    fn svg(&self) -> String;
}

/// One part of an answer.
#[derive(Clone, Debug)]
pub enum Block {
    /// A line of text.
    Line(Line),
    /// A table.
    Table(Table),
    /// A picture.
    Figure(Arc<dyn Figure>),
}

/// An answer for people, not yet tied to a medium.
#[derive(Clone, Debug, Default)]
pub struct Markup(pub(crate) Vec<Block>);

impl Markup {
    /// Appends a line.
    pub(crate) fn line(&mut self, line: impl Into<Line>) -> &mut Self {
        self.0.push(Block::Line(line.into()));
        self
    }

    /// Appends a table.
    pub(crate) fn table(&mut self, table: Table) -> &mut Self {
        self.0.push(Block::Table(table));
        self
    }

    /// Appends a picture.
    pub(crate) fn figure(&mut self, figure: impl Figure + 'static) -> &mut Self {
        self.0.push(Block::Figure(Arc::new(figure)));
        self
    }

    /// Appends all of `other`.
    pub(crate) fn append(&mut self, other: Self) -> &mut Self {
        self.0.extend(other.0);
        self
    }
}

impl From<Line> for Markup {
    fn from(line: Line) -> Self {
        Self(vec![Block::Line(line)])
    }
}
