//! Pieces by name: which facelets they have, and what a permutation does to them.

use itertools::Itertools;

use super::shape::{Shape, kind_of};
use super::stickers::face_of;
use crate::{Error, Perm, Result};

/// What `perm` does to the pieces of the 2x2x2 or the 3x3x3, one phrase a cycle; `None` if it
/// takes a piece apart. Each name starts with the face that the followed sticker is on.
///
/// ```
/// let perm = "(8,20)(6,29)".parse()?;
/// let phrases = cubesift::cube::describe_pieces(&perm, 3).unwrap();
/// assert_eq!(phrases, ["edge UR flipped", "edge UF flipped"]);
/// # Ok::<(), cubesift::Error>(())
/// ```
pub fn describe_pieces(perm: &Perm, size: usize) -> Option<Vec<String>> {
    let shape = Shape::of(size).filter(|shape| perm.degree() <= shape.facelets())?;
    let mut told = vec![false; shape.facelets()];
    let mut phrases = Vec::new();
    for piece in shape.pieces() {
        let target = shape.piece_at(perm.image(piece[0]))?;
        let shift = target.iter().position(|&point| point == perm.image(piece[0]))?;
        let images = piece.iter().map(|&point| perm.image(point));
        if !images.eq(target[shift..].iter().chain(&target[..shift]).copied()) {
            return None;
        }
        if told[piece[0]] || perm.image(piece[0]) == piece[0] {
            continue;
        }
        let (mut path, mut point) = (vec![piece[0]], perm.image(piece[0]));
        while !piece.contains(&point) {
            told[shape.piece_at(point)?[0]] = true;
            path.push(point);
            point = perm.image(point);
        }
        let turned = match (piece.iter().position(|&home| home == point)?, piece.len()) {
            (0, _) => "",
            (_, 2) => "flipped",
            (1, _) => "twisted clockwise",
            _ => "twisted anticlockwise",
        };
        let joint = if path.len() == 2 && turned.is_empty() { " ↔ " } else { " → " };
        let (kind, names) = (kind_of(piece), path.iter().map(|&p| shape.name_from(p)).join(joint));
        phrases.push(match (path.len(), turned) {
            (1, _) => format!("{kind} {names} {turned}"),
            (_, "") => format!("{kind}s {names}"),
            _ => format!("{kind}s {names}, and back {turned}"),
        });
    }
    Some(phrases)
}

/// The facelets of a piece of the 2x2x2 or the 3x3x3, counted from 0, in the order of the
/// letters of its name.
///
/// ```
/// assert_eq!(cubesift::cube::piece_points("UFR", 3)?, [8, 20, 27]);
/// # Ok::<(), cubesift::Error>(())
/// ```
pub fn piece_points(name: &str, size: usize) -> Result<Vec<usize>> {
    let shape = Shape::of(size)
        .ok_or_else(|| Error::syntax("only the pieces of the 2x2x2 and the 3x3x3 have names"))?;
    let letters = name.trim().to_uppercase().replace('T', "U");
    let points = |piece: &[usize]| -> Option<Vec<usize>> {
        let on = |letter| piece.iter().copied().find(|&p| face_of(p, size).letter() == letter);
        let points: Vec<_> = letters.chars().map(on).collect::<Option<_>>()?;
        (points.len() == piece.len() && points.iter().all_unique()).then_some(points)
    };
    shape.pieces().find_map(points).ok_or_else(|| {
        let examples = if size == 2 { "UFR" } else { "UFR, UF or U" };
        Error::syntax(format!("this cube has no piece `{name}`"))
            .help(format!("a piece is named by the faces that it touches, such as {examples}"))
    })
}
