//! What cubers paste: pieces, reconstructions, links and sheets, and all that we print.

use cubesift::cube::describe_pieces;
use cubesift::lang::Interpreter;
use cubesift::{Control, ErrorKind, Notation, Perm, Puzzle, State, StateReader};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::engine::{puzzle, random_moves};
use crate::program::{cubesift, piped};

/// Texts that need a note, each beside moves that make the same state.
pub const SAMPLES: [(&str, &str); 37] = [
    // The commutator and the U permutations are from published sheets.
    ("(UF UL UR)", "R2 U R U R' U' R' U' R' U R'"),
    ("(UF UL UR) // U2 perm", "R2 U R U R' U' R' U' R' U R'"),
    ("1. UF-UL-UR.", "R2 U R U R' U' R' U' R' U R'"),
    ("Ub: UF UL UR # edges", "R2 U R U R' U' R' U' R' U R'"),
    ("(UF UR UL)'", "R2 U R U R' U' R' U' R' U R'"),
    ("(UF UR UL)⁻¹", "R2 U R U R' U' R' U' R' U R'"),
    ("(UF UR UL)^2", "R2 U R U R' U' R' U' R' U R'"),
    ("(UF UB)*(UR UL)", "M2 U M2 U2 M2 U M2"),
    ("Ub: [M2 U': [M, U2]]", "[M2 U': [M, U2]]"),
    ("UB: [S, R2]", "[U B: [S, R2]]"),
    ("Rb R U", "R b R U"),
    ("(R U) x2", "R U x x"),
    ("Scramble: R U F\nEO: F' (1/1)\nDR: D2 B (3-1/3)", "R U D2 B"),
    ("UF -> UR -> UL -> UF", "R U' R U R U R U' R' U' R2"),
    ("(uf, ub)(ur, ul)", "M2 U M2 U2 M2 U M2"),
    ("edges FU ↔ BU\nedges UR ↔ UL", "M2 U M2 U2 M2 U M2"),
    ("UFR UBL UBR", "R' F R' B2 R F' R' B2 R2"),
    ("UBL → UBR → UFR", "x R' U R' D2 R U' R' D2 R2 x'"),
    ("(UFR)- (UBR)+", "(R' D' R D)2 U (R' D' R D)4 U'"),
    ("FR UB UL UF DF BR DB DL DR FL UR BL FRU UBL ULF FDR BRD DFL DLB BUR", "R U"),
    ("scramble: R U R' U' F2 D\ncross: D' F2\nF2L1: U R U' R'", ""),
    (
        "Scramble: R U\nx-cross: F // easy\n2nd pair (FR): D\nF2L 3: [L, B]\nTime: 9.87",
        "R U F D [L, B]",
    ),
    ("scramble: R U EO: F DR: D2", "R U F D2"),
    ("T perm: R U", "R U"),
    ("Ub: F2 U' L", "F2 U' L"),
    ("F2L: [R, U]", "[R, U]"),
    ("https://alg.cubing.net/?setup=F_R-_D2_L&alg=L-_D2", "F R'"),
    ("alg.cubing.net/?alg=R-_%2F%2F_x%26%2345%3Bcross%0A%5BU,_F%5D&title=a_b", "R' [U, F]"),
    ("https://alg.cubing.net/?alg=R_U_R-&type=alg", "R U' R'"),
    ("<https://alpha.twizzle.net/edit/?alg=R+U%27&setup-alg=F2&puzzle=3x3x3>", "F2 R U'"),
    ("https://alpha.twizzle.net/edit/?alg=R+U'&amp;setup-anchor=end#top", "U R'"),
    ("https://cubedb.net/?puzzle=3x3&scramble=R_U-&alg=D2", "R U' D2"),
    (
        "corner UFR twisted anticlockwise; corner UBR twisted clockwise",
        "(R' D' R D)2 U (R' D' R D)4 U'",
    ),
    ("(UF FU)(UB BU)", "M' U M' U M' U2 M U M U M U2"),
    ("edge UF flipped, edge UB flipped", "M' U M' U M' U2 M U M U M U2"),
    ("OLL 27: R U R' U R U2 R'", "R U R' U R U2 R'"),
    ("uf ur ub ul df dr db dl fr fl br bl ufr urb ubl ulf drf dfl dlb dbr", ""),
];

fn moves(puzzle: &Puzzle, text: &str) -> Perm {
    puzzle.read_alg(text).unwrap().perm()
}

