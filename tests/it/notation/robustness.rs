//! No text makes a reader panic, and an oversized one is refused.

use cubesift::cube::{Notation, StateReader};
use cubesift::notation::read_perm;
use cubesift::render::error::error_text;
use cubesift::{Error, ErrorKind, Perm, Puzzle};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::rows;

const SPLINTERS: &str = "( ) [ ] { } < > , ; : := = ' \" ^ * - . / // /* # \\ \\\n \n \r \t 0 1 2 x i w e @ R Rw \
    U: é ² ⁻ ’ \u{feff} \u{301} 🟥 ﷺ \0 Group( Cycles[ \\begin{a} \\end gap> generators: 9223372036854775807";

fn mutated(text: &str, splinters: &[&str], rng: &mut ChaCha8Rng) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..4) {
        let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + [0, 0, 1, 3, 200].choose(rng).unwrap());
        text.replace_range(start..end, splinters.choose(rng).unwrap());
    }
    text
}

#[test]
fn damaged_input_gives_a_value_or_an_error() {
    let samples = ["algs.tsv", "perms.tsv", "states.tsv"].map(rows).concat();
    let mut samples: Vec<&str> = samples.iter().map(|row| &*row[0]).collect();
    let files = [
        "(version: 1, layout: Cube(2), generators: {\"a\": \"(1,2)\"}, aliases: {\"b\": \"a\"})",
        "Title\na := (1,2);; b = ((1 2 3) (4 5)),\nG := Group([a, b^a]);",
    ];
    samples.extend(files.repeat(20));
    let splinters: Vec<&str> = SPLINTERS.split(' ').chain([" "]).collect();
    let other = Puzzle::parse("other", "é = (1,2)\nR2 = (2,3)", false).unwrap();
    let readers = [
        StateReader::new(None),
        StateReader::new(Some(Puzzle::pocket())).notation(Some(Notation::Moves)),
        StateReader::new(Some(Puzzle::pocket())).notation(Some(Notation::Stickers)),
        StateReader::new(Some(&other)),
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut refused = 0;
    for sample in samples.repeat(20) {
        let text = mutated(sample, &splinters, &mut rng);
        let states = readers.iter().map(|reader| reader.read(&text).err().map(Error::from));
        let others = [read_perm(&text, true).err(), Puzzle::parse("", &text, false).err()];
        for error in states.chain(others).flatten() {
            assert_ne!(error.kind(), ErrorKind::Internal, "{text:?}");
            assert!(error_text(&error, false).starts_with("error"), "{text:?}");
            refused += 1;
        }
    }
    assert!(refused > 10_000);
}

#[test]
fn oversized_input_is_refused() {
    let limited =
        |error: Option<Error>| assert_eq!(error.map(|e| e.kind()), Some(ErrorKind::Limit));
    for open in ["(", "[", "[R:"] {
        limited(Puzzle::rubik().read_moves(&open.repeat(100_000)).err());
    }
    limited(Puzzle::rubik().read_moves(&format!("[{}R]", "R:".repeat(100_000))).err());
    limited(Puzzle::rubik().read_moves("((R U)9999)9999").unwrap().steps().err());
    limited("(".repeat(100_000).parse::<Perm>().err());
    limited(Puzzle::parse("", &"(1,2)\n".repeat(20_000), false).err());
    limited(Puzzle::parse("", "(layout: Cube(99999999999), generators: {})", false).err());
}
