//! Making groups, and looking at their elements.

use crate::group::structure::check_room;
use crate::lang::function::{Builtin, Call};
use crate::lang::subgroup::Subgroup;
use crate::lang::value::Value;
use crate::{Error, Group, Puzzle, Result};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "group(...)",
        summary: "The group that some permutations, lists of them or groups generate; also \
                  written <a, b>.",
        example: "order(group(R, U))",
        gives: "73,483,200",
        run: |c| Ok(Subgroup::generated(c.elements(0)?)?.into()),
    },
    Builtin {
        signature: "sym(n)",
        summary: "The symmetric group: all permutations of n points.",
        example: "order(sym(5))",
        gives: "120",
        run: |c| family(c, "sym", Group::symmetric),
    },
    Builtin {
        signature: "alt(n)",
        summary: "The alternating group: the even permutations of n points.",
        example: "order(alt(5))",
        gives: "60",
        run: |c| family(c, "alt", Group::alternating),
    },
    Builtin {
        signature: "cyclic(n)",
        summary: "The rotations of n points in a ring.",
        example: "order(cyclic(6))",
        gives: "6",
        run: |c| family(c, "cyclic", Group::cyclic),
    },
    Builtin {
        signature: "dihedral(n)",
        summary: "The rotations and reflections of a polygon with n corners.",
        example: "order(dihedral(4))",
        gives: "8",
        run: |c| family(c, "dihedral", Group::dihedral),
    },
    Builtin {
        signature: "direct_product(G, H)",
        summary: "G and H side by side, with the points of H moved up past those of G.",
        example: "order(direct_product(sym(3), cyclic(4)))",
        gives: "24",
        run: |c| Ok(Subgroup::new(c.group(0)?.direct_product(c.group(1)?)?, None).into()),
    },
    Builtin {
        signature: "wreath_product(G, H)",
        summary: "A copy of G for each point of H, with H permuting the copies.",
        example: "order(wreath_product(cyclic(3), sym(8)))",
        gives: "264,539,520",
        run: |c| Ok(Subgroup::new(c.group(0)?.wreath_product(c.group(1)?)?, None).into()),
    },
    Builtin {
        signature: "generators(G)",
        summary: "The list of the generators of G.",
        example: "generators(dihedral(4))",
        gives: "list((1,2,3,4), (2,4))",
        run: |c| Value::list(c.subgroup(0)?.generators.iter().cloned()),
    },
    Builtin {
        signature: "elements(G)",
        summary: "The list of all elements of a small group.",
        example: "elements(cyclic(3))",
        gives: "list((), (1,2,3), (1,3,2))",
        run: elements,
    },
    Builtin {
        signature: "random(G?, n?)",
        summary: "An element of G, each as likely as any other; or a list of n of them.",
        example: "random(rubik) in rubik",
        gives: "true",
        run: random,
    },
    Builtin {
        signature: "orbit(G, p)",
        summary: "The points that G can take the point p to.",
        example: "orbit(<U>, 1)",
        gives: "list(1, 3, 7, 9)",
        run: orbit,
    },
    Builtin {
        signature: "orbits(G)",
        summary: "The orbits of the points that G moves.",
        example: "map(len, orbits(rubik))",
        gives: "list(24, 24)",
        run: |c| Value::sets(c.group(0)?.orbits()),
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
];

fn family(call: &Call, name: &str, make: fn(usize) -> Result<Group>) -> Result<Value> {
    let n = call.size(0)?;
    if n == 0 {
        return Err(call.blame(0, Error::syntax("a group needs at least 1 point")));
    }
    let group = make(n).map_err(|error| call.blame(0, error))?;
    Ok(Subgroup::whole(&Puzzle::new(format!("{name}({n})"), group)).into())
}

fn elements(call: &mut Call) -> Result<Value> {
    let group = call.subgroup(0)?;
    let elements = group.group.elements(call.control)?;
    Ok(Value::list(elements.into_iter().map(|perm| group.element(perm)))?.into_set(true))
}

fn random(call: &mut Call) -> Result<Value> {
    let group = if call.count() == 0 { &call.run.session.whole } else { call.subgroup(0)? }.clone();
    let (control, chain) = (call.control, group.group.chain(call.control)?);
    if call.count() < 2 {
        return Ok(group.element(chain.random(&mut call.session().rng)).into());
    }
    let count = check_room(&call.size(1)?.into(), group.group.degree(), "elements")?;
    let draw = |_| control.check().map(|()| group.element(chain.random(&mut call.session().rng)));
    Value::list((0..count).map(draw).collect::<Result<Vec<_>>>()?)
}

/// For the points of a piece, all that any of them can reach.
fn orbit(call: &mut Call) -> Result<Value> {
    let (group, mut reached) = (call.group(0)?, std::collections::BTreeSet::new());
    let points = call.points(1)?;
    if points.iter().any(|&point| point != points[0]) {
        call.note("this joins the orbits of the points; it is not the orbit of a set or a tuple");
    }
    for point in points {
        call.control.check()?;
        if !reached.contains(&point) {
            reached.extend(group.orbit(point));
        }
    }
    Value::points(reached)
}