#[test]
fn each_form_gives_its_state_and_a_note() {
    let wrong = SAMPLES.iter().filter(|(text, same)| {
        let state: State = text.parse().unwrap_or_else(|fault| panic!("{text}: {fault}"));
        state.held != moves(Puzzle::rubik(), same) || state.notes.is_empty()
    });
    assert_eq!(wrong.collect_vec(), [&("", ""); 0]);
}

#[test]
fn moves_that_only_resemble_them_stay_moves() {
    for text in ["(RU)", "RU RU RU", "(RU RU)", "(RU FD)3", "R → U → F", "R U: [F, D]", "(R U F)"]
    {
        let state: State = text.parse().unwrap();
        assert_eq!((state.notation, state.notes.len()), (Notation::Moves, 0), "{text}");
    }
    assert!("RU FD".parse::<State>().unwrap().notes[0].contains("taken for moves"));
    let as_moves = StateReader::new(None).notation(Some(Notation::Moves));
    assert_eq!(as_moves.read("(UL UF DR)").unwrap().held, moves(Puzzle::rubik(), "U L U F D R"));
}

#[test]
fn a_slip_in_them_is_refused() {
    for (name, text, fault) in [
        ("rubik", "(UF UR UD)", "no piece `UD`"),
        ("rubik", "UF -> UFR -> UB", "is no edge"),
        ("rubik", "(UF UR RU UB)", "twice"),
        ("rubik", "(UF UR)", "exchanged"),
        ("pocket", "(UF UR UB)", "no piece"),
        ("cube4", "(UFR UBL UBR)", "have names"),
        ("rubik", "UF UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB", "Reid"),
        ("rubik", "FU UR UB UL DF DR DB DL FR FL BR BL UFR URB UBL ULF DRF DFL DLB DBR", "flipped"),
        ("rubik", "T: R U", "colon"),
        ("rubik", "R U cross: F", "word"),
        ("rubik", "https://alg.cubing.net/?alg=Rw&puzzle=4x4x4", "shows the puzzle 4x4x4"),
        ("rubik", "https://alg.cubing.net/?alg=R_Q", "`Q`"),
        ("rubik", "https://alg.cubing.net/", "no moves"),
        ("rubik", "https://example.org/?alg=R", "only links"),
    ] {
        let error = StateReader::new(Some(&puzzle(name))).read(text).expect_err(text).error;
        assert!(error.message().contains(fault), "{text}: {error}");
    }
}

#[test]
fn a_large_cube_is_read_as_its_cubers_write() {
    let cube = puzzle("cube4");
    for (text, same) in [
        ("R2 U2 R2", "R^2 U^2 R^2"),
        ("R2' F2", "R^2 F^2"),
        ("R1 U2", "R 2U"),
        ("r2 U2 r2 Uw2 r2 Uw2", "2R2 U^2 2R2 Uw2 2R2 Uw2"),
        ("r2 U2 r2 u2", "Rw2 U^2 Rw2 Uw2"),
        ("R U3", "R 3U"),
        ("https://alg.cubing.net/?puzzle=4x4x4&alg=2%26%2345%3B3Rw-", "2R' 3R'"),
    ] {
        let state = StateReader::new(Some(&cube)).read(text).unwrap();
        assert!(state.held == moves(&cube, same) && !state.notes.is_empty(), "{text}");
    }
    assert_eq!(moves(&cube, "r2 (Uu)2"), moves(&cube, "2R2 Uw2"));
    let link = "https://alg.cubing.net/?puzzle=4x4x4&setup=R2_U3&alg=r2_Uw2";
    assert_eq!(moves(&cube, link), moves(&cube, "R R U' Rw2 Uw2"));
    assert_eq!(moves(&cube, "R2^1 D U2^-1"), moves(&cube, "2R D 2U'"));

    // The net after F, with two letters for each colour.
    let rows = |row: &str, count| format!("{row}\n").repeat(count);
    let net = rows("Wh Wh Wh Wh", 3)
        + &rows("OR OR OR OR", 1)
        + &rows("OR OR OR Ye  Gr Gr Gr Gr  Wh Rd Rd Rd  Bu Bu Bu Bu", 4)
        + &rows("Rd Rd Rd Rd", 1)
        + &rows("Ye Ye Ye Ye", 3);
    for net in [net.clone(), net.replace("Wh", "W").replace("Ye", "Y").replace("Gr", "G")] {
        assert_eq!(cubesift(&["solve", "--json", "-g", "cube4", &net]).object()["moves"], "F'");
    }
}

