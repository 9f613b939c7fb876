use std::collections::{HashMap, HashSet};

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::build::{Layers, ProgressMeter};
use super::phase::{SUBGROUP_TURNS, SearchPhase};
use super::phase1::Phase1;
use super::phase2::places;
use super::tables::{PHASE1, PHASE2};
use super::tuning::Tuning;
use super::*;
use crate::bits::bits;
use crate::cube::Turn;
use crate::cube::axial::AxialMove;
use crate::cube::symmetry::Symmetry;

fn coset(cube: &CubieCube) -> [usize; 3] {
    [cube.twist(), cube.flip(), cube.slice()]
}

fn random_turns(rng: &mut ChaCha8Rng, among: u32, count: usize) -> Vec<Turn> {
    let turns: Vec<Turn> = bits(among.into()).map(Turn::from_index).collect();
    (0..count).map(|_| *turns.choose(rng).unwrap()).collect()
}

const METRICS: [Metric; 3] = [Metric::Half, Metric::Quarter, Metric::Axial];
/// All turns but those of B.
const FIVE_FACES: u32 = Turn::EVERY >> 3;

/// Every cube within `radius` by these `turns`, with its distance, by plain breadth-first search.
fn ball(metric: Metric, turns: u32, radius: usize) -> HashMap<CubieCube, usize> {
    let mut distances = HashMap::from([(CubieCube::SOLVED, 0)]);
    let mut layer = vec![CubieCube::SOLVED];
    for distance in 1..=radius {
        let steps =
            AxialMove::all().filter(|one| one.cost(metric) == 1 && one.mask() & !turns == 0);
        let next = layer.iter().flat_map(|cube| steps.clone().map(|one| *cube * one.cube()));
        layer = next
            .filter(|cube| !distances.contains_key(cube))
            .collect::<HashSet<_>>()
            .into_iter()
            .collect();
        distances.extend(layer.iter().map(|&cube| (cube, distance)));
    }
    distances
}

#[test]
fn layers_hold_one_key_for_each_class_of_cosets() {
    let mut distances: HashMap<[usize; 3], usize> = HashMap::new();
    for (cube, distance) in ball(Metric::Half, Turn::EVERY, 4) {
        let class = Symmetry::axial().iter().map(|s| coset(&s.cube(&cube))).min().unwrap();
        distances
            .entry(class)
            .and_modify(|known| *known = distance.min(*known))
            .or_insert(distance);
    }
    let classes = [0, 1, 2, 3, 4].map(|d| distances.values().filter(|&&known| known == d).count());
    let mut meter = ProgressMeter { control: &Control::new(), done: 0, total: 0 };
    assert_eq!(Layers::explore(&*PHASE1, Metric::Half, 5, &mut meter).unwrap().sizes(), classes);
}

#[test]
fn only_the_subgroup_is_the_goal_of_phase_1() {
    for (twist, flip, slice) in itertools::iproduct!(0..20, 0..20, 0..20) {
        let cube = CubieCube::SOLVED.with_twist(twist).with_flip(flip).with_slice(slice);
        assert_eq!(Phase1::is_goal(PHASE1.coset(&cube)), twist + flip + slice == 0);
    }
}

#[test]
fn a_filter_never_rules_out_a_state_within_its_distance() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for metric in METRICS {
        let tables = Tables::small(metric, &Control::new()).unwrap();
        for _ in 0..40_000 {
            let (phase, count) = (rng.random_range(0..2), rng.random_range(0..11));
            let turns = random_turns(&mut rng, [Turn::EVERY, SUBGROUP_TURNS][phase], count);
            let cube = CubieCube::SOLVED.after(&turns);
            let key = match phase {
                0 => PHASE1.key(PHASE1.coset(&cube)),
                _ => PHASE2.key(PHASE2.element(places(&cube))),
            };
            let filters = &tables.prune_tables[phase].filters[metric.length(&turns)..];
            assert!(
                filters.iter().all(|filter| filter.probe(key).turns(tables.words()) != 0),
                "{turns:?}"
            );
        }
    }
}

