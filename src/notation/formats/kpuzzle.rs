//! KPuzzle definitions and patterns in JSON, as cubing.js and twsearch write them.

use ahash::AHashSet;
use itertools::Itertools;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::definition::Definition;
use super::layers::add_block_moves;
use super::orbits::{self, BANDAGED, Change, Orbit, Shown, is_move_name};
use crate::notation::text::Folded;
use crate::{Error, Perm, Result, limits};

/// The aliases are the names of earlier versions of the format.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct KPuzzle {
    #[serde(default)]
    name: String,
    orbits: Value,
    #[serde(default, alias = "startStateData", alias = "startPieces")]
    default_pattern: Map<String, Value>,
    moves: Map<String, Value>,
    #[serde(default, alias = "experimentalDerivedMoves")]
    derived_moves: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OrbitEntry {
    #[serde(default)]
    orbit_name: String,
    num_pieces: usize,
    #[serde(alias = "orientations")]
    num_orientations: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    #[serde(default, alias = "permutation")]
    pieces: Vec<usize>,
    orientation: Option<Vec<usize>>,
    orientation_mod: Option<Vec<usize>>,
}

impl From<Pattern> for Shown {
    fn from(Pattern { pieces, orientation, orientation_mod }: Pattern) -> Self {
        Self {
            pieces,
            turns: orientation.unwrap_or_default(),
            moduli: orientation_mod.unwrap_or_default(),
        }
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct ChangeEntry {
    permutation: Option<Vec<usize>>,
    #[serde(alias = "orientation")]
    orientation_delta: Option<Vec<i64>>,
}

/// Whether `text` is a JSON object.
pub fn recognises(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|inside| inside.trim_start().starts_with('"'))
}

pub fn read(source: &Folded<'_>, _zero_based: bool) -> Result<Definition> {
    // Folding would turn the curly quotation marks within a string into its end.
    let text = source.original.trim_start_matches(|c: char| !c.is_ascii());
    let definition: KPuzzle = serde_json::from_str(text).map_err(|e| {
        json_error(text, &e, "definition")
            .help("a definition is a JSON object with `orbits` and `moves`")
    })?;
    let mut orbits = orbits(text, &definition.orbits)?;
    let mut notes = Vec::new();
    for orbit in &mut orbits {
        if let Some(pattern) = definition.default_pattern.get(&orbit.name) {
            orbit.follow(part::<Pattern>(text, &orbit.name, pattern)?.into(), &mut notes);
        }
    }
    let degree = orbits::degree(&orbits);
    let count = definition.moves.len() + definition.derived_moves.as_ref().map_or(0, Map::len);
    limits::check_group(count, degree)?;
    if let Some(name) = definition.moves.keys().find(|name| !is_move_name(name)) {
        return Err(fault(text, name, format!("`{name}` is no name for a move")));
    }
    // twsearch's own definitions drop an orbit by leaving it in the moves, which cubing.js allows.
    let listed: AHashSet<_> = orbits.iter().map(|orbit| &orbit.name).collect();
    let mentioned = definition.moves.values().filter_map(Value::as_object).flat_map(Map::keys);
    for other in mentioned.filter(|name| !listed.contains(name)).unique().take(10) {
        notes
            .push(format!("passed over `{other}` in the moves, since it is not one of the orbits"));
    }
    let generator = |(name, changes): (&String, &Value)| {
        Ok((name.clone(), permutation(text, name, &part(text, name, changes)?, &orbits)?))
    };
    let generators = definition.moves.iter().map(generator).collect::<Result<_>>()?;
    // As in cubing.js, an entry of `moves` hides a derived move of the same name.
    let derived = definition.derived_moves.iter().flatten();
    let derived = derived.filter(|(name, _)| !definition.moves.contains_key(*name));
    let derived = derived.map(|(name, moves)| Ok((name.clone(), part(text, name, moves)?)));
    let derived: Vec<(String, String)> = derived.collect::<Result<_>>()?;
    let letters: u64 = derived.iter().map(|(_, moves)| moves.len() as u64).sum();
    let most = limits::MOVE_WORK / 8 / degree.max(1) as u64;
    limits::within(letters, most, "characters of derived moves on this puzzle")?;
    // The format cannot state bandaging. cubing.js gives the slash of Square-1 this name.
    notes.extend(definition.moves.contains_key("_SLASH_").then(|| BANDAGED.to_owned()));
    let name = Some(definition.name).filter(|name| !name.is_empty());
    let mut definition =
        Definition { name, degree, generators, derived, orbits, notes, ..Definition::default() };
    add_block_moves(&mut definition);
    Ok(definition)
}

/// The colours of a pattern of a puzzle with these `orbits`. Those that it leaves out are solved.
pub fn read_pattern(source: &Folded<'_>, orbits: &[Orbit]) -> Result<Vec<u32>> {
    let text = source.original.trim_start_matches(|c: char| !c.is_ascii());
    let given: Map<String, Value> =
        serde_json::from_str(text).map_err(|e| json_error(text, &e, "pattern"))?;
    let given = given.get("patternData").and_then(Value::as_object).unwrap_or(&given);
    let is_known =
        |name: &&String| name.starts_with('$') || orbits.iter().any(|o| o.name == **name);
    if let Some(name) = given.keys().find(|name| !is_known(name)) {
        let known = orbits.iter().take(12).map(|orbit| &orbit.name).join(", ");
        let error = fault(text, name, format!("the puzzle has no orbit `{name}`"));
        return Err(error.help(format!("a pattern has an entry for each of the orbits {known}")));
    }
    orbits::colours(orbits, |Orbit { name, pieces, .. }| {
        let Some(pattern) = given.get(name) else { return Ok(None) };
        let shown = Shown::from(part::<Pattern>(text, name, pattern)?);
        let counts = [shown.turns.len(), shown.moduli.len()].into_iter().filter(|&count| count > 0);
        match counts.chain([shown.pieces.len()]).find(|count| count != pieces) {
            Some(count) => {
                Err(fault(text, name, format!("`{name}` has {count} numbers for {pieces} pieces")))
            }
            None => Ok(Some(shown)),
        }
    })
}

/// The orbits: a list, or in earlier versions a map by name.
fn orbits(text: &str, orbits: &Value) -> Result<Vec<Orbit>> {
    let named = |(name, orbit): (&String, &Value)| {
        Ok(OrbitEntry { orbit_name: name.clone(), ..part(text, name, orbit)? })
    };
    let orbits: Vec<OrbitEntry> = match orbits {
        Value::Object(orbits) => orbits.iter().map(named).collect::<Result<_>>()?,
        list => part(text, "orbits", list)?,
    };
    limits::within(orbits.len(), limits::GENERATORS, "orbits")?;
    if let Some(OrbitEntry { orbit_name: name, .. }) =
        orbits.iter().find(|o| o.num_orientations == 0)
    {
        return Err(fault(text, name, format!("the orbit `{name}` has no orientations"))
            .help("pieces that cannot turn in place have `\"numOrientations\": 1`"));
    }
    let orbit =
        |entry: OrbitEntry| Orbit::new(entry.orbit_name, entry.num_pieces, entry.num_orientations);
    match orbits.iter().map(|orbit| &orbit.orbit_name).duplicates().next() {
        Some(name) => Err(fault(text, name, format!("two orbits are called `{name}`"))),
        None => Ok(orbits.into_iter().map(orbit).collect()),
    }
}

/// The move `name`. It leaves alone the orbits that it does not mention.
fn permutation(
    text: &str,
    name: &str,
    changes: &Map<String, Value>,
    orbits: &[Orbit],
) -> Result<Perm> {
    let wrong = |what: String| fault(text, name, format!("in the move `{name}`, {what}"));
    orbits::permutation(orbits, |orbit| {
        let Orbit { name: set, pieces, .. } = orbit;
        let Some(change) = changes.get(set) else { return Ok(None) };
        let change: ChangeEntry = part(text, name, change)?;
        let sources = change.permutation.unwrap_or_else(|| (0..*pieces).collect());
        let twists = change.orientation_delta.unwrap_or_else(|| vec![0; *pieces]);
        if !orbit.is_permuted_by(&sources) {
            let what = format!("the permutation of {set} must list each of its {pieces} places");
            return Err(wrong(what + " once, counted from 0"));
        }
        if twists.len() != *pieces {
            return Err(wrong(format!("{set} has {} twists for {pieces} pieces", twists.len())));
        }
        Ok(Some(Change { sources, twists }))
    })
}

/// Reads the part of the definition that stands under `key`.
fn part<T: DeserializeOwned>(text: &str, key: &str, value: &Value) -> Result<T> {
    T::deserialize(value).map_err(|cause| fault(text, key, format!("in `{key}`: {cause}")))
}

/// An error that points at the first mention of `key`.
fn fault(text: &str, key: &str, message: String) -> Error {
    let quoted = format!("\"{key}\"");
    let start = text.find(&quoted);
    Error::syntax(message).at(text, start.map_or(0..0, |start| start..start + quoted.len()))
}

fn json_error(text: &str, cause: &serde_json::Error, kind: &str) -> Error {
    let lines = text.split_inclusive('\n').take(cause.line().saturating_sub(1));
    let place = lines.map(str::len).sum::<usize>() + cause.column().saturating_sub(1);
    let message = cause.to_string();
    let message = message.split(" at line ").next().unwrap_or_default();
    Error::syntax(format!("not a KPuzzle {kind}: {message}")).at(text, place..place + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Definition> {
        super::read(&Folded::new(text), false)
    }

    const TRIANGLE: &str = r#"{"name": "triangle",
        "orbits": [{"orbitName": "A", "numPieces": 3, "numOrientations": 2}],
        "moves": {"X": {"A": {"permutation": [1, 2, 0], "orientationDelta": [1, 0, 0]}}},
        "derivedMoves": {"Y": "X2"}}"#;

    #[test]
    fn a_piece_goes_to_the_place_that_names_it_and_gains_its_twist() {
        let puzzle = read(TRIANGLE).unwrap();
        assert_eq!(puzzle.generators[0].1.to_string(), "(1,5,3,2,6,4)");
        assert_eq!((puzzle.degree, puzzle.derived), (6, vec![("Y".into(), "X2".into())]));
    }

    #[test]
    fn earlier_versions_and_hidden_orientations_are_read() {
        let old = r#"{"orbits": {"A": {"numPieces": 3, "orientations": 2}},
            "startPieces": {"A": {"permutation": [0, 1, 2], "orientationMod": [1, 1, 1]}},
            "moves": {"X": {"A": {"permutation": [1, 2, 0], "orientation": [1, 0, 0]}}}}"#;
        assert_eq!(read(old).unwrap().generators[0].1.to_string(), "(1,3,2)");
    }

