//! Solutions, for people.

use super::markup::{Line, Markup, Style};
use super::steps::steps;
use crate::{Answer, Metric, Solution, State};

/// One line for each solution. Given the `start`, the puzzle is also drawn after each move.
pub fn answer(answer: &Answer, start: Option<&State>) -> Markup {
    let mut markup = Markup::default();
    for solution in &answer.solutions {
        markup.line(line(solution, answer));
        if let Some(start) = start {
            markup.line("").append(steps(&start.puzzle, &start.held, &solution.alg));
        }
    }
    markup
}

/// The moves, and the rest as a comment, so that the line can be pasted as it is.
fn line(Solution { alg, length, optimal }: &Solution, answer: &Answer) -> Line {
    let unit = if answer.metric == Metric::Quarter { "quarter turn" } else { "move" };
    let count = format!("  // {length} {unit}{}", if *length == 1 { "" } else { "s" });
    let comment = match answer.stopped {
        _ if *length == 0 => "// already solved: no moves".to_owned(),
        _ if *optimal => count + ", the fewest possible",
        Some(_) => format!("{count}; at least {} are needed", answer.lower_bound),
        None => count,
    };
    Line::styled(Style::Strong, alg).with(Style::Dim, comment)
}
