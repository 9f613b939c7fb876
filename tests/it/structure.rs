//! The structure of groups, against GAP's answers and against brute force.

use std::collections::{HashMap, HashSet};

use cubesift::group::Obstacle;
use cubesift::{Control, ErrorKind, Group, Perm, Puzzle};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::program::data;

pub fn rows(file: &str) -> Vec<Value> {
    let text = std::fs::read_to_string(data(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn perms(texts: &Value) -> Vec<Perm> {
    texts.as_array().unwrap().iter().map(|text| text.as_str().unwrap().parse().unwrap()).collect()
}

pub fn group(generators: &[&str]) -> Group {
    Group::new(generators.iter().map(|text| text.parse().unwrap()))
}

fn file(name: &str) -> Group {
    Puzzle::load(&data(&format!("groups/{name}.txt")), false).unwrap().group().clone()
}

/// The order, from a fresh chain, so that an order that an algorithm only claims is not believed.
pub fn size(group: &Group) -> String {
    let order = Group::new(group.generators().to_vec()).order(&Control::new()).unwrap();
    assert_eq!(order, group.order(&Control::new()).unwrap());
    order.to_string()
}

fn factor_names(group: &Group) -> String {
    let factors = group.composition_factors(&Control::new()).unwrap();
    let runs = factors.iter().dedup_with_count();
    runs.map(|(n, factor)| if n > 1 { format!("{factor}^{n}") } else { factor.to_string() })
        .join(" ")
}

#[test]
fn every_field_of_the_oracle_agrees() -> cubesift::Result<()> {
    let control = &Control::new();
    for row in rows("oracle.jsonl") {
        let g = Group::new(perms(&row["generators"]));
        let ours = json!({
            "order": size(&g),
            "orbit_sizes": g.orbits().iter().map(Vec::len).sorted().collect_vec(),
            "transitive": g.is_transitive(),
            "primitive": g.is_primitive(control)?,
            "abelian": g.is_abelian(control)?,
            "solvable": g.is_solvable(control)?,
            "nilpotent": g.is_nilpotent(control)?,
            "derived_order": size(&g.derived(control)?),
            "centre_order": size(&g.centre(control)?),
            "stabilizer_order": size(&g.stabilizer(&g.moved_points()[..1], control)?),
        });
        for (field, value) in ours.as_object().unwrap() {
            assert_eq!(*value, row[field], "{field} of {}", row["name"]);
        }
        if let Some(count) = row.get("class_count") {
            assert_eq!(*count, g.classes(control)?.len(), "classes of {}", row["name"]);
        }
        for (field, member) in [("members", true), ("non_members", false)] {
            for perm in perms(&row[field]) {
                assert_eq!(g.obstacle(&perm, control)?.is_none(), member, "{}", row["name"]);
            }
        }
    }
    Ok(())
}

/// structure.jsonl holds GAP 4.12's answers to these same questions.
#[test]
fn searches_and_series_agree_with_gap() -> cubesift::Result<()> {
    let control = &Control::new();
    let oracle: HashMap<_, _> =
        rows("oracle.jsonl").into_iter().map(|row| (row["name"].to_string(), row)).collect();
    for answers in rows("structure.jsonl") {
        let row = &oracle[&answers["name"].to_string()];
        let g = Group::new(perms(&row["generators"]));
        let (members, x) = (perms(&row["members"]), perms(&row["non_members"]).pop().unwrap());
        let (a, b) = (&members[0], &members[1]);
        let conjugate = |from: &Perm, to: Perm| {
            let found = g.conjugator(from, &to, control).unwrap();
            found
                .inspect(|by| assert!(from.conjugate(by) == to && g.contains(by, control).unwrap()))
                .is_some()
        };
        let moved = Group::new(g.generators().iter().map(|generator| generator.conjugate(&x)));
        let set = g.moved_points().into_iter().step_by(3).collect_vec();
        let centralizers = [a, &b.pow(2), &x].map(|p| size(&g.centralizer(p, control).unwrap()));
        let factors = g.composition_factors(control)?;
        let ours = json!({
            "name": row["name"],
            "centralizers": centralizers,
            "conjugate": [conjugate(a, a.conjugate(&x)), conjugate(b, b.inverse())],
            "intersection": size(&g.intersection(&moved, control)?),
            "closure": size(&g.normal_closure(&[b.pow(2)], control)?),
            "set_stabilizer": size(&g.set_stabilizer(&set, control)?),
            "lower_central": g.lower_central_series(control)?.iter().map(size).collect_vec(),
            "factors": factors.iter().map(|factor| factor.order.to_string()).collect_vec(),
        });
        assert_eq!(ours, answers);
    }
    Ok(())
}

#[test]
fn sylow_subgroups_have_the_full_prime_power() -> cubesift::Result<()> {
    let control = &Control::new();
    let mut groups = rows("oracle.jsonl")
        .iter()
        .step_by(3)
        .map(|row| Group::new(perms(&row["generators"])))
        .collect_vec();
    groups.extend([file("rubik"), file("m24"), Group::symmetric(30)?]);
    for g in groups {
        for prime in [2u32, 3, 5] {
            let sylow = g.sylow(prime as usize, control)?;
            assert_ne!(g.index(&sylow, control)? % prime, 0u8.into());
            let order: num_bigint::BigUint = size(&sylow).parse().unwrap();
            assert_eq!(
                num_bigint::BigUint::from(prime).pow(order.bits() as u32) % order,
                0u8.into()
            );
        }
    }
    Ok(())
}

#[test]
fn small_groups_agree_with_brute_force() -> cubesift::Result<()> {
    let (control, mut rng) = (&Control::new(), ChaCha8Rng::seed_from_u64(4));
    let mut random = || {
        let mut images = (0..7).collect_vec();
        images.shuffle(&mut rng);
        Perm::from_images(images).unwrap().pow(rng.random_range(1..=4))
    };
    for _ in 0..60 {
        let g = Group::new([random(), random()]);
        let steps = g.generators().iter().flat_map(|s| [s.clone(), s.inverse()]).collect_vec();
        let (mut all, mut sphere, mut growth) = (HashSet::new(), vec![Perm::identity()], vec![]);
        while !sphere.is_empty() {
            growth.push(sphere.len() as u64);
            all.extend(sphere.iter().cloned());
            let next = sphere.iter().cartesian_product(&steps).map(|(x, s)| x * s);
            sphere = next.filter(|x| !all.contains(x)).unique().collect();
        }
        assert_eq!(g.growth(control)?, growth);
        assert_eq!(g.growth_within(1000, control)?, growth);
        assert_eq!(g.elements(control)?, all.iter().cloned().sorted().collect_vec());

        let h = Group::new([g.generators()[0].clone()]);
        let (inside, cosets) = (h.elements(control)?, g.cosets(&h, control)?);
        let covered = inside.iter().cartesian_product(&cosets).map(|(x, t)| x * t).collect_vec();
        assert_eq!((covered.len(), covered.into_iter().collect()), (all.len(), all.clone()));

        let normal = g.normal_closure(h.generators(), control)?;
        assert_eq!(size(&g.quotient(&normal, control)?), g.index(&normal, control)?.to_string());
        for class in g.classes(control)? {
            let conjugates = all.iter().map(|x| class.representative.conjugate(x)).unique();
            assert_eq!(class.size, conjugates.count().into());
        }
    }
    Ok(())
}

#[test]
fn the_cube_group_has_its_known_structure() -> cubesift::Result<()> {
    let (cube, control) = (Puzzle::rubik().group(), &Control::new());
    assert_eq!(factor_names(cube), "A12 A8 C3^7 C2^12");
    assert_eq!(size(&cube.centre(control)?), "2");
    let series = cube.derived_series(control)?;
    assert_eq!((series.len(), cube.index(&series[1], control)?), (2, 2u8.into()));
    let pieces = cube.action(&cube.blocks(control)?)?;
    assert_eq!(size(pieces.image()), "9656672256000");
    assert_eq!(size(&pieces.kernel(control)?), "4478976");
    assert_eq!(cube.elements(control).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(cube.growth_within(3, control)?, [1, 12, 114, 1068]);
    let quarter_turns = [
        1, 6, 27, 120, 534, 2256, 8969, 33058, 114149, 360508, 930588, 1350852, 782536, 90280, 276,
    ];
    assert_eq!(file("pocket-urf").growth(control)?, quarter_turns);
    Ok(())
}

#[test]
fn large_groups_are_searched_without_listing() -> cubesift::Result<()> {
    let control = &Control::new();
    let swaps = Group::symmetric(50)?.centralizer(&"(1,2)(3,4)(5,6,7)".parse()?, control)?;
    assert_eq!(swaps.order(control)?, Group::symmetric(43)?.order(control)? * 24u8);

    // Twelve swapped pairs of blocks, against eleven and two blocks flipped: one cycle type.
    let wreath = Group::cyclic(2)?.wreath_product(&Group::symmetric(25)?)?;
    let involution = |swapped: usize| {
        let image = |p: usize| if p < 4 * swapped { p ^ 2 } else { p ^ 1 };
        Perm::from_images((0..48).map(image)).unwrap()
    };
    assert_eq!(wreath.conjugator(&involution(12), &involution(11), control)?, None);

    let rows = Group::symmetric(7)?.wreath_product(&Group::symmetric(7)?)?;
    let transpose = Perm::from_images((0..49).map(|p| p % 7 * 7 + p / 7))?;
    let columns = Group::new(rows.generators().iter().map(|g| g.conjugate(&transpose)));
    assert_eq!(size(&rows.intersection(&columns, control)?), (5040 * 5040).to_string());

    // Two pairings of 50 points that together form rings of 10, 10 and 30.
    let ring = |p: usize| [(0, 10), (10, 10), (20, 30)][(p / 10).min(2)];
    let shift = Perm::from_images((0..50).map(|p| ring(p).0 + (p + 1 - ring(p).0) % ring(p).1))?;
    let paired = Group::new(wreath.generators().iter().map(|g| g.conjugate(&shift)));
    assert_eq!(size(&wreath.intersection(&paired, control)?), (10 * 10 * 2 * 30).to_string());

    assert_eq!(file("m24").classes(control)?.len(), 26);
    assert_eq!(Group::symmetric(12)?.classes(control)?.len(), 77);
    assert_eq!(file("pocket-urf").classes(control)?.len(), 143);
    Ok(())
}

#[test]
fn simple_groups_are_named() -> cubesift::Result<()> {
    let control = &Control::new();
    let m24 = file("m24");
    assert_eq!(factor_names(&m24), "M24");
    assert_eq!(factor_names(&m24.stabilizer(&[0, 1, 2], control)?), "PSL(3,4)");
    assert_eq!(factor_names(&Group::symmetric(8)?), "A8 C2");
    assert_eq!(factor_names(&group(&["(1,2,3,4,5,6,7)", "(2,3)(4,7)"])), "PSL(2,7)");

    // A5 x A5 on the cosets of its diagonal is primitive and perfect, yet not simple.
    let a5 = Group::alternating(5)?;
    let square = a5.direct_product(&a5)?;
    let [a, b, c, d] = square.generators() else { panic!() };
    let action = square.coset_action(&Group::new([a * c, b * d]), control)?;
    assert!(action.image().is_primitive(control)?);
    assert_eq!(factor_names(action.image()), "A5^2");
    Ok(())
}

#[test]
fn a_non_member_breaks_the_simplest_invariant() {
    let obstacle = |g: &Group, perm: &str| {
        g.obstacle(&perm.parse().unwrap(), &Control::new()).unwrap().unwrap()
    };
    let square = group(&["(1,2,3,4)", "(1,3)"]);
    assert!(matches!(obstacle(&square, "(1,5)"), Obstacle::Orbit { point: 0, image: 4, .. }));
    assert!(matches!(obstacle(&square, "(1,2)"), Obstacle::Block { .. }));
    assert!(matches!(obstacle(&group(&["(1,2,3,4,5)"]), "(1,2,3)"), Obstacle::Level { .. }));
    let Obstacle::Sign { parts } = obstacle(&group(&["(1,2)(4,5)", "(1,2,3)"]), "(4,5)") else {
        panic!()
    };
    assert_eq!(parts.len(), 2);
}
