//! The sifting that writes an element as a word.

use crate::Puzzle;
use crate::group::factor::Sifting;
use crate::render::{Align, Line, Markup, Style, Table, grouped};

/// A longer word is cut short in the table.
const SHOWN_LETTERS: usize = 40;

/// Shows each level of `sifting`, which must be in the group of `puzzle`.
pub fn explain(puzzle: &Puzzle, sifting: &Sifting) -> Markup {
    let names = puzzle.group().names();
    let mut markup = Markup::default();
    markup
        .line("Sifting brings the base points home one at a time. Each level has a word for")
        .line("every place that its point can be in, and that word leaves the earlier points home.")
        .line("");
    let mut table = Table::new([
        ("level", Align::Right),
        ("point", Align::Right),
        ("is at", Align::Right),
        ("places", Align::Right),
        ("still away", Align::Right),
        ("word that brings it home", Align::Left),
    ]);
    for (level, step) in sifting.steps.iter().enumerate() {
        let away = step.residue.support().count();
        let numbers = [level + 1, step.point + 1, step.image + 1, step.orbit, away];
        let mut row = numbers.map(|number| Line::styled(Style::Number, number)).to_vec();
        let start: crate::Word = step.word.letters().iter().take(SHOWN_LETTERS).copied().collect();
        row.push(match step.word.letters().len() {
            0 => Line::styled(Style::Dim, "already home"),
            ..=SHOWN_LETTERS => Line::styled(Style::Code, start.text(names)),
            _ => Line::styled(Style::Code, start.text(names))
                .with(Style::Dim, format!(" ... ({} steps)", grouped(step.word.length()))),
        });
        table.rows.push(row);
    }
    markup.table(table).line("");
    markup.line(format!(
        "These words undo the element, so it is the inverse of their product, in {} steps:",
        grouped(sifting.word.length())
    ));
    markup.line(Line::styled(Style::Code, sifting.word.text(names)));
    markup
}
