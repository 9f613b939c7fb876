//! csTimer's JSON export: `{"session1": [SOLVE, ...], ..., "properties": {...}}`, where a solve is
//! `[[penalty, total, splits...], scramble, comment, date, [log, ...]]`.
//!
//! Any part may be a string that holds its JSON, as nearly all are in old exports.

use std::borrow::Cow;
use std::collections::BTreeMap;

use chrono::DateTime;
use serde_json::Value;
use serde_json::value::RawValue;

use super::cells::LONGEST_TIME;
use super::dates::DateOrder;
use super::solves::{Export, Session, Settings, Solve, Trim};
use crate::{Error, Result};

pub fn read(text: &str, start: usize, _: Option<DateOrder>) -> Option<Result<Export>> {
    let json = text[start..].trim();
    if let Some(cell) = json.strip_prefix("\"{\"\"") {
        // A spreadsheet has made one quoted cell of it.
        return read(&format!("{{\"{}", cell.trim_end_matches('"').replace("\"\"", "\"")), 0, None);
    }
    let inside = json.strip_prefix('{')?.trim_start();
    (inside.is_empty() || inside.starts_with(['"', '}', '\'', '“'])).then(|| {
        let start = text.len() - text[start..].trim_start().len();
        // An editor may have wrapped the one long line, also inside a string.
        let mut unwrapped = json.replace(['\n', '\t'], " ");
        let parsed = serde_json::from_str::<&RawValue>(&unwrapped).map(drop);
        if parsed.is_err() {
            // A script may have left JavaScript's words for no number, which damage one solve only.
            for word in ["-Infinity", "Infinity", "undefined", "NaN"] {
                unwrapped = unwrapped.replace(word, &format!("{:1$}", "[]", word.len()));
            }
        }
        let parts = serde_json::from_str(&unwrapped).map_err(|cause| {
            let at = start + cause.column().saturating_sub(1);
            let message = cause.to_string();
            let fault = match cause.is_eof() {
                true => "it ends too early",
                false => message.split(" at line ").next().unwrap_or_default(),
            };
            let error = Error::syntax(format!("the export is not valid JSON: {fault}"));
            error.at(text, at..at + 1).help("export the file from csTimer again")
        })?;
        export(&parts)
    })
}

fn export(parts: &BTreeMap<String, &RawValue>) -> Result<Export> {
    let mut export = Export::default();
    let properties = parts.get("properties").map(|raw| value(&unquoted(raw)).unwrap_or_default());
    let properties = properties.unwrap_or_else(|| Value::Object(Default::default()));
    let tables = ["sessionData", "sessionName", "sessionScr"].map(|key| opened(&properties[key]));
    if !properties.is_object() || tables[0].is_string() {
        let note = "warning: the settings cannot be read, so all sessions count as 3x3x3 ones";
        export.notes.push(note.to_owned());
    }
    for (key, raw) in parts {
        let Some(Ok(number)) = key.strip_prefix("session").map(str::parse::<u32>) else { continue };
        let [data, name, scrambler] = tables.each_ref().map(|t| opened(&t[number.to_string()]));
        let name = text(&data["name"]).or_else(|| text(&name));
        let name = name.unwrap_or_else(|| number.to_string());
        let settings = settings(&data, &scrambler, &properties);
        let mut session = Session { number, name, settings, ..Session::default() };
        match serde_json::from_str::<Option<Vec<&RawValue>>>(&unquoted(raw)) {
            Ok(solves) => {
                for (raw, number) in solves.into_iter().flatten().zip(1..) {
                    match value(&unquoted(raw)).and_then(|fields| solve(&fields, number)) {
                        Some(solve) => session.solves.push(solve),
                        None => session.damaged.push(number),
                    }
                }
            }
            Err(_) => export.notes.push(format!("warning: session {number} cannot be read at all")),
        }
        export.sessions.push(session);
    }
    export.sessions.sort_by_key(|session| session.number);
    if export.sessions.is_empty() {
        let error = Error::syntax("this JSON has no `session1`, so it is no csTimer export");
        return Err(error.help("in csTimer, press Export and then \"Export to file\""));
    }
    Ok(export)
}

