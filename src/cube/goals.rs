//! The reader of goals: named steps, masks, subgroups and patterns.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::shape::RUBIK;
use super::typed::face_called;
use super::{Face, masks};
use crate::diagnostic::closest;
use crate::notation::step_file::{self, Entry};
use crate::notation::{Given, read_patterns};
use crate::puzzle::{Mark, MoveSet, Variant, geometry};
use crate::{Error, Goal, Group, Pattern, Puzzle, Result};

/// The most steps in a chain.
const CHAIN: usize = 100;

/// Reads goals for one puzzle: a step's name such as `oll`, on other faces as `cross:U` or
/// `eo:any`; stickers with `?`; a subgroup such as `<R, U>`; or what a pattern file holds.
///
/// ```
/// use cubesift::{Control, Engine, GoalReader, Puzzle, Request};
/// let reader = GoalReader::new(Puzzle::rubik()).with_steps(r#"(steps: {"ru": (subgroup: "R U")})"#)?;
/// let mut request = Request::new("R U F D".parse()?);
/// request.goals = reader.read("ru")?;
/// assert_eq!(Engine::new().solve(&request, &Control::new())?.best().alg.to_string(), "D' F'");
/// # Ok::<(), cubesift::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GoalReader {
    puzzle: Puzzle,
    steps: BTreeMap<String, Entry>,
    zero_based: bool,
}

impl GoalReader {
    /// A reader that knows the built-in steps, if `puzzle` is a 3x3x3.
    pub fn new(puzzle: &Puzzle) -> Self {
        let built_in = || step_file::read(include_str!("../../generators/steps/rubik.ron"));
        let steps = (puzzle.cube_size() == Some(3)).then(built_in).and_then(Result::ok);
        Self { puzzle: puzzle.clone(), steps: steps.unwrap_or_default(), zero_based: false }
    }

