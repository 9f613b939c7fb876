//! The findings in plain words.

use itertools::Itertools;

use crate::diagnostic::{counted, grouped};
use crate::render::{Line, Style};
use crate::timer::{Absurd, Analysis, ENOUGH, Effect, Model, Outcome, Row, Trim};

/// An effect with a larger p-value may be chance.
const SIGNIFICANT: f64 = 0.05;

pub fn title(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Time => "Total time",
        Outcome::CrossTime => "Cross time",
        Outcome::CrossOptimal => "Optimal crosses",
        Outcome::Pause => "Pause after the cross",
    }
}

/// The factor from an outcome's value to the number shown, and that number's decimals.
pub fn scale(outcome: Outcome) -> (f64, usize) {
    if outcome == Outcome::CrossOptimal { (100.0, 0) } else { (1.0, 2) }
}

/// A mean with its unit.
pub fn amount(outcome: Outcome, value: f64) -> String {
    match outcome {
        Outcome::CrossOptimal => format!("{:.0}%", 100.0 * value),
        _ => format!("{value:.2} s"),
    }
}

/// How many solves were analysed, and for which cross.
pub fn scope(analysis: &Analysis) -> String {
    let (rows, stored) = (&analysis.rows, counted(analysis.export.stored(), "solve"));
    let assumed = match analysis.colours {
        [colour] => format!("the {} cross", colour.colour()),
        [_, _, _, _, _, _] => "the easiest cross of any colour".to_owned(),
        colours => {
            format!("the easiest cross of {}", colours.iter().map(|c| c.colour()).join(", "))
        }
    };
    let cross = match rows.iter().filter(|row| row.built.is_some()).count() {
        _ if rows.is_empty() => return format!("Nothing to analyse among {stored}"),
        0 => format!("for {assumed}"),
        logs if logs == rows.len() => "for the cross that each move log shows".to_owned(),
        logs => format!("{} by their move logs and the rest for {assumed}", grouped(logs)),
    };
    format!("Analysed {} of {stored}, {cross}", grouped(rows.len()))
}

/// What was left out, one line for each reason.
pub fn omissions(analysis: &Analysis) -> Vec<String> {
    let skipped = analysis.skipped.iter().sorted_by_key(|(_, count)| std::cmp::Reverse(**count));
    let skipped =
        skipped.map(|(why, count)| format!("skipped {} {}", grouped(count), why.names().1));
    let logs = analysis.bad_logs.iter();
    let logs = logs.map(|(why, n)| format!("no cross time for {} {}", grouped(n), why.names().1));
    skipped.chain(logs).collect()
}

/// The most solves or sessions that one line names.
const NAMED: usize = 5;

/// The first few of `names`, and the number of the others.
pub fn listed(mut names: impl Iterator<Item = String>) -> String {
    let first = names.by_ref().take(NAMED).join(", ");
    match names.count() {
        0 => first,
        others => format!("{first} and {} more", grouped(others)),
    }
}

/// Names the solves whose move logs are absurd, or else those whose times are.
pub fn set_aside(analysis: &Analysis, logs: bool) -> Option<String> {
    let is_meant = |row: &&Row| row.absurd.is_some_and(|why| (why == Absurd::Log) == logs);
    let rows = analysis.rows.iter().filter(is_meant).collect_vec();
    let name = |row: &&Row| {
        let time = Outcome::Time.of(row).filter(|_| !logs);
        let time = time.map(|seconds| format!(" ({seconds:.2} s)")).unwrap_or_default();
        format!("solve {} of session {}{time}", row.solve.number, row.session.number)
    };
    let what = counted(rows.len(), if logs { "absurd move log" } else { "absurd time" });
    (!rows.is_empty()).then(|| format!("set aside {what}: {}", listed(rows.iter().map(name))))
}

