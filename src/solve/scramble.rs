//! Scrambles.

use std::sync::LazyLock;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::engine::Engine;
use super::options::Settings;
use super::pocket;
use super::request::Request;
use super::searches::CubeSearch;
use crate::cube::{CubieCube, Turn, random_turns};
use crate::diagnostic::counted;
use crate::group::Effort;
use crate::group::Letter;
use crate::puzzle::MoveSet;
use crate::{Alg, Control, Error, Metric, Puzzle, Result, State, limits};

/// The kinds of scramble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scramble {
    /// Every state is as likely as any other.
    Uniform,
    /// The same, among the states that the WCA's regulation 4b3 allows: those that need at least
    /// 4 moves on the 2x2x2, and 2 on the 3x3x3. Other puzzles have no such scrambles.
    Wca,
    /// So many random moves that do not cancel.
    Moves(usize),
}

/// A scramble of any puzzle, in its usual notation. It depends on nothing but the random numbers.
///
/// ```
/// use cubesift::rand::{SeedableRng, rngs::ChaCha8Rng};
/// use cubesift::solve::{Scramble, scramble};
/// use cubesift::{Control, Puzzle};
/// let mut rng = ChaCha8Rng::seed_from_u64(1);
/// let alg = scramble(Puzzle::pocket(), Scramble::Wca, &mut rng, &Control::new())?;
/// assert!((4..=11).contains(&alg.len()));
/// # Ok::<(), cubesift::Error>(())
/// ```
pub fn scramble(
    puzzle: &Puzzle,
    kind: Scramble,
    rng: &mut impl Rng,
    control: &Control,
) -> Result<Alg> {
    let is = |cube: &Puzzle| cube.group().generators() == puzzle.group().generators();
    let Some(size) = puzzle.cube_size().filter(|_| is(Puzzle::rubik()) || is(Puzzle::pocket()))
    else {
        return of_any_puzzle(puzzle, kind, rng, control);
    };
    loop {
        control.check()?;
        // Short solutions are shortest ones, so the length tells whether a state is too near.
        let (turns, least) = match (kind, size) {
            (Scramble::Moves(length), _) => {
                (random_turns(size, limits::within(length, limits::WORD_LETTERS, "moves")?, rng), 0)
            }
            (_, 2) => (Turn::undo(&pocket::solve(&pocket::random(rng), Metric::Half)?), 4),
            _ => (scramble_for(&CubieCube::random(rng), control)?, 2),
        };
        if kind != Scramble::Wca || turns.len() >= least {
            return Ok(Alg::of_turns(&turns, size));
        }
    }
}

fn of_any_puzzle(
    puzzle: &Puzzle,
    kind: Scramble,
    rng: &mut impl Rng,
    control: &Control,
) -> Result<Alg> {
    // It has no cache and one thread, so that a seed always gives the same moves.
    static ENGINE: LazyLock<Engine> = LazyLock::new(|| Engine::new().with_threads(1));
    match kind {
        _ if !puzzle.forbidden().is_empty() => {
            Err(Error::syntax("a puzzle with bandaging cannot be scrambled"))
        }
        Scramble::Wca => {
            Err(Error::syntax("the rules of competitions are known only for rubik and pocket")
                .help("leave out --wca"))
        }
        Scramble::Moves(length) => {
            random_moves(puzzle, limits::within(length, limits::WORD_LETTERS, "moves")?, rng)
        }
        Scramble::Uniform => {
            let perm = ENGINE.factorizer(puzzle.group(), Effort::Quick)?.random(rng, control)?;
            let request = Request::new(State::from_perm(puzzle, perm)?);
            Ok(ENGINE.solve(&request, control)?.best().alg.inverse())
        }
    }
}

/// So many random turns, no two of which merge, even across others that they commute with.
fn random_moves(puzzle: &Puzzle, length: usize, rng: &mut impl Rng) -> Result<Alg> {
    let (set, mut letters) = (MoveSet::generators(puzzle), Vec::new());
    let moves = set.group().generators();
    let usable = (0..moves.len())
        .filter(|&place| !moves[place].is_identity())
        .unique_by(|&place| &moves[place])
        .collect_vec();
    let mut blocked: Vec<usize> = Vec::new();
    while letters.len() < length {
        let free = usable.iter().filter(|place| !blocked.contains(place)).collect_vec();
        let too_few = || {
            Error::syntax(format!(
                "at most {} of this puzzle can follow each other without merging",
                counted(letters.len(), "move")
            ))
        };
        let generator = **free.choose(rng).ok_or_else(too_few)?;
        let exponent = set
            .turn_order(generator)
            .map_or(if rng.random() { 1 } else { -1 }, |order| rng.random_range(1..order));
        blocked.retain(|&other| {
            &moves[other] * &moves[generator] == &moves[generator] * &moves[other]
        });
        blocked.push(generator);
        letters.push(Letter { generator, exponent });
    }
    Ok(set.alg(&set.word(letters)))
}

/// At most 20 turns that make `cube` of a solved one. They depend on nothing but the cube.
pub fn scramble_for(cube: &CubieCube, control: &Control) -> Result<Vec<Turn>> {
    let settings = Settings::default();
    let search = CubeSearch::new(&settings, control)?;
    let answer = search.solve(&cube.inverse(), None, &settings, control)?;
    let turns = answer.best().alg.turns().expect("the search turns faces");
    answer.stopped.map_or(Ok(turns), Err)
}