#[test]
fn with_niss_brackets_hold_moves_on_the_inverse() {
    let reader = StateReader::new(None).niss(true);
    assert!(reader.read("R U2 F' L D2 B B' D2 L' (R U2 F')").unwrap().perm.is_identity());
    let state = reader.read("R U F D (R) D' (U)").unwrap();
    assert_eq!(state.perm, moves(Puzzle::rubik(), "F"));
    assert!(state.notes[0].ends_with("U' R'"));
    assert_eq!(cubesift(&["solve", "--json", "--niss", "R U (R)"]).object()["moves"], "U'");
}

fn batch(flags: &[&str], sheet: &str) -> Vec<Value> {
    piped(&[&["solve", "--json", "--batch", "-"], flags].concat(), sheet).objects()
}

#[test]
fn a_sheet_gives_its_inputs_and_carries_the_other_columns() {
    for sheet in [
        "Case,Moves,Note\nT,R U,\"a, b\"\nUb,\"[R, U]\",\n",
        "\u{feff}Case;Main alg;Note\r\nT;R U;a, b\r\n;;\r\nUb;[R, U];\r\n",
        "Case\tAlgorithm\tNote\nT\tR U\ta, b\nCase\tAlgorithm\tNote\nUb\t[R, U]\t\n",
        "Case, Alg, Note\nT, R U, \"a, b\"\nUb, [R, U],\n",
    ] {
        let rows = batch(&[], sheet);
        assert_eq!(rows.iter().map(|row| &row["moves"]).collect_vec(), ["U' R'", "U R U' R'"]);
        assert_eq!(rows[0]["columns"], json!({"Case": "T", "Note": "a, b"}), "{sheet}");
        assert_eq!(rows[1]["columns"]["Case"], "Ub");
    }
    let rows = batch(&[], "PLL,Moves,Algorithm (OH)\n#1,2,R U\n# a remark\n");
    assert_eq!((&rows[0]["moves"], rows.len()), (&json!("U' R'"), 1));
    let text = piped(&["solve", "--batch", "-"], "Case,Moves\nT,R U\n").out;
    assert_eq!(text, "U' R'  // 2 moves, the fewest possible  // Case: T\n");

    let sheet = "#,Alg,Moves,Scramble,Remark\n1,F,1,R,\"two\nlines\"\n2,F,1,,\n3,F,1,R,a,b\n";
    let rows = batch(&[], sheet);
    assert_eq!(
        (&rows[0]["moves"], &rows[0]["columns"]["Remark"]),
        (&json!("R'"), &json!("two\nlines"))
    );
    assert!(rows[0]["notes"][0].as_str().unwrap().contains("--column \"Alg\""));
    assert!(rows[1..].iter().all(|row| row["error"]["kind"] == "syntax") && rows.len() == 3);
    for column in ["alg", "2"] {
        assert_eq!(batch(&["--column", column], sheet)[1]["moves"], "F'");
    }
    assert!(
        batch(&["--column", "none"], "Case,Alg\nT,R\n").iter().all(|row| row["error"].is_object())
    );
}

#[test]
fn without_a_header_a_name_is_not_run_as_moves() {
    for line in ["T,R U", "Ub\tR U", "T, R U", "R U;F", "Ua perm,R U,12", "\"T\",\"R U\""] {
        let row = &batch(&[], line)[0];
        assert_eq!(row["moves"], "U' R'", "{line}");
        assert!(row["notes"][0].as_str().unwrap().contains("no header"));
    }
    assert_eq!(batch(&[], "F,RUF")[0]["moves"], "F' U' R'");
    assert_eq!(batch(&[], "T\tR U\tF D")[0]["error"]["kind"], "syntax");
    for line in ["R, U", "R,U", "7,R U", "y y', R U", "R\tU", "R U // T,F D"] {
        let row = &batch(&[], line)[0];
        assert_eq!((&row["moves"], &row["notes"]), (&json!("U' R'"), &json!([])), "{line}");
    }
}

#[test]
fn every_answer_has_what_was_assumed_about_its_input() {
    let rows = batch(&["--target", "x"], "M\nR\nM'\n");
    assert_eq!(
        rows.iter().map(|row| row["notes"].as_array().unwrap().len()).collect_vec(),
        [2, 1, 2]
    );
    let run = piped(&["order", "--json", "/dev/stdin"], "My group\na = (1,2)\n");
    assert!(!cfg!(unix) || run.object()["notes"][0].as_str().unwrap().contains("title"));
    assert_eq!(cubesift(&["check", "--json", "R"]).object()["notes"], json!([]));
}

