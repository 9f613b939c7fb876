//! Hostile sizes, given to the program under a cap on its memory and its time.
#![cfg(target_os = "linux")]

use itertools::Itertools;

use crate::program::{Run, capped, finish};

/// 1.5 GB of address space, 20 s of processor time, and the stack of an ordinary thread.
const CAPS: &str = "ulimit -v 1500000; ulimit -t 20; ulimit -s 2048";

/// Runs the program with `input` on standard input, which it can also read as the file `self`.
fn run(arguments: &str, input: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("self"), input).unwrap();
    let arguments = arguments.split(' ').chain(["--json", "--threads", "1"]).collect_vec();
    finish(capped(CAPS, &arguments).current_dir(&folder), input.as_bytes())
}

#[track_caller]
fn refused(arguments: &str, input: &str, limit: &str) {
    let run = run(arguments, input);
    let error = run.objects().pop().unwrap_or_default()["error"].take();
    let message = error["message"].as_str().unwrap_or_default();
    let is_clear = message.contains(limit) && message.len() < 200;
    assert!(run.status == 3 && is_clear, "{arguments} {input:.60}: {} {message:.200}", run.status);
}

#[track_caller]
fn answered(arguments: &str, input: &str) {
    let Run { status, out, err } = run(arguments, input);
    assert_eq!(status, 0, "{arguments} {input:.60}: {out:.200} {err:.200}");
}

fn nested(open: &str, inside: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + inside + &close.repeat(depth)
}

const MOVES: &str = "apply --batch -";
const CYCLES: &str = "apply --input cycles --batch -";
const FILE: &str = "order ./self";
const SCRIPT: &str = "run -";

#[test]
fn moves_and_cycles_past_a_limit_are_refused() {
    refused("perm (1,5000000000)", "", "1000000 points");
    refused("perm (1,2)^99999999999999999999", "", "9,223,372,036,854,775,807");
    refused(MOVES, "R99999999999999999999", "9,223,372,036,854,775,807");
    refused(MOVES, "R^9999999999^9999999999", "9,223,372,036,854,775,807");
    for open in ["(", "[", "[R:"] {
        refused(MOVES, &open.repeat(100_000), "limit of 100");
    }
    refused(MOVES, &format!("[{}R]", "R:".repeat(100_000)), "limit of 100");
    refused(CYCLES, &"(".repeat(100_000), "limit of 100");
    refused(MOVES, &"R'".repeat(1_000_001), "1,000,000 moves");
    refused("apply --steps ((RU)9999)9999", "", "1,000,000 moves");
    refused("apply -g cyclic(1000000) --batch -", &"(a)".repeat(1000), "moves on this puzzle");
    refused("scramble --length 1000001", "", "1,000,000 moves");
    refused("solve --count 100001 R", "", "100,000 solutions");
}

#[test]
fn files_past_a_limit_are_refused() {
    refused("order /dev/zero", "", "64 MiB");
    refused("run /dev/zero", "", "64 MiB");
    refused("order cube34", "", "cube33");
    refused(FILE, &"(1,2)\n".repeat(10_001), "10,000 generators");
    refused(FILE, "(layout: Cube(99999999999), generators: {})", "1,000,000 points");
    let lists = (0..1000).map(|n| format!("g{n} := Group(all);\n")).join("");
    refused(FILE, &format!("all := [{}()];\n{lists}", "(),".repeat(9000)), "134,217,728");
    let derived = (0..200).map(|n| format!(r#""d{n}": "X""#)).join(",");
    let orbit = r#"{"orbitName": "A", "numPieces": 1000000, "numOrientations": 1}"#;
    let moves = r#""moves": {"X": {}}"#;
    let kpuzzle = format!(r#"{{"orbits": [{orbit}], {moves}, "derivedMoves": {{{derived}}}}}"#);
    refused(FILE, &kpuzzle, "134,217,728");
    let stickers = format!("check -g ./self {}", "URFDLB".repeat(34 * 34));
    refused(&stickers, "(layout: Cube(34), generators: {})", "33 layers");
}

#[test]
fn programs_past_a_limit_are_refused() {
    for (program, limit) in [
        ("sym(1000001)", "1,000,000 points"),
        ("order(sym(300000))", "4,194,304 bits"),
        ("2^(2^(2^(2^(2^2))))", "1,048,576 bits"),
        ("(10^9)!", "1,048,576 bits"),
        (r#"run("self")"#, "8 scripts"),
        ("elements(sym(3000))", "about 10^9130 elements"),
        ("cosets(rubik, <U>)", "1,000,000"),
        ("growth(rubik)", "500,000,000"),
        ("cayley_graph(sym(6))", "200"),
        ("cayley_table(sym(5))", "52"),
        ("wreath_product(sym(1001), sym(1000))", "1,000,000 points"),
        ("elements(sym(7))^(1,1000000)", "134,217,728"),
        ("group(elements(sym(7)))^(1,1000000)", "134,217,728"),
    ] {
        refused(SCRIPT, program, limit);
    }
    refused(SCRIPT, &nested("(", "R", ")", 101), "100 brackets");
    refused(SCRIPT, &format!("a = 1\n{}", "a = list(a)\n".repeat(101)), "100 lists");
    refused(SCRIPT, &format!("a = 1\n{}", "a = list(a, a)\n".repeat(99)), "134,217,728");
    refused(SCRIPT, &format!("a = (1,1000000); <a{}>", ",a".repeat(9000)), "134,217,728");
    let doublings = "G = direct_product(G, G)\n".repeat(19);
    refused(SCRIPT, &format!("G = <{}(1,2)>\n{doublings}", "(),".repeat(700)), "10,000 generators");
}

#[test]
fn large_input_within_the_limits_is_answered() {
    answered(MOVES, &nested("(", "R U", ")9223372036854775807", 100));
    answered(MOVES, &nested("[", "R", ", U]", 100));
    answered("apply --steps --batch -", &nested("[", "()", ": ()]", 99));
    answered(CYCLES, &format!("(1,2){}", "*(2,3)^-1".repeat(100_000)));
    answered(CYCLES, &nested("(", "(1,2,3)", ")^9223372036854775807", 99));
    answered(SCRIPT, "is_solvable(sym(30000)); is_nilpotent(alt(30000))");
    answered(SCRIPT, &nested("inverse(", "R U", ")^1000", 100));
    answered(SCRIPT, &format!("1{}", "+1".repeat(100_000)));
    answered(SCRIPT, &format!("order(R{})", " U'".repeat(100_000)));
    answered(SCRIPT, "(R U)^(10^100000); order(sym(1000)) % 7");
}

#[test]
fn a_refusal_of_memory_is_a_limit_too() {
    let copies = (0..100).map(|n| format!("a{n} = (1,1000000)")).join(";");
    let run = finish(&mut capped("ulimit -v 200000", &["eval", "--json", &copies]), b"");
    assert_eq!((run.status, &run.object()["error"]["kind"]), (3, &"limit".into()));
}
