//! What a built-in function is, and what it is given when it is called.

use std::sync::Arc;

use ahash::AHashMap;

use super::lexer::Span;
use super::mixing::Operands;
use super::session::Session;
use super::spelling::is_slip;
use super::syntax::Expression;
use super::value::Value;
use crate::diagnostic::{clipped, closest, counted};
use crate::tables::Size;
use crate::{Control, Error, Result};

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
    pub(super) run: fn(&mut Call<'_, '_>) -> Result<Value>,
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

/// Values, each with its place in the text.
pub type Arguments = Vec<(Value, Span)>;

/// The parameters and loop variables that have values, the innermost last.
pub type Scope = Vec<(Arc<str>, Value)>;

/// The stack that one expression within another may take.
pub const LEVEL_BYTES: usize = 16_800;

/// The expressions within expressions that fit in a `stack`.
fn levels_in(stack: Size) -> usize {
    (stack.0 / LEVEL_BYTES as u64) as usize
}

/// The run of one text.
pub(super) struct Run<'a> {
    pub session: &'a mut Session,
    pub library: &'static Library,
    pub source: &'a Arc<str>,
    pub control: &'a Control,
    /// Takes each value, and whether no statement follows it.
    pub emit: &'a mut dyn FnMut(&Value, bool) -> Result<()>,
    /// The number of scripts that are running this one.
    pub depth: usize,
    /// Those of the statement under way.
    pub operands: Operands,
    pub scope: Scope,
    /// The expressions that are being evaluated within each other, and how many the stack has room for.
    pub levels: usize,
    pub room: usize,
}

impl<'a> Run<'a> {
    pub fn new(
        session: &'a mut Session,
        library: &'static Library,
        source: &'a Arc<str>,
        control: &'a Control,
        emit: &'a mut dyn FnMut(&Value, bool) -> Result<()>,
    ) -> Self {
        let (depth, operands, scope, levels) = Default::default();
        let room = session.options.stack.map_or(0, levels_in);
        Self { session, library, source, control, emit, depth, operands, scope, levels, room }
    }
}

/// One call of a built-in.
pub(super) struct Call<'c, 'r> {
    pub run: &'c mut Run<'r>,
    pub control: &'r Control,
    pub builtin: &'static Builtin,
    pub arguments: Arguments,
    /// The arguments as they were written, in place of those, if the built-in evaluates them itself.
    pub pending: &'c [Expression],
}

/// The built-in functions by name. The parser and the evaluator are handed it, and know none of
/// them by themselves.
pub(super) struct Library {
    pub topics: &'static [Topic],
    by_name: AHashMap<&'static str, &'static Builtin>,
}

/// Other spellings, each beside the name in the table.
const SPELLINGS: [(&str, &str); 8] = [
    ("normaliser", "normalizer"),
    ("colorings", "colourings"),
    ("center", "centre"),
    ("centraliser", "centralizer"),
    ("stabiliser", "stabilizer"),
    ("set_stabiliser", "set_stabilizer"),
    ("is_soluble", "is_solvable"),
    ("exit", "quit"),
];

/// What GAP and sympy call some functions, in lower case and without underscores.
const FOREIGN: [(&str, &str); 29] = [
    ("allsubgroups", "subgroups"),
    ("conjugacyclassessubgroups", "subgroup_classes"),
    ("conjugacyclass", "orbit"),
    ("structuredescription", "describe"),
    ("grouphomomorphismbyimages", "homomorphism"),
    ("naturalhomomorphismbynormalsubgroup", "natural_map"),
    ("actionhomomorphism", "action_map"),
    ("isomorphismgroups", "isomorphism"),
    ("complementclassesrepresentatives", "complement"),
    ("quaterniongroup", "quaternion"),
    ("mathieugroup", "mathieu"),
    ("irr", "character_table"),
    ("filtered", "filter"),
    ("number", "count"),
    ("forall", "all"),
    ("forany", "any"),
    ("print", "text"),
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

impl Library {
    pub fn new(topics: &'static [Topic]) -> Self {
        let all = topics.iter().flat_map(|topic| topic.builtins);
        let mut by_name: AHashMap<_, _> = all.map(|builtin| (builtin.name(), builtin)).collect();
        for (spelling, name) in SPELLINGS {
            by_name.insert(spelling, by_name[name]);
        }
        Self { topics, by_name }
    }

    pub fn all(&self) -> impl Iterator<Item = &'static Builtin> {
        self.topics.iter().flat_map(|topic| topic.builtins)
    }

    pub fn find(&self, name: &str) -> Option<&'static Builtin> {
        self.by_name.get(name).copied()
    }

    /// The function that `name` is a misspelling of, or another system's name for.
    pub fn suggest(&self, name: &str) -> Option<&'static str> {
        let plain = name.to_lowercase().replace('_', "");
        let translated = FOREIGN.iter().find(|(foreign, _)| *foreign == plain);
        let near = self.all().map(Builtin::name).filter(|known| is_slip(name, known));
        translated.map(|&(_, ours)| ours).or_else(|| closest(name, near))
    }

    /// `error`, with the function that may have been meant by `name`.
    pub fn with_suggestion(&self, error: Error, name: &str) -> Error {
        match self.suggest(name) {
            Some(meant) => error.help(format!("did you mean `{meant}`?")),
            None => error.help("`help` lists the functions"),
        }
    }

    pub fn no_function(&self, name: &str) -> Error {
        let message = format!("there is no function called `{}`", clipped(&name, 60));
        self.with_suggestion(Error::syntax(message), name)
    }
}

impl Builtin {
    /// The name that calls it.
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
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

    /// Whether the name of a built-in at `place` means that, even if a variable hides it.
    pub(super) fn takes_function(&self, place: usize) -> bool {
        matches!(self.parameters().nth(place), Some("function" | "function?" | "test" | "test?"))
    }

    /// Whether it goes through a comprehension or a range itself, with no list made first.
    pub(super) fn takes_items(&self) -> bool {
        self.parameters().any(|parameter| parameter.starts_with("items"))
    }

    /// Whether it evaluates its arguments itself.
    pub(super) fn takes_expressions(&self) -> bool {
        matches!(self.name(), "explain" | "mark")
    }

    /// Whether a bracket that touches its call is a call of what it gives.
    pub(super) fn gives_function(&self) -> bool {
        matches!(self.name(), "homomorphism" | "isomorphism" | "natural_map" | "action_map")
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
