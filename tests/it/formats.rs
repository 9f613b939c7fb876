//! A sample of each stored format. Users keep such files, so a sample may be added but never changed.

use std::fs;

use cubesift::{Control, Puzzle};
use itertools::Itertools;
use serde_json::json;

use crate::program::{command, cubesift, data, finish};

/// The same puzzle in each format of generator files.
pub const GENERATOR_FILES: [&str; 15] = [
    "version1.ron",
    "lines.txt",
    "columns.csv",
    "gap-session.txt",
    "gap-print.g",
    "sage.txt",
    "sympy.txt",
    "mathematica.txt",
    "kpuzzle.json",
    "magma.m",
    "magma-session.txt",
    "sage-session.txt",
    "meataxe.txt",
    "puzzle-geometry.gap",
    "ksolve.tws",
];

pub fn sample(name: &str) -> String {
    fs::read_to_string(data("formats").join(name)).unwrap()
}

fn load(name: &str) -> Puzzle {
    Puzzle::load(&data("formats").join(name), false).unwrap()
}

#[test]
fn every_format_gives_the_same_generators() {
    let expected = ["U", "R"].map(|name| Puzzle::pocket().named_move(name).unwrap().clone());
    for name in GENERATOR_FILES {
        let group = load(name).group().clone();
        assert_eq!(group.order(&Control::new()).unwrap(), 29_160u32.into(), "{name}");
        let has_pieces = matches!(name, "kpuzzle.json" | "ksolve.tws");
        assert!(group.generators() == expected || has_pieces, "{name}");
    }
    assert_eq!(load("ksolve.tws").group().generators(), load("kpuzzle.json").group().generators());
}

#[test]
fn each_field_of_version_1_keeps_its_meaning() {
    let puzzle = load("version1.ron");
    assert_eq!((puzzle.name(), puzzle.group().degree()), ("two faces", 24));
    assert_eq!(puzzle.cube_size(), Some(2));
    assert_eq!(puzzle.moves().map(|(name, _)| name).join(" "), "U R Sexy");
    assert!(puzzle.read_alg("Sexy T R T' R'").unwrap().perm().is_identity());
}

#[test]
fn derived_moves_are_read_as_cubing_js_reads_them() {
    // `RU2` is twice the move RU, which is defined after it, and not R and U2.
    let puzzle = load("kpuzzle.json");
    assert_eq!(puzzle.named_move("Twice"), Some(&puzzle.read_alg("[R, U]2").unwrap().perm()));
    assert_eq!(puzzle.notes(), [""; 0]);
}

#[test]
fn a_later_ron_file_is_refused() {
    let later = sample("version1.ron").replace("version: 1", "version: 2");
    let changed = later.replace("Cube(2)", "Ball(2)");
    for text in [later, changed, "(\n  shapes: [],\n  version: 2,\n)".to_owned()] {
        let error = Puzzle::parse("", &text, false).unwrap_err();
        assert_eq!(error.message(), "this file has version 2, and the newest known is 1");
    }
}

#[test]
fn a_script_keeps_its_answers() {
    let run = cubesift(&["run", "--json", data("formats/script.txt").to_str().unwrap()]);
    let values = run.objects().into_iter().map(|object| object["value"].clone()).collect_vec();
    let expected = json!([
        "6",
        true,
        true,
        "(1,2,4,3)",
        "2",
        "(1,4)(2,3)",
        "(1,4,3)",
        "78",
        false,
        [["4"], "text", "R U'"]
    ]);
    assert_eq!(json!(values), expected);
}

#[test]
#[cfg(target_endian = "little")]
fn a_table_is_read_and_a_later_one_is_refused() {
    let verdict = |bytes: &[u8]| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("sample.cubesift-table"), bytes).unwrap();
        let mut verify = command(&["tables", "verify", "--json"]);
        finish(verify.env("CUBESIFT_CACHE", folder.path()), b"").object()
    };
    let intact = verdict(&fs::read(data("formats/sample.cubesift-table")).unwrap());
    assert_eq!(intact["state"], "intact");
    assert_eq!(intact["parameters"], "layout 1, each place modulo 251");
    let later = verdict(&[&b"cubesift table\nformat 2\n"[..], &[7; 5000]].concat());
    assert!(later["state"].as_str().unwrap().ends_with("is from another version of cubesift"));
}
