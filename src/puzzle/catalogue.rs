//! The built-in puzzles.

use super::families;
use super::geometry::{layers, turn};
use crate::limits::CUBE_SIZE;
use crate::notation::Layout;
use crate::{Error, Perm, Puzzle, Result};

const FILES: [(&str, &str); 7] = [
    ("megaminx", include_str!("../../generators/megaminx.ron")),
    ("pyraminx", include_str!("../../generators/pyraminx.ron")),
    ("skewb", include_str!("../../generators/skewb.ron")),
    ("fto", include_str!("../../generators/fto.ron")),
    ("hungarian-rings", include_str!("../../generators/hungarian-rings.ron")),
    ("topspin", include_str!("../../generators/topspin.ron")),
    ("m24", include_str!("../../generators/m24.ron")),
];

/// Subgroups of the cube by their generators: faces, with a 2 for a half turn.
const SUBGROUPS: [(&str, &str); 6] = [
    ("rubik-ru", "R U"),
    ("rubik-ruf", "R U F"),
    ("edges-oriented", "U D R L F2 B2"),
    ("domino", "U D R2 L2 F2 B2"),
    ("squares", "U2 D2 R2 L2 F2 B2"),
    ("rubik-r2u2", "R2 U2"),
];

/// The names of the built-in puzzles, with one of each family: `pancake8`, `wreath12`, `globe3x4`.
pub fn names() -> Vec<String> {
    let listed = FILES.iter().chain(&SUBGROUPS).map(|&(name, _)| name);
    let cubes = (2..=CUBE_SIZE).map(|size| format!("cube{size}"));
    ["rubik", "pocket"]
        .into_iter()
        .chain(listed)
        .chain(families::SAMPLES)
        .map(str::to_owned)
        .chain(cubes)
        .collect()
}

/// The built-in puzzle with this name in either case, if there is one. `4x4x4` is `cube4`, but
/// `3x3x3` is `rubik` and `2x2x2` is `pocket`. A cube that is too large is an error.
///
/// ```
/// let skewb = cubesift::puzzle::catalogue::find("skewb")?.unwrap();
/// assert_eq!(skewb.group().order(&cubesift::Control::new())?, 3_149_280u32.into());
/// # Ok::<(), cubesift::Error>(())
/// ```
pub fn find(name: &str) -> Result<Option<Puzzle>> {
    let name = name.to_ascii_lowercase();
    let among = |list: &[(&str, &'static str)]| list.iter().find(|e| e.0 == name).map(|e| e.1);
    if let Some(text) = among(&FILES) {
        return Puzzle::parse(&name, text, false).map(Some);
    }
    if let Some(generators) = among(&SUBGROUPS) {
        return Ok(Some(subgroup(&name, generators)));
    }
    if let Some(group) = families::find(&name) {
        return Ok(Some(Puzzle::new(name, group?)));
    }
    match (name.as_str(), cube_size(&name)) {
        ("rubik" | "3x3x3" | "3x3", _) => Ok(Some(Puzzle::rubik().clone())),
        ("pocket" | "2x2x2" | "2x2", _) => Ok(Some(Puzzle::pocket().clone())),
        (_, Some(size @ 2..=CUBE_SIZE)) => Ok(Some(cube(size))),
        (_, Some(size)) => {
            let message = format!("the built-in cubes go from cube2 to cube{CUBE_SIZE}");
            Err(if size < 2 { Error::syntax(message) } else { Error::limit(message) })
        }
        (_, None) => Ok(None),
    }
}

/// The cube of this size, with the faces, wide turns and rotations named beside its layers.
pub(crate) fn cube(size: usize) -> Puzzle {
    let faces = "URFDLB".chars().map(|face| (face.to_string(), turn(size, face, 1, 1)));
    let wide = "URFDLB".chars().map(|face| (format!("{face}w"), turn(size, face, 1, 2)));
    let whole = "xyz".chars().zip("RUF".chars());
    let whole = whole.map(|(name, face)| (name.to_string(), turn(size, face, 1, size)));
    Puzzle::new(format!("cube{size}"), layers(size))
        .with_moves(faces.chain(wide).chain(whole).collect())
        .with_layout(Layout::Cube(size))
}

/// The N of `cubeN`, `NxN` or `NxNxN`.
fn cube_size(name: &str) -> Option<usize> {
    let digits = match name.split('x').collect::<Vec<_>>()[..] {
        [a, b] if a == b => a,
        [a, b, c] if a == b && b == c => a,
        _ => name.strip_prefix("cube")?,
    };
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

fn subgroup(name: &str, generators: &str) -> Puzzle {
    let rubik = Puzzle::rubik();
    let turn = |name: &str| -> Perm {
        let face = rubik.named_move(&name[..1]).expect("the cube has six faces");
        face.pow(if name.ends_with('2') { 2 } else { 1 })
    };
    let generators = generators.split(' ').map(|name| (name.to_owned(), turn(name)));
    rubik.with_generators(name, generators.collect())
}
