//! Values for people: digits grouped, long things cut short with a count.

use itertools::Itertools;

use super::closure::Function;
use super::coset::Coset;
use super::element::Element;
use super::items::Items;
use super::manual;
use super::map::Map;
use super::subgroup::Subgroup;
use super::value::{Data, Value};
use crate::diagnostic::{clipped, counted};
use crate::render::{Align, Extent, Line, Markup, Style, Table, grouped};
use crate::{Control, Result};

/// Characters of one line of items, past which a list is set out in rows.
const LINE: usize = 160;
/// Characters of a word, a permutation or a list of numbers.
const LONG: usize = 2000;
/// Rows of a list or a table.
const ROWS: usize = 30;
/// A group on more points is shown without its order, which may take long to find.
const QUICK_DEGREE: usize = 400;

/// The most groups in a list that are shown with their names.
pub const NAMED: usize = 200;

const BRIEF: Extent = Extent::Brief("show(_) lists all");

impl Value {
    /// The value as the REPL shows it. Showing a group computes its order, hence the `control`.
    pub fn to_text(&self, colour: bool, control: &Control) -> Result<String> {
        Ok(self.markup(control)?.to_text(colour))
    }

    /// The value for people, in any medium. What would fill the screen is cut short.
    pub fn markup(&self, control: &Control) -> Result<Markup> {
        self.shown(BRIEF, control)
    }

    /// The same with nothing cut short, as for a pipe.
    pub fn markup_in_full(&self, control: &Control) -> Result<Markup> {
        self.shown(Extent::Whole, control)
    }

    fn shown(&self, extent: Extent, control: &Control) -> Result<Markup> {
        if let Some(view) = &self.view {
            return Ok(view.markup(extent));
        }
        Ok(match &self.data {
            Data::Integer(integer) => Line::styled(Style::Number, grouped(integer)).into(),
            Data::Boolean(true) => Line::styled(Style::Good, true).into(),
            Data::Boolean(false) => Line::styled(Style::Bad, false).into(),
            Data::Element(element) => {
                let mut markup = Markup::from(element_line(element, extent));
                if element.word.as_ref().is_some_and(|word| !word.is_empty()) {
                    markup.line(Line::styled(
                        Style::Dim,
                        format!("= {}", clipped(&element.perm, extent.limit(LONG))),
                    ));
                }
                markup
            }
            Data::Number(number) => Line::styled(Style::Number, number).into(),
            Data::Group(subgroup) => {
                let mut markup = Markup::from(group_line(subgroup, true, control)?);
                markup.append(labels_line(subgroup, extent));
                markup
            }
            Data::Coset(coset) => coset_line(self, coset, control)?.into(),
            Data::Map(map) => map_markup(map, extent, control)?,
            Data::Function(Function::Builtin(builtin)) => manual::entry(builtin),
            Data::Function(function) => {
                Line::styled(Style::Code, clipped(function, extent.limit(LONG))).into()
            }
            Data::List(list) => list_markup(self, &list.items, extent, control)?,
            Data::Text(text) => {
                let mut markup = Markup::default();
                text.lines().for_each(|line| _ = markup.line(line));
                markup
            }
        })
    }
}

/// `element` as a value that is shown without its cycles, above some `remarks`.
pub fn word_alone(element: Element, remarks: Markup) -> Value {
    Value::from(element.clone()).shown_by(move |extent| {
        let mut markup = Markup::from(element_line(&element, extent));
        markup.append(remarks.clone());
        markup
    })
}

/// The word, or the cycles if there is none.
fn element_line(element: &Element, extent: Extent) -> Line {
    let text = clipped(element, extent.limit(LONG));
    match &element.word {
        Some(word) if word.is_empty() => {
            Line::styled(Style::Code, "()").with(Style::Dim, "  (no moves)")
        }
        Some(word) if is_clipped(&text) => Line::styled(Style::Code, text)
            .with(Style::Dim, format!("  ({})", counted(word.len(), "move"))),
        _ => Line::styled(Style::Code, text),
    }
}

fn is_clipped(text: &str) -> bool {
    text.ends_with(" ...")
}

/// `table` with a row for each of the `items`, or for the first and how many are left out.
pub fn listing<T>(
    mut table: Table,
    items: impl ExactSizeIterator<Item = T>,
    extent: Extent,
    row: impl FnMut(T) -> Vec<Line>,
) -> Markup {
    let count = items.len();
    table.rows.extend(items.take(extent.limit(ROWS)).map(row));
    let (more, mut markup) = (count - table.rows.len(), Markup::default());
    markup.table(table);
    if more > 0 {
        let (more, count, hint) = (grouped(more), grouped(count), extent.hint());
        markup
            .line(Line::styled(Style::Dim, format!("... and {more} more, {count} in all; {hint}")));
    }
    markup
}

