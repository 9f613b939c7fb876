//! What a group does to points, sets, tuples, cosets, elements and subgroups.

use ahash::AHashSet;
use itertools::Itertools;

use crate::diagnostic::clipped;
use crate::group::points::{cells, orbit_leaders};
use crate::group::{Action, Homomorphism};
use crate::lang::element::Element;
use crate::lang::function::{Builtin, Call};
use crate::lang::items::Items;
use crate::lang::key::Keyed;
use crate::lang::map::Map;
use crate::lang::operators;
use crate::lang::subgroup::Subgroup;
use crate::lang::syntax::Operator;
use crate::lang::value::{Data, Shape, Value};
use crate::{Control, Error, Group, Perm, Result};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "orbit(G, x)",
        summary: "All that G can take x to: a point, a set, a tuple or a coset; or an element \
                  or a group, by conjugation.",
        example: "orbit(dihedral(4), {1, 3})",
        gives: "list({1, 3}, {2, 4})",
        run: orbit,
    },
    Builtin {
        signature: "orbits(G, xs?)",
        summary: "The orbits of the points that G moves, or of the items of a list.",
        example: "map(len, orbits(rubik))",
        gives: "list(24, 24)",
        run: orbits,
    },
    Builtin {
        signature: "stabilizer(G, x, ...)",
        summary: "The subgroup that keeps each x, which is anything that has an orbit.",
        example: "index(rubik, stabilizer(rubik, piece(\"UFR\")))",
        gives: "24",
        run: stabilizer,
    },
    Builtin {
        signature: "set_stabilizer(G, p, ...)",
        summary: "The subgroup that takes the set of the points to itself.",
        example: "index(rubik, set_stabilizer(rubik, piece(\"UFR\")))",
        gives: "8",
        run: |c| c.beside(c.group(0)?.set_stabilizer(&c.points(1)?, c.control)),
    },
    Builtin {
        signature: "blocks(G)",
        summary: "Each orbit, cut into the smallest sets of points that stay together; whole if \
                  there are none.",
        example: "blocks(dihedral(4))",
        gives: "list(list(1, 3), list(2, 4))",
        run: |c| Value::sets(c.group(0)?.blocks(c.control)?),
    },
    Builtin {
        signature: "is_transitive(G)",
        summary: "Whether G can take any point that it moves to any other.",
        example: "is_transitive(rubik)",
        gives: "false",
        run: |c| Ok(c.group(0)?.is_transitive().into()),
    },
    Builtin {
        signature: "is_primitive(G)",
        summary: "Whether G is transitive and has no blocks.",
        example: "is_primitive(dihedral(5))",
        gives: "true",
        run: |c| Ok(c.group(0)?.is_primitive(c.control)?.into()),
    },
    Builtin {
        signature: "action(G, on, function?)",
        summary: "The permutations that G makes of a list of things that have orbits, or of the \
                  cosets of a subgroup. A function (x, g) may say what g makes of x. For one \
                  permutation in place of G, what it makes of the list.",
        example: "order(action(pocket, blocks(pocket)))",
        gives: "5,040",
        run: image,
    },
    Builtin {
        signature: "action_map(G, on, function?)",
        summary: "The homomorphism from G onto that group.",
        example: "action_map(sym(3), subsets(1..3, 2))((1,2))",
        gives: "(2,3)",
        run: |c| Ok(action_map(c)?.into()),
    },
    Builtin {
        signature: "labels(A)",
        summary: "What the points of an action stand for, in order.",
        example: "labels(action(dihedral(4), blocks(dihedral(4))))",
        gives: "list(list(1, 3), list(2, 4))",
        run: labels,
    },
];

/// What `g` makes of `thing`.
fn act(thing: &Value, g: &Element, control: &Control) -> Result<Value> {
    match &thing.data {
        Data::Coset(coset) if coset.is_left => Ok(coset.times(&g.inverse(), true)?.into()),
        Data::Coset(coset) => Ok(coset.times(g, false)?.into()),
        Data::List(list) => {
            Value::shaped(list.shape, list.mapped(|item| act(item, g, control))?, control)
        }
        Data::Integer(_) | Data::Element(_) | Data::Group(_) => {
            operators::apply(thing.clone(), Operator::Power, &g.clone().into(), control)
        }
        _ => Err(Error::syntax(format!("a permutation cannot act on {}", thing.described()))),
    }
}

