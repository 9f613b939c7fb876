//! Lists of algorithms, goals, metrics and cases.

mod brute_force;
mod files;

use std::collections::BTreeMap;

use cubesift::{Control, GoalReader, Perm, Puzzle, solve::Cases};
use itertools::Itertools;
use serde_json::Value;

use crate::program::{cubesift, data, piped};

const SCRAMBLE: &str = "R' U' F D2 L2 F R2 U2 R2 B D2 L B2 D' B2 L' R' B D2 B U2 L U2 R' U' F";
const T_PERM: &str = "R U R' U' R' F R2 U' R' U' R U R' F'";

fn objects(arguments: &[&str]) -> Vec<Value> {
    let run = cubesift(&[arguments, &["--json"]].concat());
    assert_eq!(run.status, 0, "{run:?}");
    run.objects()
}

fn perm(moves: &str) -> Perm {
    Puzzle::rubik().read_alg(moves).unwrap().perm()
}

fn text<'a>(object: &'a Value, field: &str) -> &'a str {
    object[field].as_str().unwrap()
}

fn counts(objects: &[Value]) -> String {
    let lengths = objects.iter().map(|object| object["length"].as_u64().unwrap());
    lengths.dedup_with_count().map(|(count, length)| format!("{length}:{count}")).join(" ")
}

#[test]
fn the_counts_are_those_of_twsearch() {
    for row in std::fs::read_to_string(data("alg-counts.tsv")).unwrap().lines().skip(1) {
        let (state, moves, most, expected) = row.split('\t').collect_tuple().unwrap();
        let found = objects(&["algs", state, "--moves", moves, "--max-length", most]);
        assert_eq!(counts(&found), expected);
        assert!(found.iter().all(|one| (perm(state) * perm(text(one, "moves"))).is_identity()));
        assert!(found.iter().map(|one| text(one, "moves")).all_unique());
    }
}

#[test]
fn little_memory_and_one_thread_give_the_same_list() {
    let list = |more: &[&str]| {
        let found =
            objects(&[&["algs", T_PERM, "--moves", "R U F", "--max-length", "14"], more].concat());
        found.iter().map(|one| text(one, "moves").to_owned()).sorted().collect_vec()
    };
    assert_eq!(list(&["--memory", "100K", "--threads", "1"]), list(&["--threads", "3"]));
}

#[test]
fn the_cross_is_what_the_cross_solver_finds() {
    let stickers = std::fs::read_to_string(data("random1000.facelets")).unwrap();
    for cube in stickers.lines().take(20) {
        let state: cubesift::State = cube.parse().unwrap();
        for face in ["D", "F"] {
            let known =
                cubesift::solve::cross::shortest(&state.cube().unwrap(), face.parse().unwrap())
                    .unwrap();
            let found = objects(&["algs", cube, "--goal", &format!("cross:{face}")]);
            assert_eq!(counts(&found), format!("{}:{}", known[0].len(), known.len()));
        }
    }
}

#[test]
fn the_sets_have_their_published_sizes() {
    let reader = GoalReader::new(Puzzle::rubik());
    for (step, count) in [
        ("pll", 21),
        ("oll", 57),
        ("coll", 42),
        ("cmll", 42),
        ("zbll", 493),
        ("eoll", 3),
        ("f2l", 41),
    ] {
        let cases =
            Cases::new(Puzzle::rubik(), &reader.read(step).unwrap()[0], &Control::new()).unwrap();
        assert_eq!(cases.states.len(), count, "{step}");
    }
}

#[test]
fn a_sheet_solves_each_case_as_it_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let [html, csv] =
        ["a.html", "a.csv"].map(|name| folder.path().join(name).display().to_string());
    let cases = objects(&["cases", "oll", "--html", &html, "--csv", &csv]);
    // The published lengths of the shortest OLLs go from 6 to 12.
    let lengths: BTreeMap<_, _> =
        cases.iter().map(|case| case["length"].as_u64().unwrap()).counts().into_iter().collect();
    assert_eq!((lengths.keys().next(), lengths.keys().last()), (Some(&6), Some(&12)));
    for case in &cases {
        let read =
            cubesift::cube::Stickers::of(&perm(text(case, "moves")).inverse(), 3).to_string();
        let drawn = text(case, "state").replace(' ', "");
        assert!(
            drawn.chars().zip(read.chars()).all(|(drawn, read)| drawn == '?' || drawn == read),
            "{case}"
        );
    }
    let again = objects(&["solve", text(&cases[20], "state"), "--auf"]);
    assert_eq!(again[0]["length"], cases[20]["length"]);
    assert_eq!(std::fs::read_to_string(html).unwrap().matches("<svg").count(), 57);
    assert_eq!(csv::Reader::from_path(csv).unwrap().records().count(), 57);
    let two_generators = cubesift(&["cases", "pll", "--moves", "R U", "--json"]);
    assert_eq!(two_generators.objects().iter().filter(|case| case["error"].is_null()).count(), 4);
}

