//! A small group in full: its Cayley graph and its table of products.

use std::fmt::Write;

use ahash::AHashMap;
use itertools::Itertools;

use super::layout::{Point, lay_out};
use crate::diagnostic::{grouped, roughly};
use crate::group::Letter;
use crate::limits::GRAPH_POINTS;
use crate::render::svg::document;
use crate::render::{Align, Figure, Line, Markup, Style, Table, escape};
use crate::{Control, Error, Group, Perm, Result, Word, limits};

/// Colours that colour-blind readers can tell apart, one for each generator.
const COLOURS: [&str; 8] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999"];
/// Pixels in one unit of the layout, and in the radius of a vertex.
const SCALE: f64 = 90.0;
const RADIUS: f64 = 22.0;
/// Pixels between parallel arrows.
const LANE: f64 = 10.0;

fn require_small(group: &Group, most: usize, what: &str, control: &Control) -> Result<()> {
    match group.order(control)? {
        order if order <= most.into() => Ok(()),
        order => Err(Error::limit(format!(
            "the group has {} elements, and the limit for a Cayley {what} is {most}",
            roughly(&order)
        ))),
    }
}

/// The elements of a group, with an arrow from each `x` to `x g` for each generator `g`.
///
/// In a terminal it is shown as Graphviz's DOT.
#[derive(Clone, Debug)]
pub struct CayleyGraph {
    /// Whether the vertices are the points of an orbit, and not the elements.
    is_orbit: bool,
    /// A shortest word for each element.
    labels: Vec<String>,
    names: Vec<String>,
    /// For each generator, where it takes each element.
    arrows: Vec<Vec<usize>>,
}

impl CayleyGraph {
    /// The graph of `group`, which must be small.
    pub fn new(group: &Group, control: &Control) -> Result<Self> {
        require_small(group, GRAPH_POINTS, "graph", control)?;
        let named = group.names().iter().cloned().zip(group.generators());
        let (names, generators): (Vec<_>, Vec<_>) =
            named.filter(|(_, perm)| !perm.is_identity()).unique_by(|&(_, perm)| perm).unzip();
        let mut elements = vec![(Perm::identity(), Word::default())];
        let mut numbers = AHashMap::from([(Perm::identity(), 0)]);
        let mut arrows = vec![Vec::new(); generators.len()];
        let mut done = 0;
        while let Some((element, word)) = elements.get(done).cloned() {
            for (exponent, generator) in [1, -1].into_iter().cartesian_product(0..names.len()) {
                control.check()?;
                let product = &element * &generators[generator].pow(exponent);
                let number = *numbers.entry(product.clone()).or_insert_with(|| {
                    let mut word = word.clone();
                    word.push(Letter { generator, exponent });
                    elements.push((product, word));
                    elements.len() - 1
                });
                arrows[generator].extend((exponent == 1).then_some(number));
            }
            done += 1;
        }
        let label = |(_, word): &(Perm, Word)| match word.letters() {
            [] => "()".to_owned(),
            _ => word.text(&names),
        };
        Ok(Self { is_orbit: false, labels: elements.iter().map(label).collect(), names, arrows })
    }

    /// The graph of the orbit of `start`, without the loops at points that a generator fixes.
    pub(crate) fn of_orbit(group: &Group, start: usize) -> Result<Self> {
        let points = std::iter::once(start).chain(group.orbit(start)).unique().collect_vec();
        if points.len() > GRAPH_POINTS {
            let count = grouped(points.len());
            return Err(Error::limit(format!(
                "the orbit has {count} points, and the limit for a graph is {GRAPH_POINTS}"
            )));
        }
        let numbers: AHashMap<usize, usize> = points.iter().copied().zip(0..).collect();
        let row = |g: &Perm| points.iter().map(|&point| numbers[&g.image(point)]).collect_vec();
        let named = group.names().iter().cloned().zip(group.generators().iter().map(row));
        let (names, arrows) = named.filter(|(_, row)| !row.is_sorted()).unzip();
        let labels = points.iter().map(|point| (point + 1).to_string()).collect();
        Ok(Self { is_orbit: true, labels, names, arrows })
    }

    /// Each arrow's generator, its ends, and whether it has a head. A generator of order 2 has
    /// one plain line in place of two arrows.
    fn edges(&self) -> impl Iterator<Item = (usize, usize, usize, bool)> + '_ {
        self.arrows.iter().enumerate().flat_map(|(generator, row)| {
            let edges = row
                .iter()
                .enumerate()
                .map(move |(from, &to)| (generator, from, to, row[to] != from));
            edges.filter(|&(_, from, to, directed)| directed || from < to)
        })
    }

    /// The graph in Graphviz's language.
    pub fn dot(&self) -> String {
        let quoted =
            |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
        let mut dot = format!("digraph {} {{\n", if self.is_orbit { "orbit" } else { "cayley" });
        for (vertex, label) in self.labels.iter().enumerate() {
            let _ = writeln!(dot, "  {vertex} [label={}];", quoted(label));
        }
        for (generator, from, to, directed) in self.edges() {
            let (name, colour) = (quoted(&self.names[generator]), colour(generator));
            let head = if directed { "" } else { ", dir=none" };
            let _ = writeln!(dot, "  {from} -> {to} [label={name}, color=\"{colour}\"{head}];");
        }
        dot + "}\n"
    }
}

fn colour(generator: usize) -> &'static str {
    COLOURS[generator % COLOURS.len()]
}