#[test]
fn no_short_path_leaves_the_subgroup_and_returns() {
    fn returns(cube: CubieCube, last: AxialMove, remaining: u8, metric: Metric) -> bool {
        let follows = |one: &AxialMove| remaining > 0 && one.mask() & !last.followers(metric) == 0;
        let mut next = AxialMove::of_metric(metric).filter(follows);
        coset(&cube) == [0; 3]
            || next.any(|one| returns(cube * one.cube(), one, remaining - 1, metric))
    }
    for metric in [Metric::Half, Metric::Axial] {
        let leaving = AxialMove::of_metric(metric).filter(|one| one.mask() & !SUBGROUP_TURNS != 0);
        let within =
            |length| leaving.clone().any(|one| returns(one.cube(), one, length - 1, metric));
        let shortest = Tuning::of(metric).shortest_excursion;
        assert!(!within(shortest - 1) && within(shortest));
    }
}

#[test]
fn near_cubes_get_the_length_that_brute_force_finds() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    for (metric, turns) in itertools::iproduct!(METRICS, [Turn::EVERY, FIVE_FACES]) {
        let near = ball(metric, turns, if metric == Metric::Axial { 3 } else { 4 });
        let tables = Tables::small(metric, &Control::new()).unwrap();
        for round in 0..45 {
            let among = turns & if round % 3 == 0 { SUBGROUP_TURNS } else { Turn::EVERY };
            let cube = CubieCube::SOLVED.after(&random_turns(&mut rng, among, round % 9));
            let meet =
                |(half, length): (&CubieCube, &usize)| Some(length + near.get(&(cube * *half))?);
            let Some(distance) = near.iter().filter_map(meet).min() else { continue };
            let rule = StoppingRule::at(30);
            let found = search(&cube, turns, tables, rule, &Control::new()).unwrap();
            assert_eq!(
                (metric.length(&found.solutions[0]), found.lower_bound),
                (distance, distance)
            );
            assert_eq!(cube.after(&found.solutions[0]), CubieCube::SOLVED);
        }
    }
}

#[test]
fn random_cubes_reach_the_usual_length_in_each_metric_without_any_one_face() {
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    for (metric, missing, _) in itertools::iproduct!(METRICS, 0..=6, 0..3) {
        let (cube, turns) = (CubieCube::random(&mut rng), Turn::EVERY & !(7 << (3 * missing)));
        let enough = Some(default_length(metric, turns));
        let rule = StoppingRule { enough, threads: 2, ..StoppingRule::at(0) };
        let tables = Tables::small(metric, &Control::new()).unwrap();
        let solution = &search(&cube, turns, tables, rule, &Control::new()).unwrap().solutions[0];
        assert_eq!(cube.after(solution), CubieCube::SOLVED);
        assert!(Some(metric.length(solution)) <= enough);
        assert!(solution.iter().all(|turn| turn.face() as usize != missing), "{solution:?}");
    }
}

/// Tables of other radii, and more threads, split the work in other ways, but must prove the same.
#[test]
fn an_exhaustive_search_proves_the_same_length_with_any_tables() {
    let mut rng = ChaCha8Rng::seed_from_u64(5);
    let tiny = Tables::with_radii(Metric::Half, [5, 3], &Control::new()).unwrap();
    let small = Tables::small(Metric::Half, &Control::new()).unwrap();
    for round in 0..12 {
        let mut turns = random_turns(&mut rng, Turn::EVERY, 11 - round % 2 * 8);
        turns.splice(0..0, random_turns(&mut rng, SUBGROUP_TURNS, round % 2 * 9));
        let cube = CubieCube::SOLVED.after(&turns);
        let lengths = [(&tiny, 2), (small, 1)].map(|(tables, threads)| {
            let rule = StoppingRule { enough: None, threads, ..StoppingRule::at(0) };
            let found = search(&cube, Turn::EVERY, tables, rule, &Control::new()).unwrap();
            assert_eq!(found.solutions[0].len(), found.lower_bound);
            found.lower_bound
        });
        assert!(lengths[0] == lengths[1] && lengths[0] <= turns.len(), "{turns:?}");
    }
}

/// A search that prunes less still finds its solutions, so only its work shows the fault.
#[test]
fn random_cubes_take_no_more_than_the_usual_work() {
    let (control, mut rng) = (Control::new(), ChaCha8Rng::seed_from_u64(10));
    let two_phase = SmallTwoPhase::new(Metric::Half, &control).unwrap();
    let nodes = |_| {
        two_phase
            .search(&CubieCube::random(&mut rng), StoppingRule::at(20), &control)
            .unwrap()
            .nodes
    };
    let total: u64 = (0..100).map(nodes).sum();
    assert!((6_000_000..7_300_000).contains(&total), "{total}");
}
