//! The steps of the methods of Schreier and Sims, of Minkwitz and of Thistlethwaite.

use super::words;
use crate::diagnostic::clipped;
use crate::group::factor::snapshot::snapshot;
use crate::lang::display::{listing, word_alone};
use crate::lang::element::Element;
use crate::lang::function::{Builtin, Call};
use crate::lang::subgroup::Subgroup;
use crate::lang::value::Value;
use crate::render::groups::word_table::word_table;
use crate::render::{Align, Line, Markup, Style, Table};
use crate::{Error, ErrorKind, Result, Word};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "transversal(G, p)",
        summary: "For each point in the orbit of p, a word that takes p there.",
        example: "map(cycles, transversal(cyclic(3), 1))",
        gives: "list((), (1,2,3), (1,3,2))",
        run: transversal,
    },
    Builtin {
        signature: "schreier_generators(G, p)",
        summary: "The words that go from p along the transversal, across one generator, and back. \
                  They generate the stabiliser.",
        example: "group(schreier_generators(sym(4), 1)) == stabilizer(sym(4), 1)",
        gives: "true",
        run: schreier_generators,
    },
    Builtin {
        signature: "word_table(G, n, limit?)",
        summary: "Minkwitz's table after the n shortest words have been sifted into it, each only \
                  while it has at most limit steps.",
        example: "word_table(sym(3), 3)",
        gives: "Full: it spells all 3 × 2 = 6 elements,",
        run: table,
    },
    Builtin {
        signature: "route(g, G, H, metric?)",
        summary: "A shortest word w in the generators of G for which g w is in the subgroup H; \
                  with \"half\", any power of a generator is one step.",
        example: "route(R2 U F, rubik, domino)",
        gives: "F'",
        run: route,
    },
];

fn spelled(group: &Subgroup, word: &Word) -> Element {
    group.spell(word.evaluate(group.group.generators()), word)
}

/// The words as a list, shown in a table in which each comes after its own cells.
fn word_list(
    call: &Call,
    headings: &'static [&str],
    rows: Vec<(Vec<Line>, Word)>,
) -> Result<Value> {
    let spell = |(cells, word)| {
        call.control.check()?;
        Ok((cells, spelled(call.subgroup(0)?, &word)))
    };
    let rows: Vec<(Vec<Line>, Element)> = rows.into_iter().map(spell).collect::<Result<_>>()?;
    Ok(Value::list(rows.iter().map(|(_, element)| element.clone()))?.shown_by(move |extent| {
        let own = headings.iter().map(|&heading| (heading, Align::Right));
        let table = Table::new(own.chain([("word", Align::Left), ("permutation", Align::Left)]));
        listing(table, rows.iter(), extent, |(cells, element)| {
            let text = Some(clipped(element, extent.limit(80))).filter(|text| !text.is_empty());
            let word = Line::styled(Style::Code, text.unwrap_or_else(|| "()".to_owned()));
            [&cells[..], &[word, clipped(&element.perm, extent.limit(80)).into()]].concat()
        })
    }))
}

fn transversal(call: &mut Call) -> Result<Value> {
    let words = call.group(0)?.transversal_words(call.point(1, call.value(1))?, call.control)?;
    let row = |(point, word): (usize, Word)| (vec![Line::styled(Style::Number, point + 1)], word);
    word_list(call, &["point"], words.into_iter().map(row).collect())
}

fn schreier_generators(call: &mut Call) -> Result<Value> {
    let group = call.group(0)?;
    let words = group.schreier_words(call.point(1, call.value(1))?, call.control)?;
    let rows = words.into_iter().map(|found| {
        let image = group.generators()[found.generator].image(found.point);
        let [from, to] = [found.point, image].map(|point| Line::styled(Style::Number, point + 1));
        (vec![from, group.names()[found.generator].as_str().into(), to], found.word)
    });
    word_list(call, &["from", "by", "to"], rows.collect())
}

fn table(call: &mut Call) -> Result<Value> {
    let limit = if call.count() > 2 { call.size(2)? as u64 } else { u64::MAX };
    let (group, control) = (call.subgroup(0)?, call.control);
    let levels = snapshot(&group.group, call.size(1)?, limit, control)?;
    let spell = |word: &Word| spelled(group, word).to_string();
    Ok(Value::page(word_table(&levels, &group.group.order(control)?, spell)))
}

fn route(call: &mut Call) -> Result<Value> {
    let (group, target) = (call.subgroup(1)?, call.group(2)?);
    let perm = words::member(call, group, call.element(0)?.perm.clone())?;
    let all_powers = call.choice(3, &["quarter", "half"])? == 1;
    let engine = &call.run.session.options.engine;
    let word =
        engine.route(&perm, (&group.group, target), all_powers, call.control).map_err(|error| {
            match error.kind() {
                ErrorKind::Limit => error.help("go by way of a subgroup that lies between the two"),
                _ => error,
            }
        })?;
    let element = spelled(group, &word);
    if !target.contains(&(&perm * &element.perm), call.control)? {
        return Err(Error::internal("the word found does not lead into the subgroup"));
    }
    Ok(word_alone(element, Markup::default()))
}
