//! The symmetries of one search: those of the steps that also keep its starts and its ends.
//!
//! Such a symmetry takes solutions to solutions. So of the first steps that are each other's
//! images only one is tried, and the solutions of the others are its mirror images.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;

use super::space::Ends;
use super::steps::Steps;
use crate::Pattern;
use crate::group::symmetry::symmetries;

/// With more ends than this, no symmetry is looked for.
const ENDS: usize = 100;

/// A symmetry, by the image of each start and of each step.
#[derive(Clone)]
pub struct Mirror {
    pub starts: Vec<usize>,
    pub steps: Vec<usize>,
}

/// For each first step, the symmetries that take it to each of the steps that it stands for,
/// itself among them. `None` if no step stands for another.
pub fn mirrors(steps: &Steps, starts: &[Pattern], ends: &Ends) -> Option<Vec<Vec<Mirror>>> {
    let is_plain =
        ends.renaming.is_none() && ends.forbidden.is_empty() && ends.patterns.len() <= ENDS;
    let perms = steps.all.iter().map(|step| &step.perm).collect_vec();
    let all = (is_plain && steps.degree <= 256).then(|| symmetries(&perms, steps.degree))?;
    let end_set: AHashSet<_> = ends.patterns.iter().collect();
    let mirrors = all.iter().filter_map(|symmetry| {
        let moved = |pattern: &Pattern| {
            let mut colours = pattern.colours().to_vec();
            (symmetry.points.iter().zip(pattern.colours()))
                .for_each(|(&p, &c)| colours[usize::from(p)] = c);
            colours
        };
        let images = (0..perms.len()).sorted_by_key(|&step| symmetry.origins[step]).collect_vec();
        keeps_families(steps, &images).then_some(())?;
        let starts = ends.patterns.iter().find_map(|end| {
            let names = renaming(&moved(&ends.patterns[0]), end.colours())?;
            let image = |pattern: &Pattern| -> Option<Pattern> {
                moved(pattern).iter().map(|colour| names.get(colour).copied()).collect()
            };
            ends.patterns
                .iter()
                .all(|e| image(e).is_some_and(|e| end_set.contains(&e)))
                .then_some(())?;
            let place =
                |start| image(start).and_then(|image| starts.iter().position(|s| *s == image));
            starts.iter().map(place).collect()
        })?;
        Some(Mirror { starts, steps: images })
    });
    let mirrors = mirrors.collect_vec();
    let mut is_covered = vec![false; perms.len()];
    let of_step = |step: usize| {
        let is_first = !is_covered[step];
        let mut is_new =
            |m: &&Mirror| is_first && !std::mem::replace(&mut is_covered[m.steps[step]], true);
        mirrors.iter().filter(|mirror| is_new(mirror)).cloned().collect_vec()
    };
    Some((0..perms.len()).map(of_step).collect_vec()).filter(|all| all.iter().any(|m| m.len() > 1))
}

/// Whether these images of the steps have the same costs, and merge just as the steps do.
fn keeps_families(steps: &Steps, images: &[usize]) -> bool {
    let kind = |step: usize| (steps.all[step].cost, steps.repeats[steps.family[step]]);
    let are_kin = |a: usize, b: usize| steps.family[a] == steps.family[b];
    (0..images.len()).all(|step| kind(step) == kind(images[step]))
        && (0..images.len())
            .array_combinations()
            .all(|[a, b]| are_kin(a, b) == are_kin(images[a], images[b]))
}

/// The one-to-one renaming of colours that makes `from` into `to`, if there is one.
fn renaming(from: &[u32], to: &[u32]) -> Option<AHashMap<u32, u32>> {
    let mut names = AHashMap::new();
    from.iter().zip(to).all(|(&old, &new)| *names.entry(old).or_insert(new) == new).then_some(())?;
    names.values().all_unique().then_some(names)
}
