//! Pictures of elements and groups.

use super::cubes;
use crate::diagnostic::clipped;
use crate::lang::function::{Builtin, Call};
use crate::lang::value::Value;
use crate::render::charts::{CayleyGraph, CycleDiagram, Lattice};
use crate::render::{self, Figure, Markup, Net, Strip};
use crate::{Group, Puzzle, Result, limits};

pub const TABLE: &[Builtin] = &[
    Builtin {
        signature: "draw(g, ...)",
        summary: "Draws states of a cube side by side, with the stickers that have moved marked.",
        example: "draw(R U, U R)",
        gives: "",
        run: draw,
    },
    Builtin {
        signature: "steps(w)",
        summary: "Draws the state after each move of a word.",
        example: "steps(R U R')",
        gives: "",
        run: steps,
    },
    Builtin {
        signature: "cycle_diagram(g)",
        summary: "Draws each cycle as a ring, with an arrow from each point to its image.",
        example: "cycle_diagram((1,2,3)(4,5))",
        gives: "1 → 2 → 3 → 1",
        run: cycle_diagram,
    },
    Builtin {
        signature: "cayley_graph(G)",
        summary: "The elements of a small group joined by its generators; in a terminal as DOT, \
                  and write() saves it as SVG.",
        example: "cayley_graph(cyclic(3))",
        gives: "digraph cayley {",
        run: |c| Ok(picture(CayleyGraph::new(c.group(0)?, c.control)?)),
    },
    Builtin {
        signature: "orbit_graph(G, p)",
        summary: "Likewise the points in the orbit of p.",
        example: "orbit_graph(<R, U>, 1)",
        gives: "digraph orbit {",
        run: |c| Ok(picture(CayleyGraph::of_orbit(c.group(0)?, c.point(1, c.value(1))?)?)),
    },
    Builtin {
        signature: "lattice(G)",
        summary: "Draws the subgroups of G, or the groups in a list, each below those that hold \
                  it; in a terminal as a table.",
        example: "lattice(cyclic(4))",
        gives: "3      4  C4    normal  2",
        run: lattice,
    },
];

fn picture(figure: impl Figure + 'static) -> Value {
    let mut markup = Markup::default();
    markup.figure(figure);
    Value::page(markup)
}

fn draw(call: &mut Call) -> Result<Value> {
    let frame = |place: usize| {
        call.control.check()?;
        let (perm, size) = (&call.element(place)?.perm, cubes::cube_at(call, place)?.1);
        let caption = clipped(&&call.run.source[call.span(place)], 30).replace('\n', " ");
        Ok((caption, Net::new(perm, size).marking(perm.support())))
    };
    let frames = (0..call.count()).map(frame).collect::<Result<Vec<_>>>()?;
    Ok(picture(Strip::new("States of a cube", frames)?))
}

fn steps(call: &mut Call) -> Result<Value> {
    let (word, home) = (call.word(0)?, call.element(0)?.home.as_ref());
    let degree = word.moves().map(|one| one.once().degree()).max().unwrap_or(0);
    limits::within(degree, limits::STEPPED_POINTS, "points for steps")?;
    let no_puzzle = Puzzle::new("", Group::new([]));
    let puzzle = home.filter(|home| degree <= home.group().degree()).unwrap_or(&no_puzzle);
    Ok(Value::page(render::steps(puzzle, &Default::default(), word)))
}

fn cycle_diagram(call: &mut Call) -> Result<Value> {
    let element = call.element(0)?;
    let size = element.home.as_ref().and_then(|home| home.cube_size());
    Ok(picture(CycleDiagram::new(&element.perm, size)?))
}

fn lattice(call: &mut Call) -> Result<Value> {
    let groups = match call.list(0) {
        Ok(items) => items
            .iter()
            .map(|item| {
                item.as_group().cloned().ok_or_else(|| call.wrong(0, "a group or a list of groups"))
            })
            .collect(),
        Err(_) => call.group(0)?.subgroups(call.control),
    };
    Ok(picture(Lattice::new(groups?, call.control)?))
}
