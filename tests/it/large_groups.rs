//! Backtrack, lifting and formulas, against GAP's answers, brute force and published counts.

use std::collections::BTreeSet;

use cubesift::{BigUint, Control, Group, Perm, Puzzle, Result};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::program::data;
use crate::structure::{perms, rows, size};

#[test]
fn lifted_answers_agree_with_gap() -> Result<()> {
    let control = &Control::new();
    for row in rows("lifting.jsonl") {
        let [g, h, k] =
            ["generators", "subgroup", "other"].map(|field| Group::new(perms(&row[field])));
        let classes = g.classes(control)?;
        assert_eq!(classes.iter().map(|class| &class.size).sum::<BigUint>(), g.order(control)?);
        for class in classes.iter().step_by(classes.len() / 5 + 1) {
            assert_eq!(
                g.index(&g.centralizer(&class.representative, control)?, control)?,
                class.size
            );
        }
        let (series, radical) = (g.chief_series(control)?, g.solvable_radical(control)?);
        assert!(series.iter().all(|normal| g.has_normal_subgroup(normal, control).unwrap()));
        let factors = series.windows(2).map(|pair| pair[0].index(&pair[1], control).unwrap());
        let middle = &series[series.len() / 2];
        assert_eq!(size(&g.natural_map(middle, control)?.kernel(control)?), size(middle));
        let ours = json!({
            "classes": classes.len(),
            "radical": size(&radical),
            "chief_factors": factors.sorted().map(|order| order.to_string()).collect_vec(),
            "normal_subgroups": g.normal_subgroups(control)?.len(),
            "normalizer": size(&g.normalizer(&h, control)?),
            "centralizer": size(&g.centralizer_of_group(&h, control)?),
            "are_conjugate": g.group_conjugator(&h, &k, control)?.is_some(),
            "set_stabilizer": size(&g.set_stabilizer(&[0, 2, 4, 6, 8], control)?),
        });
        for (field, value) in ours.as_object().unwrap() {
            assert_eq!(*value, row[field], "{field} of {}", row["generators"]);
        }
    }
    Ok(())
}

#[test]
fn the_cube_has_its_published_classes_and_orders() -> Result<()> {
    let (cube, control) = (Puzzle::rubik().group(), &Control::new());
    let classes = cube.classes(control)?;
    assert_eq!(classes.len(), 81_120);
    let counts = classes
        .into_iter()
        .map(|class| (class.representative.order(), class.size))
        .into_grouping_map()
        .sum();
    let ours =
        counts.iter().sorted().map(|(order, count)| format!("{order}\t{count}")).collect_vec();
    assert_eq!(
        ours,
        std::fs::read_to_string(data("cube-orders.tsv")).unwrap().lines().skip(1).collect_vec()
    );
    assert_eq!(cube.normal_subgroups(control)?.len(), 13);
    for (order, most) in [(1u32, 0), (5, 4), (11, 26), (1260, 8)] {
        let word = cube.word_of_order(&order.into(), control)?.unwrap();
        assert!(
            word.evaluate(cube.generators()).order() == order.into() && word.length() <= most,
            "{order}: {word:?}"
        );
    }
    Ok(())
}

#[test]
fn searches_and_formulas_agree_with_brute_force() -> Result<()> {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(19), &Control::new());
    let hosts = [
        Group::symmetric(6)?,
        Group::alternating(7)?,
        Group::pgl(2, 7)?,
        Group::symmetric(4)?.wreath_product(&Group::cyclic(2)?)?,
    ];
    let set = |group: Group| -> BTreeSet<Perm> {
        size(&group);
        group.iter(control).unwrap().collect()
    };
    for g in hosts.iter().cycle().take(80) {
        let elements = g.elements(control)?;
        let those = |test: &dyn Fn(&Perm) -> bool| {
            elements.iter().filter(|x| test(x)).cloned().collect::<BTreeSet<_>>()
        };
        let [a, b, c] =
            [(); 3].map(|()| g.random(&mut rng, control).unwrap().pow(rng.random_range(1..4)));
        let mut points = (0..g.degree()).collect_vec();
        points.shuffle(&mut rng);
        let shuffle = Perm::from_images(points.clone())?;

        assert_eq!(set(g.centralizer(&a, control)?), those(&|x| a.conjugate(x) == a));
        let (other, some) = (a.conjugate(&shuffle), &points[..rng.random_range(0..5)]);
        let conjugator = g.conjugator(&a, &other, control)?;
        assert!(
            conjugator.as_ref().is_none_or(|x| a.conjugate(x) == other && elements.contains(x))
        );
        assert_eq!(conjugator.is_some(), !those(&|x| a.conjugate(x) == other).is_empty());
        assert_eq!(
            set(g.stabilizer(some, control)?),
            those(&|x| some.iter().all(|&p| x.image(p) == p))
        );
        assert_eq!(
            set(g.set_stabilizer(some, control)?),
            those(&|x| some.iter().all(|&p| some.contains(&x.image(p))))
        );

        let h = Group::new([b.pow(2), c.pow(3)]).conjugate(&shuffle);
        let k = Group::new([b.pow(2), c.pow(3)]);
        let takes =
            |x: &Perm| h.generators().iter().all(|y| k.contains(&y.conjugate(x), control).unwrap());
        let conjugator = g.group_conjugator(&h, &k, control)?;
        assert_eq!(conjugator.as_ref().map(takes), elements.iter().any(takes).then_some(true));
        for inner in [Group::new([a.clone()]), k.clone()] {
            let keeps = |x: &Perm| inner.has_subgroup(&inner.conjugate(x), control).unwrap();
            assert_eq!(set(g.normalizer(&inner, control)?), those(&keeps));
        }
        assert_eq!(set(g.intersection(&h, control)?), those(&|x| h.contains(x, control).unwrap()));

        let edges: BTreeSet<_> = [&a, &b]
            .map(|x| (0..4).map(|p| BTreeSet::from([p, x.image(p + 1)])))
            .into_iter()
            .flatten()
            .collect();
        let keeps = |x: &Perm| {
            edges.iter().all(|edge| edges.contains(&edge.iter().map(|&p| x.image(p)).collect()))
        };
        let family = edges.iter().map(|edge| edge.iter().copied().collect()).collect_vec();
        assert_eq!(set(g.family_stabilizer(&family, control)?), those(&keeps));
    }
    Ok(())
}

