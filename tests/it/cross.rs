//! `cubesift cross`.

use serde_json::{Value, json};

use crate::program::{cubesift, piped};

const HARD: &str = "D2 R' D' F2 B2 U' R2 U' F2 D B2 U2 R' D R' B L2 F' U F2";

fn cross(arguments: &[&str]) -> Value {
    cubesift(&[&["cross", "--json"], arguments].concat()).object()
}

/// The stickers after `moves`, with the cube held still.
fn stickers(moves: &str) -> String {
    cubesift(&["apply", "--json", moves]).object()["stickers"].as_str().unwrap().to_owned()
}

/// The colour of the bottom, if its cross is solved.
fn bottom_cross(stickers: &str) -> Option<char> {
    let at = |place: usize| char::from(stickers.as_bytes()[place]);
    let bottom = [28, 30, 32, 34].iter().all(|&edge| at(edge) == at(31));
    let sides = [9, 18, 36, 45].iter().all(|&face| at(face + 7) == at(face + 4));
    (bottom && sides).then_some(at(31))
}

#[test]
fn every_shortest_cross_is_listed() {
    let hard = cross(&[HARD]);
    assert_eq!((&hard["length"], &hard["count"]), (&json!(7), &json!(56)));
    assert_eq!(hard["solutions"].as_array().unwrap().len(), 56);
    assert_eq!(cross(&[&stickers(HARD)])["solutions"], hard["solutions"]);
    assert_eq!(cross(&["R D R' D'"])["solutions"], json!(["D R D' R'"]));
}

#[test]
fn a_colour_states_its_grip() {
    let run = cubesift(&["cross", "--color", "white", "U"]);
    assert!(run.out.contains("z2 D'") && run.out.contains("white on top and green in front"));
    assert_eq!(cross(&["--color", "white", "U"])["solutions"], json!(["U'"]));
    assert_eq!(cross(&["--color", "yellow", "U"])["length"], 0);
}

#[test]
fn colours_follow_the_centres_and_faces_do_not() {
    let scramble = format!("{HARD} Rw Uw'");
    let all = cross(&["--color", "all", &scramble]);
    for (one, letter) in all["colors"].as_array().unwrap().iter().zip("UDFBRL".chars()) {
        let held = one["held"][0].as_str().unwrap();
        assert_eq!(bottom_cross(&stickers(&format!("{scramble} {held}"))), Some(letter));
        assert!(one["length"].as_u64() >= all["length"].as_u64());
    }
    let down = cross(&[&scramble])["solutions"][0].as_str().unwrap().to_owned();
    assert!(bottom_cross(&stickers(&format!("{scramble} {down}"))).is_some());
}

#[test]
fn stickers_that_name_their_colours_need_no_assumption() {
    let colour = |letter| char::from(b"YOGWRB"["URFDLB".find(letter).unwrap()]);
    let yellow_on_top: String = stickers(HARD).chars().map(colour).collect();
    let white = cross(&["--color", "white", &yellow_on_top]);
    assert_eq!((&white["face"], &white["count"]), (&json!("D"), &json!(56)));
    assert!(white.get("assumes").is_none());
}

#[test]
fn hints_longer_solutions_and_xcrosses() {
    assert!(cross(&["--lengths-only", HARD]).get("solutions").is_none());
    assert_eq!(cubesift(&["cross", "--lengths-only", HARD]).out.lines().count(), 1);
    let longer = cross(&["--longer", HARD])["longer"]["solutions"][0].as_str().unwrap().to_owned();
    assert_eq!(longer.split(' ').count(), 8);
    assert_eq!(bottom_cross(&stickers(&format!("{HARD} {longer}"))), Some('D'));
    let xcross = cross(&["--xcross", "F2 L2 B2 R2 D"]);
    assert!(xcross["length"].as_u64() <= Some(5) && xcross["pairs"][0].is_string());
    let moves = xcross["solutions"][0].as_str().unwrap();
    assert_eq!(bottom_cross(&stickers(&format!("F2 L2 B2 R2 D {moves}"))), Some('D'));
}

#[test]
fn scrambles_have_the_cross_that_was_asked_for() {
    let made =
        cubesift(&["cross", "--color", "white", "--scramble", "3", "-n", "4", "--seed", "1"]);
    let answers = piped(&["cross", "--face", "U", "--batch", "-", "--json"], made.out).objects();
    assert_eq!(answers.iter().map(|answer| &answer["length"]).collect::<Vec<_>>(), [3; 4]);
    assert_eq!(cubesift(&["cross", "--scramble", "9"]).status, 2);
}

#[test]
fn a_batch_goes_on_after_a_bad_line() {
    let run = piped(&["cross", "--batch", "-"], "R\nR Q\nU\n");
    let lines = ["D cross: 1 move, 1 solution: R'", "error: syntax", "D cross: already solved"];
    assert_eq!((run.out.lines().collect::<Vec<_>>(), run.status), (lines.to_vec(), 2));
    assert!(cubesift(&["cross", "--face", "white", "R"]).err.contains("--color white"));
}
