//! The tuned search beside a plain recursion.

use std::sync::Arc;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::space::Space;
use super::*;
use crate::group::pieces::Pieces;
use crate::puzzle::catalogue;
use crate::tables::{Cache, Size};
use crate::{Control, Pattern, Perm, Puzzle};

/// All powers of each move, in half turns or in quarter turns.
fn steps(degree: usize, moves: &[Perm], quarters: bool) -> Arc<Steps> {
    let family =
        |(place, perm): (usize, &Perm)| match i64::try_from(perm.order()).unwrap() {
            7.. => Family::repeated(place, perm, |_| 1),
            order => Family::powers(place, perm, order, |l| {
                if quarters { l.exponent.unsigned_abs() } else { 1 }
            }),
        };
    Steps::new(degree, moves.iter().enumerate().map(family).collect(), false, &Control::new())
        .unwrap()
        .into()
}

fn moves(puzzle: &Puzzle, names: &str) -> Vec<Perm> {
    puzzle.read_alg(names).unwrap().moves().map(|one| one.perm()).collect()
}

fn ends(pattern: Pattern) -> Ends {
    Ends { patterns: vec![pattern], renaming: None, forbidden: Vec::new() }
}

/// The canonical paths of this cost that reach `end`, and not before their last step.
fn plainly(
    steps: &Steps,
    at: &Pattern,
    end: &Pattern,
    left: usize,
    path: &mut Vec<usize>,
) -> Vec<Vec<usize>> {
    if at == end || left == 0 {
        return Vec::from_iter((at == end && left == 0).then(|| path.clone()));
    }
    let mut found = Vec::new();
    for (number, step) in steps.all.iter().enumerate().filter(|(_, step)| step.cost <= left) {
        path.push(number);
        if steps.is_canonical(path, None) {
            found.extend(plainly(
                steps,
                &at.after(&step.perm).unwrap(),
                end,
                left - step.cost,
                path,
            ));
        }
        path.pop();
    }
    found
}

fn compare(
    steps: &Arc<Steps>,
    start: &Pattern,
    end: &Pattern,
    longest: usize,
    memory: u64,
) -> usize {
    let (control, mut total, mut allowance) = (Control::new(), 0, f64::INFINITY);
    let resources = Resources { threads: 2, memory: Size(memory), cache: None };
    let searches = [SearchGraph::new, SearchGraph::tuned].map(|make| {
        let graph = make(steps.clone(), ends(end.clone()), &control).unwrap().into();
        Search { graph, starts: vec![start.clone()], free: None, passes_ends: false }
    });
    for length in 0..=longest {
        let expected = plainly(steps, start, end, length, &mut Vec::new());
        for search in &searches {
            let mut found = Vec::new();
            let mut keep = |_, path: &[usize]| {
                // Leaps and mirrors may step over the end.
                let passes = (0..path.len())
                    .any(|n| start.after(&steps.product(&path[..n])).as_ref() == Some(end));
                found.extend((!passes).then(|| path.to_vec()));
                Ok(true)
            };
            search.of_length((length, 0), &mut allowance, &resources, &control, &mut keep).unwrap();
            found.sort();
            // A path that passes the end in another order may be left out, as its mirror image is.
            let must_be_found = |path: &&Vec<usize>| {
                total == 0 || !path.iter().tuple_windows().any(|(&a, &b)| steps.commute(a, b))
            };
            assert!(found.iter().all_unique() && found.iter().all(|path| expected.contains(path)));
            assert!(
                expected.iter().filter(must_be_found).all(|path| found.contains(path)),
                "{length}"
            );
        }
        total += expected.len();
    }
    total
}

