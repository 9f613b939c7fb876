//! Patterns, scrambles, bandaging and steps in users' files.

use std::path::Path;

use itertools::Itertools;

use crate::program::{Run, command, finish};

/// Six beads, of which the first three look alike and two can flip unseen.
const RING: &str = "Name ring\nSet BEADS 6 2\nSolved\nBEADS\n1 1 1 2 3 4\n? ? ? 0 0 0\nEnd\n\
    Move R\nBEADS\n6 1 2 3 4 5\nEnd\nMove S\nBEADS\n2 1 3 4 5 6\n1 0 0 0 0 0\nEnd\n";

const CUPS: &str = r#"{"orbits": [{"orbitName": "CUPS", "numPieces": 4, "numOrientations": 2}],
    "defaultPattern": {"CUPS": {"pieces": [0, 1, 2, 3], "orientation": [0, 0, 0, 0]}},
    "moves": {"A": {"CUPS": {"permutation": [3, 0, 1, 2], "orientationDelta": [0, 0, 0, 0]}},
              "B": {"CUPS": {"permutation": [1, 0, 2, 3], "orientationDelta": [1, 0, 0, 0]}}}}"#;

fn run_with(files: &[(&str, &str)], line: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| {
        std::fs::write(folder.path().join(Path::new(name)), text).unwrap()
    });
    let words = shlex::split(line).unwrap();
    finish(command(&words.iter().map(String::as_str).collect_vec()).current_dir(folder.path()), b"")
}

fn moves(run: &Run) -> Vec<String> {
    run.objects()
        .iter()
        .map(|one| one["moves"].as_str().unwrap_or_else(|| panic!("{run:?}")).to_owned())
        .collect()
}

#[test]
fn pieces_that_look_alike_are_not_told_apart() {
    let scrambles = "Scramble one\nBEADS\n4 1 1 1 2 3\nEnd\nScrambleState two\r\nBEADS\r\n0 0 1 2 3 0\r\n0 0 0 0 0 0\r\nEnd\r\n\
                     ScrambleAlg three\nS R\nEnd\n";
    let files = [("ring.tws", RING), ("all.scr", scrambles)];
    assert_eq!(moves(&run_with(&files, "solve -g ring.tws all.scr --json")), ["R'", "R", "R'"]);
    assert_eq!(moves(&run_with(&files, "solve -g ring.tws S --json")), [""]);
    let wrong = run_with(
        &[("ring.tws", RING), ("a.scr", "Scramble a\nBEADS\n1 1 1 2 3\nEnd")],
        "solve -g ring.tws a.scr",
    );
    assert!(
        wrong.status == 2 && wrong.err.contains("a.scr:2") && wrong.err.contains("5 numbers for 6"),
        "{wrong:?}"
    );
}

