//! Subgroups, maps, characters and presentations, against GAP's answers and against brute force.

use std::collections::{BTreeSet, HashMap};

use cubesift::group::{Cyclotomic, Homomorphism, Presentation};
use cubesift::{Control, ErrorKind, Group, Perm, Puzzle, Result};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::structure::{group, perms, rows, size};

type Set = BTreeSet<Perm>;

fn order(group: &Group) -> u64 {
    size(group).parse().unwrap()
}

fn set(group: &Group) -> Set {
    Group::new(group.generators().to_vec()).elements(&Control::new()).unwrap().into_iter().collect()
}

/// Subgroups of some small groups, with their points shuffled.
fn small_groups(count: usize) -> Vec<Group> {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(18), Control::new());
    let [c2, c3, s3, s4] =
        [Group::cyclic(2), Group::cyclic(3), Group::symmetric(3), Group::symmetric(4)]
            .map(Result::unwrap);
    let hosts = [
        Group::symmetric(5),
        c2.wreath_product(&s4),
        c3.wreath_product(&s3),
        s4.direct_product(&s3),
        Group::gl(2, 3),
        Group::gl(2, 5),
        Group::quaternion(16).unwrap().direct_product(&s3),
    ]
    .map(Result::unwrap);
    let draws = hosts.iter().cycle().map(|host| {
        let mut points = (0..host.degree()).collect_vec();
        points.shuffle(&mut rng);
        let count = rng.random_range(1..4);
        let generators = (0..count).map(|_| host.random(&mut rng, &control).unwrap());
        Group::new(generators.collect_vec()).conjugate(&Perm::from_images(points).unwrap())
    });
    draws.filter(|group| order(group) <= 130).take(count).collect()
}

/// Every subgroup, by adding one element at a time.
fn brute_subgroups(group: &Group) -> BTreeSet<Set> {
    let (elements, mut found, mut open) = (set(group), BTreeSet::new(), vec![Vec::new()]);
    while let Some(generators) = open.pop() {
        let members = set(&Group::new(generators.clone()));
        if !found.contains(&members) {
            let others = elements.difference(&members);
            open.extend(others.map(|g| [&generators[..], std::slice::from_ref(g)].concat()));
            found.insert(members);
        }
    }
    found
}

fn conjugate(members: &Set, by: &Perm) -> Set {
    members.iter().map(|x| x.conjugate(by)).collect()
}

#[test]
fn every_field_of_the_algebra_data_agrees_with_gap() -> Result<()> {
    let control = &Control::new();
    for row in rows("algebra.jsonl") {
        let (g, h) = (Group::new(perms(&row["generators"])), Group::new(perms(&row["subgroup"])));
        let small = |n: &cubesift::BigUint| u64::try_from(n).unwrap();
        let ours = json!({
            "order": order(&g),
            "subgroups": g.subgroups(control)?.len(),
            "subgroup_classes": g.subgroup_classes(control)?.len(),
            "maximal_subgroups": g.maximal_subgroups(control)?.len(),
            "normal_orders": g.normal_subgroups(control)?.iter().map(order).collect_vec(),
            "exponent": small(&g.exponent(control)?),
            "abelian_invariants": g.abelian_invariants(control)?,
            "automorphisms": order(&g.automorphism_group(control)?),
            "character_degrees": g.character_degrees(control)?,
            "element_orders": g.element_orders(control)?.iter().map(|(n, count)| [n, count].map(small)).collect_vec(),
            "colourings_3": g.colourings(&3u8.into(), control)?.to_string(),
            "normalizer_order": order(&g.normalizer(&h, control)?),
            "core_order": order(&g.core(&h, control)?),
        });
        for (field, value) in ours.as_object().unwrap() {
            assert_eq!(*value, row[field], "{field} of {}", row["name"]);
        }
    }
    Ok(())
}

#[test]
fn lookalike_groups_are_told_apart_with_a_witness_either_way() -> Result<()> {
    let control = &Control::new();
    for row in rows("isomorphism.jsonl") {
        let [g, h] = ["first", "second"].map(|field| Group::new(perms(&row[field])));
        assert_eq!(g.is_isomorphic(&h, control)?, row["isomorphic"], "{}", row["name"]);
        match g.isomorphism(&h, control)? {
            Some(map) => {
                let checked = Homomorphism::new(&g, map.image().generators().to_vec(), control)?;
                assert_eq!(set(checked.image()), set(&h));
            }
            None => assert!(g.difference(&h, control)?.is_some(), "{}", row["name"]),
        }
    }
    Ok(())
}

