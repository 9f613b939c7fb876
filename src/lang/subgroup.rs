//! A group as a value: its generators keep their words, and it knows its puzzle.

use std::fmt;
use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::element::Element;
use super::value::Value;
use crate::puzzle::Powers;
use crate::{Control, ErrorKind, Group, Move, Perm, Puzzle, Result, Word, limits};

#[derive(Clone, Debug)]
pub(crate) struct Subgroup {
    pub group: Group,
    /// The generators as they were given.
    pub generators: Arc<[Element]>,
    /// The puzzle whose points it acts on.
    pub home: Option<Puzzle>,
    /// What it is called, if it is all of its puzzle.
    pub name: Option<String>,
    pub is_quotient: bool,
    /// The list of what its points stand for, if it is the image of an action.
    pub labels: Option<Value>,
    least_generators: OnceLock<Arc<[Perm]>>,
    puzzle: Arc<OnceLock<Puzzle>>,
}

impl Subgroup {
    /// The whole group of `puzzle`.
    pub fn whole(puzzle: &Puzzle) -> Self {
        Self {
            name: Some(puzzle.name().to_owned()),
            ..Self::new(puzzle.group().clone(), Some(puzzle.clone()))
        }
    }

    /// A group whose generators have no words yet. Those that are moves of `home` get theirs.
    pub fn new(group: Group, home: Option<Puzzle>) -> Self {
        let element = |(name, perm): (&String, &Perm)| match &home {
            Some(puzzle) if puzzle.layout().is_some() && puzzle.named_move(name) == Some(perm) => {
                Element::of_move(puzzle, name, perm.clone())
            }
            _ => Element::plain(perm.clone(), home.clone()),
        };
        let generators = group.names().iter().zip(group.generators()).map(element).collect();
        Self::of(group, generators, home)
    }

    fn of(group: Group, generators: Arc<[Element]>, home: Option<Puzzle>) -> Self {
        let (name, is_quotient, labels, least_generators, puzzle) = Default::default();
        Self { group, generators, home, name, is_quotient, labels, least_generators, puzzle }
    }

    /// A quotient, which acts on points of its own.
    pub fn quotient(group: &Self, normal: &Self, control: &Control) -> Result<Self> {
        let quotient = group.group.quotient(&normal.group, control);
        let quotient = quotient.map_err(|error| match error.kind() {
            ErrorKind::Syntax => error.help("explain(is_normal(G, N)) shows why"),
            _ => error,
        })?;
        let home = Puzzle::new("the quotient", quotient.clone());
        Ok(Self { is_quotient: true, ..Self::new(quotient, Some(home)) })
    }

    /// `g' H g`.
    pub fn conjugate(&self, g: &Element) -> Result<Self> {
        limits::check_group(self.generators.len(), g.perm.degree())?;
        Self::generated(
            self.generators.iter().map(|generator| (None, generator.conjugate(g))).collect(),
        )
    }

    pub fn least_generators(&self, control: &Control) -> Result<Arc<[Perm]>> {
        if let Some(known) = self.least_generators.get() {
            return Ok(known.clone());
        }
        let generators = self.group.least_generators(control)?;
        Ok(self.least_generators.get_or_init(|| generators.into()).clone())
    }

    /// The group that `generators` generate. Each is called by its variable if it came with one,
    /// or else by its word, or else by its number.
    pub fn generated(generators: Vec<(Option<&str>, Element)>) -> Result<Self> {
        limits::within(generators.len(), limits::GENERATORS, "generators")?;
        let home = generators.iter().find_map(|(_, element)| element.home.clone());
        let mut names: Vec<String> = Vec::new();
        for (variable, element) in &generators {
            let name = match (variable, &element.word) {
                (Some(variable), _) => Some(variable.to_string()),
                (_, Some(word)) if word.len() == 1 && word.moves().all(|one| one.amount() > 0) => {
                    Some(word.to_string())
                }
                (_, Some(word)) if (1..=12).contains(&word.len()) => Some(format!("({element})")),
                _ => None,
            };
            let is_free = |name: &String| {
                !names.contains(name) && generators.iter().all(|(v, _)| *v != Some(name.as_str()))
            };
            let mut numbered = (names.len() + 1..).map(|number| format!("g{number}"));
            let name = name.filter(|name| !names.contains(name)).or_else(|| numbered.find(is_free));
            names.extend(name);
        }
        let perms = generators.iter().map(|(_, element)| element.perm.clone());
        let degree = home.as_ref().map_or(0, |puzzle| puzzle.group().degree());
        let group = Group::on_points(degree, names.into_iter().zip(perms));
        let generators = generators.into_iter().map(|(_, element)| element).collect();
        Ok(Self::of(group, generators, home))
    }

    /// Another group on the same points.
    pub fn beside(&self, group: Group) -> Self {
        Self { labels: self.labels.clone(), ..Self::new(group, self.home.clone()) }
    }

    /// A permutation of the same puzzle.
    pub fn element(&self, perm: Perm) -> Element {
        Element::plain(perm, self.home.clone())
    }

    /// A puzzle with these generators, and the moves and picture of its home.
    pub fn puzzle(&self) -> &Puzzle {
        let named = self.group.names().iter().cloned().zip(self.group.generators().iter().cloned());
        self.puzzle.get_or_init(|| match &self.home {
            Some(home) if self.name.is_some() => Puzzle::clone(home),
            Some(home) if self.group.degree() <= home.group().degree() => {
                home.with_generators(&self.title(), named.collect())
            }
            _ => Puzzle::new(self.title(), self.group.clone()),
        })
    }

    /// Its name, or else those of its generators.
    pub fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| format!("<{}>", self.group.names().join(", ")))
    }

    /// The move that generator number `index` is called by, if it is one.
    fn move_of(&self, index: usize) -> Option<Move> {
        let one = self.generators[index].word.as_ref()?.moves().exactly_one().ok()?;
        Some(one).filter(|one| one.to_string() == self.group.names()[index])
    }

    /// `perm`, spelled as `word` in the generators.
    pub fn spell(&self, perm: Perm, word: &Word) -> Element {
        let generator = |index: usize| {
            self.move_of(index).unwrap_or_else(|| {
                let (name, perm) = (&self.group.names()[index], &self.group.generators()[index]);
                Move::new(name, perm.clone(), Powers::Raised)
            })
        };
        let alphabet = (0..self.generators.len()).map(generator).collect_vec();
        let moves = word.letters().iter().map(|letter| {
            let one = &alphabet[letter.generator];
            one.with_amount(one.amount().saturating_mul(letter.exponent)).reduced()
        });
        Element::spelled(perm, moves.filter(|one| one.amount() != 0).collect(), self.home.clone())
    }
}

impl fmt::Display for Subgroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generator = |element: &Element| match element.word.as_ref() {
            Some(word) if word.is_empty() => "()".to_owned(),
            _ => element.to_string(),
        };
        match &self.name {
            Some(name) => f.write_str(name),
            None => write!(f, "<{}>", self.generators.iter().map(generator).format(", ")),
        }
    }
}
