//! Files of named steps in RON, as in `generators/steps/`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::ron_file::deserialize;
use crate::Result;
use crate::notation::text::Folded;

#[derive(Deserialize)]
#[serde(rename = "Steps", deny_unknown_fields)]
struct File {
    version: Option<u64>,
    steps: BTreeMap<String, Entry>,
}

/// One step. With neither a mask nor a subgroup, it solves the puzzle.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Step", deny_unknown_fields)]
pub struct Entry {
    pub mask: Option<String>,
    pub subgroup: Option<String>,
    /// The face that names where the step is made, as it is written here.
    pub face: Option<String>,
    /// The step that is done before this one, and so makes its cases.
    pub after: Option<String>,
}

pub fn read(text: &str) -> Result<BTreeMap<String, Entry>> {
    let file = deserialize(&Folded::new(text), 0, "a file of steps", |file: &File| file.version);
    let help = r#"for example: (steps: {"two-gen": (subgroup: "R U")})"#;
    Ok(file.map_err(|error| error.help(help))?.steps)
}
