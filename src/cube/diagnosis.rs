//! Why a cube cannot be solved: the fault, its stickers, and the law that it breaks.

use itertools::Itertools;

use super::colouring::Scheme;
use super::repair::{Repair, candidates, length_repairs, most_telling, repairs};
use super::scan::Scan;
use super::shape::{Shape, kind_of};
use super::stickers::{face_name, face_of, facelet_name};
use super::typed::Typed;
use super::{CubieCube, Face};
use crate::{Error, ErrorKind};

/// Why a text is no state: an error and, for an impossible cube, its diagnosis.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{error}")]
#[non_exhaustive]
pub struct Fault {
    /// The fault in plain words.
    pub error: Error,
    /// Absent if the text could not be read at all.
    pub diagnosis: Option<Box<Diagnosis>>,
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        Self { error, diagnosis: None }
    }
}

impl From<Fault> for Error {
    /// The error, with the law and the likeliest repair as hints.
    fn from(Fault { error, diagnosis }: Fault) -> Self {
        let Some(diagnosis) = diagnosis else { return error };
        let repair =
            diagnosis.repairs.first().map(|repair| format!("a guess: {}", repair.description));
        repair.into_iter().fold(error.help(diagnosis.law), Self::help)
    }
}

/// A sticker as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sticker {
    /// The user's symbol.
    pub symbol: String,
    /// The face in whose colour it is drawn, if it is one of six.
    pub colour: Option<Face>,
}

/// What is wrong with a cube, and what would mend it.
///
/// ```
/// use cubesift::{ErrorKind, StateReader};
/// let stickers = "UUUUUUUFU RRRRRRRRR FUFFFFFFF DDDDDDDDD LLLLLLLLL BBBBBBBBB";
/// let fault = StateReader::new(None).read(stickers).unwrap_err();
/// assert_eq!(fault.error.kind(), ErrorKind::FlippedEdge);
/// assert!(fault.diagnosis.unwrap().repairs[0].description.contains("the UF edge is flipped"));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The N of the NxNxN cube.
    pub size: usize,
    /// The stickers in the order of the net; none if their number is wrong.
    pub stickers: Vec<Sticker>,
    /// The facelets at fault, counted from 0 on the net; none if any could be.
    pub suspects: Vec<usize>,
    /// The law of the cube's group that the state breaks.
    pub law: &'static str,
    /// The smallest changes that make the cube solvable, the likeliest first.
    pub repairs: Vec<Repair>,
    /// How many repairs fit, of which [`repairs`](Self::repairs) has the first few. If there are
    /// several, the colours cannot tell which gives the real cube.
    pub fitting: usize,
    /// The facelet of the real cube whose colour would rule out most of them.
    pub telling: Option<usize>,
    /// What was assumed in reading the stickers.
    pub notes: Vec<String>,
}

fn law(kind: ErrorKind) -> &'static str {
    match kind {
        ErrorKind::Length => "turns only rearrange stickers, so their number never changes",
        ErrorKind::ColourCount => "turns only rearrange stickers, so each colour keeps its count",
        ErrorKind::Centres => "face turns fix the centres, so each colour keeps one",
        ErrorKind::NoSuchPiece => "turns move whole pieces, so a piece keeps its colours, in order",
        ErrorKind::DuplicatePiece => "turns permute the pieces, so each occurs exactly once",
        ErrorKind::TwistedCorner => "every turn keeps the sum of the corners' twists at 0 modulo 3",
        ErrorKind::FlippedEdge => "every turn flips an even number of edges",
        _ => "a quarter turn is a 4-cycle of corners and one of edges, so their signs stay equal",
    }
}

