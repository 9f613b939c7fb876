//! What a name means: a variable, a move, a truth value, a function or a built-in puzzle, in that order.

use ahash::AHashMap;
use itertools::Itertools;
use num_bigint::BigInt;

use super::closure::Function;
use super::element::Element;
use super::function::{Builtin, Library};
use super::session::Session;
use super::spelling::HABITS;
use super::subgroup::Subgroup;
use super::value::{Data, Value};
use crate::diagnostic::closest;
use crate::puzzle::{Powers, catalogue};
use crate::{Alg, Control, Error, Move, Perm, Progress, Puzzle, Result};

impl Session {
    /// Whether a variable or a move has this name.
    pub(super) fn knows(&self, name: &str) -> bool {
        self.variables.contains_key(name) || self.find_move(name).is_some()
    }

    /// Whether a variable of this name is a function or a map.
    pub(super) fn calls(&self, name: &str) -> bool {
        self.variables.get(name).is_some_and(Value::is_callable)
    }

    /// A command that needs no brackets, such as `help`, unless the name means something else.
    pub(super) fn bare_command(&self, name: &str, library: &Library) -> Option<&'static Builtin> {
        let command = library.find(name).filter(|b| b.is_command() && b.check_count(0).is_ok())?;
        (!self.variables.contains_key(name) && self.find_move(name).is_none()).then_some(command)
    }

    /// The value of `name`. `is_called` if a bracket touches it.
    pub(super) fn look_up(
        &mut self,
        name: &str,
        is_called: bool,
        library: &Library,
        control: &Control,
    ) -> Result<Value> {
        if let Some(value) = self.variables.get(name) {
            return Ok(value.clone());
        }
        if let Some(element) = self.find_move(name) {
            self.note_clash(name, &element, control);
            self.note_other_meaning(name, control);
            if let Some(hint) = self.generator_hint(name) {
                control.report(Progress::Note(&format!(
                    "{name} is a move of {}; {hint}",
                    self.home.name()
                )));
            }
            return Ok(element.into());
        }
        if let Ok(truth) = name.parse::<bool>() {
            return Ok(truth.into());
        }
        if let Some(builtin) = library.find(name) {
            return Ok(Function::Builtin(builtin).into());
        }
        let title = name.replace('_', "-");
        if let Some(known) = self.puzzles.iter().find(|known| known.title() == title) {
            return Ok(known.clone().into());
        }
        let puzzle =
            catalogue::find(&title)?.ok_or_else(|| self.unknown(name, is_called, library))?;
        let group = Subgroup::whole(&puzzle);
        self.puzzles.push(group.clone());
        Ok(group.into())
    }

    /// The move of the puzzle in use, or else of a loaded file, that has this name.
    pub(super) fn find_move(&self, name: &str) -> Option<Element> {
        let mut puzzles = std::iter::once(&self.home).chain(self.loaded.iter().rev());
        puzzles.find_map(|puzzle| counted_move(puzzle, name))
    }

    /// The group that `element` is taken to be in, where none is named.
    pub(super) fn group_of(&self, element: &Element) -> Subgroup {
        let Some(home) = &element.home else { return self.whole.clone() };
        let is_home = |group: &&Subgroup| group.home.as_ref().is_some_and(|h| h.is(home));
        let known = std::iter::once(&self.whole).chain(&self.puzzles).find(is_home);
        known.cloned().unwrap_or_else(|| Subgroup::whole(home))
    }

    /// Every name that has a value, except those of functions.
    pub(super) fn names(&self) -> Vec<String> {
        let puzzles = std::iter::once(&self.home).chain(&self.loaded);
        let moves = puzzles.flat_map(|puzzle| puzzle.moves().map(|(name, _)| name.to_owned()));
        let groups = catalogue::names().into_iter().map(|name| name.replace('-', "_"));
        let constants = ["true", "false"].map(String::from);
        self.variables.keys().cloned().chain(moves).chain(groups).chain(constants).collect()
    }

    /// How to name the generators of a presented group, if one of them is called `name`.
    fn generator_hint(&self, name: &str) -> Option<String> {
        self.variables.iter().find_map(|(variable, value)| {
            let Data::Group(group) = &value.data else { return None };
            let names = group.group.names();
            let is_presented = group.name.as_ref()?.starts_with("presented(")
                && !self.home.is(group.home.as_ref()?);
            (is_presented && names.iter().any(|own| own == name)).then(|| match names.len() {
                1 => format!(
                    "{name} = first(generators({variable})) names the generator of {variable}"
                ),
                _ => format!(
                    "{} = generators({variable}) names the generators of {variable}",
                    names.join(", ")
                ),
            })
        })
    }

    fn unknown(&self, name: &str, is_called: bool, library: &Library) -> Error {
        let shown = crate::diagnostic::clipped(&name, 60);
        if name == "_" {
            return Error::syntax("`_` is the last value shown, and there has been none");
        }
        if let Some((_, ours)) = HABITS.iter().find(|(theirs, _)| theirs.contains(&name)) {
            return Error::syntax(format!("`{name}` is no word of this language")).help(*ours);
        }
        if is_called {
            return library.no_function(name);
        }
        let error = Error::syntax(format!("there is no variable or move called `{shown}`"));
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_move = |c: char| self.home.named_move(c.encode_utf8(&mut [0; 4])).is_some();
        let is_run_of_moves = name.chars().all(|c| is_move(c) || matches!(c, '2' | 'w'));
        let names = self.names();
        let values = names.iter().map(String::as_str).filter(|known| known.len() > 1);
        if let Some(hint) = self.generator_hint(name) {
            error.help(hint)
        } else if name.len() >= 24 && name.len().is_multiple_of(6) {
            error.help("stickers are read by state(\"...\")")
        } else if self.variables.contains_key(stem) {
            error.help(format!("a power of a variable is {stem}^{}", &name[stem.len()..]))
        } else if let Some(group) = textbook_group(name) {
            error.help(format!("the textbooks' group {name} is {group}"))
        } else if matches!(name, "e" | "id" | "Id" | "I") {
            error.help("the identity is ()")
        } else if name.chars().all(|c| self.variables.contains_key(&c.to_string())) {
            error.help(format!("a product has spaces: {}", shown.chars().join(" ")))
        } else if is_run_of_moves {
            error.help("put spaces between moves, or let moves(\"RUR'U'\") read them")
        } else if let Some(meant) = closest(name, values).or(library.suggest(name)) {
            error.help(format!("did you mean `{meant}`?"))
        } else {
            error.help("moves(\"...\") and perm(\"...\") read other notations")
        }
    }

    /// Says that a move with a count is not the group or the power that it looks like.
    fn note_other_meaning(&self, name: &str, control: &Control) {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let count = &name[stem.len()..];
        let other = match textbook_group(name) {
            _ if count.is_empty() || self.home.named_move(name).is_some() => return,
            _ if self.variables.contains_key(stem) => {
                format!("the power of the variable is {stem}^{count}")
            }
            Some(group) if count != "2" => format!("the textbooks' group is {group}"),
            _ => return,
        };
        let note = format!("{name} is the move {stem}, {count} times; {other}");
        control.report(Progress::Note(&note));
    }

    /// Says, once in a session, that a name such as `R2` is a generator and no half turn.
    fn note_clash(&mut self, name: &str, element: &Element, control: &Control) {
        let Some(stem) = name.strip_suffix('2') else { return };
        let is_clash = self.home.named_move(stem).is_some_and(|turn| turn * turn != element.perm);
        if is_clash && !std::mem::replace(&mut self.has_noted_clash, true) {
            let puzzle = self.home.name();
            let note = format!("{name} is a generator of {puzzle}; the half turn is {stem}^2");
            control.report(Progress::Note(&note));
        }
    }
}

