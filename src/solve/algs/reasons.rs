//! Why some moves cannot reach a goal.

use itertools::Itertools;

use super::allowed_moves::AllowedMoves;
use super::case::{Case, Target};
use crate::cube::sticker_name;
use crate::group::Obstacle;
use crate::group::points::{cells, orbit_leaders};
use crate::{Control, Error, ErrorKind, Pattern, Puzzle, Result};

/// The most places that a sentence names.
const NAMED: usize = 8;

/// A place as its user would name it.
pub fn place_name(puzzle: &Puzzle, point: usize) -> String {
    match puzzle.cube_size().filter(|size| point < 6 * size * size) {
        Some(size) => sticker_name(point, size),
        None => {
            let mut rest = point;
            let slot = puzzle.orbits().iter().find_map(|orbit| {
                let slot = rest / orbit.orientations;
                rest = rest.saturating_sub(orbit.pieces * orbit.orientations);
                (slot < orbit.pieces).then(|| format!(" ({} {})", orbit.name, slot + 1))
            });
            let is_plain = matches!(puzzle.orbits(), [orbit] if orbit.orientations == 1);
            format!("point {}{}", point + 1, slot.filter(|_| !is_plain).unwrap_or_default())
        }
    }
}

fn names(puzzle: &Puzzle, points: &[usize]) -> String {
    let named = points.iter().take(NAMED).map(|&point| place_name(puzzle, point)).join(", ");
    if points.len() > NAMED { named + ", ..." } else { named }
}

/// The error for a `case` that has no solution. Its colours are to become one of the `ends`.
pub fn unreachable(
    case: &Case,
    moves: &AllowedMoves,
    (start, ends): (&Pattern, &[Pattern]),
    control: &Control,
) -> Result<Error> {
    let goal = match &case.target {
        _ if !case.title.is_empty() => format!("reach {}", case.title),
        Target::Masks(masks, 0) if masks[0] == case.puzzle.solved() => "solve this".to_owned(),
        _ => "reach the goal".to_owned(),
    };
    let error =
        Error::new(ErrorKind::NotAMember, format!("no sequence of {} can {goal}", moves.title()));
    let is_solving =
        matches!(&case.target, Target::Masks(masks, 0) if masks[0] == case.puzzle.solved());
    let is_plain = is_solving && case.free.len() == 1;
    let obstacle =
        case.perm.as_ref().filter(|_| is_plain).map(|perm| moves.group.obstacle(perm, control));
    let name = |point: usize| place_name(&case.puzzle, point);
    Ok(error.help(match (by_orbits(case, moves, start, ends), obstacle.transpose()?.flatten()) {
        (Some((reason, true)), _) => reason,
        (_, Some(Obstacle::Orbit { point, image, .. })) => {
            format!(
                "the sticker at {} belongs at {}, and these moves can never take it there",
                name(image),
                name(point)
            )
        }
        (Some((reason, _)), _) => reason,
        (_, Some(Obstacle::Block { block, .. })) => {
            format!(
                "these moves keep {} together, and here they are apart",
                names(&case.puzzle, &block)
            )
        }
        (_, Some(Obstacle::Sign { .. })) => {
            "an odd permutation is needed, and each of these moves is even".to_owned()
        }
        _ => "each piece can reach its place, but not all at once: sifting through the stabiliser \
              chain of these moves rules out every arrangement that shows the goal"
            .to_owned(),
    }))
}

/// An orbit that lacks a colour which the nearest of the `ends` wants there, and whether it is a
/// single place.
fn by_orbits(
    case: &Case,
    moves: &AllowedMoves,
    start: &Pattern,
    ends: &[Pattern],
) -> Option<(String, bool)> {
    let orbits = cells(&orbit_leaders(start.colours().len(), moves.group.generators()));
    let is_short = |orbit: &[usize], end: &Pattern| {
        let [own, wanted] =
            [start, end].map(|p| orbit.iter().map(|&point| p.colours()[point]).counts());
        let count = |colour: &u32| own.get(colour).copied().unwrap_or(0);
        let wanted = wanted.iter().filter(|(colour, _)| **colour != Pattern::ANY);
        wanted.map(|(colour, n)| n.saturating_sub(count(colour))).sum::<usize>()
            > count(&Pattern::ANY)
    };
    let short = |end: &Pattern| orbits.iter().filter(|orbit| is_short(orbit, end)).collect_vec();
    let short = ends.iter().take(100).map(short).min_by_key(Vec::len)?;
    let fixed = short.iter().filter(|orbit| orbit.len() == 1).map(|orbit| orbit[0]).collect_vec();
    match &fixed[..] {
        [] => {
            let places = names(&case.puzzle, short.first()?);
            Some((
                format!(
                    "these moves keep the stickers at {places} among themselves, and those are not the colours needed there"
                ),
                false,
            ))
        }
        fixed => Some((
            format!(
                "none of these moves touches the wrong stickers at {}",
                names(&case.puzzle, fixed)
            ),
            true,
        )),
    }
}
