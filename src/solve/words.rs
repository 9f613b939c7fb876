//! Solves any puzzle, or a cube by some of its moves, with a word for the state's inverse.

use std::fmt;
use std::time::Duration;

use itertools::Itertools;

use crate::cube::{Face, Metric, Notation, State, Stickers, large};
use crate::group::Letter;
use crate::group::factor::{Effort, Factorizer};
use crate::puzzle::geometry;
use crate::tables::Cache;
use crate::{Control, Error, ErrorKind, Group, Perm, Puzzle, Result, Word, limits};

/// In the half-turn metric, any power of a move of at most this order is one move.
const TURN_ORDER: i64 = 12;
/// On more points, powers as generators would cost more set-up than they are worth.
const TURN_DEGREE: usize = 300;
/// The most grips of the solved cube that are tried.
const GRIPS: usize = 4;

/// Moves that undo a state. It prints as their names.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WordSolution {
    /// The number of moves in the solver's metric.
    pub length: u64,
    /// Whether it is proven that no solution by the solver's moves is shorter.
    pub optimal: bool,
    /// The time taken, without set-up.
    pub elapsed: Duration,
    text: String,
    word: Word,
    moves: Group,
}

impl WordSolution {
    /// Each move with its name.
    pub fn steps(&self) -> impl Iterator<Item = (String, Perm)> + '_ {
        let perm = |letter: &Letter| self.moves.generators()[letter.generator].pow(letter.exponent);
        self.text.split(' ').map(str::to_owned).zip(self.word.letters().iter().map(perm))
    }
}

impl fmt::Display for WordSolution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Undoes states of one puzzle by words in some of its moves.
///
/// ```
/// use std::time::Duration;
///
/// use cubesift::cube::{Metric, StateReader};
/// use cubesift::group::Effort;
/// use cubesift::{Control, Puzzle, solve::WordSolver};
///
/// let solver = WordSolver::new(Puzzle::rubik(), Some("R U"), Metric::Half, Effort::Quick)?;
/// let state = StateReader::new(None).read("R U2 R'")?;
/// assert_eq!(solver.solve(&state, Duration::ZERO, &Control::new())?.to_string(), "R U2 R'");
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct WordSolver {
    /// The moves, under the names that they are printed by.
    moves: Group,
    /// Whether the user chose them.
    chosen: bool,
    /// The order of each, or 0 if that is large.
    orders: Vec<i64>,
    /// The quarter turns in each: 2 for a cube's half turn.
    quarters: Vec<u64>,
    metric: Metric,
    /// The factorizer's generators, as powers of the moves.
    powers: Vec<Letter>,
    factorizer: Factorizer,
    /// The ways to hold a solved cube.
    rotations: Vec<Perm>,
}

impl WordSolver {
    /// A solver by the `moves` listed, such as `U D R2 L2 F2 B2`, or else by the generators.
    pub fn new(
        puzzle: &Puzzle,
        moves: Option<&str>,
        metric: Metric,
        effort: Effort,
    ) -> Result<Self> {
        let chosen = moves.is_some();
        let moves = moves.map_or_else(|| Ok(generators(puzzle)), |text| listed(puzzle, text))?;
        let moves = Group::on_points(puzzle.group().degree(), moves);
        let orders = moves.generators().iter().map(|m| i64::try_from(m.order()).unwrap_or(0));
        let orders = orders.collect_vec();
        let cube = puzzle.cube_size();
        let quarters = orders.iter().map(|&order| if cube.is_some() && order == 2 { 2 } else { 1 });
        let powers = orders.iter().enumerate().flat_map(|(generator, &order)| {
            let turns =
                metric == Metric::Half && order <= TURN_ORDER && moves.degree() <= TURN_DEGREE;
            let highest = if turns { (order / 2).max(1) } else { 1 };
            (1..=highest).map(move |exponent| Letter { generator, exponent })
        });
        let powers = powers.collect_vec();
        let group = match powers.len() == orders.len() {
            true => moves.clone(),
            false => {
                Group::new(powers.iter().map(|l| moves.generators()[l.generator].pow(l.exponent)))
            }
        };
        Ok(Self {
            factorizer: Factorizer::new(&group, effort),
            rotations: cube.map(geometry::rotations).unwrap_or_default(),
            quarters: quarters.collect(),
            moves,
            chosen,
            orders,
            metric,
            powers,
        })
    }

