//! Puzzles given by their pieces: the definitions of ksolve, twsearch and cubing.js.

use cubesift::Perm;
use itertools::Itertools;
use serde_json::{Map, Value, json};

use super::systems::{assert_refused, has_note, order, parse};

const BEADS: &str = "Name Beads\nSet BEADS 5 1\nSolved\nBEADS\n1 2 3 4 5\nEnd\n\
    Move A\nBEADS\n2 3 1 4 5\nEnd\nMove B\nBEADS\n1 2 4 5 3\nEnd\n";
const SWAP: &str = "BEADS\n2 1 3 4 5\nEnd\n";

#[test]
fn rotations_and_aliases_generate_nothing_and_sequences_do() {
    assert_eq!(order(&parse(BEADS)), "60");
    let rotated = format!("{BEADS}Move Av\n{SWAP}MoveAlias C D2'\nMoveAlias D A\n");
    let puzzle = parse(&rotated);
    assert!(order(&puzzle) == "60" && has_note(&puzzle, "rotations"));
    assert_eq!(puzzle.named_move("C"), puzzle.named_move("A"));
    let puzzle = parse(&format!("{rotated}MoveSequence S Av B'"));
    assert_eq!(order(&puzzle), "120");
    assert_eq!(puzzle.named_move("S"), Some(&puzzle.read_alg("Av B'").unwrap().perm()));
}

#[test]
fn what_the_group_leaves_out_is_noted() {
    for (text, note) in [
        (BEADS.replace("1 2 3 4 5", "1 1 1 2 2"), "look alike"),
        (format!("{BEADS}Illegal BEADS 1 2"), "bandaging"),
        (format!("{BEADS}Block\nBEADS\n1 2\nEnd"), "bandaging"),
        (format!("{BEADS}ForbiddenPairs\nA B\nEnd"), "ForbiddenPairs"),
    ] {
        let puzzle = parse(&text);
        assert!(order(&puzzle) == "60" && has_note(&puzzle, note), "{text}");
    }
    let twisted = BEADS.replace("5 1\n", "5 2\n").replace("2 3 1 4 5", "2 3 1 4 5\n1 0 0 0 0");
    assert_eq!(order(&parse(&twisted)), "1920");
    assert_eq!(order(&parse(&twisted.replace("1 2 3 4 5", "1 2 3 4 5\n? ? ? ? ?"))), "60");
}

#[test]
fn a_faulty_definition_names_the_cause() {
    assert_refused(&[
        (&BEADS.replace("2 3 1 4 5", "2 3 1 4"), "4 numbers for 5"),
        (&BEADS.replace("2 3 1 4 5", "1 2 0 3 4"), "each of 1 to 5"),
        (&BEADS.replace("Move B", "Move A"), "defined twice"),
        (&BEADS.replace("B\nBEADS", "B\nBEAD"), "name of a set"),
        (&BEADS.replace("5 1\n", "5000000 1\n"), "limit"),
        (&BEADS[..BEADS.len() - 4], "no `End`"),
        (&format!("{BEADS}MoveSequence S A S"), "by itself"),
        (&format!("{BEADS}Swizzle A"), "no command"),
    ]);
}

/// A KPuzzle definition in which each point is a piece.
fn kpuzzle(degree: usize, moves: &[(String, Perm)]) -> String {
    let change = |(name, perm): &(String, Perm)| {
        let sources = (0..degree).map(|place| perm.inverse().image(place)).collect_vec();
        (name.clone(), json!({"P": {"permutation": sources}}))
    };
    let moves: Map<String, Value> = moves.iter().map(change).collect();
    json!({"orbits": [{"orbitName": "P", "numPieces": degree, "numOrientations": 1}], "moves": moves})
        .to_string()
}

#[test]
fn a_cube_given_by_single_layers_gets_the_other_moves() {
    let cube = cubesift::puzzle::catalogue::find("cube5").unwrap().unwrap();
    // Renumbered, so that it is not recognised as the built-in cube.
    let shift: Perm = "(1,70,33)".parse().unwrap();
    let turn = |name: &str| cube.read_alg(name).unwrap().perm().conjugate(&shift);
    let layers = "F 2F 3F 2B B Fv D 2D 3D 2U U Dv L 2L 3L 2R R Lv".split(' ');
    let puzzle = parse(&kpuzzle(150, &layers.map(|name| (name.into(), turn(name))).collect_vec()));
    for name in "Rw r 3Rw 4u 3R 4F 2-3Rw 2-4b Uv x y z M E S m Dw2' Lw".split(' ') {
        assert_eq!(puzzle.read_alg(name).unwrap().perm(), turn(name), "{name}");
    }
}

#[test]
fn a_pyraminx_turns_two_layers_by_its_capitals() {
    let moves =
        [("u", "(1,2,3)"), ("2u", "(4,5,6)"), ("D", "(7,9,8)"), ("uv", "(1,2,3)(4,5,6)(7,8,9)")];
    let puzzle =
        parse(&kpuzzle(9, &moves.map(|(name, perm)| (name.into(), perm.parse().unwrap()))));
    assert_eq!(puzzle.read_alg("U").unwrap().perm().to_string(), "(1,2,3)(4,5,6)");
}
