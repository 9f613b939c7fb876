//! `report.html`: one page that needs no other file and runs no script.

use std::fmt::Write;

use itertools::Itertools;

use super::notes::notes;
use super::{plot, tables, wording};
use crate::Result;
use crate::diagnostic::counted;
use crate::render::html::page_head;
use crate::render::{Line, Markup, Style, Styling, Table, escape, stylesheet};
use crate::timer::{Analysis, Loss, Model, STRETCH, lost_in_cross, lost_in_total};

/// The solves in each list of losses.
const LOSSES: usize = 10;

/// The report on the export called `name`.
pub fn report(analysis: &Analysis, name: &str) -> Result<String> {
    let (name, scope) = (escape(name), escape(&wording::scope(analysis)));
    let omissions = wording::omissions(analysis).into_iter().chain(notes(analysis));
    let omissions = omissions.map(|line| format!("<li>{}</li>", escape(&line))).join("");
    let cards: String = analysis.models.iter().map(card).try_collect()?;
    let head =
        page_head(&format!("Your cross: {name}"), &(stylesheet() + include_str!("report.css")));
    let mut page = format!(
        r#"{head}<body>
<main>
<h1>Your cross <small>{name}</small></h1>
<p>{scope}.</p>
<ul class="omissions">{omissions}</ul>
<div class="cards">{cards}</div>
"#
    );
    let mut section = |title: &str, about: &str, content: String| {
        if !content.is_empty() {
            let _ = writeln!(page, "<h2>{title}</h2>\n<p class=\"about\">{about}</p>\n{content}");
        }
    };
    section(
        "The crosses where you lost the most",
        "Your cross time, against a shortest cross turned at your usual pace. Scramble, then make \
         the rotation that brings the colour down.",
        losses(&lost_in_cross(&analysis.rows, LOSSES), "at your pace"),
    );
    section(
        "The solves where you lost the most",
        "Your time, against the median of the solves around it. A total time cannot show how much \
         of the loss was in the cross: try these again, and see whether you find the short one.",
        losses(&lost_in_total(&analysis.rows, LOSSES), "usually"),
    );
    if !analysis.models.is_empty() {
        section(
            "The numbers",
            &format!(
                "Least-squares fits on the length of the shortest cross and the logarithm of its \
                 number of solutions, each with the other held fixed. <i>se</i> is the standard \
                 error; an effect with <i>p</i> over 0.05 may be chance; R² is the share of the \
                 variation that is explained. To take your progress out, each solve is compared \
                 only with the others in its stretch of up to {STRETCH}."
            ),
            table(tables::effects(&analysis.models)) + &table(tables::means(analysis)),
        );
    }
    section(
        "Sessions",
        &format!(
            "Every stored solve, of any puzzle, averaged as csTimer does: the latest average, and \
             the best. {}",
            wording::trims(analysis)
        ),
        table(tables::sessions(analysis, usize::MAX).0),
    );
    Ok(page + "</main>\n</body>\n</html>\n")
}

fn table(table: Table) -> String {
    let mut markup = Markup::default();
    markup.table(table);
    format!("<div class=\"sheet\">{}</div>\n", markup.to_html(Styling::Classes))
}

fn line(line: Line) -> String {
    Markup::from(line).to_html(Styling::Classes)
}

/// An outcome's plot, and what it shows.
fn card(model: &Model) -> Result<String> {
    let findings: String = wording::findings(model).into_iter().map(line).collect();
    let (title, plot) = (wording::title(model.outcome), plot::svg(model)?);
    Ok(format!(
        "<figure><div role=\"img\" aria-label=\"{title}, by the length of the shortest cross\">\
         {plot}</div><figcaption>{findings}</figcaption></figure>\n"
    ))
}

fn losses(losses: &[Loss], usual: &str) -> String {
    let item = |loss: &Loss| {
        let (row, solve) = (loss.row, loss.row.solve);
        let colour = Line::styled(Style::Sticker(row.colour), row.colour.colour());
        let day = solve.date.map(|date| format!(", {}", date.date())).unwrap_or_default();
        let session = tables::session_name(row.session);
        let place = colour.plain(format!(" session {session}, solve {}{day}", solve.number));
        let moves = |moves: &str, about: String| {
            format!("<code>{}</code> <span>{about}</span>", escape(moves.trim()))
        };
        let built = row.built_text().zip(row.built.as_ref());
        let among = if row.count > 1 { format!(", one of {}", row.count) } else { String::new() };
        let facts = [
            ("scramble", Some(moves(&solve.scramble, String::new()))),
            ("yours", built.map(|(text, built)| moves(&text, counted(built.moves, "move")))),
            ("shortest", Some(moves(&row.shortest_text(), counted(row.length(), "move") + &among))),
            ("comment", Some(escape(&solve.comment.split_whitespace().join(" ")))),
        ];
        let facts = facts.into_iter().filter_map(|(name, fact)| {
            let fact = fact.filter(|fact| !fact.is_empty())?;
            Some(format!("<dt>{name}</dt><dd class=\"{name}\">{fact}</dd>"))
        });
        format!(
            "<li><div class=\"lost\"><b>+{:.2} s</b>{:.2} s; {usual} {:.2} s</div>\
             <div>{}<dl>{}</dl></div></li>\n",
            loss.lost(),
            loss.seconds,
            loss.expected,
            line(place),
            facts.format("")
        )
    };
    match losses.is_empty() {
        true => String::new(),
        false => {
            format!("<ol class=\"sheet losses\">\n{}</ol>\n", losses.iter().map(item).join(""))
        }
    }
}
