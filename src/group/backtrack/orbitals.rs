//! Orbital graphs: a group's orbits on pairs of points, which each of its elements keeps.

use ahash::AHashSet;
use itertools::Itertools;

use crate::group::points::{cells, orbit_leaders};
use crate::{Control, Group, Result};

/// The orbits whose stabilisers are looked at, and the arcs that are taken: so many for each point, and more.
const ORBITS: usize = 12;
const ARCS_A_POINT: usize = 16;
const ARCS: usize = 30_000;

/// The arcs of the smallest orbitals, each with its orbital's number. Those that join all of one
/// orbit to all of another tell nothing, and are left out.
pub fn small_orbitals(group: &Group, control: &Control) -> Result<Vec<(usize, usize, u64)>> {
    let (degree, mut seeds) = (group.degree(), Vec::new());
    let leaders = orbit_leaders(degree, group.generators());
    let sizes = leaders.iter().counts();
    for orbit in group.orbits().iter().take(ORBITS) {
        let (first, stabilizer) = (orbit[0], group.stabilizer(&orbit[..1], control)?);
        for suborbit in cells(&orbit_leaders(degree, stabilizer.generators())) {
            let leader = leaders[suborbit[0]];
            if suborbit[0] != first
                && leader >= first
                && suborbit.len() + usize::from(leader == first) < sizes[&leader]
            {
                seeds.push((orbit.len() * suborbit.len(), first, suborbit[0]));
            }
        }
    }
    let (mut arcs, mut seen) = (Vec::new(), AHashSet::new());
    for ((size, a, b), label) in seeds.into_iter().sorted().zip(0..) {
        let mut next = arcs.len();
        if next + size > ARCS + ARCS_A_POINT * degree {
            break;
        }
        arcs.extend(seen.insert((a, b)).then_some((a, b, label)));
        while let Some(&(a, b, _)) = arcs.get(next) {
            control.check()?;
            let images = group.generators().iter().map(|g| (g.image(a), g.image(b)));
            arcs.extend(images.filter(|&pair| seen.insert(pair)).map(|(a, b)| (a, b, label)));
            next += 1;
        }
    }
    Ok(arcs)
}
