//! The sifting that writes an element as a word.

use itertools::Itertools;

use crate::group::factor::{Sifting, SiftingStep};
use crate::render::{Align, Line, Markup, Net, Style, Table, grouped};
use crate::{Puzzle, Word};

/// A longer word is cut short in the table.
const SHOWN_LETTERS: usize = 40;
/// Each level is drawn on cubes up to this size.
const DRAWN_SIZE: usize = 3;

/// Shows each level of `sifting`, which must be in the group of `puzzle`: in a table, and on a
/// small cube also on the net.
pub fn explain(puzzle: &Puzzle, sifting: &Sifting) -> Markup {
    let names = puzzle.group().names();
    let mut markup = Markup::default();
    markup
        .line("Sifting brings the base points home one at a time. Each level has a word for every")
        .line("place that its point can be in, and that word leaves the earlier points at home.")
        .line("");
    if let Some(size) = puzzle.cube_size().filter(|&size| size <= DRAWN_SIZE) {
        markup.line("The stickers that are home for good are marked.").line("");
        markup.line(Line::styled(Style::Strong, "start")).figure(Net::new(&sifting.element, size));
        let mut settled = Vec::new();
        for (level, step) in (1..).zip(&sifting.steps) {
            settled.extend(&step.settled);
            let (point, image) = (step.point + 1, step.image + 1);
            let mut title = Line::styled(Style::Strong, format!("level {level}"))
                .plain(format!(": sticker {point} is at {image}; "));
            title.0.extend(word(step, names).0);
            let net = Net::new(&step.residue, size).marking(settled.iter().copied());
            markup.line("").line(title).figure(net);
        }
        markup.line("");
    }
    markup.table(table(sifting, names)).line("");
    let steps = grouped(sifting.word.length());
    markup.line(format!(
        "Together these words undo the element, so their inverse equals it ({steps} steps):"
    ));
    markup.line(Line::styled(Style::Code, sifting.word.text(names)));
    markup
}

fn table(sifting: &Sifting, names: &[String]) -> Table {
    let numbers =
        ["level", "point", "is at", "places", "still away"].map(|title| (title, Align::Right));
    let mut table =
        Table::new(numbers.into_iter().chain([("word that brings it home", Align::Left)]));
    for (level, step) in (1..).zip(&sifting.steps) {
        let away = step.residue.support().count();
        let numbers = [level, step.point + 1, step.image + 1, step.orbit, away];
        let cells = numbers.into_iter().map(|number| Line::styled(Style::Number, number));
        table.rows.push(cells.chain([word(step, names)]).collect_vec());
    }
    table
}

fn word(step: &SiftingStep, names: &[String]) -> Line {
    let start: Word = step.word.letters().iter().take(SHOWN_LETTERS).copied().collect();
    let line = Line::styled(Style::Code, start.text(names));
    match step.word.letters().len() {
        0 => Line::styled(Style::Dim, "already home"),
        1..=SHOWN_LETTERS => line,
        _ => line.with(Style::Dim, format!(" ... ({} steps)", grouped(step.word.length()))),
    }
}
