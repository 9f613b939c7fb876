//! Nets, in the terminal and as SVG.

use cubesift::StateReader;
use cubesift::render::Net;

use super::{SAMPLE, SOLVED, checked, in_symbols};
use crate::program::cubesift;

#[test]
fn a_drawn_net_reads_back() {
    let drawn = cubesift(&["apply", "F R2 D' B U2 L F' D R B2 U' L2 D2 F U R'"]).out;
    assert_eq!(checked(drawn.split("\n\n").next().unwrap()), SAMPLE);
}

#[test]
fn numbers_travel_with_their_stickers() {
    let drawn = cubesift(&["apply", "--numbers", "U"]).out;
    assert_eq!(drawn.split_whitespace().take(3).collect::<Vec<_>>(), ["7U", "4U", "1U"]);
}

#[test]
fn steps_mark_the_stickers_that_moved() {
    let text = cubesift(&["solve", "--steps", "U2 R'"]).out;
    assert!(text.contains("1. R") && text.contains("2. U2"));
    assert_eq!(text.matches('[').count(), 2 * 20);
    assert!(text.lines().all(|line| line.len() <= 80));
}

#[test]
fn an_svg_has_every_sticker_and_keeps_symbols_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cube.svg");
    assert_eq!(
        cubesift(&["apply", "-g", "cube4", "Rw", "--svg", path.to_str().unwrap()]).status,
        0
    );
    assert_eq!(std::fs::read_to_string(path).unwrap().matches("<text").count(), 96);

    let typed = in_symbols(&SOLVED.replacen('U', "R", 1), ["<", "&", ">", "a", "b", "c"]).concat();
    let diagnosis = StateReader::new(None).read(&typed).unwrap_err().diagnosis.unwrap();
    let svg = Net::of_diagnosis(&diagnosis).unwrap().to_svg();
    assert_eq!((svg.matches(">&lt;<").count(), svg.matches(">&amp;<").count()), (8, 10));
}
