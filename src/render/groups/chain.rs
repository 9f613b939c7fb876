//! A stabiliser chain, level by level.

use itertools::Itertools;
use num_bigint::BigUint;

use crate::group::{Order, Proof};
use crate::render::{Align, Extent, Line, Markup, Style, Table, grouped};

/// A longer chain is shown by its first and last levels.
const MOST_LEVELS: usize = 120;
/// Running products are shown for an order of up to so many bits.
const PRODUCT_BITS: u64 = 128;

/// The levels that `order` is the product of, so that it can be checked by hand, and its proof.
pub fn explain_order(order: &Order, extent: Extent) -> Markup {
    let mut markup = Markup::default();
    if order.levels.is_empty() {
        markup.line("No point is moved, so the identity is the only element.");
        return markup;
    }
    markup
        .line("An element is known by where it sends the base points. With the earlier ones held")
        .line("fixed, each can still go anywhere in its orbit, so the orbit sizes multiply.")
        .line("")
        .table(levels(order, extent))
        .line("");
    let runs = order.levels.iter().map(|&(_, length)| length).dedup_with_count().collect_vec();
    let factor = |&(count, length): &(usize, usize)| match count {
        1 => length.to_string(),
        _ => format!("{length}^{count}"),
    };
    let factors = abridged(&runs, extent)
        .map(|run| run.map_or("…".into(), |(_, run)| factor(run)))
        .join(" × ");
    markup.line(Line::from(factors).plain(" = ").with(Style::Number, grouped(&order.value)));
    markup.line(match order.proof {
        Some(proof) => Line::styled(Style::Good, "Proven: ").plain(reason(proof)),
        None => Line::styled(Style::Bad, "Not proven: ").plain("an orbit may be short of points."),
    });
    markup
}

fn levels(order: &Order, extent: Extent) -> Table {
    let with_products = order.value.bits() <= PRODUCT_BITS;
    let headings = ["level", "base point", "orbit size", "product so far"];
    let headings = &headings[..3 + usize::from(with_products)];
    let mut table = Table::new(headings.iter().map(|&heading| (heading, Align::Right)));
    for level in abridged(&order.levels, extent) {
        let Some((number, &(point, length))) = level else {
            let left_out = order.levels.len() - MOST_LEVELS / 4 * 2;
            let more = format!("({} more; {})", grouped(left_out), extent.hint());
            table.rows.push(vec![Line::styled(Style::Dim, more)]);
            continue;
        };
        let mut row = vec![
            Line::styled(Style::Dim, number + 1),
            Line::styled(Style::Code, point + 1),
            Line::styled(Style::Number, length),
        ];
        if with_products {
            let product: BigUint = order.levels[..=number].iter().map(|level| level.1).product();
            row.push(grouped(product).into());
        }
        table.rows.push(row);
    }
    table
}

/// The numbered items, with `None` in place of the middle of a long list.
fn abridged<T>(items: &[T], extent: Extent) -> impl Iterator<Item = Option<(usize, &T)>> {
    let kept = if items.len() > extent.limit(MOST_LEVELS) { MOST_LEVELS / 4 } else { items.len() };
    items.iter().enumerate().filter_map(move |(number, item)| {
        let is_kept = number < kept || number + kept >= items.len();
        (is_kept || number == kept).then_some(is_kept.then_some((number, item)))
    })
}

fn reason(proof: Proof) -> &'static str {
    match proof {
        Proof::SchreierGenerators => "every Schreier generator sifts to the identity.",
        Proof::UpperBound => {
            "the orbits, blocks, signs and twists allow no more elements than these."
        }
        Proof::Jordan => "by Jordan's theorem, the group has every even permutation of its points.",
        Proof::Solvable => {
            "the group is solvable, and each strong generator normalises those before."
        }
        Proof::Verification => "the chain passes Sims's verification.",
        Proof::KnownOrder => "the chain reaches the order, which was known.",
    }
}
