//! The Hasse diagram of some groups: each lies below those that hold it.

use std::fmt::Write;

use itertools::Itertools;

use crate::diagnostic::grouped;
use crate::render::svg::document;
use crate::render::{Figure, Line, Style, escape};
use crate::{Control, Group, Result, limits};

/// Pixels between rows, round the picture, in a letter, and round a name.
const ROW: f64 = 80.0;
const MARGIN: f64 = 24.0;
const LETTER: f64 = 7.5;
const PADDING: f64 = 14.0;
/// Passes that move each group towards its neighbours.
const SWEEPS: usize = 6;

#[derive(Clone, Debug)]
struct Node {
    order: String,
    name: String,
    generators: String,
    /// Whether it is normal in the group that all generate.
    is_normal: bool,
    /// The groups that it holds with none between.
    covered: Vec<usize>,
    /// The length of the longest chain below it.
    row: usize,
}

impl Node {
    fn width(&self) -> f64 {
        LETTER * self.name.chars().count().max(2) as f64 + PADDING
    }
}

/// In a terminal it is a table.
#[derive(Clone, Debug)]
pub struct Lattice(Vec<Node>);

impl Lattice {
    /// Equal groups are drawn once.
    pub fn new(groups: Vec<Group>, control: &Control) -> Result<Self> {
        limits::within(groups.len(), limits::GRAPH_POINTS, "groups in a lattice")
            .map_err(|error| error.help("lattice(normal_subgroups(G)) draws fewer"))?;
        let keyed =
            |group: Group| Ok((group.order(control)?, group.least_generators(control)?, group));
        let groups: Vec<_> = groups.into_iter().map(keyed).collect::<Result<_>>()?;
        let groups = groups
            .into_iter()
            .unique_by(|entry| entry.1.clone())
            .sorted_by(|a, b| a.0.cmp(&b.0))
            .collect_vec();
        let whole = Group::new(groups.iter().flat_map(|entry| entry.1.clone()).unique());
        let (mut nodes, mut below) = (Vec::<Node>::new(), Vec::<Vec<usize>>::new());
        for (place, (order, _, group)) in groups.iter().enumerate() {
            let mut held = Vec::new();
            for (other, (_, _, smaller)) in groups[..place].iter().enumerate() {
                held.extend(group.has_subgroup(smaller, control)?.then_some(other));
            }
            let is_covered = |lower: &usize| {
                held.iter().all(|&between| below[between].binary_search(lower).is_err())
            };
            let covered = held.iter().copied().filter(is_covered).collect_vec();
            nodes.push(Node {
                order: grouped(order),
                name: group
                    .cheap_name(control)?
                    .unwrap_or_else(|| format!("order {}", grouped(order))),
                generators: format!("<{}>", group.generators().iter().format(", ")),
                is_normal: whole.moving_conjugation(group, control)?.is_none(),
                row: covered.iter().map(|&lower| nodes[lower].row + 1).max().unwrap_or(0),
                covered,
            });
            below.push(held);
        }
        Ok(Self(nodes))
    }

    /// How far across each group is, and the width of the widest row. A row is spread evenly, in the
    /// order of the mean places of its groups' neighbours.
    fn places(&self) -> (Vec<f64>, f64) {
        let mut rows = (0..self.0.len())
            .into_group_map_by(|&node| self.0[node].row)
            .into_iter()
            .sorted()
            .map(|row| row.1)
            .collect_vec();
        let needed = |row: &Vec<usize>| {
            row.iter().map(|&node| self.0[node].width() + PADDING / 2.0).sum::<f64>()
        };
        let width = rows.iter().map(needed).fold(240.0, f64::max);
        let mut neighbours = self.0.iter().map(|node| node.covered.clone()).collect_vec();
        for (upper, node) in self.0.iter().enumerate() {
            node.covered.iter().for_each(|&lower| neighbours[lower].push(upper));
        }
        let mut places = vec![width / 2.0; self.0.len()];
        for _ in 0..SWEEPS {
            for row in &mut rows {
                let mean = |&node: &usize| {
                    neighbours[node].iter().map(|&other| places[other]).sum::<f64>()
                        / neighbours[node].len().max(1) as f64
                };
                row.sort_by_cached_key(|node| mean(node).round() as i64);
                let (scale, mut left) = (width / needed(row), 0.0);
                for &node in row.iter() {
                    let share = scale * (self.0[node].width() + PADDING / 2.0);
                    places[node] = left + share / 2.0;
                    left += share;
                }
            }
            rows.reverse();
        }
        (places, width)
    }
}

impl Figure for Lattice {
    fn lines(&self) -> Vec<Line> {
        let row = |(node, number): (&Node, usize)| {
            let normal = if node.is_normal { "normal" } else { "" }.to_owned();
            let covered = node.covered.iter().map(|lower| lower + 1).join(" ");
            [
                number.to_string(),
                node.order.clone(),
                node.name.clone(),
                normal,
                covered,
                node.generators.clone(),
            ]
        };
        let headings = ["", "order", "name", "", "just above", "subgroup"].map(String::from);
        let rows = std::iter::once(headings)
            .chain(self.0.iter().zip(1..).map(row).collect_vec().into_iter().rev())
            .collect_vec();
        let widths = [0, 1, 2, 3, 4]
            .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
        let line =
            |(place, [number, order, name, normal, covered, generators]): (usize, &[String; 6])| {
                let [a, b, c, d, e] = widths;
                let text = format!(
                    "{number:>a$}  {order:>b$}  {name:c$}  {normal:d$}  {covered:e$}  {generators}"
                );
                Line::styled(if place == 0 { Style::Dim } else { Style::Plain }, text)
            };
        rows.iter().enumerate().map(line).collect()
    }

    fn svg(&self) -> String {
        let ((places, width), top) =
            (self.places(), self.0.iter().map(|node| node.row).max().unwrap_or(0));
        let at =
            |node: usize| (MARGIN + places[node], MARGIN + ROW * (top - self.0[node].row) as f64);
        let (mut lines, mut boxes) = (String::new(), String::new());
        for (place, node) in self.0.iter().enumerate() {
            let (x, y) = at(place);
            for (to_x, to_y) in node.covered.iter().map(|&lower| at(lower)) {
                let _ = write!(lines, "M{x:.0} {:.0}L{to_x:.0} {:.0}", y + 11.0, to_y - 11.0);
            }
            let (fill, wide) = (if node.is_normal { "#ffe9a8" } else { "#fff" }, node.width());
            let [name, tip] = [&node.name, &format!("order {}: {}", node.order, node.generators)]
                .map(|text| escape(text));
            let _ = write!(
                boxes,
                r##"<g><title>{tip}</title><rect x="{:.0}" y="{:.0}" width="{wide:.0}" height="22" rx="6" fill="{fill}" stroke="#555"/><text x="{x:.0}" y="{y:.0}" dy="0.35em" font-size="13">{name}</text></g>"##,
                x - wide / 2.0,
                y - 11.0
            );
        }
        let bottom = 2.5 * MARGIN + ROW * top as f64;
        let key = format!(
            r#"<text x="{:.0}" y="{bottom}" font-size="12">Normal subgroups are shaded.</text>"#,
            MARGIN + width / 2.0
        );
        let shapes = format!(r##"<path d="{lines}" stroke="#888" fill="none"/>{boxes}{key}"##);
        document(
            ((width + 2.0 * MARGIN) as usize, bottom as usize + 12),
            "A lattice of subgroups",
            &shapes,
        )
    }
}
