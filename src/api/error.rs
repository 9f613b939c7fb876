//! An error for programs.

use serde::Serialize;

use crate::Error;
use crate::cube::{Diagnosis, Fault, Repair, facelet_name};

/// The `error` object: what went wrong, where, and the likely fix.
#[derive(Clone, Debug, Serialize)]
pub struct ErrorReply {
    kind: &'static str,
    message: String,
    #[serde(flatten)]
    place: Option<Place>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    help: Vec<String>,
    #[serde(flatten)]
    cube: Option<Impossible>,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    excerpt: Option<[String; 3]>,
}

#[derive(Clone, Debug, Serialize)]
struct Place {
    line: usize,
    column: usize,
}

#[derive(Clone, Debug, Serialize)]
struct Impossible {
    law: &'static str,
    facelets: Vec<String>,
    repairs: Vec<Proposal>,
    fitting: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    telling: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Proposal {
    description: String,
    stickers: String,
    facelets: Vec<String>,
    likelihood: f64,
}

impl ErrorReply {
    /// The same, with `text`, which is the error as a terminal shows it, and with an `excerpt` of its
    /// line: what stands before the place, at it, and after it.
    pub fn with_text(error: &Error) -> Self {
        /// Bytes of each part.
        const SHOWN: usize = 200;
        let start = |text: &str| text[..text.floor_char_boundary(SHOWN)].to_owned();
        let excerpt = error.place().map(|crate::Place { source, span, .. }| {
            let before = source[..span.start].rsplit('\n').next().unwrap_or_default();
            let before = &before[before.ceil_char_boundary(before.len().saturating_sub(SHOWN))..];
            let after = source[span.end..].split('\n').next().unwrap_or_default();
            [before, &source[span.clone()], after].map(start)
        });
        Self { text: Some(error.to_text(false).trim_end().to_owned()), excerpt, ..error.into() }
    }
}

impl From<&Error> for ErrorReply {
    fn from(error: &Error) -> Self {
        let place = error.place().map(|place| {
            let before = &place.source[..place.span.start];
            let line_start = before.rfind('\n').map_or(0, |end| end + 1);
            Place {
                line: place.first_line + before.matches('\n').count(),
                column: before[line_start..].chars().count() + 1,
            }
        });
        let (kind, message) = (error.kind().name(), error.message().to_owned());
        Self {
            kind,
            message,
            place,
            help: error.hints().to_vec(),
            cube: None,
            text: None,
            excerpt: None,
        }
    }
}

/// With the law that an impossible cube breaks, and its repairs.
impl From<&Fault> for ErrorReply {
    fn from(fault: &Fault) -> Self {
        Self { cube: fault.diagnosis.as_deref().map(Impossible::new), ..(&fault.error).into() }
    }
}

impl Impossible {
    fn new(diagnosis: &Diagnosis) -> Self {
        let names =
            |points: &[usize]| points.iter().map(|&p| facelet_name(p, diagnosis.size)).collect();
        let proposal = |repair: &Repair| {
            let spelt_out = repair.stickers.matches(' ').count() > 5;
            Proposal {
                description: repair.description.clone(),
                stickers: repair.stickers.replace(' ', if spelt_out { " " } else { "" }),
                facelets: names(&repair.facelets),
                likelihood: (repair.likelihood * 1000.0).round() / 1000.0,
            }
        };
        let repairs = diagnosis.repairs.iter().map(proposal).collect();
        let (fitting, telling) =
            (diagnosis.fitting, diagnosis.telling.map(|point| facelet_name(point, diagnosis.size)));
        Self { law: diagnosis.law, facelets: names(&diagnosis.suspects), repairs, fitting, telling }
    }
}
