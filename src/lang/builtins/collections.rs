//! Lists, sets and tuples.

use std::cmp::Ordering;

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;
use num_bigint::BigUint;

use crate::diagnostic::clipped;
use crate::group::structure::check_room;
use crate::lang::display::listing;
use crate::lang::function::{Builtin, Call};
use crate::lang::items::Items;
use crate::lang::key::Key;
use crate::lang::value::{Data, Shape, Value};
use crate::render::{Align, Line, Style, Table, grouped};
use crate::{Control, Error, Result, limits};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "list(items...)",
        summary: "A list of any values, or of the items of a comprehension or a range.",
        example: "list(n^2 for n in 1..4)",
        gives: "list(1, 4, 9, 16)",
        run: |c| collection(c, Shape::List),
    },
    Builtin {
        signature: "set(items...)",
        summary: "The different items, in a fixed order; also written {a, b}. Of one list or \
                  group, its items.",
        example: "set(order(g) for g in sym(4))",
        gives: "{1, 2, 3, 4}",
        run: |c| collection(c, Shape::Set),
    },
    Builtin {
        signature: "tuple(items...)",
        summary: "A list that a group moves as a whole, keeping its order.",
        example: "tuple(1, 2)^(1,2,3)",
        gives: "tuple(2, 3)",
        run: |c| collection(c, Shape::Tuple),
    },
    Builtin {
        signature: "len(x)",
        summary: "The number of items in a list, a set or a coset, of moves in a word, or of \
                  characters in a text.",
        example: "len((R U2)3)",
        gives: "6",
        run: len,
    },
    Builtin {
        signature: "at(list, n)",
        summary: "Item number n of a list, counted from 1.",
        example: "at(orbit(<U>, 1), 2)",
        gives: "3",
        run: at,
    },
    Builtin {
        signature: "map(function, xs, ...)",
        summary: "The list of what a function gives for each item, followed by any further \
                  arguments.",
        example: "map(order, elements(cyclic(4)))",
        gives: "list(1, 4, 2, 4)",
        run: map,
    },
    Builtin {
        signature: "filter(test, xs)",
        summary: "The items for which a function is true.",
        example: "filter(is_prime, 1..10)",
        gives: "list(2, 3, 5, 7)",
        run: filter,
    },
    Builtin {
        signature: "count(test?, items)",
        summary: "The number of items for which a function is true; without one, of those that \
                  are not false.",
        example: "count(g -> order(g) == 2, sym(4))",
        gives: "9",
        run: count,
    },
    Builtin {
        signature: "any(test?, items)",
        summary: "Whether a condition holds for some item.",
        example: "any(order(g) == 6 for g in sym(5))",
        gives: "true",
        run: |c| Ok(find(c, true)?.is_some().into()),
    },
    Builtin {
        signature: "all(test?, items)",
        summary: "Whether a condition holds for every item.",
        example: "all(is_abelian, sylows(sym(5), 3))",
        gives: "true",
        run: |c| Ok(find(c, false)?.is_none().into()),
    },
    Builtin {
        signature: "first(test?, items)",
        summary: "The first item, or the first for which a function is true.",
        example: "first(g for g in sym(5) if order(g) == 6)",
        gives: "(1,2)(3,4,5)",
        run: first,
    },
    Builtin {
        signature: "max(key?, items...)",
        summary: "The greatest item, or the first for which a function is greatest.",
        example: "max(order(g) for g in sym(7))",
        gives: "12",
        run: |c| extreme(c, Ordering::Greater),
    },
    Builtin {
        signature: "min(key?, items...)",
        summary: "Likewise the least.",
        example: "min(3, 1/2, 2)",
        gives: "1/2",
        run: |c| extreme(c, Ordering::Less),
    },
    Builtin {
        signature: "sort(xs, function?)",
        summary: "The items in rising order, or in that of what a function gives for them. \
                  Groups rise by their order.",
        example: "sort(list(3, 1, 2))",
        gives: "list(1, 2, 3)",
        run: sort,
    },
    Builtin {
        signature: "tally(list)",
        summary: "Each different item of a list, with the number of times that it occurs.",
        example: "tally(map(sign, elements(sym(3)))) == list(list(-1, 3), list(1, 3))",
        gives: "true",
        run: tally,
    },
    Builtin {
        signature: "union(items...)",
        summary: "The set of the items of some sets, lists, groups or cosets; or of those in one \
                  list.",
        example: "union({1, 2}, {2, 3})",
        gives: "{1, 2, 3}",
        run: union,
    },
    Builtin {
        signature: "subsets(xs, k)",
        summary: "The list of all sets of k of the items.",
        example: "subsets(1..3, 2)",
        gives: "list({1, 2}, {1, 3}, {2, 3})",
        run: subsets,
    },
    Builtin {
        signature: "text(...)",
        summary: "The values in a row, as one text.",
        example: "text(\"S4 has \", 4!, \" elements\")",
        gives: "S4 has 24 elements",
        run: text,
    },
    Builtin {
        signature: "zip(xs, ys)",
        summary: "The pairs of the first items of two lists, of the second items, and so on.",
        example: "sum(a * b for a, b in zip(list(1, 2), list(3, 4)))",
        gives: "11",
        run: zip,
    },
];

