//! Words: reading, finding and shortening them.

use std::sync::Arc;

use ahash::AHashMap;
use itertools::Itertools;

use super::cubes::cube_of;
use super::{Builtin, Call};
use crate::cube::{CubieCube, Face, Metric, Notation, State, StateReader, Turn};
use crate::group::factor::{Effort, Factorizer};
use crate::lang::display::{clipped, counted, element_line};
use crate::lang::element::{Element, Letter};
use crate::lang::names::counted_move;
use crate::lang::operators::note_strangers;
use crate::lang::subgroup::Subgroup;
use crate::lang::value::{Data, Value};
use crate::render::groups::element::non_member_reason;
use crate::render::{Line, Markup, Style};
use crate::{Error, ErrorKind, Perm, Puzzle, Result, solve};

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
        signature: "solve(g, G?)",
        summary: "Moves that undo g: at most 20 on the cube, or a word in the generators of G.",
        example: "solve(R U)",
        gives: "U' R'",
        run: solve,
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
    let moves = home.read_moves(&call.text(0)?)?;
    moves.notes().iter().for_each(|note| call.note(note));
    let perm = moves.perm().clone();
    // Past the limit for words there is still the permutation.
    let element =
        moves.letters().ok().and_then(|letters| spell_moves(&home, perm.clone(), letters));
    Ok(element.unwrap_or_else(|| Element::plain(perm, Some(home.clone()))).into())
}

/// `perm`, spelled as these moves of `home`; `None` if it lacks one.
fn spell_moves(home: &Arc<Puzzle>, perm: Perm, moves: Vec<(String, i64)>) -> Option<Element> {
    let mut known = AHashMap::new();
    let mut letters = Vec::new();
    for (name, exponent) in moves {
        let symbol = known.entry(name).or_insert_with_key(|name: &String| {
            let perm = counted_move(home, name).map(|element| element.perm);
            let perm = perm.or_else(|| Some(home.read_moves(name).ok()?.perm().clone()))?;
            Some(Element::of_move(home, name, perm).word?[0].symbol.clone())
        });
        letters.push(Letter { symbol: symbol.clone()?, exponent });
    }
    Some(Element::spelled(perm, letters, Some(home.clone())))
}

/// The element and the group of `factor`, `solve` and `explain`.
pub fn element_and_group(call: &Call) -> Result<(Element, Subgroup)> {
    let element = call.element(0)?;
    let group = match call.count() {
        1 => call.run.session.group_of(element),
        _ => call.subgroup(1)?.clone(),
    };
    note_strangers(element, &group, call.control);
    Ok((element.clone(), group))
}

pub fn factorizer<'g>(call: &Call, group: &'g Subgroup) -> &'g Factorizer {
    group.factorizer(Effort::suiting(call.run.session.options.time, false))
}

/// `perm` as a state of `puzzle`. A cube is checked, and read afresh if its centres have moved.
fn as_state<'p>(puzzle: &'p Puzzle, perm: &Perm) -> Result<State<'p>> {
    Ok(StateReader::new(Some(puzzle)).notation(Some(Notation::Cycles)).read(&perm.to_string())?)
}

/// `perm` if it is in `group`, or else the cube that it shows if that is.
pub fn member(call: &Call, group: &Subgroup, perm: Perm) -> Result<Perm> {
    if group.group.contains(&perm, call.control)? {
        return Ok(perm);
    }
    let puzzle = group.puzzle();
    if let Ok(state) = as_state(&puzzle, &perm)
        && group.group.contains(&state.perm, call.control)?
    {
        state.notes.iter().for_each(|note| call.note(note));
        return Ok(state.perm);
    }
    let message = format!("this permutation is not in {}", clipped(&group.title(), 60));
    let reason = non_member_reason(&puzzle, &perm, call.control)?.unwrap_or_default();
    Err(call.blame(0, Error::new(ErrorKind::NotAMember, message)).help(reason))
}

fn factor(call: &mut Call) -> Result<Value> {
    if let (Data::Integer(_), 1) = (&call.value(0).data, call.count()) {
        return super::numbers::prime_factors(call);
    }
    let (element, group) = element_and_group(call)?;
    word_for(call, &group, member(call, &group, element.perm)?)
}