/// A line between the rims of two vertices of this `radius`, moved `aside` to its left, with a
/// head at `to` if it is `directed`.
pub(super) fn arrow(
    from: Point,
    to: Point,
    radius: f64,
    aside: f64,
    colour: &str,
    directed: bool,
) -> String {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let tip = dx.hypot(dy) - radius;
    // Rounding errors, which differ between machines, must not show as -0.0 or as -180.0.
    let degrees = ((dy.atan2(dx).to_degrees() * 10.0).round() + 3600.0) % 3600.0 / 10.0;
    let shift = if aside == 0.0 { String::new() } else { format!(" translate(0 {})", -aside) };
    let head = match directed {
        true => format!(r#"<path d="M{:.1} 0l-9 -4v8z" fill="{colour}"/>"#, tip - 2.0),
        false => String::new(),
    };
    format!(
        r#"<g transform="translate({:.1} {:.1}) rotate({degrees:.1}){shift}" stroke="{colour}" stroke-width="2"><path d="M{radius} 0H{tip:.1}"/>{head}</g>"#,
        from.0, from.1
    )
}

impl Figure for CayleyGraph {
    fn lines(&self) -> Vec<Line> {
        self.dot().lines().map(Line::from).collect()
    }

    fn svg(&self) -> String {
        const MARGIN: f64 = 40.0;
        let points = lay_out(self.labels.len(), &self.arrows);
        let least = points.iter().fold((f64::MAX, f64::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let place =
            |p: &Point| (MARGIN + SCALE * (p.0 - least.0), MARGIN + SCALE * (p.1 - least.1));
        let points = points.iter().map(place).collect_vec();
        let (right, bottom) =
            points.iter().fold((120.0f64, 0.0f64), |a, b| (a.0.max(b.0), a.1.max(b.1)));

        let mut shapes = String::new();
        let ends = |from: usize, to: usize| (from.min(to), from.max(to));
        let lanes = self.edges().map(|(_, from, to, _)| ends(from, to)).counts();
        let mut taken = AHashMap::new();
        for (generator, from, to, directed) in self.edges() {
            // Arrows between the same two vertices run side by side.
            let lane = taken.entry(ends(from, to)).and_modify(|lane| *lane += 1.0).or_insert(0.0);
            let offset = LANE * (*lane - (lanes[&ends(from, to)] - 1) as f64 / 2.0);
            let aside = if from < to { offset } else { -offset };
            shapes += &arrow(points[from], points[to], RADIUS, aside, colour(generator), directed);
        }
        for (vertex, (label, (x, y))) in self.labels.iter().zip(&points).enumerate() {
            let label = label.replace(' ', "");
            let size = (70 / label.chars().count().max(1)).clamp(6, 14);
            let (label, fill) = (escape(&label), if vertex == 0 { "#ffe9a8" } else { "#fff" });
            let _ = write!(
                shapes,
                r##"<circle cx="{x:.1}" cy="{y:.1}" r="{RADIUS}" fill="{fill}" stroke="#555"/><text x="{x:.1}" y="{y:.1}" dy="0.35em" font-size="{size}">{label}</text>"##
            );
        }
        let mut y = bottom + MARGIN;
        for (generator, (name, row)) in self.names.iter().zip(&self.arrows).enumerate() {
            let directed = row.iter().enumerate().any(|(from, &to)| row[to] != from);
            shapes += &arrow((0.0, y), (85.0, y), RADIUS, 0.0, colour(generator), directed);
            let name = escape(name);
            let _ = write!(
                shapes,
                r#"<text x="72" y="{y:.1}" dy="0.35em" font-size="14" text-anchor="start">{name}</text>"#
            );
            y += 20.0;
        }
        let title = if self.is_orbit { "The graph of an orbit" } else { "A Cayley graph" };
        document(((right + MARGIN).round() as usize, y.round() as usize), title, &shapes)
    }
}

/// The product of each row's element and each column's, under one-letter names, with a key.
pub fn cayley_table(group: &Group, control: &Control) -> Result<Markup> {
    require_small(group, limits::CAYLEY_TABLE, "table", control)?;
    let elements = group.elements(control)?;
    let letters = std::iter::once('e').chain(('a'..='z').chain('A'..='Z').filter(|&c| c != 'e'));
    let names: AHashMap<&Perm, String> = elements.iter().zip(letters.map(String::from)).collect();
    let headings = std::iter::once("*").chain(elements.iter().map(|element| &*names[element]));
    let mut table = Table::new(headings.chain([""]).map(|heading| (heading, Align::Left)));
    for left in &elements {
        control.check()?;
        let cell = |right: &Perm| match left * right {
            product if product.is_identity() => Line::styled(Style::Strong, "e"),
            product => names[&product].as_str().into(),
        };
        let mut row = vec![Line::styled(Style::Dim, &names[left])];
        row.extend(elements.iter().map(cell));
        row.push(Line::styled(Style::Dim, format!("  {} = ", names[left])).with(Style::Code, left));
        table.rows.push(row);
    }
    let mut markup = Markup::default();
    markup
        .table(table)
        .line(Line::styled(Style::Dim, "The row's element comes first, then the column's."));
    Ok(markup)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_escape_the_names_of_generators() {
        let named = [
            ("<a&\"".to_owned(), "(1,2,3)".parse().unwrap()),
            ("b".to_owned(), "(1,2)".parse().unwrap()),
        ];
        let graph = CayleyGraph::new(&Group::named(named), &Control::new()).unwrap();
        let (svg, dot) = (graph.svg(), graph.dot());
        assert!(svg.contains("&lt;a&amp;&quot;") && !svg.contains("<a&") && !svg.contains("NaN"));
        assert_eq!((svg.matches("<circle").count(), dot.matches("->").count()), (6, 9));
        assert!(dot.contains(r#"label="<a&\"""#));
    }
}
