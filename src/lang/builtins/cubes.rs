//! What only a cube has: stickers, pieces, mirrors and metrics.

use std::sync::Arc;

use crate::cube::{Stickers, describe_pieces, piece_points};
use crate::lang::element::Element;
use crate::lang::function::{Builtin, Call};
use crate::lang::names::counted_move;
use crate::lang::value::Value;
use crate::render::{Align, Line, Markup, Net, Style, Table};
use crate::{Error, Move, Perm, Puzzle, Result, StateReader};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "state(text)",
        summary: "Reads a state given as stickers, moves or cycles, and refuses an impossible \
                  cube.",
        example: "state(\"UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB\") == U",
        gives: "true",
        run: state,
    },
    Builtin {
        signature: "stickers(g)",
        summary: "The colours after g, as the letters of the faces in the order U R F D L B.",
        example: "stickers(U)",
        gives: "UUUUUUUUUBBBRRRRRRRRRFFFFFFDDDDDDDDDFFFLLLLLLLLLBBBBBB",
        run: |c| Ok(Stickers::of(&c.element(0)?.perm, cube_of(c)?.1).to_string().into()),
    },
    Builtin {
        signature: "pieces(g)",
        summary: "What g does to the corners and edges.",
        example: "pieces(M2 U M U2 M' U M2)",
        gives: "edges UR → UL → UF",
        run: pieces,
    },
    Builtin {
        signature: "piece(text)",
        summary: "The points of a piece, in the order in which its faces are named.",
        example: "piece(\"UFR\")",
        gives: "list(9, 21, 28)",
        run: |c| Value::points(named_points(c)?),
    },
    Builtin {
        signature: "point(text)",
        summary: "The point of a piece on the face that is named first.",
        example: "point(\"FUR\")",
        gives: "21",
        run: |c| Ok((named_points(c)?[0] + 1).into()),
    },
    Builtin {
        signature: "numbers(g?)",
        summary: "Draws the cube after g, with each sticker's number on it.",
        example: "numbers()",
        gives: "",
        run: numbers,
    },
    Builtin {
        signature: "mirror(g)",
        summary: "The same moves with left and right exchanged.",
        example: "mirror(R U R' U')",
        gives: "L' U' L U",
        run: mirror,
    },
    Builtin {
        signature: "length(w, metric?)",
        summary: "The length of a word in the \"half\" (the default), \"quarter\", \"slice\" or \
                  \"execution\" metric.",
        example: "length(R U2 M, \"quarter\")",
        gives: "5",
        run: |c| Ok(lengths(c)?[c.choice(1, &METRICS)?].into()),
    },
    Builtin {
        signature: "metrics(w)",
        summary: "The lengths of a word in all four metrics.",
        example: "metrics(R U2 M x) == list(4, 5, 3, 4)",
        gives: "true",
        run: metrics,
    },
];

const METRICS: [&str; 4] = ["half", "quarter", "slice", "execution"];

/// The cube that the first argument is a state of, and its size.
pub fn cube_of(call: &Call) -> Result<(Puzzle, usize)> {
    cube_at(call, 0)
}

/// Likewise for the argument at `place`.
pub fn cube_at(call: &Call, place: usize) -> Result<(Puzzle, usize)> {
    let element = call.element(place)?;
    let home = element.home.as_ref().unwrap_or(&call.run.session.home);
    let size = size_of(home)?;
    if element.perm.degree() > 6 * size * size {
        let message =
            format!("this moves point {}, which is not on the cube", element.perm.degree());
        return Err(call.blame(place, Error::syntax(message)));
    }
    Ok((home.clone(), size))
}

fn size_of(puzzle: &Puzzle) -> Result<usize> {
    puzzle.cube_size().ok_or_else(|| Error::syntax(format!("{} is not a cube", puzzle.name())))
}

fn state(call: &mut Call) -> Result<Value> {
    let (home, zero_based) = (call.session().home.clone(), call.session().options.zero_based);
    // On the usual cube, 24 stickers are a pocket cube.
    let is_usual = home.group().generators() == Puzzle::rubik().group().generators();
    let reader = StateReader::new((!is_usual).then_some(&home)).zero_based(zero_based);
    let state = reader.read(&call.text(0)?)?;
    state.notes.iter().for_each(|note| call.note(note));
    let puzzle = if state.puzzle.cube_size() == home.cube_size() { home } else { state.puzzle };
    Ok(Element::plain(state.perm, Some(puzzle)).into())
}

