//! The one way to solve, from Rust and under the front ends.

use cubesift::cube::{CubieCube, Turn};
use cubesift::lang::{self, Interpreter};
use cubesift::puzzle::catalogue;
use cubesift::solve::Method;
use cubesift::tables::Cache;
use cubesift::{Alg, Answer, Control, Engine, Metric, Pattern, Perm, Puzzle, Request, State};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::program::cubesift;

const T_PERM: &str = "R U R' U' R' F R2 U' R' U' R U R' F'";

pub fn puzzle(name: &str) -> Puzzle {
    catalogue::find(name).unwrap().unwrap()
}

fn request(puzzle: &Puzzle, moves: &str) -> Request {
    Request::new(State::from_alg(puzzle, puzzle.read_alg(moves).unwrap()).unwrap())
}

fn solve(engine: &Engine, request: &Request) -> Answer {
    engine.solve(request, &Control::new()).unwrap()
}

/// So many of the moves in `names`, with amounts.
pub fn random_moves(names: &str, count: usize, rng: &mut ChaCha8Rng) -> String {
    let names = names.split(' ').collect_vec();
    let one = |_| format!("{}{}", names.choose(rng).unwrap(), ["", "'", "2"].choose(rng).unwrap());
    (0..count).map(one).join(" ")
}

#[test]
fn no_solution_is_longer_than_undoing_the_moves() {
    let (engine, mut rng) = (Engine::new(), ChaCha8Rng::seed_from_u64(1));
    for (name, names, chosen) in [
        ("rubik", "U R F D L B", false),
        ("rubik", "R U F", true),
        ("rubik", "M U", true),
        ("cube5", "U R F D L B 2R 2U 3F 2B", false),
        ("megaminx", "U F L R BL BR D", false),
        ("pyraminx", "U L R B u l", false),
        ("m24", "a b c", false),
    ] {
        let puzzle = puzzle(name);
        for (length, metric) in [(10, Metric::Half), (14, Metric::Half), (12, Metric::Quarter)] {
            let text = random_moves(names, length, &mut rng);
            let mut request = request(&puzzle, &text);
            (request.moves, request.metric) = (chosen.then(|| names.to_owned()), metric);
            let halves = text.split(' ').filter(|one| one.ends_with('2')).count();
            let is_counted_twice = metric == Metric::Quarter || name == "m24";
            let answer = solve(&engine, &request);
            let most = length + if is_counted_twice { halves } else { 0 };
            assert!(answer.best().length <= most, "{name} {text}: {:?}", answer.best());
            // Read back from its text, the solution leaves the puzzle solved in some grip.
            let end = format!("{text} {}", answer.best().alg);
            assert!(self::request(&puzzle, &end).state.perm.is_identity(), "{name} {end}");
        }
    }
}

#[test]
fn undoing_counts_for_every_method_and_kind_of_move() {
    let (engine, rubik) = (Engine::new(), Puzzle::rubik());
    let length = |request: &Request| solve(&engine, request).best().length;
    let mut restricted = request(rubik, T_PERM);
    restricted.moves = Some("R U F".into());
    assert!(length(&restricted) <= 14);

    // A slice is two face turns, a wide turn one, and a rotation none.
    assert!(length(&request(rubik, "x R Uw F2 M' D B2 y' L U' Rw2 F D2 L' z B")) <= 13);
    assert!(length(&request(&puzzle("cube5"), "Rw U 3Fw' L2 Dw B")) <= 10);
    assert!(length(&request(&puzzle("megaminx"), "R-- D++ R++ D++ R-- D-- U'")) <= 7);
    assert_eq!(length(&request(rubik, &format!("({T_PERM})30 R ({T_PERM})30'"))), 1);

    let scramble = "R U F2 D' L B2 U' R2 F D2 L' B U2";
    let mut several = request(rubik, scramble);
    several.count = 3;
    let answer = solve(&engine, &several);
    assert_eq!((answer.solutions.len(), answer.best().length), (3, 13));
    let mut targeted = request(rubik, "F2 D' L B2 U' R2 F");
    targeted.target = Some(request(rubik, "B D2 R' U L2").state);
    assert!(length(&targeted) <= 12);
    let mut deep = request(rubik, "R U");
    (deep.method, deep.max_length) = (Some(Method::Dfs), Some(5));
    assert_eq!(length(&deep), 2);
}

#[test]
fn moves_are_undone_in_a_group_that_is_too_large_for_words() {
    let moves = "a b a^7 b a' b a^300 b a b a^5 b a^-9 b a b a^2 b";
    let answer = cubesift(&["solve", "--json", "-g", "sym(1000)", moves]).object();
    assert_eq!(answer["letters"][0], json!(["b", 1]), "{answer}");
    assert_eq!(answer["letters"].as_array().unwrap().len(), 18);
}

#[test]
fn puzzles_answer_in_their_solvers_notation_and_letters_in_their_own() {
    for (name, state, moves, letters) in [
        ("rubik", "R2 U", "U' R2", json!([["U", -1], ["R", 2]])),
        ("megaminx", "R U F", "F' U' R'", json!([["F2", -1], ["F1", -1], ["F8", -1]])),
        ("megaminx", "F2", "F2'", json!([["F2", -2]])),
        ("cube4", "R2 U2 R2", "R2 U2 R2", json!([["R1", 2], ["U1", 2], ["R1", 2]])),
        ("cube4", "R3 U1", "U' 2L", json!([["U1", -1], ["R3", -1]])),
    ] {
        let answer = cubesift(&["solve", "--json", "-g", name, state]).object();
        assert_eq!((&answer["moves"], &answer["letters"]), (&json!(moves), &letters), "{state}");
    }
}

