//! Orbits as a label on each point.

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
