//! What had to be assumed about an export, or left out.

use itertools::Itertools;

use crate::timer::{Analysis, Skip};

pub const AMBIGUOUS: &str = "the dates do not show whether the day or the month comes first";
pub const SAY_ORDER: &str = "add --date-order dmy or --date-order mdy";

/// The damaged solves that a warning names.
const NAMED: usize = 5;

pub fn notes(analysis: &Analysis) -> Vec<String> {
    let (export, mut notes) = (analysis.export, analysis.export.notes.clone());
    if export.has_ambiguous_dates {
        notes.push(format!("warning: {AMBIGUOUS}, so they are left out; {SAY_ORDER}"));
    }
    let mut damaged = export.sessions.iter().flat_map(|session| {
        session.damaged.iter().map(|solve| format!("solve {solve} of session {}", session.number))
    });
    let named = damaged.by_ref().take(NAMED).join(", ");
    if !named.is_empty() {
        let more = if damaged.next().is_some() { " and more" } else { "" };
        notes.push(format!("warning: damaged, and so in no average: {named}{more}"));
    }
    let rotations = analysis.rows.iter().map(|row| row.session.settings.rotation.trim()).dedup();
    for rotation in rotations.filter(|rotation| !rotation.is_empty()).unique() {
        notes.push(format!(
            "as set in csTimer, the cube is rotated by {rotation} before a scramble"
        ));
    }
    if analysis.rows.is_empty() && export.stored() > 0 {
        let events = analysis.skipped.keys().filter(|skip| matches!(skip, Skip::Event(_)));
        notes.push(match events.max_by_key(|skip| analysis.skipped[skip]) {
            Some(event) => format!("no solve was chosen; try --event {}", event.names().0),
            None => "no solve was chosen; see --session, --since and --until".to_owned(),
        });
    }
    notes
}
