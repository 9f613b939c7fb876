//! Moves as a cuber makes them, turned into face turns in a frame that is fixed to the centres.
//!
//! In that frame white is U and green is F. A wide turn is a turn of the opposite face, a slice is
//! two turns, and either, like a rotation, changes what later letters mean.

use ahash::AHashMap;
use itertools::Itertools;

use crate::Puzzle;
use crate::cube::shape::RUBIK;
use crate::cube::{CubieCube, Face, Turn};
use crate::solve::cross::Grip;

/// No scramble of a 3x3x3 has more bytes, or more moves.
const LONGEST: usize = 2000;

/// One move, as up to two turns of opposite faces and then a rotation.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    turns: [Option<Turn>; 2],
    /// Where each centre goes.
    centres: [Face; 6],
}

impl Step {
    fn read(name: &str) -> Option<Self> {
        let moves = Puzzle::rubik().read_alg(name).ok().filter(|moves| moves.len() == 1)?;
        let centres = RUBIK.face_images(&moves.perm());
        let rotation = RUBIK.rotations().iter().find(|r| RUBIK.face_images(r) == centres)?;
        let cube = CubieCube::from_perm(&(moves.perm() * &rotation.inverse()))?;
        let choices = || std::iter::once(None).chain(Turn::all().map(Some));
        let mut steps = choices().cartesian_product(choices()).map(|(a, b)| [a, b]);
        let makes = |turns: &[Option<Turn>; 2]| {
            CubieCube::SOLVED.after(&turns.iter().flatten().copied().collect_vec()) == cube
        };
        Some(Self { turns: steps.find(makes)?, centres })
    }

    pub fn turns(&self) -> impl Iterator<Item = Turn> + use<> {
        self.turns.into_iter().flatten()
    }

    pub fn is_rotation(&self) -> bool {
        self.turns == [None; 2]
    }

    /// Whether it turns a middle layer against the others: a wide turn or a slice.
    pub fn is_wide(&self) -> bool {
        !self.is_rotation() && self.centres != Face::ALL
    }
}

/// Reads moves, and each spelling of one only once.
#[derive(Default)]
pub struct MoveReader(AHashMap<String, Option<Step>>);

impl MoveReader {
    pub fn step(&mut self, name: &str) -> Option<Step> {
        match self.0.get(name) {
            Some(&step) => step,
            None if name.len() > LONGEST => None,
            None => *self.0.entry(name.to_owned()).or_insert(Step::read(name)),
        }
    }

    /// The moves of a scramble, which may follow its number in a list.
    pub fn steps(&mut self, text: &str) -> Option<Vec<Step>> {
        let is_number = |word: &&str| word.trim_end_matches(['.', ')']).parse::<u32>().is_ok();
        let mut words = text.split_whitespace().peekable();
        words.next_if(is_number);
        words.map(|word| self.step(word)).collect::<Option<_>>().or_else(|| {
            let moves = Puzzle::rubik().read_alg(text.get(..LONGEST).map_or(text, |_| "?")).ok()?;
            let steps = (moves.len() <= LONGEST as u64).then(|| moves.moves())?;
            steps.map(|one| self.step(&one.to_string())).collect()
        })
    }
}

/// A cube in someone's hands.
#[derive(Clone, Copy, Debug)]
pub struct Held {
    pub cube: CubieCube,
    /// The centre that is at each place.
    pub centres: [Face; 6],
}

fn renamed(turn: Turn, face: Face) -> Turn {
    Turn::new(face, turn.quarters().into()).unwrap_or(turn)
}

impl Held {
    /// Solved, with white on top and green in front.
    pub const SOLVED: Self = Self { cube: CubieCube::SOLVED, centres: Face::ALL };

    /// Makes a move, and gives its turns in the fixed frame.
    pub fn make(&mut self, step: Step) -> impl Iterator<Item = Turn> + use<> {
        let before = self.centres;
        let turns = step.turns.map(|turn| turn.map(|t| renamed(t, before[t.face() as usize])));
        turns.iter().flatten().for_each(|&turn| self.cube = self.cube * CubieCube::of_turn(turn));
        for (centre, place) in before.into_iter().zip(step.centres) {
            self.centres[place as usize] = centre;
        }
        turns.into_iter().flatten()
    }

    #[must_use]
    pub fn after(mut self, steps: &[Step]) -> Self {
        steps.iter().for_each(|&step| drop(self.make(step)));
        self
    }

    /// The rotation that brings `colour` down, and then `turns` as they are made in that grip.
    pub fn text(&self, colour: Face, turns: &[Turn]) -> String {
        let place = |centre| Face::ALL[self.centres.iter().position(|&c| c == centre).unwrap_or(0)];
        let turns = turns.iter().map(|&turn| renamed(turn, place(turn.face()))).collect_vec();
        Grip::with_down(place(colour)).text(&turns)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IndexedRandom;

    use super::*;

    #[test]
    fn the_fixed_frame_is_the_held_cube_rotated_back() {
        let names = ["R", "U'", "F2", "Rw", "d'", "M", "E2", "S'", "2-2Lw'", "x", "y'", "z2", "B’"];
        let (mut rng, mut reader) = (ChaCha8Rng::seed_from_u64(1), MoveReader::default());
        for _ in 0..100 {
            let text = (0..12).map(|_| names.choose(&mut rng).unwrap()).join(" ");
            let held = Held::SOLVED.after(&reader.steps(&text).unwrap());
            let moves = Puzzle::rubik().read_alg(&text).unwrap();
            let rotation = &held.cube.to_perm().inverse() * &moves.perm();
            assert!(RUBIK.rotations().contains(&rotation), "{text}");
            assert_eq!(RUBIK.face_images(&rotation.inverse()), held.centres);
        }
    }
}