    /// The same solver, which keeps tables that are slow to build in `cache`.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { factorizer: self.factorizer.with_cache(cache), ..self }
    }

    /// Moves that undo `state`, shortened for about `time`. If that is impossible but they can solve
    /// a cube into another grip, they do so. Fails as [`NotAMember`](ErrorKind::NotAMember) if not.
    pub fn solve(&self, state: &State, time: Duration, control: &Control) -> Result<WordSolution> {
        let (elements, only) = self.elements(state, control)?;
        let (mut solutions, mut elapsed) = (Vec::new(), Duration::ZERO);
        for element in &elements {
            let share = time / elements.len() as u32;
            let found = self.factorizer.factor(&element.inverse(), share, control);
            let found = found.map_err(|error| self.outside(error))?;
            elapsed += found.elapsed;
            let word = self.in_moves(&found.word);
            if !(element * &word.evaluate(self.moves.generators())).is_identity() {
                return Err(Error::internal("the moves found do not undo the state"));
            }
            let length = self.length(&word);
            // Only then are the factorizer's steps the moves of the metric.
            let same_metric = match self.metric {
                Metric::Half => {
                    self.orders.iter().map(|o| (o / 2).max(1)).sum::<i64>()
                        == self.powers.len() as i64
                }
                _ => self.quarters.iter().all_equal(),
            };
            solutions.push((length, word, found.shortest && same_metric));
        }
        let optimal = only && solutions.iter().all(|&(.., shortest)| shortest);
        let (length, word, _) = solutions.into_iter().min().expect("there is an element");
        let text = self.text(&word, state.puzzle);
        Ok(WordSolution {
            length,
            optimal: optimal || length == 0,
            elapsed,
            text,
            word,
            moves: self.moves.clone(),
        })
    }

    /// The permutations worth undoing, and whether there are no others that would do.
    fn elements(&self, state: &State, control: &Control) -> Result<(Vec<Perm>, bool)> {
        let group = self.factorizer.group();
        let size = state.puzzle.cube_size().unwrap_or(0);
        let by_colours = state.notation == Notation::Stickers && size > 3;
        if by_colours && self.chosen {
            let colours =
                Stickers::of(&state.held, size).faces().iter().map(|&f| f as u8).collect_vec();
            let symbols = Face::ALL.map(|face| face.letter().to_string());
            return Ok((vec![large::showing(group, size, &colours, &symbols, control)?], false));
        }
        let mut members = Vec::new();
        for element in self.rotations.iter().map(|rotation| rotation * &state.held) {
            if group.contains(&element, control)? {
                members.push(element);
            }
        }
        if members.first() == Some(&state.held) && state.notation != Notation::Stickers
            || members.is_empty()
        {
            return Ok((vec![state.held.clone()], members.len() <= 1));
        }
        let only = members.len() <= GRIPS && !by_colours;
        members.sort_by_cached_key(|element| {
            (by_colours && *element != state.held, element.support().count())
        });
        members.truncate(if by_colours { 1 } else { GRIPS });
        Ok((members, only))
    }

    fn outside(&self, error: Error) -> Error {
        if error.kind() != ErrorKind::NotAMember || !self.chosen {
            return error;
        }
        let moves = self.moves.names().join(", ");
        let message =
            format!("the state is outside the subgroup <{moves}>, so these moves cannot solve it");
        Error::new(ErrorKind::NotAMember, message).help(error.message())
    }

    /// A word in the factorizer's generators as one in the moves.
    fn in_moves(&self, word: &Word) -> Word {
        let mut letters: Vec<Letter> = Vec::new();
        for letter in word.letters() {
            let Letter { generator, exponent } = self.powers[letter.generator];
            let earlier =
                letters.pop_if(|last| last.generator == generator).map_or(0, |l| l.exponent);
            let exponent = match (exponent * letter.exponent + earlier, self.orders[generator]) {
                (sum, order @ 1..=TURN_ORDER) => {
                    (sum + (order - 1) / 2).rem_euclid(order) - (order - 1) / 2
                }
                (sum, _) => sum,
            };
            letters.extend((exponent != 0).then_some(Letter { generator, exponent }));
        }
        letters.into_iter().collect()
    }

    fn length(&self, word: &Word) -> u64 {
        let length = |&Letter { generator, exponent }: &Letter| match (
            self.metric,
            self.orders[generator],
        ) {
            (Metric::Half, 1..=TURN_ORDER) => 1,
            _ => exponent.unsigned_abs().saturating_mul(self.quarters[generator]),
        };
        word.letters().iter().map(length).fold(0, u64::saturating_add)
    }

    /// The word's text. On a large cube `U2 R2` alone would read back as two inner layers.
    fn text(&self, word: &Word, puzzle: &Puzzle) -> String {
        let (text, names) = (word.text(self.moves.names()), puzzle.group().names());
        let own = |token: &str| self.moves.names().iter().any(|name| name == token);
        match text.split(' ').all(|token| !own(token) && names.iter().any(|name| name == token)) {
            true => text.replace('2', "^2"),
            false => text,
        }
    }
}