fn word_for(call: &Call, group: &Subgroup, perm: Perm) -> Result<Value> {
    let time = call.run.session.options.time.unwrap_or_default();
    let word = factorizer(call, group).factor(&perm, time, call.control)?.word;
    let element = group.spell(perm, &word);
    let mut markup = Markup::from(element_line(&element));
    let used = word.letters().iter().map(|letter| letter.generator).unique().sorted();
    // Numbered and lettered generators have no names in the session, so say what they are.
    for index in used.take(8) {
        let (name, generator) = (&group.group.names()[index], &group.generators[index]);
        let session = &call.run.session;
        let meaning =
            session.get(name).cloned().or_else(|| session.find_move(name).map(Value::from));
        let is_known = meaning.is_some_and(|value| value.as_perm() == Some(&generator.perm));
        if !is_known && !name.starts_with('(') && group.move_of(index).is_none() {
            markup.line(Line::styled(Style::Dim, format!("{name} = {}", clipped(generator, 200))));
        }
    }
    Ok(Value::from(element).shown_as(markup))
}

fn solve(call: &mut Call) -> Result<Value> {
    let (element, group) = element_and_group(call)?;
    let is = |puzzle: &Puzzle| group.group.generators() == puzzle.group().generators();
    let Some(cube) = [Puzzle::rubik(), Puzzle::pocket()].into_iter().find(|cube| is(cube)) else {
        return word_for(call, &group, member(call, &group, element.perm)?.inverse());
    };
    let state = as_state(cube, &element.perm)?;
    let pieces = state.cube()?;
    state.notes.iter().for_each(|note| call.note(note));
    let turns = if cube.cube_size() == Some(2) {
        solve::pocket::solve(&member(call, &group, state.perm.clone())?, Metric::Half)?
    } else {
        let options = solve::Options { time: call.session().options.time, ..Default::default() };
        let mut answer = solve::Solver::new(options, call.control)?.solve(&pieces, call.control)?;
        call.control.check()?;
        answer.solutions.swap_remove(0).turns
    };
    let home = group.home.filter(|home| is(home)).unwrap_or_else(|| Arc::new(cube.clone()));
    let solution = spell_turns(&home, state.perm.inverse(), &turns)?;
    let mut markup = Markup::from(element_line(&solution));
    if !turns.is_empty() {
        markup.line(Line::styled(Style::Dim, counted(turns.len(), "move")));
    }
    Ok(Value::from(solution).shown_as(markup))
}

fn cross(call: &mut Call) -> Result<Value> {
    let (home, size) = cube_of(call)?;
    if size != 3 {
        return Err(Error::syntax("only the 3x3x3 has a cross"));
    }
    let face = Face::ALL[(call.choice(1, &["D", "L", "B", "U", "R", "F"])? + 3) % 6];
    let state = as_state(Puzzle::rubik(), &call.element(0)?.perm)?;
    state.notes.iter().for_each(|note| call.note(note));
    let word =
        |turns: &Vec<Turn>| spell_turns(&home, CubieCube::SOLVED.after(turns).to_perm(), turns);
    let words: Vec<_> =
        solve::cross::shortest(&state.cube()?, face)?.iter().map(word).try_collect()?;
    Value::list(words)
}

/// `perm`, as the word that `turns` make of it.
fn spell_turns(home: &Arc<Puzzle>, perm: Perm, turns: &[Turn]) -> Result<Element> {
    let letter = |turn: &Turn| {
        (turn.face().letter().to_string(), [1, 2, -1][usize::from(turn.quarters()) - 1])
    };
    spell_moves(home, perm, turns.iter().map(letter).collect())
        .ok_or_else(|| Error::internal("the cube lacks a face"))
}

/// Invariant: no letter of `kept` can be moved next to another of its symbol.
fn simplify(call: &mut Call) -> Result<Value> {
    let mut kept: Vec<Letter> = Vec::new();
    for letter in call.word(0)? {
        call.control.check()?;
        let perm = &letter.symbol.perm;
        let stops = |other: &Letter| {
            other.symbol.perm == *perm || &other.symbol.perm * perm != perm * &other.symbol.perm
        };
        let twin = kept.iter().rposition(stops).filter(|&place| kept[place].symbol.perm == *perm);
        let place = twin.unwrap_or_else(|| {
            kept.push(Letter { exponent: 0, ..letter.clone() });
            kept.len() - 1
        });
        kept[place].exponent = kept[place].exponent.saturating_add(letter.exponent);
        kept[place] = kept[place].reduced();
        if kept[place].exponent == 0 {
            kept.remove(place);
        }
    }
    Ok(Element { word: Some(Arc::new(kept)), ..call.element(0)?.clone() }.into())
}
