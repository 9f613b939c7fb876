//! The moves that a solution may use, and what they cost.

use ahash::AHashMap;
use itertools::Itertools;

use super::alg::Alg;
use super::geometry;
use super::handle::Puzzle;
use super::metric::Metric;
use super::moves::{Move, Powers, nearest};
use crate::group::Letter;
use crate::{Control, Error, Group, Perm, Result, Word, limits};

/// In the half-turn metric, any power of a move of at most this order is one move.
const TURN_ORDER: i64 = 12;
/// The most moves that one is carried past to meet its like: more than any cube has layers.
const COMMUTING: usize = 64;

/// Some moves of a puzzle. A [`Word`] in them numbers them in this order.
#[derive(Clone, Debug)]
pub(crate) struct MoveSet {
    moves: Vec<Move>,
    /// What each does, under the name that it is printed by.
    group: Group,
    /// The order of each that is a turn, and so has few powers.
    turn_orders: Vec<Option<i64>>,
    /// The size, if the puzzle is a cube.
    cube: Option<usize>,
}

impl MoveSet {
    fn new(puzzle: &Puzzle, moves: Vec<Move>) -> Self {
        let named = moves.iter().map(|one| (one.to_string(), one.perm()));
        let group = Group::on_points(puzzle.group().degree(), named);
        let order = |perm: &Perm| i64::try_from(perm.order()).ok().filter(|&n| n <= TURN_ORDER);
        let turn_orders = group.generators().iter().map(order).collect();
        Self { moves, group, turn_orders, cube: puzzle.cube_size() }
    }

    /// The puzzle's generators, under the names that its solvers use if all have one: the layers
    /// `U1`, `U2`, ... of a cube as `U`, `2U`, ..., `2D`, `D`, and any others as the further moves
    /// that do the same.
    pub fn generators(puzzle: &Puzzle) -> Self {
        let named = || puzzle.group().names().iter().zip(puzzle.group().generators());
        let count = puzzle.group().generators().len();
        let synonyms: AHashMap<_, _> = puzzle.moves().skip(count).map(|(n, p)| (p, n)).collect();
        let synonym = |(name, perm): (&String, &Perm)| {
            let (powers, generator) = (puzzle.names().powers(), vec![(name.clone(), 1)]);
            Some(Move::renaming(*synonyms.get(perm)?, perm.clone(), powers, generator))
        };
        let layers: Option<_> = named().map(|(name, perm)| layer(puzzle, name, perm)).collect();
        let moves = layers.or_else(|| named().map(synonym).collect());
        let own = || (0..count).map(|place| puzzle.move_at(place).clone()).collect();
        Self::new(puzzle, moves.unwrap_or_else(own))
    }

    /// The moves that count 1 in `metric`. They are the generators, unless those turn all of a
    /// cube and the metric has slices or blocks.
    pub fn of_metric(puzzle: &Puzzle, metric: Metric) -> Self {
        let own = Self::generators(puzzle);
        let is_turn = |size, face| own.turns_making(geometry::turn(size, face, 1, 1)).is_some();
        let is_whole = |&size: &usize| "URFDLB".chars().all(|face| is_turn(size, face));
        let Some(size) = puzzle.cube_size().filter(is_whole) else { return own };
        let blocks = (1..=size / 2).cartesian_product("UDRLFB".chars());
        let blocks = blocks.map(|(last, face)| puzzle.layers(face, 1, last));
        match (metric, puzzle.read_alg("M E S")) {
            (Metric::Slice, Ok(slices)) if size == 3 => {
                Self::new(puzzle, blocks.chain(slices.moves()).collect())
            }
            (Metric::Block, _) => Self::new(puzzle, blocks.collect()),
            _ => own,
        }
    }

