//! The NxNxN cubes, made from their geometry.

use ahash::AHashMap;
use itertools::iproduct;

use crate::puzzle::Layout;
use crate::{Group, Perm, Puzzle};

/// A position, with x to the right, y up and z to the front, in half widths of a sticker.
type Vector = [i32; 3];

/// The faces in the order of the net, each with the direction in which it looks.
const FACES: [(char, Vector); 6] = [
    ('U', [0, 1, 0]),
    ('L', [-1, 0, 0]),
    ('F', [0, 0, 1]),
    ('R', [1, 0, 0]),
    ('B', [0, 0, -1]),
    ('D', [0, -1, 0]),
];

/// Where the stickers of a cube lie.
struct Geometry {
    size: i32,
    stickers: Vec<Vector>,
    numbers: AHashMap<Vector, usize>,
}

impl Geometry {
    fn new(size: usize) -> Self {
        let n = size as i32;
        let offsets = (1 - n..n).step_by(2);
        let place = |(face, down, right): (usize, i32, i32)| match FACES[face].0 {
            'U' => [right, n, down],
            'L' => [-n, -down, right],
            'F' => [right, -down, n],
            'R' => [n, -down, -right],
            'B' => [-right, -down, -n],
            _ => [right, -n, -down],
        };
        let stickers: Vec<Vector> = iproduct!(0..6, offsets.clone(), offsets).map(place).collect();
        Self { size: n, numbers: stickers.iter().copied().zip(0..).collect(), stickers }
    }

    /// A clockwise quarter turn of the layers `first..=last`, counted from 1 at `face`.
    fn turn(&self, face: char, first: usize, last: usize) -> Perm {
        let [a, b, c] = FACES.iter().find(|(name, _)| *name == face).expect("a face's letter").1;
        Perm::from_fn(self.stickers.len(), |sticker| {
            let [x, y, z] = self.stickers[sticker];
            let height = a * x + b * y + c * z;
            let layer = ((self.size - height) / 2 + 1).min(self.size) as usize;
            let across = [y * c - z * b, z * a - x * c, x * b - y * a];
            let turned = [across[0] + a * height, across[1] + b * height, across[2] + c * height];
            if (first..=last).contains(&layer) { self.numbers[&turned] } else { sticker }
        })
    }
}

/// The cube of this size, with every layer as a generator and the SiGN moves beside them.
pub fn cube(size: usize) -> Puzzle {
    let geometry = Geometry::new(size);
    let layers = iproduct!(['U', 'R', 'F'], 1..=size);
    let generators = layers.map(|(face, k)| (format!("{face}{k}"), geometry.turn(face, k, k)));
    let mut moves = Vec::new();
    for (face, _) in FACES {
        let wide = face.to_ascii_lowercase();
        moves.push((face.to_string(), geometry.turn(face, 1, 1)));
        for k in 2..=size {
            let block = geometry.turn(face, 1, k);
            let bare = [format!("{face}w"), wide.to_string()].into_iter().filter(|_| k == 2);
            let names = bare.chain([format!("{k}{face}w"), format!("{k}{wide}")]);
            moves.extend(names.map(|name| (name, block.clone())));
            moves.push((format!("{k}{face}"), geometry.turn(face, k, k)));
        }
    }
    for (name, face) in [("x", 'R'), ("y", 'U'), ("z", 'F')] {
        moves.push((name.to_owned(), geometry.turn(face, 1, size)));
    }
    for (name, face) in [("M", 'L'), ("E", 'D'), ("S", 'F')] {
        if size % 2 == 1 {
            moves.push((name.to_owned(), geometry.turn(face, size / 2 + 1, size / 2 + 1)));
        }
        if size > 2 {
            moves.push((name.to_lowercase(), geometry.turn(face, 2, size - 1)));
        }
    }
    let group = Group::on_points(6 * size * size, generators);
    Puzzle::new(format!("cube{size}"), group).with_moves(moves).with_layout(Layout::Cube(size))
}