#[test]
fn giants_answer_by_formula() -> Result<()> {
    let control = &Control::new();
    for (group, count) in [
        (Group::symmetric(30)?, 5604),
        (Group::alternating(9)?, 18),
        (Group::alternating(16)?, 123),
    ] {
        let classes = group.classes(control)?;
        assert_eq!(
            (classes.len(), classes.iter().map(|class| &class.size).sum()),
            (count, group.order(control)?)
        );
    }
    for (n, prime, order) in [(12, 2, "512"), (12, 3, "243"), (50, 7, "5764801")] {
        let (group, sylow) =
            (Group::alternating(n)?, Group::alternating(n)?.sylow(prime, control)?);
        assert!(size(&sylow) == order && group.has_subgroup(&sylow, control)?);
    }
    for n in 5..9 {
        for group in [Group::symmetric(n)?, Group::alternating(n)?] {
            let orders = group
                .iter(control)?
                .map(|g| u64::try_from(g.order()).unwrap())
                .unique()
                .collect_vec();
            let exponent = (1u64..).find(|k| orders.iter().all(|order| k % order == 0)).unwrap();
            assert_eq!(group.exponent(control)?, BigUint::from(exponent));
            let mut least = Group::new([]);
            for g in group.iter(control)? {
                if !least.contains(&g, control)? {
                    least = Group::new([least.generators(), &[g]].concat());
                }
            }
            assert_eq!(group.least_generators(control)?, least.generators());
        }
    }
    // The holomorph of C1000 has 1000 φ(1000) elements, and Sym(3) commutes with all beside it.
    let thousand = Group::symmetric(1000)?;
    assert_eq!(size(&thousand.normalizer(&Group::cyclic(1000)?, control)?), "400000");
    assert_eq!(
        thousand.normalizer(&Group::symmetric(3)?, control)?.order(control)?,
        Group::symmetric(997)?.order(control)? * 6u8
    );
    let large = Group::symmetric(20_000)?;
    assert_eq!(large.index(&large.derived(control)?, control)?, 2u8.into());
    assert!(large.normal_closure(&["(1,2,3)".parse()?], control)?.is_simple(control)?);
    Ok(())
}

#[test]
fn layers_of_long_orbits_need_no_table() -> Result<()> {
    // 6000 = 2⁴ · 3 · 5³ has 40 divisors. The dihedral group has three more normal subgroups.
    let (cyclic, control) = (Group::cyclic(6000)?, &Control::new());
    assert_eq!(cyclic.chief_series(control)?.len(), 9);
    assert_eq!(Group::dihedral(6000)?.normal_subgroups(control)?.len(), 43);
    Ok(())
}

#[test]
fn large_quotients_act_on_few_points() -> Result<()> {
    let control = &Control::new();
    let sylow = Group::symmetric(32)?.sylow(2, control)?;
    let wreath = Group::symmetric(5)?.wreath_product(&Group::symmetric(7)?)?;
    let base = wreath.action(&wreath.blocks(control)?)?.kernel(control)?.derived(control)?;
    for (group, normal, most) in
        [(&sylow, &sylow.lower_central_series(control)?[13], 5000), (&wreath, &base, 28)]
    {
        let quotient = group.quotient(normal, control)?;
        assert_eq!(size(&quotient), group.index(normal, control)?.to_string());
        assert!(quotient.degree() <= most, "{}", quotient.degree());
    }
    Ok(())
}

#[test]
fn large_groups_have_their_characters() -> Result<()> {
    let control = &Control::new();
    let degrees = Group::mathieu(23, control)?.character_degrees(control)?;
    assert_eq!(
        degrees,
        [1, 22, 45, 45, 230, 231, 231, 231, 253, 770, 770, 896, 896, 990, 990, 1035, 2024]
    );
    let degrees = Puzzle::pocket().group().character_degrees(control)?;
    assert_eq!(
        (degrees.len(), degrees.iter().map(|degree| degree * degree).sum()),
        (143, 3_674_160)
    );
    Ok(())
}
