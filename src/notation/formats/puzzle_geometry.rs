//! The GAP files that PuzzleGeometry, a part of cubing.js, writes.
//!
//! Each move `R` is called `M_R`, `Gen` lists them, and `ip` lists the sets of identical pieces.

use std::ops::Range;

use ahash::AHashSet;

use super::definition::Definition;
use super::statements;
use crate::Result;
use crate::notation::syntax::{Input, finish};
use crate::notation::text::Folded;

pub fn recognises(text: &str) -> bool {
    text.contains("M_") && assignment(text, "Gen").is_some()
}

/// The statement that assigns a list to `name` at the start of a line.
fn assignment(text: &str, name: &str) -> Option<Range<usize>> {
    let (start, _) = text.match_indices(name).find(|&(start, _)| {
        let value = text[start + name.len()..].trim_start().strip_prefix(":=");
        value.is_some_and(|value| value.trim_start().starts_with('['))
            && (start == 0 || text[..start].ends_with(char::is_whitespace))
    })?;
    Some(start..text[start..].find(';').map_or(text.len(), |length| start + length))
}

pub fn read(source: &Folded<'_>, zero_based: bool) -> Result<Definition> {
    let (mut text, sets) =
        (source.text.to_string(), assignment(&source.text, "ip").unwrap_or(0..0));
    text.replace_range(sets.clone(), &" ".repeat(sets.len()));
    let mut definition = finish(source, statements::parse(Input::new(&text), zero_based))?;
    let mut sets = source.text[sets].split('[').filter_map(|set| set.split_once(']'));
    if sets.any(|(set, _)| set.contains(',')) {
        definition
            .notes
            .push("pieces that `ip` lists as identical are counted as different".into());
    }
    let names: AHashSet<_> = definition.generators.iter().map(|(name, _)| &**name).collect();
    let is_free = |short: &&str| short.contains(char::is_alphabetic) && !names.contains(short);
    let aliases = definition.generators.iter().filter_map(|(name, _)| {
        Some((name.strip_prefix("M_").filter(is_free)?.to_owned(), name.clone()))
    });
    definition.aliases = aliases.collect();
    Ok(definition)
}
