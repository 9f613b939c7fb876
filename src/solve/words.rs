//! Solves any puzzle, or a cube by some of its moves, with a word for the state's inverse.

use std::time::Duration;

use itertools::Itertools;

use super::answer::Answer;
use super::options::Method;
use crate::cube::large;
use crate::group::factor::{Allowance, Recolouring};
use crate::group::{Effort, Factorization, Factorizer, Letter};
use crate::puzzle::MoveSet;
use crate::tables::Cache;
use crate::{
    Control, Error, ErrorKind, Group, Metric, Notation, Perm, Puzzle, Result, State, Word,
};

/// On more points, powers as generators would cost more set-up than they are worth.
pub(super) const TURN_DEGREE: usize = 300;
/// The most grips of the solved cube that are tried.
const GRIPS: usize = 4;

/// What a word is to do.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Element(&'a Perm),
    Colours(Recolouring<'a>),
}

impl Wanted<'_> {
    /// Such a word, by the `method` if one is chosen, and its method. For an element there always
    /// is one, or an error.
    pub fn find(
        self,
        factorizer: &Factorizer,
        method: Option<Method>,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Option<(Factorization, Method)>> {
        let found = match (self, method) {
            (Self::Colours(_), Some(Method::Minkwitz)) => None,
            (Self::Colours(colours), Some(Method::Insertion)) => {
                factorizer.by_insertion(colours, allowance, control)?
            }
            (Self::Colours(colours), _) => factorizer.recolour(colours, allowance, control)?,
            (Self::Element(perm), Some(Method::Minkwitz)) => {
                Some(factorizer.by_sifting(perm, allowance, control)?)
            }
            (Self::Element(perm), Some(Method::Insertion)) => {
                let [have, want] = &factorizer.colours(perm);
                let recolouring = Recolouring { have, want, wildcards: 0 };
                let found = factorizer.by_insertion(recolouring, allowance, control)?;
                if found.is_none() {
                    factorizer.require_member(perm, control)?;
                }
                let message = "insertion needs pieces of which any three can be cycled, and that \
                               cannot turn in their places; this puzzle shows none";
                Some(found.ok_or_else(|| Error::syntax(message).help("leave out --method"))?)
            }
            (Self::Element(perm), _) => Some(factorizer.factor_within(perm, allowance, control)?),
        };
        Ok(found.map(|found| {
            let method = if found.is_by_insertion { Method::Insertion } else { Method::Minkwitz };
            (found, method)
        }))
    }
}

/// Undoes states of one puzzle by words in some of its moves.
#[derive(Clone, Debug)]
pub(crate) struct WordSearch {
    moves: MoveSet,
    /// Whether the user chose them.
    chosen: bool,
    metric: Metric,
    /// The factorizer's generators, as powers of the moves.
    powers: Vec<Letter>,
    factorizer: Factorizer,
}

impl WordSearch {
    /// A search by the `moves` listed, such as `U D R2 L2 F2 B2`, or else by the generators.
    pub fn new(
        puzzle: &Puzzle,
        moves: Option<&str>,
        metric: Metric,
        effort: Effort,
    ) -> Result<Self> {
        let chosen = moves.is_some();
        let moves =
            moves.map_or_else(|| Ok(MoveSet::generators(puzzle)), |m| MoveSet::read(puzzle, m))?;
        let generators = moves.group().generators();
        let powers = (0..generators.len()).flat_map(|generator| {
            let is_small = moves.group().degree() <= TURN_DEGREE;
            let highest = if is_small { moves.reach(generator, metric) } else { 1 };
            (1..=highest).map(move |exponent| Letter { generator, exponent })
        });
        let powers = powers.collect_vec();
        let group = match powers.len() == generators.len() {
            // The puzzle's own group may have its chain already.
            true if generators == puzzle.group().generators() => puzzle.group().clone(),
            _ => Group::new(powers.iter().map(|l| generators[l.generator].pow(l.exponent))),
        };
        Ok(Self { factorizer: Factorizer::new(&group, effort), moves, chosen, metric, powers })
    }

    #[must_use]
    pub fn with_cache(self, cache: Option<Cache>) -> Self {
        Self { factorizer: cache.into_iter().fold(self.factorizer, Factorizer::with_cache), ..self }
    }

