//! Every method against the plain algorithm, and that against a listing of the elements, on groups
//! made to be awkward.

use std::collections::HashSet;

use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::bound::BlockStructure;
use super::giant::Giant;
use super::level::Storage;
use super::levels::Levels;
use super::random::{ProductReplacement, Random};
use super::*;

fn shuffled(degree: usize, rng: &mut Random) -> Perm {
    let mut images = (0..degree).collect_vec();
    images.shuffle(rng);
    Perm::from_images(images).unwrap()
}

/// A random element of the iterated wreath product of `layers`, coarse before fine. A layer is a
/// width, and which group acts there: symmetric, cyclic, or affine.
fn in_wreath(layers: &[(usize, u8)], rng: &mut Random) -> Perm {
    let Some((&(width, kind), finer)) = layers.split_first() else { return Perm::identity() };
    let units = (1..width).filter(|&unit| num_integer::gcd(unit, width) == 1).collect_vec();
    let factor = if kind == 2 { *units.choose(rng).unwrap() } else { 1 };
    let shift = rng.random_range(0..width);
    let top = match kind {
        0 => shuffled(width, rng),
        _ => Perm::from_fn(width, |point| (factor * point + shift) % width),
    };
    let size: usize = finer.iter().map(|layer| layer.0).product();
    // Equal parts in all the blocks give diagonal subgroups, and few parts give small modules.
    let (style, common) = (rng.random_range(0..3), in_wreath(finer, rng));
    let part = |block| match (style, block) {
        (0, _) | (1, 0) => common.clone(),
        (1, _) => Perm::identity(),
        _ => in_wreath(finer, rng),
    };
    let parts = (0..width).map(part).collect_vec();
    Perm::from_fn(width * size, |p| top.image(p / size) * size + parts[p / size].image(p % size))
}

/// The action on ordered pairs of `degree` points.
fn on_pairs(perm: &Perm, degree: usize) -> Perm {
    Perm::from_fn(degree * degree, |p| perm.image(p / degree) * degree + perm.image(p % degree))
}

/// A subdirect product of subgroups of wreath products, some of them tied to each other, on
/// shuffled points and with needless generators.
fn awkward(seed: u64) -> Vec<Perm> {
    let rng = &mut Random::seed_from_u64(seed);
    let count = rng.random_range(1..=4);
    let mut images = vec![Vec::new(); count];
    let mut append = |parts: &[Perm], degree: usize| {
        for (images, part) in images.iter_mut().zip(parts) {
            let start = images.len();
            images.extend((0..degree).map(|point| start + part.image(point)));
        }
    };
    for _ in 0..rng.random_range(1..=3) {
        let layer = |rng: &mut Random| (rng.random_range(2..=6), rng.random_range(0..3));
        let mut layers = (0..rng.random_range(1..=4)).map(|_| layer(rng)).collect_vec();
        while layers.iter().map(|layer| layer.0).product::<usize>() > 36 {
            layers.pop();
        }
        let degree = layers.iter().map(|layer| layer.0).product();
        let power = |rng: &mut Random| *[1, 1, 1, 2, 3, 4].choose(rng).unwrap();
        let parts = (0..count).map(|_| in_wreath(&layers, rng).pow(power(rng))).collect_vec();
        append(&parts, degree);
        let (width, size) = (layers[0].0, degree / layers[0].0);
        let on_blocks = |perm: &Perm| Perm::from_fn(width, |block| perm.image(block * size) / size);
        let other_cover = |perm: &Perm, rng: &mut Random| {
            let (top, flips) = (on_blocks(perm), rng.random::<u8>() as usize);
            Perm::from_fn(2 * width, |p| top.image(p / 2) * 2 + (p + (flips >> (p / 2))) % 2)
        };
        match rng.random_range(0..8) {
            0 => append(&parts, degree),
            1 => append(&parts.iter().map(on_blocks).collect_vec(), width),
            2 => append(&parts.iter().map(|p| other_cover(p, rng)).collect_vec(), 2 * width),
            3 if degree <= 9 => {
                append(&parts.iter().map(|p| on_pairs(p, degree)).collect_vec(), degree * degree)
            }
            4 => append(&parts.iter().map(Perm::inverse).collect_vec(), degree),
            _ => {}
        }
    }
    let renaming = shuffled(images[0].len() + *[0, 0, 5, 200].choose(rng).unwrap(), rng);
    let perms = images.into_iter().map(|images| Perm::from_images(images).unwrap());
    let mut generators = perms.map(|perm| perm.conjugate(&renaming)).collect_vec();
    for _ in 0..*[0, 0, 1, 12].choose(rng).unwrap() {
        generators.push(random::subproduct(&generators, rng));
    }
    generators
}

