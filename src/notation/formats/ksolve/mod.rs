//! Definitions for ksolve and twsearch, in files that end in `.def` or `.tws`.
//!
//! As in twsearch, the generators are the moves and the move sequences, but not the rotations and
//! aliases.

mod blocks;
pub mod scrambles;

use ahash::AHashMap;
use blocks::{Block, Style};
use itertools::Itertools;

use super::definition::Definition;
use super::layers::add_block_moves;
use super::orbits::{self, BANDAGED, Forbidden, Orbit, is_move_name};
use super::rows::{at, is_number, number, rows, title_note, words};
use crate::notation::text::Folded;
use crate::{Error, Perm, Result, limits};

/// Lines that may stand above the first set.
const TITLE_LINES: usize = 10;
/// Sets in one definition.
const SETS: usize = 1000;
/// Blocks of ksolve that only guide its search.
const SEARCH_BLOCKS: [&str; 5] =
    ["ForbiddenPairs", "ForbiddenGroups", "MoveLimits", "ParallelMoves", "Multiplicators"];
const ILLEGAL: &str =
    "`solve` and `algs` keep to the bandaging, but the group is that of the unbandaged puzzle";

pub fn recognises(text: &str) -> bool {
    rows(text).take(TITLE_LINES).any(|row| match words(row).take(5).collect_vec()[..] {
        ["Set", _, pieces] | ["Set", _, pieces, _] => is_number(pieces),
        _ => false,
    })
}

/// A move that is defined by others.
struct Sequence<'a> {
    name: &'a str,
    steps: Vec<&'a str>,
}

struct Reader<'a> {
    source: &'a Folded<'a>,
    definition: Definition,
    orbits: Vec<Orbit>,
    /// Each move's name in the file's order, and whether it is a generator.
    names: Vec<(&'a str, bool)>,
    /// `None` stands for a sequence that is not yet multiplied out.
    moves: AHashMap<&'a str, Option<Perm>>,
    sequences: Vec<Sequence<'a>>,
}

pub fn read(source: &Folded<'_>, _zero_based: bool) -> Result<Definition> {
    let (definition, orbits, names, moves, sequences) = Default::default();
    let mut reader = Reader { source, definition, orbits, names, moves, sequences };
    let mut rows = rows(&source.text);
    while let Some(row) = rows.next() {
        reader.command(row, &mut rows)?;
    }
    reader.multiply_out()?;
    let Reader { mut definition, orbits, names, mut moves, .. } = reader;
    for (name, is_generator) in names {
        let list = if is_generator { &mut definition.generators } else { &mut definition.moves };
        list.extend(moves.remove(name).flatten().map(|perm| (name.to_owned(), perm)));
    }
    if definition.generators.is_empty() {
        let error = Error::syntax("this definition has no moves")
            .help("x, y, z and names such as Rv are rotations, which generate nothing");
        return Err(source.place(error, 0..0));
    }
    if definition.moves.iter().any(|(name, _)| is_rotation(name)) {
        definition
            .notes
            .push("rotations can be typed, but generate nothing, as in twsearch".into());
    }
    definition.degree = orbits::degree(&orbits);
    definition.orbits = orbits;
    add_block_moves(&mut definition);
    Ok(definition)
}

fn is_rotation(name: &str) -> bool {
    let is_grip = |grip: &str| grip.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    matches!(name.strip_suffix('2').unwrap_or(name), "x" | "y" | "z")
        || name.strip_suffix('v').is_some_and(|grip| !grip.is_empty() && is_grip(grip))
}

impl<'a> Reader<'a> {
    fn fault(&self, part: &str, message: impl Into<String>) -> Error {
        at(self.source, part, Error::syntax(message))
    }

    fn note(&mut self, note: String) {
        if !self.definition.notes.contains(&note) {
            self.definition.notes.push(note);
        }
    }

    /// Reads the command in `row`, and its block if it has one.
    fn command(&mut self, row: &'a str, rows: &mut impl Iterator<Item = &'a str>) -> Result<()> {
        match words(row).collect_vec()[..] {
            ["Name", ref name @ ..] => {
                // cubing.js gives every puzzle this name, so that of the file says more.
                let name = Some(name.join(" ")).filter(|name| !name.is_empty());
                self.definition.name = name.filter(|name| name != "PuzzleGeometryPuzzle");
            }
            ["Set" | "Solved" | "StartState", ..] if !self.names.is_empty() => {
                return Err(self.fault(row, "the sets and the solved state come before the moves"));
            }
            ["Set", name, pieces, orientations] => self.set(name, pieces, orientations)?,
            ["Set", ..] => {
                return Err(
                    self.fault(row, "a set has a name, a size and a number of orientations")
                );
            }
            [kind @ ("Solved" | "StartState")] => {
                let (block, mut notes) =
                    (Block::read(self.source, row, rows, &self.orbits)?, Vec::new());
                for orbit in &mut self.orbits {
                    let shown = block.shown(orbit, usize::from(kind == "Solved"))?;
                    orbit.follow(shown.unwrap_or_default(), &mut notes);
                }
                notes.into_iter().for_each(|note| self.note(note));
            }
            [kind @ ("Move" | "MoveTransformation"), name] => {
                self.declare(name, true)?;
                let style = if kind == "Move" { Style::Ksolve } else { Style::Twsearch };
                let block = Block::read(self.source, row, rows, &self.orbits)?;
                self.moves.insert(name, Some(block.permutation(&self.orbits, style)?));
            }
            [kind @ ("MoveAlias" | "MoveSequence"), name, ref steps @ ..] if !steps.is_empty() => {
                self.declare(name, kind == "MoveSequence")?;
                self.sequences.push(Sequence { name, steps: steps.to_vec() });
            }
            ["Illegal", set, place, ref pieces @ ..] if !pieces.is_empty() => {
                self.forbid(set, place, pieces)?
            }
            [kind] if ["Block", "Ignore"].contains(&kind) || SEARCH_BLOCKS.contains(&kind) => {
                rows.find(|&row| row == "End")
                    .ok_or_else(|| self.fault(row, "this block has no `End`"))?;
                self.note(match kind {
                    "Block" => BANDAGED.to_owned(),
                    "Ignore" => "the pieces under `Ignore` are counted like all others".to_owned(),
                    _ => format!("passed over `{kind}`, which guides the search of ksolve"),
                });
            }
            _ if self.orbits.is_empty() => self.note(title_note(row)),
            _ => {
                return Err(self.fault(row, "this is no command of a ksolve definition").help(
                    "they are `Name N`, `Set S 8 3`, `Solved`, `Move M`, `MoveTransformation M`, \
                     `MoveAlias M A` and `MoveSequence M A B`",
                ));
            }
        }
        Ok(())
    }

