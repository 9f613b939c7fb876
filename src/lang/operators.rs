//! What each operator does to each kind of value.

use num_bigint::BigInt;
use num_traits::Signed;

use super::coset::{self, set_product};
use super::element::Element;
use super::items::Items;
use super::subgroup::Subgroup;
use super::syntax::Operator;
use super::value::{Data, Shape, Value, point};
use super::{arithmetic, map};
use crate::{Control, Error, Progress, Result, limits};

pub fn apply(left: Value, operator: Operator, right: &Value, control: &Control) -> Result<Value> {
    use {Data::*, Operator::*};
    control.check()?;
    match operator {
        Equal | Unequal => {
            let equal =
                left.equals(right, control)?.ok_or_else(|| mismatch(&left, operator, right))?;
            return Ok((equal == (operator == Equal)).into());
        }
        In | Less | AtMost | Greater | AtLeast | Over => note_quotients(&left, right, control),
        Range => return Value::list(Items::range(&left, right)?.listed(control)?),
        _ => {}
    }
    if left.is_number() && right.is_number() {
        return arithmetic::apply(&left, operator, right, control)?
            .ok_or_else(|| mismatch(&left, operator, right));
    }
    Ok(match (left.data, operator, &right.data) {
        (left, In, List(list)) => list.contains(&left.into(), control)?.into(),
        (Element(g), In, Group(group)) => {
            note_strangers(&g, group, control);
            group.group.contains(&g.perm, control)?.into()
        }
        (Coset(coset), In, Group(_)) => {
            is_within(&Coset(coset).into(), right, control)?.unwrap_or_default().into()
        }
        (Element(g), In, Coset(coset)) => coset.contains(&g.perm, control)?.into(),
        (
            left @ (Group(_) | Coset(_) | List(_)),
            Less | AtMost | Greater | AtLeast,
            Group(_) | Coset(_) | List(_),
        ) => {
            let left = &Value::from(left);
            let (small, large) =
                if matches!(operator, Less | AtMost) { (left, right) } else { (right, left) };
            let within =
                |a, b| is_within(a, b, control)?.ok_or_else(|| mismatch(left, operator, right));
            (within(small, large)?
                && (matches!(operator, AtMost | AtLeast) || !within(large, small)?))
            .into()
        }

        (Element(a), Times | SideBySide, Element(b)) => a.then(b).into(),
        (Element(a), Over, Element(b)) => a.then(&b.inverse()).into(),
        (Element(a), Power | Repeat, Integer(n)) => a.pow(n).into(),
        (Element(a), Power, Element(b)) => a.conjugate(b).into(),
        (Element(a), Commutator, Element(b)) => a.commutator(b).into(),
        (Element(a), Setup, Element(b)) => a.clone().then(b).then(&a.inverse()).into(),

        (Integer(p), Power, Element(g)) => (g.perm.image(point(&p)?) + 1).into(),
        (List(list), Power, Element(_)) => {
            let images = list.mapped(|item| apply(item.clone(), Power, right, control))?;
            Value::shaped(list.shape, images, control)?
        }
        (Group(h), Power, Element(g)) => h.conjugate(g)?.into(),
        (Coset(c), Power, Element(g)) => c.times(&g.inverse(), true)?.times(g, false)?.into(),
        (Coset(c), Power | Repeat, Integer(n)) => c.pow(n, control)?.into(),
        (Group(g), Over, Group(n)) => Subgroup::quotient(&g, n, control)?.into(),
        (left, Times | SideBySide, _) => product(&left.into(), operator, right, control)?,
        (Map(h), Power | Repeat, Integer(n)) => map_power(&h, n, control)?.into(),

        (Text(a), Plus, Text(b)) => Value::from(format!("{a}{b}")).weighed(&mut 0)?,
        (List(a), Plus, List(b)) => {
            let shape = if a.is_set() && b.is_set() {
                Shape::Set
            } else if a.shape == b.shape {
                a.shape
            } else {
                Shape::List
            };
            limits::within(a.items.len() + b.items.len(), limits::LISTED, "items in a list")?;
            Value::shaped(shape, [&a.items[..], &b.items].concat(), control)?
        }
        (left @ (Group(_) | Coset(_) | List(_)), Minus, Group(_) | Coset(_) | List(_)) => {
            selected(&left.into(), right, false, control)?
        }
        (left, ..) => return Err(mismatch(&left.into(), operator, right)),
    })
}

