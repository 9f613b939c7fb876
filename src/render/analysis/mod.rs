//! The analysis of a timer's export: as a summary, a table of solves, pictures and a report.

mod notes;
mod plot;
mod report;
mod solves;
mod tables;
mod wording;

pub use notes::{AMBIGUOUS, SAY_ORDER, notes};
pub use plot::png;
pub use report::report;
pub use solves::csv;

use super::{Line, Markup, Style};
use crate::timer::Analysis;

/// The most sessions that the summary lists.
const SESSIONS: usize = 20;

/// The findings for a terminal.
pub fn summary(analysis: &Analysis) -> Markup {
    let heading = |text| Line::styled(Style::Strong, text);
    let mut markup = Markup::from(heading(wording::scope(analysis)));
    let absurd = [false, true].map(|logs| wording::set_aside(analysis, logs));
    for line in wording::omissions(analysis).into_iter().chain(absurd.into_iter().flatten()) {
        markup.line(Line::styled(Style::Dim, format!("  {line}")));
    }
    for model in &analysis.models {
        markup.line("").line(heading(wording::title(model.outcome).to_owned()));
        for finding in wording::findings(model) {
            markup.line(finding);
        }
    }
    if !analysis.models.is_empty() {
        markup.line("").line(heading("Means by the length of the shortest cross".to_owned()));
        markup.table(tables::means(analysis)).line("");
        markup.line(heading("Effects, each with the other held fixed".to_owned()));
        markup.table(tables::effects(&analysis.models));
    }
    let (sessions, left_out) = tables::sessions(analysis, SESSIONS);
    if !sessions.rows.is_empty() {
        markup.line("").line(heading("Sessions, over all their solves".to_owned())).table(sessions);
        markup.line(Line::styled(Style::Dim, wording::trims(analysis)));
    }
    if left_out > 0 {
        markup.line(Line::styled(
            Style::Dim,
            format!("The report has {left_out} more, with fewer solves."),
        ));
    }
    markup
}