#[test]
fn a_chain_reaches_each_goal_in_turn() {
    let control = Control::new();
    let found = objects(&["solve", SCRAMBLE, "--goal", "eo, dr, htr, solved"]);
    let mut position = perm(SCRAMBLE);
    for (stage, name) in
        found[0]["stages"].as_array().unwrap().iter().zip(["edges-oriented", "domino", "squares"])
    {
        position *= &perm(text(stage, "moves"));
        let puzzle = cubesift::puzzle::catalogue::find(name).unwrap().unwrap();
        assert!(puzzle.group().contains(&position, &control).unwrap(), "{name}");
    }
    let switched =
        objects(&["solve", SCRAMBLE, "--goal", "eo:any,dr:any,htr,solved", "--inverse", "-n", "3"]);
    assert_eq!(switched.len(), 3);
    assert!(
        found
            .iter()
            .chain(&switched)
            .all(|one| (perm(SCRAMBLE) * perm(text(one, "moves"))).is_identity())
    );
}

#[test]
fn moves_on_the_inverse_read_back_under_niss() {
    let found = objects(&["algs", SCRAMBLE, "--goal", "eo:any", "--inverse", "--max-length", "4"]);
    assert!(found.iter().any(|one| one["stages"][0]["inverse"] == true));
    for one in &found {
        let is_inverse = one["stages"][0]["inverse"] == true;
        assert_eq!(
            [one["letters"] == Value::Array(Vec::new()), one["premoves"].is_string()],
            [is_inverse; 2]
        );
        let (state, goal) =
            (format!("{SCRAMBLE} {}", text(one, "moves")), text(&one["stages"][0], "title"));
        assert_eq!(objects(&["solve", "--niss", &state, "--goal", goal])[0]["length"], 0, "{one}");
    }
}

#[test]
fn an_unknown_sticker_does_not_count_as_the_colour_that_a_step_wants() {
    let sune = "?U?UUUUU? ??URRRRRR ??UFFFFFF DDDDDDDDD ???LLLLLL ??UBBBBBB";
    for (goal, length) in [("solved", 7), ("oll", 7), ("eoll", 0), ("f2l", 0)] {
        assert_eq!(
            objects(&["solve", sune, "--goal", goal, "--auf"])[0]["length"],
            length,
            "{goal}"
        );
    }
    assert_eq!(cubesift(&["solve", sune, "--goal", "coll"]).status, 1);
}

#[test]
fn rotations_change_the_grip_and_slices_need_not() {
    for (state, goal, moves, length) in [
        ("x2", "cmll", "R L U", 0),
        ("x M U", "second-block", "R L U", 0),
        ("x2 R U R' U R U2 R'", "cmll", "R U", 7),
        ("r U R' U'", "f2l", "r U R", 4),
        ("y M' U", "oll", "M U", 2),
        ("Rw", "cross", "R L U D", 1),
    ] {
        assert_eq!(
            objects(&["solve", state, "--goal", goal, "--moves", moves])[0]["length"],
            length,
            "{state}"
        );
    }
}

#[test]
fn further_metrics_end_in_any_grip() {
    for (puzzle, state, metric, length) in [
        ("rubik", "R L'", "slice", 1),
        ("rubik", "R2 L2 U2 D2 F2 B2", "slice", 3),
        ("rubik", "M2 U M U2 M' U M2", "slice", 7),
        ("rubik", "R L U2 D F", "axial", 3),
        ("rubik", "Rw U Fw'", "block", 3),
        ("cube4", "Rw U 2R F2", "block", 5),
        ("cube4", "3Rw U Lw", "block", 3),
        ("cube5", "Rw U2 3Fw", "block", 3),
        ("cube17", "R 8Uw", "block", 2),
        ("cube4", "Rw 2U", "slice", 3),
    ] {
        let found =
            objects(&["solve", "-g", puzzle, state, "--metric", metric, "--method", "optimal"]);
        assert_eq!(found[0]["length"], length, "{state}");
        let both = format!("{state} {}", text(&found[0], "moves"));
        assert_eq!(
            objects(&["solve", "-g", puzzle, &both, "--metric", metric])[0]["length"],
            0,
            "{both}"
        );
    }
    for metric in ["slice", "axial", "block"] {
        let found = objects(&["solve", SCRAMBLE, "--metric", metric]);
        assert!(found[0]["length"].as_u64().unwrap() <= 20 && found[0]["optimal"] == false);
        let both = format!("{SCRAMBLE} {}", text(&found[0], "moves"));
        assert_eq!(objects(&["solve", &both])[0]["length"], 0);
    }
}