fn collection(call: &mut Call, shape: Shape) -> Result<Value> {
    let mut items = call.arguments.iter().map(|(value, _)| value.clone()).collect_vec();
    match (call.pending, &items[..]) {
        ([sequence], _) => call.run.collect(sequence, &mut items)?,
        (_, [Value { data: Data::List(_) | Data::Group(_) | Data::Coset(_), .. }])
            if shape != Shape::List =>
        {
            items = call.items(0)?;
        }
        _ => {}
    }
    Value::shaped(shape, items, call.control)
}

fn len(call: &mut Call) -> Result<Value> {
    Ok(match &call.value(0).data {
        Data::List(_) | Data::Coset(_) => Items::of(call.value(0), call.control)?.count.into(),
        Data::Text(text) => text.chars().count().into(),
        Data::Element(_) => call.word(0)?.len().into(),
        _ => return Err(call.wrong(0, "a list, a word or a text").help("order(G) counts a group")),
    })
}

fn at(call: &mut Call) -> Result<Value> {
    let items = call.list(0)?;
    call.size(1)?.checked_sub(1).and_then(|place| items.get(place)).cloned().ok_or_else(|| {
        call.blame(1, Error::syntax(format!("the list has {} items, counted from 1", items.len())))
    })
}

fn map(call: &mut Call) -> Result<Value> {
    let (function, mut results, mut weight) = (call.function(0)?, Vec::new(), 0);
    for item in call.items(1)? {
        call.run.count_round()?;
        let arguments = [&[(item, call.span(1))], &call.arguments[2..]].concat();
        results.push(call.run.apply(&function, arguments, &call.span(0))?.weighed(&mut weight)?);
    }
    Value::list(results)
}

/// Visits each item with what the first argument gives for it, if that `is_function`, and else with itself.
fn each_result(
    call: &mut Call,
    is_function: bool,
    may_stop: bool,
    mut visit: impl FnMut(Value, Value) -> Result<bool>,
) -> Result<()> {
    if !is_function {
        return call.each(0, may_stop, &mut |_, item| visit(item.clone(), item)).map(drop);
    }
    let (function, span, items) = (call.function(0)?, call.span(0), call.span(call.count() - 1));
    let visited = call.each(1, may_stop, &mut |run, item| {
        let result = run.apply(&function, vec![(item.clone(), items.clone())], &span)?;
        visit(item, result).map_err(|error| run.placed(error, &span))
    });
    visited.map(drop)
}

fn filter(call: &mut Call) -> Result<Value> {
    let (mut kept, mut weight) = (Vec::new(), 0);
    each_result(call, true, false, |item, result| {
        if result.truth()? {
            kept.push(item.weighed(&mut weight)?);
        }
        limits::within(kept.len(), limits::LISTED, "items in a list").map(|_| true)
    })?;
    let shape = if let Data::List(list) = &call.value(1).data { list.shape } else { Shape::List };
    Value::shaped(shape, kept, call.control)
}

fn count(call: &mut Call) -> Result<Value> {
    let (has_test, mut count) = (call.count() == 2, 0u64);
    each_result(call, has_test, false, |_, result| {
        count += u64::from(if has_test { result.truth()? } else { result.truth().unwrap_or(true) });
        Ok(true)
    })?;
    Ok(count.into())
}

/// The first item whose condition is as `wanted`.
fn find(call: &mut Call, wanted: bool) -> Result<Option<Value>> {
    let mut found = None;
    each_result(call, call.count() == 2, true, |item, result| {
        found = (result.truth()? == wanted).then_some(item);
        Ok(found.is_none())
    })?;
    Ok(found)
}

fn first(call: &mut Call) -> Result<Value> {
    let mut found = None;
    if call.count() == 2 {
        found = find(call, true)?;
    } else {
        call.each(0, true, &mut |_, item| Ok(found.replace(item).is_some()))?;
    }
    found.ok_or_else(|| {
        Error::syntax("there is no such item").help("any(...) tells whether there is one")
    })
}

/// The key by which `value` is sorted.
fn rank(value: &Value, control: &Control) -> Result<Key> {
    match value.key(control)? {
        Key::Cyclotomic(_) | Key::Function(_) => {
            Err(Error::syntax(format!("{} has no place in an order", value.described())))
        }
        key => Ok(key),
    }
}

