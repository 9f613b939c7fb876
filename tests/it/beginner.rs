//! `solve --method beginner`.

use std::collections::BTreeSet;

use cubesift::cube::{CubieCube, Stickers, Turn};
use cubesift::solve::Method;
use cubesift::{Alg, Control, Engine, Request, State};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::program::cubesift;

const SCRAMBLE: &str = "F R2 D' B U2 L F' D R B2 U' L2 D2 F U R'";

/// How many of the seven stages are done, told from the pieces alone.
fn stages_done(cube: &CubieCube) -> usize {
    let edges = |places: std::ops::Range<usize>| {
        places.into_iter().all(|e| usize::from(cube.edges()[e]) == e)
    };
    let corners = |places: std::ops::Range<usize>| {
        places.into_iter().all(|c| usize::from(cube.corners()[c]) == c)
    };
    let (flips, twists) = (cube.flips(), cube.twists());
    let done = [
        edges(4..8) && flips[4..8] == [0; 4],
        corners(4..8) && twists[4..] == [0; 4],
        edges(8..12) && flips[8..] == [0; 4],
        flips == [0; 12],
        edges(0..4),
        corners(0..4),
        twists == [0; 8],
    ];
    done.into_iter().take_while(|&done| done).count()
}

#[test]
fn thousands_of_cubes_are_solved_stage_by_stage_with_a_few_algorithms() {
    const CUBES: usize = 2000;
    let (engine, mut rng) = (Engine::new(), ChaCha8Rng::seed_from_u64(1));
    let (mut moves, mut most, mut algorithms) = (0, 0, BTreeSet::new());
    for _ in 0..CUBES {
        let start = CubieCube::random(&mut rng);
        let mut request = Request::new(State::from_cube(&start).unwrap());
        request.method = Some(Method::Beginner);
        let answer = engine.solve(&request, &Control::new()).unwrap();
        let (mut cube, mut in_hands) = (start, Alg::default());
        for (done, stage) in (1..).zip(&answer.best().stages) {
            for step in &stage.lesson.as_ref().unwrap().steps {
                cube = cube.after(&step.alg.turns().unwrap());
                in_hands = in_hands.then(&step.setup).then(&step.algorithm);
                algorithms.insert(step.algorithm.to_string());
            }
            assert!(stages_done(&cube) >= done, "{start:?}");
        }
        assert_eq!(start.after(&answer.best().alg.turns().unwrap()), CubieCube::SOLVED);
        let held = Stickers::of(&(start.to_perm() * in_hands.perm()), 3);
        assert!(held.faces().chunks(9).all(|face| face == [face[0]; 9]));
        (moves, most) = (moves + answer.best().length, most.max(answer.best().length));
    }
    println!("{:.1} moves on average, and {most} at the most", moves as f64 / CUBES as f64);
    assert!((110..=125).contains(&(moves / CUBES)));
    let long = algorithms.iter().filter(|text| text.contains(','));
    assert!(algorithms.len() <= 18 && long.count() == 10, "{algorithms:?}");
    assert!(
        algorithms
            .iter()
            .all(|text| text.contains('[') || text.is_empty() || text.parse::<Turn>().is_ok())
    );
}

#[test]
fn the_stages_leave_the_known_numbers_of_states() {
    let answer = cubesift(&["solve", "--method", "beginner", "--json", SCRAMBLE]).object();
    let stages = answer["stages"].as_array().unwrap();
    let left: Vec<_> = stages.iter().map(|stage| stage["states_left"].as_str().unwrap()).collect();
    assert_eq!(left, ["227546313523200", "1672151040", "62208", "7776", "324", "27", "1"]);
    let parts = stages
        .iter()
        .map(|stage| stage["moves"].as_str().unwrap())
        .filter(|moves| !moves.is_empty());
    assert_eq!(parts.collect::<Vec<_>>().join(" "), answer["moves"]);
}

#[test]
fn the_printed_lesson_can_be_pasted_and_names_the_cubes_own_colours() {
    let lesson = cubesift(&["solve", "--method", "beginner", SCRAMBLE]).out;
    let both = format!("{SCRAMBLE}\n{lesson}");
    assert_eq!(cubesift(&["check", "--json", &both]).object()["solved"], true);
    let title = |state: &str| {
        cubesift(&["solve", "--method", "beginner", "--json", state]).object()["stages"][0]["title"]
            .take()
    };
    let stickers = cubesift(&["check", "--json", SCRAMBLE]).object()["stickers"].take();
    let colour = |face| char::from(b"YOGWRB"["URFDLB".find(face).unwrap()]);
    assert_eq!(
        title(&String::from_iter(stickers.as_str().unwrap().chars().map(colour))),
        "The white cross"
    );
    assert_eq!((title("R"), title("x R")), ("The yellow cross".into(), "The blue cross".into()));
    assert_eq!(cubesift(&["solve", "--method", "beginner", "-g", "pocket", "R"]).status, 2);
}
