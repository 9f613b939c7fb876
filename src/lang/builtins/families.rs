//! The standard groups, products, and groups given by relations.

use itertools::Itertools;

use super::maps;
use crate::group::Presentation;
use crate::group::listed::Listed;
use crate::lang::function::{Builtin, Call};
use crate::lang::subgroup::Subgroup;
use crate::lang::value::{Data, Value};
use crate::{Error, Group, Perm, Puzzle, Result};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "sym(n)",
        summary: "The symmetric group: all permutations of n points.",
        example: "order(sym(5))",
        gives: "120",
        run: |c| family(c, Group::symmetric),
    },
    Builtin {
        signature: "alt(n)",
        summary: "The alternating group: the even permutations of n points.",
        example: "order(alt(5))",
        gives: "60",
        run: |c| family(c, Group::alternating),
    },
    Builtin {
        signature: "cyclic(n)",
        summary: "The rotations of n points in a ring.",
        example: "order(cyclic(6))",
        gives: "6",
        run: |c| family(c, Group::cyclic),
    },
    Builtin {
        signature: "dihedral(n)",
        summary: "The rotations and reflections of a polygon with n corners.",
        example: "order(dihedral(4))",
        gives: "8",
        run: |c| family(c, Group::dihedral),
    },
    Builtin {
        signature: "quaternion(order)",
        summary: "The quaternion group of order 8, or the dicyclic group of a higher multiple \
                  of 4.",
        example: "count(order(g) == 4 for g in quaternion(8))",
        gives: "6",
        run: |c| family(c, Group::quaternion),
    },
    Builtin {
        signature: "units(n)",
        summary: "The residues with an inverse modulo n, as multiplications. The residue of an \
                  element g is 1^g.",
        example: "list(1^g for g in units(12))",
        gives: "list(1, 5, 7, 11)",
        run: |c| family(c, Group::units),
    },
    Builtin {
        signature: "gl(n, q)",
        summary: "The invertible n by n matrices over the field of q elements, as permutations \
                  of the vectors but 0.",
        example: "order(gl(2, 3))",
        gives: "48",
        run: |c| linear(c, Group::gl),
    },
    Builtin {
        signature: "sl(n, q)",
        summary: "Those of them with determinant 1.",
        example: "order(sl(2, 5))",
        gives: "120",
        run: |c| linear(c, Group::sl),
    },
    Builtin {
        signature: "pgl(n, q)",
        summary: "The general linear group as permutations of the lines through 0.",
        example: "describe(pgl(2, 5))",
        gives: "S5",
        run: |c| linear(c, Group::pgl),
    },
    Builtin {
        signature: "psl(n, q)",
        summary: "Likewise the special linear group.",
        example: "order(psl(2, 7))",
        gives: "168",
        run: |c| linear(c, Group::psl),
    },
    Builtin {
        signature: "mathieu(n)",
        summary: "The Mathieu group on 9 to 12 points, or on 21 to 24.",
        example: "order(mathieu(11))",
        gives: "7,920",
        run: |c| family(c, |n| Group::mathieu(n, c.control)),
    },
    Builtin {
        signature: "direct_product(G, ...)",
        summary: "Groups, or a list of them, side by side: the points of each are moved up past \
                  those of the earlier ones.",
        example: "order(direct_product(sym(3), cyclic(4)))",
        gives: "24",
        run: direct_product,
    },
    Builtin {
        signature: "semidirect_product(N, H, action)",
        summary: "The product in which H acts on N. The action is an automorphism of N for each \
                  generator of H, as a map or a function; or a homomorphism from H into \
                  automorphism_group(N).",
        example: "describe(semidirect_product(cyclic(7), cyclic(3), x -> x^2))",
        gives: "C7 ⋊ C3",
        run: semidirect_product,
    },
    Builtin {
        signature: "wreath_product(G, H)",
        summary: "A copy of G for each point of H, with H permuting the copies.",
        example: "order(wreath_product(cyclic(3), sym(8)))",
        gives: "264,539,520",
        run: |c| Ok(Subgroup::new(c.group(0)?.wreath_product(c.group(1)?)?, None).into()),
    },
    Builtin {
        signature: "presented(text)",
        summary: "The finite group with these generators and relations, by Todd–Coxeter \
                  enumeration.",
        example: "order(presented(\"a, b | a^2, b^3, (a b)^5\"))",
        gives: "60",
        run: presented,
    },
    Builtin {
        signature: "presentation(G)",
        summary: "Relations among the generators of G from which all others follow.",
        example: "presentation(dihedral(4))",
        gives: "a, b | a^4, b^2, (a b)^2",
        run: |c| Ok(presentation(c)?.to_string().into()),
    },
];

