//! `explain`, which looks at the question that it is given before it is answered.

use itertools::Itertools;

use super::invariants;
use super::maps::{self, Fault};
use super::words::{element_and_group, factorizer};
use crate::Result;
use crate::lang::function::Call;
use crate::lang::syntax::{Expression, Form, Operator};
use crate::lang::value::{Data, Value};
use crate::render::groups::{chain, counting, element, reasons, sifting};

type Answer = fn(&mut Call) -> Result<Value>;

/// The functions that can be explained. Each answer is given the function's arguments.
const QUESTIONS: [(&[&str], Answer); 13] = [
    (&["order"], value),
    (&["factor", "is_member"], word),
    (&["is_subgroup"], |c| {
        Ok(Value::page(reasons::subgroup(c.group(0)?, c.group(1)?, c.control)?))
    }),
    (&["is_normal"], |c| Ok(Value::page(reasons::normal(c.group(0)?, c.group(1)?, c.control)?))),
    (&["is_abelian"], |c| Ok(Value::page(reasons::abelian(c.group(0)?, c.control)?))),
    (&["is_cyclic"], |c| Ok(Value::page(reasons::cyclic(c.group(0)?, c.control)?))),
    (&["is_simple"], |c| Ok(Value::page(reasons::simple(c.group(0)?, c.control)?))),
    (&["is_solvable"], |c| Ok(Value::page(reasons::solvable(c.group(0)?, c.control)?))),
    (&["is_isomorphic", "isomorphism"], |c| {
        Ok(Value::page(reasons::isomorphic(c.group(0)?, c.group(1)?, c.control)?))
    }),
    (&["is_homomorphism", "homomorphism"], homomorphism),
    (&["classes", "class_sizes"], class_equation),
    (&["sylows"], |c| Ok(Value::page(counting::sylow(c.group(0)?, c.size(1)?, c.control)?))),
    (&["colourings"], burnside),
];

pub fn explain(call: &mut Call) -> Result<Value> {
    let pending = call.pending;
    let (question, operands): (_, Vec<&Expression>) = match pending {
        [Expression { form: Form::Call(callee, operands), .. }] => {
            (call.run.builtin_called(callee), operands.iter().collect())
        }
        [Expression { form: Form::Chain(left, rest), .. }] => match &rest[..] {
            [(Operator::In, group)] => (call.run.library.find("is_member"), vec![left, group]),
            [(Operator::AtMost, group)] => {
                (call.run.library.find("is_subgroup"), vec![group, left])
            }
            _ => (None, Vec::new()),
        },
        _ => (None, Vec::new()),
    };
    let known = question.and_then(|builtin| {
        Some((builtin, QUESTIONS.iter().find(|(names, _)| names.contains(&builtin.name()))?.1))
    });
    let (answer, operands) =
        known.map_or((value as Answer, pending.iter().collect()), |(_, answer)| (answer, operands));
    if let Some((builtin, _)) = known {
        builtin.check_count(operands.len())?;
        call.builtin = builtin;
    }
    for operand in operands {
        call.arguments.push((call.run.evaluate(operand)?, operand.span.clone()));
    }
    answer(call)
}

fn value(call: &mut Call) -> Result<Value> {
    match (&call.value(0).data, call.count()) {
        (Data::Group(subgroup), 1) => {
            let order = subgroup.group.chain(call.control)?.summary();
            Ok(Value::long_page(move |extent| chain::explain_order(&order, extent)))
        }
        (Data::Element(element), 1) => Ok(Value::page(element::explain_order(&element.perm))),
        (_, 1) => {
            let questions = QUESTIONS.iter().flat_map(|(names, _)| *names).join(", ");
            Err(call
                .wrong(0, "a question that has an explanation")
                .help(format!("it explains `in`, `<=` and a call of {questions}")))
        }
        _ => word(call),
    }
}

fn word(call: &mut Call) -> Result<Value> {
    if call.count() == 1 {
        let group = call.run.session.group_of(call.element(0)?);
        call.arguments.push((group.into(), call.span(0)));
    }
    call.element(0)?;
    let (element, group) = element_and_group(call)?;
    let (puzzle, perm) = (group.puzzle(), &element.perm);
    Ok(Value::page(match element::explain_non_member(puzzle, perm, call.control)? {
        Some(markup) => markup,
        None => sifting::explain(puzzle, &factorizer(call, &group)?.sifting(perm, call.control)?),
    }))
}

fn homomorphism(call: &mut Call) -> Result<Value> {
    let (attempt, group) = (maps::attempt(call)?, call.group(0)?);
    Ok(Value::page(match attempt {
        Ok((map, _)) => reasons::relations(group, map.image().generators(), call.control)?,
        Err(Fault::Images(images)) => reasons::relations(group, &images, call.control)?,
        Err(Fault::Product(perms)) => reasons::broken_product(&perms),
    }))
}

fn class_equation(call: &mut Call) -> Result<Value> {
    let classes = call.group(0)?.classes(call.control)?;
    Ok(Value::long_page(move |extent| counting::class_equation(&classes, extent)))
}

fn burnside(call: &mut Call) -> Result<Value> {
    let terms = invariants::burnside(call)?;
    Ok(Value::long_page(move |extent| counting::burnside(&terms, extent)))
}
