//! Diagnoses and their repairs.

use cubesift::StateReader;
use cubesift::cube::{CubieCube, Diagnosis, Stickers};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{SAMPLE, checked};
use crate::notation::rows;
use crate::program::cubesift;

fn diagnosis(text: &str) -> Diagnosis {
    *StateReader::new(None).read(text).unwrap_err().diagnosis.unwrap()
}

#[test]
fn every_proposed_repair_makes_a_solvable_cube() {
    for row in rows("states.tsv").iter().filter(|row| row[1].starts_with(char::is_lowercase)) {
        let repairs = diagnosis(&row[0]).repairs;
        assert!(!repairs.is_empty() || matches!(row[0].len(), 48 | 96), "{row:?}");
        for repair in repairs {
            assert!(StateReader::new(None).read(&repair.stickers).is_ok(), "{row:?} {repair:?}");
        }
    }
}

#[test]
fn the_likeliest_repair_names_the_mistake() {
    let mistakes = [
        (
            "WOYOWRORWBGRWRBYBRWBRGGRYRBOYROYWOGWOWGWOOBYGYYGGBYBBG",
            "the back face was read upside down",
        ),
        (
            "W0YOWRORWBGRWRBYBRWBRGGRYRBOYROYWOGWOWGWOOBYGGBBYBGGYY",
            "`0` at U2 (up face, top middle) should be `O`",
        ),
        ("WOYOWRORWBGRWRBYBRWBRGGRYRBOYROYWOGWOWGWOOBYGGBBYBGGY", "one `Y` is missing at B8"),
        (
            "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB",
            "the UFR corner is twisted: turn it anticlockwise",
        ),
        ("UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB", "the UF edge is flipped"),
        (
            "UUUUUUUUUFRRRRRRRRRFLFFFFFFDDDDDDDDDLLFLLLLLLBBBBBBBBB",
            "the corners UFR and UFL are exchanged",
        ),
        (
            "UUUUUUUFFURRRRRRRRFURFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB",
            "anticlockwise, and the UF edge is flipped",
        ),
        (
            "WWWWWWWWWRYRRRRRRRGGGGGGGGGYRYYYYYYYOOOOOOOOOBBBBBBBBB",
            "`Y` at R2 (right face, top middle) and `R` at D2",
        ),
        (
            "UUUUBUUUURRRRRRRRRFFFFUFFFFDDDDFDDDDLLLLLLLLLBBBBDBBBB",
            "the centre caps U F D B are misplaced",
        ),
        ("UUURRRRRFFFFDDDDLLLLBBBB", "`R` at U4 (up face, bottom right) should be `U`"),
    ];
    for (text, mistake) in mistakes {
        let best = &diagnosis(text).repairs[0];
        assert!(best.description.contains(mistake), "{text}: {best:?}");
    }
}

#[test]
fn the_true_repair_of_a_swap_is_usually_among_the_first_three() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let (mut tried, mut found) = (0, 0);
    while tried < 500 {
        let truth = Stickers::of(&CubieCube::random(&mut rng).to_perm(), 3).to_string();
        let mut typed = truth.clone().into_bytes();
        typed.swap(rng.random_range(0..54), rng.random_range(0..54));
        if typed != truth.as_bytes() {
            let repairs = diagnosis(str::from_utf8(&typed).unwrap()).repairs;
            tried += 1;
            found +=
                repairs.iter().take(3).filter(|r| r.stickers.replace(' ', "") == truth).count();
        }
    }
    assert!(found * 100 >= tried * 85, "{found} of {tried}");
}

#[test]
fn a_fault_is_told_in_words_and_on_a_net() {
    let run = cubesift(&["check", "WWWWWWWWWRYRRRRRRRGGGGGGGGGYRYYYYYYYOOOOOOOOOBBBBBBBBB"]);
    for part in
        ["the UR edge (U6 R2) shows `W Y`", " W  W [W]", "turns move whole pieces", "were swapped"]
    {
        assert!(run.err.contains(part), "{}", run.err);
    }
    assert_eq!((run.status, &*run.out), (1, ""));
    let short_face = format!(
        "U: {} R: {} F: {} D: {} L: {} B: {}",
        &SAMPLE[..8],
        &SAMPLE[8..18],
        &SAMPLE[18..27],
        &SAMPLE[27..36],
        &SAMPLE[36..45],
        &SAMPLE[45..]
    );
    assert_eq!(checked(&short_face), "length");
}
