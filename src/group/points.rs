//! What a bare list of permutations does to points, before there is a group or a chain.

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

/// For each of `degree` points, the least point of its orbit under `maps`.
pub fn leaders(degree: usize, maps: impl Iterator<Item = impl Fn(usize) -> usize>) -> Vec<usize> {
    let maps: Vec<_> = maps.collect();
    let (mut leaders, mut open) = (vec![usize::MAX; degree], Vec::new());
    for least in 0..degree {
        open.push(least);
        while let Some(point) = open.pop() {
            if leaders[point] == usize::MAX {
                leaders[point] = least;
                open.extend(maps.iter().map(|map| map(point)));
            }
        }
    }
    leaders
}

/// As [`leaders`], under permutations.
pub fn orbit_leaders(degree: usize, generators: &[Perm]) -> Vec<usize> {
    leaders(degree, generators.iter().map(|generator| |point| generator.image(point)))
}

/// The same for the pairs of `n` points, where (a, b) has the number `a n + b`.
pub fn orbital_leaders(n: usize, generators: &[Perm]) -> Vec<usize> {
    let lists: Vec<Vec<usize>> =
        generators.iter().map(|g| (0..n).map(|point| g.image(point)).collect()).collect();
    leaders(
        n * n,
        lists.iter().map(|images| move |pair: usize| images[pair / n] * n + images[pair % n]),
    )
}

/// The sets of points that share a leader, each ascending, in the order of their least points.
pub fn cells(leaders: &[usize]) -> Vec<Vec<usize>> {
    let mut cells = vec![Vec::new(); leaders.len()];
    for (point, &leader) in leaders.iter().enumerate() {
        cells[leader].push(point);
    }
    cells.retain(|cell| !cell.is_empty());
    cells.sort_unstable();
    cells
}

/// The finest system of blocks in which `a` and `b` lie together (Atkinson, 1975), as the least
/// point of each point's block. `images` gives the images of a point under the generators.
///
/// Invariant: two points are joined only if every such system joins them. If a pair is joined, so
/// must be its image under each generator.
pub fn block_leaders<I: Iterator<Item = usize>>(
    degree: usize,
    (a, b): (usize, usize),
    images: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut parents: Vec<usize> = (0..degree).collect();
    parents[a.max(b)] = a.min(b);
    let mut joined = vec![(a, b)];
    while let Some((a, b)) = joined.pop() {
        for (a, b) in images(a).zip(images(b)) {
            let (a, b) = (root(&mut parents, a), root(&mut parents, b));
            if a != b {
                parents[a.max(b)] = a.min(b);
                joined.push((a, b));
            }
        }
    }
    (0..degree).map(|point| root(&mut parents, point)).collect()
}

/// For each point, the least one that a row of overlapping `sets` leads to.
pub fn joined(degree: usize, sets: &[Vec<usize>]) -> Vec<usize> {
    let mut parents: Vec<usize> = (0..degree).collect();
    for pair in sets.iter().flat_map(|set| set.windows(2)) {
        let (a, b) = (root(&mut parents, pair[0]), root(&mut parents, pair[1]));
        parents[a.max(b)] = a.min(b);
    }
    (0..degree).map(|point| root(&mut parents, point)).collect()
}

/// Joins each point to its image in a union-find forest whose roots are least.
pub fn join_cycles(parents: &mut [usize], perm: &Perm) {
    for point in 0..perm.degree() {
        let image = perm.image(point);
        if parents[point] != parents[image] {
            let (a, b) = (root(parents, point), root(parents, image));
            parents[a.max(b)] = a.min(b);
        }
    }
}

/// The root of `point` in a union-find forest, halving the path on the way.
fn root(parents: &mut [usize], mut point: usize) -> usize {
    while parents[point] != point {
        parents[point] = parents[parents[point]];
        point = parents[point];
    }
    point
}
