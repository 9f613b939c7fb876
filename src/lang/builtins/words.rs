//! Words: reading, finding and shortening them.

use itertools::Itertools;

use super::cubes::cube_of;
use crate::cube::{Face, Turn};
use crate::diagnostic::clipped;
use crate::group::{Effort, Factorizer};
use crate::lang::display::word_alone;
use crate::lang::element::{Element, LONGEST};
use crate::lang::function::{Builtin, Call};
use crate::lang::names::{counted_move, respelled};
use crate::lang::operators::note_strangers;
use crate::lang::subgroup::Subgroup;
use crate::lang::value::{Data, Value};
use crate::render::groups::element::non_member_reason;
use crate::render::{Line, Markup, Style};
use crate::{Alg, Error, ErrorKind, Move, Perm, Puzzle, Result, State, solve};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "moves(text)",
        summary: "Reads moves as people paste them, with or without spaces.",
        example: "moves(\"RUR'U'\")",
        gives: "R U R' U'",
        run: moves,
    },
    Builtin {
        signature: "factor(g, G?)",
        summary: "A word in the generators of G that equals g; for an integer, its prime factors.",
        example: "factor(R U U U, <R, U>)",
        gives: "R U'",
        run: factor,
    },
    Builtin {
        signature: "cross(g, face?)",
        summary: "Every shortest way to solve the four edges of a face, \"D\" by default.",
        example: "cross(R D R' D')",
        gives: "list(D R D' R')",
        run: cross,
    },
    Builtin {
        signature: "simplify(w)",
        summary: "The word with moves merged and cancelled, also across moves that they commute \
                  with.",
        example: "simplify(R L R U U')",
        gives: "R2 L",
        run: simplify,
    },
];

fn moves(call: &mut Call) -> Result<Value> {
    let home = call.session().home.clone();
    let reading = home.reading(&call.text(0)?)?;
    reading.notes.iter().for_each(|note| call.note(note));
    Ok(element_of(&reading.alg, Some(&home)).into())
}

/// What `alg` does. Past the limit for words there is still the permutation.
pub fn element_of(alg: &Alg, home: Option<&Puzzle>) -> Element {
    match alg.len() <= LONGEST {
        true => Element::spelled(alg.perm(), respelled(alg, home), home.cloned()),
        false => Element::plain(alg.perm(), home.cloned()),
    }
}

/// The element and the group of `factor` and `explain`.
pub fn element_and_group(call: &Call) -> Result<(Element, Subgroup)> {
    let element = call.element(0)?;
    let group = match call.count() {
        1 => call.run.session.group_of(element),
        _ => call.subgroup(1)?.clone(),
    };
    note_strangers(element, &group, call.control);
    Ok((element.clone(), group))
}

pub fn factorizer(call: &Call, group: &Subgroup) -> Result<Factorizer> {
    let options = &call.run.session.options;
    options.engine.factorizer(&group.group, Effort::suiting(options.time, false))
}

/// `perm` if it is in `group`, or else the cube that it shows if that is.
pub fn member(call: &Call, group: &Subgroup, perm: Perm) -> Result<Perm> {
    let factorizer = factorizer(call, group)?;
    if factorizer.contains(&perm, call.control)? {
        return Ok(perm);
    }
    let puzzle = group.puzzle();
    if let Ok(state) = State::from_perm(puzzle, perm.clone())
        && factorizer.contains(&state.perm, call.control)?
    {
        state.notes.iter().for_each(|note| call.note(note));
        return Ok(state.perm);
    }
    let message = format!("this permutation is not in {}", clipped(&group.title(), 60));
    let reason = non_member_reason(puzzle, &perm, call.control)?.unwrap_or_default();
    Err(call.blame(0, Error::new(ErrorKind::NotAMember, message)).help(reason))
}

fn factor(call: &mut Call) -> Result<Value> {
    if let (Data::Integer(_), 1) = (&call.value(0).data, call.count()) {
        return super::numbers::prime_factors(call);
    }
    let (element, group) = element_and_group(call)?;
    let perm = member(call, &group, element.perm)?;
    let time = call.run.session.options.time.unwrap_or_default();
    let word = factorizer(call, &group)?.factor(&perm, time, call.control)?.word;
    let element = group.spell(perm, &word);
    let legend = legend(call, &element);
    Ok(word_alone(element, legend))
}

/// What those generators of a word are that have no names in the session.
pub fn legend(call: &Call, element: &Element) -> Markup {
    let (session, mut markup) = (&call.run.session, Markup::default());
    let is_known = |one: &Move| {
        let variable = session.variables.get(one.name()).cloned();
        let meaning = variable.or_else(|| session.find_move(one.name()).map(Value::from));
        meaning.is_some_and(|value| value.as_perm() == Some(one.once()))
            || one.name().starts_with('(')
            || element.home.as_ref().is_some_and(|home| {
                home.layout().is_some()
                    && counted_move(home, one.name()).is_some_and(|own| own.perm == *one.once())
            })
    };
    let used = element.word.iter().flat_map(|word| word.moves()).unique_by(Move::key);
    let used = used.sorted_by_key(|one| (one.name().len(), one.name().to_owned()));
    for one in used.take(8).filter(|one| !is_known(one)) {
        let legend = format!("{} = {}", one.name(), clipped(one.once(), 200));
        markup.line(Line::styled(Style::Dim, legend));
    }
    markup
}

fn cross(call: &mut Call) -> Result<Value> {
    let (home, size) = cube_of(call)?;
    if size != 3 {
        return Err(Error::syntax("only the 3x3x3 has a cross"));
    }
    let face = Face::ALL[(call.choice(1, &["D", "L", "B", "U", "R", "F"])? + 3) % 6];
    let state = State::from_perm(Puzzle::rubik(), call.element(0)?.perm.clone())?;
    state.notes.iter().for_each(|note| call.note(note));
    let word = |turns: Vec<Turn>| element_of(&Alg::from_iter(turns), Some(&home));
    Value::list(solve::cross::shortest(&state.cube()?, face)?.into_iter().map(word))
}

fn simplify(call: &mut Call) -> Result<Value> {
    let word = Some(call.word(0)?.simplified(call.control)?.into());
    Ok(Element { word, ..call.element(0)?.clone() }.into())
}