#[test]
fn character_tables_are_orthogonal_both_ways() -> Result<()> {
    let control = &Control::new();
    let number = |n: u64| Cyclotomic::from(n as i64);
    for row in rows("algebra.jsonl") {
        let g = Group::new(perms(&row["generators"]));
        let table = g.character_table(control)?;
        let sizes =
            table.classes.iter().map(|class| u64::try_from(&class.size).unwrap()).collect_vec();
        let (count, order) = (sizes.len(), order(&g));
        assert!(table.rows.len() == count && table.rows[0].iter().all(|value| *value == number(1)));
        let sum = |term: &dyn Fn(usize) -> Cyclotomic| {
            (0..count).fold(number(0), |sum, k| &sum + &term(k))
        };
        // Of a large table, each row and column meets only some others.
        for (i, j) in
            (0..count).flat_map(|i| (i..count).step_by(count / 12 + 1).map(move |j| (i, j)))
        {
            let (at, same) = (|i: usize, k: usize| &table.rows[i][k], u64::from(i == j));
            let rows = sum(&|k| &(at(i, k) * &at(j, k).conjugate()) * &number(sizes[k]));
            assert_eq!(rows, number(same * order), "rows of {}", row["name"]);
            let columns = sum(&|k| at(k, i) * &at(k, j).conjugate());
            assert_eq!(columns, number(same * order / sizes[i]), "columns of {}", row["name"]);
        }
    }
    Ok(())
}

#[test]
fn cyclotomic_numbers_compute_as_complex_ones_and_print_as_books_do() {
    let power = |n, k| (0..k).fold(Cyclotomic::from(1), |p, _| &p * &Cyclotomic::root_of_unity(n));
    let sum = |n, ks: &[usize]| ks.iter().fold(Cyclotomic::from(0), |sum, &k| &sum + &power(n, k));
    for (value, text) in [
        (power(3, 2), "ζ3^2"),
        (power(4, 3), "-i"),
        (power(6, 1), "-ζ3^2"),
        (power(15, 14), "ζ15^14"),
        (sum(5, &[1, 4]), "(-1+√5)/2"),
        (sum(7, &[1, 2, 4]), "(-1+i√7)/2"),
        (sum(7, &[1, 6]), "ζ7+ζ7^6"),
        (sum(8, &[1, 7]), "√2"),
        (sum(8, &[5, 7]), "-i√2"),
        (sum(12, &[1, 11]), "√3"),
        (sum(4, &[0, 1, 1]), "1+2i"),
        (sum(9, &[1, 4, 7]), "0"),
    ] {
        assert_eq!(value.to_string(), text);
    }
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..200 {
        let [a, b] = [(); 2]
            .map(|()| sum(rng.random_range(1..25), &[(); 3].map(|()| rng.random_range(0..25))));
        let [(p, q), (r, s), (x, y)] = [&a, &b, &(&a * &b)].map(Cyclotomic::approximate);
        assert!((p * r - q * s - x).hypot(p * s + q * r - y) < 1e-9);
        assert_eq!(&(&a + &b) - &b, a);
    }
}

#[test]
fn subgroups_normalisers_cores_and_complements_agree_with_brute_force() -> Result<()> {
    let control = &Control::new();
    for g in small_groups(60) {
        let (all, elements, subgroups) = (brute_subgroups(&g), set(&g), g.subgroups(control)?);
        assert_eq!(subgroups.iter().map(set).sorted().collect_vec(), Vec::from_iter(all.clone()));
        let keys: BTreeSet<_> =
            subgroups.iter().map(|h| h.least_generators(control).unwrap()).collect();
        assert_eq!(keys.len(), all.len());
        for class in g.subgroup_classes(control)? {
            let (h, members) = (&class.representative, set(&class.representative));
            let other = Group::new(members.iter().rev().cloned());
            assert_eq!(other.least_generators(control)?, h.least_generators(control)?);
            assert!(other.iter(control)?.eq(members.iter().cloned()));
            let keeps = |x: &&Perm| conjugate(&members, x) == members;
            assert_eq!(
                set(&g.normalizer(h, control)?),
                elements.iter().filter(keeps).cloned().collect()
            );
            let conjugates: BTreeSet<Set> =
                elements.iter().map(|x| conjugate(&members, x)).collect();
            assert_eq!(
                g.conjugates(h, control)?.iter().map(set).collect::<BTreeSet<_>>(),
                conjugates
            );
            assert_eq!(class.size, conjugates.len());
            assert_eq!(
                Some(set(&g.core(h, control)?)),
                conjugates.into_iter().reduce(|a, b| &a & &b)
            );
            assert_eq!(
                class.is_maximal,
                all.iter().filter(|k| k.is_superset(&members)).count() == 2
            );
        }
        for normal in g.normal_subgroups(control)? {
            let members = set(&normal);
            let fits =
                |k: &Set| k.len() * members.len() == elements.len() && (k & &members).len() == 1;
            let found = g.complement(&normal, control)?.map(|k| set(&k));
            assert_eq!(found.is_some(), all.iter().any(fits), "{g:?} {normal:?}");
            assert!(found.is_none_or(|k| fits(&k) && all.contains(&k)));
        }
    }
    Ok(())
}