/// A group that is called by the call that made it.
fn named(call: &Call, group: Group) -> Value {
    let arguments = call.arguments.iter().map(|(value, _)| value).format(", ");
    Subgroup::whole(&Puzzle::new(format!("{}({arguments})", call.builtin.name()), group)).into()
}

fn family(call: &Call, make: impl Fn(usize) -> Result<Group>) -> Result<Value> {
    let n = call.size(0)?;
    if n == 0 {
        return Err(call.blame(0, Error::syntax("a group needs at least 1 point")));
    }
    Ok(named(call, make(n).map_err(|error| call.blame(0, error))?))
}

fn linear(call: &Call, make: fn(usize, usize) -> Result<Group>) -> Result<Value> {
    Ok(named(call, make(call.size(0)?, call.size(1)?)?))
}

fn direct_product(call: &mut Call) -> Result<Value> {
    let mut product: Option<Group> = None;
    for (place, factor) in call.flattened(0) {
        call.control.check()?;
        let factor = factor.as_group().ok_or_else(|| call.wrong(place, "a group"))?;
        product = Some(
            product.map_or_else(|| Ok(factor.clone()), |earlier| earlier.direct_product(factor))?,
        );
    }
    Ok(Subgroup::new(product.unwrap_or_else(|| Group::new([])), None).into())
}

fn semidirect_product(call: &mut Call) -> Result<Value> {
    let (base, top, control) = (call.subgroup(0)?.clone(), call.group(1)?.clone(), call.control);
    let actions = match &call.value(2).data {
        Data::List(list) => list.items.clone(),
        Data::Map(map)
            if map.source.group.has_subgroup(&top, control)?
                && !base.group.has_subgroup(&map.source.group, control)? =>
        {
            top.generators()
                .iter()
                .map(|g| map.map.apply(g, control).map(Value::from))
                .try_collect()?
        }
        _ => vec![call.value(2).clone()],
    };
    let (listed, mut automorphisms) = (Listed::new(&base.group, control)?, Vec::new());
    for action in actions {
        if let Some(perm) = action.as_perm() {
            automorphisms.push(perm.clone());
            continue;
        }
        let map = maps::from_function(call, 2, &base, &action)?;
        if !map.is_injective(control)? || !base.group.has_subgroup(map.image(), control)? {
            return Err(
                call.blame(2, Error::syntax("this does not map the first group onto itself"))
            );
        }
        let images =
            listed.elements.iter().map(|g| map.apply(g, control).map(|image| listed.place(&image)));
        automorphisms.push(Perm::from_images(images.collect::<Result<Vec<_>>>()?)?);
    }
    let product = base.group.semidirect_product(&top, automorphisms, control);
    Ok(Subgroup::new(product.map_err(|error| call.blame(2, error))?, None).into())
}

fn presented(call: &mut Call) -> Result<Value> {
    Ok(named(call, call.text(0)?.parse::<Presentation>()?.group(call.control)?))
}

/// Generators that are called by a word get a number, so that the text can be read back.
fn presentation(call: &Call) -> Result<Presentation> {
    let group = call.group(0)?;
    let is_name = |name: &String| {
        name.starts_with(char::is_alphabetic) && name.chars().all(char::is_alphanumeric)
    };
    match group.names().iter().all(is_name) {
        true => group.presentation(call.control),
        false => Group::new(group.generators().to_vec()).presentation(call.control),
    }
}
