//! Why an element has its order, and why it is no member of a group.

use itertools::Itertools;

use crate::cube::CubieCube;
use crate::cube::shape::Shape;
use crate::group::structure::Obstacle;
use crate::render::{Align, Line, Markup, Net, Style, Table, grouped};
use crate::{Control, Perm, Puzzle, Result};

/// Points that are written out in one set or one row.
const SHOWN: usize = 24;

/// The cycles of `perm` by their lengths, and the least common multiple of those.
pub fn explain_order(perm: &Perm) -> Markup {
    let mut markup = Markup::default();
    if perm.is_identity() {
        markup.line("The identity has no cycles, and its order is 1.");
        return markup;
    }
    let by_length = perm.cycles().into_iter().into_group_map_by(Vec::len);
    let mut table = Table::new([("length", Align::Right), ("cycles", Align::Left)]);
    for (length, cycles) in by_length.iter().sorted() {
        let shown = cycles.iter().take((2 * SHOWN).div_ceil(*length));
        let mut line = Line::styled(
            Style::Code,
            shown.clone().map(|c| format!("({})", listed(c, ","))).join(""),
        );
        if shown.len() < cycles.len() {
            line =
                line.with(Style::Dim, format!(" and {} more", grouped(cycles.len() - shown.len())));
        }
        table.rows.push(vec![Line::styled(Style::Number, length), line]);
    }
    let lengths = by_length.keys().sorted().join(", ");
    markup.table(table).line("");
    markup
        .line("A cycle is back at its start after every multiple of its length, so all are after");
    markup
        .line(Line::from(format!("lcm({lengths}) = ")).with(Style::Strong, grouped(perm.order())));
    markup
}

/// The invariant of the puzzle's group that `perm` breaks, with the cube drawn if it is one;
/// `None` if `perm` is in the group.
pub fn explain_non_member(
    puzzle: &Puzzle,
    perm: &Perm,
    control: &Control,
) -> Result<Option<Markup>> {
    let Some((sentences, points)) = broken_invariant(puzzle, perm, control)? else {
        return Ok(None);
    };
    let mut markup = Markup::from(Line::styled(Style::Bad, "Not a member."));
    sentences.into_iter().for_each(|sentence| _ = markup.line(sentence));
    if let Some(size) = puzzle.cube_size().filter(|size| perm.degree() <= 6 * size * size) {
        markup.line("").figure(Net::new(perm, size).marking(points));
    }
    Ok(Some(markup))
}

/// As [`explain_non_member`], in a few lines of text for an error's hint.
pub fn non_member_reason(
    puzzle: &Puzzle,
    perm: &Perm,
    control: &Control,
) -> Result<Option<String>> {
    Ok(broken_invariant(puzzle, perm, control)?.map(|(sentences, _)| sentences.join("\n")))
}

/// What all elements keep and what `perm` does instead, and the places at fault.
fn broken_invariant(
    puzzle: &Puzzle,
    perm: &Perm,
    control: &Control,
) -> Result<Option<(Vec<String>, Vec<usize>)>> {
    let Some(obstacle) = puzzle.group().obstacle(perm, control)? else { return Ok(None) };
    let laws = broken_laws(puzzle, perm);
    if !laws.is_empty() {
        return Ok(Some((laws, Vec::new())));
    }
    let set = |points: &[usize]| format!("{{{}}}", listed(points, ", "));
    let (kept, broken, points) = match obstacle {
        Obstacle::Orbit { point, image, orbit } => (
            match orbit.len() {
                1 => format!("Orbit: no generator moves point {}.", point + 1),
                _ => format!(
                    "Orbit: the generators keep point {} within {}.",
                    point + 1,
                    set(&orbit)
                ),
            },
            format!("This takes it to {}.", image + 1),
            vec![image],
        ),
        Obstacle::Block { block, images } => (
            format!(
                "Block: the points {} always travel together, from block to block.",
                set(&block)
            ),
            format!("This takes them to {}, which is not a block.", set(&images)),
            images,
        ),
        Obstacle::Sign { parts } => {
            let part = |sets: &Vec<Vec<usize>>| match sets[0].len() {
                1 => format!("the points {}", set(&sets.concat())),
                _ => format!("the {} blocks like {}", sets.len(), set(&sets[0])),
            };
            let are_points = |sets: &Vec<Vec<usize>>| sets[0].len() == 1;
            let parts = parts.into_iter().coalesce(|a, b| match are_points(&a) && are_points(&b) {
                true => Ok([a, b].concat().into_iter().sorted().collect()),
                false => Err((a, b)),
            });
            let parts = parts.map(|sets| part(&sets)).join(" together with ");
            let broken = "So is every product of them, and this is odd there.".to_owned();
            (
                format!("Sign: every generator is an even permutation of {parts}."),
                broken,
                Vec::new(),
            )
        }
        Obstacle::Level { fixed, point, image } => (
            format!("Sifting fails at level {} of the stabiliser chain.", fixed.len() + 1),
            match (listed(&fixed, ", "), point + 1, image + 1) {
                (_, p, q) if fixed.is_empty() => format!("No element takes {p} to {q}."),
                (fixed, p, q) => format!(
                    "With {fixed} put back, {p} is at {q}, where no element that fixes those takes it."
                ),
            },
            Vec::new(),
        ),
    };
    Ok(Some((vec![kept, broken], points)))
}

/// The laws of the cube that the generators obey and `perm` does not, if all move whole pieces.
fn broken_laws(puzzle: &Puzzle, perm: &Perm) -> Vec<String> {
    let Some(shape) = puzzle.cube_size().and_then(Shape::of) else { return Vec::new() };
    let obeys = |g: &Perm| shape.cube(g).is_some_and(|cube| shape.is_solvable(&cube));
    let cube = shape.cube(perm).filter(|_| puzzle.group().generators().iter().all(obeys));
    let cube = cube.filter(|cube| !shape.is_solvable(cube)).unwrap_or(CubieCube::SOLVED);
    let mut laws = Vec::new();
    if cube.total_twist() != 0 {
        laws.push("Twist: under every turn, the corners' twists add up to whole turns.".to_owned());
        laws.push(format!("Here {}/3 of a clockwise turn is left over.", cube.total_twist()));
    }
    if cube.total_flip() != 0 {
        laws.push("Flip: every turn flips an even number of edges.".to_owned());
        laws.push("Here an odd number is flipped.".to_owned());
    }
    if puzzle.cube_size() == Some(3) && !cube.signs_agree() {
        laws.push(
            "Parity: every turn permutes the corners and the edges with the same sign.".to_owned(),
        );
        laws.push(
            "Here one is even and the other odd, as if two pieces had been swapped.".to_owned(),
        );
    }
    laws
}

/// Points counted from 1, cut short.
fn listed(points: &[usize], separator: &str) -> String {
    let shown = points.iter().take(SHOWN).map(|point| (point + 1).to_string());
    shown.chain((points.len() > SHOWN).then(|| "...".to_owned())).join(separator)
}
