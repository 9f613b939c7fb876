//! Words for large puzzles and for like colours. Each is replayed here, on the colours themselves.

use std::collections::HashSet;
use std::time::Duration;

use cubesift::cube::Stickers;
use cubesift::group::{Effort, Factorizer};
use cubesift::solve::Method;
use cubesift::{
    Answer, Control, Engine, ErrorKind, Goal, Group, Metric, Perm, Puzzle, Request, Result,
    StateReader,
};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::built_in;
use crate::program::piped;

/// The colours after `perm` has carried them.
fn carried(colours: &[u32], perm: &Perm) -> Vec<u32> {
    let inverse = perm.inverse();
    (0..colours.len()).map(|point| colours[inverse.image(point)]).collect()
}

fn scramble(group: &Group, moves: usize, rng: &mut ChaCha8Rng) -> Perm {
    (0..moves).map(|_| group.generators().choose(rng).unwrap()).product()
}

/// The same puzzle and colours, with other numbers for the points and other names for the moves.
fn disguised(name: &str, colours: &[u32], rng: &mut ChaCha8Rng) -> (Puzzle, Vec<u32>) {
    let mut points = (0..colours.len()).collect_vec();
    points.shuffle(rng);
    let renumbering = Perm::from_images(points).unwrap();
    let mut moves = built_in(name).group().generators().to_vec();
    moves.shuffle(rng);
    let moves =
        moves.iter().enumerate().map(|(n, g)| (format!("m{n}x"), g.conjugate(&renumbering)));
    let group = Group::on_points(colours.len(), moves.collect_vec());
    (Puzzle::new("disguised", group), carried(colours, &renumbering))
}

fn request(puzzle: &Puzzle, start: &[u32], goal: &[u32], wildcards: usize) -> Request {
    let mut request = Request::from_colours(puzzle, start.to_vec().into());
    request.goals = vec![Goal::pattern(goal.to_vec().into())];
    (request.wildcards, request.metric) = (wildcards, Metric::Quarter);
    request
}

/// The answer, which must leave no more than the wildcards unlike the `goal`.
fn replayed(engine: &Engine, request: &Request, goal: &[u32]) -> Result<Answer> {
    let answer = engine.solve(request, &Control::new())?;
    let end = carried(request.colours.as_ref().unwrap().colours(), &answer.best().alg.perm());
    assert!(end.iter().zip(goal).filter(|(a, b)| a != b).count() <= request.wildcards);
    Ok(answer)
}

fn in_runs(points: u32, run: u32) -> Vec<u32> {
    (0..points).map(|point| point / run).collect()
}

/// Each ring of the wreath has a colour, and the crossings a third.
fn wreath_colours(name: &str, points: usize) -> Vec<u32> {
    let puzzle = built_in(name);
    let rings = |point| {
        puzzle.group().generators().iter().zip([1, 2]).filter(move |(g, _)| g.image(point) != point)
    };
    (0..points).map(|point| rings(point).map(|(_, bit)| bit).sum()).collect()
}

#[test]
fn disguised_puzzles_get_short_solutions_from_their_colours() {
    let (engine, mut rng) = (Engine::new(), ChaCha8Rng::seed_from_u64(1));
    // Sifting one element that shows the colours takes well over these lengths.
    for (name, colours, wildcards, most) in [
        ("cube4", in_runs(96, 16), 0, 100),
        ("cube6", in_runs(216, 36), 0, 230),
        ("cube9", in_runs(486, 81), 20, 480),
        ("cube7", in_runs(294, 1), 0, 480),
        ("globe3x8", in_runs(64, 4), 0, 260),
        ("globe6x8", in_runs(112, 2), 2, 450),
        ("wreath33", wreath_colours("wreath33", 64), 0, 130),
        ("wreath100", wreath_colours("wreath100", 198), 4, 700),
    ] {
        let (puzzle, goal) = disguised(name, &colours, &mut rng);
        let start = carried(&goal, &scramble(puzzle.group(), 20_000, &mut rng));
        let request = request(&puzzle, &start, &goal, wildcards);
        let answer = replayed(&engine, &request, &goal).unwrap();
        assert_eq!(answer.method, Method::Insertion, "{name}");
        assert!(answer.best().length <= most, "{name}: {}", answer.best().length);
        let again = replayed(&Engine::new(), &request, &goal).unwrap();
        assert_eq!(again.best().alg.to_string(), answer.best().alg.to_string(), "{name}");
    }
}

#[test]
fn rings_that_the_beam_finds_hard_get_no_longer_solutions_than_sifting_gives() {
    let (engine, puzzle) = (Engine::new(), built_in("hungarian-rings"));
    let (goal, mut rng) = (puzzle.solved().colours().to_vec(), ChaCha8Rng::seed_from_u64(6));
    for _ in 0..3 {
        let start = carried(&goal, &scramble(puzzle.group(), 2000, &mut rng));
        let chosen = request(&puzzle, &start, &goal, 0);
        let mut sifted = chosen.clone();
        sifted.method = Some(Method::Minkwitz);
        let [chosen, sifted] =
            [chosen, sifted].map(|one| replayed(&engine, &one, &goal).unwrap().best().length);
        assert!(chosen <= sifted + sifted / 10, "{chosen} and {sifted}");
    }
}

