//! The crosses of one cube, for people.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Align, Line, Markup, Style, Table};
use crate::cube::{CubieCube, Face, Turn};
use crate::diagnostic::counted;
use crate::solve::cross::{self, Grip};

/// The solutions of one cross.
#[derive(Debug)]
pub struct Crosses {
    pub cube: CubieCube,
    /// Where the cross is, as the scramble leaves the cube.
    pub face: Face,
    /// Its colour, if it was chosen by that.
    pub colour: Option<Face>,
    pub xcross: bool,
    /// Never empty.
    pub shortest: Vec<Vec<Turn>>,
    pub longer: Option<Vec<Vec<Turn>>>,
}

impl Crosses {
    pub fn length(&self) -> usize {
        self.shortest[0].len()
    }

    /// The slots whose pairs are solved after `turns`, such as `FR`: as held, if the cross has a
    /// colour.
    pub fn pairs(&self, turns: &[Turn]) -> String {
        let grip = Grip::with_down(if self.colour.is_some() { self.face } else { Face::D });
        let name = |sides: [Face; 2]| {
            let letters = sides.into_iter().map(|side| grip.place_of(side).letter());
            letters.sorted_by_key(|&letter| "UDFBRL".find(letter)).collect::<String>()
        };
        cross::solved_pairs(&self.cube.after(turns), self.face).map(name).sorted().join(" ")
    }

    fn name(&self) -> String {
        self.colour.map_or(self.face.letter().into(), |colour| colour.colour().into())
    }

    fn heading(&self) -> Line {
        let kind = if self.xcross { "x-cross" } else { "cross" };
        Line::styled(Style::Strong, format!("{} {kind}: ", self.name())).plain(self.summary())
    }

    fn summary(&self) -> String {
        match (self.length(), self.shortest.len()) {
            (0, _) => "already solved".to_owned(),
            (moves, count) => format!("{}, {}", counted(moves, "move"), counted(count, "solution")),
        }
    }

    fn table(&self, solutions: &[Vec<Turn>]) -> Table {
        let grip = Grip::with_down(self.face);
        let is_held = self.colour.is_some() && self.face != Face::D;
        let held = format!("with {} down", self.name());
        let titles = [
            (true, if is_held || self.xcross { "as scrambled" } else { "" }),
            (is_held, &held),
            (self.xcross, "pair"),
        ];
        let mut table = Table::new(titles.iter().filter(|t| t.0).map(|t| (t.1, Align::Left)));
        for turns in solutions {
            let mut row = vec![Line::styled(Style::Code, Turn::text(turns))];
            row.extend(is_held.then(|| Line::styled(Style::Code, grip.text(turns))));
            row.extend(self.xcross.then(|| self.pairs(turns).into()));
            table.rows.push(row);
        }
        table
    }
}

/// Of the shortest crosses, the first with the most solutions. `all` is not empty.
pub fn easiest(all: &[Crosses]) -> &Crosses {
    let rank = |crosses: &&Crosses| (crosses.length(), Reverse(crosses.shortest.len()));
    all.iter().min_by_key(rank).unwrap_or(&all[0])
}

/// A comparison of the colours, if there are several, and the solutions of the easiest.
pub fn page(all: &[Crosses], lengths_only: bool) -> Markup {
    let (best, mut markup) = (easiest(all), Markup::default());
    if all.len() > 1 {
        markup.table(comparison(all, best.length(), lengths_only)).line("");
    }
    markup.line(best.heading());
    if best.length() > 0 && !lengths_only {
        markup.table(best.table(&best.shortest));
    }
    if let Some(longer) = &best.longer {
        let heading = Line::styled(Style::Strong, "one move longer: ");
        markup.line("").line(heading.plain(counted(longer.len(), "solution")));
        if !longer.is_empty() {
            markup.table(best.table(longer));
        }
    }
    markup
}

fn comparison(all: &[Crosses], least: usize, lengths_only: bool) -> Table {
    let columns = [("colour", Align::Left), ("moves", Align::Right), ("solutions", Align::Right)];
    let example = (!lengths_only).then_some(("one of them, with that colour down", Align::Left));
    let mut table = Table::new(columns.into_iter().chain(example));
    for crosses in all {
        let style = if crosses.length() == least { Style::Good } else { Style::Plain };
        let cells =
            [crosses.name(), crosses.length().to_string(), crosses.shortest.len().to_string()];
        let held = || Grip::with_down(crosses.face).text(&crosses.shortest[0]);
        let cells = cells.into_iter().map(|cell| Line::styled(style, cell));
        table.rows.push(cells.chain(example.map(|_| Line::styled(Style::Code, held()))).collect());
    }
    table
}

/// The answer on one line, for a batch.
pub fn line(all: &[Crosses], lengths_only: bool) -> Line {
    let best = easiest(all);
    let lengths = all.iter().map(|crosses| format!("{} {}", crosses.name(), crosses.length()));
    let mut line = match all.len() {
        1 => best.heading(),
        _ => Line::from(lengths.format(", ").to_string()).plain("; ").plain(best.name()),
    };
    if best.length() > 0 && !lengths_only {
        let grip = Grip::with_down(if best.colour.is_some() { best.face } else { Face::D });
        let solutions = best.shortest.iter().chain(best.longer.iter().flatten());
        line = line.plain(": ").with(Style::Code, solutions.map(|t| grip.text(t)).join(" | "));
    }
    line
}
