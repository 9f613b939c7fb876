//! Leaps: several steps taken as one.
//!
//! Where a state has only two or three children, most of a walk's time would go into making the
//! states on the way. So far from the ends, where no table can turn it back, a walk takes all the
//! canonical sequences of some length at once, each as one permutation.

use ahash::AHashMap;
use itertools::Itertools;

use super::canonical::{Automaton, Bundle, Edge, LANES};

/// A leap is the shortest that leads to so many states on average, if single steps lead to fewer
/// than a third as many.
const WIDE: usize = 16;
const LONGEST: usize = 10;
/// An automaton with more states would need too many.
const STATES: usize = 24;

#[derive(Debug, Default)]
pub struct Leaps {
    /// The steps in one; 0 if there are no leaps.
    pub length: usize,
    /// For each state, its leaps, followed by the sequences on their way, which lead nowhere.
    edges: Vec<Vec<Edge>>,
    /// For each state, the number of the former.
    whole: Vec<usize>,
    /// The steps of each. They are numbered after the single steps.
    pub words: Vec<Vec<usize>>,
}

impl Leaps {
    /// Adds their bundles to an `automaton` of so many `steps`.
    pub fn new(automaton: &mut Automaton, steps: usize) -> Self {
        let states = automaton.edges.len();
        if states > STATES || automaton.bundles.iter().any(|bundle| bundle.cost != 1) {
            return Self::default();
        }
        // For each length and each state, the sequences and the states after them.
        let mut levels =
            vec![(0..states as u16).map(|state| vec![(Vec::new(), state)]).collect_vec()];
        let width = |level: &[Vec<_>]| {
            automaton.after.iter().map(|&s| level[usize::from(s)].len()).sum::<usize>()
        };
        while levels.len() <= LONGEST
            && width(&levels[levels.len() - 1]) < WIDE * automaton.after.len()
        {
            let onward = |(word, state): &(Vec<usize>, u16)| {
                let edges = automaton.edges[usize::from(*state)].iter();
                let steps = edges.flat_map(|edge| {
                    automaton.bundles[usize::from(edge.bundle)]
                        .steps
                        .clone()
                        .map(|s| (s, edge.next))
                });
                steps.map(|(step, next)| ([&word[..], &[step]].concat(), next)).collect_vec()
            };
            levels.push(
                levels[levels.len() - 1]
                    .iter()
                    .map(|all| all.iter().flat_map(onward).collect())
                    .collect(),
            );
            if 3 * width(&levels[1]) >= WIDE * automaton.after.len() {
                return Self::default();
            }
        }
        let mut leaps = Self { length: levels.len() - 1, ..Self::default() };
        let mut numbers = AHashMap::new();
        for state in 0..states {
            let whole = levels[leaps.length][state]
                .iter()
                .cloned()
                .sorted_by_key(|(_, next)| *next)
                .collect_vec();
            let partial = levels[1..leaps.length].iter().flat_map(|level| &level[state]);
            let partial = partial.map(|(word, _)| (word.clone(), states as u16)).collect_vec();
            let [whole, partial] = [whole, partial].map(|all| {
                let mut edge = |lanes: &[(Vec<usize>, u16)]| {
                    let words = lanes.iter().map(|(word, _)| word.clone()).collect_vec();
                    let bundle = *numbers.entry(words).or_insert_with_key(|words| {
                        let first = steps + leaps.words.len();
                        leaps.words.extend_from_slice(words);
                        automaton
                            .bundles
                            .push(Bundle { steps: first..first + words.len(), cost: leaps.length });
                        automaton.bundles.len() as u16 - 1
                    });
                    Edge { bundle, next: lanes[0].1 }
                };
                all.chunk_by(|a, b| a.1 == b.1)
                    .flat_map(|run| run.chunks(LANES))
                    .map(&mut edge)
                    .collect_vec()
            });
            leaps.whole.push(whole.len());
            leaps.edges.push([whole, partial].concat());
        }
        automaton.edges.push(Vec::new());
        leaps
    }

    /// The leaps from a `state` that has so far to go before a table can prune, if it is to leap.
    /// A walk that `visits_all` states gets those on the way too.
    #[inline(always)]
    pub fn from(&self, state: usize, free_run: usize, visits_all: bool) -> Option<&[Edge]> {
        let edges = self
            .edges
            .get(state)
            .filter(|_| free_run > 0 && free_run.is_multiple_of(self.length))?;
        Some(if visits_all { edges } else { &edges[..self.whole[state]] })
    }
}
