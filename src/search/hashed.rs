//! Patterns as one cell a piece, with a hash that gives a child's without making the child.
//!
//! A cell says what its slot shows. The hash is the xor of a random number for each slot and what
//! it shows (Zobrist, 1970), so a step changes it by one number for each piece that it moves.
//! Those differences lie side by side for the steps of a bundle: a face of the cube costs eight
//! vector xors for all three of its turns.

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::canonical::{Bundle, LANES};
use super::steps::Steps;
use crate::group::pieces::{Pieces, look};
use crate::puzzle::Forbidden;
use crate::{Control, Pattern, Result, limits};

/// One number for each step of a bundle.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub struct Lanes(pub [u64; LANES]);

/// A slot, and where its row starts in some table.
#[derive(Clone, Copy, Debug)]
struct Row {
    slot: u32,
    start: u32,
}

#[derive(Debug)]
struct Slot {
    points: Vec<usize>,
    orbit: usize,
}

#[derive(Debug)]
pub struct Hashed {
    pub pieces: Pieces,
    slots: Vec<Slot>,
    /// For each orbit, what a slot can show. A cell is a place in this list.
    looks: Vec<Vec<Vec<u32>>>,
    /// For each step and each piece that it moves: where it goes, and its row of `twisted`.
    carried: Vec<Vec<(u32, Row)>>,
    twisted: Vec<u16>,
    /// For each bundle, the rows of `differences` of the slots that it disturbs.
    disturbed: Vec<Vec<Row>>,
    differences: Vec<Lanes>,
    /// Slots, each with whether a cell is forbidden there.
    forbidden: Vec<(usize, Vec<bool>)>,
}

fn key(slot: usize, cell: u16) -> u64 {
    xxh3_64(&((slot as u64) << 16 | u64::from(cell)).to_le_bytes())
}

impl Hashed {
    /// The patterns that these steps make of `sample`. Their `words` are further steps.
    pub fn new(
        steps: &Steps,
        words: &[Vec<usize>],
        bundles: &[Bundle],
        sample: &Pattern,
        forbidden: &[Forbidden],
        control: &Control,
    ) -> Result<Self> {
        let pieces = Pieces::new(steps.degree, &steps.generators(), control)?;
        let looks = pieces.orbits.iter().map(|orbit| orbit.looks(sample.colours())).collect_vec();
        let (mut slots, mut twisted) = (Vec::new(), Vec::new());
        let perms = steps
            .all
            .iter()
            .map(|step| step.perm.clone())
            .chain(words.iter().map(|word| steps.product(word)));
        let inverses = perms.map(|perm| perm.inverse()).collect_vec();
        let mut carried = vec![Vec::new(); inverses.len()];
        for (number, (orbit, looks)) in pieces.orbits.iter().zip(&looks).enumerate() {
            let (first_slot, first_row) = (slots.len(), twisted.len());
            for (twist, before) in orbit.twists.iter().cartesian_product(looks) {
                twisted.push(looks.partition_point(|other| *other < look(twist, before)) as u16);
            }
            for ((target, points), step) in
                (0..).zip(&orbit.slots).cartesian_product(0..inverses.len())
            {
                let inverse = &inverses[step];
                let sources = points.iter().map(|&point| inverse.image(point)).collect_vec();
                if sources != *points {
                    let (source, twist) = pieces.locate(&sources);
                    let twist = orbit.twists.iter().take_while(|other| **other != twist).count();
                    let start = (first_row + twist * looks.len()) as u32;
                    let row = Row { slot: (first_slot + source) as u32, start };
                    carried[step].push((first_slot as u32 + target, row));
                }
            }
            slots.extend(
                orbit.slots.iter().map(|points| Slot { points: points.clone(), orbit: number }),
            );
            control.check()?;
        }
        let (disturbed, differences, none) = Default::default();
        let mut space = Self {
            pieces,
            slots,
            looks,
            carried,
            twisted,
            disturbed,
            differences,
            forbidden: none,
        };
        for bundle in bundles {
            control.check()?;
            space.tabulate(bundle)?;
        }
        space.forbidden = forbidden.iter().filter_map(|rule| space.forbidding(rule)).collect();
        Ok(space)
    }

