//! The factorizer, on groups that are no cubes as well.

use std::collections::HashMap;
use std::time::Duration;

use cubesift::group::{Effort, Factorizer};
use cubesift::group::{Letter, Word};
use cubesift::tables::Cache;
use cubesift::{Control, ErrorKind, Group, Perm, Puzzle};
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::{random, sample};
use crate::program::data;

const BRIEFLY: Duration = Duration::from_millis(1);

fn quick(group: &Group) -> Factorizer {
    Factorizer::new(group, Effort::Quick)
}

/// A word for `perm`, multiplied out here too.
fn word(factorizer: &Factorizer, perm: &Perm, time: Duration) -> Word {
    let word = factorizer.factor(perm, time, &Control::new()).unwrap().word;
    assert_eq!(word.evaluate(factorizer.group().generators()), *perm);
    word
}

fn mean_length(factorizer: &Factorizer, count: usize) -> f64 {
    let elements = random(factorizer.group(), count);
    let lengths = elements.iter().map(|perm| word(factorizer, perm, Duration::ZERO).length());
    lengths.sum::<u64>() as f64 / count as f64
}

fn perms(texts: &Value) -> Vec<Perm> {
    texts.as_array().unwrap().iter().map(|text| text.as_str().unwrap().parse().unwrap()).collect()
}

/// The distance of every element up to `radius`, by plain breadth-first search.
fn distances(group: &Group, radius: u64) -> HashMap<Perm, u64> {
    let steps: Vec<_> = group.generators().iter().flat_map(|g| [g.clone(), g.inverse()]).collect();
    let (mut known, mut rim) = (HashMap::from([(Perm::identity(), 0)]), vec![Perm::identity()]);
    for distance in 1..=radius {
        rim = rim.iter().flat_map(|perm| steps.iter().map(move |step| perm * step)).collect();
        rim.retain(|perm| {
            !known.contains_key(perm) && known.insert(perm.clone(), distance).is_none()
        });
    }
    known
}

fn check_oracle(stride: usize) {
    for line in std::fs::read_to_string(data("oracle.jsonl")).unwrap().lines().step_by(stride) {
        let row: Value = serde_json::from_str(line).unwrap();
        let factorizer = quick(&Group::new(perms(&row["generators"])));
        for member in perms(&row["members"]) {
            word(&factorizer, &member, Duration::ZERO);
            word(&factorizer, &member, BRIEFLY);
            let sifting = factorizer.sifting(&member, &Control::new()).unwrap();
            assert!(sifting.steps.last().is_none_or(|step| step.residue.is_identity()));
        }
        for other in perms(&row["non_members"]) {
            let error = factorizer.factor(&other, BRIEFLY, &Control::new()).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::NotAMember, "{}", row["name"]);
            assert!(error.message().contains("sifting fails at point"));
        }
    }
}

#[test]
fn members_get_words_and_others_are_refused_as_gap_says() {
    check_oracle(9);
}

#[test]
#[ignore = "takes about a minute"]
fn so_it_is_in_all_groups_of_the_oracle() {
    check_oracle(1);
}

#[test]
fn a_small_group_gets_shortest_words() {
    let group = sample("pocket-urf").group().clone();
    let (factorizer, known) = (quick(&group), distances(&group, 8));
    let mut near: Vec<_> = known.iter().collect();
    near.sort();
    for (perm, &distance) in near.into_iter().step_by(97) {
        assert_eq!(word(&factorizer, perm, Duration::ZERO).length(), distance);
    }
    // The published counts by distance have a mean of 10.666.
    assert!((mean_length(&factorizer, 3000) - 10.666).abs() < 0.08);
}

#[test]
fn short_cube_elements_get_shortest_words() {
    let group = Puzzle::rubik().group();
    let (factorizer, known) = (quick(group), distances(group, 4));
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for length in (0..=8).cycle().take(36) {
        let mut letter = |_| Letter {
            generator: rng.random_range(0..6),
            exponent: 2 * rng.random_range(0..2) - 1,
        };
        let perm = (0..length).map(&mut letter).collect::<Word>().evaluate(group.generators());
        let halves = known.iter().filter_map(|(a, first)| Some(first + known.get(&(a * &perm))?));
        let found = factorizer.factor(&perm, BRIEFLY, &Control::new()).unwrap();
        assert_eq!((Some(found.word.length()), found.shortest), (halves.min(), true));
    }
}

