//! Solutions, for people.

use itertools::Itertools;

use super::grouped;
use super::markup::{Line, Markup, Style};
use super::steps::steps;
use crate::solve::{Commutator, Lesson, Method};
use crate::{Answer, Metric, Solution, State};

/// One line for each solution. Given the `start`, the puzzle is also drawn after each move.
pub fn answer(answer: &Answer, start: Option<&State>) -> Markup {
    let mut markup = Markup::default();
    for solution in &answer.solutions {
        let remark = match answer.stopped {
            _ if solution.optimal => ", the fewest possible".to_owned(),
            Some(_) if answer.lower_bound > 0 => {
                format!("; at least {} are needed", answer.lower_bound)
            }
            _ => String::new(),
        };
        markup.append(match answer.method {
            Method::Beginner if solution.length > 0 => lessons(solution, answer.metric),
            _ => lines(solution, answer.metric, &remark),
        });
        if let Some(start) = start {
            markup.line("").append(steps(&start.puzzle, &start.held, &solution.alg));
        }
    }
    markup
}

/// One line for each solution of a list.
pub fn solutions(solutions: &[Solution], metric: Metric) -> Markup {
    Markup(solutions.iter().flat_map(|solution| lines(solution, metric, "").0).collect())
}

/// Each commutator, with its moves and its reason as comments.
pub fn commutators(commutators: &[Commutator]) -> Markup {
    let mut markup = Markup::default();
    for Commutator { alg, moves, length, reason } in commutators {
        let comment = format!("  // {}: {moves}", counted_in(*length, Metric::Half));
        markup.line(Line::styled(Style::Strong, alg).with(Style::Dim, comment));
        markup.line(Line::styled(Style::Dim, format!("  // {reason}")));
    }
    markup
}

pub(super) fn counted_in(length: usize, metric: Metric) -> String {
    let unit = match metric {
        Metric::Quarter => "quarter turn",
        Metric::Axial => "axial move",
        _ => "move",
    };
    format!("{length} {unit}{}", if length == 1 { "" } else { "s" })
}

/// The moves, with the free turns in round brackets.
pub(super) fn spelt(solution: &Solution) -> String {
    let is_on_inverse = solution.stages.iter().any(|stage| stage.is_inverse);
    if is_on_inverse || solution.auf.iter().all(|turn| turn.is_empty()) {
        return solution.alg.to_string();
    }
    let [before, after] =
        solution.auf.clone().map(|turn| if turn.is_empty() { turn } else { turn.grouped() });
    before.then(&solution.without_auf()).then(&after).to_string()
}

/// The steps as a learner makes them, turning the whole cube. All else is comments.
fn lessons(solution: &Solution, metric: Metric) -> Markup {
    let comment = |text: String| Line::styled(Style::Dim, format!("// {text}"));
    let mut markup = Markup::from(comment(format!(
        "Layer by layer, in {}.",
        counted_in(solution.length, metric)
    )));
    markup.line(comment(
        "y turns the whole cube as U turns its top, and is not counted. [A, B] is A B A' B', and [A: B] is A B A'."
            .to_owned(),
    ));
    for (number, stage) in (1..).zip(&solution.stages) {
        let Some(Lesson { goal, subgroup, states_left, steps }) = &stage.lesson else { continue };
        markup.line("").line(Line::styled(Style::Strong, format!("// {number}. {}", stage.title)));
        markup.line(comment(goal.clone()));
        for step in steps {
            let written = &step.written;
            let form = (*written != step.algorithm).then(|| format!("  // {}", step.algorithm));
            let ready = (!step.setup.is_empty()).then(|| format!("{}  ", step.setup));
            let look = format!("// {}: {}", step.piece, step.look);
            markup.line(Line::styled(Style::Code, ready.unwrap_or_default()).plain(look));
            if !written.is_empty() {
                markup.line(
                    Line::styled(Style::Code, format!("  {written}"))
                        .with(Style::Dim, form.unwrap_or_default()),
                );
            }
        }
        markup.line(comment(format!(
            "States left: {}, the subgroup of {subgroup}.",
            grouped(states_left)
        )));
    }
    markup
}

/// The moves, and the rest as comments, so that the lines can be pasted as they are.
fn lines(solution: &Solution, metric: Metric, remark: &str) -> Markup {
    let (count, stages) = (counted_in(solution.length, metric), &solution.stages);
    let goal =
        stages.iter().exactly_one().map_or(String::new(), |stage| format!("{}, ", stage.title));
    let comment = match solution.alg.is_empty() {
        true if goal.is_empty() => "// already solved: no moves".to_owned(),
        true => format!("// {goal}already done: no moves"),
        false => format!("  // {goal}{count}{remark}"),
    };
    let mut markup =
        Markup::from(Line::styled(Style::Strong, spelt(solution)).with(Style::Dim, comment));
    let width = stages.iter().map(|stage| stage.title.chars().count()).max().unwrap_or(0);
    for stage in stages.iter().filter(|_| stages.len() > 1) {
        let moves = if stage.is_inverse && !stage.alg.is_empty() {
            stage.alg.grouped()
        } else {
            stage.alg.clone()
        };
        let title = format!("  // {:width$} {:>3}  ", stage.title, stage.length);
        markup.line(Line::styled(Style::Dim, title).with(Style::Code, moves));
    }
    markup
}
