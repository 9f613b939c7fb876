//! Reading, checking, drawing and scrambling cubes.

mod diagnoses;
mod pictures;
mod pocket;
mod repairs;

use cubesift::StateReader;
use cubesift::cube::{CubieCube, Stickers, describe_pieces, piece_points};
use cubesift::{ErrorKind, Perm, Puzzle};
use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::notation::rows;
use crate::program::cubesift;

const SAMPLE: &str = "ULDLURLRUBFRURBDBRUBRFFRDRBLDRLDULFULUFULLBDFFBBDBFFDD";
const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";

/// The stickers as `check` gives them, or the kind of the fault.
fn checked(text: &str) -> String {
    match StateReader::new(None).read(text) {
        Ok(state) => Stickers::of(&state.perm, state.puzzle.cube_size().unwrap()).to_string(),
        Err(fault) => fault.error.kind().name().to_owned(),
    }
}

fn after(puzzle: &Puzzle, moves: &str) -> String {
    Stickers::of(&puzzle.read_alg(moves).unwrap().perm(), puzzle.cube_size().unwrap()).to_string()
}

/// `stickers` with these symbols for U, R, F, D, L and B.
fn in_symbols<'a>(stickers: &str, symbols: [&'a str; 6]) -> Vec<&'a str> {
    stickers.chars().map(|letter| symbols["URFDLB".find(letter).unwrap()]).collect()
}

#[test]
fn every_sample_state_is_read_or_diagnosed() {
    for row in rows("states.tsv") {
        let run = cubesift(&["check", "--json", &row[0]]);
        let (object, is_fault) = (run.object(), row[1].starts_with(char::is_lowercase));
        let answer = if is_fault { &object["error"]["kind"] } else { &object["stickers"] };
        assert_eq!((answer.as_str(), run.status), (Some(&*row[1]), is_fault.into()), "{row:?}");
    }
}

#[test]
fn further_ways_to_type_a_cube() {
    let colours = in_symbols(SAMPLE, ["W", "R", "G", "Y", "O", "B"]);
    let face = |index: usize| colours[9 * index..][..9].concat();
    let row = |index: usize, row: usize| face(index)[3 * row..][..3].to_owned();
    let band =
        |faces: &[usize]| (0..3).map(|r| faces.iter().map(|&f| row(f, r)).join("|")).join("\n");
    let labelled = |form: &dyn Fn(usize, &str) -> String| {
        ["up", "right", "front", "down", "left", "back"]
            .iter()
            .enumerate()
            .rev()
            .map(|(i, name)| form(i, name))
            .join("\n")
    };
    let texts = [
        SAMPLE.chars().join(" "),
        SAMPLE.chars().join(","),
        format!(
            "{:?}",
            SAMPLE.chars().collect_vec().chunks(9).map(String::from_iter).collect_vec()
        )
        .replace('"', "'"),
        format!("\"{SAMPLE}\" # from the app"),
        format!("state: {SAMPLE}"),
        format!("{:?}", SAMPLE.chars().collect_vec()),
        format!("{:?}", colours.chunks(9).collect_vec()),
        format!("({})", in_symbols(SAMPLE, ["1", "2", "3", "4", "5", "6"]).join(", ")),
        colours[..20].concat().to_lowercase() + &colours[20..].concat(),
        in_symbols(SAMPLE, ["white", "red", "green", "yellow", "orange", "blue"]).join(", "),
        in_symbols(SAMPLE, ["⬜\u{fe0f}", "🟥", "🟩", "🟨", "🟧", "🟦"]).concat(),
        in_symbols(SAMPLE, ["白", "红", "绿", "黄", "橙", "蓝"]).concat(),
        in_symbols(SAMPLE, ["#", "+", ".", "o", "*", "-"]).concat(),
        in_symbols(SAMPLE, ["b", "B", "g", "G", "w", "W"]).concat(),
        in_symbols(SAMPLE, ["Ｕ", "Ｒ", "Ｆ", "Ｄ", "Ｌ", "Ｂ"]).concat(),
        in_symbols(SAMPLE, ["a", "b", "c", "1", "2", "3"]).concat(),
        labelled(&|i, name| format!("{name} face:\n{}", band(&[i]))),
        labelled(&|i, name| format!("{} {}", name[..1].to_uppercase(), face(i))),
        format!("{{{}}}", labelled(&|i, name| format!("\"{}\": \"{}\",", &name[..1], face(i)))),
        format!("+---+\n{}\n+---+\n{}\n{}", band(&[0]), band(&[4, 2, 1, 5]), band(&[3])),
        [band(&[0]), band(&[4, 2, 1]), band(&[3]), band(&[5]).chars().rev().collect()].join("\n"),
        [0, 3, 2, 5, 4, 1].map(|index| &SAMPLE[9 * index..][..9]).concat(),
    ];
    for text in texts {
        assert_eq!(checked(&text), SAMPLE, "{text}");
    }
}

