//! The moves that a request may use, as the steps of a search, and back.
//!
//! Where slices or wide turns move a cube's centres, the solved cube has 24 grips, and the tables
//! would be 24 times as large. So each move is followed by the rotation that puts the centres back,
//! or on an even cube one corner. A path of such steps is spelt by following the grip.

use std::sync::Arc;

use ahash::AHashMap;
use itertools::Itertools;

use crate::group::Letter;
use crate::puzzle::MoveSet;
use crate::search::{COMPARED, Family, Step, Steps};
use crate::solve::words::TURN_DEGREE;
use crate::{Alg, Control, Error, Group, Metric, Move, Perm, Puzzle, Result, Word, limits};

/// Past forbidden positions, a move of up to this order may be made by any amount at once.
const BANDAGED_ORDER: i64 = 360;
/// The most points in all the moves of a sequence that is spelt afresh.
const RESPELT: usize = 1 << 20;

/// All that the allowed moves depend on.
#[derive(Clone)]
pub struct MoveRules {
    pub puzzle: Puzzle,
    pub moves: Option<String>,
    pub metric: Metric,
    /// Whether the goal is the solved puzzle in any grip.
    pub any_grip: bool,
    /// Only moves in this group are used.
    pub within: Option<Group>,
}

impl PartialEq for MoveRules {
    fn eq(&self, other: &Self) -> bool {
        let rest = |c: &Self| {
            (
                c.moves.clone(),
                c.metric,
                c.any_grip,
                c.within.as_ref().map(|g| g.generators().to_vec()),
            )
        };
        self.puzzle.is(&other.puzzle) && rest(self) == rest(other)
    }
}

pub struct AllowedMoves {
    puzzle: Puzzle,
    set: MoveSet,
    pub steps: Arc<Steps>,
    /// The group of the steps.
    pub group: Group,
    /// If the steps put the centres back: each power of a move, by what it does.
    physical: Option<AHashMap<Perm, Move>>,
}

impl AllowedMoves {
    /// The steps are permutations of `degree` points.
    pub fn new(choice: &MoveRules, degree: usize, control: &Control) -> Result<Self> {
        let MoveRules { ref puzzle, metric, .. } = *choice;
        let set = match &choice.moves {
            Some(list) => MoveSet::read(puzzle, list)?,
            None => MoveSet::of_metric(puzzle, metric),
        };
        let moves = set.group().generators();
        limits::within(degree, limits::SEARCH_POINTS, "points in a search")?;
        limits::within(moves.len(), COMPARED, "moves in a search")?;
        let is_closed = || {
            puzzle.rotations().iter().all(|rotation| {
                let is_move = |m: Perm| moves.contains(&m) || moves.contains(&m.inverse());
                moves.iter().all(|m| is_move(m.conjugate(rotation)))
            })
        };
        let regrips =
            choice.any_grip && moves.iter().any(|m| in_frame(puzzle, m) != *m) && is_closed();
        let is_bandaged = !puzzle.forbidden().is_empty();
        let family = |(place, physical): (usize, &Perm)| {
            let perm = if regrips { in_frame(puzzle, physical) } else { physical.clone() };
            let order =
                i64::try_from(perm.order()).ok().filter(|&n| is_bandaged && n <= BANDAGED_ORDER);
            let cost = |letter| set.cost(letter, metric);
            match set.turn_order(place).or(order) {
                // A rotation is no step where the grip does not matter.
                _ if perm.is_identity() => Family { steps: Vec::new(), repeats: None },
                Some(order) => Family::powers(place, &perm, order, cost),
                None => Family::repeated(place, &perm, cost),
            }
        };
        let mut families = moves.iter().enumerate().map(family).collect_vec();
        if let Some(within) = &choice.within {
            let chain = within.chain(control)?;
            families
                .iter_mut()
                .for_each(|family| family.steps.retain(|step| chain.contains(&step.perm)));
        }
        let mut steps = Steps::new(degree, families, is_bandaged, control)?;
        if metric == Metric::Axial {
            steps = Steps::new(degree, axes(&steps)?, is_bandaged, control)?;
        }
        let powers = (0..moves.len()).cartesian_product([1, -1, 2]);
        let powers =
            powers.map(|(generator, exponent)| spelt(&set, Letter { generator, exponent }));
        let physical = regrips.then(|| powers.flatten().map(|one| (one.perm(), one)).collect());
        let group = Group::on_points(
            degree,
            Group::new(steps.generators()).names().iter().cloned().zip(steps.generators()),
        );
        Ok(Self { puzzle: puzzle.clone(), steps: steps.into(), group, physical, set })
    }