#[test]
fn images_make_a_homomorphism_exactly_if_products_are_kept() -> Result<()> {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(2), &Control::new());
    let mut accepted = 0;
    for (g, points) in small_groups(60).into_iter().cartesian_product([2, 3, 3, 4]) {
        let target = Group::symmetric(points)?;
        let images =
            g.generators().iter().map(|_| target.random(&mut rng, control).unwrap()).collect_vec();
        let (mut table, mut open, mut is_map) =
            (HashMap::new(), vec![(Perm::identity(), Perm::identity())], true);
        while let Some((x, y)) = open.pop() {
            match table.insert(x.clone(), y.clone()) {
                Some(earlier) => is_map &= earlier == y,
                None => {
                    open.extend(g.generators().iter().zip(&images).map(|(a, b)| (&x * a, &y * b)))
                }
            }
        }
        if let Some(word) = g.broken_relation(&images, control)? {
            assert!(
                word.evaluate(g.generators()).is_identity()
                    && !word.evaluate(&images).is_identity()
            );
            assert!(!is_map && Homomorphism::new(&g, images, control).is_err());
            continue;
        }
        assert!(is_map);
        accepted += 1;
        let (map, h) = (Homomorphism::new(&g, images, control)?, group(&["(1,2)"]));
        for (x, y) in &table {
            assert_eq!(map.apply(x, control)?, *y);
            assert_eq!(table[&map.lift(y, control)?.unwrap()], *y);
        }
        let over =
            |h: &Set| table.keys().filter(|x| h.contains(&table[x])).cloned().collect::<Set>();
        assert_eq!(set(&map.preimage(&h, control)?), over(&set(&h)));
        assert_eq!(set(&map.kernel(control)?), over(&Set::from([Perm::identity()])));
    }
    assert!((40..200).contains(&accepted), "{accepted}");
    Ok(())
}

#[test]
fn a_presentation_gives_its_group_back() -> Result<()> {
    let control = &Control::new();
    for g in small_groups(60).into_iter().chain([Group::mathieu(11, control)?, Group::cyclic(1)?]) {
        let presentation = g.presentation(control)?;
        assert!(
            presentation.relators().iter().all(|word| word.evaluate(g.generators()).is_identity())
        );
        let back = presentation.to_string().parse::<Presentation>()?.group(control)?;
        assert_eq!(order(&back), order(&g), "{presentation}");
        assert_eq!(back.describe(control)?.len() > 1, order(&g) > 1);
    }
    Ok(())
}

#[test]
fn presentations_are_read_as_books_write_them() {
    let presented = |text: &str| text.parse::<Presentation>()?.group(&Control::new());
    for (text, expected) in [
        ("a, b | a^2, b^3, (a b)^5", 60),
        ("⟨r, s ∣ r⁴ = s² = 1, srs⁻¹ = r⁻¹⟩", 8),
        ("<x,y : x^4 = e, x^2 = y^2, y^{-1}*x*y = x'>", 8),
        ("a b | a7, b3, a^b = a^2", 21),
        ("a, b | a^2, b^3, (ab)^7, [a,b]^4", 168),
        ("a, b | a^2, b^3, (ab)^7, [a,b]^8", 10752),
        ("a, b | a^b = a^2, b^a = b^2", 1),
        ("a,b,c,d,e | ab=c, bc=d, cd=e, de=a, ea=b", 11),
        ("s1, s2, s3 | s1^2, s2^2, s3^2, (s1 s2)^5, (s2 s3)^3, (s1 s3)^2", 120),
        ("|", 1),
    ] {
        assert_eq!(order(&presented(text).unwrap()), expected, "{text}");
    }
    for (text, message) in [
        ("a, b | a^2", "is infinite"),
        ("a, b | a^2, b^3, (ab)^7", "passed its limit"),
        ("a | a^2, c", "`c` is none of the generators"),
        ("a^2, b^3", "expected a generator's name or `|`"),
        ("a | (a^2", "expected `)`"),
        ("a | a^99999999999999999999", "the limit is"),
    ] {
        let error = presented(text).unwrap_err();
        assert!(error.message().contains(message), "{text}: {}", error.message());
    }
}

