//! Generator files in RON, as in `generators/`.

use std::fmt;

use ahash::AHashMap;
use nom::Input as _;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};

use super::definition::{Definition, Layout};
use super::orbits::{Orbit, Shown};
use super::rows::words;
use crate::notation::cycles::PermReader;
use crate::notation::lists::holds_points;
use crate::notation::spacing::blank;
use crate::notation::syntax::{Input, after, finish, identifier};
use crate::notation::text::Folded;
use crate::{Error, Perm, Result, limits};

/// The newest version of the format.
const VERSION: u64 = 1;

const FIELDS: [&str; 9] = [
    "version",
    "name",
    "description",
    "layout",
    "degree",
    "generators",
    "moves",
    "aliases",
    "colours",
];

#[derive(Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct File<'a> {
    version: Option<u64>,
    name: Option<String>,
    #[serde(rename = "description")]
    _description: Option<String>,
    layout: Option<Layout>,
    degree: Option<usize>,
    #[serde(borrow)]
    generators: Entries<'a>,
    #[serde(borrow, default)]
    moves: Entries<'a>,
    #[serde(borrow, default)]
    aliases: Entries<'a>,
    #[serde(alias = "colors")]
    colours: Option<String>,
}

/// All that can be read of a file from a later version.
#[derive(Deserialize)]
#[serde(rename = "Puzzle")]
struct Versioned {
    version: Option<u64>,
}

/// Names with their values as written, in the file's order: a map, or a list of pairs.
#[derive(Default)]
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de: 'a, 'a> Deserialize<'de> for Entries<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Entries::default())
    }
}

impl<'de: 'a, 'a> Visitor<'de> for Entries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a map such as {"U": "(1,2,3)"}"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut pairs: A) -> Result<Self, A::Error> {
        while let Some(entry) = pairs.next_element()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

pub fn recognises(text: &str) -> bool {
    start(text).is_some()
}

/// Where a RON struct starts, if one does before any cycles. Lines above it are a title.
fn start(text: &str) -> Option<usize> {
    // A file of a later version may start with a field that is unknown.
    let is_versioned = text.contains("version:");
    let opens_struct = |input: Input<'_>| {
        let input = blank(input, false);
        let open = identifier(input).map_or(input, |(rest, _)| blank(rest, false));
        let (rest, field) = identifier(blank(after("(", open)?, true)).ok()?;
        let is_field = is_versioned || FIELDS.contains(&field);
        (is_field && blank(rest, false).starts_with(':')).then_some(())
    };
    let mut start = 0;
    for line in text.split_inclusive('\n').take(1000) {
        if opens_struct(Input::new(&text[start..])).is_some() {
            return Some(start);
        }
        if holds_points(&blank(Input::new(line), false)) {
            break;
        }
        start += line.len();
    }
    None
}