fn pieces(call: &mut Call) -> Result<Value> {
    let phrases = describe_pieces(&call.element(0)?.perm, cube_of(call)?.1).ok_or_else(|| {
        Error::syntax("this is no way to move whole pieces of a 2x2x2 or a 3x3x3")
    })?;
    Ok(if phrases.is_empty() { "nothing moves".to_owned() } else { phrases.join("\n") }.into())
}

fn named_points(call: &Call) -> Result<Vec<usize>> {
    piece_points(&call.text(0)?, size_of(&call.run.session.home)?)
}

fn numbers(call: &mut Call) -> Result<Value> {
    let net = match call.count() {
        0 => Net::new(&Perm::identity(), size_of(&call.session().home)?),
        _ => Net::new(&call.element(0)?.perm, cube_of(call)?.1),
    };
    let mut markup = Markup::default();
    markup.figure(net.numbered(true));
    Ok(Value::page(markup))
}

/// Conjugation by the reflection that exchanges the faces L and R.
fn mirror(call: &mut Call) -> Result<Value> {
    let ((home, size), element) = (cube_of(call)?, call.element(0)?);
    let reflection = Perm::from_fn(6 * size * size, |point| {
        let (face, row, column) = (point / (size * size), point / size % size, point % size);
        ([0, 3, 2, 1, 4, 5][face] * size + row) * size + size - 1 - column
    });
    let mirrored = |one: Move| {
        call.control.check().ok()?;
        let swap = |c| "RLrl".find(c).map_or(c, |place| char::from(b"LRlr"[place]));
        let name: String = one.name().chars().map(swap).collect();
        let other = counted_move(&home, &name)?.word?.moves().next()?;
        match one.once().conjugate(&reflection) {
            image if image == *other.once() => Some(other.with_amount(one.amount())),
            image if image == other.once().inverse() => {
                Some(other.with_amount(one.inverse().amount()))
            }
            _ => None,
        }
    };
    let word = element.word.as_ref().and_then(|word| word.moves().map(mirrored).collect());
    call.control.check()?;
    let perm = element.perm.conjugate(&reflection);
    Ok(Element { perm, word: word.map(Arc::new), home: Some(home) }.into())
}

/// The word's length in each of [`METRICS`].
fn lengths(call: &Call) -> Result<[u64; 4]> {
    let (word, (home, size)) = (call.word(0)?, cube_of(call)?);
    let mut lengths = [0; 4];
    for one in word.moves() {
        call.control.check()?;
        let exponent = one.reduced().amount();
        if counted_move(&home, one.name()).is_none_or(|turn| turn.perm != *one.once()) {
            return Err(Error::syntax(format!("{} is not a turn of the cube", one.name())));
        }
        let cuts = cuts(one.once(), size);
        let turns = u64::from(exponent != 0);
        let costs = [cuts * turns, cuts * exponent.unsigned_abs(), cuts.min(turns), 1];
        lengths.iter_mut().zip(costs).for_each(|(length, cost)| *length += cost);
    }
    Ok(lengths)
}

/// The number of planes along which a turn shears the cube: 1 for a face or a wide turn, 2 for
/// a slice, 0 for a rotation.
fn cuts(turn: &Perm, size: usize) -> u64 {
    // For each axis, a line of stickers with one in each layer: two lines on F, and one on U.
    // A line across another axis lies within one layer, and so moves as a whole.
    let front = 2 * size * size;
    let changes = [(front, 1), (front, size), (0, size)].map(|(start, step)| {
        let moved = |layer: usize| turn.image(start + layer * step) != start + layer * step;
        (1..size).filter(|&layer| moved(layer) != moved(layer - 1)).count() as u64
    });
    changes.into_iter().sum()
}

fn metrics(call: &mut Call) -> Result<Value> {
    let lengths = lengths(call)?;
    let mut table = Table::new([("metric", Align::Left), ("length", Align::Right)]);
    let row = |(name, length): (&str, u64)| vec![name.into(), Line::styled(Style::Number, length)];
    table.rows.extend(METRICS.into_iter().zip(lengths).map(row));
    let mut markup = Markup::default();
    markup.table(table);
    Ok(Value::list(lengths)?.shown_as(markup))
}
