//! Help for an editor: completion, tooltips, highlighting and continuation lines.

use std::ops::Range;

use itertools::Itertools;

use super::builtins::library;
use super::interpreter::Interpreter;
use super::lexer::{KEYWORDS, Kind, Lexer, is_in_name};
use super::manual::help;
use super::parser::Parser;
use crate::Control;
use crate::render::{Line, Markup, Style};

/// The ways to finish the name before the cursor.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Completions {
    /// The byte at which that name starts.
    pub start: usize,
    /// What may replace it, sorted. A function comes with its opening bracket.
    pub candidates: Vec<String>,
}

impl Interpreter {
    /// Completes the name that ends at byte `cursor` of `source`.
    pub fn complete(&self, source: &str, cursor: usize) -> Completions {
        let before = &source[..source.floor_char_boundary(cursor)];
        let start = before.trim_end_matches(is_in_name).len();
        let last = Lexer::new(before).tokens().last().map(|token| token.kind);
        if matches!(last, Some(Kind::UnclosedText | Kind::Comment)) {
            return Completions { start, candidates: Vec::new() };
        }
        let is_topic =
            ["help", "help(", "?", "map("].iter().any(|s| before[..start].trim_end().ends_with(s));
        let functions = library().all().map(|builtin| {
            let is_bare = is_topic || self.0.bare_command(builtin.name(), library()).is_some();
            format!("{}{}", builtin.name(), if is_bare { "" } else { "(" })
        });
        let names =
            functions.chain(self.0.names()).filter(|name| name.starts_with(&before[start..]));
        Completions { start, candidates: names.sorted().dedup().collect() }
    }

    /// The value or the help of the name at byte `cursor` of `source`; failing that, the help of
    /// the function whose arguments are being written there. No variable changes.
    pub fn inspect(&mut self, source: &str, cursor: usize, control: &Control) -> Option<Markup> {
        // The token before each bracket that is open at the cursor.
        let (mut openers, mut previous, mut name) = (Vec::new(), "", None);
        for token in Lexer::new(source).tokens().take_while(|token| token.span.start <= cursor) {
            let text = &source[token.span.clone()];
            match token.kind {
                Kind::Name if cursor <= token.span.end => name = Some((text, token.span.end)),
                Kind::Symbol("(") if token.span.end <= cursor => openers.push(previous),
                Kind::Symbol(")") if token.span.end <= cursor => _ = openers.pop(),
                _ => {}
            }
            previous = text;
        }
        let function = |name: &str| library().find(name).and_then(|_| help(name, library()));
        let named = name.and_then(|(name, end)| {
            let is_call = source[end..].starts_with('(');
            let call = function(name).filter(|_| is_call);
            call.or_else(|| self.describe(name, control)).or_else(|| function(name))
        });
        named.or_else(|| openers.into_iter().rev().find_map(function))
    }

    fn describe(&mut self, name: &str, control: &Control) -> Option<Markup> {
        let value = self.0.look_up(name, false, library(), control).ok()?;
        let title = Line::styled(Style::Strong, name).plain(format!(" is {}", value.described()));
        let mut markup = Markup::from(title);
        markup.append(value.markup(control).unwrap_or_default());
        Some(markup)
    }
}

/// The parts of `source` that are not plain, in order, each with its style.
pub fn highlight(source: &str) -> Vec<(Range<usize>, Style)> {
    let styled = Lexer::new(source).tokens().filter_map(|token| {
        let style = match token.kind {
            Kind::Integer => Style::Number,
            Kind::Text | Kind::UnclosedText => Style::Good,
            Kind::Comment => Style::Dim,
            Kind::Unknown => Style::Bad,
            Kind::Symbol("in") => Style::Strong,
            Kind::Name if KEYWORDS.contains(&&source[token.span.clone()]) => Style::Strong,
            Kind::Name if library().find(&source[token.span.clone()]).is_some() => Style::Strong,
            Kind::Name | Kind::Symbol("'") => Style::Code,
            _ => return None,
        };
        Some((token.span, style))
    });
    styled.collect()
}

/// Whether `source` is whole statements, with no mistake of grammar.
pub fn parses(source: &str) -> bool {
    let mut parser = Parser::new(source, 0, library(), None);
    std::iter::from_fn(|| parser.statement().transpose()).all(|statement| statement.is_ok())
}

/// Whether `source` is right so far but ends in an open bracket or block, or after an operator.
pub fn is_incomplete(source: &str) -> bool {
    let mut parser = Parser::new(source, 0, library(), None);
    while let Ok(Some(_)) = parser.statement() {}
    parser.wants_more
}
