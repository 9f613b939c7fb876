use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn a_cube_keeps_its_permutation_through_any_moves_and_through_its_text() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for size in [2, 3] {
        let (mut cube, mut product) = (Painted::solved(size).unwrap(), Perm::identity());
        for _ in 0..300 {
            let (_, perm) = cube.puzzle().moves().choose(&mut rng).unwrap();
            product = &product * perm;
            cube = cube.after(perm).unwrap().to_string().parse().unwrap();
            let (state, afresh) = (cube.state().unwrap(), cube.afresh().state().unwrap());
            assert_eq!(state.held, product);
            assert_eq!(afresh.held, state.perm);
        }
    }
}

#[test]
fn typed_colours_are_kept_and_other_symbols_get_the_usual_ones() {
    let spelt = |faces: &str| faces.chars().map(|c| c.to_string().repeat(9)).join("");
    let read = |faces| Painted::typed(&spelt(faces)).unwrap().unwrap().0.to_string();
    assert_eq!(read("wrgboy"), spelt("WRGBOY"));
    assert_eq!(read("KRGYPB"), spelt("KRGYPB"));
    assert_eq!(read("FURBDL"), spelt("GWRBYO"));
    assert_eq!(read("012345"), spelt("WRGYOB"));
    assert!(Painted::typed("R U R' U'").is_none());
}

#[test]
fn any_painting_is_a_state_or_has_a_fault_whose_repairs_work() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let (colours, mut repaired) = (Colour::all().collect_vec(), 0);
    for round in 0..200 {
        let mut cube = Painted::solved(2 + round % 2).unwrap();
        let choice = &colours[..rng.random_range(1..=colours.len())];
        for _ in 0..[1, 2, 3, 300][round / 2 % 4] {
            let facelet = rng.random_range(0..cube.colours().len());
            cube.paint(facelet, choice.choose(&mut rng).copied()).unwrap();
        }
        cube = cube.after(cube.puzzle().named_move("x").unwrap()).unwrap();
        for repair in cube.state().err().into_iter().flat_map(|f| f.diagnosis.unwrap().repairs) {
            assert!(Painted::mended(&repair).unwrap().state().is_ok(), "{cube}");
            repaired += 1;
        }
    }
    assert!(repaired > 50);
}

#[test]
fn mangled_text_never_panics() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut cubes = 0;
    for round in 0..400 {
        let mut text = format!("{}-GRYBOW", Painted::solved(2 + round % 2).unwrap());
        text.truncate(text.len() - round / 2 % 2 * 7);
        let mut text = text.chars().collect_vec();
        for _ in 0..rng.random_range(0..3) {
            let place = rng.random_range(0..text.len());
            text[place] = "WRK_-é 0".chars().choose(&mut rng).unwrap();
        }
        let text = String::from_iter(text);
        let typed = Painted::typed(&text).and_then(Result::ok).map(|(cube, _)| cube);
        cubes += text.parse().into_iter().chain(typed).filter(|c| c.state().is_ok()).count();
    }
    assert!(cubes > 50);
}