#[test]
fn whatever_a_command_prints_reads_back() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (name, names) in [
        ("rubik", "U R F D L B M Rw x"),
        ("rubik", "U R"),
        ("pocket", "U R F L y"),
        ("cube4", "2U 2R 2F"),
        ("cube4", "U R F Rw 2L"),
        ("megaminx", "F U R BL R++ D--"),
        ("skewb", "U L R B"),
    ] {
        let puzzle = puzzle(name);
        let inputs = (0..12).map(|n| random_moves(names, 1 + n / 3, &mut rng)).collect_vec();
        let reader = StateReader::new(Some(&puzzle));
        let read = |text: &str| reader.read(text).unwrap_or_else(|e| panic!("{name} {text}: {e}"));
        let lines = |command: &str| {
            let run = piped(&[command, "-g", name, "--batch", "-"], inputs.join("\n"));
            assert_eq!(run.out.lines().count(), inputs.len(), "{run:?}");
            run.out.lines().map(str::to_owned).collect_vec()
        };
        let printed = itertools::izip!(&inputs, lines("solve"), lines("factor"), lines("apply"));
        for (input, solution, word, shown) in printed {
            let state = read(input);
            let end = State::from_perm(&puzzle, state.held.clone() * read(&solution).held).unwrap();
            // A large cube may end in any grip.
            let is_turned = name == "cube4" && {
                let stickers = cubesift::cube::Stickers::of(&end.held, 4);
                stickers.faces().chunks(16).all(|face| face.iter().all_equal())
            };
            assert!(end.perm.is_identity() || is_turned, "{name} {input}: {solution}");
            assert_eq!(read(&word).perm, state.perm, "{name} {input}: {word}");
            assert_eq!(read(&state.alg.as_ref().unwrap().to_string()).held, state.held);
            assert_eq!(read(&state.held.to_string()).held, state.held);
            // Like centres of a large cube cannot be told apart.
            assert!(name == "cube4" || read(&shown).held == state.held, "{name} {input}: {shown}");
        }
        let (whole, held) =
            (cubesift(&["apply", "-g", name, &inputs[9]]).out, read(&inputs[9]).held);
        assert_eq!(read(&whole).held, held, "{whole}");
        if let Some(start) = whole.find("pieces") {
            assert_eq!(read(&whole[start..]).held, held, "{whole}");
        }
    }
}

#[test]
fn the_pieces_and_the_net_of_any_cube_read_back() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for (puzzle, size, names) in
        [(Puzzle::rubik(), 3, "U R F D L B M y"), (Puzzle::pocket(), 2, "U R F L")]
    {
        for _ in 0..200 {
            let [a, b] = [(); 2].map(|()| random_moves(names, rng.random_range(1..5), &mut rng));
            let perm = moves(puzzle, &format!("[{a}, {b}]{} {a}", rng.random_range(1..4)));
            let net = cubesift::render::Net::new(&perm, size).to_text(false);
            let phrases = describe_pieces(&perm, size).unwrap();
            for text in [net, phrases.join("\n"), phrases.join("; "), phrases.join(" ")] {
                let state = StateReader::new(Some(puzzle)).read(&text);
                assert_eq!(
                    state.unwrap_or_else(|fault| panic!("{text}: {fault}")).held,
                    perm,
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn whatever_the_language_prints_reads_back() {
    let control = Control::new();
    for name in ["rubik", "cube4", "megaminx", "m24"] {
        let mut session = Interpreter::new(puzzle(name), Default::default());
        let mut value = |text: &str| session.eval(text, &control).map(|mut values| values.pop());
        let program = format!("G = {name}; p = at(generators(G), 2); q = at(generators(G), 3)");
        value(&program).unwrap();
        for expression in [
            "p q' p^2",
            "solve(p^2 q)",
            "solve(p)",
            "factor(p p q)",
            "cycles(p)",
            "<p, q q>",
            "list(1, p, \"a\\\"\")",
            "coset(<p>, q)",
        ] {
            let printed = value(expression).unwrap().unwrap();
            let same = value(&format!("({printed}) == ({expression})")).map_err(|e| e.kind());
            assert_eq!(
                same.map(|v| v.unwrap().to_string()),
                Ok::<_, ErrorKind>("true".into()),
                "{name}: {printed}"
            );
        }
        for (system, zero_based) in [("gap", false), ("sympy", true)] {
            let text = value(&format!("export(G, \"{system}\")"))
                .unwrap()
                .unwrap()
                .to_text(false, &control)
                .unwrap();
            let read = Puzzle::parse("", &text, zero_based).unwrap();
            assert_eq!(read.group().generators(), puzzle(name).group().generators());
        }
    }
}
