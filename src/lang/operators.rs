//! What each operator does to each kind of value.

use itertools::Itertools;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

use super::element::Element;
use super::integers;
use super::subgroup::Subgroup;
use super::syntax::Operator;
use super::value::{Data, Value, point};
use crate::{Control, Error, Progress, Result, limits};

pub fn apply(left: Value, operator: Operator, right: &Value, control: &Control) -> Result<Value> {
    use {Data::*, Operator::*};
    control.check()?;
    Ok(match (left.data, operator, &right.data) {
        (left, Equal | Unequal, _) => {
            let left = Value::from(left);
            let equal = equal(&left, right, control)?;
            (equal.ok_or_else(|| mismatch(&left, operator, right))? == (operator == Equal)).into()
        }
        (left, In, List(list)) => {
            let left = left.into();
            for item in &list.items {
                if equal(&left, item, control)? == Some(true) {
                    return Ok(true.into());
                }
            }
            false.into()
        }
        (Element(g), In, Group(group)) => {
            note_strangers(&g, group, control);
            group.group.contains(&g.perm, control)?.into()
        }
        (Group(h), AtMost, Group(g)) => g.group.has_subgroup(&h.group, control)?.into(),

        (Integer(a), Less, Integer(b)) => (a < *b).into(),
        (Integer(a), AtMost, Integer(b)) => (a <= *b).into(),
        (Integer(a), Greater, Integer(b)) => (a > *b).into(),
        (Integer(a), AtLeast, Integer(b)) => (a >= *b).into(),
        (Integer(a), Plus, Integer(b)) => integers::checked(a + b)?.into(),
        (Integer(a), Minus, Integer(b)) => integers::checked(a - b)?.into(),
        (Integer(a), Times, Integer(b)) => integers::checked(a * b)?.into(),
        (Integer(a), Over | Remainder, Integer(b)) => divide(&a, operator, b)?.into(),
        (Integer(a), Power, Integer(b)) => integers::power(&a, b)?.into(),
        (Integer(a), Factorial, _) => integers::factorial(&a, control)?.into(),

        (Element(a), Times | SideBySide, Element(b)) => a.then(b).into(),
        (Element(a), Over, Element(b)) => a.then(&b.inverse()).into(),
        (Element(a), Power | Repeat, Integer(n)) => a.pow(n).into(),
        (Element(a), Power, Element(b)) => a.conjugate(b).into(),
        (Element(a), Commutator, Element(b)) => a.commutator(b).into(),
        (Element(a), Setup, Element(b)) => a.clone().then(b).then(&a.inverse()).into(),

        (Integer(p), Power, Element(g)) => (g.perm.image(point(&p)?) + 1).into(),
        (List(list), Power, Element(_)) => {
            let mut weight = 0;
            let image = |item: &Value| apply(item.clone(), Power, right, control);
            let images = list.items.iter().map(|item| image(item)?.weighed(&mut weight));
            Value::list(images.collect::<Result<Vec<_>>>()?)?.into_set(list.is_set)
        }
        (Group(h), Power, Element(g)) => {
            limits::check_group(h.generators.len(), g.perm.degree())?;
            let conjugates = h.generators.iter().map(|generator| (None, generator.conjugate(g)));
            Subgroup::generated(conjugates.collect())?.into()
        }
        (Group(g), Over, Group(n)) => {
            Subgroup::quotient(g.group.quotient(&n.group, control)?).into()
        }
        (left, ..) => return Err(mismatch(&left.into(), operator, right)),
    })
}

/// Says so if an element is sought in a group whose points mean others: a quotient, or the group of
/// another puzzle.
pub fn note_strangers(element: &Element, group: &Subgroup, control: &Control) {
    if group.is_quotient {
        let note = "G / N acts on points of its own; an element of G does not stand for its coset";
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

/// `None` for values of different kinds.
fn equal(left: &Value, right: &Value, control: &Control) -> Result<Option<bool>> {
    control.check()?;
    Ok(Some(match (&left.data, &right.data) {
        (Data::Integer(a), Data::Integer(b)) => a == b,
        (Data::Boolean(a), Data::Boolean(b)) => a == b,
        (Data::Text(a), Data::Text(b)) => a == b,
        (Data::Element(a), Data::Element(b)) => a.perm == b.perm,
        (Data::Group(a), Data::Group(b)) => {
            a.group.has_subgroup(&b.group, control)? && b.group.has_subgroup(&a.group, control)?
        }
        (Data::List(a), Data::List(b)) if a.is_set || b.is_set => {
            let [a, b] = [a, b].map(|list| list.items.iter().map(Value::as_perm).counts());
            a == b
        }
        (Data::List(a), Data::List(b)) => {
            for (a, b) in a.items.iter().zip(&b.items) {
                if equal(a, b, control)? != Some(true) {
                    return Ok(Some(false));
                }
            }
            a.items.len() == b.items.len()
        }
        _ => return Ok(None),
    }))
}

fn divide(a: &BigInt, operator: Operator, b: &BigInt) -> Result<BigInt> {
    if b.is_zero() {
        return Err(Error::syntax("cannot divide by 0"));
    }
    match a.div_mod_floor(b) {
        (_, remainder) if operator == Operator::Remainder => Ok(remainder),
        (quotient, remainder) if remainder.is_zero() => Ok(quotient),
        _ => Err(Error::syntax("the division leaves a remainder")
            .help("a % b is the remainder, and (a - a % b) / b rounds down")),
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
        (_, Commutator, _) => "[a, b] is always a commutator; a list is list(a, b)",
        (Integer(_), SideBySide, Integer(_)) => {
            "multiply with `*`; a cycle has spaces or commas, and brackets of its own, as in order((1 2 3))"
        }
        (Element(_), SideBySide | Times, Integer(_)) => {
            "a count touches what it repeats, as in R2 or (R U)3; (5) is a number, not a cycle"
        }
        (Integer(_), SideBySide | Times, Element(_)) => {
            "the image of point 1 is 1^g, and a power is g^3; (5) is a number, not a cycle"
        }
        (Element(_), Equal | Unequal, Integer(_)) => "the identity is ()",
        (List(_), Equal | Unequal, Group(_)) | (Group(_), Equal | Unequal, List(_)) => {
            "elements(H) is the group H as a set"
        }
        (Group(_), In, Group(_)) => "is_subgroup(G, H) tells whether H lies in G",
        (Group(_), Times | SideBySide, _) | (_, Times | SideBySide, Group(_)) => {
            "see group(G, H), direct_product(G, H) and coset(H, g)"
        }
        (Text(_), ..) | (.., Text(_)) => {
            "moves(\"...\"), perm(\"...\") and state(\"...\") read a text"
        }
        _ => "help(\"syntax\") lists the operators",
    })
}
