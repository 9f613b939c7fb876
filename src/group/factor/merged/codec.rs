//! Merged tables as bytes for the cache: arrays, each after its length.

use bytemuck::Pod;

use super::elements::ElementList;
use super::stage::{CosetIndex, Stage};
use super::symmetry::Symmetry;
use super::table::MergedTable;
use crate::group::factor::alphabet::Numbering;

/// To be raised whenever the bytes, or the tables that a build gives, change.
pub const VERSION: u32 = 1;

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, number: usize) -> &mut Self {
        self.0.extend((number as u64).to_le_bytes());
        self
    }

    fn array<T: Pod>(&mut self, array: &[T]) -> &mut Self {
        self.number(size_of_val(array)).0.extend_from_slice(bytemuck::cast_slice(array));
        self
    }

    fn elements(&mut self, list: &ElementList) -> &mut Self {
        self.number(list.width).array(&list.perms).array(&list.steps);
        self.array(&list.starts).array(&list.ends)
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn number(&mut self) -> Option<usize> {
        u64::from_le_bytes(self.0.split_off(..8)?.try_into().ok()?).try_into().ok()
    }

    fn array<T: Pod>(&mut self) -> Option<Vec<T>> {
        let size = self.number()?;
        self.0.split_off(..size).map(bytemuck::pod_collect_to_vec)
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn elements(&mut self) -> Option<ElementList> {
        Some(ElementList {
            width: self.number()?,
            perms: self.array()?,
            steps: self.array()?,
            starts: self.array()?,
            ends: self.array()?,
        })
    }

    fn stage(&mut self) -> Option<Stage> {
        Some(Stage {
            settled: self.number()?,
            bases: self.array()?,
            entries: self.elements()?,
            index: CosetIndex { slots: self.array()? },
            bounds: self.array()?,
            multipliers: self.elements()?,
            multiplier_images: self.array()?,
            multipliers_within: self.array()?,
            entry_signs: self.array()?,
            multiplier_signs: self.array()?,
            penalties: self.array()?,
        })
    }
}

impl MergedTable {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        out.array(self.base.points()).number(self.stages.len());
        for stage in &self.stages {
            out.number(stage.settled).array(&stage.bases).elements(&stage.entries);
            out.array(&stage.index.slots).array(&stage.bounds).elements(&stage.multipliers);
            out.array(&stage.multiplier_images).array(&stage.multipliers_within);
            out.array(&stage.entry_signs).array(&stage.multiplier_signs).array(&stage.penalties);
        }
        out.number(self.symmetries.len());
        for symmetry in &self.symmetries {
            out.array(&symmetry.points).array(&symmetry.origins);
        }
        out.array(&self.orbit_bits);
        out.0
    }

    /// The reverse of [`Self::to_bytes`]; `None` if the bytes run out.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut input = Reader(bytes);
        Some(Self {
            base: Numbering::new(input.array()?),
            stages: input.list(Reader::stage)?,
            symmetries: input
                .list(|r| Some(Symmetry { points: r.array()?, origins: r.array()? }))?,
            orbit_bits: input.array()?,
        })
    }
}
