//! Every case of a step, from the group.
//!
//! The states at which the step before is done are a group K, and those at which this step is done
//! a subgroup H. States in one coset H g have the same solutions, and a turn of U before or after
//! makes no new case. So the cases are the classes of cosets under those turns: for PLL, 288 cosets
//! in 22 classes, one of which is solved.

use ahash::AHashSet;
use itertools::Itertools;

use super::posing::turns_of_u;
use crate::group::pieces::Pieces;
use crate::group::structure::CanonicalCosets;
use crate::puzzle::geometry::layer;
use crate::puzzle::{Mark, Variant};
use crate::search::masks::paint;
use crate::{
    Alg, Control, Error, Goal, Group, Notation, Pattern, Perm, Puzzle, Result, Solution, State,
    limits,
};

/// The cases of one step.
///
/// ```
/// use cubesift::{Control, GoalReader, Puzzle, solve::Cases};
/// let goal = GoalReader::new(Puzzle::rubik()).read("oll")?.remove(0);
/// assert_eq!(Cases::new(Puzzle::rubik(), &goal, &Control::new())?.states.len(), 57);
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cases {
    /// A state for each case, with as few stickers moved as may be. The simplest come first.
    pub states: Vec<State>,
    /// Whether turns of U before and after are free.
    pub auf: bool,
    /// The solved puzzle, with [`Pattern::ANY`] on each sticker that the step does not mind.
    pub mask: Pattern,
    /// Whether all that matters and is out of place lies in the U layer of a cube.
    pub(crate) is_on_top: bool,
    done: Group,
    turns: Vec<(Alg, Perm)>,
}

/// The states at which `variant` is reached.
fn group(puzzle: &Puzzle, variant: &Variant, control: &Control) -> Result<Group> {
    let (whole, solved) = (puzzle.group(), puzzle.solved());
    match &variant.mark {
        Mark::Solved => whole.colouring_stabilizer(solved.colours(), control),
        Mark::Subgroup(group) => whole.intersection(group, control),
        Mark::Pattern(mask) => {
            let pieces = Pieces::new(solved.colours().len(), whole.generators(), control)?;
            let painted = paint(&pieces, &solved, std::slice::from_ref(mask), 0, control)?;
            if !painted.is_exact || painted.ends != [painted.start.clone()] {
                let message = format!(
                    "the states that show `{}` are no group, so it has no cases",
                    variant.title
                );
                return Err(Error::syntax(message)
                    .help("the solved puzzle must show its mask, and in one way only"));
            }
            whole.colouring_stabilizer(painted.start.colours(), control)
        }
    }
}

impl Cases {
    /// The cases of `goal` once the step before it is done, or if it names none, of all states.
    pub fn new(puzzle: &Puzzle, goal: &Goal, control: &Control) -> Result<Self> {
        let [variant] = &goal.variants[..] else {
            return Err(Error::syntax("cases are of a step on one face"));
        };
        let mut before = goal
            .after
            .as_ref()
            .map_or_else(|| Ok(puzzle.group().clone()), |step| group(puzzle, step, control))?;
        let done = group(puzzle, variant, control)?.intersection(&before, control)?;
        let mut turns = turns_of_u(puzzle).unwrap_or_else(|_| vec![(None, Perm::identity())]);
        if let Some((_, turn)) = turns.get(1).cloned() {
            let is_kept = |group: &Group| {
                group.has_subgroup(
                    &Group::new(group.generators().iter().map(|g| g.conjugate(&turn))),
                    control,
                )
            };
            match goal.after.is_some() && is_kept(&before)? && is_kept(&done)? {
                true => before = Group::new(before.generators().iter().cloned().chain([turn])),
                false => turns.truncate(1),
            }
        }
        let too_many = || {
            limits::exceeded(limits::CASES, "cases")
                .help("give the step an `after`, whose states are its cases")
        };
        if before.index(&done, control)? > (limits::CASES * turns.len().pow(2)).into() {
            return Err(too_many());
        }
        let (canonical, mask) = (
            CanonicalCosets::new(&done, control)?,
            variant.mask(puzzle).unwrap_or_else(|| puzzle.solved()),
        );
        let wrong = |perm: &Perm| {
            let wrong = perm.support().filter(|&point| {
                mask.colours()[point] != Pattern::ANY
                    && mask.colours()[perm.image(point)] != mask.colours()[point]
            });
            (wrong.count(), perm.support().count())
        };
        let (mut seen, mut perms) = (AHashSet::new(), Vec::new());
        for coset in before.cosets(&done, control)? {
            control.check()?;
            let around =
                turns.iter().cartesian_product(&turns).map(|((_, a), (_, b))| a * &coset * b);
            let class = around.filter(|perm| seen.insert(canonical.representative(perm.clone())));
            perms.extend(class.min_by_key(wrong));
        }
        if perms.len() > limits::CASES + 1 {
            return Err(too_many());
        }
        let mut matter = perms
            .iter()
            .flat_map(Perm::support)
            .filter(|&point| mask.colours()[point] != Pattern::ANY);
        let is_on_top =
            puzzle.cube_size().is_some_and(|size| matter.all(|point| layer(point, 'U', size) == 1));
        drop(matter);
        let state = |perm: Perm| State {
            puzzle: puzzle.clone(),
            held: perm.clone(),
            perm,
            notation: Notation::Cycles,
            alg: None,
            notes: Vec::new(),
        };
        // The first coset is the subgroup itself.
        let states = perms.into_iter().skip(1).sorted_by_cached_key(wrong).map(state).collect();
        let turns =
            turns.into_iter().map(|(turn, perm)| (Alg::from_iter(turn), perm)).collect_vec();
        Ok(Self { states, auf: turns.len() > 1, mask, is_on_top, done, turns })
    }

    /// The same case as it is held when the first of its `solutions` needs no turn before it, and
    /// the solutions from there.
    pub fn facing(
        &self,
        state: &State,
        solutions: &[Solution],
        control: &Control,
    ) -> Result<(State, Vec<Solution>)> {
        let first =
            solutions.first().map_or_else(Perm::identity, |solution| solution.auf[0].perm());
        let (perm, done) = (state.perm.conjugate(&first), self.done.chain(control)?);
        let turned = |solution: &Solution| {
            let (core, mut around) =
                (solution.without_auf(), self.turns.iter().cartesian_product(&self.turns));
            let ((before, _), (after, _)) =
                around.find(|((_, a), (_, b))| done.contains(&(&perm * a * core.perm() * b)))?;
            Some(Solution {
                alg: before.clone().then(&core).then(after),
                auf: [before.clone(), after.clone()],
                ..solution.clone()
            })
        };
        Ok(match solutions.iter().map(turned).collect() {
            Some(turned) => (State { held: perm.clone(), perm, ..state.clone() }, turned),
            // A solution ends in another grip.
            None => (state.clone(), solutions.to_vec()),
        })
    }
}