/// The puzzle's generators. Those called `U1`, `U2`, ... for the layers of a cube go by the names
/// that cubers use: `U`, `2U`, ..., `2D`, `D`.
fn generators(puzzle: &Puzzle) -> Vec<(String, Perm)> {
    let cubers_name = |name: &str, generator: &Perm| {
        let size = puzzle.cube_size()?;
        let (face, layer) = (name.chars().next()?, name.get(1..)?.parse::<usize>().ok()?);
        let far = "DLB".chars().nth("URF".find(face)?)?;
        if layer > size || geometry::turn(size, face, layer, layer) != *generator {
            return None;
        }
        let (face, layer) =
            if 2 * layer > size + 1 { (far, size + 1 - layer) } else { (face, layer) };
        let name = if layer == 1 { face.to_string() } else { format!("{layer}{face}") };
        Some((name, geometry::turn(size, face, layer, layer)))
    };
    let named = puzzle.group().names().iter().zip(puzzle.group().generators());
    let renamed: Option<Vec<_>> = named.clone().map(|(name, g)| cubers_name(name, g)).collect();
    renamed.unwrap_or_else(|| named.map(|(name, g)| (name.clone(), g.clone())).collect())
}

/// The different moves in a list such as `R U` or `<R, U>`.
fn listed(puzzle: &Puzzle, text: &str) -> Result<Vec<(String, Perm)>> {
    let list = text.replace(['<', '>', ','], " ");
    let moves = puzzle.read_moves(&list)?;
    if moves.count() == 0 || list.contains(['(', '[']) {
        let error = Error::syntax("expected a list of single moves").at(text, 0..text.len());
        return Err(error.help("for example \"R U\" or \"U D R2 L2 F2 B2\""));
    }
    let forward = |(name, perm): (String, Perm)| match name.strip_suffix('\'') {
        Some(name) => (name.to_owned(), perm.inverse()),
        None => (name, perm),
    };
    let moves = moves.steps()?.map(forward).unique_by(|(_, perm)| perm.clone());
    let moves = moves.take(limits::GENERATORS).collect_vec();
    // Beside `R`, `R2` is no move of its own.
    let is_square = |(name, perm): &(String, Perm)| {
        moves.iter().any(|(root, once)| *name == format!("{root}2") && once.pow(2) == *perm)
    };
    Ok(moves.iter().filter(|m| !is_square(m)).cloned().collect())
}
