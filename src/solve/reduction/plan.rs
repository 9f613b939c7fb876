//! Reads the phases of a cube from `generators/phases/cubes.ron`, which tells its own format.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;

use super::blocks::Block;
use crate::puzzle::geometry::{Position, layer, position, rotations};
use crate::search::phases::{LabelRules, Marks, PhaseRules, TableRules};
use crate::{Error, Perm, Result};

const FILE: &str = include_str!("../../../generators/phases/cubes.ron");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    lists: BTreeMap<String, String>,
    orbits: BTreeMap<String, (isize, isize)>,
    phases: BTreeMap<String, PhaseText>,
    chains: BTreeMap<usize, Vec<Link>>,
}

/// A phase in a chain: its name, depth, views, width, the states handed on, and their slack.
type Link = (String, usize, String, f64, f64, usize);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PhaseText {
    moves: String,
    #[serde(default)]
    goal: String,
    #[serde(default)]
    rename: (String, String),
    #[serde(default)]
    relabel: (String, String),
    #[serde(default)]
    balance: u16,
    #[serde(default = "even")]
    survival: f32,
    #[serde(default)]
    exhaustive: bool,
    tables: Vec<(u16, String)>,
}

fn even() -> f32 {
    0.5
}

/// The phases that reduce the cube of this size. Their moves are places in [`Block::all`].
pub fn phases(size: usize) -> Result<Vec<PhaseRules>> {
    let file: File = ron::from_str(FILE).map_err(|error| unknown(&error.to_string()))?;
    let chain = file.chains.get(&size).ok_or_else(|| unknown("size"))?;
    chain.iter().map(|link| Reader { file: &file, size, depth: link.1 }.phase(link)).collect()
}

fn unknown(word: &str) -> Error {
    Error::internal(format!("the file of phases has a fault: {word}"))
}

struct Reader<'a> {
    file: &'a File,
    size: usize,
    /// The layers of a wide turn.
    depth: usize,
}