#[test]
fn cube_words_are_short_however_the_points_are_numbered() {
    let mut points: Vec<usize> = (0..200).collect();
    points.shuffle(&mut ChaCha8Rng::seed_from_u64(2));
    let renumbering = Perm::from_images(points).unwrap();
    let generators = Puzzle::rubik().group().generators();
    let renumbered = Group::new(generators.iter().rev().map(|g| g.conjugate(&renumbering)));
    for group in [Puzzle::rubik().group(), &renumbered] {
        let mean = mean_length(&Factorizer::new(group, Effort::Full), 300);
        assert!(mean <= 45.0, "{mean}");
    }
}

#[test]
fn a_parity_is_mended_while_that_is_cheap() {
    let mean = mean_length(&quick(sample("cube4").group()), 200);
    // The last stage mends the edges' parity only by words of over 100 steps.
    assert!(mean < 200.0, "{mean}");
}

#[test]
fn awkward_generators_are_no_obstacle() {
    let cycle = |points: std::ops::Range<usize>| {
        let images = (0..points.end).map(|p| p + usize::from(points.contains(&p)));
        Perm::from_images(images.map(|p| if p == points.end { points.start } else { p })).unwrap()
    };
    let primes = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let ends = primes.iter().scan(0, |end, prime| Some(std::mem::replace(end, *end + prime)..*end));
    let long_order: Perm = ends.map(cycle).collect::<Vec<_>>().iter().product();
    let (swap, turn) = (cycle(0..2), cycle(0..30));
    for generators in [
        vec![],
        vec![Perm::identity()],
        vec![long_order],
        vec![cycle(0..20_000)],
        vec![cycle(99_990..99_999), cycle(99_998..100_000)],
        vec![Perm::identity(), swap.clone(), turn.inverse(), swap, turn],
        sample("wreath-c2-c250").group().generators().to_vec(),
        sample("sylow2-sym256").group().generators().to_vec(),
    ] {
        let factorizer = quick(&Group::new(generators));
        for perm in random(factorizer.group(), 3) {
            word(&factorizer, &perm, BRIEFLY);
        }
    }
}

#[test]
fn a_symmetric_group_too_large_for_a_table_has_words_and_knows_its_members() {
    let (factorizer, control) = (quick(sample("sym1000").group()), Control::new());
    let kind = |perm: &Perm| factorizer.factor(perm, BRIEFLY, &control).unwrap_err().kind();
    assert!(word(&factorizer, &random(factorizer.group(), 1)[0], BRIEFLY).length() < 1_000_000);
    assert_eq!(kind(&"(1,1001)".parse().unwrap()), ErrorKind::NotAMember);
    assert_eq!(word(&factorizer, &factorizer.group().generators()[0], BRIEFLY).length(), 1);
}

#[test]
fn sifting_settles_points_for_good_and_its_levels_multiply_to_the_order() {
    let (group, control) = (Puzzle::rubik().group(), Control::new());
    let element = &random(group, 1)[0];
    let sifting = quick(group).sifting(element, &control).unwrap();
    let (mut residue, mut settled, mut order) = (element.clone(), Vec::new(), 1u128);
    for step in &sifting.steps {
        assert_eq!(residue.image(step.point), step.image);
        residue = &residue * &step.word.evaluate(group.generators());
        settled.extend(&step.settled);
        assert!(residue == step.residue && settled.iter().all(|&p| residue.image(p) == p));
        order *= step.orbit as u128;
    }
    assert_eq!((settled.len(), order), (48, 43_252_003_274_489_856_000));
}

#[test]
fn the_cache_changes_no_word_even_when_it_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let (cache, group) = (Cache::at(folder.path()), super::built_in("rubik-ruf").group().clone());
    let words = |effort| {
        let factorizer = Factorizer::new(&group, effort).with_cache(cache.clone());
        random(&group, 20).iter().map(|p| word(&factorizer, p, Duration::ZERO)).collect::<Vec<_>>()
    };
    assert!(words(Effort::Quick).len() == 20 && cache.list().unwrap().is_empty());
    let built = words(Effort::Full);
    assert_eq!(words(Effort::Full), built);
    assert_eq!(words(Effort::Quick), built);
    let [file] = &cache.list().unwrap()[..] else { panic!("one table is cached") };
    let mut bytes = std::fs::read(&file.path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    std::fs::write(&file.path, bytes).unwrap();
    assert_eq!(words(Effort::Full), built);
}

#[test]
fn an_interrupted_set_up_is_taken_up_again() {
    let (factorizer, control) = (quick(Puzzle::rubik().group()), Control::new());
    let element = &random(factorizer.group(), 1)[0];
    control.cancel();
    let error = factorizer.factor(element, BRIEFLY, &control).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Interrupted);
    word(&factorizer, element, BRIEFLY);
}
