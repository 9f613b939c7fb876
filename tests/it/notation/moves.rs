//! Move sequences.

use cubesift::StateReader;
use cubesift::cube::{Notation, Stickers};
use cubesift::group::Letter;
use cubesift::puzzle::catalogue;
use cubesift::{ErrorKind, Perm, Puzzle, Word};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::rows;
use crate::program::{cubesift, data};

fn perm(puzzle: &Puzzle, text: &str) -> Perm {
    puzzle.read_alg(text).unwrap_or_else(|error| panic!("{text}: {error}")).perm()
}

#[test]
fn every_sample_algorithm_is_read_or_refused() {
    let (held, guessing) = (StateReader::new(None).held_still(), StateReader::new(None));
    for row in rows("algs.tsv") {
        let state = match held.read(&row[0]) {
            Ok(state) => state,
            Err(fault) => {
                let overflows = row[3].contains("overflows");
                let kind = if overflows { ErrorKind::Limit } else { ErrorKind::Syntax };
                assert_eq!((&*row[1], fault.error.kind()), ("ERROR", kind), "{row:?}");
                assert!(fault.error.place().is_some(), "{row:?}");
                assert!(row[0].len() == 54 || guessing.read(&row[0]).is_err(), "{row:?}");
                continue;
            }
        };
        assert_eq!(Stickers::of(&state.held, 3).to_string(), row[1], "{row:?}");
        let guessed = guessing.read(&row[0]).unwrap();
        assert_eq!((guessed.notation, &guessed.held), (Notation::Moves, &state.held), "{row:?}");
        let moves = state.alg.unwrap();
        assert_eq!(perm(&state.puzzle, &moves.to_string()), state.held, "{row:?}");
        if moves.len() < 1000 {
            let steps: Vec<Perm> = moves.moves().map(|one| one.perm()).collect();
            assert_eq!(steps.iter().product::<Perm>(), state.held, "{row:?}");
        }
    }
}

#[test]
fn further_spellings_of_moves() {
    let spellings = [
        ("T T'", ""),
        ("\"R U R' U'\"", "[R, U]"),
        ("R U # F\n2. R' U' (4 moves)", "[R, U]"),
        ("R → U -> R' | U'; (4 HTM)", "[R, U]"),
        ("𝐑 𝐔", "R U"),
        ("R^{-1} U^(-2) F^ 2", "R' U2 F2"),
        ("(R*U)^-2*F", "U' R' U' R' F"),
        ("(R U) x3", "(R U)3"),
        ("(R U) x 2", "(R U)2"),
        ("(R U)×2", "(R U)2"),
        ("(R U)x", "R U x"),
        ("(R U)x' y2", "R U x' y2"),
        ("(R U)'2", "(U' R')2"),
        ("RiUiRU Rwi", "R' U' R U r'"),
        ("R2U2F2B2L2D2R2U2F2B2L2D2", "(R2 U2 F2 B2 L2 D2)2"),
        ("RUR'U'R'FR2U'R'U'RUR'F'RUR'U'R'FR2U'R'U'RUR'F'", ""),
        ("R U R U R U R U R U R U R U R U R U R U R U R U", "(R U)12"),
        ("R U F L D B R U F L D B U R F L D B U R F", "(R U F L D B)2 U R F L D B U R F"),
        ("Rw Uw Fw Lw Dw Bw Rw Uw Fw Lw Dw Bw", "(r u f l d b)2"),
        ("R U F // a long comment about the cross and then some", "R U F"),
        ("3Rw 1R 3R 2-3r Rv", "x R L' M' L' x"),
        ("U: [R, D]", "U R D R' D' U'"),
        ("[U: R: F]", "U R F R' U'"),
        ("[(R, U), F]", "[R U, F]"),
        ("R0 U", "U"),
        ("(R U)9223372036854775807", "(R U)7"),
    ];
    for (text, plain) in spellings {
        let state =
            StateReader::new(None).read(text).unwrap_or_else(|fault| panic!("{text}: {fault}"));
        assert_eq!(state.held, perm(Puzzle::rubik(), plain), "{text}");
    }
}