    /// Whether the steps put the centres back.
    pub fn regrips(&self) -> bool {
        self.physical.is_some()
    }

    /// What `alg` does, as the steps would do it.
    pub fn position(&self, alg: &Alg) -> Perm {
        if self.regrips() { in_frame(&self.puzzle, &alg.perm()) } else { alg.perm() }
    }

    /// The moves as they are listed in a subgroup: `<R, U>`.
    pub fn title(&self) -> String {
        let generators = self.group.generators();
        let steps = self.steps.all.iter().filter(|step| generators.contains(&step.perm));
        format!("<{}>", steps.flat_map(|step| spelt(&self.set, step.letters[0])).join(", "))
    }

    /// The single moves of a step.
    pub fn moves(&self, step: usize) -> impl Iterator<Item = Move> + '_ {
        self.steps.all[step].letters.iter().flat_map(|&letter| spelt(&self.set, letter))
    }

    /// The moves that `path` stands for, and then the turn `last` of the cube as it was first held.
    pub fn spell(&self, path: &[usize], last: Option<Move>) -> [Alg; 2] {
        let letters = path.iter().flat_map(|&step| &self.steps.all[step].letters).copied();
        let alg = self.set.alg(&self.set.word(letters));
        let Some(physical) = &self.physical else { return [alg, last.into_iter().collect()] };
        // Invariant: the moves so far, and then the rotation `grip`, equal the steps so far.
        let mut grip = Perm::identity();
        let mut regripped = |one: Move| {
            let (perm, turned) = (one.perm(), one.perm().conjugate(&grip.inverse()));
            grip *= &(perm.inverse() * in_frame(&self.puzzle, &perm));
            physical.get(&turned).cloned().unwrap_or(one)
        };
        [alg.moves().map(&mut regripped).collect(), last.into_iter().map(regripped).collect()]
    }

    /// The steps in which a word is written: those of least cost, or on a large puzzle the generators.
    pub fn letters(&self) -> Vec<usize> {
        let Steps { all, family, degree, .. } = &*self.steps;
        let is_letter = |&step: &usize| {
            let first = &all[family.partition_point(|&other| other < family[step])];
            let is_cheap = *degree <= TURN_DEGREE && all[step].cost <= first.cost;
            matches!(all[step].letters[..], [letter] if letter.exponent > 0)
                && (is_cheap || self.group.generators().contains(&all[step].perm))
        };
        (0..all.len()).filter(is_letter).collect()
    }

    /// A word in these `letters` as a path, in which steps are joined where one will do for several.
    pub fn path(&self, word: &Word, letters: &[usize], control: &Control) -> Result<Vec<usize>> {
        let steps = |&Letter { generator, exponent }: &Letter| {
            let step = if exponent < 0 {
                self.steps.inverse(&[letters[generator]])[0]
            } else {
                letters[generator]
            };
            std::iter::repeat_n(step, exponent.unsigned_abs() as usize)
        };
        let path = self.steps.reduced(&word.letters().iter().flat_map(steps).collect_vec());
        if path.len() * self.steps.degree > RESPELT {
            return Ok(path);
        }
        let positions = positions(path.iter().map(|&step| self.steps.all[step].perm.clone()));
        Ok(self.steps.respell(&positions, control)?.unwrap_or(path))
    }

    /// Paths that do what `alg` does, or all but turn the whole cube, if its moves are plainly made
    /// of steps.
    pub fn paths(&self, alg: &Alg, control: &Control) -> Result<Vec<Vec<usize>>> {
        let points = alg.len().saturating_mul(self.steps.degree as u64);
        if points > RESPELT as u64 {
            return Ok(Vec::new());
        }
        let is_long =
            |one: &Move| one.order().is_none_or(|order| order > 12) && one.amount().abs() < 1000;
        let singles =
            alg.simplified(control)?.moves().collect_vec().into_iter().flat_map(
                |one| match is_long(&one) {
                    true => vec![
                        one.with_amount(one.amount().signum()).perm();
                        one.amount().unsigned_abs() as usize
                    ],
                    false => vec![one.perm()],
                },
            );
        let held = positions(singles);
        let framed = held.iter().map(|position| in_frame(&self.puzzle, position)).collect_vec();
        let paths = [held, framed].into_iter().dedup().map(|all| self.steps.respell(&all, control));
        paths.filter_map(Result::transpose).collect()
    }
}

