//! Solving, and listing algorithms.

use std::ops::ControlFlow;

use super::words::{element_of, legend, member};
use crate::cube::masks;
use crate::diagnostic::counted;
use crate::lang::display::word_alone;
use crate::lang::element::Element;
use crate::lang::function::{Builtin, Call};
use crate::lang::operators::note_strangers;
use crate::lang::subgroup::Subgroup;
use crate::lang::value::{Data, Value};
use crate::render::{self, Line, Style};
use crate::solve::Method;
use crate::solve::reduction::scope::usual_metric;
use crate::{
    Goal, GoalReader, Metric, Puzzle, Request, Result, Solution, State, StateReader, limits,
};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "solve(g, G?, goal?, options?)",
        summary: "Moves that undo g, as the command finds them: at most 20 on the cube, or a word \
                  in the generators of G. The goal is a subgroup, or a text such as \"oll\". The \
                  options are words from \"optimal beginner auf quarter slice block axial wildcards=2\".",
        example: "solve(R U)",
        gives: "U' R'",
        run: solve,
    },
    Builtin {
        signature: "algs(g, n?, G?, goal?, options?)",
        summary: "Every solution of at most n moves, or every shortest one. The rest is as for \
                  solve, and g may be a text of stickers with ? too.",
        example: "algs(R U F, \"eo\")",
        gives: "list(F, F')",
        run: algs,
    },
    Builtin {
        signature: "commutators(g, G?)",
        summary: "The shortest commutators [A: [B, C]] that undo a cycle of three pieces.",
        example: "commutators([R U R', D])",
        gives: "[D, R U R']  // 8 moves: D R U R' D' R U' R'",
        run: commutators,
    },
];

/// A request, and the puzzle whose moves its solutions are.
struct Asked {
    request: Request,
    home: Option<Puzzle>,
}

/// Sets the option that `word` names, and tells whether there is one.
fn set_option(request: &mut Request, word: &str) -> bool {
    match word.to_lowercase().as_str() {
        "optimal" => request.method = Some(Method::Optimal),
        "beginner" => request.method = Some(Method::Beginner),
        "auf" => request.auf = true,
        "half" => request.metric = Metric::Half,
        "quarter" => request.metric = Metric::Quarter,
        "slice" => request.metric = Metric::Slice,
        "block" => request.metric = Metric::Block,
        "axial" => request.metric = Metric::Axial,
        word => match word.strip_prefix("wildcards=").map(str::parse) {
            Some(Ok(count)) => request.wildcards = count,
            _ => return false,
        },
    }
    true
}

/// Reads the arguments after the first by their types, so that any may be left out.
fn asked(call: &Call) -> Result<Asked> {
    let session = &call.run.session;
    let mut groups = (1..call.count()).filter(|&place| call.subgroup(place).is_ok()).peekable();
    let is_text = matches!(call.value(0).data, Data::Text(_));
    let group = match groups.next() {
        Some(place) => call.subgroup(place)?.clone(),
        None if is_text => Subgroup::whole(&session.home),
        None => session.group_of(call.element(0)?),
    };
    let is = |puzzle: &&Puzzle| group.group.generators() == puzzle.group().generators();
    let cube = [Puzzle::rubik(), Puzzle::pocket()].into_iter().find(is);
    let (puzzle, zero_based) = (cube.unwrap_or_else(|| group.puzzle()), session.options.zero_based);
    let mut request = Request::from_colours(puzzle, puzzle.solved());
    request.time = session.options.time;
    for place in 1..call.count() {
        let goals = match &call.value(place).data {
            Data::Integer(_) if call.builtin.name() == "algs" => {
                request.max_length = Some(call.size(place)?);
                continue;
            }
            Data::Text(text)
                if text
                    .split([' ', ','])
                    .all(|word| word.is_empty() || set_option(&mut request, word)) =>
            {
                continue;
            }
            Data::Text(text) => GoalReader::new(puzzle).zero_based(zero_based).read(text).map_err(|error| {
                error.help("the options are optimal, beginner, auf, half, quarter, slice, block, axial and wildcards=N")
            })?,
            _ if groups.next_if_eq(&place).is_some() => {
                vec![Goal::subgroup(call.group(place)?.clone())]
            }
            _ => call.subgroup(place).map(|_| Vec::new())?,
        };
        request.goals.extend(goals);
    }
    if is_text && masks::is_mask(&call.text(0)?) {
        request.colours = Some(masks::read(&call.text(0)?, puzzle, zero_based)?);
    } else if is_text {
        (request.state, request.colours) =
            (StateReader::new(Some(puzzle)).read(&call.text(0)?)?, None);
        let names_half = |place| match &call.value(place).data {
            Data::Text(text) => text.to_lowercase().contains("half"),
            _ => false,
        };
        if request.metric == Metric::Half && !(1..call.count()).any(names_half) {
            request.metric = usual_metric(&request.state);
        }
    } else {
        let element = call.element(0)?;
        note_strangers(element, &group, call.control);
        if cube.is_none()
            && request.goals.is_empty()
            && !request.auf
            && request.wildcards == 0
            && puzzle.orbits().is_empty()
        {
            member(call, &group, element.perm.clone())?;
        }
        (request.state, request.colours) = (State::from_perm(puzzle, element.perm.clone())?, None);
        request.state.alg = element.word.as_deref().cloned();
    }
    request.state.notes.iter().filter(|_| cube.is_some()).for_each(|note| call.note(note));
    let home = group.home.as_ref().filter(|home| cube.is_none() || is(home)).or(cube).cloned();
    Ok(Asked { request, home })
}

fn solve(call: &mut Call) -> Result<Value> {
    let Asked { request, home } = asked(call)?;
    let answer = call.run.session.options.engine.solve(&request, call.control)?;
    call.control.check()?;
    answer.notes.iter().for_each(|note| call.note(note));
    let solution = element_of(&answer.best().alg, home.as_ref());
    let mut markup = legend(call, &solution);
    if answer.best().length > 0 {
        markup.line(Line::styled(Style::Dim, counted(answer.best().length, "move")));
    }
    Ok(word_alone(solution, markup))
}

fn algs(call: &mut Call) -> Result<Value> {
    let (Asked { request, home }, mut found) = (asked(call)?, Vec::<Solution>::new());
    let listing = call.run.session.options.engine.algs(&request, call.control, |solution| {
        found.push(solution);
        if found.len() > limits::SOLUTIONS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })?;
    call.control.check()?;
    limits::within(found.len(), limits::SOLUTIONS, "solutions")?;
    if let Some(error) = listing.stopped {
        let complete = listing
            .complete_to
            .map_or("incomplete".to_owned(), |n| format!("complete up to {}", counted(n, "move")));
        call.note(&format!("{error}; the list is {complete}"));
    }
    Value::list(found.iter().map(|solution| element_of(&solution.alg, home.as_ref())))
}

fn commutators(call: &mut Call) -> Result<Value> {
    let Asked { request, home } = asked(call)?;
    let request = Request { metric: Metric::Slice, ..request };
    let found = call.run.session.options.engine.commutators(&request, call.control);
    let found = found.map_err(|error| call.blame(0, error))?;
    let elements: Vec<Element> =
        found.iter().map(|one| element_of(&one.moves, home.as_ref())).collect();
    let markup = render::commutators(&found);
    Ok(Value::list(elements)?.shown_as(markup))
}
