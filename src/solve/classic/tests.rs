use std::fmt::Debug;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::*;
use crate::cube::{Turn, random_turns};
use crate::{Perm, Puzzle};

/// A model must show what the generators of `rubik` do to the facelets, whatever the turns.
fn obeys_the_laws<C: Cube + Debug>() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let solved = C::new(&Perm::identity());
    for length in 0..40 {
        let turns = random_turns(3, length, &mut rng);
        let perm = Puzzle::rubik().read_alg(&Turn::text(&turns)).unwrap().perm();
        let cube = turns.iter().fold(solved, |cube, &turn| cube.turned(turn));
        assert!((0..54).all(|point| usize::from(cube.colour(perm.image(point))) == point / 9));
        assert_eq!(cube, C::new(&perm));
        assert_eq!(cube == solved, length == 0);
        for turn in Turn::all() {
            assert_eq!(cube.turned(turn).turned(turn.inverse()), cube);
        }
    }
}

#[test]
fn every_model_turns_as_the_generators_do() {
    obeys_the_laws::<Nested>();
    obeys_the_laws::<Flat>();
    obeys_the_laws::<Bitboard>();
}

#[test]
fn the_corner_database_has_the_published_depth_counts() {
    let settings = Settings { method: Method::Ida, ..Settings::default() };
    let corners = Classic::new(&settings, &Control::new()).unwrap().corners.unwrap();
    let mut counts = [0; 12];
    (0..88_179_840).for_each(|index| counts[corners.entry(index)] += 1);
    let published =
        [1, 18, 243, 2874, 28000, 205416, 1168516, 5402628, 20776176, 45391616, 15139616, 64736];
    assert_eq!(counts, published);

    let mut rng = ChaCha8Rng::seed_from_u64(9);
    for _ in 0..500 {
        let cube = Flat::new(&CubieCube::random(&mut rng).to_perm());
        let nearest = Turn::all().map(|turn| corners.distance(&cube.turned(turn))).min();
        assert_eq!(nearest.unwrap() + 1, corners.distance(&cube));
    }
}