#[test]
fn a_word_is_no_longer_than_the_moves_that_were_given() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let moves = (0..60).map(|n| format!("{}{}", ["U", "R", "F"][n % 3], rng.random_range(3..9)));
    let run = piped(&["factor", "-g", "cube9", "--json", &moves.collect_vec().join(" ")], "");
    assert!(run.object()["length"].as_u64().unwrap() <= 60, "{run:?}");
}

#[test]
fn small_groups_are_solved_just_where_brute_force_finds_a_way() {
    let (engine, mut rng) = (Engine::new(), ChaCha8Rng::seed_from_u64(2));
    let (mut solved, mut refused) = (0, 0);
    for _ in 0..40 {
        // Two orbits, which the generators often tie together by their signs.
        let generator = |_| {
            let mut images = (0..10).collect_vec();
            images.chunks_mut(5).for_each(|orbit| orbit.shuffle(&mut rng));
            Perm::from_images(images).unwrap()
        };
        let moves = ["a", "b"].into_iter().map(String::from).zip((0..2).map(generator));
        let puzzle = Puzzle::new("small", Group::on_points(10, moves.collect_vec()));
        let kinds = rng.random_range(2..40);
        let goal = (0..10).map(|_| rng.random_range(0..kinds)).collect_vec();
        let (mut reached, mut open) = (HashSet::from([goal.clone()]), vec![goal.clone()]);
        while let Some(state) = open.pop() {
            let next = puzzle.group().generators().iter().map(|g| carried(&state, g));
            open.extend(next.filter(|next| reached.insert(next.clone())));
        }
        for _ in 0..3 {
            let mut start = goal.clone();
            start.chunks_mut(5).for_each(|orbit| orbit.shuffle(&mut rng));
            let mut request = request(&puzzle, &start, &goal, 0);
            (request.method, request.time) = (Some(Method::Insertion), Some(Duration::ZERO));
            match replayed(&engine, &request, &goal).map_err(|error| error.kind()) {
                Ok(_) => solved += 1,
                // This group has no free orbit.
                Err(ErrorKind::Syntax) => assert!(reached.contains(&start)),
                Err(kind) => {
                    assert_eq!((kind, reached.contains(&start)), (ErrorKind::NotAMember, false));
                    refused += 1;
                }
            }
        }
    }
    assert!(solved > 40 && refused > 10, "{solved} solved, {refused} refused");
}

#[test]
fn the_largest_cube_gets_words() {
    let (puzzle, mut rng) = (built_in("cube33"), ChaCha8Rng::seed_from_u64(3));
    let (group, control) = (puzzle.group(), Control::new());
    let factorizer = Factorizer::new(group, Effort::Quick);
    for (moves, most) in [(1, 1), (6, 6), (20_000, 16_000)] {
        let perm = scramble(group, moves, &mut rng);
        let word = factorizer.factor(&perm, Duration::ZERO, &control).unwrap().word;
        assert_eq!(word.evaluate(group.generators()), perm);
        assert!(word.length() <= most, "{} steps for {moves} moves", word.length());
    }
}

#[test]
fn what_no_moves_can_do_to_a_large_cube_is_refused() {
    let (puzzle, mut rng) = (built_in("cube8"), ChaCha8Rng::seed_from_u64(4));
    let factorizer = Factorizer::new(puzzle.group(), Effort::Quick);
    // Two centres of one orbit, two of different orbits, two corners' stickers, and a strange point.
    for fault in ["(10,15)", "(10,11)", "(1,8)", "(10,385)"] {
        let perm = scramble(puzzle.group(), 500, &mut rng) * &fault.parse::<Perm>().unwrap();
        let error = factorizer.factor(&perm, Duration::ZERO, &Control::new()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotAMember, "{fault}");
    }
}

#[test]
fn a_cube_given_by_its_stickers_gains_from_its_like_centres() {
    let (puzzle, mut rng) = (built_in("cube10"), ChaCha8Rng::seed_from_u64(5));
    let perm = scramble(puzzle.group(), 5000, &mut rng);
    let stickers = Stickers::of(&perm, 10).to_string();
    let request = Request::new(StateReader::new(Some(&puzzle)).read(&stickers).unwrap());
    let answer = Engine::new().solve(&request, &Control::new()).unwrap();
    let moves = puzzle.read_alg(&answer.best().alg.to_string()).unwrap();
    let end = Stickers::of(&(perm * &moves.perm()), 10);
    assert!(end.faces().chunks(100).all(|face| face.iter().all_equal()));
    assert!(answer.best().length < 600, "{}", answer.best().length);
}

#[test]
fn a_cube_too_large_for_a_chain_is_scrambled_and_solved_by_the_program() {
    let puzzle = built_in("cube33");
    let moves = |arguments: &[&str], input: &str, field: &str| {
        let run = piped(&[arguments, &["-g", "cube33", "--json"]].concat(), input);
        puzzle.read_alg(run.object()[field].as_str().expect(&run.out)).unwrap().perm()
    };
    let perm = moves(&["scramble", "--seed", "1"], "", "moves");
    assert!(perm.support().count() > 6000);
    let stickers = Stickers::of(&perm, 33).to_string();
    let end = perm * &moves(&["solve", "--time", "0", "--batch", "-"], &stickers, "moves");
    assert!(Stickers::of(&end, 33).faces().chunks(33 * 33).all(|face| face.iter().all_equal()));
    let run = piped(&["factor", "-g", "cube33", "--json", "(35,65)"], "");
    assert_eq!((run.status, run.out.contains("not-a-member")), (1, true));
}
