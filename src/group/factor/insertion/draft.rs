//! A word that nearly solves a puzzle, with a cursor at which it can be changed.

use std::ops::Range;

use super::action::{Meeting, Orbit, PieceAction, Place, Step};

/// The colours of the places at a start and at a goal, and the points that may stay wrong.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub action: &'a PieceAction,
    pub colours: [&'a [u16]; 2],
    pub wildcards: usize,
}

impl Task<'_> {
    pub fn is_solved_by(&self, word: &[Step]) -> bool {
        Draft::new(self.action, word, self.colours).is_within(self.wildcards)
    }
}

/// The colour that the steps before the cursor bring to a place, and the colour that those after it
/// need there.
#[derive(Clone, Copy, Debug)]
#[repr(align(4))]
pub struct Cell {
    pub have: u16,
    pub want: u16,
}

impl Cell {
    pub fn is_wrong(self) -> bool {
        self.have != self.want
    }
}

#[derive(Clone)]
pub struct Draft<'a> {
    action: &'a PieceAction,
    pub before: Vec<Step>,
    /// The next step is the last.
    pub after: Vec<Step>,
    pub cells: Vec<Cell>,
    /// The wrong places of each orbit. Moving the cursor does not change them.
    pub wrong: Vec<usize>,
    /// Whether this is the way from the goal to the start.
    is_reversed: bool,
}

impl<'a> Draft<'a> {
    /// `word`, between these colours.
    pub fn new(action: &'a PieceAction, word: &[Step], [have, want]: [&[u16]; 2]) -> Self {
        let cell = |place| Cell {
            have: have[usize::from(place)],
            want: want[usize::from(action.trace(word, place))],
        };
        let cells: Vec<_> = action.places().map(cell).collect();
        let wrong = action.orbits.iter().map(|orbit| &cells[orbit.places.clone()]);
        let wrong =
            wrong.map(|cells| cells.iter().filter(|cell| cell.is_wrong()).count()).collect();
        let after = action.reduced(word.iter().rev().copied());
        Self { action, before: Vec::new(), after, cells, wrong, is_reversed: false }
    }

    pub fn len(&self) -> usize {
        self.before.len() + self.after.len()
    }

    pub fn word(&self) -> Vec<Step> {
        let word = self.action.reduced(self.before.iter().chain(self.after.iter().rev()).copied());
        if self.is_reversed { self.action.undone(&word) } else { word }
    }

    /// Whether it leaves no more than so many points wrong. A wrong piece counts with all of its.
    pub fn is_within(&self, wildcards: usize) -> bool {
        let mut orbits = self.wrong.iter().zip(&self.action.orbits);
        let spend = |left: usize, (wrong, orbit): (&usize, &Orbit)| {
            left.checked_sub(wrong * self.action.points[orbit.places.start].len())
        };
        orbits.try_fold(wildcards, spend).is_some()
    }

    /// A 3-cycle of the `places` of one orbit that is a step towards making them right, if there is
    /// one. It takes the piece at the first to the second.
    pub fn helpful_cycle(&self, places: Range<usize>) -> Option<[Place; 3]> {
        let cells = &self.cells;
        let wrong = places.clone().filter(|&place| cells[place].is_wrong());
        let a = wrong.clone().next()?;
        let b = wrong.clone().find(|&b| cells[b].want == cells[a].have)?;
        let mut others = places.clone().filter(|&c| c != a && c != b);
        // The last two are exchanged together with two that look alike.
        let looks_like = |c: usize, other: usize| c != other && cells[c].have == cells[other].have;
        let cycle = match others.clone().find(|&c| cells[c].is_wrong()) {
            Some(c) => [a, b, c],
            None => match others.clone().find(|&c| looks_like(c, a) || looks_like(c, b)) {
                Some(c) if looks_like(c, b) => [a, b, c],
                Some(c) => [b, a, c],
                None => [a, b, others.find(|&c| places.clone().any(|other| looks_like(c, other)))?],
            },
        };
        Some(cycle.map(|place| place as Place))
    }

    /// Moves the cursor past a step, and tells how many places that moved. At the end it turns
    /// round, by taking the inverse of everything.
    pub fn advance(&mut self) -> usize {
        let Some(step) = self.after.pop() else {
            self.after.extend(self.before.drain(..).map(|step| self.action.inverse(step)));
            self.cells
                .iter_mut()
                .for_each(|cell| *cell = Cell { have: cell.want, want: cell.have });
            self.is_reversed = !self.is_reversed;
            return self.cells.len() / 4;
        };
        self.action.push(&mut self.before, step);
        for (length, cycles) in &self.action.cycles[usize::from(step)] {
            // A length that is known to the compiler unrolls the loop.
            match length {
                2 => {
                    cycles.as_chunks::<2>().0.iter().for_each(|cycle| turn(&mut self.cells, cycle))
                }
                4 => {
                    cycles.as_chunks::<4>().0.iter().for_each(|cycle| turn(&mut self.cells, cycle))
                }
                _ => cycles.chunks(*length).for_each(|cycle| turn(&mut self.cells, cycle)),
            }
        }
        self.action.size(step)
    }

    /// Lets one of the steps that could be next be the next, as the `random` bits choose.
    pub fn shuffle(&mut self, random: u32) {
        let Some((&next, later)) = self.after.split_last() else { return };
        let commutes = |a: Step, b: Step| self.action.meeting(a, b) != Meeting::Clash;
        let run = later.iter().rev().take(16).take_while(|&&step| commutes(next, step)).count();
        let chosen = later.len() - ((u64::from(random) * (run as u64 + 1)) >> 32) as usize;
        if self.after[chosen + 1..].iter().all(|&step| commutes(self.after[chosen], step)) {
            self.after[chosen..].rotate_left(1);
        }
    }

    /// Puts `word`, which has this `effect`, just after the cursor.
    pub fn insert(&mut self, word: &[Step], effect: &[[Place; 2]], wants: &mut Vec<u16>) {
        word.iter().rev().for_each(|&step| self.action.push(&mut self.after, step));
        wants.clear();
        wants.extend(effect.iter().map(|&[_, to]| self.cells[usize::from(to)].want));
        for (&[from, _], &want) in effect.iter().zip(&*wants).filter(|([from, to], _)| from != to) {
            let (cell, wrong) =
                (&mut self.cells[usize::from(from)], &mut self.wrong[self.action.orbit(from)]);
            *wrong = *wrong + usize::from(cell.have != want) - usize::from(cell.is_wrong());
            cell.want = want;
        }
    }

    /// By how much inserting `word` would lengthen the draft.
    pub fn cost(&self, word: &[Step], scratch: &mut Vec<Step>) -> isize {
        let near = |side: &[Step]| side.len().saturating_sub(word.len() + 2);
        let (left, right) = (&self.before[near(&self.before)..], &self.after[near(&self.after)..]);
        scratch.clear();
        scratch.extend(left);
        word.iter().chain(right.iter().rev()).for_each(|&step| self.action.push(scratch, step));
        scratch.len() as isize - (left.len() + right.len()) as isize
    }
}

#[inline(always)]
fn turn(cells: &mut [Cell], cycle: &[Place]) {
    let last = cells[usize::from(cycle[cycle.len() - 1])];
    cycle.iter().fold(last, |cell, &place| std::mem::replace(&mut cells[usize::from(place)], cell));
}