impl Reader<'_> {
    fn phase(
        &self,
        &(ref name, _, ref views, width, handed_on, slack): &Link,
    ) -> Result<PhaseRules> {
        let text = self.file.phases.get(name).ok_or_else(|| unknown(name))?;
        let all = Block::all(self.size);
        let place = |one: Block| all.iter().position(|&known| known == one);
        let moves = self.blocks(&text.moves)?.into_iter().map(place).collect::<Option<_>>();
        let table = |(weight, table): &(u16, String)| {
            let (first, second) = table.split_once('*').unwrap_or((table, ""));
            Ok(TableRules { marks: [self.marks(first)?, self.marks(second)?], weight: *weight })
        };
        // Of the rotations that take the axes to the same places, one is enough.
        let axes = |rotation: &Perm| {
            let axis = |face: usize| ['y', 'x', 'z', 'x', 'z', 'y'][face];
            let area = self.size * self.size;
            [3, 0, 2]
                .map(|face| axis(rotation.image(face * area) / area))
                .iter()
                .collect::<String>()
        };
        let views = rotations(self.size).into_iter().unique_by(axes).filter(|rotation| {
            rotation.is_identity() || self.words(views).contains(&&axes(rotation)[..])
        });
        Ok(PhaseRules {
            moves: moves.ok_or_else(|| unknown(&text.moves))?,
            tables: text.tables.iter().map(table).collect::<Result<_>>()?,
            goal: self.perms(&text.goal)?,
            views: views.collect(),
            naming: self.labels(&text.rename)?,
            relabellings: self.labels(&text.relabel)?,
            width,
            handed_on,
            slack,
            balance: text.balance,
            survival: (!text.exhaustive).then_some(text.survival),
        })
    }

    /// The words of `text`, with each list in place of its name.
    fn words<'a>(&'a self, text: &'a str) -> Vec<&'a str> {
        let expand = |word| self.file.lists.get(word).map_or(vec![word], |list| self.words(list));
        text.split_whitespace().flat_map(expand).collect()
    }

    /// The moves in `text` and their powers.
    fn blocks(&self, text: &str) -> Result<Vec<Block>> {
        let mut blocks = Vec::new();
        for word in self.words(text) {
            let name = word.strip_suffix('2').unwrap_or(word);
            let (face, layers) = match *name.chars().collect_vec() {
                [axis @ 'x'..='z'] => (['R', 'U', 'F'][axis as usize - 'x' as usize], self.size),
                [face] => (face, 1),
                [face, 'w'] => (face, self.depth),
                ['3', face, 'w'] => (face, 3),
                _ => return Err(unknown(word)),
            };
            let powers: &[i64] = if name == word { &[1, 2, -1] } else { &[2] };
            blocks.extend(powers.iter().map(|&quarters| Block { face, layers, quarters }));
        }
        Ok(blocks)
    }

    fn perms(&self, text: &str) -> Result<Vec<Perm>> {
        Ok(self.blocks(text)?.into_iter().map(|block| block.perm(self.size)).collect())
    }

    fn labels(&self, (moves, marks): &(String, String)) -> Result<LabelRules> {
        let points = self.marks(marks)?.points.into_iter().map(|(point, _)| point).collect();
        Ok(LabelRules { generators: self.perms(moves)?, points })
    }

    /// The 48 symmetries of the cube, each also with the two stickers of every edge exchanged.
    fn symmetries(&self) -> Vec<Perm> {
        let n = self.size as isize;
        let places = (0..6 * self.size * self.size).map(|p| position(p, self.size)).collect_vec();
        let perm = |image: &dyn Fn(Position) -> Position| {
            let point = |p: usize| places.iter().position(|&at| at == image(places[p]));
            Perm::from_fn(places.len(), |p| point(p).unwrap_or(p))
        };
        let mirror = perm(&|at| at.map(|x| -x));
        let flip = perm(&|at| match at.iter().filter(|x| x.abs() >= n - 1).count() {
            2 => at.map(|x| if x.abs() >= n - 1 { x.signum() * (2 * n - 1) - x } else { x }),
            _ => at,
        });
        let all = rotations(self.size).into_iter().flat_map(|one| [&one * &mirror, one]);
        all.flat_map(|one| [&one * &flip, one]).collect()
    }

    fn marks(&self, text: &str) -> Result<Marks> {
        let (mut marks, mut matched) = (Marks::default(), Vec::new());
        for part in text.split('+').filter(|part| !part.trim().is_empty()) {
            let (head, places) = part.split_once(" on ").ok_or_else(|| unknown(part))?;
            let (kind, orbits) = head.trim().split_once(' ').ok_or_else(|| unknown(part))?;
            let places = self.words(places).into_iter().zip(1..);
            for ((place, colour), orbit) in places.cartesian_product(self.words(orbits)) {
                let points = self.stickers(orbit, place)?.into_iter();
                if kind == "bits" {
                    marks.bits = self.stickers(orbit, "U/R/F/D/L/B")?;
                }
                match kind {
                    "set" | "bits" => marks.points.extend(points.map(|point| (point, 1))),
                    "each" | "pairs" => marks.points.extend(points.map(|point| (point, colour))),
                    "match" => matched.extend(points),
                    "sign" => marks.signed.extend(points),
                    _ => return Err(unknown(kind)),
                }
            }
            marks.is_partition |= kind == "pairs";
        }
        if !matched.is_empty() {
            (marks.matched, marks.symmetries) = (matched.as_chunks().0.to_vec(), self.symmetries());
        }
        marks.signed.sort_unstable();
        Ok(marks)
    }

    /// The stickers of an orbit on a face such as `U`, or on its edge such as `UF`.
    fn stickers(&self, orbit: &str, place: &str) -> Result<Vec<usize>> {
        if let Some((first, rest)) = place.split_once('/') {
            return Ok([self.stickers(orbit, first)?, self.stickers(orbit, rest)?].concat());
        }
        let (&(row, column), size) =
            (self.file.orbits.get(orbit).ok_or_else(|| unknown(orbit))?, self.size);
        let from_0 = |line: isize| match line {
            0 => (size - 1) / 2,
            2 => self.depth - 1,
            -2 => size - self.depth,
            1.. => line as usize - 1,
            _ => size - line.unsigned_abs(),
        };
        let mut faces = place.chars();
        let face =
            faces.next().and_then(|face| "ULFRBD".find(face)).ok_or_else(|| unknown(place))?;
        let (mut at, mut stickers) = ((from_0(row), from_0(column)), Vec::new());
        for _ in 0..4 {
            stickers.push((face * size + at.0) * size + at.1);
            at = (at.1, size - 1 - at.0);
        }
        stickers.retain(|&point| faces.clone().all(|side| layer(point, side, size) == 1));
        Ok(stickers)
    }
}
