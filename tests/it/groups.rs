//! Orders and membership.

use std::time::Duration;

use cubesift::group::Proof;
use cubesift::{Control, ErrorKind, Group, Perm, Puzzle};
use itertools::Itertools;
use num_bigint::BigUint;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use serde_json::Value;

use crate::program::{cubesift, data};

fn perm(degree: usize, image: impl Fn(usize) -> usize) -> Perm {
    Perm::from_images((0..degree).map(image)).unwrap()
}

fn order(generators: impl IntoIterator<Item = Perm>) -> BigUint {
    Group::new(generators).order(&Control::new()).unwrap()
}

/// The same group on shuffled points, by other generators.
fn disguised(generators: &[Perm], degree: usize) -> Vec<Perm> {
    let mut rng = ChaCha8Rng::seed_from_u64(degree as u64);
    let mut images = (0..degree).collect_vec();
    images.shuffle(&mut rng);
    let renaming = Perm::from_images(images).unwrap();
    let mut generators = generators.iter().map(|g| g.conjugate(&renaming)).collect_vec();
    for _ in 0..3 {
        generators.shuffle(&mut rng);
        for next in 1..generators.len() {
            generators[next] = &generators[next] * &generators[next - 1];
        }
    }
    generators
}

/// Each group of `tests/data/groups`, with its name and order.
fn samples() -> Vec<(String, Group, BigUint)> {
    let table = std::fs::read_to_string(data("groups/orders.tsv")).unwrap();
    let sample = |line: &str| {
        let row = line.split('\t').collect_vec();
        let puzzle = Puzzle::load(&data(&format!("groups/{}.txt", row[0])), false).unwrap();
        (row[0].to_owned(), puzzle.group().clone(), row[3].parse().unwrap())
    };
    table.lines().map(sample).collect()
}

#[test]
fn orders_and_members_agree_with_gap() {
    let control = Control::new();
    let oracle = std::fs::read_to_string(data("oracle.jsonl")).unwrap();
    assert_eq!(oracle.lines().count(), 400);
    for line in oracle.lines() {
        let row: Value = serde_json::from_str(line).unwrap();
        let perms = |field: &str| -> Vec<Perm> {
            row[field]
                .as_array()
                .unwrap()
                .iter()
                .map(|p| p.as_str().unwrap().parse().unwrap())
                .collect()
        };
        let (group, name) = (Group::new(perms("generators")), &row["name"]);
        assert_eq!(group.order(&control).unwrap().to_string(), row["order"], "{name}");
        assert!(perms("members").iter().all(|p| group.contains(p, &control).unwrap()), "{name}");
        assert!(
            !perms("non_members").iter().any(|p| group.contains(p, &control).unwrap()),
            "{name}"
        );
        // Copies side by side are the same group, and large enough for the methods of large groups.
        let n = group.degree().max(1);
        let copies = 260usize.div_ceil(n);
        let wide =
            group.generators().iter().map(|g| perm(copies * n, |p| p - p % n + g.image(p % n)));
        assert_eq!(
            order(disguised(&wide.collect_vec(), copies * n)).to_string(),
            row["order"],
            "{name}"
        );
    }
}

#[test]
fn the_sample_groups_are_proven() {
    for (name, group, expected) in samples() {
        assert_eq!(group.order(&Control::new()).unwrap(), expected, "{name}");
    }
}

#[test]
fn other_numbers_and_generators_change_neither_order_nor_proof() {
    for (name, group, expected) in samples() {
        let chain = |group: &Group| group.chain(&Control::new()).unwrap().summary();
        let other = chain(&Group::new(disguised(group.generators(), group.degree())));
        assert_eq!(other.value, expected, "{name}");
        if group.degree() < 1000 {
            assert_eq!(other.proof, chain(&group).proof, "{name}");
        }
    }
}

#[test]
fn long_cycles_need_little_memory() {
    let n = 100_000;
    let (rotation, reflection) = (perm(n, |p| (p + 1) % n), perm(n, |p| n - 1 - p));
    let cyclic = Group::new([rotation.clone()]);
    let control = Control::new();
    assert_eq!(cyclic.order(&control).unwrap(), n.into());
    assert!(cyclic.contains(&rotation.pow(54_321), &control).unwrap());
    assert!(!cyclic.contains(&reflection, &control).unwrap());
    assert_eq!(order([rotation, reflection]), (2 * n).into());
}