#[test]
fn a_kpuzzle_pattern_is_a_state_a_target_or_a_mask() {
    let pattern = |pieces: &str, rest: &str| {
        format!(r#"{{"CUPS": {{"pieces": {pieces}, "orientation": {rest}}}}}"#)
    };
    let [turned, flipped] = [pattern("[3,0,1,2]", "[0,0,0,0]"), pattern("[1,0,2,3]", "[1,0,0,0]")];
    let mask = pattern("[0,0,2,3]", r#"[0,0,0,0], "orientationMod": [1,1,0,0]"#);
    let files = [
        ("cups.json", CUPS),
        ("turned.json", &turned),
        ("flipped.json", &flipped),
        ("mask.json", &mask),
        ("alike.json", &pattern("[3,0,0,2]", "[0,1,0,0]")),
    ];
    for (arguments, expected) in [
        ("turned.json", "A'"),
        ("flipped.json", "B'"),
        ("turned.json --target flipped.json", "A' B"),
        ("'B A' --goal mask.json", "A'"),
        ("flipped.json --target mask.json", ""),
        ("alike.json --target mask.json", "A'"),
    ] {
        assert_eq!(
            moves(&run_with(&files, &format!("solve -g cups.json --json {arguments}"))),
            [expected],
            "{arguments}"
        );
    }
    assert!(run_with(&files, "solve -g cups.json mask.json").err.contains("different pieces"));
    assert_eq!(run_with(&[("none.json", "\n")], "solve none.json").status, 2);
    assert!(run_with(&files, "solve turned.json").err.contains("add -g"));
}

#[test]
fn bandaging_is_kept_to_or_said_to_be_ignored() {
    // The first bead may never stand in the second place.
    let free = "Set B 4 1\nSolved\nB\n1 2 3 4\nEnd\nMove X\nB\n2 1 3 4\nEnd\nMove Y\nB\n1 3 2 4\nEnd\nMove Z\nB\n4 2 3 1\nEnd\nMove W\nB\n1 2 4 3\nEnd\n";
    let bandaged = format!("{free}Illegal B 2 1\n");
    let files = [("free.tws", free), ("bandaged.tws", &bandaged)];
    assert_eq!(moves(&run_with(&files, "algs -g free.tws 'X Y' --json")), ["Y X"]);
    let (puzzle, found) = (
        cubesift::Puzzle::parse("", free, false).unwrap(),
        moves(&run_with(&files, "algs -g bandaged.tws 'X Y' --max-length 6 --json")),
    );
    for solution in &found {
        let mut position = puzzle.read_alg("X Y").unwrap().perm();
        for one in puzzle.read_alg(solution).unwrap().moves() {
            position *= &one.perm();
            assert_ne!(position.image(0), 1, "{solution}");
        }
        assert!(position.is_identity());
    }
    assert!(
        !found.is_empty()
            && moves(&run_with(&files, "solve -g bandaged.tws 'X Y' --json"))[0] == found[0]
    );
    let word = run_with(&files, "solve -g bandaged.tws 'X Y' --method minkwitz");
    assert!(word.err.contains("cannot be played"), "{word:?}");
    assert_eq!(run_with(&files, "algs -g bandaged.tws 'X Y' --moves 'X Y'").status, 1);
}

#[test]
fn colours_may_be_any_symbols() {
    let files = [("rings.txt", "l = (1 2 3 4 5 6)\nr = (1 7 8 3 9 10)")];
    let solve =
        |more: &str| run_with(&files, &format!("solve -g rings.txt --input colours --json {more}"));
    for state in ["'A;C;A;C;A;A;B;B;B;B'", "'A, C, A, C, A, A, B, B, B, B'", "ACACAABBBB"] {
        assert_eq!(moves(&solve(&format!("{state} --target 'C A C A A A B B B B'"))), ["l'"]);
    }
    assert_eq!(moves(&solve("ACCAAABBBB --target CACAAABBBB --wildcards 2")), [""]);
    assert_eq!(solve("ACCAAABBBC --target CACAAABBBB").object()["error"]["kind"], "colour-count");
    assert_eq!(solve("ACC --target CACAAABBBB").object()["error"]["kind"], "length");
    assert!(solve("ACCAAABBBB").out.contains("--target"));
}

#[test]
fn users_add_steps_in_a_file() {
    let steps = r#"(steps: {"Square": (mask: "????????? ????????? ????F??F? ?D?DD???? ????LL?LL ?????????", face: "D"), "2gen": (subgroup: "R U")})"#;
    let good = steps.replace("????F??F? ?D?DD????", "???FF?FF? DD?DD????");
    let files = [
        ("mine.ron", &*good),
        ("typo.ron", &steps.replace("R U", "R Q")),
        ("short.ron", &steps.replace("???? ?D", " ?D").replace("LL ?", "LL ")),
    ];
    assert_eq!(
        moves(&run_with(&files, "solve 'L R' --goal square --step-file mine.ron --json")),
        ["L'"]
    );
    assert_eq!(
        moves(&run_with(&files, "solve 'R U F' --goal 2gen --step-file mine.ron --json")),
        ["F'"]
    );
    for name in ["typo.ron", "short.ron"] {
        let run = run_with(&files, &format!("solve R --goal oll --step-file {name}"));
        assert!(run.status != 0 && run.err.contains(&format!("{name}:1")), "{run:?}");
    }
    assert!(run_with(&[], "solve R --goal eo-rl").err.contains("eo:RL"));
}

#[test]
fn a_file_of_steps_in_version_1_is_read() {
    let files = [("steps.ron", &*crate::formats::sample("steps1.ron"))];
    assert_eq!(run_with(&files, "cases epll --step-file steps.ron --json").objects().len(), 4);
    assert_eq!(
        moves(&run_with(&files, "solve F --goal square:U,two-gen --step-file steps.ron --json")),
        ["F'"]
    );
}
