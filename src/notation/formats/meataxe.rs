//! Permutations in the text format of the MeatAxe, as the ATLAS of Group Representations has them.
//!
//! A header gives the degree, and is followed by the image of each point, counted from 1.

use itertools::Itertools;

use super::definition::Definition;
use super::rows::{at, is_number, number, rows, title_note, words};
use crate::notation::lists::holds_points;
use crate::notation::text::Folded;
use crate::{Error, Perm, Result, limits};

/// Lines that may stand above the first header.
const TITLE_LINES: usize = 5;

enum Header {
    Permutations { degree: usize, count: usize },
    Matrix,
}

pub fn recognises(text: &str) -> bool {
    let mut first = rows(text).take(TITLE_LINES).skip_while(|row| is_title(row));
    first.next().and_then(header).is_some() && !rows(text).any(holds_points)
}

fn is_title(row: &str) -> bool {
    header(row).is_none() && !words(row).all(is_number)
}

fn header(row: &str) -> Option<Header> {
    let size = |word: &str| is_number(word).then(|| word.parse().unwrap_or(usize::MAX));
    let fields = words(row).flat_map(|word| word.split('=')).filter(|field| !field.is_empty());
    let permutations =
        |degree, count| Some(Header::Permutations { degree: size(degree)?, count: size(count)? });
    match fields.take(8).collect_vec()[..] {
        ["permutation", "degree" | "deg", degree] => permutations(degree, "1"),
        ["matrix", "field", ..] | ["integer", "matrix", ..] => Some(Header::Matrix),
        ["12", "1", degree, count] => permutations(degree, count),
        // The fields are six characters wide, so a degree of six digits touches the one before.
        ["12", joined, count] if joined.len() == 7 => {
            permutations(joined.strip_prefix('1')?, count)
        }
        // A permutation matrix gives the column of the one entry in each row.
        ["2", field, rows, columns] if is_number(field) && rows == columns => {
            permutations(rows, "1")
        }
        ["1" | "3" | "4" | "5" | "6", field, rows, columns] => {
            [field, rows, columns].into_iter().all(is_number).then_some(Header::Matrix)
        }
        _ => None,
    }
}

pub fn read(source: &Folded<'_>, _zero_based: bool) -> Result<Definition> {
    let (mut definition, mut rows) = (Definition::default(), rows(&source.text).peekable());
    definition.notes.extend(rows.peeking_take_while(|row| is_title(row)).map(title_note));
    while let Some(row) = rows.next() {
        let fault = |error| at(source, row, error);
        let (degree, count) = match header(row) {
            Some(Header::Permutations { degree, count }) if degree > 0 && count > 0 => {
                (degree, count)
            }
            Some(Header::Matrix) => {
                let error =
                    Error::syntax("this is a MeatAxe matrix, and only permutations are read");
                return Err(fault(
                    error.help("the ATLAS marks permutations with -p, as in M11G1-p11B0.m1"),
                ));
            }
            _ => {
                let error = Error::syntax("expected the header of a MeatAxe permutation")
                    .help("one on 5 points starts with `12 1 5 1`, and then has 5 images");
                return Err(fault(error));
            }
        };
        definition.degree = definition.degree.max(degree);
        let total = definition.generators.len().saturating_add(count);
        limits::check_group(total, definition.degree).map_err(fault)?;
        let mut images = rows.by_ref().flat_map(words);
        let mut last = row;
        for _ in 0..count {
            let perm =
                permutation(source, row, degree, images.by_ref().inspect(|word| last = word))?;
            definition.generators.push((format!("g{}", definition.generators.len() + 1), perm));
        }
        let end = last.as_ptr().addr() + last.len() - source.text.as_ptr().addr();
        let rest_of_line = source.text[end..].lines().next().unwrap_or_default();
        if let Some(extra) = self::rows(rest_of_line).next() {
            return Err(at(
                source,
                extra,
                Error::syntax("these are more images than the header says"),
            ));
        }
    }
    if definition.generators.len() == 1 {
        let note = "this is one generator; if a file such as .m2 has the next, join the files";
        definition.notes.push(note.to_owned());
    }
    Ok(definition)
}

fn permutation<'a>(
    source: &Folded<'_>,
    header: &str,
    degree: usize,
    words: impl Iterator<Item = &'a str>,
) -> Result<Perm> {
    let (mut images, mut is_used) = (Vec::new(), vec![false; degree]);
    for word in words.take(degree) {
        let image = number(source, word)?.wrapping_sub(1);
        let message = match is_used.get_mut(image).map(|used| std::mem::replace(used, true)) {
            Some(false) => {
                images.push(image);
                continue;
            }
            Some(true) => "this image occurs twice".to_owned(),
            None => format!("this is not one of the points 1 to {degree}"),
        };
        return Err(at(source, word, Error::syntax(message)));
    }
    if images.len() < degree {
        let message = format!("the text ends after {} of {degree} images", images.len());
        return Err(at(source, header, Error::syntax(message).help("it may have been cut short")));
    }
    Perm::from_images(images)
}