    fn set(&mut self, name: &str, pieces: &str, orientations: &str) -> Result<()> {
        if self.orbits.iter().any(|orbit| orbit.name == name) {
            return Err(self.fault(name, format!("two sets are called `{name}`")));
        }
        let size = |word| match number(self.source, word)? {
            0 => Err(self.fault(word, "a set has at least one piece and one orientation")),
            size => Ok(size),
        };
        let (pieces, orientations) = (size(pieces)?, size(orientations)?);
        self.orbits.push(Orbit::new(name.to_owned(), pieces, orientations));
        limits::within(self.orbits.len(), SETS, "sets")?;
        limits::check_group(0, orbits::degree(&self.orbits)).map_err(|e| at(self.source, name, e))
    }

    /// Reads that a `place` of a `set` must never hold one of these `pieces`. All count from 1.
    fn forbid(&mut self, set: &str, place: &str, pieces: &[&str]) -> Result<()> {
        let found = self.orbits.iter().position(|orbit| orbit.name == set);
        let found = found.ok_or_else(|| self.fault(set, format!("there is no set `{set}`")))?;
        let (orbit, first) = (&self.orbits[found], orbits::degree(&self.orbits[..found]));
        let slot =
            Some(number(self.source, place)?).filter(|slot| (1..=orbit.pieces).contains(slot));
        let slot = slot.ok_or_else(|| {
            self.fault(place, format!("`{set}` has the places 1 to {}", orbit.pieces))
        })?;
        let of_piece =
            |piece: &&str| Ok(orbit.colours_of(number(self.source, piece)?.wrapping_sub(1), first));
        let colours = pieces.iter().map(of_piece).flatten_ok().collect::<Result<_>>()?;
        let place = first + (slot - 1) * orbit.orientations;
        self.definition.forbidden.push(Forbidden { place, colours });
        self.note(ILLEGAL.to_owned());
        Ok(())
    }

    fn declare(&mut self, name: &'a str, is_move: bool) -> Result<()> {
        if !is_move_name(name) || !name.contains(char::is_alphabetic) || name.starts_with('-') {
            let help = "use letters, digits and `_`; the inverse and the powers need no definition";
            return Err(self.fault(name, format!("`{name}` is no name for a move")).help(help));
        }
        if self.moves.insert(name, None).is_some() {
            return Err(self.fault(name, format!("`{name}` is defined twice")));
        }
        self.names.push((name, is_move && !is_rotation(name)));
        limits::check_group(self.names.len(), orbits::degree(&self.orbits))
    }

    /// Sequences may use each other in any order, so they are multiplied out in rounds.
    fn multiply_out(&mut self) -> Result<()> {
        let mut waiting = std::mem::take(&mut self.sequences);
        let steps: u64 = waiting.iter().map(|sequence| sequence.steps.len() as u64).sum();
        let most = limits::MOVE_WORK / 8 / orbits::degree(&self.orbits).max(1000) as u64;
        limits::within(steps, most, "moves in the sequences of this puzzle")?;
        for _ in 0..limits::NESTING {
            waiting.retain(|Sequence { name, steps }| {
                let known: Option<Vec<_>> = steps.iter().map(|step| self.step(step)).collect();
                let Some(known) = known else { return true };
                let powers = known.into_iter().map(|(perm, amount)| perm.pow(amount));
                let product = powers.fold(Perm::identity(), |product, power| &product * &power);
                self.moves.insert(name, Some(product));
                false
            });
        }
        let mut steps = waiting.iter().flat_map(|sequence| &sequence.steps);
        steps.find(|step| self.step(step).is_none()).map_or(Ok(()), |step| {
            Err(self.fault(step, format!("`{step}` is not a move, or is defined by itself")))
        })
    }

    /// The move and the amount in `R`, `R2` or `R2'`.
    fn step(&self, step: &str) -> Option<(&Perm, i64)> {
        let (counted, sign) = step.strip_suffix('\'').map_or((step, 1), |counted| (counted, -1));
        let stem = counted.trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let mut splits =
            (stem..=counted.len().min(stem + 20)).rev().map(|end| counted.split_at(end));
        let (name, count) = splits.find(|(name, _)| self.moves.contains_key(name))?;
        let count = if count.is_empty() { 1 } else { count.parse().ok()? };
        Some((self.moves[name].as_ref()?, sign * count))
    }
}
