//! Minkwitz's table part of the way: after only the first few words, as a student would fill it.

use ahash::AHashSet;

use super::alphabet::{Alphabet, Numbering};
use super::minkwitz::Builder;
use super::slp::PermWithWord;
use crate::{Control, Group, Perm, Result, Word, limits};

/// A longer entry is known only by its length.
const WRITTEN_OUT: u64 = 40;

/// A word that takes `point` to the base point of its level.
pub(crate) struct Entry {
    pub point: usize,
    pub length: u64,
    pub word: Option<Word>,
}

/// The levels that have entries, each after its base point, once a shortest word for each of the
/// `count` elements nearest the identity has been offered. A word of more than `limit` steps is
/// dropped. The base is the moved points in ascending order.
pub(crate) fn snapshot(
    group: &Group,
    count: usize,
    limit: u64,
    control: &Control,
) -> Result<Vec<(usize, Vec<Entry>)>> {
    let base = Numbering::new(group.moved_points());
    let points = base.points();
    limits::within(count, limits::WORD_TABLE_WORDS, "words")?;
    limits::within(points.len(), limits::WORD_TABLE_POINTS, "points for a table of words")?;
    let alphabet = Alphabet::new(group.generators()).on(&base);
    let mut builder = Builder::new(&alphabet, control).with_limit(limit);
    let (mut words, mut seen) =
        (vec![PermWithWord::identity()], AHashSet::from([Perm::identity()]));
    let mut done = 0;
    while let Some(shorter) = words.get(done).cloned() {
        for step in alphabet.steps() {
            if words.len() <= count && seen.insert(&shorter.perm * &step.perm) {
                words.push(shorter.then(&step.into(), &alphabet));
                builder.offer(words[words.len() - 1].clone())?;
            }
        }
        done += 1;
    }
    let level = |level: usize| {
        let entries = (0..points.len()).filter_map(|place| {
            let entry = builder.table().entry(level, place)?;
            let word = (entry.length() <= WRITTEN_OUT).then(|| entry.word.expand(&alphabet));
            Some(Entry { point: points[place], length: entry.length(), word })
        });
        (points[level], Vec::from_iter(entries))
    };
    Ok((0..points.len()).map(level).filter(|(_, entries)| !entries.is_empty()).collect())
}
