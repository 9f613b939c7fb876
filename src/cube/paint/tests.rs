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

/// Where a user who holds `real` and answers truthfully ends, and after how many questions.
fn inquired(painted: &Painted, real: &Painted) -> (Inquiry, usize) {
    let (fault, mut seen) = (painted.state().unwrap_err(), Vec::new());
    loop {
        match painted.inquire(&fault, &seen, false).unwrap() {
            Inquiry::Ask(facelet, _) => {
                assert!(seen.iter().all(|&(asked, _)| asked != facelet), "{painted}");
                seen.push((facelet, real.colours()[facelet].unwrap()));
            }
            end => return (end, seen.len()),
        }
    }
}

fn scrambled(size: usize, moves: usize, rng: &mut ChaCha8Rng) -> Painted {
    let solved = Painted::solved(size).unwrap();
    let turns = (0..moves).map(|_| solved.puzzle().moves().choose(rng).unwrap().1);
    solved.after(&turns.product()).unwrap().afresh()
}

fn swapped(cube: &Painted, a: usize, b: usize) -> Painted {
    let mut swapped = cube.afresh();
    swapped.pattern.colours_mut().swap(a, b);
    swapped
}

#[test]
fn a_truthful_user_ends_with_the_true_cube_after_every_single_swap() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for (size, cubes) in [(2, 20), (3, 5)] {
        let (mut swaps, mut questions) = (0, 0);
        for real in (0..cubes).map(|n| scrambled(size, [0, 2, 99, 99, 99][n % 5], &mut rng)) {
            let pairs = (0..6 * size * size).array_combinations();
            for [a, b] in pairs.filter(|&[a, b]| real.colours()[a] != real.colours()[b]) {
                let (end, asked) = inquired(&swapped(&real, a, b), &real);
                let is_true =
                    matches!(&end, Inquiry::Slip(found) if found.cube.colours() == real.colours());
                assert!(is_true, "{real} with {a} and {b} swapped: {end:?}");
                (swaps, questions) = (swaps + 1, questions + asked);
            }
        }
        println!("size {size}: {questions} questions for {swaps} swaps");
        assert!(questions <= 2 * swaps);
    }
}

#[test]
fn a_piece_that_really_is_wrong_is_told_from_a_slip() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for (size, cycles, words) in [
        (3, "(9,28,21)", "twist the"),
        (2, "(4,13,10)", "twist the"),
        (3, "(8,20)", "put it back flipped"),
        (3, "(8,6)(20,29)", "exchange them"),
        (3, "(9,28,21)(8,20)", "; then"),
    ] {
        let real = scrambled(size, 99, &mut rng).after(&cycles.parse().unwrap()).unwrap();
        let at_once = real.inquire(&real.state().unwrap_err(), &[], true).unwrap();
        for end in [inquired(&real, &real).0, at_once] {
            let Inquiry::Piece(found) = end else { panic!("{cycles}: {end:?}") };
            assert!(found.description.contains(words) && found.cube.state().is_ok(), "{found:?}");
        }
    }
}

#[test]
fn other_slips_end_with_the_true_cube_or_with_no_claim() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let (mut right, mut wrong) = (0, 0);
    for round in 0..120 {
        let real = scrambled(2 + round % 4, 99, &mut rng);
        let mut painted = real.clone();
        for _ in 0..1 + usize::from(round % 8 < 2) {
            let colour = Colour::all().take(7).choose(&mut rng);
            painted.paint(rng.random_range(0..real.colours().len()), colour).unwrap();
        }
        match painted.state().is_err().then(|| inquired(&painted, &real).0) {
            Some(Inquiry::Slip(found)) if found.cube.colours() == real.colours() => right += 1,
            Some(Inquiry::Slip(_) | Inquiry::Piece(_)) => wrong += 1,
            _ => {}
        }
    }
    assert!(right > 95 && wrong == 0, "{right} right, {wrong} wrong");
}
