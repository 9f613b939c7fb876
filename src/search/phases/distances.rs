//! Tables of distances, by breadth-first search from the goal.

use crate::tables::Table;
use crate::{Control, Result};

/// The entry of a value from which the goal cannot be reached.
pub const UNREACHABLE: u8 = u8::MAX;

/// The search ends once it has met so many entries. The rest are at least one move further.
pub const REACHED: usize = 2_000_000;
/// The entries between two looks at the `Control`.
const BATCH: usize = 1 << 12;

/// For each of `count` entries, a lower bound on its distance from the `goal`. `neighbours` writes
/// the entries that the `moves` make of one.
pub fn distances(
    (count, goal, moves): (usize, &[usize], usize),
    mut neighbours: impl FnMut(usize, &mut [u32]),
    control: &Control,
) -> Result<Table<u8>> {
    let mut table = Table::<u8>::zeroed(count)?;
    let (entries, mut row) = (&mut table[..], vec![0; moves]);
    entries.fill(UNREACHABLE);
    goal.iter().for_each(|&index| entries[index] = 0);
    let (mut frontier, mut reached) = (goal.to_vec(), goal.len());
    for distance in 1..UNREACHABLE {
        if reached >= REACHED {
            entries.iter_mut().for_each(|entry| *entry = distance.min(*entry));
            break;
        }
        // Neighbouring entries have their neighbours in the same few rows.
        frontier.sort_unstable();
        for batch in std::mem::take(&mut frontier).chunks(BATCH) {
            control.check()?;
            for &index in batch {
                neighbours(index, &mut row);
                for next in row.iter().map(|&next| next as usize) {
                    if entries[next] == UNREACHABLE {
                        entries[next] = distance;
                        frontier.push(next);
                    }
                }
            }
        }
        reached += frontier.len();
    }
    Ok(table)
}
