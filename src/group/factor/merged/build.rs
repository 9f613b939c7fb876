//! Makes the stages from a plain table, one after the other.

use itertools::Itertools;

use super::cosets::{self, ShortElements};
use super::elements::{ElementBuffer, ElementList, Reducer};
use super::generators::{LONGEST, ShortGenerators};
use super::plan::{self, LevelRun, TableSizes};
use super::stage::BYTE_RANGE;
use super::table::MergedTable;
use super::{signs, symmetry};
use crate::group::factor::alphabet::Alphabet;
use crate::group::factor::plain::PlainTable;
use crate::{Control, Progress, Result};

/// Tables whose words are longer than this on average get fewer entries.
const USUAL_LENGTH: usize = 30;

impl MergedTable {
    /// Whether the points and the steps fit in bytes.
    pub fn suits(alphabet: &Alphabet) -> bool {
        alphabet.steps().len() <= BYTE_RANGE && alphabet.moved_points().len() <= BYTE_RANGE
    }

    /// The stages for the group of `plain`, which must suit; none if its words are too long.
    pub fn build(plain: &PlainTable, sizes: TableSizes, control: &Control) -> Result<Option<Self>> {
        let alphabet = &plain.alphabet;
        let entries = || (0..alphabet.degree()).flat_map(|base| plain.table.level(base));
        if entries().any(|entry| entry.length() >= LONGEST as u64) {
            return Ok(None);
        }
        let mean = entries().map(|e| e.length() as usize).sum::<usize>() / entries().count().max(1);
        let thinning = mean.div_ceil(USUAL_LENGTH).max(1).pow(2);
        let runs = plan::runs(&plain.table.orbit_sizes().collect_vec(), sizes.entries / thinning);
        let wanted = (sizes.explored / thinning / runs.len().max(1)).max(BYTE_RANGE);

        let reducer = Reducer::new(alphabet);
        let mut short_generators = ShortGenerators::new(&runs, wanted / 8, &reducer, control);
        let spanning = runs.iter().map(|run| plain_entries(plain, run, &reducer)).collect_vec();
        for list in &spanning {
            (0..list.len()).for_each(|place| short_generators.offer(list.get(place)));
        }
        let mut stages = Vec::new();
        for (number, (run, spanning)) in runs.iter().zip(&spanning).enumerate() {
            let (done, total) = (number as u64, runs.len() as u64);
            control.report(Progress::Step { task: "building tables of words", done, total });
            for _ in 0..2 {
                short_generators.add_conjugates(number, wanted / 32)?;
            }
            let (elements, generators) =
                short_generators.short_elements(number, wanted, spanning)?;
            let spanning = (0..spanning.len()).filter_map(|i| elements.place(spanning.get(i).perm));
            let (all, spanning) = (&elements.by_length(), &spanning.collect_vec());
            let short =
                ShortElements { list: &elements.list, all, generators: &generators, spanning };
            stages.push(cosets::stage(run, &short, wanted / 2, &reducer, control)?);
            short_generators.add_quotients(number, short.list, short.all)?;
        }
        control.report(Progress::Finished);
        let full = stages.iter().zip(&runs).all(|(stage, run)| stage.entries.len() == run.cosets);
        let orbit_bits = signs::orbit_bits(alphabet);
        signs::set_penalties(&mut stages, &orbit_bits);
        let symmetries = symmetry::symmetries(alphabet);
        Ok(full.then(|| Self { base: plain.base.clone(), stages, symmetries, orbit_bits }))
    }
}

/// The inverses of the plain table's entries in `run`. Their products reach all its cosets.
fn plain_entries(plain: &PlainTable, run: &LevelRun, reducer: &Reducer) -> ElementList {
    let degree = plain.alphabet.degree();
    let (mut list, mut buffer) = (ElementList::new(degree), ElementBuffer::default());
    for entry in run.points.clone().flat_map(|base| plain.table.level(base)) {
        let entry = entry.inverse();
        buffer.perm = (0..degree).map(|point| entry.perm.image(point) as u8).collect();
        buffer.word.clear();
        reducer.spell(entry.word.expand(&plain.alphabet).letters(), &mut buffer.word);
        list.push(buffer.element(reducer));
    }
    list
}