/// The call that makes a group such as `S4` or `A_5`.
fn textbook_group(name: &str) -> Option<String> {
    let (letter, degree) = name.split_at_checked(1)?;
    let degree: u32 = degree.trim_start_matches('_').parse().ok()?;
    let family = match letter {
        "S" => "sym",
        "A" => "alt",
        "D" => "dihedral",
        "C" | "Z" => "cyclic",
        _ => return None,
    };
    Some(format!("{family}({degree})"))
}

/// A move, perhaps with a count: `R`, `Rw2`.
pub(super) fn counted_move(puzzle: &Puzzle, name: &str) -> Option<Element> {
    let plain = |name: &str| {
        let perm = puzzle.named_move(name).cloned().or_else(|| layer_move(puzzle, name))?;
        Some(Element::of_move(puzzle, name, perm))
    };
    plain(name).or_else(|| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let count: u64 = name[stem.len()..].parse().ok()?;
        Some(plain(stem)?.pow(&BigInt::from(count)))
    })
}

/// A turn of inner layers on a large cube, such as `2R` or `3Rw`. The forgiving reader knows
/// them all, and is asked only about names of that shape.
fn layer_move(puzzle: &Puzzle, name: &str) -> Option<Perm> {
    let letters = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_layers = match letters.as_bytes() {
        [face, b'w'] => b"URFDLB".contains(face),
        [letter] => b"URFDLBurfdlbMESxyz".contains(letter),
        _ => false,
    };
    let moves = puzzle.cube_size().filter(|_| is_layers).and_then(|_| puzzle.read_alg(name).ok());
    moves.filter(|moves| moves.len() == 1).map(|moves| moves.perm())
}

/// `alg`, with each move written so that the language reads it back on `home`.
pub(super) fn respelled(alg: &Alg, home: Option<&Puzzle>) -> Alg {
    let own = |one: &Move| {
        let named = home.and_then(|home| counted_move(home, one.name()));
        let named = named.filter(|element| element.perm == *one.once());
        let named = named.and_then(|element| element.word?.moves().next());
        named.unwrap_or_else(|| Move::new(one.name(), one.once().clone(), Powers::Raised))
    };
    let mut known = AHashMap::new();
    let respell = |one: Move| {
        let unit = known.entry(one.key()).or_insert_with(|| own(&one));
        unit.with_amount(unit.amount().saturating_mul(one.amount()))
    };
    alg.moves().map(respell).collect()
}