/// The fault of stickers that are too many or too few for the size, which the user may have `chosen`.
pub(super) fn wrong_length(typed: &Typed, size: usize, chosen: bool) -> Fault {
    let (count, facelets) = (typed.colours.len(), 6 * size * size);
    let expected = match chosen {
        true => format!("a {size}x{size}x{size} has {facelets}"),
        false => "a 3x3x3 has 54 and a 2x2x2 has 24".to_owned(),
    };
    let mut error =
        Error::new(ErrorKind::Length, format!("there are {count} stickers, but {expected}"));
    let other = (2..=count.isqrt()).find(|n| 6 * n * n == count);
    let odd_face = typed.runs.iter().zip(Face::ALL).find(|&(&run, _)| run != size * size);
    error = match (other, odd_face) {
        (Some(2), _) => error.help("this is a 2x2x2: leave out -g, or give -g pocket"),
        (Some(3), _) => error.help("this is a 3x3x3: leave out -g"),
        (Some(n), _) => error.help(format!("this is a {n}x{n}x{n}: give -g cube{n}")),
        _ if count == 48 => {
            error.help("the six centres seem to be left out: give all nine stickers a face")
        }
        _ if typed.is_labelled() => match typed.labelled_order(size * size) {
            Err(cause) => error.help(cause.message()),
            Ok(_) => error,
        },
        (_, Some((run, face))) if typed.runs.len() == 6 => {
            error.help(format!("the {} face has {run}", face_name(face)))
        }
        _ if count.abs_diff(facelets) > 2 => error.help("if these are moves, add --input moves"),
        _ => error,
    };
    let (law, repairs) = (
        law(ErrorKind::Length),
        Shape::of(size).map_or_else(Vec::new, |shape| length_repairs(typed, shape)),
    );
    let (fitting, (stickers, suspects, telling, notes)) = (repairs.len(), Default::default());
    Fault {
        error,
        diagnosis: Some(Box::new(Diagnosis {
            size,
            stickers,
            suspects,
            law,
            repairs,
            fitting,
            telling,
            notes,
        })),
    }
}

/// The first fault of a cube that cannot be solved.
pub(super) fn diagnose(scan: Scan) -> Fault {
    let colouring = scan.colouring();
    let kind = colouring.solvable().err().unwrap_or(ErrorKind::Internal);
    let scheme = colouring.scheme();
    let (message, mut suspects) = match (kind, scheme, colouring.pieces()) {
        (_, _, Ok(cube)) => (broken_laws(scan.shape, &cube), Vec::new()),
        (ErrorKind::NoSuchPiece, Some(scheme), _) => unreal_pieces(&scan, &scheme),
        (ErrorKind::DuplicatePiece, Some(scheme), _) => duplicates(&scan, &scheme),
        (ErrorKind::Centres, ..) => equal_centres(&scan),
        _ => miscount(&scan),
    };
    let found = candidates(&scan, kind, &[]);
    let cubes = found.iter().map(|cube| (&cube.colours[..], cube.weight)).collect_vec();
    let (fitting, telling) = (found.len(), most_telling(&cubes));
    let repairs = repairs(&scan, found);
    let mut error = Error::new(kind, message);
    let alone = repairs.first().filter(|best| best.likelihood > 0.9);
    if let Some(best) = alone.filter(|_| suspects.is_empty() || kind == ErrorKind::ColourCount) {
        suspects = best.facelets.clone();
    }
    if colouring.pieces().is_ok() {
        error = error
            .help("if the real cube is as given, any one repair will do, made on it by hand")
            .help("if this is a slip in typing, only the true repair will: compare the stickers");
    }
    suspects.sort_unstable();
    let palette = palette(&scan, scheme);
    let sticker = |&colour: &u8| Sticker {
        symbol: scan.symbols[usize::from(colour)].clone(),
        colour: palette.get(usize::from(colour)).copied(),
    };
    let (size, stickers) = (scan.shape.size, scan.colours.iter().map(sticker).collect());
    let diagnosis = Diagnosis {
        size,
        stickers,
        suspects,
        law: law(kind),
        repairs,
        fitting,
        telling,
        notes: scan.notes,
    };
    Fault { error, diagnosis: Some(Box::new(diagnosis)) }
}

/// The colours to draw the symbols in: those that they name, or else those of their centres.
pub(super) fn palette(scan: &Scan, scheme: Option<Scheme>) -> Vec<Face> {
    let by_initial = |initials: &str| {
        let face = |symbol: &String| {
            let initial = symbol.chars().next()?.to_ascii_uppercase();
            Some(Face::ALL[initials.chars().position(|known| known == initial)?])
        };
        let faces: Option<Vec<_>> = scan.symbols.iter().take(6).map(face).collect();
        faces.filter(|faces| faces.iter().all_unique())
    };
    let named = ["URFDLB", "WRGYOB", "⬜🟥🟩🟨🟧🟦"].into_iter().find_map(by_initial);
    named.unwrap_or_else(|| scheme.unwrap_or(Face::ALL).into())
}

type Finding = (String, Vec<usize>);

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items = items.into_iter().collect_vec();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

fn shown(scan: &Scan, point: usize) -> &str {
    &scan.symbols[usize::from(scan.colours[point])]
}