    /// Moves that undo `state`, shortened within the `allowance`. If
    /// that is impossible but they can solve the puzzle into another grip, they do so. Fails as
    /// [`NotAMember`](ErrorKind::NotAMember) if not.
    pub fn solve(
        &self,
        state: &State,
        method: Option<Method>,
        allowance: Allowance,
        control: &Control,
    ) -> Result<Answer> {
        let (elements, only) = self.elements(state, control)?;
        let (mut words, mut elapsed) = (Vec::new(), Duration::ZERO);
        let undone = self.undone(state, &elements, control)?;
        let mut shortest = only && self.steps_are_moves();
        let mut used = Method::Minkwitz;
        for (element, left) in elements.iter().zip((1..=elements.len() as u32).rev()) {
            let parts = if allowance.began.is_some() { left } else { elements.len() as u32 };
            let time = allowance.left(control).map(|time| time / parts);
            let share =
                Allowance { time, began: allowance.began.map(|_| control.now()), ..allowance };
            match Wanted::Element(&element.inverse()).find(&self.factorizer, method, share, control)
            {
                Ok(None) => {}
                Ok(Some((found, method))) => {
                    used = method;
                    (elapsed, shortest) = (elapsed + found.elapsed, shortest && found.shortest);
                    words.push(self.checked(self.in_moves(&found.word), element)?);
                }
                // A group may be too large for tables, and its moves can still be undone.
                Err(error) if error.kind() == ErrorKind::Limit && undone.is_some() => {
                    shortest = false;
                }
                Err(error) => return Err(self.outside(error)),
            }
        }
        let length = |word: &Word| self.moves.length(word, self.metric) as usize;
        let word = words.into_iter().chain(undone).min_by_key(length).expect("there is a word");
        let lower_bound = if shortest { length(&word) } else { length(&word).min(1) };
        let solution = (self.moves.alg(&word), length(&word));
        Ok(Answer { elapsed, ..Answer::new([solution], lower_bound, used, self.metric) })
    }

    fn checked(&self, word: Word, element: &Perm) -> Result<Word> {
        match (element * &word.evaluate(self.moves.group().generators())).is_identity() {
            true => Ok(word),
            false => Err(Error::internal("the moves found do not undo the state")),
        }
    }

    /// The moves that made `state`, undone by the moves of this search, if that can plainly be
    /// done. It ends in another grip only if the words for `elements` do.
    fn undone(&self, state: &State, elements: &[Perm], control: &Control) -> Result<Option<Word>> {
        let Some(alg) = &state.alg else { return Ok(None) };
        let grips = state.puzzle.rotations();
        let grips = if elements == [state.held.clone()] { &grips[..1] } else { grips };
        let solves = |word: &Word| {
            grips.contains(&(&state.held * &word.evaluate(self.moves.group().generators())))
        };
        // Rotations that cancel in the end need not be made, even where the grip must be kept.
        let respelled = [state.puzzle.rotations(), &grips[..1]].into_iter().dedup();
        let words = respelled.map(|grips| self.moves.respell(&alg.inverse(), grips, control));
        let words: Vec<_> = words.try_collect()?;
        let words = words.into_iter().flatten().filter(solves);
        Ok(words.min_by_key(|word| self.moves.length(word, self.metric)))
    }

    /// Whether each step of the factorizer costs the same in the metric, and each move of the
    /// metric is a step. Only then are its shortest words shortest solutions.
    fn steps_are_moves(&self) -> bool {
        let places = 0..self.moves.group().generators().len();
        let moves: i64 = places.map(|place| self.moves.reach(place, self.metric)).sum();
        moves == self.powers.len() as i64
            && self.powers.iter().map(|&power| self.moves.cost(power, self.metric)).all_equal()
    }

    /// The permutations worth undoing, and whether there are no others that would do.
    fn elements(&self, state: &State, control: &Control) -> Result<(Vec<Perm>, bool)> {
        let group = self.factorizer.group();
        let size = state.puzzle.cube_size().unwrap_or(0);
        let by_colours = state.notation == Notation::Stickers && size > 3;
        if let Some(pattern) = (by_colours && self.chosen).then(|| state.pattern()).flatten() {
            return Ok((vec![large::showing(group, size, &pattern, control)?], false));
        }
        let mut members = Vec::new();
        for element in state.puzzle.rotations().iter().map(|rotation| rotation * &state.held) {
            if self.factorizer.contains(&element, control)? {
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
        let moves = self.moves.group().names().join(", ");
        let message =
            format!("the state is outside the subgroup <{moves}>, so these moves cannot solve it");
        Error::new(ErrorKind::NotAMember, message).help(error.message())
    }

    /// A word in the factorizer's generators as one in the moves.
    fn in_moves(&self, word: &Word) -> Word {
        self.moves.word(word.letters().iter().map(|letter| {
            let power = self.powers[letter.generator];
            Letter { exponent: power.exponent * letter.exponent, ..power }
        }))
    }
}
