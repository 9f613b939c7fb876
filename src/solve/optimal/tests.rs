use std::collections::HashMap;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::coordinate::{Coordinates, ROWS, Spots, VIEWS};
use super::*;
use crate::cube::Turn;
use crate::cube::symmetry::{AXIAL, Symmetry};

/// What a table knows of a cube along the U-D axis, read straight from the pieces.
fn known(cube: &CubieCube, detail: Detail) -> Vec<u8> {
    let corners = (0..8).map(|place| cube.corners[place] / 4 * 3 + cube.twists[place]);
    let edge = |place: usize| match (cube.edges[place], detail.orders) {
        (outer @ 0..8, _) => u8::from(detail.layers) * (outer / 4),
        (middle, orders) => {
            2 + cube.flips[place]
                + 2 * (middle % if orders == 24 { 4 } else { orders.min(2) as u8 })
        }
    };
    corners.chain((0..12).map(edge)).collect()
}

#[test]
fn a_view_is_the_rotated_or_inverted_cube() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    for detail in DETAILS {
        let coordinates = Coordinates::new(detail);
        assert_eq!(coordinates.representatives.len(), ROWS);
        let place = |cube: &CubieCube, view| {
            let row = coordinates.rows[coordinates.corners(&Spots::of(cube), view)];
            (row, coordinates.edges(&Spots::of(cube), view, row))
        };
        for _ in 0..200 {
            let cube = CubieCube::random(&mut rng);
            assert_eq!(Spots::of(&cube).inverse().cube(), cube.inverse());
            for view in 0..VIEWS {
                let facing = if view < 3 { cube } else { cube.inverse() };
                let seen = Symmetry::all()[view % 3 * AXIAL].inverse().cube(&facing);
                let (row, edges) = place(&cube, view);
                assert_eq!((row, edges), place(&seen, 0));
                let reduced = Symmetry::axial()[row as usize % AXIAL].cube(&seen);
                assert_eq!(edges, coordinates.edges(&Spots::of(&reduced), 0, 0));
                assert!(edges.0 < detail.columns());
            }
        }
    }
}

/// Bounds are admissible if the goal has none and a turn never changes one by more than 1. They
/// are also exact if every bounded cube but the furthest has a neighbour with a lower bound.
fn check_table(detail: Detail) {
    let table = Pruning::obtain(detail, None, 2, &Control::new()).unwrap();
    let bound = |cube: &CubieCube| table.look_up(&Spots::of(cube), 0).max(table.base);
    let mut distances = HashMap::from([(known(&CubieCube::SOLVED, detail), 0)]);
    let mut layer = vec![CubieCube::SOLVED];
    for distance in 1..=5 {
        let next = layer.iter().flat_map(|cube| Turn::all().map(|turn| cube.after(&[turn])));
        layer = next
            .filter(|cube| *distances.entry(known(cube, detail)).or_insert(distance) == distance)
            .collect();
        layer.sort_by_cached_key(|cube| known(cube, detail));
        layer.dedup_by_key(|cube| known(cube, detail));
        assert!(layer.iter().all(|cube| table.look_up(&Spots::of(cube), 0) == 0));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut seen = [0; 4];
    for (round, &start) in layer.iter().step_by(layer.len() / 3000).enumerate() {
        let steps = round % 8;
        let turns: Vec<Turn> = (0..steps)
            .map(|_| Turn::from_index(rand::RngExt::random_range(&mut rng, 0..18)))
            .collect();
        let cube = start.after(&turns);
        assert!(usize::from(table.look_up(&Spots::of(&cube), 0)) <= 5 + steps);
        let nearest = Turn::all().map(|turn| bound(&cube.after(&[turn]))).min().unwrap();
        match bound(&cube) - table.base {
            0 => assert_eq!(nearest, table.base),
            3 => assert!(nearest >= table.base + 2),
            _ => assert_eq!(nearest + 1, bound(&cube)),
        }
        seen[usize::from(bound(&cube) - table.base)] += 1;
    }
    assert!(seen[..3].iter().all(|&count| count > 0), "{seen:?}");
}

#[test]
fn the_small_tables_agree_with_brute_force() {
    DETAILS[..2].iter().copied().for_each(check_table);
}

#[test]
#[ignore = "builds tables of 450 MiB to 7.7 GiB, which takes minutes"]
fn the_large_tables_agree_with_brute_force() {
    DETAILS[2..].iter().copied().for_each(check_table);
}

/// Two-phase sees every solution too, by other tables and in another order.
#[test]
fn both_exhaustive_searches_list_the_same_shortest_solutions() {
    let control = Control::new();
    let options = Options { count: 1000, threads: 2, ..Options::default() };
    let by_table = Optimal::new(&options, &control).unwrap();
    let by_phases = Optimal { detail: None, ..Optimal::new(&options, &control).unwrap() };
    let scrambles = [
        "R U R' U' R' F R2 U' R' U' R U R' F'",
        "R2 L2 U2 D2 F2 B2 U R2 L2 F2 B2 D'",
        "F R U' B2 L D' R2 F' U B L2 D",
    ];
    for scramble in scrambles {
        let cube =
            CubieCube::from_perm(crate::Puzzle::rubik().read_moves(scramble).unwrap().perm())
                .unwrap();
        let [first, second] =
            [&by_table, &by_phases].map(|s| s.solve(&cube, &options, &control).unwrap().0);
        assert_eq!(first.solutions, second.solutions, "{scramble}");
        assert!(first.solutions.iter().all(|turns| turns.len() == first.lower_bound));
    }
}