/// A product in which some factor is no permutation.
fn product(left: &Value, operator: Operator, right: &Value, control: &Control) -> Result<Value> {
    use Data::*;
    if let (Group(a), Group(b)) = (&left.data, &right.data)
        && a.name.is_some()
        && b.name.is_some()
    {
        control.report(Progress::Note(
            "this is the set of all products; the direct product is direct_product(G, H)",
        ));
    }
    let is_factor = |value: &Value| match &value.data {
        List(list) => list.is_set(),
        other => matches!(other, Element(_) | Group(_) | Coset(_)),
    };
    Ok(
        match (&left.data, &right.data, coset::Coset::of(&left.data), coset::Coset::of(&right.data))
        {
            (Map(h), Map(k), ..) => h.then(k, control)?.into(),
            // `g H g⁻¹` is a subgroup, and not its trivial coset.
            (Coset(c), Element(g), ..) | (Element(g), Coset(c), ..)
                if c.is_left == matches!(left.data, Coset(_))
                    && (&c.element.perm * &g.perm).is_identity() =>
            {
                c.on_side(!c.is_left)?.into()
            }
            (_, Element(g), Some(coset), _) => coset.times(g, false)?.into(),
            (Element(g), _, _, Some(coset)) => coset.times(g, true)?.into(),
            (_, _, Some(a), Some(b)) => a.product(&b, control)?,
            _ if is_factor(left) && is_factor(right) => set_product(left, right, control)?,
            _ => return Err(mismatch(left, operator, right)),
        },
    )
}

fn map_power(map: &map::Map, exponent: &BigInt, control: &Control) -> Result<map::Map> {
    let base = if exponent.is_negative() { map.inverse(control)? } else { map.clone() };
    let exponent = exponent.magnitude();
    let highest =
        exponent.bits().checked_sub(1).ok_or_else(|| Error::syntax("a map has no power 0"))?;
    (0..highest).rev().try_fold(base.clone(), |power, bit| {
        let square = power.then(&power, control)?;
        if exponent.bit(bit) { square.then(&base, control) } else { Ok(square) }
    })
}

/// The set of the items of `these` that are in `those`, or that are not.
pub fn selected(these: &Value, those: &Value, are_in: bool, control: &Control) -> Result<Value> {
    let those = match &those.data {
        Data::List(list) => Value::set(list.items.clone(), control)?,
        _ => those.clone(),
    };
    let mut kept = Vec::new();
    for item in Items::of(these, control)?.listed(control)? {
        if apply(item.clone(), Operator::In, &those, control)?.truth()? == are_in {
            kept.push(item);
        }
    }
    Value::set(kept, control)
}

/// Whether every item of `small` is in `large`; `None` if one is a list, which could also be
/// compared item by item.
fn is_within(small: &Value, large: &Value, control: &Control) -> Result<Option<bool>> {
    if [small, large].iter().any(|value| matches!(&value.data, Data::List(list) if !list.is_set()))
    {
        return Ok(None);
    }
    if let (Some(a), Some(b)) = (coset::Coset::of(&small.data), coset::Coset::of(&large.data)) {
        let is_subgroup =
            b.on_side(false)?.group.has_subgroup(&a.on_side(false)?.group, control)?;
        return Ok(Some(is_subgroup && b.contains(&a.element.perm, control)?));
    }
    for item in Items::of(small, control)?.values {
        if !apply(item, Operator::In, large, control)?.truth()? {
            return Ok(Some(false));
        }
    }
    Ok(Some(true))
}

/// Says so if a quotient meets a group or a coset that is not of its own points.
pub fn note_quotients(left: &Value, right: &Value, control: &Control) {
    let groups = [left, right].map(|value| match &value.data {
        Data::Group(group) => Some(&**group),
        Data::Coset(coset) => Some(&coset.group),
        _ => None,
    });
    if let [Some(a), Some(b)] = groups
        && (a.is_quotient || b.is_quotient)
        && !a.home.as_ref().zip(b.home.as_ref()).is_some_and(|(a, b)| a.is(b))
    {
        let note = "each quotient acts on points of its own; with h = natural_map(G, N), h(H) is H / N within image(h)";
        control.report(Progress::Note(note));
    }
}