/// The number of groups to try, which `CUBESIFT_TEST_GROUPS` raises for a longer search.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("CUBESIFT_TEST_GROUPS").map_or(250, |count| count.parse().unwrap())
}

fn plain(generators: &[Perm]) -> Levels {
    let mut levels = Levels::new(&[], Storage::Table).unwrap();
    for generator in generators {
        let rng = &mut random::seeded();
        schreier_sims::extend(&mut levels, generator, rng, &Control::new()).unwrap();
    }
    levels
}

fn elements(generators: &[Perm]) -> HashSet<Perm> {
    let (mut found, mut open) = (HashSet::from([Perm::identity()]), vec![Perm::identity()]);
    while let Some(element) = open.pop() {
        open.extend(
            generators.iter().map(|g| &element * g).filter(|next| found.insert(next.clone())),
        );
    }
    found
}

#[test]
fn the_plain_algorithm_counts_the_elements() {
    let small = seeds().map(awkward).map(|generators| (plain(&generators).order(), generators));
    let small = small.filter(|(order, _)| *order < 3000u32.into()).collect_vec();
    assert!(small.len() > 40);
    for (order, generators) in small {
        assert_eq!(order, elements(&generators).len().into(), "{generators:?}");
    }
}

#[test]
fn no_bound_is_below_the_order_and_many_meet_it() {
    let control = Control::new();
    let mut met = 0;
    for seed in seeds() {
        let generators = awkward(seed);
        let levels = plain(&generators);
        let mut structure =
            BlockStructure::new(&generators, &points::moved(&generators), &control).unwrap();
        let order = |smaller: &[Perm]| Ok(plain(smaller).lengths());
        let mut bounds =
            vec![structure.quick_bound(&order, &control), structure.close_bound(&order, &control)];
        structure.join_layers(&order).unwrap();
        bounds.push(structure.quick_bound(&order, &control));
        for bound in bounds.into_iter().map(Result::unwrap) {
            assert!(bound.value() >= levels.order(), "seed {seed}");
            assert_eq!(bound.is_met(&levels), bound.value() == levels.order());
            met += u64::from(bound.is_met(&levels));
        }
    }
    assert!(met > seeds().end / 4, "{met}");
}

#[test]
fn the_solvable_method_agrees() {
    let mut solved = 0;
    for seed in seeds() {
        let generators = awkward(seed);
        let generators = generators.iter().map(|g| spread(g, seed)).collect_vec();
        if let Some(levels) = solvable::chain(&generators, &[], &Control::new()).unwrap() {
            assert_eq!(levels.order(), plain(&generators).order(), "seed {seed}");
            solved += 1;
        }
    }
    assert!(solved > seeds().end / 4 && solved < seeds().end, "{solved}");
}

/// For odd seeds, the same permutation on points so large that levels are trees.
fn spread(perm: &Perm, seed: u64) -> Perm {
    let shift = 256 * (seed as usize % 2);
    Perm::from_fn(
        shift + perm.degree(),
        |p| if p < shift { p } else { shift + perm.image(p - shift) },
    )
}

#[test]
fn verification_refuses_every_incomplete_chain() {
    let (control, mut refused) = (Control::new(), 0);
    for seed in seeds() {
        let generators = awkward(seed);
        let order = plain(&generators).order();
        if order.bits() > 90 {
            continue;
        }
        let mut levels =
            Levels::new(&[], [Storage::Table, Storage::Tree][seed as usize % 2]).unwrap();
        let rng = &mut random::seeded();
        while !generators.iter().all(|generator| levels.accepts(0, generator)) {
            random_schreier_sims::sift_pool(&mut levels, generators.clone(), rng, &control)
                .unwrap();
        }
        while let Some(witness) = verify::witness(&levels, &control).unwrap() {
            assert!(
                random_schreier_sims::sift_pool(&mut levels, vec![witness], rng, &control).unwrap()
            );
            refused += 1;
        }
        assert_eq!(levels.order(), order, "seed {seed}");
    }
    assert!(refused > seeds().end, "{refused}");
}