/// The action on `seeds` and all that `act` makes of them.
fn closure(
    group: &Subgroup,
    seeds: Vec<Value>,
    mut act: impl FnMut(&Value, &Element) -> Result<Value>,
    control: &Control,
) -> Result<(Vec<Value>, Action)> {
    let seeds: Vec<Keyed> = seeds.into_iter().map(|seed| seed.keyed(control)).try_collect()?;
    let (mut weight, first) = (0, group.group.generators().first());
    let keyed_act = |Keyed(_, thing): &Keyed, g: &Perm| {
        let image = act(thing, &group.element(g.clone()))?;
        if first.is_some_and(|first| std::ptr::eq(first, g)) {
            image.weighed(&mut weight)?
        } else {
            image
        }
        .keyed(control)
    };
    let (things, action) = group.group.action_on(seeds, keyed_act, control)?;
    Ok((things.into_iter().map(|thing| thing.1).collect(), action))
}

fn orbit_of(group: &Subgroup, thing: &Value, control: &Control) -> Result<(Vec<Value>, Action)> {
    closure(group, vec![thing.clone()], |thing, g| act(thing, g, control), control)
}

/// Whether `value` is a point, or a plain list of them at any depth.
fn is_points(value: &Value) -> bool {
    match &value.data {
        Data::List(list) => list.shape == Shape::List && list.items.iter().all(is_points),
        data => matches!(data, Data::Integer(_)),
    }
}

/// For the points of a piece, all that any of them can reach.
fn orbit(call: &mut Call) -> Result<Value> {
    if !is_points(call.value(1)) {
        return Value::list(orbit_of(call.subgroup(0)?, call.value(1), call.control)?.0);
    }
    let (group, mut reached) = (call.group(0)?, std::collections::BTreeSet::new());
    let points = call.points(1)?;
    if points.iter().any(|&point| point != points[0]) {
        call.note("this joins the orbits of the points; it is not the orbit of a set or a tuple, as of {1, 2} or tuple(1, 2)");
    }
    for point in points {
        call.control.check()?;
        if !reached.contains(&point) {
            reached.extend(group.orbit(point));
        }
    }
    Value::points(reached)
}

fn orbits(call: &mut Call) -> Result<Value> {
    let (group, control) = (call.subgroup(0)?, call.control);
    if call.count() == 1 {
        if group.labels.is_some() && group.group.moved_points().len() < group.group.degree() {
            call.note("points that the group never moves are left out; orbits(G, xs) has an orbit for each item");
        }
        return Value::sets(group.group.orbits());
    }
    let (things, action) =
        closure(group, call.items(1)?, |thing, g| act(thing, g, control), control)?;
    let orbits = cells(&orbit_leaders(things.len(), action.image().generators()));
    let orbit =
        |places: &Vec<usize>| Value::list(places.iter().map(|&place| things[place].clone()));
    Value::list(orbits.iter().map(orbit).collect::<Result<Vec<_>>>()?)
}

fn is_point_set(value: &Value) -> bool {
    matches!(&value.data, Data::List(list) if list.is_set() && list.items.iter().all(Value::is_number))
}

fn stabilizer(call: &mut Call) -> Result<Value> {
    let (mut group, control) = (call.subgroup(0)?.clone(), call.control);
    if (1..call.count()).all(|place| is_points(call.value(place))) {
        return call.beside(group.group.stabilizer(&call.points(1)?, control));
    }
    for place in 1..call.count() {
        let points = |items: &[Value]| {
            items.iter().map(|item| call.point(place, item)).collect::<Result<Vec<_>>>()
        };
        let smaller = match &call.value(place).data {
            Data::Element(element) => group.group.centralizer(&element.perm, control)?,
            Data::Group(other) => group.group.normalizer(&other.group, control)?,
            Data::List(list) if list.items.iter().all(Value::is_number) => match list.is_set() {
                true => group.group.set_stabilizer(&points(&list.items)?, control)?,
                false => group.group.stabilizer(&points(&list.items)?, control)?,
            },
            Data::List(list) if list.is_set() && list.items.iter().all(is_point_set) => {
                let sets =
                    list.items.iter().map(|set| points(&Items::of(set, control)?.listed(control)?));
                group.group.family_stabilizer(&sets.collect::<Result<Vec<_>>>()?, control)?
            }
            _ => {
                let action = orbit_of(&group, call.value(place), control)?.1;
                action.preimage(&action.image().stabilizer(&[0], control)?, control)?
            }
        };
        group = group.beside(smaller);
    }
    Ok(group.into())
}