    /// The different moves in a list such as `R U` or `<R, U>`.
    pub fn read(puzzle: &Puzzle, text: &str) -> Result<Self> {
        let list = text.replace(['<', '>', ','], " ");
        let alg = puzzle.read_alg(&list)?;
        if alg.is_empty() || list.contains(['(', '[']) {
            let error = Error::syntax("expected a list of single moves").at(text, 0..text.len());
            return Err(error.help("for example \"R U\" or \"U D R2 L2 F2 B2\""));
        }
        let forward = alg.moves().map(|one| one.with_amount(one.amount().abs()));
        let moves = forward.unique_by(Move::perm).take(limits::GENERATORS).collect_vec();
        // Beside `R`, `R2` is no move of its own.
        let has_root = |one: &Move| one.amount() == 2 && moves.contains(&one.with_amount(1));
        Ok(Self::new(puzzle, moves.iter().filter(|one| !has_root(one)).cloned().collect()))
    }

    /// The group that the moves generate.
    pub fn group(&self) -> &Group {
        &self.group
    }

    /// The highest power of the move at `place` that is one move in `metric`.
    pub fn reach(&self, place: usize, metric: Metric) -> i64 {
        let order = self.turn_orders[place].filter(|_| metric != Metric::Quarter);
        order.map_or(1, |order| (order / 2).max(1))
    }

    /// What `letter` costs. On a cube, a move of order 2 is two quarter turns.
    pub fn cost(&self, letter: Letter, metric: Metric) -> u64 {
        match (metric, self.turn_orders[letter.generator]) {
            (Metric::Quarter, Some(2)) if self.cube.is_some() => {
                letter.exponent.unsigned_abs().saturating_mul(2)
            }
            (Metric::Quarter, _) | (_, None) => letter.exponent.unsigned_abs(),
            (Metric::Block, _) if self.is_inner(letter.generator) => 2,
            _ => 1,
        }
    }

    /// Whether the move at `place` is one of a cube that takes no corner along.
    fn is_inner(&self, place: usize) -> bool {
        let is_fixed = |point: usize| self.group.generators()[place].image(point) == point;
        self.cube.is_some_and(|size| (0..6).all(|face| is_fixed(face * size * size)))
    }

    /// The order of the move at `place`, if it is a turn: one whose powers are few.
    pub fn turn_order(&self, place: usize) -> Option<i64> {
        self.turn_orders[place]
    }

    pub fn length(&self, word: &Word, metric: Metric) -> u64 {
        word.letters().iter().map(|&letter| self.cost(letter, metric)).fold(0, u64::saturating_add)
    }

    /// The word of these letters, in which powers of a turn are merged and as small as can be.
    pub fn word(&self, letters: impl IntoIterator<Item = Letter>) -> Word {
        let mut kept: Vec<Letter> = Vec::new();
        for Letter { generator, exponent } in letters {
            let earlier = kept.pop_if(|last| last.generator == generator);
            let sum = exponent.saturating_add(earlier.map_or(0, |letter| letter.exponent));
            let exponent = self.turn_orders[generator].map_or(sum, |order| nearest(sum, order));
            kept.extend((exponent != 0).then_some(Letter { generator, exponent }));
        }
        kept.into_iter().collect()
    }

    pub fn alg(&self, word: &Word) -> Alg {
        let power = |letter: &Letter| {
            let one = &self.moves[letter.generator];
            one.with_amount(one.amount().saturating_mul(letter.exponent))
        };
        word.letters().iter().map(power).collect()
    }

    /// A word in these moves that does what `alg` does, but for one of the `rotations` at its end;
    /// `None` if some move of `alg` is not plainly made of them. With all the rotations of a cube,
    /// `M U` becomes `R L' B`.
    ///
    /// Invariant: the moves so far equal the letters so far, followed by the rotation `grip`.
    pub fn respell(
        &self,
        alg: &Alg,
        rotations: &[Perm],
        control: &Control,
    ) -> Result<Option<Word>> {
        if alg.len() > limits::WORD_LETTERS as u64 {
            return Ok(None);
        }
        let (mut letters, mut grip, mut known) = (Vec::new(), 0, AHashMap::new());
        for one in alg.simplified_within(COMMUTING, control)?.moves() {
            control.check()?;
            let step = known.entry((one.key(), one.amount(), grip));
            match step.or_insert_with(|| self.in_grip(&one, &rotations[grip], rotations)) {
                Some((part, next)) => {
                    letters.extend_from_slice(part);
                    grip = *next;
                }
                None => return Ok(None),
            }
        }
        Ok(Some(self.merged(letters, control)?))
    }

