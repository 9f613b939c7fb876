//! The cases of a step with their algorithms: as lines, as a page and as a table.

use itertools::Itertools;

use super::answer::{counted_in, spelt};
use super::html::page_head;
use super::top_view::TopView;
use super::{Line, Markup, Net, Style, escape};
use crate::cube::{describe_pieces, masks};
use crate::solve::Cases;
use crate::{Metric, Pattern, Request, Result, Solution, State};

/// One case.
#[derive(Clone, Debug)]
pub struct Row {
    /// From 1.
    pub number: usize,
    /// A state of the case.
    pub state: State,
    /// What one sees of the stickers that matter.
    seen: Pattern,
    /// Whether all of them matter.
    is_whole: bool,
    is_on_top: bool,
    /// Or why there are none.
    pub solutions: Result<Vec<Solution>>,
}

impl Row {
    /// A case of this `set`.
    pub fn new(number: usize, state: State, set: &Cases, solutions: Result<Vec<Solution>>) -> Self {
        let seen = set.mask.after(&state.perm).unwrap_or_else(|| set.mask.clone());
        Self {
            number,
            state,
            seen,
            is_whole: !set.mask.is_open(),
            is_on_top: set.is_on_top,
            solutions,
        }
    }

    /// The case as `solve` reads it.
    pub fn text(&self) -> String {
        match self.state.puzzle.cube_size() {
            Some(size) => masks::spell(&self.seen, size),
            None => self.state.perm.to_string(),
        }
    }

    fn top_view(&self) -> Option<TopView> {
        let size = self.state.puzzle.cube_size().filter(|_| self.is_on_top)?;
        Some(TopView::new(&self.seen, size, &self.state.perm))
    }

    /// What is wrong, in a few characters.
    fn description(&self) -> String {
        let size = self.state.puzzle.cube_size().filter(|_| self.is_whole);
        let pieces = size.and_then(|size| describe_pieces(&self.state.perm.inverse(), size));
        pieces
            .map(|phrases| phrases.join("; "))
            .or_else(|| Some(self.picture()).filter(|rows| !rows.is_empty()))
            .unwrap_or_else(|| self.text())
    }

    /// The rows of the view from above.
    fn picture(&self) -> String {
        self.top_view().iter().flat_map(TopView::rows).map(|row| row.trim().to_owned()).join(" / ")
    }

    fn svg(&self) -> String {
        let net = || {
            Some(
                Net::new(&self.state.perm, self.state.puzzle.cube_size()?)
                    .hiding(&self.seen)
                    .to_svg(),
            )
        };
        self.top_view().map(|view| view.svg()).or_else(net).unwrap_or_default()
    }
}

/// A line for each algorithm, which can be pasted as it is.
pub fn lines(row: &Row) -> Markup {
    let mut markup = Markup::default();
    let (number, description) = (row.number, row.description());
    match &row.solutions {
        Ok(solutions) => solutions.iter().for_each(|solution| {
            let length = counted_in(solution.length, Metric::Half);
            let comment = format!("  // case {number}, {length}: {description}");
            markup.line(Line::styled(Style::Strong, spelt(solution)).with(Style::Dim, comment));
        }),
        Err(error) => {
            markup.line(Line::styled(
                Style::Bad,
                format!("// case {number}: {description}: {error}"),
            ));
        }
    }
    markup
}

/// One page that needs no other file and runs no script.
pub fn html(step: &str, request: &Request, rows: &[Row]) -> String {
    let card = |row: &Row| {
        let alg = |solution: &Solution| {
            let proof = if solution.optimal { ", the fewest" } else { "" };
            let (moves, length) =
                (escape(&spelt(solution)), counted_in(solution.length, request.metric));
            format!("<p><code>{moves}</code><br><small>{length}{proof}</small></p>")
        };
        let algs = match &row.solutions {
            Ok(solutions) => solutions.iter().map(alg).join(""),
            Err(error) => format!("<p>{}</p>", escape(error.message())),
        };
        let about = if row.is_whole || row.svg().is_empty() {
            escape(&row.description())
        } else {
            String::new()
        };
        format!(
            "<li>{}<div><h2>Case {}</h2>{algs}<p><small>{about}</small></p></div></li>\n",
            row.svg(),
            row.number
        )
    };
    let (title, cards) = (escape(&step.to_uppercase()), rows.iter().map(card).join(""));
    let moves = request
        .moves
        .as_ref()
        .map_or(String::new(), |moves| format!(" by the moves {}", escape(moves)));
    let head = page_head(&title, include_str!("cases.css"));
    format!(
        r#"{head}<body>
<h1>{title}</h1>
<p>{} cases{moves}. Hold each as drawn. A net has the front in the middle, and a view from above has it below. Turns in round brackets are not counted.</p>
<ol>
{cards}</ol>
</body>
</html>
"#,
        rows.len()
    )
}

/// One row for each algorithm.
#[cfg(feature = "timer")]
pub fn csv(rows: &[Row]) -> Result<Vec<u8>> {
    let records = rows.iter().flat_map(|row| {
        let record = |cells: [String; 5]| {
            [row.number.to_string(), row.text(), row.picture()].into_iter().chain(cells).collect()
        };
        let cells = |one: &Solution| {
            [
                one.alg.to_string(),
                one.length.to_string(),
                one.optimal.to_string(),
                one.alg.inverse().to_string(),
                row.description(),
            ]
        };
        match &row.solutions {
            Ok(solutions) => solutions.iter().map(cells).map(record).collect_vec(),
            Err(error) => vec![record(["", "", "", "", error.message()].map(str::to_owned))],
        }
    });
    let records = records
        .map(|record: Vec<String>| record.iter().map(|cell| super::csv::inert(cell)).collect());
    super::csv::table(
        &["case", "state", "picture", "moves", "length", "optimal", "setup", "description"],
        records,
    )
}
