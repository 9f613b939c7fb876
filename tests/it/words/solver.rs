//! Solving by chosen moves, and large cubes from their colours.

use cubesift::StateReader;
use cubesift::cube::{Metric, Stickers};
use cubesift::{Control, Engine, ErrorKind, Perm, Puzzle, Request, Result, Solution};
use itertools::Itertools;

use super::{built_in, random};

/// An engine, and what its requests have in common.
struct Solver(Engine, Option<String>, Metric);

fn solver(moves: Option<&str>, metric: Metric) -> Solver {
    Solver(Engine::new(), moves.map(str::to_owned), metric)
}

fn solve(Solver(engine, moves, metric): &Solver, puzzle: &Puzzle, text: &str) -> Result<Solution> {
    let mut request = Request::new(StateReader::new(Some(puzzle)).read(text)?);
    (request.moves, request.metric) = (moves.clone(), *metric);
    Ok(engine.solve(&request, &Control::new())?.best().clone())
}

/// Whether each face has one colour after `state` and then the printed moves.
fn solves(puzzle: &Puzzle, state: &Perm, solution: &Solution) -> bool {
    let (size, moves) = (puzzle.cube_size().unwrap(), puzzle.read_alg(&solution.alg.to_string()));
    let stickers = Stickers::of(&(state * &moves.unwrap().perm()), size);
    stickers.faces().chunks(size * size).all(|face| face.iter().all_equal())
}

fn after(puzzle: &Puzzle, moves: &str) -> Perm {
    puzzle.read_alg(moves).unwrap().perm()
}

#[test]
fn only_the_chosen_moves_are_used() {
    let rubik = Puzzle::rubik();
    for (moves, scramble, allowed) in [
        ("R U", "R U2 R' U R2 U' R U R2 U2 R U'", "R R' R2 U U' U2"),
        ("<M, U>", "M U M2 U' M' U2 M U M U2 M", "M M' M2 U U' U2"),
        ("U D R2 L2 F2 B2", "U R2 D' F2 L2 U2 B2 D R2 U' F2 D2 L2", "U U' U2 D D' D2 R2 L2 F2 B2"),
    ] {
        let (solver, state) = (solver(Some(moves), Metric::Half), after(rubik, scramble));
        let colours = Stickers::of(&state, 3).to_string().replace('U', "W").replace('F', "G");
        for text in [scramble, &colours] {
            let solution = solve(&solver, rubik, text).unwrap();
            assert!(solves(rubik, &state, &solution), "{solution:?}");
            assert!(
                solution.alg.moves().all(|one| allowed.split(' ').contains(&&*one.to_string()))
            );
            assert_eq!(solution.length, solution.alg.moves().count());
        }
        let error = solve(&solver, rubik, "F").unwrap_err();
        assert!(error.kind() == ErrorKind::NotAMember && error.message().contains("outside"));
    }
}

#[test]
fn the_metric_decides_the_length() {
    let rubik = Puzzle::rubik();
    for (metric, length) in [(Metric::Half, 3), (Metric::Quarter, 5)] {
        let solution = solve(&solver(Some("R U"), metric), rubik, "R2 U R2").unwrap();
        assert_eq!(solution.alg.to_string(), "R2 U' R2");
        assert_eq!((solution.length, solution.optimal), (length, true));
    }
    for wrong in ["", "R Q", "[R, U]"] {
        let error = solve(&solver(Some(wrong), Metric::Half), rubik, "R").unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Syntax);
    }
}

#[test]
fn a_large_cube_is_solved_from_its_colours_in_any_scheme() {
    let cube = built_in("cube4");
    let solver = solver(None, Metric::Half);
    for (state, scheme) in random(cube.group(), 6).iter().zip(["WRGYOB", "123456"].iter().cycle()) {
        let recolour = |face| scheme.chars().nth("URFDLB".find(face).unwrap()).unwrap();
        let colours: String = Stickers::of(state, 4).to_string().chars().map(recolour).collect();
        assert!(solves(&cube, state, &solve(&solver, &cube, &colours).unwrap()));
    }
    for (scramble, length) in [("x y", 0), ("2R", 1), ("z Rw U2", 3), ("R2 x x' U2", 2)] {
        let state = after(&cube, scramble);
        let solution = solve(&solver, &cube, &Stickers::of(&state, 4).to_string()).unwrap();
        assert!(solves(&cube, &state, &solution) && solution.length == length, "{solution:?}");
    }
}

#[test]
fn colours_give_a_member_that_shows_them() {
    for size in [5, 6, 7] {
        let cube = built_in(&format!("cube{size}"));
        for state in random(cube.group(), 4) {
            let text = Stickers::of(&state, size).to_string();
            let read = StateReader::new(Some(&cube)).read(&text).unwrap().perm;
            assert!(cube.group().contains(&read, &Control::new()).unwrap());
            let shown = Stickers::of(&read, size).to_string();
            assert_eq!(text.chars().zip(shown.chars()).unique().count(), 6);
        }
    }
}

#[test]
fn impossible_colours_are_refused_by_their_fault() {
    let cube = built_in("cube5");
    let scrambled = &random(cube.group(), 1)[0];
    for (fault, kind) in [
        ("(25,76,55)", ErrorKind::TwistedCorner),
        ("(23,53)", ErrorKind::FlippedEdge),
        ("(23,15)(53,78)", ErrorKind::Parity),
        ("(25,76)", ErrorKind::NoSuchPiece),
        ("(22,52)", ErrorKind::DuplicatePiece),
        ("(7,58)", ErrorKind::Centres),
    ] {
        let state = &fault.parse::<Perm>().unwrap() * scrambled;
        let read = StateReader::new(Some(&cube)).read(&Stickers::of(&state, 5).to_string());
        assert_eq!(cubesift::Error::from(read.unwrap_err()).kind(), kind, "{fault}");
    }
    let text = Stickers::of(scrambled, 5).to_string().replacen('U', "R", 1);
    let read = StateReader::new(Some(&cube)).read(&text);
    assert_eq!(cubesift::Error::from(read.unwrap_err()).kind(), ErrorKind::ColourCount);
}