/// What the averages drop: in most sessions, and then in those with settings of their own.
pub fn trims(analysis: &Analysis) -> String {
    let used = analysis.export.sessions.iter().filter(|session| !session.solves.is_empty());
    let groups = used.map(|session| (session.settings.trim, session.number)).into_group_map();
    let groups =
        groups.into_iter().sorted_by_key(|(_, all)| (std::cmp::Reverse(all.len()), all[0]));
    let share = |trim| match trim {
        Trim::Solves(solves) => counted(solves, "solve"),
        Trim::Percent(percent) => format!("{percent}% (rounded up)"),
        Trim::Median => "all beyond the median".to_owned(),
    };
    let mut rules = groups.enumerate().map(|(place, ([fast, slow], numbers))| {
        let rule = match fast == slow {
            true => format!("{} at each end", share(fast)),
            false => format!("{} at the fast end and {} at the slow", share(fast), share(slow)),
        };
        let plural = if numbers.len() > 1 { "s" } else { "" };
        match place {
            0 => rule,
            _ => {
                format!("in session{plural} {}, {rule}", listed(numbers.iter().map(u32::to_string)))
            }
        }
    });
    format!("Averages trim {}.", rules.join("; "))
}

/// What one more move does, and what twice as many solutions do.
pub fn findings(model: &Model) -> Vec<Line> {
    if model.solves < ENOUGH {
        let solves = counted(model.solves, "solve");
        return vec![format!("Too little data to tell: {solves}, and it takes {ENOUGH}.").into()];
    }
    let subjects = ["Each extra move", "Doubling the number of solutions"];
    let effects = model.plain.effects.into_iter().zip(model.detrended.effects);
    let finding = |(subject, (plain, detrended))| finding(model.outcome, subject, plain, detrended);
    subjects.into_iter().zip(effects).map(finding).collect()
}

fn finding(outcome: Outcome, subject: &str, plain: Option<Effect>, steady: Option<Effect>) -> Line {
    let is_clear = |effect: &Effect| effect.p < SIGNIFICANT;
    let (factor, decimals) = scale(outcome);
    let unit = if outcome == Outcome::CrossOptimal { "points" } else { "s" };
    let size = |effect: Effect| {
        let size = factor * effect.estimate.abs();
        format!("{size:.*} {unit}", decimals + usize::from(size < 0.1f64.powi(decimals as i32)))
    };
    let claim = |opening: String, effect: Effect| {
        let verbs = match outcome {
            Outcome::Time => ["costs you", "saves you"],
            Outcome::CrossTime => ["slows your cross by", "speeds up your cross by"],
            Outcome::CrossOptimal => {
                ["raises your chance of one by", "lowers your chance of one by"]
            }
            Outcome::Pause => ["lengthens your pause by", "shortens your pause by"],
        };
        let verb = verbs[usize::from(effect.estimate < 0.0)];
        Line::from(format!("{opening} {verb} ")).with(Style::Strong, size(effect))
    };
    let lowered = subject.to_lowercase();
    match (plain.filter(is_clear), steady.filter(is_clear)) {
        (Some(plain), Some(steady)) if plain.estimate * steady.estimate > 0.0 => {
            let line = claim(subject.to_owned(), plain).plain(" (");
            line.with(Style::Number, size(steady)).plain(" with your progress taken out).")
        }
        (_, Some(steady)) => {
            claim(format!("With your progress taken out, {lowered}"), steady).plain(".")
        }
        (Some(plain), None) => claim(format!("On the face of it, {lowered}"), plain)
            .plain(", but with your progress taken out there is too little data to tell."),
        (None, None) => {
            let range = plain.map_or("it does not vary on its own".to_owned(), |effect| {
                let [low, high] =
                    [-1.0, 1.0].map(|s| factor * (effect.estimate + s * effect.margin));
                format!("anything from {low:+.decimals$} to {high:+.decimals$} {unit} fits")
            });
            format!("Too little data to tell what {lowered} does: {range}.").into()
        }
    }
}
