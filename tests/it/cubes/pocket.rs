//! The 2x2x2.

use std::collections::HashMap;

use cubesift::StateReader;
use cubesift::cube::{Metric, Stickers, Turn};
use cubesift::solve::pocket;
use cubesift::{Control, ErrorKind, Perm, Puzzle};
use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::{after, in_symbols};

const HALF: [usize; 12] = [1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644];
const QUARTER: [usize; 15] =
    [1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536, 90280, 276];

fn perm(moves: &str) -> Perm {
    Puzzle::pocket().read_alg(moves).unwrap().perm()
}

#[test]
fn depth_counts_are_the_published_ones() {
    assert_eq!(pocket::depth_counts(Metric::Half), HALF);
    assert_eq!(pocket::depth_counts(Metric::Quarter), QUARTER);
}

#[test]
fn lengths_agree_with_a_plain_search_over_facelets() {
    for (metric, steps) in
        [(Metric::Half, "U U2 U' R R2 R' F F2 F'"), (Metric::Quarter, "U U' R R' F F'")]
    {
        let steps = steps.split(' ').map(perm).collect_vec();
        let mut depths = HashMap::from([(Perm::identity(), 0)]);
        for depth in 1..=5 {
            for (state, step) in
                depths.keys().cloned().collect_vec().iter().cartesian_product(&steps)
            {
                depths.entry(state * step).or_insert(depth);
            }
        }
        for (state, depth) in depths {
            assert_eq!(metric.length(&pocket::solve(&state, metric).unwrap()), depth);
        }
    }
}

#[test]
fn random_states_are_as_deep_as_uniform_ones() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let depths =
        (0..20_000).map(|_| pocket::solve(&pocket::random(&mut rng), Metric::Half).unwrap().len());
    let counts = depths.counts();
    for depth in 6..=10 {
        let expected = 20_000.0 * HALF[depth] as f64 / 3_674_160.0;
        assert!((counts[&depth] as f64 - expected).abs() < 4.0 * expected.sqrt(), "{counts:?}");
    }
}

#[test]
fn any_grip_and_scheme_is_solved_as_it_is_held() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for grip in ["", "x", "y z2", "L D' B2", "z' Rw"].repeat(20) {
        let scramble = Turn::text(&pocket::solve(&pocket::random(&mut rng), Metric::Half).unwrap());
        let moves = format!("{scramble} {grip}");
        let colours = in_symbols(&after(Puzzle::pocket(), &moves), ["w", "o", "g", "b", "r", "y"]);
        let typed = StateReader::new(None).read(&colours.concat()).unwrap();
        assert_eq!(StateReader::new(Some(Puzzle::pocket())).read(&moves).unwrap().perm, typed.perm);
        let solution = Turn::text(&pocket::solve(&typed.perm, Metric::Quarter).unwrap());
        let end = Stickers::of(&perm(&format!("{moves} {solution}")), 2);
        assert!(end.faces().chunks(4).all(|face| face.iter().all_equal()), "{moves}");
    }
}

#[test]
fn several_solutions_are_different_and_shortest_first() {
    let (state, control) = (perm("R U"), Control::new());
    for metric in [Metric::Half, Metric::Quarter] {
        let solutions = pocket::solutions(&state, metric, 200, None, &control).unwrap();
        assert_eq!(Turn::text(&solutions[0]), "U' R'");
        assert_eq!(solutions.iter().unique().count(), 200);
        assert!(solutions.iter().map(|turns| metric.length(turns)).is_sorted());
        assert!(solutions.iter().all(|turns| (&state * &perm(&Turn::text(turns))).is_identity()));
    }
    let within = |most| pocket::solutions(&state, Metric::Half, 9, Some(most), &control);
    assert_eq!(within(3).unwrap().len(), 1);
    assert_eq!(within(1).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(pocket::solve(&perm("L"), Metric::Half).unwrap_err().kind(), ErrorKind::NotAMember);
}