/// The JSON of `raw`, out of any strings that hold it.
fn unquoted(raw: &RawValue) -> Cow<'_, str> {
    let mut json = Cow::Borrowed(raw.get());
    while json.starts_with('"')
        && let Some(Value::String(inner)) = value(&json)
    {
        json = inner.into();
    }
    json
}

fn value(json: &str) -> Option<Value> {
    // JavaScript allows half an emoji in a string, and escapes it. Rust has no such character.
    let mended = || json.replace("\\ud", "\\ue").replace("\\uD", "\\uE");
    serde_json::from_str(json).or_else(|_| serde_json::from_str(&mended())).ok()
}

/// `field`, or what it holds if it is a string with a list or an object in it.
fn opened(field: &Value) -> Cow<'_, Value> {
    let inner = field.as_str().filter(|text| text.starts_with(['{', '['])).and_then(value);
    inner.map_or(Cow::Borrowed(field), Cow::Owned)
}

fn text(field: &Value) -> Option<String> {
    field.as_str().map(str::to_owned).or_else(|| field.as_number().map(ToString::to_string))
}

fn number(field: &Value) -> Option<f64> {
    field.as_f64().or_else(|| field.as_str()?.trim().parse().ok())
}

fn is_true(field: &Value) -> bool {
    field == true || field == "true"
}

fn settings(data: &Value, old_scrambler: &Value, properties: &Value) -> Settings {
    let (own, usual) = (opened(&data["opt"]), Settings::default());
    let setting = |key: &str| match own.get(key) {
        Some(value) => value,
        // The setting belongs to each session, and `properties` has only that of the open one.
        None if is_true(&properties[format!("sr_{key}")]) => &Value::Null,
        None => &properties[key],
    };
    let trim = |key| match text(setting(key))?.as_str() {
        "m" => Some(Trim::Median),
        percent if percent.starts_with('p') => percent[1..].parse().ok().map(Trim::Percent),
        solves => solves.parse().ok().map(Trim::Solves),
    };
    let fast = trim("trim").unwrap_or(usual.trim[0]);
    // The scrambler in `properties` is only that of the session which was open.
    let scrambler = [&own["scrType"], &data["scr"], old_scrambler].into_iter().find_map(text);
    Settings {
        scrambler: scrambler.unwrap_or(usual.scrambler),
        unit: if is_true(setting("useMilli")) { 1 } else { 10 },
        trim: [fast, trim("trimr").unwrap_or(fast)],
        rotation: text(setting("preScr")).unwrap_or(usual.rotation),
        training_rotation: text(setting("preScrT")).unwrap_or(usual.training_rotation),
    }
}

fn solve(fields: &Value, place: usize) -> Option<Solve> {
    let milliseconds = |field| {
        number(field).filter(|ms| (0.0..LONGEST_TIME.into()).contains(ms)).map(|ms| ms as u32)
    };
    let times = opened(&fields[0]);
    let (time, penalty) = match number(&times[0])? == -1.0 {
        true => (None, 0),
        false => {
            let penalty = milliseconds(&times[0])?;
            (Some(milliseconds(&times[1])? + penalty), penalty)
        }
    };
    let seconds = number(&fields[3]).filter(|seconds| (1.0..1e11).contains(seconds));
    Some(Solve {
        number: place,
        time,
        penalty,
        scramble: text(&fields[1]).unwrap_or_default(),
        comment: text(&fields[2]).unwrap_or_default(),
        date: seconds.and_then(|s| Some(DateTime::from_timestamp(s as i64, 0)?.naive_utc())),
        log: text(&opened(&fields[4])[0]).unwrap_or_default(),
    })
}
