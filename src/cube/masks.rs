//! Patterns as text: a cube's stickers with `?`, and lists of any symbols for any puzzle.

use ahash::AHashMap;
use itertools::Itertools;

use super::Face;
use super::stickers::{face_name, first_point, points_in};
use super::typed::{Typed, face_called};
use crate::diagnostic::counted;
use crate::notation::text::Folded;
use crate::{Error, ErrorKind, Pattern, Puzzle, Result};

/// Whether `text` is meant as stickers or points, some of which do not matter.
pub fn is_mask(text: &str) -> bool {
    let code =
        |line: &str| !line.split(['#', '/']).next().unwrap_or_default().contains(['?', '？']);
    !text.contains("://") && !text.contains('=') && !text.lines().all(code)
        || text.matches('?').count() > 5 && !text.contains("//")
}

/// What `text` shows of `puzzle`: for a cube its stickers, and for any other puzzle the number of
/// the point that belongs on each place. A `?` is any colour.
pub fn read(text: &str, puzzle: &Puzzle, zero_based: bool) -> Result<Pattern> {
    let solved = puzzle.solved();
    let Some(size) = puzzle.cube_size() else {
        let colour = |symbol: &String| match symbol.parse::<usize>() {
            _ if symbol == "?" => Ok(Pattern::ANY),
            number => (number.ok().and_then(|n| n.checked_sub(usize::from(!zero_based))))
                .and_then(|point| solved.colours().get(point).copied())
                .ok_or_else(|| {
                    Error::syntax(format!(
                        "`{symbol:.20}` is neither `?` nor a point of the puzzle"
                    ))
                }),
        };
        let symbols = symbols(text, solved.colours().len())?;
        let help = "for each place, give the point that lies there, or `?`";
        let pattern: Result<Pattern> = symbols.iter().map(colour).collect();
        return pattern.map_err(|error| error.help(help));
    };
    let (typed, area) = (Typed::new(text), size * size);
    if typed.colours.len() != 6 * area {
        let (wanted, found) = (6 * area, typed.colours.len());
        let error =
            Error::new(ErrorKind::Length, format!("this cube has {wanted} stickers, not {found}"));
        return Err(
            error.help("give the faces U R F D L B, each row by row, with ? for any colour")
        );
    }
    let (colours, _) = typed.on_net(size)?;
    let faces = faces(&typed.symbols, &colours, size)?;
    let colour = |&symbol: &u8| {
        faces[usize::from(symbol)]
            .map_or(Pattern::ANY, |face| (first_point(face, size) / area) as u32)
    };
    let pattern: Pattern = colours.iter().map(colour).collect();
    let counts = colours.iter().filter(|&&symbol| faces[usize::from(symbol)].is_some()).counts();
    match counts.into_iter().filter(|&(_, count)| count > area).min() {
        Some((&symbol, count)) => {
            let symbol = &typed.symbols[usize::from(symbol)];
            Err(Error::new(
                ErrorKind::ColourCount,
                format!("`{symbol}` is on {count} stickers, and a colour has only {area}"),
            ))
        }
        None => Ok(pattern),
    }
}

/// The face where each of the `symbols` belongs: that of its centre, or of its letter.
fn faces(symbols: &[String], colours: &[u8], size: usize) -> Result<Vec<Option<Face>>> {
    let centre = |face: Face| {
        (size % 2 == 1).then(|| usize::from(colours[first_point(face, size) + size * size / 2]))
    };
    let are_letters = symbols.iter().all(|symbol| symbol == "?" || face_called(symbol).is_some());
    let face = |(number, symbol): (usize, &String)| {
        let own = Face::ALL.into_iter().find(|&face| centre(face) == Some(number));
        // Letters keep their meaning where a slice has moved the centres.
        face_called(symbol).filter(|_| are_letters).or(own).filter(|_| symbol != "?")
    };
    let mut faces = symbols.iter().enumerate().map(face).collect_vec();
    let unknown =
        (0..faces.len()).filter(|&n| faces[n].is_none() && symbols[n] != "?").collect_vec();
    let unused = Face::ALL.into_iter().filter(|&face| !faces.contains(&Some(face))).collect_vec();
    match (&unknown[..], &unused[..]) {
        ([], _) => {}
        (&[last], &[face]) => faces[last] = Some(face),
        (&[first, ..], _) => {
            let error =
                Error::syntax(format!("nothing tells on which face `{}` belongs", symbols[first]));
            return Err(error.help("give the centres too, or use the letters U R F D L B"));
        }
    }
    match faces.iter().flatten().duplicates().next() {
        Some(&face) => {
            Err(Error::syntax(format!("two symbols stand for the {} face", face_name(face))))
        }
        None => Ok(faces),
    }
}

