//! Making groups, and looking at their elements.

use crate::Result;
use crate::group::structure::check_room;
use crate::lang::function::{Builtin, Call};
use crate::lang::subgroup::Subgroup;
use crate::lang::value::{Shape, Value};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "group(items...)",
        summary: "The group that some permutations, lists of them or groups generate; also \
                  written <a, b>.",
        example: "order(group(R, U))",
        gives: "73,483,200",
        run: group,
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
        summary: "The list of all elements of a small group or coset.",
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
];

/// Of the items of a comprehension, only those are kept that the earlier ones do not generate.
fn group(call: &mut Call) -> Result<Value> {
    let [sequence] = call.pending else {
        return Ok(Subgroup::generated(call.elements(0)?)?.into());
    };
    let mut group = Subgroup::generated(Vec::new())?;
    call.run.each_item(sequence, false, &mut |run, item| {
        let one = Call::new(run, call.builtin, vec![(item, sequence.span.clone())]);
        for (_, element) in one.elements(0)? {
            if !group.group.contains(&element.perm, one.control)? {
                let generators = group.generators.iter().cloned().chain([element]);
                group =
                    Subgroup::generated(generators.map(|generator| (None, generator)).collect())?;
            }
        }
        Ok(true)
    })?;
    Ok(group.into())
}

fn elements(call: &mut Call) -> Result<Value> {
    if call.value(0).type_name() == "coset" {
        return Value::shaped(Shape::Elements, call.items(0)?, call.control);
    }
    let group = call.subgroup(0)?;
    let elements = group.group.elements(call.control)?;
    Value::shaped(
        Shape::Elements,
        elements.into_iter().map(|perm| group.element(perm).into()).collect(),
        call.control,
    )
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
