//! The one table of built-in functions. Each file holds a topic's entries beside their code.

mod actions;
mod collections;
mod cubes;
mod explain;
mod families;
mod groups;
mod invariants;
mod maps;
mod methods;
mod numbers;
mod permutations;
mod pictures;
mod pieces;
mod session;
mod solving;
mod structure;
mod subgroups;
mod teaching;
mod words;

use std::sync::LazyLock;

use super::function::{Builtin, Library, Topic};

/// All built-in functions, by topic.
pub fn topics() -> &'static [Topic] {
    const fn topic(name: &'static str, builtins: &'static [Builtin]) -> Topic {
        Topic { name, builtins }
    }
    static TOPICS: [Topic; 18] = [
        topic("Permutations", permutations::TABLE),
        topic("Words", words::TABLE),
        topic("Solving", solving::TABLE),
        topic("Cubes", cubes::TABLE),
        topic("Pieces", pieces::TABLE),
        topic("Groups", groups::TABLE),
        topic("Families", families::TABLE),
        topic("Subgroups", subgroups::TABLE),
        topic("Actions", actions::TABLE),
        topic("Maps", maps::TABLE),
        topic("Structure", structure::TABLE),
        topic("Invariants", invariants::TABLE),
        topic("Teaching", teaching::TABLE),
        topic("Pictures", pictures::TABLE),
        topic("Methods", methods::TABLE),
        topic("Collections", collections::TABLE),
        topic("Numbers", numbers::TABLE),
        topic("Session", session::TABLE),
    ];
    &TOPICS
}

pub(super) fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| Library::new(topics()));
    &LIBRARY
}
