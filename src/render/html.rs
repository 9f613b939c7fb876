//! Markup as HTML. No colour assumes a light or a dark page, and without any styles the elements
//! still make sense.

use std::fmt::Write;

use super::net::FILLS;
use super::{Align, Block, Line, Markup, Style, Table, escape};
use crate::cube::Face;

/// How HTML gets its looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Styling {
    /// From `class` attributes and a [`stylesheet`], as a strict Content-Security-Policy demands.
    Classes,
    /// From `style` attributes, for a page that is not ours, such as a notebook.
    Inline,
}

/// Each class, without its prefix `cs-`, and its declarations. A hue is mixed with the page's own
/// text colour, which darkens it on a light page and lightens it on a dark one.
const RULES: [(&str, &str); 12] = [
    ("markup", "font-family:var(--jp-code-font-family,monospace);line-height:1.4;overflow-x:auto"),
    ("line", "white-space:pre-wrap;overflow-wrap:anywhere;min-height:1.4em"),
    ("table", "border-collapse:collapse;table-layout:auto;font-size:inherit;margin:.3em 0"),
    ("left", "text-align:left;padding:.15em .6em;max-width:none;white-space:pre-wrap"),
    ("right", "text-align:right;padding:.15em .6em;max-width:none;white-space:pre"),
    ("figure", "margin:.3em 0"),
    ("strong", "font-weight:bold"),
    ("dim", "opacity:.75"),
    ("number", "color:color-mix(in srgb,#0088dd 65%,currentColor)"),
    ("code", "color:color-mix(in srgb,#c86400 65%,currentColor)"),
    ("good", "color:color-mix(in srgb,#0a9b3c 65%,currentColor)"),
    ("bad", "color:color-mix(in srgb,#f02828 75%,currentColor)"),
];

fn rules() -> impl Iterator<Item = (String, String)> {
    let sticker = |face: Face| {
        (sticker_class(face), format!("color:#111;background-color:{}", FILLS[face as usize]))
    };
    RULES.into_iter().map(|(class, css)| (class.into(), css.into())).chain(Face::ALL.map(sticker))
}

fn sticker_class(face: Face) -> String {
    format!("sticker-{}", face.letter())
}

/// The CSS that goes with [`Styling::Classes`].
pub fn stylesheet() -> String {
    rules().map(|(class, css)| format!(".cs-{class}{{{css}}}\n")).collect()
}

/// The start of a page that needs no other file and runs no script, up to its `<body>`. The
/// `title` must be escaped.
pub(super) fn page_head(title: &str, rules: &str) -> String {
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{rules}</style>
</head>
"#
    )
}

impl Markup {
    /// A page with nothing else on it.
    pub(crate) fn to_page(&self) -> String {
        let (head, body) = (page_head("cubesift", ""), self.to_html(Styling::Inline));
        format!("{head}<body>\n{body}\n</body>\n</html>\n")
    }

    /// One `<div>`, with all text escaped and figures as inline SVG. It holds no script or link.
    pub fn to_html(&self, styling: Styling) -> String {
        let mut writer = Writer { html: String::new(), styling };
        writer.element("div", "markup", |writer| {
            for block in &self.0 {
                writer.html.push('\n');
                match block {
                    Block::Line(line) => writer.element("div", "line", |writer| writer.line(line)),
                    Block::Table(table) => {
                        writer.element("table", "table", |writer| writer.rows(table))
                    }
                    Block::Figure(figure) => {
                        writer.element("div", "figure", |writer| writer.html += &figure.svg())
                    }
                }
            }
        });
        writer.html
    }
}

struct Writer {
    html: String,
    styling: Styling,
}

impl Writer {
    fn element(&mut self, tag: &str, class: &str, content: impl FnOnce(&mut Self)) {
        let _ = match self.styling {
            Styling::Classes => write!(self.html, r#"<{tag} class="cs-{class}">"#),
            Styling::Inline => {
                let css = rules().find(|rule| rule.0 == class).unwrap_or_default().1;
                write!(self.html, r#"<{tag} style="{css}">"#)
            }
        };
        content(self);
        let _ = write!(self.html, "</{tag}>");
    }

    fn line(&mut self, line: &Line) {
        for span in line.0.iter().filter(|span| !span.text.is_empty()) {
            let text = escape(&span.text.replace('\t', "    "));
            let (tag, class) = match span.style {
                Style::Plain => {
                    self.html += &text;
                    continue;
                }
                Style::Strong => ("strong", "strong".into()),
                Style::Dim => ("span", "dim".into()),
                Style::Number => ("span", "number".into()),
                Style::Code => ("span", "code".into()),
                Style::Good => ("span", "good".into()),
                Style::Bad => ("span", "bad".into()),
                Style::Sticker(face) => ("span", sticker_class(face)),
            };
            self.element(tag, &class, |writer| writer.html += &text);
        }
    }

    fn rows(&mut self, table: &Table) {
        if table.columns.iter().any(|(title, _)| !title.is_empty()) {
            let titles: Vec<Line> =
                table.columns.iter().map(|(title, _)| (**title).into()).collect();
            self.html += "<thead>";
            self.row("th", &titles, table);
            self.html += "</thead>";
        }
        self.html += "<tbody>";
        table.rows.iter().for_each(|row| self.row("td", row, table));
        self.html += "</tbody>";
    }

    fn row(&mut self, tag: &str, cells: &[Line], table: &Table) {
        self.html += "\n<tr>";
        for (cell, (_, align)) in cells.iter().zip(&table.columns) {
            let class = if *align == Align::Right { "right" } else { "left" };
            self.element(tag, class, |writer| writer.line(cell));
        }
        self.html += "</tr>";
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Perm;
    use crate::render::Net;

    fn sample(text: &str) -> Markup {
        let styles = [Style::Plain, Style::Strong, Style::Dim, Style::Number, Style::Code];
        let styles = styles.into_iter().chain([Style::Good, Style::Bad, Style::Sticker(Face::F)]);
        let line = styles.fold(Line::default(), |line, style| line.with(style, text));
        let mut table = Table::new([(text, Align::Left), ("", Align::Right)]);
        table.rows.push(vec![line.clone(), line.clone()]);
        let mut markup = Markup::from(line);
        markup.table(table).figure(Net::new(&Perm::identity(), 2));
        markup
    }

    #[test]
    fn text_stays_text() {
        for styling in [Styling::Classes, Styling::Inline] {
            let html = sample("<i x=\"&\">").to_html(styling);
            assert_eq!(
                html.replace("&lt;i x=&quot;&amp;&quot;&gt;", "?"),
                sample("?").to_html(styling)
            );
        }
    }

    #[test]
    fn classes_need_no_inline_style_and_each_has_a_rule() {
        let html = sample("a").to_html(Styling::Classes);
        assert!(!html.contains("style") && html.contains("<svg"));
        for rest in html.split("class=\"").skip(1) {
            let class = rest.split('"').next().unwrap();
            assert!(stylesheet().contains(&format!(".{class}{{")), "{class}");
        }
        assert!(!sample("a").to_html(Styling::Inline).contains("style=\"\""));
    }
}
