//! What had to be assumed about an export, or left out.

use itertools::Itertools;

use super::wording::{listed, set_aside};
use crate::timer::{Analysis, FACTOR, STRETCH, Skip};

pub const AMBIGUOUS: &str = "the dates do not show whether the day or the month comes first";
pub const SAY_ORDER: &str = "add --date-order dmy or --date-order mdy";

pub fn notes(analysis: &Analysis) -> Vec<String> {
    let (export, mut notes) = (analysis.export, analysis.export.notes.clone());
    if export.has_ambiguous_dates {
        notes.push(format!("warning: {AMBIGUOUS}, so they are left out; {SAY_ORDER}"));
    }
    let damaged = export.sessions.iter().flat_map(|session| {
        session.damaged.iter().map(|solve| format!("solve {solve} of session {}", session.number))
    });
    let named = listed(damaged);
    if !named.is_empty() {
        notes.push(format!("warning: damaged, and so in no average: {named}"));
    }
    notes.extend(set_aside(analysis, false).map(|solves| {
        format!(
            "{solves}. Averages keep, and the models leave out, a time that is over {FACTOR} times \
             the median of the {STRETCH} solves around it and over 30 s, or under 1/{FACTOR} of \
             that median, or under 1 s"
        )
    }));
    notes.extend(set_aside(analysis, true).map(|solves| {
        format!("{solves}. The models leave out a cross that outlasts its solve, or is turned faster than hands can")
    }));
    let rotations = analysis.rows.iter().map(|row| row.session.settings.rotation.trim()).dedup();
    for rotation in rotations.filter(|rotation| !rotation.is_empty()).unique() {
        notes.push(format!(
            "as set in csTimer, the cube is rotated by {rotation} before a scramble"
        ));
    }
    if analysis.rows.is_empty() && export.stored() > 0 {
        let events = analysis.skipped.keys().filter(|skip| matches!(skip, Skip::Event(_)));
        let is_filtered = |skip| analysis.skipped.contains_key(&skip);
        let are_filtered = [Skip::OtherSession, Skip::OtherDate, Skip::NoDate].map(is_filtered);
        notes.push(match events.max_by_key(|skip| analysis.skipped[skip]) {
            Some(event) => format!("no solve was chosen; try --event {}", event.names().0),
            None if !are_filtered.contains(&true) => {
                "no solve has a time and a 3x3x3 scramble".to_owned()
            }
            None => "no solve was chosen; see --session, --since and --until".to_owned(),
        });
    }
    notes
}