#[test]
fn a_mistyped_sticker_string_is_never_taken_for_moves() {
    let checkerboard = after(Puzzle::rubik(), "M2 E2 S2");
    for stickers in [SAMPLE, SOLVED, &checkerboard, "LDBRDBFURFLLBDDFUULURFRB"] {
        for (place, slip) in
            (1..stickers.len()).cartesian_product(["", "UR", "2", "'", "x", "w", "i", "Q"])
        {
            let text = format!("{}{slip}{}", &stickers[..place], &stickers[place + 1..]);
            for text in [text.clone(), text.to_lowercase()] {
                assert!(matches!(&*checked(&text), "length" | "colour-count"), "{text}");
            }
        }
        assert!((12..stickers.len()).all(|end| end == 24 || checked(&stickers[..end]) == "length"));
    }
    assert_eq!(checked(&SAMPLE[1..].chars().join(" ")), "length");
    let forced = cubesift(&["check", "--json", "--input", "moves", "RUFRUFRUFRUF"]);
    assert_eq!(forced.object()["stickers"], after(Puzzle::rubik(), "(R U F)4"));
}

#[test]
fn any_grip_gives_a_state_that_the_same_moves_solve() {
    let reader = StateReader::new(None);
    for (moves, solution) in [("R U y", "U' F'"), ("M2 E", "U' D F2 B2"), ("x y", ""), ("R R'", "")]
    {
        let stickers = after(Puzzle::rubik(), moves);
        let (typed, turned) = (reader.read(&stickers).unwrap(), reader.read(moves).unwrap());
        assert_eq!((&typed.perm, &typed.held), (&turned.perm, &turned.held), "{moves}");
        assert_eq!(turned.notes.len(), usize::from(moves != "R R'"), "{moves}");
        assert_eq!(reader.read(&turned.held.to_string()).unwrap().perm, turned.perm);
        assert_eq!(checked(&format!("{moves} {solution}")), SOLVED, "{moves}");
    }
}

#[test]
fn random_cubes_read_back_from_their_stickers() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..500 {
        let cube = CubieCube::random(&mut rng);
        let state = StateReader::new(None).read(&Stickers::of(&cube.to_perm(), 3).to_string());
        assert_eq!(state.unwrap().cube(), Ok(cube));
    }
}

#[test]
fn a_larger_cube_takes_stickers_when_it_is_named() {
    let stickers = |command, text: &str| {
        let object = cubesift(&[command, "--json", "-g", "cube4", text]).object();
        object["stickers"].as_str().unwrap().to_owned()
    };
    let typed = stickers("apply", "Rw U F' Dw2 L");
    let renamed = stickers("check", &typed);
    assert_eq!(typed.chars().zip(renamed.chars()).unique().count(), 6);
    assert_eq!(checked(&typed), "length");
}

#[test]
fn cycles_are_held_to_the_laws_too() {
    for (cycles, kind) in
        [("(8,20)", "flipped-edge"), ("(9,28,21)", "twisted-corner"), ("(8,6)(20,29)", "parity")]
    {
        assert_eq!(checked(cycles), kind);
    }
    for cycles in ["(1,3)", "(5,23)", "(9,28)", "(1,99)"] {
        let state = StateReader::new(None).read(cycles).unwrap();
        assert_eq!(state.cube().unwrap_err().kind(), ErrorKind::NotAMember, "{cycles}");
    }
    assert_eq!(cubesift(&["check", "-g", "rubik-ru", "F"]).status, 1);
}

#[test]
fn pieces_are_named_and_followed() {
    let pieces = |puzzle: &Puzzle, moves| {
        describe_pieces(&puzzle.read_alg(moves).unwrap().perm(), puzzle.cube_size().unwrap())
            .unwrap()
    };
    assert_eq!(
        pieces(Puzzle::rubik(), "U"),
        ["corners UFR → UFL → UBL → UBR", "edges UR → UF → UL → UB"]
    );
    assert_eq!(pieces(Puzzle::pocket(), "R2"), ["corners UFR ↔ DBR", "corners UBR ↔ DFR"]);
    let twist: Perm = "(9,28,21)".parse().unwrap();
    assert_eq!(describe_pieces(&twist, 3).unwrap(), ["corner UFR twisted clockwise"]);
    assert_eq!(describe_pieces(&"(9,28)".parse().unwrap(), 3), None);
    assert_eq!(piece_points("fu", 3).unwrap(), [19, 7]);
    assert_eq!(piece_points("DBL", 2).unwrap(), [22, 19, 6]);
    assert!(["UD", "UU", "", "UFRL"].iter().all(|name| piece_points(name, 3).is_err()));
}

#[test]
fn scrambles_repeat_under_a_seed_and_make_their_stickers() {
    for puzzle in [Puzzle::rubik(), Puzzle::pocket()] {
        let run = |seed| {
            cubesift(&["scramble", "--json", "-n", "5", "-g", puzzle.name(), "--seed", seed])
        };
        let objects = run("7").objects();
        assert_eq!(objects, run("7").objects());
        assert_ne!(objects, run("8").objects());
        assert_eq!(objects.iter().map(|object| object["stickers"].as_str()).unique().count(), 5);
        for object in objects {
            assert_eq!(object["stickers"], after(puzzle, object["moves"].as_str().unwrap()));
        }
    }
}

#[test]
fn a_scramble_of_a_given_length_has_no_moves_that_cancel() {
    let text = cubesift(&["scramble", "--length", "2000", "--seed", "1"]).out;
    let faces = text.split(' ').map(|turn| "URFDLB".find(&turn[..1]).unwrap()).collect_vec();
    assert_eq!((faces.len(), text.split_whitespace().unique().count()), (2000, 18));
    assert!(faces.windows(3).all(|f| f[0] != f[1] && (f[0] != f[2] || f[0] % 3 != f[1] % 3)));
}
