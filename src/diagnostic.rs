//! The one error type: a kind, a message, the place in the input and the likely fix.

use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

/// The result of anything that can fail in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for programs to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input cannot be read, or asks for something that has no meaning.
    Syntax,
    /// The permutation is not in the group.
    NotAMember,
    /// A limit of time, memory or size was reached.
    Limit,
    /// A file could not be read or written.
    Io,
    /// The work was cancelled.
    Interrupted,
    /// An answer failed its own check. This is a bug in cubesift.
    Internal,
    /// No cube has this number of stickers.
    Length,
    /// Some colour is on too many or too few stickers.
    ColourCount,
    /// Two centres have the same colour.
    Centres,
    /// A corner or an edge shows colours that no piece has.
    NoSuchPiece,
    /// A piece occurs twice.
    DuplicatePiece,
    /// The twists of the corners do not add up to whole turns.
    TwistedCorner,
    /// An odd number of edges is flipped.
    FlippedEdge,
    /// The corners and the edges are permuted with different signs.
    Parity,
}

impl ErrorKind {
    /// The name under `--json`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::NotAMember => "not-a-member",
            Self::Limit => "limit",
            Self::Io => "io",
            Self::Interrupted => "interrupted",
            Self::Internal => "internal",
            Self::Length => "length",
            Self::ColourCount => "colour-count",
            Self::Centres => "centres",
            Self::NoSuchPiece => "no-such-piece",
            Self::DuplicatePiece => "duplicate-piece",
            Self::TwistedCorner => "twisted-corner",
            Self::FlippedEdge => "flipped-edge",
            Self::Parity => "parity",
        }
    }
}

/// Where in some text an error lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The whole text.
    pub source: String,
    /// The bytes at fault; empty where something is missing.
    pub span: Range<usize>,
    /// The file that the text came from.
    pub origin: Option<String>,
    /// The number of the text's first line in that file.
    pub first_line: usize,
}

/// An error, with all that a user needs to mend it. If the system refused something, its
/// [`source`](std::error::Error::source) is the [`io::Error`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_ref().map(|cause| &cause.0.0 as _)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    place: Option<Place>,
    help: Vec<String>,
    cause: Option<Cause>,
}

/// The system's error. It never changes, so no panic can leave it half-made.
#[derive(Clone, Debug)]
struct Cause(Arc<AssertUnwindSafe<io::Error>>);

impl PartialEq for Cause {
    fn eq(&self, other: &Self) -> bool {
        self.0.kind() == other.0.kind()
    }
}

impl Eq for Cause {}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let (place, help, cause) = Default::default();
        Self(Box::new(Details { kind, message: message.into(), place, help, cause }))
    }

    pub(crate) fn syntax(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Syntax, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// An answer that failed its check, and so is withheld.
    pub(crate) fn internal(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Internal, message).help("this is a bug in cubesift; please report it")
    }

    /// "cannot `action` `path`: `cause`".
    pub(crate) fn io(action: &str, path: &Path, cause: &io::Error) -> Self {
        let message = format!("cannot {action} {}: {cause}", path.display());
        let copy = match cause.raw_os_error() {
            Some(code) => io::Error::from_raw_os_error(code),
            None => io::Error::new(cause.kind(), cause.to_string()),
        };
        let mut error = Self::new(ErrorKind::Io, message);
        error.0.cause = Some(Cause(Arc::new(AssertUnwindSafe(copy))));
        error
    }

    /// Points at `span` in `source`, in place of any earlier place.
    #[must_use]
    pub(crate) fn at(mut self, source: &str, span: Range<usize>) -> Self {
        let start = source.floor_char_boundary(span.start);
        let end = source.ceil_char_boundary(span.end.max(start));
        let source = source.to_owned();
        self.0.place = Some(Place { source, span: start..end, origin: None, first_line: 1 });
        self
    }

    /// Names the file, and the line of it at which the text pointed at begins.
    #[must_use]
    pub(crate) fn in_file(mut self, origin: impl Into<String>, first_line: usize) -> Self {
        if let Some(place) = self.0.place.as_mut().filter(|place| place.origin.is_none()) {
            place.origin = Some(origin.into());
            place.first_line = first_line;
        }
        self
    }

    /// Adds a likely fix.
    #[must_use]
    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.extend(help.into().lines().map(String::from));
        self
    }

    /// What went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The fault in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Where it lies, if the input was text.
    pub fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The likely fixes.
    pub fn hints(&self) -> &[String] {
        &self.0.help
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub(crate) fn closest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let name = name.to_lowercase();
    let tolerance = (name.chars().count() + 1) / 3;
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// A size for a message: in full, or as a power of ten if that would fill lines.
pub(crate) fn roughly(number: &num_bigint::BigUint) -> String {
    match number.bits() {
        ..=256 => grouped(number),
        bits => format!("about 10^{}", (bits as f64 * std::f64::consts::LOG10_2) as u64),
    }
}

/// An integer with its digits in threes: `3,674,160`.
pub fn grouped(number: impl fmt::Display) -> String {
    let text = number.to_string();
    let digits = text.trim_start_matches('-');
    let mut grouped = text[..text.len() - digits.len()].to_owned();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && (digits.len() - place).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// "1 move", "2 moves".
pub(crate) fn counted(count: impl fmt::Display, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// At most about `most` characters of `value`. The rest is never written.
pub(crate) fn clipped(value: &impl fmt::Display, most: usize) -> String {
    struct Clip(String, usize);
    impl fmt::Write for Clip {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            let end = text.floor_char_boundary(self.1 - self.0.len());
            self.0.push_str(&text[..end]);
            if end == text.len() { Ok(()) } else { Err(fmt::Error) }
        }
    }
    let mut clip = Clip(String::new(), most);
    if fmt::write(&mut clip, format_args!("{value}")).is_err() {
        // End on a whole number or name.
        clip.0.truncate(clip.0.rfind([' ', ',', ')']).map_or(clip.0.len(), |end| end + 1));
        clip.0 = format!("{} ...", clip.0.trim_end());
    }
    clip.0
}