/// The products of the first 0, 1, 2, ... of `perms`.
fn positions(perms: impl IntoIterator<Item = Perm>) -> Vec<Perm> {
    perms.into_iter().fold(vec![Perm::identity()], |mut positions, perm| {
        positions.push(&positions[positions.len() - 1] * &perm);
        positions
    })
}

fn spelt(set: &MoveSet, letter: Letter) -> Option<Move> {
    set.alg(&set.word([letter])).moves().next()
}

/// `perm`, followed by the rotation of a cube that puts its anchors back.
pub fn in_frame(puzzle: &Puzzle, perm: &Perm) -> Perm {
    let Some(size) = puzzle.cube_size() else { return perm.clone() };
    let area = size * size;
    // The centres of U and F, or the sticker of DBL on D.
    let anchors =
        if size % 2 == 1 { [area / 2, 2 * area + area / 2] } else { [6 * area - size; 2] };
    let fits =
        |rotation: &&Perm| anchors.iter().all(|&point| rotation.image(perm.image(point)) == point);
    puzzle.rotations().iter().find(fits).map_or_else(|| perm.clone(), |rotation| perm * rotation)
}

/// One family for each axis, whose steps turn any of its layers at once.
fn axes(steps: &Steps) -> Result<Vec<Family>> {
    let axis = |family: usize| {
        steps.commuting(family).iter().copied().chain([family]).sorted().collect_vec()
    };
    let families = 0..steps.repeats.len();
    let are_axes =
        families.clone().all(|family| axis(family).iter().all(|&f| axis(f) == axis(family)));
    if !are_axes || steps.repeats.iter().any(Option::is_some) {
        return Err(Error::syntax(
            "these moves do not fall into axes, so they have no axial metric",
        )
        .help("the moves of one axis commute with each other, and with no others"));
    }
    let of_axis = |axis: Vec<usize>| {
        let mut all = vec![Step { perm: Perm::identity(), cost: 1, letters: Vec::new() }];
        for family in axis {
            let own = steps.all.iter().zip(&steps.family).filter(|&(_, &f)| f == family);
            let join = |(first, (second, _)): (&Step, (&Step, _))| Step {
                perm: &first.perm * &second.perm,
                cost: 1,
                letters: [&first.letters[..], &second.letters].concat(),
            };
            all.extend(all.iter().cartesian_product(own).map(join).collect_vec());
            limits::within(all.len(), limits::SEARCH_STEPS, "moves and their powers in a search")?;
        }
        all.sort_by_key(|step| step.letters.len());
        let steps = all.into_iter().unique_by(|step| step.perm.clone()).skip(1).collect();
        Ok(Family { steps, repeats: None })
    };
    families.map(axis).unique().map(of_axis).collect()
}
