//! From a group's action on itself to a faithful one on fewer points.
//!
//! The action on the cosets of a subgroup is faithful if the subgroup holds no normal one. Such a
//! subgroup is grown greedily, from the generators and then from other elements.

use itertools::Itertools;

use crate::group::points::leaders;
use crate::{Control, Perm, Result};

/// The elements that are tried: as many near the identity as spread over the group.
const TRIES: usize = 40;

/// The generators as permutations, given where each takes each element. The identity is 0.
pub fn faithful_action(table: &[Vec<u32>], control: &Control) -> Result<Vec<Perm>> {
    let order = table.first().map_or(1, Vec::len);
    // The steps of a walk from the identity: an element, a generator and their product.
    let (mut walk, mut seen, mut next) = (vec![(0, 0, 0)], vec![false; order], 0);
    seen[0] = true;
    while let Some(&(_, _, from)) = walk.get(next) {
        for (generator, images) in table.iter().enumerate() {
            if !std::mem::replace(&mut seen[images[from] as usize], true) {
                walk.push((from, generator, images[from] as usize));
            }
        }
        next += 1;
    }
    let left_products = |element: usize| {
        let mut products = vec![element as u32; order];
        walk[1..]
            .iter()
            .for_each(|&(from, by, to)| products[to] = table[by][products[from] as usize]);
        products
    };
    let conjugation = |images: &Vec<u32>| {
        let inverse = images.iter().position(|&product| product == 0).unwrap_or(0);
        left_products(inverse).into_iter().map(|x| images[x as usize]).collect_vec()
    };
    let conjugations = table.iter().map(conjugation).collect_vec();

    let (mut subgroup, mut cosets) = (Vec::new(), (0..order).collect_vec());
    let places = (1..order).take(TRIES).chain((TRIES..order).step_by(order / TRIES + 1));
    for element in places.map(|place| walk[place].2) {
        control.check()?;
        if cosets[element] != 0 {
            subgroup.push(left_products(element));
            let larger = leaders(
                order,
                subgroup.iter().map(|products: &Vec<u32>| |x: usize| products[x] as usize),
            );
            match has_core(&larger, &conjugations) {
                true => drop(subgroup.pop()),
                false => cosets = larger,
            }
        }
    }
    let points = cosets
        .iter()
        .copied()
        .enumerate()
        .filter(|(x, leader)| x == leader)
        .map(|(x, _)| x)
        .collect_vec();
    let point = |element: u32| points.partition_point(|&leader| leader < cosets[element as usize]);
    Ok(table
        .iter()
        .map(|images| Perm::from_fn(points.len(), |p| point(images[points[p]])))
        .collect())
}

/// Whether the coset of 0 holds a whole conjugacy class besides the identity's.
fn has_core(cosets: &[usize], conjugations: &[Vec<u32>]) -> bool {
    let mut inside = cosets.iter().map(|&leader| leader == 0).collect_vec();
    // Conjugation has finite order, so what a stray element reaches strays too.
    let mut strays = inside.iter().positions(|&is_inside| !is_inside).collect_vec();
    while let Some(stray) = strays.pop() {
        let conjugates = conjugations.iter().map(|images| images[stray] as usize);
        strays.extend(conjugates.filter(|&x| std::mem::replace(&mut inside[x], false)));
    }
    inside[1..].contains(&true)
}