#[test]
fn a_large_alternating_group_knows_its_members() {
    let n = 20_001;
    let group = Group::new([perm(n, |p| (p + 1) % n), "(1,2,3)".parse().unwrap()]);
    let chain = group.chain(&Control::new()).unwrap();
    assert_eq!(chain.orbit_lengths(), (3..=n).rev().collect_vec());
    let member = chain.random(&mut ChaCha8Rng::seed_from_u64(0));
    assert!(member.sign() == 1 && chain.contains(&member));
    assert!(!chain.contains(&(member * &"(5,777)".parse().unwrap())));
}

#[test]
fn wreath_products_of_imprimitive_groups_meet_the_bound() {
    let (blocks, twist) = (perm(200, |p| (p + 4) % 200), perm(4, |p| (p + 1) % 4));
    let group = Group::new(disguised(&[blocks, perm(8, |p| p ^ 4), twist], 200));
    let order = group.chain(&Control::new()).unwrap().summary();
    assert_eq!(order.value, (1..=50u32).map(|k| 4 * k).product());
    assert_eq!(order.proof, Some(Proof::UpperBound));
}

#[test]
fn a_regular_group_is_proven_without_its_schreier_generators() {
    let elements = (0..8).permutations(8).collect_vec();
    let regular = |g: Perm| {
        let moved = |p: usize| elements[p].iter().map(|&x| g.image(x)).collect_vec();
        perm(elements.len(), |p| elements.binary_search(&moved(p)).unwrap())
    };
    assert_eq!(
        order([perm(8, |p| (p + 1) % 8), perm(2, |p| 1 - p)].map(regular)),
        40_320u32.into()
    );
}

#[test]
fn a_small_group_may_have_large_points() {
    let generators =
        ["(1,999998)", "(1,999998,500000,1000000,7)"].map(|text| text.parse().unwrap());
    assert_eq!(order(generators), 120u8.into());
}

#[test]
fn work_stops_when_cancelled_and_can_be_taken_up_again() {
    let (group, control) =
        (Group::new(Puzzle::rubik().group().generators().to_vec()), Control::new());
    control.cancel();
    assert_eq!(group.order(&control).unwrap_err().kind(), ErrorKind::Interrupted);
    control.reset();
    let order = group.order_within(Duration::from_secs(60), &control).unwrap();
    assert_eq!((order.proof, order.error_exponent()), (Some(Proof::UpperBound), None));
}

#[test]
fn the_command_prints_the_order() {
    assert_eq!(cubesift(&["order"]).out, "43,252,003,274,489,856,000\n");
    assert_eq!(cubesift(&["order", "pocket"]).out, "3,674,160\n");
    let object = cubesift(&["order", "--json"]).object();
    assert_eq!(object["order"], "43252003274489856000");
    assert_eq!((&object["degree"], &object["proven"]), (&54.into(), &true.into()));
    assert!(object["seconds"].is_f64());
}

#[test]
fn an_order_without_a_proof_says_so() {
    let file = data("groups/psl10-2.txt");
    let hurried = ["order", file.to_str().unwrap(), "--time", "0", "--json", "--prove"];
    let (text, guessed, proven) =
        (cubesift(&hurried[..4]), cubesift(&hurried[..5]), cubesift(&hurried));
    assert!(text.out.contains("not proven") && text.err.contains("2^-64"), "{text:?}");
    let (guessed, proven) = (guessed.object(), proven.object());
    assert_eq!((&guessed["proven"], &proven["proven"]), (&false.into(), &true.into()));
    assert!(guessed["error_bound"].as_f64().unwrap() < 1e-19);
    assert_eq!(guessed["order"], proven["order"]);
}

#[test]
fn the_explanation_multiplies_out() {
    let text = cubesift(&["order", "pocket", "--explain"]).out;
    assert!(text.contains("21 × 18 × 15 × 12 × 9 × 6 = 3,674,160"), "{text}");
    let object = cubesift(&["order", "--explain", "--json"]).object();
    let sizes =
        object["chain"].as_array().unwrap().iter().map(|l| l["orbit_size"].as_u64().unwrap());
    assert_eq!(sizes.product::<BigUint>().to_string(), object["order"]);
}