fn extreme(call: &mut Call, better: Ordering) -> Result<Value> {
    let (control, mut best) = (call.control, None::<(Key, Value)>);
    each_result(call, call.count() > 1 && call.value(0).is_callable(), false, |item, result| {
        let key = rank(&result, control)?;
        if best.as_ref().is_none_or(|(known, _)| key.cmp(known) == better) {
            best = Some((key, item));
        }
        Ok(true)
    })?;
    best.map(|(_, item)| item).ok_or_else(|| Error::syntax("there are no items"))
}

fn sort(call: &mut Call) -> Result<Value> {
    // The function may stand first, as it does in `filter`.
    let place = usize::from(call.count() == 2 && call.value(0).is_callable());
    let function = (call.count() == 2).then(|| call.function(1 - place)).transpose()?;
    let mut ranked = Vec::new();
    for item in call.items(place)? {
        let result = match &function {
            Some(function) => call.run.apply(
                function,
                vec![(item.clone(), call.span(place))],
                &call.span(1 - place),
            )?,
            None => item.clone(),
        };
        ranked.push((rank(&result, call.control)?, item));
    }
    Value::list(ranked.into_iter().sorted_by(|a, b| a.0.cmp(&b.0)).map(|(_, item)| item))
}

/// Numbers are sorted; other items stay in the order in which they first occur.
fn tally(call: &mut Call) -> Result<Value> {
    let (mut places, mut counts) = (AHashMap::new(), Vec::new());
    for item in call.items(0)? {
        let place = *places.entry(item.key(call.control)?).or_insert_with(|| {
            counts.push((item, 0u64));
            counts.len() - 1
        });
        counts[place].1 += 1;
    }
    counts.sort_by_cached_key(|(item, _)| item.as_number().and_then(|number| number.as_fraction()));
    pairs(["item", "times"], counts.into_iter().map(|(item, count)| (item, count.into())).collect())
}

/// A list of pairs of a value and a count, shown as a table.
pub fn pairs(headings: [&'static str; 2], counts: Vec<(Value, BigUint)>) -> Result<Value> {
    let pairs =
        counts.iter().map(|(item, count)| Value::list([item.clone(), count.clone().into()]));
    Ok(Value::list(pairs.collect::<Result<Vec<_>>>()?)?.shown_by(move |extent| {
        let table = Table::new(headings.map(|heading| (heading, Align::Right)));
        listing(table, counts.iter(), extent, |(item, count)| {
            let item = Line::styled(Style::Code, clipped(item, extent.limit(80)));
            vec![item, Line::styled(Style::Number, grouped(count))]
        })
    }))
}

fn union(call: &mut Call) -> Result<Value> {
    let (mut seen, mut items, mut weight) = (AHashSet::new(), Vec::new(), 0);
    call.each(0, false, &mut |run, part| {
        for item in Items::of(&part, run.control)?.listed(run.control)? {
            if seen.insert(item.key(run.control)?) {
                items.push(item.weighed(&mut weight)?);
            }
        }
        Ok(true)
    })?;
    Value::set(items, call.control)
}

fn subsets(call: &mut Call) -> Result<Value> {
    let items =
        Items::of(&Value::set(call.items(0)?, call.control)?, call.control)?.values.collect_vec();
    let (n, k, mut count) = (items.len(), call.size(1)?.min(items.len() + 1), BigUint::from(1u8));
    for chosen in 0..k.min(n.saturating_sub(k)) {
        count = count * (n - chosen) / (chosen + 1);
        check_room(&count, 16 * k, "or more subsets")?;
    }
    let sets = items.into_iter().combinations(k).map(|subset| Value::set(subset, call.control));
    Value::list(sets.collect::<Result<Vec<_>>>()?)
}

fn text(call: &mut Call) -> Result<Value> {
    let part = |(value, _): &(Value, _)| match &value.data {
        Data::Text(text) => text.to_string(),
        _ => value.to_string(),
    };
    Value::from(call.arguments.iter().map(part).collect::<String>()).weighed(&mut 0)
}

fn zip(call: &mut Call) -> Result<Value> {
    let (these, those) = (call.items(0)?, call.items(1)?);
    if these.len() != those.len() {
        return Err(Error::syntax(format!(
            "the lists have {} and {} items",
            these.len(),
            those.len()
        )));
    }
    let pairs = these
        .into_iter()
        .zip(those)
        .map(|(a, b)| Value::shaped(Shape::Tuple, vec![a, b], call.control));
    Value::list(pairs.collect::<Result<Vec<_>>>()?)
}