    /// Adds the differences of the next bundle.
    fn tabulate(&mut self, bundle: &Bundle) -> Result<()> {
        let mut rows: Vec<Row> = Vec::new();
        let lanes = self.carried[bundle.steps.clone()].iter().enumerate();
        let moved = lanes.flat_map(|(lane, pieces)| pieces.iter().map(move |piece| (lane, piece)));
        for (lane, &(target, Row { slot, start })) in moved.sorted_by_key(|(_, (_, row))| row.slot)
        {
            let (count, end) =
                (self.looks[self.slots[slot as usize].orbit].len(), self.differences.len());
            if rows.last().is_none_or(|row| row.slot != slot) {
                limits::within(
                    end + count,
                    limits::SEARCH_HASHES,
                    "entries in the move table of a search",
                )?;
                rows.push(Row { slot, start: end as u32 });
                self.differences.resize(end + count, Lanes::default());
            }
            let row = self.differences.len() - count;
            for (cell, lanes) in (0..).zip(&mut self.differences[row..]) {
                let after = self.twisted[start as usize + usize::from(cell)];
                lanes.0[lane] = key(slot as usize, cell) ^ key(target as usize, after);
            }
        }
        self.disturbed.push(rows);
        Ok(())
    }

    fn forbidding(&self, rule: &Forbidden) -> Option<(usize, Vec<bool>)> {
        self.slots.iter().enumerate().find_map(|(number, slot)| {
            let position = slot.points.iter().position(|&point| point == rule.place)?;
            let looks = self.looks[slot.orbit].iter();
            Some((number, looks.map(|look| rule.colours.contains(&look[position])).collect()))
        })
    }

    pub fn width(&self) -> usize {
        self.slots.len()
    }

    /// All that a slot can show.
    pub fn looks(&self, slot: usize) -> &[Vec<u32>] {
        &self.looks[self.slots[slot].orbit]
    }

    /// The slot that has just these points, if one has, and the position of each in it.
    pub fn slot_of(&self, points: &[usize]) -> Option<(usize, Vec<usize>)> {
        let own = self.pieces.around(points[0]).filter(|own| own.len() == points.len())?;
        let positions = points.iter().map(|point| own.iter().position(|other| other == point));
        Some((
            self.slots.iter().position(|slot| slot.points[0] == own[0])?,
            positions.collect::<Option<_>>()?,
        ))
    }

    /// The slots whose pieces some step of a bundle moves.
    pub fn sources(&self, bundle: usize) -> impl Iterator<Item = usize> + '_ {
        self.disturbed[bundle].iter().map(|row| row.slot as usize)
    }

    /// Where a step takes the piece in `slot`, if it moves it, and what each cell then becomes.
    pub fn carry(&self, step: usize, slot: usize) -> Option<(usize, &[u16])> {
        let &(target, row) =
            self.carried[step].iter().find(|(_, row)| row.slot as usize == slot)?;
        Some((target as usize, &self.twisted[row.start as usize..][..self.looks(slot).len()]))
    }

    /// The cells of `pattern`, unless it has a piece that the sample lacks.
    pub fn cells(&self, pattern: &Pattern) -> Option<Vec<u16>> {
        let cell = |slot: &Slot| {
            let look = look(&slot.points, pattern.colours());
            self.looks[slot.orbit].binary_search(&look).ok().map(|cell| cell as u16)
        };
        self.slots.iter().map(cell).collect()
    }

    pub fn hash(&self, cells: &[u16]) -> u64 {
        (0..self.width()).fold(0, |hash, slot| hash ^ key(slot, cells[slot]))
    }

    /// The hashes after each step of a bundle.
    #[inline(always)]
    pub fn children(&self, cells: &[u16], hash: u64, bundle: usize) -> Lanes {
        let (mut hashes, differences) = ([hash; LANES], &self.differences[..]);
        for row in &self.disturbed[bundle] {
            let cell = cells[row.slot as usize];
            let difference = &differences[row.start as usize + usize::from(cell)].0;
            hashes = std::array::from_fn(|lane| hashes[lane] ^ difference[lane]);
        }
        Lanes(hashes)
    }

    /// Makes `child`, which must be a copy of `cells`, the state after a step.
    #[inline(always)]
    pub fn apply(&self, cells: &[u16], step: usize, child: &mut [u16]) {
        let twisted = &self.twisted[..];
        for &(target, row) in &self.carried[step] {
            let cell = cells[row.slot as usize];
            child[target as usize] = twisted[row.start as usize + usize::from(cell)];
        }
    }

    #[inline(always)]
    pub fn is_allowed(&self, cells: &[u16]) -> bool {
        self.forbidden.iter().all(|(slot, is_forbidden)| !is_forbidden[usize::from(cells[*slot])])
    }
}