fn group_line(subgroup: &Subgroup, is_named: bool, control: &Control) -> Result<Line> {
    let group = &subgroup.group;
    let text = clipped(subgroup, LINE / 2);
    let mut line = if is_clipped(&text) {
        Line::default()
    } else {
        Line::styled(Style::Code, &text).plain(": ")
    };
    if is_named && let Some(name) = group.cheap_name(control)?.filter(|name| name != "1") {
        line = line.with(Style::Strong, name).plain(", ");
    }
    line = match is_clipped(&text) {
        true => {
            line.plain(format!("a group with {}", counted(group.generators().len(), "generator")))
        }
        false => line.plain("a group"),
    };
    let line = match group.degree() <= QUICK_DEGREE {
        true => line.plain(" of order ").with(Style::Number, grouped(group.order(control)?)),
        false => line,
    };
    Ok(line.plain(format!(" that moves {}", counted(group.moved_points().len(), "point"))))
}

/// What the first points stand for.
fn labels_line(subgroup: &Subgroup, extent: Extent) -> Markup {
    let Some(Data::List(labels)) = subgroup.labels.as_ref().map(|labels| &labels.data) else {
        return Markup::default();
    };
    let pairs = labels
        .items
        .iter()
        .zip(1..)
        .format_with(", ", |(label, point), f| f(&format_args!("{point} = {label}")));
    Line::styled(Style::Dim, format!("its points are {}", clipped(&pairs, extent.limit(2 * LINE))))
        .into()
}

/// A small coset is shown with its elements.
fn coset_line(value: &Value, coset: &Coset, control: &Control) -> Result<Line> {
    let (line, items) =
        (Line::styled(Style::Code, clipped(coset, LINE)), Items::of(value, control)?);
    if items.count > ROWS.into() {
        return Ok(line
            .plain(": a coset of ")
            .with(Style::Number, grouped(items.count))
            .plain(" elements"));
    }
    Ok(line
        .plain(" = ")
        .with(Style::Code, clipped(&Value::set(items.values.collect(), control)?, 2 * LINE)))
}

fn map_markup(map: &Map, extent: Extent, control: &Control) -> Result<Markup> {
    let (source, image) = (map.source.group.order(control)?, map.image.group.order(control)?);
    let mut markup = Markup::from(Line::from(match source == image {
        true => format!("an isomorphism between groups of order {}", grouped(image)),
        false => format!(
            "a homomorphism with an image of order {} and a kernel of order {}",
            grouped(&image),
            grouped(source / &image)
        ),
    }));
    let pairs = map.source.generators.iter().zip(map.map.image().generators());
    markup.append(listing(Table::new([("", Align::Left); 3]), pairs, extent, |(from, to)| {
        let [from, to] = [clipped(from, extent.limit(LINE / 2)), clipped(to, extent.limit(LINE))];
        vec![Line::styled(Style::Code, from), "→".into(), Line::styled(Style::Code, to)]
    }));
    markup.append(labels_line(&map.image, extent));
    Ok(markup)
}

fn list_markup(list: &Value, items: &[Value], extent: Extent, control: &Control) -> Result<Markup> {
    let is_all = |name: &str| items.iter().all(|item| item.type_name() == name);
    let text = clipped(list, if is_all("integer") { extent.limit(2 * LINE) } else { LINE / 2 });
    if is_all("integer") && is_clipped(&text) {
        let count = format!("  ({} in all; {})", grouped(items.len()), extent.hint());
        return Ok(Line::styled(Style::Code, text).with(Style::Dim, count).into());
    }
    if items.is_empty() || !(is_clipped(&text) || is_all("group") || is_all("coset")) {
        return Ok(Line::styled(Style::Code, text).into());
    }
    let line = |item: &Value| match &item.data {
        Data::Group(subgroup) => {
            group_line(subgroup, items.len().min(extent.limit(ROWS)) <= NAMED, control)
        }
        Data::Coset(coset) => coset_line(item, coset, control),
        _ => control
            .check()
            .map(|()| Line::styled(Style::Code, clipped(item, extent.limit(2 * LINE)))),
    };
    let mut lines: Vec<_> =
        items.iter().take(extent.limit(ROWS)).map(line).collect::<Result<_>>()?;
    let row = |at: usize| vec![Line::styled(Style::Dim, at + 1), std::mem::take(&mut lines[at])];
    Ok(listing(Table::new([("", Align::Right), ("", Align::Left)]), 0..items.len(), extent, row))
}
