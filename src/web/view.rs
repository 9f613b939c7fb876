//! Cubes, moves and layouts as the JSON that the page draws.

use itertools::Itertools;
use serde_json::{Value, json};

use crate::cube::paint::{Colour, Motion, Painted, Side, cubie_of, facelet_label};
use crate::cube::{Face, Fault, Repair, State, describe_pieces};
use crate::puzzle::Moves;
use crate::render::{Net, grouped};
use crate::{Perm, Result};

/// All that never changes on a cube of this size.
pub fn layout(size: usize) -> Result<Value> {
    let solved = Painted::solved(size)?;
    let face = |face: Face| {
        let (side, (column, row)) = (Side::of(face), Net::place(face));
        json!({
            "letter": face.letter(),
            "name": side.name(),
            "facelets": side.facelets(size).collect_vec(),
            "centre": side.centre(size),
            "column": column,
            "row": row,
            "normal": side.normal,
            "right": side.right,
            "down": side.down,
            "neighbours": side.neighbours().map(Face::letter),
            "hold": side.hold(),
        })
    };
    let facelet =
        |point| json!({"label": facelet_label(point, size), "cubie": cubie_of(point, size)});
    let colour = |c: Colour| json!({"letter": c.letter(), "name": c.name(), "usual": c.is_usual()});
    let rank = |name: &str| Face::ALL.into_iter().position(|face| name.starts_with(face.letter()));
    let turn = |(name, perm): (&str, &Perm)| {
        let form = |(mark, power)| {
            let words = Motion::of(&perm.pow(power), size).map(|motion| motion.words());
            json!({"name": format!("{name}{mark}"), "words": words})
        };
        let forms = [("", 1), ("'", -1), ("2", 2)].map(form);
        json!({"face": rank(name).is_some(), "forms": forms})
    };
    let turns = solved.puzzle().moves().filter(|(name, _)| name.len() == 1);
    let turns = turns.sorted_by_key(|(name, _)| rank(name).unwrap_or(usize::MAX)).map(turn);
    Ok(json!({
        "size": size,
        "solved": solved.to_string(),
        "faces": Side::TOUR.map(face),
        "facelets": (0..solved.colours().len()).map(facelet).collect_vec(),
        "colours": Colour::all().map(colour).collect_vec(),
        "turns": turns.collect_vec(),
    }))
}

/// The cube's colours and, once they are all there, its permutation or its fault.
pub fn view(cube: &Painted) -> Value {
    let state = (cube.blanks() == 0).then(|| cube.state());
    let (state, problem) = state.as_ref().map(|s| (s.as_ref().ok(), s.as_ref().err())).unzip();
    json!({
        "cube": cube.to_string(),
        "size": cube.size(),
        "colours": cube.colours().iter().map(|colour| colour.map(Colour::letter)).collect_vec(),
        "blanks": cube.blanks(),
        "grip": cube.grip(),
        "solved": state.flatten().is_some_and(|state| state.perm.is_identity()),
        "element": state.flatten().map(|state| element(state, cube)),
        "fault": problem.flatten().map(fault),
    })
}

fn element(State { held, .. }: &State<'_>, cube: &Painted) -> Value {
    let inverse = held.inverse();
    json!({
        "homes": (0..cube.colours().len()).map(|place| inverse.image(place)).collect_vec(),
        "cycles": held.cycles(),
        "order": grouped(held.order()),
        "sign": held.sign(),
        "pieces": describe_pieces(held, cube.size()).unwrap_or_default(),
    })
}

fn fault(Fault { error, diagnosis }: &Fault) -> Value {
    let repair = |repair: &Repair| {
        let cube = Painted::mended(repair)?.to_string();
        Some(json!({"description": repair.description, "facelets": repair.facelets, "cube": cube}))
    };
    let repairs = diagnosis.iter().flat_map(|diagnosis| &diagnosis.repairs);
    // Where any piece could be to blame, those that the likeliest repair changes stand for it.
    let suspects = diagnosis.as_ref().map_or(&[][..], |diagnosis| match &diagnosis.repairs[..] {
        [likeliest, ..] if diagnosis.suspects.is_empty() => &likeliest.facelets,
        _ => &diagnosis.suspects,
    });
    json!({
        "kind": error.kind().name(),
        "message": error.message(),
        "help": error.hints(),
        "law": diagnosis.as_ref().map(|diagnosis| diagnosis.law),
        "suspects": suspects,
        "repairs": repairs.filter_map(repair).collect_vec(),
    })
}

/// Each of the moves that turns something, with the cube that it leaves.
pub fn steps(start: &Painted, moves: &Moves<'_>) -> Result<Vec<Value>> {
    let (mut cube, mut steps) = (start.clone(), Vec::new());
    for (name, perm) in moves.steps()? {
        cube = cube.after(&perm)?;
        steps.extend(Motion::of(&perm, cube.size()).map(|motion| {
            json!({
                "name": name,
                "words": motion.words(),
                "hint": motion.hint(),
                "axis": Side::of(motion.face).normal,
                "quarters": motion.quarters,
                "facelets": motion.facelets().collect_vec(),
                "arrows": motion.arrows().collect_vec(),
                "view": view(&cube),
            })
        }));
    }
    Ok(steps)
}
