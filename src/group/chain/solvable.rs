//! Sims's method for solvable groups (*Computing the order of a solvable permutation group*, 1990).
//!
//! An element that normalises a group can be added to its chain with no Schreier generator at all.
//! A solvable group is built up by such elements, through normal subgroups with abelian quotients.

use super::level::Storage;
use super::levels::Levels;
use crate::group::points;
use crate::{Control, Perm, Result};

/// A complete chain, or `None` if the group is not solvable.
pub fn chain(generators: &[Perm], base: &[usize], control: &Control) -> Result<Option<Levels>> {
    let degree = points::degree(generators);
    // Dixon: a solvable group of degree n has derived length at most 5/2 log3(n).
    let longest = (2.5 * (degree.max(2) as f64).log(3.0)) as usize + 1;
    let mut normal = Levels::new(base, Storage::for_degree(degree))?;
    for generator in generators {
        // Each element here lies one step deeper in the derived series than the one before.
        let mut wanted = vec![generator.clone()];
        while let Some(element) = wanted.last() {
            match abelian_closure(&normal, element, generators, control)? {
                Ok(larger) => {
                    normal = larger;
                    wanted.pop();
                }
                Err(_) if wanted.len() > longest => return Ok(None),
                Err(commutator) => wanted.push(commutator),
            }
        }
    }
    Ok(Some(normal))
}

/// The normal closure of `normal` and `element`, if that is abelian modulo `normal`; or else a
/// commutator of two conjugates of `element` that lies outside `normal`.
fn abelian_closure(
    normal: &Levels,
    element: &Perm,
    generators: &[Perm],
    control: &Control,
) -> Result<Result<Levels, Perm>> {
    let mut closure = normal.clone();
    let mut added: Vec<Perm> = Vec::new();
    // The candidates are `element`, then each added element conjugated by each generator.
    let (mut candidate, mut conjugates) = (element.clone(), 0);
    loop {
        control.check()?;
        if !added.contains(&candidate) && !closure.accepts(0, &candidate) {
            for earlier in &added {
                control.check()?;
                let (ab, ba) = (earlier * &candidate, &candidate * earlier);
                if ab != ba {
                    let commutator = ba.inverse() * &ab;
                    if !normal.accepts(0, &commutator) {
                        return Ok(Err(commutator));
                    }
                }
            }
            add_normalising(&mut closure, candidate.clone(), control)?;
            added.push(candidate);
        }
        let Some(next) = added.get(conjugates / generators.len()) else { return Ok(Ok(closure)) };
        candidate = next.conjugate(&generators[conjugates % generators.len()]);
        conjugates += 1;
    }
}

/// Adds to a complete chain an element that normalises its group.
///
/// The element's residue permutes the orbits of the level at which it stops. If it joins `m` of
/// them, then its `m`th power accounts for all that is new in the stabiliser.
fn add_normalising(levels: &mut Levels, element: Perm, control: &Control) -> Result<()> {
    let (mut depth, mut residue) = levels.sift(0, element);
    while let Some(moved) = residue.first_moved() {
        if depth == levels.len() {
            levels.push(moved)?;
        }
        let level = &levels[depth];
        let (mut m, mut point) = (1, residue.image(level.base()));
        while !level.reaches(point) {
            (m, point) = (m + 1, residue.image(point));
        }
        // This must use the old transversal, since the new one is made with the residue itself.
        let power = level.strip(residue.pow(m));
        levels.add(depth, residue, control)?;
        (depth, residue) = levels.sift(depth + 1, power);
    }
    Ok(())
}
