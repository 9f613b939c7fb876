//! Notices a cube's move among plain cycles, which is most often a variable that was never set.

use super::session::Session;
use super::value::{Data, Value};
use crate::cube::describe_pieces;
use crate::{Control, Progress, Puzzle};

/// Where a value comes from, if not from an operator.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    Name(&'a str),
    Cycle,
    /// A call, after so many [uses](Operands::uses) of moves.
    Call(usize),
}

/// What the operands of one statement have been so far.
#[derive(Default)]
pub struct Operands {
    /// The names that were taken for moves of a cube.
    moves: Vec<String>,
    /// How often they were.
    pub uses: usize,
    /// Whether there were permutations of no cube, and whether one had a name or was computed,
    /// and would take a cube apart. Cycles in the text may be only part of a move.
    has_cycles: bool,
    has_stranger: bool,
}

impl Operands {
    pub fn add(&mut self, operand: Operand<'_>, value: &Value, session: &Session) {
        let Some(size) = session.home.cube_size() else { return };
        let (home, perms) = match &value.data {
            Data::Element(element) => (&element.home, std::slice::from_ref(&element.perm)),
            Data::Group(subgroup) => (&subgroup.home, subgroup.group.generators()),
            _ => return,
        };
        let is_on_cube = home.as_ref().and_then(Puzzle::cube_size).is_some();
        match operand {
            Operand::Name(name) if is_on_cube && matches!(value.data, Data::Element(_)) => {
                let is_move = !session.variables.contains_key(name);
                self.uses += usize::from(is_move);
                let is_new = is_move && self.moves.iter().all(|known| known != name);
                self.moves.extend(is_new.then(|| name.to_owned()));
            }
            _ if is_on_cube || perms.iter().all(|perm| perm.is_identity()) => {}
            Operand::Cycle => self.has_cycles = true,
            // What is computed from a move, such as its action on the corners, is meant so.
            Operand::Call(before) if before < self.uses => {}
            Operand::Name(_) | Operand::Call(_) if !self.has_stranger => {
                self.has_cycles = true;
                self.has_stranger = perms.iter().any(|perm| describe_pieces(perm, size).is_none());
            }
            _ => {}
        }
    }

    /// Says which names were taken for moves, each once in a session. Small letters are what
    /// textbooks call their elements, so any cycles before them are cause enough.
    pub fn note(self, session: &mut Session, control: &Control) {
        session.has_seen_cycles |= self.has_cycles;
        for name in self.moves {
            let is_small = name.starts_with(char::is_lowercase);
            if (self.has_stranger || session.has_seen_cycles && is_small)
                && !session.noted_moves.contains(&name)
            {
                let puzzle = session.home.name();
                let note =
                    format!("there is no variable {name}, so it was taken for a move of {puzzle}");
                control.report(Progress::Note(&note));
                session.noted_moves.push(name);
            }
        }
    }
}
