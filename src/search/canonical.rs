//! Canonical move order: an automaton that allows one of the sequences that plainly do the same.
//!
//! Its state is the set of families that may not come next. After a step of the family f, that
//! is f itself, and each family that commutes with f and either comes before f or was forbidden
//! already. So `U D` is allowed and `D U` is not, nor is `U D U`. These are the lexicographic
//! normal forms of a trace monoid (Anisimov and Knuth, 1979).

use std::ops::Range;

use ahash::AHashMap;
use itertools::Itertools;

use super::steps::Steps;

/// The steps that are hashed side by side, in one vector.
pub const LANES: usize = 4;
/// Past so many states, new ones remember only the last step. They then allow too much.
const STATES: usize = 4096;

/// Up to [`LANES`] steps of one family and one cost.
#[derive(Clone, Debug)]
pub struct Bundle {
    pub steps: Range<usize>,
    pub cost: usize,
}

/// A bundle that may come next, and the state after it.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub bundle: u16,
    pub next: u16,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct State {
    forbidden: Vec<usize>,
    /// A bundle that may be repeated, though its family is forbidden.
    open: Option<usize>,
}

#[derive(Debug)]
pub struct Automaton {
    pub bundles: Vec<Bundle>,
    /// For each state. The first state allows every step.
    pub edges: Vec<Vec<Edge>>,
    /// For each family, the state that forbids it alone.
    pub without: Vec<u16>,
    /// For each bundle, the state that forbids only what would merge with it.
    pub after: Vec<u16>,
}

impl Automaton {
    pub fn new(steps: &Steps) -> Self {
        let kind = |&step: &usize| {
            let family = steps.family[step];
            (family, steps.all[step].cost, steps.repeats[family].map(|_| step))
        };
        let numbers = (0..steps.all.len()).collect_vec();
        let runs = numbers.chunk_by(|a, b| kind(a) == kind(b)).flat_map(|run| run.chunks(LANES));
        let bundle = |run: &[usize]| Bundle {
            steps: run[0]..run[0] + run.len(),
            cost: steps.all[run[0]].cost,
        };
        let bundles = runs.map(bundle).collect_vec();
        let family = |bundle: usize| steps.family[bundles[bundle].steps.start];
        let only = |bundle: usize| State {
            forbidden: vec![family(bundle)],
            open: steps.repeats[family(bundle)].map(|_| bundle),
        };
        let next = |state: &State, bundle: usize| {
            let is_kept = |&&f: &&usize| f < family(bundle) || state.forbidden.contains(&f);
            let kept = steps.commuting(family(bundle)).iter().filter(is_kept).copied();
            State { forbidden: kept.chain([family(bundle)]).collect(), ..only(bundle) }
        };

        let mut states = Numbering::default();
        states.number(State::default());
        let without = (0..steps.repeats.len())
            .map(|family| states.number(State { forbidden: vec![family], open: None }))
            .collect();
        let after = (0..bundles.len()).map(|bundle| states.number(only(bundle))).collect();
        let mut edges = Vec::new();
        while let Some(state) = states.list.get(edges.len()).cloned() {
            let is_allowed =
                |&b: &usize| state.open == Some(b) || !state.forbidden.contains(&family(b));
            let edge = |bundle: usize| {
                let full = next(&state, bundle);
                let has_room = states.list.len() < STATES || states.numbers.contains_key(&full);
                let next = if has_room { full } else { next(&State::default(), bundle) };
                Edge { bundle: bundle as u16, next: states.number(next) }
            };
            edges.push((0..bundles.len()).filter(is_allowed).map(edge).collect());
        }
        Self { bundles, edges, without, after }
    }
}

#[derive(Default)]
struct Numbering {
    list: Vec<State>,
    numbers: AHashMap<State, u16>,
}

impl Numbering {
    fn number(&mut self, state: State) -> u16 {
        *self.numbers.entry(state).or_insert_with_key(|state| {
            self.list.push(state.clone());
            self.list.len() as u16 - 1
        })
    }
}

/// How many sequences the automaton allows, which tells what a search will cost.
#[derive(Debug, Default)]
pub struct SequenceCounts(Vec<Vec<f64>>);

impl SequenceCounts {
    /// What [`within`](Self::within) has already worked out.
    pub fn known(&self, length: usize) -> Option<&[f64]> {
        self.0.get(length).map(Vec::as_slice)
    }

    /// For each state, the number of sequences from it that cost at most `length`, the empty one
    /// among them.
    pub fn within(&mut self, automaton: &Automaton, length: usize) -> &[f64] {
        while self.0.len() <= length {
            let below = |edge: &Edge| {
                let bundle = &automaton.bundles[usize::from(edge.bundle)];
                let rest = self.0.len().checked_sub(bundle.cost)?;
                Some(bundle.steps.len() as f64 * self.0[rest][usize::from(edge.next)])
            };
            let total = |edges: &Vec<Edge>| 1.0 + edges.iter().filter_map(below).sum::<f64>();
            self.0.push(automaton.edges.iter().map(|edges| total(edges).min(1e200)).collect());
        }
        &self.0[length]
    }
}