#[test]
fn a_wca_scramble_of_the_megaminx_turns_all_but_one_face() {
    let megaminx = puzzle("megaminx");
    let state = |text: &str| request(&megaminx, text).state;
    // U is left behind by D++, so it ends two fifths further on than the rest.
    assert_eq!(state("D++").perm, state("U2").perm);
    assert_eq!(state("R--").perm, state("L2'").perm);
    // D++ takes the face at the front past R to BR, and R++ takes it past U to BL.
    assert_eq!(state("D++ BR D--").held, state("U2 F U2'").held);
    assert_eq!(state("R++ BL R--").held, state("L2 F L2'").held);
    let scramble = "R-- D++ R++ D++ R-- D-- R++ D-- R-- D++ U\nR++ D++ R-- D-- R++ D++ U'";
    let solution = solve(&Engine::new(), &Request::new(state(scramble))).best().alg.clone();
    assert!(state(&format!("{scramble} {solution}")).perm.is_identity());
    assert!(solution.len() <= 18 && !state(scramble).notes.is_empty());
}

#[test]
fn the_language_touches_only_the_cache_that_it_is_handed() {
    let folder = tempfile::tempdir().unwrap();
    let stored = |engine: Engine| {
        let mut options = lang::Options::default();
        (options.engine, options.time) = (engine, Some(std::time::Duration::from_millis(1)));
        let mut session = Interpreter::new(Puzzle::rubik().clone(), options);
        session.eval("seed(1); factor(random())", &Control::new()).unwrap();
        folder.path().read_dir().unwrap().count()
    };
    assert_eq!(stored(Engine::new()), 0);
    assert!(stored(Engine::new().with_cache(Cache::at(folder.path()))) > 0);
}

#[test]
fn a_state_is_the_same_from_moves_a_permutation_pieces_and_colours() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..20 {
        let turns = (0..rng.random_range(0..25)).map(|_| Turn::all().nth(rng.random_range(0..18)));
        let turns = turns.flatten().collect_vec();
        let (alg, cube) = (Alg::from_iter(turns.clone()), CubieCube::SOLVED.after(&turns));
        let pieces =
            CubieCube::from_pieces(cube.corners(), cube.twists(), cube.edges(), cube.flips());
        let seen = Puzzle::rubik().solved().after(&alg.perm()).unwrap();
        let named: Pattern<_> =
            seen.colours().iter().map(|&c| ["a", "b", "c", "d", "e", "f"][c as usize]).collect();
        for state in [
            State::from_alg(Puzzle::rubik(), alg.clone()),
            State::from_perm(Puzzle::rubik(), cube.to_perm()),
            State::from_cube(&pieces.unwrap()),
            State::from_pattern(Puzzle::rubik(), &named),
        ] {
            let state = state.unwrap();
            assert_eq!((state.cube().unwrap(), state.pattern()), (cube, Some(seen.clone())));
        }
        assert_eq!(alg.turns(), Some(turns.clone()));
        let stored = serde_json::to_string(&(cube, &turns, &seen, Metric::Quarter)).unwrap();
        assert_eq!((cube, turns, seen, Metric::Quarter), serde_json::from_str(&stored).unwrap());
    }
    let twice = r#"{"corners":[0,0,2,3,4,5,6,7],"twists":[0,0,0,0,0,0,0,0],
        "edges":[0,1,2,3,4,5,6,7,8,9,10,11],"flips":[0,0,0,0,0,0,0,0,0,0,0,0]}"#;
    assert!(serde_json::from_str::<CubieCube>(twice).is_err());
    assert!(["M", "R U", "", "R4"].iter().all(|text| text.parse::<Turn>().is_err()));
}

#[test]
fn an_alg_agrees_with_its_moves() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(3), Control::new());
    for _ in 0..100 {
        let [a, b, c] =
            [(); 3].map(|()| random_moves("R L U M x", rng.random_range(1..4), &mut rng));
        let alg =
            Puzzle::rubik().read_alg(&format!("{a} ([{b}, {c}]2 [{c}: {a}]')3' {b}")).unwrap();
        let product = |alg: &Alg| alg.moves().fold(Perm::identity(), |perm, one| perm * one.perm());
        assert_eq!((product(&alg), alg.moves().count() as u64), (alg.perm(), alg.len()));
        assert_eq!(product(&alg.inverse()), alg.perm().inverse());
        let simple = alg.simplified(&control).unwrap();
        assert!(simple.perm() == alg.perm() && simple.len() <= alg.len());
        assert!(alg.clone().then(&alg.inverse()).simplified(&control).unwrap().is_empty());
    }
}

#[test]
fn a_competitions_scramble_is_never_too_near() {
    let lengths = |flags: &[&str]| {
        let run = cubesift(
            &[&["scramble", "--json", "-g", "pocket", "-n", "40000", "--seed", "1"], flags]
                .concat(),
        );
        run.objects().iter().map(|scramble| scramble["length"].as_u64().unwrap()).min().unwrap()
    };
    assert_eq!([lengths(&[]), lengths(&["--wca"])], [3, 4]);
}