#[test]
fn families_have_their_orders_and_names() -> Result<()> {
    let control = &Control::new();
    let (c7, c3) = (Group::cyclic(7)?, Group::cyclic(3)?);
    let doubling = Perm::from_images((0..7).map(|k| 2 * k % 7))?;
    for (g, expected, name) in [
        (Group::cyclic(1), 1, "1"),
        (Group::units(15), 8, "C2 × C4"),
        (Group::units(49), 42, "C42"),
        (Group::units(840), 192, "C2^4 × C12"),
        (Group::quaternion(8), 8, "Q8"),
        (Group::quaternion(12), 12, "Dic3"),
        (Group::dihedral(8), 16, "D8"),
        (Group::gl(2, 3)?.sylow(2, control), 16, "SD16"),
        (Group::gl(1, 9), 8, "C8"),
        (Group::gl(2, 2), 6, "S3"),
        (Group::gl(2, 3), 48, "GL(2,3)"),
        (Group::gl(2, 4), 180, "C3 × A5"),
        (Group::sl(2, 5), 120, "SL(2,5)"),
        (Group::sl(3, 4), 60_480, "C3 . PSL(3,4)"),
        (Group::gl(4, 2), 20_160, "A8"),
        (Group::psl(2, 3), 12, "A4"),
        (Group::psl(2, 9), 360, "A6"),
        (Group::psl(2, 27), 9828, "PSL(2,27)"),
        (Group::psl(4, 3), 6_065_280, "PSL(4,3)"),
        (Group::pgl(2, 5), 120, "S5"),
        (Group::pgl(2, 7), 336, "PGL(2,7)"),
        (Group::mathieu(9, control), 72, "(C3 × C3) ⋊ Q8"),
        (Group::mathieu(10, control), 720, "A6 . C2"),
        (Group::mathieu(11, control), 7920, "M11"),
        (Group::mathieu(12, control), 95_040, "M12"),
        (Group::mathieu(22, control), 443_520, "M22"),
        (Group::mathieu(24, control), 244_823_040, "M24"),
        (c7.semidirect_product(&c3, vec![doubling], control), 21, "C7 ⋊ C3"),
        (c7.semidirect_product(&c3, vec![Perm::identity()], control), 21, "C21"),
        (Group::symmetric(9)?.direct_product(&Group::alternating(5)?), 21_772_800, "A5 × S9"),
    ] {
        let g = g?;
        assert_eq!((order(&g), g.describe(control)?.as_str()), (expected, name));
    }
    assert!(c7.semidirect_product(&c3, vec!["(2,3)".parse()?], control).is_err());
    Ok(())
}

#[test]
fn polya_counts_agree_with_brute_force() -> Result<()> {
    let control = &Control::new();
    for g in [Group::dihedral(8)?, Group::alternating(4)?, Group::psl(2, 5)?] {
        let (n, elements) = (g.degree(), set(&g));
        let least = |c: Vec<usize>| {
            elements.iter().map(|g| (0..n).map(|p| c[g.image(p)]).collect_vec()).min().unwrap()
        };
        let orbits: BTreeSet<_> =
            std::iter::repeat_n(0..3, n).multi_cartesian_product().map(least).collect();
        assert_eq!(g.colourings(&3u8.into(), control)?, orbits.len().into());
        for (amounts, count) in
            orbits.iter().counts_by(|c| [0, 1, 2].map(|k| c.iter().filter(|&&x| x == k).count()))
        {
            assert_eq!(g.colourings_with(&amounts, control)?, count.into());
        }
    }
    Ok(())
}

#[test]
fn large_groups_need_no_list_or_are_refused_at_once() -> Result<()> {
    let control = &Control::new();
    let (s24, cube) = (Group::symmetric(24)?, Puzzle::rubik().group());
    assert_eq!(order(&s24.normalizer(&Group::mathieu(24, control)?, control)?), 244_823_040);
    assert_eq!(order(&s24.normalizer(&Group::cyclic(24)?, control)?), 24 * 8);
    assert_eq!(s24.complement(&Group::alternating(24)?, control)?.map(|k| order(&k)), Some(2));
    assert_eq!(cube.abelian_invariants(control)?, [2]);
    assert_eq!(cube.subgroups(control).unwrap_err().kind(), ErrorKind::Limit);
    let swaps = Group::new((0..12).map(|i| Perm::from_cycles([[2 * i, 2 * i + 1]]).unwrap()));
    assert_eq!(swaps.normal_subgroups(control).unwrap_err().kind(), ErrorKind::Limit);
    Ok(())
}
