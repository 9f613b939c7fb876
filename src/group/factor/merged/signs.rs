//! The signs of an element on the orbits, and what it costs to change them.
//!
//! On a 4x4x4 one slice turn swaps the parity of the edges, but once the centres are home it takes
//! a very long word. The search must mend such a parity while that is still cheap.

use super::stage::{BYTE_RANGE, Stage};
use crate::group::factor::alphabet::Alphabet;
use crate::group::points::leaders;

/// A change of signs that takes no more steps than this comes about by chance.
const FREE: usize = 12;
pub const HIGHEST_PENALTY: usize = 24;

/// For each point, a bit if it is in one of up to eight orbits whose signs are independent.
pub fn orbit_bits(alphabet: &Alphabet) -> Vec<u8> {
    let (steps, degree) = (alphabet.steps(), alphabet.degree());
    let labels = leaders(degree, steps.iter().map(|step| |point| step.perm.image(point)));
    // For each orbit, the set of the first 128 steps that are odd on it.
    let mut odd = vec![0u128; degree];
    for (index, step) in steps.iter().enumerate().take(128) {
        for cycle in step.perm.cycles().iter().filter(|cycle| cycle.len() % 2 == 0) {
            odd[labels[cycle[0]]] ^= 1 << index;
        }
    }
    let (mut basis, mut bits) = (Vec::<u128>::new(), vec![0; degree]);
    for (orbit, set) in odd.into_iter().enumerate() {
        let rest = basis.iter().fold(set, |rest, known| rest.min(rest ^ known));
        if rest != 0 && basis.len() < 8 {
            bits[orbit] = 1 << basis.len();
            basis.push(rest);
        }
    }
    labels.into_iter().map(|orbit| bits[orbit]).collect()
}

/// The bits of the orbits on which `perm` is odd.
pub fn signs(perm: &[u8], bits: &[u8]) -> u8 {
    let (mut seen, mut signs) = ([false; BYTE_RANGE], 0);
    for (start, &bit) in bits.iter().enumerate().filter(|&(_, &bit)| bit != 0) {
        let mut point = usize::from(perm[start]);
        while !std::mem::replace(&mut seen[point], true) {
            signs ^= if point == start { 0 } else { bit };
            point = usize::from(perm[point]);
        }
    }
    signs
}

/// Gives each stage the signs of its elements, and its penalties for leaving signs to later stages.
pub fn set_penalties(stages: &mut [Stage], bits: &[u8]) {
    let mut cheapest = [usize::from(u16::MAX); BYTE_RANGE];
    cheapest[0] = 0;
    for stage in stages.iter_mut().rev() {
        let penalty = |length: &usize| (length.saturating_sub(FREE) / 2).min(HIGHEST_PENALTY);
        stage.penalties = cheapest.iter().map(|length| penalty(length) as u8).collect();
        let bits = &bits[bits.len() - stage.width()..];
        let [entries, multipliers] = [&stage.entries, &stage.multipliers]
            .map(|list| (0..list.len()).map(|i| signs(list.get(i).perm, bits)).collect());
        (stage.entry_signs, stage.multiplier_signs) = (entries, multipliers);
        let (later, mut seen) = (cheapest, [false; BYTE_RANGE]);
        for (entry, &own) in stage.entry_signs.iter().enumerate() {
            if !std::mem::replace(&mut seen[usize::from(own)], true) {
                for (signs, length) in later.iter().enumerate() {
                    let both = &mut cheapest[signs ^ usize::from(own)];
                    *both = (*both).min(length + stage.entries.length(entry));
                }
            }
        }
    }
}