    #[test]
    fn an_orbit_that_is_not_listed_is_passed_over_with_a_note() {
        let puzzle = read(&TRIANGLE.replace("{\"A\": {", "{\"B\": {")).unwrap();
        assert!(puzzle.generators[0].1.is_identity() && puzzle.notes[0].contains("`B`"));
    }

    #[test]
    fn faults_are_named_and_pointed_at() {
        for (right, wrong, message) in [
            ("[1, 2, 0]", "[1, 2, 3]", "each of its 3 places"),
            ("[1, 0, 0]", "[1, 0]", "2 twists for 3 pieces"),
            ("\"X\"", "\"X Y\"", "no name for a move"),
            ("orientationDelta", "orientationDeltas", "unknown field"),
            ("\"numOrientations\": 2", "\"numOrientations\": 0", "no orientations"),
            ("\"moves\"", "\"turns\"", "missing field `moves`"),
        ] {
            let error = read(&TRIANGLE.replace(right, wrong)).unwrap_err();
            assert!(error.message().contains(message) && error.place().is_some(), "{error:?}");
        }
        let huge = TRIANGLE.replace("\"numPieces\": 3", "\"numPieces\": 5000000000");
        assert_eq!(read(&huge).unwrap_err().kind(), crate::ErrorKind::Limit);
    }
}