/// Checks all that a chain promises, against the plain chain of the same generators.
fn check(chain: &StabChain, generators: &[Perm], rng: &mut Random) {
    let expected = plain(generators);
    assert_eq!(chain.order(), expected.order(), "{generators:?}");
    let (base, degree) = (chain.base(), points::degree(generators) + 2);
    for level in (0..chain.depth()).filter(|level| level % 7 < 2 || level + 3 > chain.depth()) {
        let fixes_earlier =
            |perm: &Perm| base[..level].iter().all(|&point| perm.image(point) == point);
        let orbit = chain.orbit(level);
        for point in 0..degree {
            let element = chain.transversal(level, point);
            assert_eq!(element.is_some(), orbit.contains(&point));
            assert!(element.is_none_or(|t| {
                t.image(base[level]) == point && fixes_earlier(&t) && expected.accepts(0, &t)
            }));
        }
        let strong = chain.strong_generators(level);
        assert!(strong.iter().all(|s| fixes_earlier(s) && expected.accepts(0, s)));
        if level + 12 > chain.depth() {
            assert_eq!(plain(&strong).order(), numbers::product(&chain.orbit_lengths()[level..]));
        }
    }
    for _ in 0..6 {
        let member = chain.random(rng);
        assert!(expected.accepts(0, &member) && chain.contains(&expected.random(rng)));
        let near = member * &Perm::from_cycle(&[0, rng.random_range(1..degree)]);
        let (passed, residue) = chain.sift(&near);
        assert_eq!(residue.is_identity(), expected.accepts(0, &near));
        assert_eq!(chain.contains(&near), residue.is_identity());
        assert!(base[..passed].iter().all(|&point| residue.image(point) == point));
        assert!(expected.accepts(0, &(near.inverse() * &residue)));
    }
}

#[test]
fn every_way_to_make_a_chain_agrees() {
    let control = Control::new();
    for seed in seeds() {
        let rng = &mut Random::seed_from_u64(seed);
        let generators = awkward(seed);
        let base = (0..seed % 4).map(|_| rng.random_range(0..70)).collect_vec();
        let chain = match seed % 3 {
            0 => StabChain::with_order(&generators, &base, &plain(&generators).order(), &control),
            _ => StabChain::new(&generators, &base, &control),
        };
        let chain = chain.unwrap();
        assert!(chain.base().starts_with(&base));
        check(&chain, &generators, rng);
    }
}

#[test]
fn the_chains_of_giants_agree() {
    for seed in 0..12 {
        let rng = &mut Random::seed_from_u64(seed);
        let (degree, renaming) =
            (rng.random_range(40..46), shuffled(50 + seed as usize % 3 * 50, rng));
        let element = |_| shuffled(degree, rng).pow(1 + seed as i64 % 2).conjugate(&renaming);
        let generators = (0..4).map(element).collect_vec();
        let base = (0..seed * seed).map(|_| rng.random_range(0..50)).collect_vec();
        let chain = StabChain::new(&generators, &base, &Control::new()).unwrap();
        assert_eq!(chain.proof, Some(Proof::Jordan));
        assert!(chain.base().starts_with(&base));
        check(&chain, &generators, rng);
    }
}

/// PGL(2, 41) has cycles of prime length 41 on 42 points, just outside Jordan's theorem.
#[test]
fn a_projective_line_is_no_giant() {
    let invert = |x: usize| (0..41).find(|y| x * y % 41 == 1).unwrap_or(41 - x);
    let generators = [
        Perm::from_fn(41, |x| (x + 1) % 41),
        Perm::from_fn(41, |x| x * 6 % 41),
        Perm::from_fn(42, invert),
    ];
    let control = Control::new();
    let mut sampler = ProductReplacement::new(&generators, &control).unwrap();
    let moved = points::moved(&generators);
    assert!(Giant::recognise(&generators, &moved, &[], &mut sampler, &control).unwrap().is_none());
    assert_eq!(
        StabChain::new(&generators, &[], &control).unwrap().order(),
        (42u32 * 41 * 40).into()
    );
}

#[test]
fn random_elements_are_uniform() {
    let generators = ["(1,2,3,4)".parse().unwrap(), "(1,2)".parse().unwrap()];
    let chain = StabChain::new(&generators, &[], &Control::new()).unwrap();
    let rng = &mut random::seeded();
    let counts = (0..24_000).map(|_| chain.random(rng)).counts();
    assert!(counts.len() == 24 && counts.values().all(|count| (850..1150).contains(count)));
}