/// A pattern of a cube as [`read`] takes it, with a space after each face.
pub fn spell(pattern: &Pattern, size: usize) -> String {
    let letter = |point: usize| {
        Face::NET.get(pattern.colours()[point] as usize).map_or('?', |face| face.letter())
    };
    let letters = points_in(Face::ALL, size).map(letter).collect_vec();
    letters.chunks(size * size).map(String::from_iter).join(" ")
}

/// The symbols of a list, which must be at least one for each of so many `points`. Single
/// characters need nothing between them.
pub fn symbols(text: &str, points: usize) -> Result<Vec<String>> {
    let source = Folded::new(text);
    let list = source.text.trim().trim_matches(['[', ']', '"', '\'']);
    let words = list.split(|c: char| c.is_whitespace() || matches!(c, ';' | ','));
    let words = words
        .map(|word| word.trim_matches(['"', '\'']))
        .filter(|word| !word.is_empty())
        .collect_vec();
    let characters = || words.iter().flat_map(|word| word.chars());
    match words.len() {
        count if count >= points => Ok(words.into_iter().map(str::to_owned).collect()),
        _ if characters().count() == points => Ok(characters().map(String::from).collect()),
        count => {
            let (count, points) = (counted(count, "colour"), counted(points, "point"));
            let error = Error::new(
                ErrorKind::Length,
                format!("this list has {count}, but the puzzle has {points}"),
            );
            Err(error.help("give a symbol for each point, with `;`, `,` or spaces between them"))
        }
    }
}

/// Two lists of symbols as patterns in the same colours. A `?` is any colour, unless both have
/// equally many. Without `wildcards`, each other symbol must be as frequent as it can be wanted.
pub fn pair(start: &[String], target: &[String], wildcards: usize) -> Result<[Pattern; 2]> {
    if start.len() != target.len() {
        let message =
            format!("the state has {} colours, but the target {}", start.len(), target.len());
        return Err(Error::new(ErrorKind::Length, message));
    }
    let [own, wanted] = [start, target].map(|list| list.iter().map(String::as_str).counts());
    let is_open = own.get("?") != wanted.get("?");
    let count = |counts: &std::collections::HashMap<&str, usize>, symbol: &str| {
        counts.get(symbol).copied().unwrap_or(0)
    };
    let differs = |symbol: &&String| count(&own, symbol) != count(&wanted, symbol);
    if let Some(symbol) =
        start.iter().chain(target).find(differs).filter(|_| !is_open && wildcards == 0)
    {
        let (own, wanted) = (count(&own, symbol), count(&wanted, symbol));
        let message = format!(
            "`{symbol:.20}` is on {} of the state, but on {wanted} of the target",
            counted(own, "point")
        );
        return Err(Error::new(ErrorKind::ColourCount, message));
    }
    let mut numbers = AHashMap::new();
    let [target, start] = [target, start].map(|list| {
        let mut number = |symbol: &String| {
            let next = numbers.len() as u32;
            if is_open && symbol == "?" {
                Pattern::ANY
            } else {
                *numbers.entry(symbol.clone()).or_insert(next)
            }
        };
        list.iter().map(&mut number).collect()
    });
    Ok([start, target])
}
