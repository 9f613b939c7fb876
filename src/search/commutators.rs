//! Three-cycles as `[A: [B, C]]`: a commutator, between a setup and its undoing.
//!
//! One of B and C is a single turn, or two that commute, and the other is as long as a fixed
//! amount of work allows, or a conjugate of a turn. All such commutators that cycle three pieces go into a table. Then
//! setups are tried, the shortest first, until one carries the wanted cycle to one in the table.

use ahash::AHashMap;
use itertools::Itertools;

use super::canonical::Automaton;
use super::steps::Steps;
use crate::{Control, Perm, Result};

/// The most points in all the commutators that are tried, and in all the sequences of their parts.
const PAIRS: usize = 1 << 28;
const SEQUENCES: usize = 1 << 24;
/// The longest part or setup.
const LONGEST: usize = 12;
/// The most moves that a setup is expected to save by cancelling.
const CANCELLED: usize = 4;

/// `[setup: [first, second]]`, as paths.
#[derive(Clone, Debug)]
pub struct Commutator {
    pub setup: Vec<usize>,
    pub first: Vec<usize>,
    pub second: Vec<usize>,
    /// Written out, with steps merged and cancelled.
    pub path: Vec<usize>,
}

struct Sequence {
    path: Vec<usize>,
    perm: Perm,
    undone: Perm,
    state: u16,
}

/// The canonical sequences, shortest first, of as many lengths as there is room for.
fn sequences(steps: &Steps, most: usize, control: &Control) -> Result<Vec<Sequence>> {
    let automaton = Automaton::new(steps);
    let empty =
        Sequence { path: Vec::new(), perm: Perm::identity(), undone: Perm::identity(), state: 0 };
    let (mut all, mut longest) = (vec![empty], 0..1);
    for _ in 0..LONGEST {
        let onward = |place: usize, all: &[Sequence]| {
            let edges = automaton.edges[usize::from(all[place].state)].iter();
            edges.flat_map(|edge| {
                automaton.bundles[usize::from(edge.bundle)].steps.clone().map(|s| (s, edge.next))
            })
        };
        if all.len() + longest.clone().map(|place| onward(place, &all).count()).sum::<usize>()
            > most
        {
            break;
        }
        for place in longest.clone() {
            control.check()?;
            for (step, state) in onward(place, &all) {
                let perm = &all[place].perm * &steps.all[step].perm;
                let path = [&all[place].path[..], &[step]].concat();
                all.push(Sequence { path, undone: perm.inverse(), perm, state });
            }
        }
        longest = longest.end..all.len();
    }
    Ok(all)
}

/// Commutators that make `cycle`, the shortest first, no two of which are the same steps. Longer
/// ones are looked for as far as the length that is `wanted`.
pub fn making(
    steps: &Steps,
    cycle: &Perm,
    wanted: usize,
    control: &Control,
) -> Result<Vec<Commutator>> {
    let points = steps.degree.max(64);
    let all = sequences(steps, SEQUENCES / points, control)?;
    let is_turn = |one: &&Sequence| match one.path[..] {
        [a, b] => steps.commute(a, b) && steps.all[a].perm.order() == steps.all[b].perm.order(),
        ref path => path.len() == 1,
    };
    let turns = all.iter().filter(is_turn).collect_vec();
    let too_long =
        all.get(PAIRS / points / turns.len().max(1)).map_or(usize::MAX, |one| one.path.len());

    let moved = cycle.support().count();
    let mut table: AHashMap<Perm, Vec<[&Sequence; 2]>> = AHashMap::new();
    let parts = all.iter().take_while(|one| one.path.len() < too_long).collect_vec();
    // Most longer parts that are of use are conjugates of a turn.
    let conjugate = |one: &&Sequence| {
        let (_, setup) =
            one.path.split_last().filter(|(_, setup)| 2 * setup.len() + 1 >= too_long)?;
        let path = [&one.path[..], &steps.inverse(setup)].concat();
        let perm = steps.product(&path);
        Some(Sequence { path, undone: perm.inverse(), perm, state: 0 })
    };
    let conjugates = parts.iter().filter_map(conjugate).collect_vec();
    for long in parts.into_iter().chain(&conjugates) {
        control.check()?;
        for &turn in &turns {
            let perm = &long.perm * &turn.perm * &long.undone * &turn.undone;
            let square = &perm * &perm;
            if !perm.is_identity()
                && (&square * &perm).is_identity()
                && perm.support().count() == moved
            {
                table.entry(perm).or_default().push([long, turn]);
                table.entry(square).or_default().push([turn, long]);
            }
        }
    }

    let (mut found, mut shortest) = (Vec::<Commutator>::new(), usize::MAX);
    for setup in &all {
        control.check()?;
        let written = shortest.max(wanted).saturating_add(CANCELLED);
        if found.first().is_some_and(|first| setup.path.len() > first.setup.len() + 2) {
            break;
        }
        for [first, second] in
            table.get(&(&setup.undone * cycle * &setup.perm)).into_iter().flatten()
        {
            if 2 * (setup.path.len() + first.path.len() + second.path.len()) > written {
                continue;
            }
            let [setup, first, second] = [setup, first, second].map(|part| part.path.clone());
            let undone = [&first, &second, &setup].map(|part| steps.inverse(part)).concat();
            let path = steps.reduced(&[&setup[..], &first, &second, &undone].concat());
            shortest = shortest.min(steps.cost(&path));
            found.push(Commutator { setup, first, second, path });
        }
    }
    // Parts that overlap least are the easiest to understand.
    found.sort_by_cached_key(|one| {
        let (first, second) = (steps.product(&one.first), steps.product(&one.second));
        let overlap = first.support().filter(|&point| second.image(point) != point).count();
        (steps.cost(&one.path), overlap, one.first.len() + one.second.len(), one.setup.len())
    });
    Ok(found.into_iter().unique_by(|one| one.path.clone()).collect())
}
