//! From a subgroup to the patterns that show it.
//!
//! Paint each orbit of H in one colour. For ⟨U, D, R2, L2, F2, B2⟩ and most other subgroups that
//! cubers use, no element outside H keeps that pattern, so to reach it is to reach H. If some do,
//! as for the half turns, the points of a few orbits get colours of their own, and the ends are all
//! that H makes of the pattern. If those are too many, the search runs over the cosets themselves.

use std::cmp::Reverse;

use ahash::AHashSet;
use itertools::Itertools;

use super::space::Ends;
use crate::group::points::{cells, orbit_leaders};
use crate::{Control, Group, Pattern, Result};

/// The most patterns that stand for a subgroup.
const PATTERNS: usize = 2000;
/// On more points, or with more orbits to try, finding them takes longer than it saves.
const POINTS: usize = 300;
const ORBITS: usize = 32;

/// The ends that stand for `subgroup` among the elements of `whole`, on `degree` points. An
/// element shows what it makes of the first of them.
pub fn ends(whole: &Group, subgroup: &Group, degree: usize, control: &Control) -> Result<Ends> {
    let forbidden = Vec::new();
    Ok(match if degree <= POINTS { patterns(whole, subgroup, degree, control)? } else { None } {
        Some(patterns) => Ends { patterns, renaming: None, forbidden },
        None => {
            let patterns = vec![(0..degree as u32).collect()];
            Ends { patterns, renaming: Some(subgroup.clone()), forbidden }
        }
    })
}

fn patterns(
    whole: &Group,
    subgroup: &Group,
    degree: usize,
    control: &Control,
) -> Result<Option<Vec<Pattern>>> {
    let leaders = orbit_leaders(degree, subgroup.generators());
    let pattern = |apart: &[Vec<usize>]| {
        let mut colours = leaders.iter().map(|&leader| leader as u32).collect_vec();
        apart.iter().flatten().for_each(|&point| colours[point] = point as u32);
        Pattern::from(colours)
    };
    let will_do = |apart: &[Vec<usize>]| {
        subgroup
            .has_subgroup(&whole.colouring_stabilizer(pattern(apart).colours(), control)?, control)
    };
    if will_do(&[])? {
        return Ok(Some(vec![pattern(&[])]));
    }
    let orbits = cells(&leaders).into_iter().filter(|orbit| orbit.len() > 1);
    let mut apart = orbits.sorted_by_key(|orbit| Reverse(orbit.len())).collect_vec();
    if apart.len() > ORBITS {
        return Ok(None);
    }
    for _ in 0..apart.len() {
        let orbit = apart.remove(0);
        if !will_do(&apart)? {
            apart.push(orbit);
        }
    }
    let (mut patterns, mut next) = (vec![pattern(&apart)], 0);
    let mut seen: AHashSet<_> = patterns.iter().cloned().collect();
    while next < patterns.len() && patterns.len() <= PATTERNS {
        let images = subgroup.generators().iter().filter_map(|g| patterns[next].after(g));
        patterns.extend(images.filter(|image| seen.insert(image.clone())).collect_vec());
        next += 1;
    }
    Ok((patterns.len() <= PATTERNS).then_some(patterns))
}