pub fn read(source: &Folded<'_>, zero_based: bool) -> Result<Definition> {
    let start = start(&source.text).unwrap_or(0);
    let file = deserialize(source, start, "a puzzle", |file: &File<'_>| file.version)?;
    let degree = match file.layout {
        Some(Layout::Cube(size)) => size.saturating_mul(size).saturating_mul(6),
        None => file.degree.unwrap_or(0),
    };
    limits::within(degree, limits::DEGREE, "points")?;
    let named = file.generators.0.len() + file.moves.0.len() + file.aliases.0.len();
    limits::within(named, limits::GENERATORS, "generators, moves and aliases")?;
    let bounded = file.layout.is_some() || file.degree.is_some();
    let mut reader = PermReader::new(zero_based);
    // The values are slices of the text, so that errors in them can be placed.
    let mut unread = Input::new(&source.text);
    let mut define = |(name, value): &(String, &RawValue)| -> Result<(String, Perm)> {
        let value = value.get_ron().trim();
        let offset = value.as_ptr().addr() - source.text.as_ptr().addr();
        if offset < unread.location_offset() {
            unread = Input::new(&source.text);
        }
        unread = unread.take_from(offset - unread.location_offset());
        let perm = finish(source, reader.only(unread.take(value.len())))?;
        let fault = if !identifier(Input::new(name))
            .is_ok_and(|(rest, _)| matches!(*rest, "" | "++" | "--"))
        {
            format!("`{name}` is no name: use a letter, then letters, digits or `_`")
        } else if bounded && perm.degree() > degree {
            format!("`{name}` moves point {}, but the puzzle has {degree}", perm.degree())
        } else if reader.names.insert(name.clone(), perm.clone()).is_some() {
            format!("`{name}` is defined twice")
        } else {
            return Ok((name.clone(), perm));
        };
        Err(source.place(Error::syntax(fault), offset..offset + value.len()))
    };
    let generators: Vec<_> = file.generators.0.iter().map(&mut define).collect::<Result<_>>()?;
    let moves: Vec<_> = file.moves.0.iter().map(&mut define).collect::<Result<_>>()?;
    let mut aliases = Vec::new();
    for entry in &file.aliases.0 {
        let (alias, _) = define(entry)?;
        let target = entry.1.get_ron().trim().trim_matches('"');
        if !generators.iter().chain(&moves).any(|(name, _)| name == target) {
            return Err(Error::syntax(format!("the alias `{alias}` must name one move")));
        }
        aliases.push((alias, target.to_owned()));
    }
    let points =
        generators.iter().chain(&moves).map(|(_, perm)| perm.degree()).fold(degree, usize::max);
    let orbits =
        file.colours.map(|colours| stickers(&colours, points, bounded)).transpose().map_err(
            |error| {
                let start = source.text.rfind("colo").unwrap_or(0);
                source.place(error, start..source.text.len().min(start + "colours".len()))
            },
        )?;
    let (degree, orbits) =
        (orbits.as_ref().map_or(degree, |orbit| orbit.pieces), Vec::from_iter(orbits));
    let (name, layout, notes) = (file.name, file.layout, reader.lists.notes);
    Ok(Definition {
        name,
        layout,
        degree,
        generators,
        moves,
        aliases,
        orbits,
        notes,
        ..Definition::default()
    })
}

/// The points as one orbit of pieces with these `colours`. Unless the puzzle is `bounded`, there may
/// be more than the `points` that move.
fn stickers(colours: &str, points: usize, bounded: bool) -> Result<Orbit> {
    let mut numbers = AHashMap::new();
    let mut number = |colour| {
        let next = numbers.len();
        *numbers.entry(colour).or_insert(next)
    };
    let pieces: Vec<_> = words(colours).map(&mut number).collect();
    if pieces.len() < points || bounded && pieces.len() > points {
        let message = format!("there are {} colours for {points} points", pieces.len());
        return Err(
            Error::syntax(message).help("give one for each point, with spaces between them")
        );
    }
    let count = limits::within(pieces.len(), limits::DEGREE, "points")?;
    Ok(Orbit {
        solved: Shown { pieces, ..Shown::default() },
        ..Orbit::new("point".to_owned(), count, 1)
    })
}

/// The RON from `start` on, which is meant to be `what`, unless it has a later version.
pub(super) fn deserialize<'a, T: Deserialize<'a>>(
    source: &'a Folded<'_>,
    start: usize,
    what: &str,
    version: impl Fn(&T) -> Option<u64>,
) -> Result<T> {
    let text = &source.text[start..];
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let file = options.from_str::<T>(text);
    let version = match &file {
        Ok(file) => version(file),
        Err(_) => options.from_str::<Versioned>(text).ok().and_then(|file| file.version),
    };
    if let Some(version) = version.filter(|&version| version > VERSION) {
        let message = format!("this file has version {version}, and the newest known is {VERSION}");
        return Err(Error::syntax(message).help("a newer cubesift may read it"));
    }
    file.map_err(|error| {
        let offset = |position: ron::error::Position| {
            let lines = text.split_inclusive('\n').take(position.line.saturating_sub(1));
            let line: usize = lines.map(str::len).sum();
            let column = text[line..].chars().take(position.col.saturating_sub(1));
            start + line + column.map(char::len_utf8).sum::<usize>()
        };
        let message = format!("this is not {what} in RON: {}", error.code);
        source.place(Error::syntax(message), offset(error.span.start)..offset(error.span.end))
    })
}