#[test]
fn random_puzzles_get_the_paths_of_a_plain_recursion() {
    let (mut rng, mut total) = (ChaCha8Rng::seed_from_u64(16), 0);
    for round in 0..150 {
        let degree = rng.random_range(4..10);
        let mut points = (0..degree).collect_vec();
        let mut cycle = |rng: &mut ChaCha8Rng| {
            points.shuffle(rng);
            Perm::from_cycle(&points[..rng.random_range(2..=degree)])
        };
        let moves = (0..2 + round % 2).map(|_| cycle(&mut rng)).collect_vec();
        let steps = steps(degree, &moves, round % 3 == 0);
        let end: Pattern = (0..degree as u32).map(|point| point % (2 + round % 7)).collect();
        let scramble: Perm = (0..9).map(|_| moves.choose(&mut rng).unwrap()).product();
        let longest = if steps.all.len() > 6 { 4 } else { 7 };
        total += compare(
            &steps,
            &end.after(&scramble).unwrap(),
            &end,
            longest,
            [0, 20_000, 1 << 24][round as usize % 3],
        );
    }
    assert!(total > 1000);
}

#[test]
fn symmetric_puzzles_and_states_get_them_too() {
    let (rubik, megaminx) = (Puzzle::rubik(), &catalogue::find("megaminx").unwrap().unwrap());
    for (puzzle, names, state, longest) in [
        (rubik, "U D R L F B", "U2 D2 R2 L2", 4),
        (rubik, "U D R L F B", "R L F", 4),
        (rubik, "U2 D2 R2 L2 F2 B2", "U2 D2 R2 L2 F2 B2", 7),
        (rubik, "M U", "M2 U M2 U2 M2 U M2", 9),
        (rubik, "R U", "R2 U2 R2 U2 R2 U2", 9),
        (megaminx, "R U F", "R U F'", 4),
    ] {
        for quarters in [false, true] {
            let (solved, degree) = (puzzle.solved(), puzzle.group().degree());
            let start = solved.after(&puzzle.read_alg(state).unwrap().perm()).unwrap();
            let found = compare(
                &steps(degree, &moves(puzzle, names), quarters),
                &start,
                &solved,
                longest,
                1 << 24,
            );
            assert!(found > 0 || quarters, "{state}");
        }
    }
}

#[test]
fn the_symmetries_of_known_puzzles_are_found() {
    for (name, count) in
        [("rubik", 48), ("domino", 16), ("rubik-ru", 4), ("cube4", 48), ("megaminx", 60)]
    {
        let puzzle = catalogue::find(name).unwrap().unwrap();
        let steps = steps(puzzle.group().degree(), puzzle.group().generators(), false);
        let space = Space::new(&steps, &ends(puzzle.solved()), true, &Control::new()).unwrap();
        assert_eq!(space.symmetries.len(), count, "{name}");
    }
}

#[test]
fn the_cube_has_twenty_pieces_and_the_published_canonical_sequences() {
    let faces = Puzzle::rubik().group().generators();
    let pieces = Pieces::new(54, faces, &Control::new()).unwrap();
    let shapes = pieces.orbits.iter().map(|orbit| (orbit.slots.len(), orbit.twists.len()));
    assert_eq!(shapes.collect_vec(), [(8, 3), (12, 2)]);
    let (automaton, mut census) =
        (canonical::Automaton::new(&steps(54, faces, false)), canonical::SequenceCounts::default());
    let within = (0..=5).map(|length| census.within(&automaton, length)[0] as u64);
    let exactly = within.tuple_windows().map(|(fewer, more)| more - fewer);
    assert_eq!(exactly.collect_vec(), [18, 243, 3240, 43254, 577_368]);
}

#[test]
fn the_cache_keeps_only_the_newest_filters() {
    let (folder, control) = (tempfile::tempdir().unwrap(), Control::new());
    let cache = Cache::at(folder.path());
    for number in 0..6 {
        let key =
            crate::tables::Key { name: format!("search-{number}"), parameters: String::new() };
        let build = || crate::tables::Table::from_slice(&[number]);
        assert_eq!(*prune::cached(&cache, &key, &control, build).unwrap(), [number]);
        assert_eq!(*prune::cached(&cache, &key, &control, || unreachable!()).unwrap(), [number]);
    }
    assert_eq!(cache.list().unwrap().len(), 4);
}
