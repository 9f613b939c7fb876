//! Orbits as plain lists of points.

use crate::Perm;

/// The least degree that holds all of `perms`.
pub fn degree(perms: &[Perm]) -> usize {
    perms.iter().map(Perm::degree).max().unwrap_or(0)
}

/// The points that some of `perms` moves, in ascending order.
pub fn moved(perms: &[Perm]) -> Vec<usize> {
    (0..degree(perms))
        .filter(|&point| perms.iter().any(|perm| perm.image(point) != point))
        .collect()
}

/// The orbits that meet `seeds`, each starting with its first seed.
pub fn orbits(perms: &[Perm], seeds: &[usize]) -> Vec<Vec<usize>> {
    let mut seen = vec![false; seeds.iter().fold(degree(perms), |size, seed| size.max(seed + 1))];
    let mut is_new = |point: usize| !std::mem::replace(&mut seen[point], true);
    let mut orbits = Vec::new();
    for &seed in seeds {
        if is_new(seed) {
            let (mut orbit, mut next) = (vec![seed], 0);
            while let Some(&point) = orbit.get(next) {
                orbit.extend(perms.iter().map(|perm| perm.image(point)).filter(|&p| is_new(p)));
                next += 1;
            }
            orbits.push(orbit);
        }
    }
    orbits
}
