//! `help` and `tutorial`, made from the table of built-ins and from the pages under docs/.

use itertools::Itertools;

use super::function::{Builtin, Library};
use super::lexer::KEYWORDS;
use crate::render::{Align, Line, Markup, Style, Table};

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");
/// Characters in a line of help.
const WIDTH: usize = 66;

const SYNTAX: [(&str, &str); 23] = [
    ("R U R' U'", "a product, from left to right; also with *"),
    ("(1,2,3)(4 5)", "cycles; () is the identity"),
    ("a'   a^-1", "the inverse"),
    ("R2   (R U)3   a^3", "a power"),
    ("a^b", "the conjugate b' a b"),
    ("1^a", "the image of a point"),
    ("[a, b]   [a: b]", "the cubers' a b a' b' and a b a'"),
    ("<R, U>", "the group that they generate"),
    ("a in G   H <= G", "membership; being a subgroup"),
    ("H * g   G / N", "a coset; a quotient"),
    ("+ - * / % ^ !", "exact arithmetic on numbers of any size"),
    ("== != < <= > >=", "comparisons"),
    ("and   or   not", "join and deny conditions"),
    ("if c then a else b", "a choice"),
    ("1..5   {1, 2}", "a range; a set"),
    ("list(g^2 for g in G if c)", "a comprehension; also in count, any, sum, ..."),
    ("f(g) = g^2   g -> g^2", "a function, with a name and without"),
    ("for g in G do ... end", "a loop"),
    ("while c do ... end", "a loop while a condition holds"),
    ("if c do ... else ... end", "a choice of statements"),
    ("a = R U   a, b = xs", "sets a variable, or one for each item"),
    ("_", "the last value shown"),
    ("; #", "ends a statement; starts a comment"),
];

/// The help for a function, a topic such as `words`, or `syntax`; for `""`, the overview.
pub fn help(topic: &str, library: &Library) -> Option<Markup> {
    if let Some(builtin) = library.find(topic) {
        return Some(entry(builtin));
    }
    let mut table = Table::new([("", Align::Left), ("", Align::Left)]);
    let mut row = |style, left: &str, right: &str| {
        table.rows.push(vec![Line::styled(style, left), right.into()])
    };
    match if KEYWORDS.contains(&topic) { "syntax" } else { topic } {
        "" => {
            for topic in library.topics {
                let lines = wrapped(topic.builtins.iter().map(Builtin::name));
                let headings = std::iter::once(topic.name).chain(std::iter::repeat(""));
                headings.zip(&lines).for_each(|(heading, line)| row(Style::Strong, heading, line));
            }
        }
        "syntax" => SYNTAX.iter().for_each(|(form, meaning)| row(Style::Code, form, meaning)),
        _ => {
            let topic =
                library.topics.iter().find(|known| known.name.eq_ignore_ascii_case(topic))?;
            topic.builtins.iter().for_each(|b| row(Style::Code, b.signature, b.summary));
        }
    }
    let mut markup = Markup::default();
    markup.table(table);
    if topic.is_empty() {
        markup.line("").line(prose("Try `help order`, `help Words`, `help syntax` or `tutorial`."));
    }
    Some(markup)
}

pub fn entry(builtin: &Builtin) -> Markup {
    let mut markup = Markup::from(Line::styled(Style::Strong, builtin.signature));
    for line in wrapped(builtin.summary.split(' ')) {
        markup.line(line);
    }
    markup.line(Line::styled(Style::Dim, "  > ").with(Style::Code, builtin.example));
    if !builtin.gives.is_empty() {
        markup.line(format!("  {}", builtin.gives));
    }
    markup
}

fn wrapped<'a>(words: impl Iterator<Item = &'a str>) -> Vec<String> {
    let joined =
        words.map(String::from).coalesce(|line, word| match line.len() + word.len() < WIDTH {
            true => Ok(format!("{line} {word}")),
            false => Err((line, word)),
        });
    joined.collect()
}

/// A line of Markdown, in which code lies between backticks.
fn prose(text: &str) -> Line {
    let parts = text.split('`').zip([Style::Plain, Style::Code].into_iter().cycle());
    parts.fold(Line::default(), |line, (part, style)| line.with(style, part))
}

/// The number of steps in the tutorial.
pub fn lessons() -> usize {
    TUTORIAL.matches("\n## ").count()
}

/// Step `number` of the tutorial, from 1. The answers are left for the reader to find.
pub fn lesson(number: usize) -> Option<Markup> {
    let mut lines = TUTORIAL.split("\n## ").skip(1).nth(number.checked_sub(1)?)?.trim_end().lines();
    let mut markup = Markup::from(Line::styled(Style::Strong, lines.next()?));
    let mut is_code = false;
    for line in lines {
        if line.starts_with("```") {
            is_code = !is_code;
        } else if !is_code {
            markup.line(prose(line));
        } else if let Some(input) = line.strip_prefix("> ") {
            markup.line(Line::from("    ").with(Style::Code, input));
        }
    }
    if number < lessons() {
        let next =
            format!("Type those lines, then `tutorial` for step {} of {}.", number + 1, lessons());
        markup.line("").line(prose(&next));
    }
    Some(markup)
}
