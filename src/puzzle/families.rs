//! Puzzles that come in any size: pancakes, wreaths and globes.

use itertools::Itertools;

use crate::{Error, Group, Perm, Result, limits};

/// One name of each family.
pub const SAMPLES: [&str; 3] = ["pancake8", "wreath12", "globe3x4"];
const POINTS: usize = 2000;

/// The moves of the puzzle with this name, if that is one of a family.
pub fn find(name: &str) -> Option<Result<Group>> {
    let (family, sizes) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let is_number = |size: &str| !size.is_empty() && size.bytes().all(|byte| byte.is_ascii_digit());
    let size =
        |size: &str| is_number(size).then(|| size.parse().unwrap_or(usize::MAX).min(POINTS + 1));
    let sizes: Vec<usize> = sizes.split('x').map(size).collect::<Option<_>>()?;
    let within =
        |points: usize| limits::within(points, POINTS, "points in a puzzle of this family");
    Some(match (family, &sizes[..]) {
        ("pancake", &[count @ (2..)]) => within(count).map(pancakes),
        ("wreath", &[ring @ (5..)]) => within(2 * ring - 2).map(|_| wreath(ring)),
        ("globe", &[cuts @ (1..), half @ (1..)]) => {
            within(2 * half * (cuts + 1)).map(|_| globe(cuts + 1, half))
        }
        ("pancake" | "wreath" | "globe", _) => {
            Err(Error::syntax(format!("there is no `{name:.30}`"))
                .help("the smallest are pancake2, wreath5 and globe1x1"))
        }
        _ => return None,
    })
}

fn pancakes(count: usize) -> Group {
    let flip = |top: usize| (format!("f{top}"), Perm::from_fn(top, |place| top - 1 - place));
    Group::named((2..=count).map(flip))
}

/// The rings share the first point, and the one a quarter of the way along the left ring.
fn wreath(ring: usize) -> Group {
    let (crossing, left) = (ring.div_ceil(4), (0..ring).collect_vec());
    let mut right = [0].into_iter().chain(ring..2 * ring - 2).collect_vec();
    right.insert(ring - 1 - crossing, crossing);
    Group::named(
        [("l", left), ("r", right)]
            .map(|(name, points)| (name.to_owned(), Perm::from_cycle(&points))),
    )
}

/// A flip turns half of the columns upside down and back to front. A middle row stays.
fn globe(rows: usize, half: usize) -> Group {
    let width = 2 * half;
    let turn = |row: usize| {
        (format!("r{row}"), Perm::from_cycle(&(row * width..(row + 1) * width).collect_vec()))
    };
    let flip = |cut: usize| {
        let image = |point: usize| match (point / width, (point + width - cut) % width) {
            (row, along) if along < half && 2 * row + 1 != rows => {
                (rows - 1 - row) * width + (cut + half - 1 - along) % width
            }
            _ => point,
        };
        (format!("f{cut}"), Perm::from_fn(rows * width, image))
    };
    Group::named((0..rows).map(turn).chain((0..width).map(flip)))
}
