//! Scrambles of the 2x2x2 and the 3x3x3.

use rand::Rng;

use super::options::Settings;
use super::pocket;
use super::searches::CubeSearch;
use crate::cube::{CubieCube, Turn, random_turns};
use crate::{Alg, Control, Error, Metric, Puzzle, Result, limits};

/// The kinds of scramble.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scramble {
    /// Every state is as likely as any other.
    Uniform,
    /// The same, among the states that the WCA's regulation 4b3 allows: those that need at least
    /// 4 moves on the 2x2x2, and 2 on the 3x3x3.
    Wca,
    /// So many random moves that do not cancel.
    Moves(usize),
}

/// A scramble of `rubik` or `pocket`. It depends on nothing but the random numbers.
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
        return Err(Error::syntax("only rubik and pocket can be scrambled")
            .help("for a random element of any group G, use random(G) in `cubesift eval`"));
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

/// At most 20 turns that make `cube` of a solved one. They depend on nothing but the cube.
pub fn scramble_for(cube: &CubieCube, control: &Control) -> Result<Vec<Turn>> {
    let settings = Settings::default();
    let search = CubeSearch::new(&settings, control)?;
    let answer = search.solve(&cube.inverse(), None, &settings, control)?;
    let turns = answer.best().alg.turns().expect("the search turns faces");
    answer.stopped.map_or(Ok(turns), Err)
}