fn image(call: &mut Call) -> Result<Value> {
    let Data::Element(element) = &call.value(0).data else {
        return Ok(action_map(call)?.image.into());
    };
    call.list(1)?;
    let alone =
        Subgroup::new(Group::named([("this permutation".to_owned(), element.perm.clone())]), None);
    Ok(action(call, &alone)?.1.image().generators()[0].clone().into())
}

pub fn action_map(call: &mut Call) -> Result<Map> {
    let source = call.subgroup(0)?.clone();
    let (labels, map) = action(call, &source)?;
    let mut image = Subgroup::new(map.image().clone(), None);
    image.labels = labels;
    Ok(Map { map, source, image })
}

/// The action on the second argument, and its labels.
fn action(call: &mut Call, group: &Subgroup) -> Result<(Option<Value>, Action)> {
    let control = call.control;
    match &call.value(1).data {
        Data::Group(subgroup) if call.count() == 2 => {
            if subgroup.group.has_subgroup(&group.group, control)? {
                call.note("a group has one coset in itself; it acts on elements(G) by conjugation");
            }
            // An action on very many cosets goes without their list.
            let labels = super::subgroups::cosets(group, subgroup, false, control).ok();
            return Ok((labels, group.group.coset_action(&subgroup.group, control)?));
        }
        Data::List(list) if call.count() == 2 && list.items.iter().all(is_points) => {
            let set = |item: &Value| match &item.data {
                Data::List(points) => {
                    points.items.iter().map(|point| call.point(1, point)).collect()
                }
                _ => Ok(vec![call.point(1, item)?]),
            };
            let action =
                group.group.action(&list.items.iter().map(set).collect::<Result<Vec<_>>>()?);
            let help = |error: Error| {
                error.help("sets that overlap are written {1, 2}, and ordered pairs tuple(1, 2)")
            };
            return Ok((Some(Value::list(list.items.clone())?), action.map_err(help)?));
        }
        Data::List(_) | Data::Group(_) => {}
        _ => return Err(call.wrong(1, "a list or a subgroup")),
    }
    let (seeds, function) =
        (call.items(1)?, (call.count() == 3).then(|| call.function(2)).transpose()?);
    let known: AHashSet<_> = seeds.iter().map(|seed| seed.key(control)).try_collect()?;
    let (place, span) = (call.span(1), call.span(call.count() - 1));
    let mut within = |thing: &Value, g: &Element| {
        let image = match &function {
            Some(function) => call.run.apply(
                function,
                vec![(thing.clone(), place.clone()), (g.clone().into(), place.clone())],
                &span,
            )?,
            None => act(thing, g, control)?,
        };
        if known.contains(&image.key(control)?) {
            return Ok(image);
        }
        let [g, thing, image] = [&g.clone().into(), thing, &image].map(|value| clipped(value, 60));
        Err(Error::syntax(format!("{g} takes {thing} to {image}, which is not in the list"))
            .help("orbit(G, x) is a list that G keeps"))
    };
    let (things, action) = closure(group, seeds, &mut within, control)?;
    if function.is_some() {
        let help = "acting by g h must be acting by g, then by h; so multiply on the left by g'";
        let images = action.image().generators();
        let pairs = group.generators.iter().zip(images);
        for ((g, of_g), (h, of_h)) in pairs.clone().cartesian_product(pairs) {
            let product = g.clone().then(h);
            for (place, thing) in things.iter().enumerate() {
                let twice = &things[of_h.image(of_g.image(place))];
                if within(thing, &product)?.equals(twice, control)? != Some(true) {
                    let [x, g, h] = [thing, &g.clone().into(), &h.clone().into()]
                        .map(|value| clipped(value, 60));
                    return Err(Error::syntax(format!(
                        "this is no action: it fails on {x} for g = {g} and h = {h}"
                    ))
                    .help(help));
                }
            }
        }
        Homomorphism::new(&group.group, images.to_vec(), control)
            .map_err(|error| error.help(help))?;
    }
    Ok((Some(Value::list(things)?), action))
}

fn labels(call: &mut Call) -> Result<Value> {
    let group =
        if let Data::Map(map) = &call.value(0).data { &map.image } else { call.subgroup(0)? };
    let none = || {
        Error::syntax("this group's points stand for nothing else")
            .help("those of action(G, on) do")
    };
    group.labels.clone().ok_or_else(|| call.blame(0, none()))
}
