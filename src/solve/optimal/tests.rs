use std::collections::{HashMap, HashSet};

use itertools::{Itertools, iproduct};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::coordinate::{Coordinates, ROWS};
use super::packed::{PackedCube, TurnTable};
use super::table::{Subtable, is_far};
use super::*;
use crate::cube::Turn;
use crate::cube::symmetry::{AXIAL, Symmetry};
use crate::perm::simd::Scalar;

/// What a table knows of a cube along the U-D axis, read straight from the pieces.
fn known(cube: &CubieCube, resolution: Resolution) -> Vec<u8> {
    let corners = (0..8).map(|place| cube.corners[place] / 4 * 3 + cube.twists[place]);
    let edges = |exchange: &[u8; 4]| {
        let edge = |(edge, flip): (u8, u8)| match edge {
            0..8 => u8::from(resolution.layers) * (edge / 4),
            _ => 2 + flip + 2 * exchange[usize::from(edge - 8)],
        };
        cube.edges.into_iter().zip(cube.flips).map(edge).collect_vec()
    };
    let exchanges = (0..=255u8).map(|digits| [0, 2, 4, 6].map(|shift| digits >> shift & 3));
    let overlooked = exchanges.filter(|e| e.iter().map(|n| 1 << n).fold(0, |a, b| a | b) == 15);
    let least =
        overlooked.filter(|exchange| resolution.overlooks(exchange)).map(|e| edges(&e)).min();
    corners.chain(least.unwrap()).collect()
}

#[test]
fn packed_views_follow_the_cube() {
    let (turns, mut cube) = (TurnTable::new(), CubieCube::SOLVED);
    let (mut views, mut rng) = (PackedCube::views(&cube), ChaCha8Rng::seed_from_u64(5));
    for _ in 0..200 {
        let turn = rng.random_range(0..Turn::COUNT);
        cube = cube.after(&[Turn::from_index(turn)]);
        views = turns.after(Scalar, &views, turn);
        assert_eq!(views, PackedCube::views(&cube));
        assert_eq!([views[0].cube(), views[3].cube()], [cube, cube.inverse()]);
    }
}

#[test]
fn a_column_tells_just_what_the_table_should_know() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for resolution in RESOLUTIONS {
        let coordinates = Coordinates::new(resolution);
        assert_eq!(coordinates.representatives.len(), ROWS);
        let (mut places, mut meanings) = (HashMap::new(), HashSet::new());
        for _ in 0..3000 {
            let cube = CubieCube::random(&mut rng);
            let row = coordinates.row(&cube);
            let reduced = Symmetry::axial()[row as usize % AXIAL].cube(&cube);
            let place = coordinates.column_of(&cube, row);
            assert_eq!(place, coordinates.column_of(&reduced, 0));
            assert!(place.0 < resolution.columns());
            let meaning = known(&reduced, resolution).split_off(8);
            assert_eq!(places.entry(place).or_insert(meaning.clone()), &meaning);
            meanings.insert(meaning);
        }
        assert_eq!(places.len(), meanings.len());
    }
}

/// A table must hold every cube within its radius. Brute force lists the classes within four
/// turns, and random walks go on from them to the radius and beyond.
fn check_table(resolution: Resolution) {
    let table = PruneTable::obtain(resolution, None, 2, &Control::new()).unwrap();
    let far = |subtable: &Subtable, cube: &CubieCube| {
        let row = table.coordinates.row(cube);
        is_far(&table.words, table.locate(Scalar, subtable, PackedCube::of(cube).edges, row))
    };
    let mut seen = HashSet::from([known(&CubieCube::SOLVED, resolution)]);
    let mut layer = vec![CubieCube::SOLVED];
    for _ in 0..4 {
        let next = layer.iter().flat_map(|cube| Turn::all().map(|turn| cube.after(&[turn])));
        layer = next.filter(|cube| seen.insert(known(cube, resolution))).collect();
        assert!(!iproduct!(&table.subtables, &layer).any(|(subtable, cube)| far(subtable, cube)));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for subtable in &table.subtables {
        let mut beyond = 0;
        for &start in layer.iter().cycle().take(100_000) {
            let mut turn = || [Turn::from_index(rng.random_range(0..Turn::COUNT))];
            let within = (4..subtable.radius).fold(start, |cube, _| cube.after(&turn()));
            assert!(!far(subtable, &within));
            beyond += usize::from(far(subtable, &within.after(&turn())));
        }
        assert!(beyond > 3000, "only {beyond} walks left the radius {}", subtable.radius);
    }
    let set: usize = table.words.iter().map(|word| word.count_ones() as usize).sum();
    assert!((1..12).contains(&(24 * set / (16 * table.words.len()))), "a 24th to a half is set");
}

#[test]
fn the_endgame_holds_the_cubes_within_its_reach_and_few_others() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    let held = |cube: &CubieCube| endgame::ENDGAME.may_hold(&PackedCube::of(cube));
    for length in (0..=endgame::ENDGAME_DEPTH).cycle().take(20_000) {
        let turns = crate::cube::random_turns(3, length, &mut rng);
        assert!(held(&CubieCube::SOLVED.after(&turns)), "{turns:?}");
    }
    assert!((0..20_000).filter(|_| held(&CubieCube::random(&mut rng))).count() < 100);
}

#[test]
fn the_smallest_table_agrees_with_brute_force() {
    check_table(RESOLUTIONS[0]);
}

#[test]
#[ignore = "builds tables of 115 MiB to 7.9 GiB, which takes minutes"]
fn the_large_tables_agree_with_brute_force() {
    RESOLUTIONS[1..].iter().copied().for_each(check_table);
}

/// Two-phase sees every solution too, by other tables and in another order.
#[test]
fn both_exhaustive_searches_list_the_same_shortest_solutions() {
    let control = Control::new();
    let settings = Settings { count: 1000, threads: 2, ..Settings::default() };
    let by_table = Optimal::new(&settings, &control).unwrap();
    let by_phases = Optimal { resolution: None, ..Optimal::new(&settings, &control).unwrap() };
    let scrambles = [
        "R U R' U' R' F R2 U' R' U' R U R' F'",
        "R2 L2 U2 D2 F2 B2 U R2 L2 F2 B2 D'",
        "F R U' B2 L D' R2 F' U B L2 D",
    ];
    for scramble in scrambles {
        let cube = CubieCube::from_perm(&crate::Puzzle::rubik().read_alg(scramble).unwrap().perm())
            .unwrap();
        let [first, second] =
            [&by_table, &by_phases].map(|s| s.solve(&cube, &settings, &control).unwrap().0);
        assert_eq!(first.solutions, second.solutions, "{scramble}");
        assert!(first.solutions.iter().all(|turns| turns.len() == first.lower_bound));
    }
}
