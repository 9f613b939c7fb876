use std::collections::{HashMap, HashSet};

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::key::keys;
use super::packed::CubePair;
use super::*;
use crate::cube::axial::AxialMove;
use crate::cube::{Turn, random_turns};
use crate::perm::simd::{Level, Scalar, Simd, Task, dispatch_at};

fn key(cube: CubieCube) -> u64 {
    keys(Scalar, &CubePair::of([cube; 2]))[0]
}

struct KeysOfProducts([CubieCube; 2], [CubieCube; 2]);

impl Task for KeysOfProducts {
    type Output = [u64; 2];

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> [u64; 2] {
        keys(simd, &CubePair::of(self.0).then(simd, &CubePair::of(self.1)))
    }
}

#[test]
fn packed_cubes_multiply_as_cubes_do_with_any_instructions() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    for level in Level::available().repeat(200) {
        let [a, b, c, d] = [(); 4].map(|()| CubieCube::random(&mut rng));
        assert_eq!(dispatch_at(level, KeysOfProducts([a, b], [c, d])), [key(a * c), key(b * d)]);
        assert_eq!(CubePair::of([a, b]).twice(1), CubePair::of([b, b]));
    }
}

#[test]
fn a_key_is_that_of_the_double_coset_its_images_and_their_inverses() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let upright: Vec<_> = AxialMove::all().filter(|one| one.axis() == 0).collect();
    for _ in 0..2000 {
        let cube = CubieCube::random(&mut rng);
        let [first, last] = [(); 2].map(|()| upright.choose(&mut rng).unwrap().cube());
        let image = Symmetry::axial().choose(&mut rng).unwrap().cube(&cube);
        assert_eq!([first * cube * last, image, cube.inverse()].map(key), [key(cube); 3]);
    }
    let keys: HashSet<u64> = (0..100_000).map(|_| key(CubieCube::random(&mut rng))).collect();
    assert!(keys.len() > 99_997, "{} different keys", keys.len());
}

#[test]
fn sequences_are_counted_as_published() {
    let counts = |metric| Moves::new(metric).sequences().take(6).collect::<Vec<_>>();
    assert_eq!(counts(Metric::Half), [1.0, 18.0, 243.0, 3240.0, 43254.0, 577368.0]);
    assert_eq!(counts(Metric::Quarter), [1.0, 12.0, 114.0, 1068.0, 10011.0, 93840.0]);
}

#[test]
fn each_size_fills_its_room_and_costs_fewer_lookups_than_the_one_before() {
    for metric in [Metric::Half, Metric::Quarter] {
        let moves = Moves::new(metric);
        let layouts: Vec<_> = sizes().map(|size| Layout::new(size, metric, &moves)).collect();
        assert!(layouts.is_sorted_by(|small, large| small.lookups(20) > large.lookups(20)));
        for layout in layouts {
            let words: usize = layout.filters.iter().map(|filter| filter.0.len()).sum();
            assert_eq!(8 * words as u64, layout.size.0);
        }
    }
}

/// Each core that a random walk makes is in the filter of its length, and few strangers are.
fn check_table(size: Size, metric: Metric) {
    let (moves, mut rng) = (Moves::new(metric), ChaCha8Rng::seed_from_u64(7));
    let layout = Layout::new(size, metric, &moves);
    let table = PruneTable::obtain(layout, &moves, None, 2, &Control::new()).unwrap();
    let radius = table.layout.radius();
    let filters = table.filters();
    let passes = |length: usize, key| filters[length].probe(key).passes();
    for _ in 0..20_000 {
        let (mut cube, mut length, mut axis) = (CubieCube::SOLVED, 0, 0);
        let longest = rng.random_range(0..=2 * radius).min(radius);
        while let Some(one) = AxialMove::all()
            .filter(|one| one.axis() != axis && length + one.cost(metric) <= longest)
            .choose(&mut rng)
        {
            (cube, length, axis) = (cube * one.cube(), length + one.cost(metric), one.axis());
        }
        for (_, pair) in moves.grips_after(moves.root(&cube, 0, 1)).filter(|grip| grip.0 != axis) {
            assert!((length..=radius).all(|length| passes(length, keys(Scalar, &pair)[0])));
        }
    }
    let strangers = (0..2000).filter(|_| passes(radius - 1, key(CubieCube::random(&mut rng))));
    assert!(strangers.count() < 500);
}

#[test]
fn small_tables_hold_every_core() {
    for metric in [Metric::Half, Metric::Quarter] {
        sizes().step_by(2).take(2).for_each(|size| check_table(size, metric));
    }
}

#[test]
#[ignore = "builds tables of up to 5.3 GiB, which takes minutes"]
fn large_tables_hold_every_core() {
    for metric in [Metric::Half, Metric::Quarter] {
        sizes().skip(4).step_by(2).for_each(|size| check_table(size, metric));
    }
}

/// Two-phase sees every solution too, by other tables and in another order.
#[test]
fn both_exhaustive_searches_list_the_same_shortest_solutions() {
    let (control, mut rng) = (Control::new(), ChaCha8Rng::seed_from_u64(8));
    let patterns = [
        "R U R' U' R' F R2 U' R' U' R U R' F'",
        "R2 L2 U2 D2 F2 B2 U R2 L2 F2 B2 D'",
        "R2 L2 U2 D2 F2 B2",
        "U D' R L' F B' U D' R2",
    ];
    let patterns = patterns.map(|text| crate::Puzzle::rubik().read_alg(text).unwrap().turns());
    let random = (0..39)
        .map(|round| random_turns(3, if round < 24 { round / 3 } else { 9 + round % 4 }, &mut rng));
    let mut lengths = HashMap::new();
    let scrambles: Vec<Vec<Turn>> = patterns.into_iter().flatten().chain(random).collect();
    for metric in [Metric::Half, Metric::Quarter] {
        let settings = Settings { count: 10_000, threads: 2, metric, ..Settings::default() };
        let optimal = Optimal::new(metric);
        for turns in scrambles.iter().filter(|turns| metric.length(turns) <= 14) {
            let cube = CubieCube::SOLVED.after(turns);
            let found = optimal.solve(&cube, None, &settings, &control).unwrap().0;
            let all = SmallTwoPhase::new(metric, &control).unwrap().solutions(
                &cube,
                found.lower_bound,
                &control,
            );
            assert_eq!(found.solutions, all, "{turns:?} in {metric:?}");
            *lengths.entry((metric, found.lower_bound > 9)).or_insert(0) += 1;
        }
    }
    assert!(lengths[&(Metric::Half, true)] > 10 && lengths[&(Metric::Quarter, true)] > 3);
}

/// Weak keys or filters still give the right length, so only the work shows the fault.
#[test]
fn a_proof_takes_no_more_than_the_usual_work() {
    let turns: Vec<Turn> = (0..13).map(|n| Turn::from_index((3 * n * n + 4 * n) % 18)).collect();
    let (cube, memory) = (CubieCube::SOLVED.after(&turns), Some(Size(3 << 20)));
    let settings = Settings { memory, max_length: Some(13), ..Settings::default() };
    let found =
        Optimal::new(Metric::Half).solve(&cube, None, &settings, &Control::new()).unwrap().0;
    assert!(
        found.lower_bound == 13 && (250_000..360_000).contains(&found.nodes),
        "{}",
        found.nodes
    );
}
