//! Permutations and words against their definitions, and the edges of the standard groups.

use cubesift::group::Letter;
use cubesift::{Control, Group, Perm, Word};
use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

#[test]
fn permutations_of_each_size_agree_with_their_lists_of_images() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for degree in [0, 1, 2, 9, 63, 64, 65, 128, 129, 255, 256, 257, 300] {
        let mut images = (0..degree).collect_vec();
        images.shuffle(&mut rng);
        let perm = Perm::from_images(images.clone()).unwrap();
        let moved = (0..degree).filter(|&point| images[point] != point).collect_vec();
        assert_eq!(perm.support().collect_vec(), moved);
        assert_eq!(perm.degree(), moved.last().map_or(0, |last| last + 1));
        assert_eq!(format!("{perm:?}").parse::<Perm>().unwrap(), perm);
        let inversions = images.iter().array_combinations().filter(|[a, b]| a > b).count();
        assert_eq!(perm.sign(), [1, -1][inversions % 2]);
        let mut power = Perm::default();
        for exponent in 0..6 {
            assert_eq!((perm.pow(exponent), perm.pow(-exponent)), (power.clone(), power.inverse()));
            power *= &perm;
        }
        let order = i64::try_from(perm.order()).unwrap();
        let mut divisors = (2..=300).filter(|divisor| order % divisor == 0);
        assert!(
            perm.pow(order).is_identity() && divisors.all(|d| !perm.pow(order / d).is_identity())
        );
    }
}

#[test]
fn a_list_of_images_must_be_a_rearrangement_within_the_limit() {
    assert!(Perm::from_images([0, 0]).is_err() && Perm::from_images([1, 2]).is_err());
    assert!(Perm::from_images(0..1_000_000).is_ok());
    assert_eq!(Perm::from_images(0..).unwrap_err().kind(), cubesift::ErrorKind::Limit);
}

#[test]
fn words_reduce_and_are_spelt_so_that_they_read_back() {
    let names = ["a", "a3", "b"].map(String::from);
    let letters = [(2, 1), (0, 2), (0, -2), (2, -3), (0, 3), (1, -2), (0, 2), (1, -1), (2, 1)];
    let word = Word::from_iter(letters.map(|(generator, exponent)| Letter { generator, exponent }));
    assert_eq!((word.text(&names).as_str(), word.length()), ("b2' a^3 a3^-2 a2 a3' b", 11));
    assert_eq!(word.inverse().text(&names), "b' a3 a2' a3^2 a^-3 b2");
}

#[test]
fn the_families_have_their_orders_from_the_smallest_on() -> cubesift::Result<()> {
    let order = |group: Group| group.order(&Control::new()).map(|n| usize::try_from(n).unwrap());
    for n in 1..8 {
        let factorial: usize = (1..=n).product();
        assert_eq!(order(Group::symmetric(n)?)?, factorial);
        assert_eq!(order(Group::alternating(n)?)?, factorial.div_ceil(2));
        assert_eq!(order(Group::cyclic(n)?)?, n);
        assert_eq!(Group::dihedral(n).and_then(order).ok(), (n > 2).then_some(2 * n));
        let (two, ring) = (Group::cyclic(2)?, Group::cyclic(n)?);
        assert_eq!(order(two.direct_product(&ring)?)?, 2 * n);
        assert_eq!(order(two.wreath_product(&ring)?)?, n << n);
    }
    Ok(())
}

#[test]
fn an_orbit_holds_its_point_even_past_the_degree() {
    let group = Group::new(["(1,4)(2,3,5)".parse().unwrap()]);
    assert_eq!([0, 4, 5].map(|point| group.orbit(point)), [vec![0, 3], vec![1, 2, 4], vec![5]]);
}

#[test]
fn linear_and_affine_groups_over_two_elements_have_their_factors() {
    let factors = |dimension: usize, is_affine: bool| {
        let size = 1 << dimension;
        let map = |image: &dyn Fn(usize) -> usize| Perm::from_images((0..size).map(image)).unwrap();
        let shift = map(&|vector| 2 * vector % size + 2 * vector / size);
        let shear = map(&|vector| vector ^ (2 * (vector % 2)));
        let translation = is_affine.then(|| map(&|vector| vector ^ 1));
        let group = Group::new([shift, shear].into_iter().chain(translation));
        group.composition_factors(&Control::new()).unwrap().iter().join(" ")
    };
    assert_eq!(factors(5, false), "PSL(5,2)");
    assert_eq!(factors(3, true), "PSL(2,7) C2 C2 C2");
}

#[test]
fn a_product_may_be_large_and_only_a_normal_subgroup_has_a_quotient() -> cubesift::Result<()> {
    let swaps = Group::new(vec!["(1,2)".parse()?; 200]);
    assert_eq!(swaps.direct_product(&swaps)?.generators().len(), 400);
    let (group, control) = (Group::symmetric(3)?, &Control::new());
    assert!(group.quotient(&swaps, control).is_err());
    assert_eq!(group.quotient(&Group::alternating(3)?, control)?.order(control)?, 2u8.into());
    Ok(())
}
