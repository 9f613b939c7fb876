//! `cubesift factor`.

use cubesift::cube::Stickers;
use cubesift::{Perm, Puzzle};
use serde_json::{Value, json};

use super::{built_in, random};
use crate::program::{cubesift, data, piped};

/// The product of an answer's `letters`, which its `word` and `length` must agree with.
fn product(puzzle: &Puzzle, answer: &Value) -> Perm {
    let (mut product, mut length) = (Perm::identity(), 0);
    for letter in answer["letters"].as_array().unwrap() {
        let exponent = letter[1].as_i64().unwrap();
        product = &product * &puzzle.named_move(letter[0].as_str().unwrap()).unwrap().pow(exponent);
        length += exponent.abs();
    }
    assert_eq!(answer["length"], length);
    assert_eq!(puzzle.read_alg(answer["word"].as_str().unwrap()).unwrap().perm(), product);
    product
}

#[test]
fn a_batch_of_cubes_is_written_in_order_and_repeats_without_time() {
    let file = data("random1000.facelets");
    let run = || cubesift(&["factor", "--json", "--time", "0", "--batch", file.to_str().unwrap()]);
    let (first, again) = (run().objects(), run().objects());
    assert_eq!(first.len(), 1000);
    for (answer, repeated) in first.iter().zip(&again) {
        let stickers = Stickers::of(&product(Puzzle::rubik(), answer), 3);
        assert_eq!(answer["input"], stickers.to_string());
        assert_eq!(answer["word"], repeated["word"]);
    }
}

#[test]
fn easy_states_get_easy_words() {
    let letters = |arguments: &[&str]| cubesift(arguments).object()["letters"].clone();
    assert_eq!(letters(&["factor", "--json", "R U'"]), json!([["R", 1], ["U", -1]]));
    assert_eq!(letters(&["factor", "--json", "R R'"]), json!([]));
    assert_eq!(letters(&["factor", "--json", "UUUURRRRFFFFDDDDLLLLBBBB"]), json!([]));
    assert_eq!(letters(&["factor", "--json", "-g", "cube4", "2R'"]), json!([["R2", -1]]));
}

#[test]
fn words_on_other_puzzles_read_back() {
    for name in ["skewb", "domino", "m24", "cube2"] {
        let puzzle = built_in(name);
        let element = &random(puzzle.group(), 1)[0];
        let answer = cubesift(&["factor", "--json", "-g", name, &element.to_string()]).object();
        assert_eq!(product(&puzzle, &answer), *element, "{name}");
    }
}

#[test]
fn a_non_member_is_told_where_sifting_fails() {
    let run = cubesift(&["factor", "--json", "-g", "Group((1,2,3,4))", "(1,2)"]);
    let error = &run.object()["error"];
    assert_eq!((run.status, &error["kind"]), (1, &json!("not-a-member")));
    assert!(error["message"].as_str().unwrap().contains("sifting fails at point"));

    let run = piped(&["factor", "--json", "-g", "rubik-ru", "--batch", "-"], "F\nR ?\nR\n");
    let kinds: Vec<_> = run.objects().iter().map(|o| o["error"]["kind"].clone()).collect();
    assert_eq!((run.status, kinds), (2, vec![json!("not-a-member"), json!("syntax"), Value::Null]));
}

#[test]
fn the_sifting_and_the_steps_are_shown() {
    let explained = cubesift(&["factor", "--explain", "-g", "pocket", "R U F'"]).out;
    assert!(explained.contains("level 6") && explained.contains("R U F'"), "{explained}");
    let steps = cubesift(&["factor", "--steps", "R U2"]).out;
    assert!(steps.contains("1. R") && steps.contains("2. U2"), "{steps}");
}
