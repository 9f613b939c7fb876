//! The one table of built-in functions. Each file holds a topic's entries beside their code.

mod call;
mod cubes;
mod groups;
mod methods;
mod numbers;
mod permutations;
mod pictures;
mod pieces;
mod session;
mod structure;
mod subgroups;
mod teaching;
mod words;

use std::sync::LazyLock;

use ahash::AHashMap;

pub(super) use call::Call;

use super::display::{clipped, counted};
use super::value::Value;
use crate::diagnostic::closest;
use crate::{Error, Result};

/// A built-in function.
#[derive(Debug)]
#[non_exhaustive]
pub struct Builtin {
    /// Such as `orbit(G, p)`. A `?` marks an argument that may be left out, and `...` any number
    /// more. An argument called `name` may be written without quotation marks.
    pub signature: &'static str,
    /// What it gives, in one sentence.
    pub summary: &'static str,
    /// A program that uses it.
    pub example: &'static str,
    /// A line of what the example prints; empty if that may vary.
    pub gives: &'static str,
    run: fn(&mut Call<'_, '_>) -> Result<Value>,
}

/// Functions that belong together.
#[derive(Debug)]
#[non_exhaustive]
pub struct Topic {
    /// One word.
    pub name: &'static str,
    /// The functions.
    pub builtins: &'static [Builtin],
}

/// All built-in functions, by topic.
pub fn topics() -> &'static [Topic] {
    const fn topic(name: &'static str, builtins: &'static [Builtin]) -> Topic {
        Topic { name, builtins }
    }
    static TOPICS: [Topic; 12] = [
        topic("Permutations", permutations::TABLE),
        topic("Words", words::TABLE),
        topic("Cubes", cubes::TABLE),
        topic("Pieces", pieces::TABLE),
        topic("Groups", groups::TABLE),
        topic("Subgroups", subgroups::TABLE),
        topic("Structure", structure::TABLE),
        topic("Teaching", teaching::TABLE),
        topic("Pictures", pictures::TABLE),
        topic("Methods", methods::TABLE),
        topic("Numbers", numbers::TABLE),
        topic("Session", session::TABLE),
    ];
    &TOPICS
}

/// Other spellings, each beside the name in the table.
const SPELLINGS: [(&str, &str); 6] = [
    ("center", "centre"),
    ("centraliser", "centralizer"),
    ("stabiliser", "stabilizer"),
    ("set_stabiliser", "set_stabilizer"),
    ("is_soluble", "is_solvable"),
    ("exit", "quit"),
];

/// What GAP and sympy call some functions, in lower case and without underscores.
const FOREIGN: [(&str, &str); 12] = [
    ("size", "order"),
    ("symmetricgroup", "sym"),
    ("alternatinggroup", "alt"),
    ("cyclicgroup", "cyclic"),
    ("dihedralgroup", "dihedral"),
    ("permutationgroup", "group"),
    ("permutation", "perm"),
    ("derivedsubgroup", "derived"),
    ("conjugacyclasses", "classes"),
    ("sylowsubgroup", "sylow"),
    ("factorgroup", "quotient"),
    ("signperm", "sign"),
];

pub(super) fn all() -> impl Iterator<Item = &'static Builtin> {
    topics().iter().flat_map(|topic| topic.builtins)
}

pub(super) fn find(name: &str) -> Option<&'static Builtin> {
    static BY_NAME: LazyLock<AHashMap<&str, &Builtin>> = LazyLock::new(|| {
        let mut by_name: AHashMap<_, _> = all().map(|builtin| (builtin.name(), builtin)).collect();
        for (spelling, name) in SPELLINGS {
            by_name.insert(spelling, by_name[name]);
        }
        by_name
    });
    BY_NAME.get(name).copied()
}

/// The function that `name` is a misspelling of, or another system's name for.
pub(super) fn suggest(name: &str) -> Option<&'static str> {
    let plain = name.to_lowercase().replace('_', "");
    let translated = FOREIGN.iter().find(|(foreign, _)| *foreign == plain).map(|&(_, ours)| ours);
    translated.or_else(|| closest(name, all().map(Builtin::name)))
}

/// `error`, with the function that may have been meant by `name`.
pub(super) fn with_suggestion(error: Error, name: &str) -> Error {
    match suggest(name) {
        Some(meant) => error.help(format!("did you mean `{meant}`?")),
        None => error.help("`help` lists the functions"),
    }
}

pub(super) fn no_function(name: &str) -> Error {
    with_suggestion(
        Error::syntax(format!("there is no function called `{}`", clipped(&name, 60))),
        name,
    )
}

impl Builtin {
    /// The name that calls it.
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// The function that `<a, b>` calls.
    pub(super) fn group() -> &'static Self {
        &groups::TABLE[0]
    }

    fn parameters(&self) -> impl Iterator<Item = &'static str> {
        let inside = self.signature[self.name().len()..].trim_matches(['(', ')']);
        inside.split(", ").filter(|parameter| !parameter.is_empty())
    }

    /// Whether it is about the session: it leaves `_` alone, and needs no empty brackets.
    pub(super) fn is_command(&self) -> bool {
        matches!(self.name(), "help" | "tutorial" | "variables" | "quit" | "save" | "run")
    }

    /// Whether the argument at `place` is a name, not to be looked up.
    pub(super) fn takes_name(&self, place: usize) -> bool {
        matches!(self.parameters().nth(place), Some("name" | "name?"))
    }

    pub(super) fn check_count(&self, count: usize) -> Result<()> {
        let least = self.parameters().filter(|parameter| !parameter.ends_with(['?', '.'])).count();
        let most = self.parameters().count();
        let wanted = match self.signature.ends_with("...)") {
            true if count < least => format!("at least {}", counted(least, "argument")),
            false if !(least..=most).contains(&count) && least == most => counted(most, "argument"),
            false if !(least..=most).contains(&count) => format!("{least} to {most} arguments"),
            _ => return Ok(()),
        };
        let mut error = Error::syntax(format!("{} takes {wanted}, not {count}", self.signature));
        if count > most && (self.parameters().eq(["g"]) || self.name() == "order") {
            error =
                error.help(format!("a cycle has brackets of its own: {}((1,2,3))", self.name()));
        }
        Err(error.help(format!("for example: {}", self.example)))
    }
}