    /// The same reader, which also knows the steps in this RON `text`. They hide any of the same
    /// name.
    pub fn with_steps(mut self, text: &str) -> Result<Self> {
        let steps = step_file::read(text)?;
        self.steps.extend(steps.iter().map(|(name, entry)| (name.to_lowercase(), entry.clone())));
        for name in steps.keys() {
            let place =
                text.find(&format!("\"{name}\"")).map_or(0..0, |at| at..at + name.len() + 2);
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || "-_+".contains(c));
            let checked = match is_plain && !name.is_empty() {
                true => self.named(name).map(drop),
                false => Err(Error::syntax("a step's name has letters, digits, `-`, `_` and `+`")),
            };
            checked.map_err(|error| error.at(text, place))?;
        }
        Ok(self)
    }

    /// The same reader, with the points of a mask counted from 0 if `zero_based` is set.
    #[must_use]
    pub fn zero_based(self, zero_based: bool) -> Self {
        Self { zero_based, ..self }
    }

    /// The goal that `text` describes, or the chain of them if it lists several: `eo, dr, solved`.
    pub fn read(&self, text: &str) -> Result<Vec<Goal>> {
        let unnamed = |mark| Ok(vec![Goal::new("", mark)]);
        if let Some(states) = read_patterns(text, self.puzzle.orbits()) {
            return match states?.into_iter().exactly_one().map(|(_, given)| given) {
                Ok(Given::Colours(colours)) => unnamed(Mark::Pattern(colours.into())),
                Ok(Given::Moves(moves)) => {
                    let (solved, perm) =
                        (self.puzzle.solved(), self.puzzle.read_alg(&moves)?.perm());
                    unnamed(Mark::Pattern(solved.after(&perm).unwrap_or(solved)))
                }
                Err(all) => Err(Error::syntax(format!(
                    "a goal is one state, and these are {}",
                    all.count()
                ))),
            };
        }
        let parts = parts(text);
        let is_name =
            |part: &&str| self.steps.contains_key(&name_of(part)) || part.starts_with(['<', '⟨']);
        let is_long = text.chars().filter(|c| c.is_alphanumeric()).count()
            >= self.puzzle.solved().colours().len();
        if !parts.iter().any(is_name)
            && (masks::is_mask(text) || is_long && name_of(text) != "solved")
        {
            return unnamed(Mark::Pattern(masks::read(text, &self.puzzle, self.zero_based)?));
        }
        crate::limits::within(parts.len(), CHAIN, "steps in a chain")?;
        let goal = |part: &&str| {
            let start = part.as_ptr().addr() - text.as_ptr().addr();
            let goal = match part.starts_with(['<', '⟨']) {
                true => self.subgroup(part).map(|mark| Goal::new(part, mark)),
                false => self.named(part),
            };
            goal.map_err(|e| {
                if e.place().is_some() { e } else { e.at(text, start..start + part.len()) }
            })
        };
        match parts.is_empty() {
            true => Err(self.unknown("")),
            false => parts.iter().map(goal).collect(),
        }
    }

    fn subgroup(&self, list: &str) -> Result<Mark> {
        let list = list.replace(['⟨', '⟩'], " ");
        Ok(Mark::Subgroup(match list.trim_matches(['<', '>', ' ']).is_empty() {
            true => Group::new([]),
            false => MoveSet::read(&self.puzzle, &list)?.group().clone(),
        }))
    }

    fn mark(&self, name: &str) -> Result<Mark> {
        match self.steps.get(name).map(|entry| (&entry.mask, &entry.subgroup)) {
            Some((Some(mask), None)) => {
                masks::read(mask, &self.puzzle, self.zero_based).map(Mark::Pattern)
            }
            Some((None, Some(list))) => self.subgroup(list),
            Some((Some(_), Some(_))) => {
                Err(Error::syntax("a step has a mask or a subgroup, but not both"))
            }
            None if name != "solved" => Err(self.unknown(name)),
            _ => Ok(Mark::Solved),
        }
    }

    /// A step, perhaps with the faces that it is wanted on.
    fn named(&self, text: &str) -> Result<Goal> {
        let name = name_of(text);
        let (mark, entry) = (self.mark(&name)?, self.steps.get(&name));
        let after = entry.and_then(|entry| entry.after.as_deref()).map(str::to_lowercase);
        let after =
            after.map(|title| self.mark(&title).map(|mark| Box::new(Variant { mark, title })));
        let home =
            entry.and_then(|entry| entry.face.as_deref()).map(str::parse::<Face>).transpose()?;
        let Some((_, places)) = text.split_once(':') else {
            return Ok(Goal { after: after.transpose()?, ..Goal::new(&name, mark) });
        };
        let Some(size) = self.puzzle.cube_size() else {
            return Err(Error::syntax("only the steps of a cube can be made on other faces"));
        };
        let faces = match face_called(places) {
            _ if ["any", "all"].contains(&&*places.to_lowercase()) => Face::ALL.to_vec(),
            Some(face) => vec![face],
            None => (places.split_inclusive(|_| true).map(face_called).collect::<Option<_>>())
                .filter(|faces: &Vec<_>| !faces.is_empty())
                .ok_or_else(|| {
                    Error::syntax("expected faces after the colon, such as U or RL, or `any`")
                })?,
        };
        if matches!(faces[..], [a, b] if a.axis() != b.axis()) {
            let error = Error::syntax(
                "after the colon comes the face of the cross or an axis, but not a slot",
            );
            return Err(error.help(
                "`xcross` is the cross with the FR pair; for another slot, rotate the cube with y",
            ));
        }
        // Where each of the cube's rotations takes the step's face.
        let turned = |rotation: &_| RUBIK.face_images(rotation)[home.unwrap_or(Face::D) as usize];
        let rotations =
            geometry::rotations(size).into_iter().zip(RUBIK.rotations().iter().map(turned));
        let (solved, mut found) = (self.puzzle.solved(), Vec::<(Mark, Vec<Face>)>::new());
        for (rotation, face) in rotations.filter(|(_, face)| faces.contains(face)) {
            let rotated = mark.rotated(&rotation, &solved);
            match found.iter_mut().find(|(other, _)| *other == rotated) {
                Some((_, faces)) => faces.push(face),
                None => found.push((rotated, vec![face])),
            }
        }
        let variant = |(mark, faces): (Mark, Vec<Face>)| {
            let letters = "UDFBRL".chars().filter(|&c| faces.iter().any(|face| face.letter() == c));
            let letters = Some(letters.collect::<String>()).filter(|letters| letters.len() < 6);
            Variant { title: [name.clone()].into_iter().chain(letters).join(":"), mark }
        };
        Ok(Goal { variants: found.into_iter().map(variant).collect(), after: None })
    }

    fn unknown(&self, name: &str) -> Error {
        let names = || self.steps.keys().map(String::as_str).chain(["solved"]);
        let error = Error::syntax(format!("there is no step or file called `{name:.40}`"));
        let stem =
            name.rsplit_once('-').or_else(|| name.split_at_checked(name.len().saturating_sub(2)));
        let is_faces = |letters: &str| letters.chars().all(|letter| "udfbrl".contains(letter));
        let stem = stem.filter(|(stem, faces)| self.steps.contains_key(*stem) && is_faces(faces));
        match (stem, closest(name, names())) {
            (Some((stem, faces)), _) => {
                error.help(format!("other faces follow a colon: {stem}:{}", faces.to_uppercase()))
            }
            (_, Some(meant)) => error.help(format!("did you mean `{meant}`?")),
            _ => error
                .help(format!("the steps of this puzzle are {}", names().join(", ")))
                .help("a subgroup such as \"<R, U>\", or stickers with ? for any colour, work too"),
        }
    }
}

/// The name in `cross:U`.
fn name_of(part: &str) -> String {
    part.split(':').next().unwrap_or_default().trim().to_lowercase()
}

/// The goals of a chain, which commas or spaces divide outside angle brackets.
fn parts(text: &str) -> Vec<&str> {
    let mut is_open = false;
    let divides = |c: char| {
        is_open = matches!(c, '<' | '⟨') || is_open && !matches!(c, '>' | '⟩');
        !is_open && (c.is_whitespace() || matches!(c, ',' | ';'))
    };
    text.split(divides).filter(|part| !part.is_empty()).collect()
}

impl Variant {
    /// The mask of the places that the goal is about, if it is no subgroup.
    pub(crate) fn mask(&self, puzzle: &Puzzle) -> Option<Pattern> {
        match &self.mark {
            Mark::Solved => Some(puzzle.solved()),
            Mark::Pattern(pattern) => Some(pattern.clone()),
            Mark::Subgroup(_) => None,
        }
    }
}