#[test]
fn what_cannot_be_reached_is_refused_with_the_reason() {
    for (arguments, reason) in [
        (&["F", "--moves", "R U"][..], "touches"),
        (&[T_PERM, "--moves", "R U"], "sifting"),
        (&["(UF FU) (UR RU)", "--moves", "R U"], "can never take it there"),
        (&["F", "--moves", "R U L D", "--goal", "eo"], "among themselves"),
        (&["U", "--moves", "U2 R2", "--goal", "htr"], "no sequence of <U2, R2> can reach htr"),
        (&["UUUUUUUUF URRRRRRRR FFRFFFFFF DDDDDDDDD LLLLLLLLL ?BBBBBBBB"], "no sequence"),
    ] {
        let run = cubesift(&[&["algs"], arguments].concat());
        assert!(run.status == 1 && run.err.contains(reason), "{run:?}");
    }
}

#[test]
fn a_limit_gives_what_was_found_and_how_far_that_is_complete() {
    let run = cubesift(&["algs", T_PERM, "--max-length", "20", "--time", "1500", "--json"]);
    let (found, last) = (run.objects(), run.objects().pop().unwrap());
    assert_eq!((run.status, text(&last["error"], "kind")), (3, "limit"));
    let complete = last["complete_to"].as_u64().unwrap();
    let known = [(11, 20), (12, 20), (13, 164), (14, 340)]
        .into_iter()
        .filter(|&(length, _)| length <= complete);
    for (length, count) in known {
        assert_eq!(found.iter().filter(|one| one["length"] == length).count(), count);
    }
    let short = cubesift(&[
        "solve",
        T_PERM,
        "--moves",
        "R U F",
        "--method",
        "optimal",
        "--max-length",
        "9",
        "--json",
    ]);
    assert_eq!((short.status, &short.object()["lower_bound"]), (3, &10.into()));
    let finite = cubesift(&["algs", "R2 U2", "--moves", "R2 U2", "--count", "10"]);
    assert!(finite.out.lines().count() == 2 && finite.err.contains("no others"), "{finite:?}");
}

#[test]
fn commutators_solve_their_cycles_in_as_few_moves_as_any_sequence() {
    let (engine, control) = (cubesift::Engine::new(), Control::new());
    for cycle in [
        "(UFR UBL RDF)",
        "(UFR UBR UBL)",
        "(UFR DFL DBR)",
        "(UFR UBL DFR)",
        "(UFR BUL DLF)",
        "(UFR LUF BUR)",
        "(UF UB DF)",
        "(UF UR UL)",
        "(UF FR DB)",
        "(UF RU LD)",
    ] {
        let mut request = cubesift::Request::new(cycle.parse().unwrap());
        request.metric = cubesift::Metric::Slice;
        let found = engine.commutators(&request, &control).unwrap();
        for one in &found {
            assert_eq!(
                [&one.alg, &one.moves].map(|alg| alg.perm().inverse()),
                [0, 1].map(|_| request.state.perm.clone())
            );
            assert!(one.reason.contains("That cycles") && one.alg.to_string().starts_with('['));
        }
        // Corners gain nothing by slices, and are quicker to search without.
        request.metric =
            if cycle.len() > 10 { cubesift::Metric::Half } else { cubesift::Metric::Slice };
        request.method = Some(cubesift::solve::Method::Optimal);
        assert_eq!(
            found[0].length,
            engine.solve(&request, &control).unwrap().best().length,
            "{cycle}"
        );
    }
    assert_eq!(cubesift(&["algs", "R", "--commutators"]).status, 2);
}

#[test]
fn routes_are_as_short_as_breadth_first_search_makes_them() {
    let program = "g = B U' R F2 D L' U B' R2 D' F L U2 R' B D2 F' U L2 B; w = D B R U' F' R B2 D L2 R2 D R'
        G1 = <U, D, R, L, F2, B2>; G2 = <U, D, R2, L2, F2, B2>; G3 = <U2, D2, R2, L2, F2, B2>
        list(len(route(g, rubik, G1, \"half\")), len(route(g, rubik, G2, \"half\")), len(route(g w, G2, G3, \"half\")))
        c = ({cycle}); route(c^2400, <c>, <>)";
    let run = cubesift(&["eval", &program.replace("{cycle}", &(1..=5000).join(","))]);
    assert_eq!(run.out, "list(5, 10, 9)\nc^-2400\n", "{run:?}");
}

#[test]
fn a_batch_labels_each_solution_and_the_language_agrees() {
    let run = piped(&["algs", "--goal", "eo", "--batch", "-", "--json"], "R U F\nB\n");
    assert_eq!(
        run.objects().iter().map(|one| text(one, "input")).collect_vec(),
        ["R U F", "R U F", "B", "B"]
    );
    let program = "len(algs(R U' R U R U R U' R' U' R2, 15, <R, U>)); length(solve(F R U R' U' F', \"oll\")); \
                   len(algs(R U F, rubik, <R, U>)); solve(R L', \"slice optimal\")";
    assert_eq!(cubesift(&["eval", program]).out, "20\n6\n1\nM'\n1 move\n");
}
