//! The shortest way into a subgroup by a group's own generators: one stage of Thistlethwaite's
//! method, for any pair of groups.

use super::aim::RecentTables;
use crate::search::{Family, Flow, Resources, Search, Step, Steps};
use crate::{Control, Error, Group, Perm, Result, Word, limits};

/// The nodes after which a route is given up: about half a minute's worth.
const NODES: f64 = 5e9;

/// A word of the fewest steps that takes `element`, a member of `group`, into `subgroup`. A step is
/// a generator or its inverse, or with `all_powers` any power of one.
pub fn route(
    element: &Perm,
    (group, subgroup): (&Group, &Group),
    all_powers: bool,
    (kept, resources): (&RecentTables, &Resources),
    control: &Control,
) -> Result<Word> {
    group.index(subgroup, control)?;
    let family = |(place, perm): (usize, &Perm)| match i64::try_from(perm.order()) {
        Ok(order) if all_powers && order <= limits::SEARCH_STEPS as i64 => {
            Ok(Family::powers(place, perm, order, |_| 1))
        }
        _ if all_powers => {
            Err(limits::exceeded(limits::SEARCH_STEPS, "moves and their powers in a search"))
        }
        _ => Ok(Family::repeated(place, perm, |_| 1)),
    };
    let mut families: Vec<Family> =
        group.generators().iter().enumerate().map(family).collect::<Result<_>>()?;
    // Of two ways that are as short, that which turns back is what people expect.
    let order = |step: &Step| (step.letters[0].exponent.abs(), step.letters[0].exponent);
    families.iter_mut().for_each(|family| family.steps.sort_by_key(order));
    let degree = group.degree().max(subgroup.degree());
    let steps = Steps::new(degree, families, false, control)?.into();
    let ends = kept.subgroup(subgroup, group.generators().to_vec(), degree, control)?.1.clone();
    let starts = Vec::from_iter(ends.patterns[0].after(element));
    let search = Search {
        graph: kept.graph(&steps, ends, control)?,
        starts,
        free: None,
        passes_ends: false,
    };
    let (mut word, mut allowance) = (Word::default(), NODES);
    for length in 0.. {
        let mut keep = |_, path: &[usize]| {
            word = path.iter().map(|&step| steps.all[step].letters[0]).collect();
            Ok(false)
        };
        match search.of_length((length, 0), &mut allowance, resources, control, &mut keep)? {
            Flow::Open => {}
            Flow::Stopped => break,
            Flow::Exhausted => return Err(Error::internal("no word leads into the subgroup")),
            Flow::TooCostly => {
                return Err(Error::limit(format!(
                    "the route has at least {length} steps, and the limit of a search was reached"
                )));
            }
        }
    }
    Ok(word)
}