/// Says so if an element is sought in a group whose points mean others: a quotient, or the group of
/// another puzzle.
pub fn note_strangers(element: &Element, group: &Subgroup, control: &Control) {
    if group.is_quotient
        && !element.home.as_ref().zip(group.home.as_ref()).is_some_and(|(a, b)| a.is(b))
    {
        let note = "G / N acts on points of its own; an element of G does not stand for its coset, but natural_map(G, N) takes it there";
        control.report(Progress::Note(note));
    }
    if let (Some(own), Some(other), Some(_)) = (&element.home, &group.home, &element.word)
        && own.layout() != other.layout()
        && other.layout().is_some()
    {
        let (own, other) = (own.name(), other.name());
        let note =
            format!("these are moves of {own}; after use({other}) they are those of {other}");
        control.report(Progress::Note(&note));
    }
}

fn mismatch(left: &Value, operator: Operator, right: &Value) -> Error {
    use {Data::*, Operator::*};
    let (a, b) = (left.described(), right.described());
    let error = Error::syntax(match operator {
        Equal | Unequal | Less | AtMost | Greater | AtLeast => {
            format!("cannot compare {a} with {b}")
        }
        In => format!("cannot look for {a} in {b}"),
        Range => format!("there is no range from {a} to {b}"),
        Plus => format!("cannot add {b} to {a}"),
        Minus => format!("cannot subtract {b} from {a}"),
        Times => format!("cannot multiply {a} by {b}"),
        SideBySide => format!("{b} cannot follow {a}"),
        Over | Remainder => format!("cannot divide {a} by {b}"),
        Power => format!("cannot raise {a} to {b}"),
        Repeat => format!("cannot invert or repeat {a}"),
        Factorial => format!("{a} has no factorial"),
        Commutator | Setup => format!("square brackets take two permutations, not {a} and {b}"),
    });
    error.help(match (&left.data, operator, &right.data) {
        (Group(_), Power, Integer(_)) => "a direct power is direct_product(G for i in 1..3)",
        (Integer(_), In, Group(_)) => "a group holds permutations; in units(n), the residue of g is 1^g",
        (Number(_), Remainder, Integer(_)) => "% takes two integers; the inverse of 3 modulo 7 is first(x for x in 1..6 if 3 * x % 7 == 1)",
(_, Remainder, _) => "% takes two integers",
        (List(_), Times, List(_)) => "list(a * b for a, b in zip(xs, ys)) multiplies item by item; set(xs) is a list as a set",
        (List(_), SideBySide, _) => "item number n of a list is at(xs, n)",
        (_, Commutator, _) => "[a, b] is always a commutator; a list is list(a, b)",
        (Integer(_), SideBySide, Integer(_)) => {
            "multiply with `*`; a cycle has spaces or commas, and brackets of its own, as in order((1 2 3))"
        }
        (Element(_), SideBySide | Times, Integer(_)) => {
            "the image of point 1 is 1^g; a count touches what it repeats, as in R2 or (R U)3; (5) is a number, not a cycle"
        }
        (Integer(_), SideBySide | Times, Element(_)) => {
            "the image of point 1 is 1^g, and a power is g^3; (5) is a number, not a cycle"
        }
        (Element(_), Equal | Unequal, Integer(_)) => "the identity is ()",
        (Function(_) | Map(_), SideBySide, _) => "a function's bracket must touch it: f(x)",
        (Element(_), SideBySide, Group(_) | List(_) | Map(_) | Function(_)) => {
            "if a variable hides a function, forget(name) removes it"
        }
        (Group(_), In, Group(_)) => "is_subgroup(G, H) tells whether H lies in G",
        (List(_), Less | AtMost | Greater | AtLeast | Times, _) | (_, Less | AtMost | Greater | AtLeast | Times, List(_)) => {
            "set(xs) is a list as a set"
        }
        (Coset(_), ..) | (.., Coset(_)) => "first(C) is one element of a coset",
        (Text(_), ..) | (.., Text(_)) => {
            "moves(\"...\"), perm(\"...\") and state(\"...\") read a text"
        }
        _ => "help(\"syntax\") lists the operators",
    })
}
