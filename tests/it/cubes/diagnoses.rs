//! What each fault is called, and which stickers are blamed.

use cubesift::Puzzle;
use cubesift::StateReader;
use cubesift::cube::{Face, Fault, Notation};
use itertools::Itertools;

use super::SOLVED;

fn fault_on(puzzle: Option<&Puzzle>, text: &str) -> Fault {
    StateReader::new(puzzle).notation(Some(Notation::Stickers)).read(text).unwrap_err()
}

/// The solved cube with some stickers changed: `U9=R` puts R on the ninth sticker of the up face.
fn changed(changes: &str) -> String {
    let mut stickers = SOLVED.as_bytes().to_vec();
    for change in changes.split(' ').map(str::as_bytes) {
        let face = b"URFDLB".iter().position(|&face| face == change[0]).unwrap();
        stickers[9 * face + usize::from(change[1] - b'1')] = change[3];
    }
    String::from_utf8(stickers).unwrap()
}

#[test]
fn each_fault_has_its_words_its_law_and_its_suspects() {
    let faults = [
        (
            "U1=R",
            "each colour must be on 9 stickers, but `R` is on 10 and `U` is on 8",
            "its count",
            "U1",
        ),
        (
            "U1=X",
            "each colour must be on 9 stickers, but `U` is on 8 and `X` is on 1; a cube has 6 colours, and this has 7",
            "its count",
            "U1",
        ),
        (
            "U1=R U2=R U3=R U4=X",
            "each colour must be on 9 stickers, but `R` is on 12, `U` is on 5 and `X` is on 1; a cube has 6 colours, and this has 7",
            "its count",
            "U1 U2 U3 U4 R1 R2 R3 R4 R5 R6 R7 R8 R9",
        ),
        (
            "U5=R R1=U",
            "the up and right centres have the same colour, `R`",
            "fix the centres",
            "U5 R5",
        ),
        (
            "U9=R R1=U",
            "one piece cannot exist: the UFR corner (U9 R1 F3) shows `R U F`, a real corner's colours in mirror order",
            "whole pieces",
            "U9 F3 R1",
        ),
        (
            "R2=D D2=R",
            "one piece cannot exist: the UR edge (U6 R2) shows `U D`, colours of opposite faces",
            "whole pieces",
            "U6 R2",
        ),
        (
            "U6=R R8=U U8=F F8=U",
            "4 pieces cannot exist: the UR edge (U6 R2) shows `R R`, the same colour twice; the UF edge (U8 F2) shows `F F`, \
             the same colour twice; the DR edge (D6 R8) shows `D U`, colours of opposite faces; also DF",
            "whole pieces",
            "U6 U8 F2 F8 R2 R8 D2 D6",
        ),
        (
            "R2=F F8=R",
            "the UR edge (U6 R2) and the UF edge (U8 F2) are the same piece, `U F`; \
             the DR edge (D6 R8) and the DF edge (D2 F8) are the same piece, `D R`",
            "exactly once",
            "U6 U8 F2 F8 R2 R8 D2 D6",
        ),
        (
            "U9=R R1=F F3=U",
            "a corner is twisted: the twists add up to a third of a turn anticlockwise",
            "modulo 3",
            "U9 F3 R1",
        ),
        (
            "U9=F R1=U F3=R U8=F F2=U",
            "a corner is twisted: the twists add up to a third of a turn clockwise; also, an edge is flipped: the number of flips is odd",
            "modulo 3",
            "U8 U9 F2 F3 R1",
        ),
        ("U8=F F2=U", "an edge is flipped: the number of flips is odd", "even number", "U8 F2"),
        (
            "R2=F F2=R",
            "two pieces are exchanged: one of the corners' and the edges' permutations is odd, and the other even",
            "signs stay equal",
            "F2 R2",
        ),
    ];
    for (changes, message, law, suspects) in faults {
        let Fault { error, diagnosis, .. } = fault_on(None, &changed(changes));
        let diagnosis = diagnosis.unwrap();
        let name = |point: &usize| format!("{}{}", Face::NET[point / 9].letter(), point % 9 + 1);
        // Only a cube that breaks a law, with all its pieces whole, may really be like that.
        let may_be_real = ["modulo 3", "even number", "signs stay equal"].contains(&law);
        assert_eq!(error.message(), message);
        assert_eq!(error.hints().iter().any(|hint| hint.contains("any one repair")), may_be_real);
        assert_eq!(diagnosis.suspects.iter().map(name).join(" "), suspects, "{changes}");
        assert!(diagnosis.law.contains(law), "{changes}: {}", diagnosis.law);
    }
}

#[test]
fn a_flip_in_a_scrambled_cube_blames_no_piece() {
    let mut stickers = super::SAMPLE.as_bytes().to_vec();
    stickers.swap(7, 19);
    let fault = fault_on(None, str::from_utf8(&stickers).unwrap());
    assert!(fault.error.hints()[0].contains("any one repair"));
    assert!(fault.diagnosis.unwrap().suspects.is_empty());
}

#[test]
fn a_wrong_length_gets_the_likely_reason() {
    let (rubik, pocket) = (Some(Puzzle::rubik()), Some(Puzzle::pocket()));
    let of_length = |length| SOLVED.repeat(3)[..length].to_owned();
    let short_face = "UUUUUUUUU RRRRRRRR FFFFFFFFF DDDDDDDDD LLLLLLLLL BBBBBBBBB";
    let labelled = short_face.split(' ').map(|face| format!("{}: {face}", &face[..1])).join(" ");
    for (puzzle, text, hint) in [
        (None, of_length(52), ""),
        (None, of_length(51), "if these are moves, add --input moves"),
        (None, of_length(48), "the six centres seem to be left out: give all nine stickers a face"),
        (None, of_length(150), "this is a 5x5x5: give -g cube5"),
        (rubik, of_length(24), "this is a 2x2x2: leave out -g, or give -g pocket"),
        (pocket, of_length(54), "this is a 3x3x3: leave out -g"),
        (None, labelled, "the right face has 8 stickers, not 9"),
        (None, short_face.to_owned(), "the right face has 8"),
        (None, short_face.replacen(' ', "", 1), ""),
        (None, format!("U:{} R:{0} F:{0} D:{0} L:{0}", of_length(9)), "the back face is missing"),
    ] {
        let fault = fault_on(puzzle, &text);
        assert_eq!(fault.error.hints().concat(), hint, "{text}");
        assert!(fault.diagnosis.unwrap().law.contains("number never changes"));
    }
    let message = fault_on(rubik, "UR").error.to_string();
    assert_eq!(message, "there are 2 stickers, but a 3x3x3 has 54");
}

#[test]
fn stickers_are_drawn_in_the_colours_that_they_name_or_else_by_their_centres() {
    let flipped = changed("U8=F F2=U");
    for (symbols, up) in
        [("yrbwog", Face::D), ("FRDBLU", Face::F), ("123456", Face::U), ("WwGYOB", Face::U)]
    {
        let text =
            super::in_symbols(&flipped, [0, 1, 2, 3, 4, 5].map(|i| &symbols[i..=i])).concat();
        let stickers = fault_on(None, &text).diagnosis.unwrap().stickers;
        assert_eq!((stickers[4].symbol.as_str(), stickers[4].colour), (&symbols[..1], Some(up)));
        assert_eq!(stickers[31].colour, Some(Face::R), "{symbols}");
    }
}