    /// The fewest letters that, followed by one of the `rotations`, equal `grip` followed by `one`;
    /// and the place of that rotation.
    fn in_grip(&self, one: &Move, grip: &Perm, rotations: &[Perm]) -> Option<(Vec<Letter>, usize)> {
        let same = self.moves.iter().position(|own| own.amount() == 1 && own.once() == one.once());
        if let Some(generator) = same.filter(|_| grip.is_identity()) {
            return Some((vec![Letter { generator, exponent: one.amount() }], 0));
        }
        let product = grip * &one.perm();
        let with = |(place, rotation): (usize, &Perm)| {
            Some((self.turns_making(&product * &rotation.inverse())?, place))
        };
        rotations.iter().enumerate().filter_map(with).min_by_key(|(letters, _)| letters.len())
    }

    /// Powers of turns, no two of which move the same point, whose product is `perm`.
    fn turns_making(&self, mut perm: Perm) -> Option<Vec<Letter>> {
        let mut letters = Vec::new();
        for (generator, turn) in self.group.generators().iter().enumerate() {
            let agrees = |&exponent: &i64| {
                let image = |point| (0..exponent).fold(point, |point, _| turn.image(point));
                turn.support().all(|point| image(point) == perm.image(point))
            };
            if let Some(exponent) = (1..self.turn_orders[generator].unwrap_or(0)).find(agrees) {
                perm *= &turn.pow(-exponent);
                letters.push(Letter { generator, exponent });
            }
        }
        perm.is_identity().then_some(letters)
    }

    /// The word of these letters, merged also across letters that they commute with.
    fn merged(&self, letters: Vec<Letter>, control: &Control) -> Result<Word> {
        // As moves of their own, so that `R2` in a set without `R` merges only as a whole.
        let mut own = AHashMap::new();
        let mut as_move = |Letter { generator, exponent }| {
            let perm = || self.group.generators()[generator].clone();
            let new = || Move::new("", perm(), Powers::Raised);
            own.entry(generator).or_insert_with(new).with_amount(exponent)
        };
        let simple = letters
            .into_iter()
            .map(&mut as_move)
            .collect::<Alg>()
            .simplified_within(COMMUTING, control)?;
        let places: AHashMap<_, _> = own.iter().map(|(&place, one)| (one.key(), place)).collect();
        let letter = |one: Move| Letter { generator: places[&one.key()], exponent: one.amount() };
        Ok(simple.moves().map(letter).collect())
    }
}

/// The generator called `U1`, `U2`, ... that turns that layer of a cube, as cubers name it.
fn layer(puzzle: &Puzzle, name: &str, generator: &Perm) -> Option<Move> {
    let size = puzzle.cube_size()?;
    let (face, layer) = (name.chars().next()?, name.get(1..)?.parse::<usize>().ok()?);
    let far = "DLB".chars().nth("URF".find(face)?)?;
    if layer > size || geometry::turn(size, face, layer, layer) != *generator {
        return None;
    }
    let (face, layer, sign) =
        if 2 * layer > size + 1 { (far, size + 1 - layer, -1) } else { (face, layer, 1) };
    let usual = if layer == 1 { face.to_string() } else { format!("{layer}{face}") };
    let (powers, own) = (puzzle.names().powers(), vec![(name.to_owned(), sign)]);
    Some(Move::renaming(usual, generator.pow(sign), powers, own))
}