#[test]
fn a_faulty_sequence_names_the_cause_and_the_place() {
    let faults = [
        ("F D 2", "amount", "2"),
        ("R’ U Q", "`Q`", "Q"),
        ("R U В", "U+0412", "В"),
        ("R did U", "word", "did"),
        ("Full R", "word", "Full"),
        ("R (U F", "never closed", "("),
        ("[R, ]", "expected moves", "]"),
        ("R'2'", "two primes", "'"),
        ("0R", "layers", "0R"),
        ("3-2Rw", "layers", "3-2Rw"),
        ("2M", "layer number", "2M"),
        ("R (1,2) U", "numbers", "(1,2)"),
        ("R^", "exponent", ""),
        ("R^4294967296^4294967296", "limit", "^4294967296^4294967296"),
    ];
    for (text, cause, place) in faults {
        let error = Puzzle::rubik().read_alg(text).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
        assert_eq!(error.place().map(|at| &at.source[at.span.clone()]), Some(place), "{text}");
    }
    assert!(Puzzle::pocket().read_alg("M").is_err());
}

#[test]
fn cube_notation_works_on_larger_cubes() {
    let cube = Puzzle::load(&data("groups/cube5.txt"), false).unwrap();
    assert_eq!(cube.cube_size(), Some(5));
    let same =
        [("3Rw", "R1 R2 R3"), ("2L", "R4'"), ("M", "R3'"), ("2-3u", "U2 U3"), ("R U2", "R1 U1^2")];
    for (notation, layers) in same {
        assert_eq!(perm(&cube, notation), perm(&cube, layers), "{notation}");
    }
}

#[test]
fn whatever_a_word_prints_reads_back() {
    let tricky = "a = (1,2,3,4,5)\na2 = (2,6)\nab = (1,7,8)\nb = (3,9)\ng1 = (1,9,2)\nx = (4,5)\ni = (5,6,7)";
    let mut puzzles = vec![Puzzle::parse("tricky", tricky, false).unwrap()];
    let built_in =
        ["rubik", "pocket", "cube2", "cube3", "cube4", "cube11", "megaminx", "domino", "pyraminx"];
    puzzles.extend(built_in.map(|name| catalogue::find(name).unwrap().unwrap()));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for puzzle in &puzzles {
        let (names, generators) = (puzzle.group().names(), puzzle.group().generators());
        for length in 0..60 {
            let mut letter = |_| {
                let most = if length % 2 == 0 { 1 } else { 25 };
                let exponent = rng.random_range(-most..=most);
                Letter { generator: rng.random_range(0..names.len()), exponent }
            };
            let word: Word = (0..length).map(&mut letter).collect();
            let text = word.text(names);
            let state = StateReader::new(Some(puzzle)).read(&text);
            let state = state.unwrap_or_else(|fault| panic!("{}: {text}: {fault}", puzzle.name()));
            assert_eq!(state.held, word.evaluate(generators), "{}: {text}", puzzle.name());
        }
    }
}

#[test]
fn primes_lost_to_the_shell_are_noticed() {
    let run = cubesift(&["apply", "R", "U", "R U"]);
    assert!(
        run.err.contains("read the moves R U R U") && run.err.contains("\"R U R' U'\""),
        "{run:?}"
    );
    for arguments in [&["apply", "R", "U", "R", "U"][..], &["apply", "R U", "R' U'"]] {
        assert!(!cubesift(arguments).err.contains("shell"));
    }
}

#[test]
fn an_overlong_repeat_is_not_taken_for_stickers() {
    let run = crate::program::cubesift(&["solve", "(R U)99999999999999999999"]);
    assert!(run.status >= 2 && !run.err.contains("sticker"), "{run:?}");
}

#[test]
fn what_was_read_is_shown_so_that_it_reads_back() {
    let shown = |puzzle: &Puzzle, text| puzzle.read_alg(text).map(|moves| moves.to_string());
    assert_eq!(shown(Puzzle::rubik(), "(R U) x^3 x^3").unwrap(), "(R U) x^3 x3");
    assert!(shown(Puzzle::rubik(), ": [R, U]").is_err());
    let large = cubesift::puzzle::catalogue::find("cube4").unwrap().unwrap();
    assert_eq!([shown(&large, "R²").unwrap(), shown(&large, "R² U").unwrap()], ["R2", "R2 U"]);
    assert_eq!(shown(&large, "(R U) x 2-3Dw").unwrap(), "(R U) x 2-3Dw");
}
