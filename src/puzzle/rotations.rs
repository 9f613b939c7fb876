//! The ways to hold a puzzle, found among its moves.

use ahash::AHashSet;

use crate::{Group, Perm};

/// No solid has more symmetries than the icosahedron.
const MOST: usize = 120;

/// The group of the rotations among `moves`, the identity first. A rotation only renames the
/// generators, and it moves centres: points that no generator moves.
pub fn among(moves: &[(String, Perm)], group: &Group) -> Vec<Perm> {
    let turned: AHashSet<_> = group.moved_points().into_iter().collect();
    let generators: AHashSet<_> = group.generators().iter().collect();
    let is_rotation = |perm: &&Perm| {
        let is_turn = |g: Perm| generators.contains(&g) || generators.contains(&g.inverse());
        perm.support().any(|point| !turned.contains(&point))
            && group.generators().iter().all(|g| is_turn(g.conjugate(perm)))
            && group.generators().iter().any(|g| g.conjugate(perm) != *g)
    };
    let given: Vec<_> = moves.iter().map(|(_, perm)| perm).filter(is_rotation).take(MOST).collect();
    let (mut rotations, mut next) = (vec![Perm::identity()], 0);
    while let Some(known) = rotations.get(next).cloned() {
        for product in given.iter().map(|&rotation| &known * rotation) {
            if !rotations.contains(&product) {
                rotations.push(product);
            }
        }
        if rotations.len() > MOST {
            return vec![Perm::identity()];
        }
        next += 1;
    }
    rotations
}