fn miscount(scan: &Scan) -> Finding {
    let area = scan.shape.size * scan.shape.size;
    let count = |colour: usize| scan.colours.iter().filter(|&&c| usize::from(c) == colour).count();
    let wrong = (0..scan.symbols.len()).filter(|&colour| count(colour) != area || colour >= 6);
    let counts =
        wrong.take(8).map(|colour| format!("`{}` is on {}", scan.symbols[colour], count(colour)));
    let mut message = format!("each colour must be on {area} stickers, but {}", listed(counts));
    if scan.symbols.len() != 6 {
        message += &format!("; a cube has 6 colours, and this has {}", scan.symbols.len());
    }
    let surplus = |point: &usize| {
        let colour = usize::from(scan.colours[*point]);
        colour >= 6 || count(colour) > area
    };
    (message, (0..scan.colours.len()).filter(surplus).collect())
}

fn equal_centres(scan: &Scan) -> Finding {
    let centres = scan.shape.centres;
    let twice = centres.iter().map(|&point| shown(scan, point)).duplicates().next().unwrap_or("");
    let points = centres.iter().copied().filter(|&point| shown(scan, point) == twice).collect_vec();
    let faces = listed(points.iter().map(|&point| face_name(face_of(point, 3)).to_owned()));
    (format!("the {faces} centres have the same colour, `{twice}`"), points)
}

/// `the UF edge (U8 F2)`.
fn place_name(shape: &Shape, piece: &[usize]) -> String {
    let facelets = piece.iter().map(|&point| facelet_name(point, shape.size)).join(" ");
    format!("the {} {} ({facelets})", shape.name_from(piece[0]), kind_of(piece))
}

fn unreal_pieces(scan: &Scan, scheme: &Scheme) -> Finding {
    const TOLD: usize = 3;
    let broken = scan.colouring().broken(scheme).collect_vec();
    let tell = |piece: &&[usize]| {
        let faces = piece.iter().map(|&point| scheme[usize::from(scan.colours[point])]);
        let pairs = faces.array_combinations().collect_vec();
        let reason = match () {
            () if pairs.iter().any(|[a, b]| a == b) => "the same colour twice",
            () if pairs.iter().any(|[a, b]| a.opposite() == *b) => "colours of opposite faces",
            () => "a real corner's colours in mirror order",
        };
        let colours = piece.iter().map(|&point| shown(scan, point)).join(" ");
        format!("{} shows `{colours}`, {reason}", place_name(scan.shape, piece))
    };
    let mut message = match broken.len() {
        1 => "one piece cannot exist: ".to_owned(),
        count => format!("{count} pieces cannot exist: "),
    };
    message += &broken.iter().take(TOLD).map(tell).join("; ");
    if broken.len() > TOLD {
        let others = broken[TOLD..].iter().map(|piece| scan.shape.name_from(piece[0]));
        message += &format!("; also {}", listed(others));
    }
    (message, broken.concat())
}

fn duplicates(scan: &Scan, scheme: &Scheme) -> Finding {
    let identity = |piece: &&[usize]| {
        scan.colouring().identify(piece, scheme).map(|(which, _)| (piece.len(), which))
    };
    let pieces = scan.shape.pieces().filter(|piece| piece.len() > 1).sorted_by_key(identity);
    let pieces = pieces.collect_vec();
    let alike =
        pieces.chunk_by(|a, b| identity(a) == identity(b)).filter(|places| places.len() > 1);
    let tell = |places: &[&[usize]]| {
        let colours = places[0].iter().map(|&point| shown(scan, point)).join(" ");
        let names = listed(places.iter().map(|piece| place_name(scan.shape, piece)));
        format!("{names} are the same piece, `{colours}`")
    };
    (
        alike.clone().take(3).map(tell).join("; "),
        alike.flatten().copied().flatten().copied().collect(),
    )
}

fn broken_laws(shape: &Shape, cube: &CubieCube) -> String {
    let twist = match cube.total_twist() {
        0 => None,
        1 => Some("a corner is twisted: the twists add up to a third of a turn clockwise"),
        _ => Some("a corner is twisted: the twists add up to a third of a turn anticlockwise"),
    };
    let flip = (cube.total_flip() != 0).then_some("an edge is flipped: the number of flips is odd");
    let parity = (!shape.edges.is_empty() && !cube.signs_agree()).then_some(
        "two pieces are exchanged: one of the corners' and the edges' permutations is odd, and the other even",
    );
    [twist, flip, parity].into_iter().flatten().join("; also, ")
}
