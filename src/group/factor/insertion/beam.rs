//! A beam search that appends steps, and keeps the states with the lowest `score`.
//!
//! It suits a puzzle with few moves and few colours, such as a wreath, and any state that is near
//! its goal. The best states are all much alike, and would soon be stuck together. So a state pays
//! for each better one that has the two rarest pieces in about the same places: the same niche.

use std::ops::Range;

use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::action::{Place, Step};
use super::draft::Task;
use super::score::{Faults, Scorer, WRONG};

/// Niches beyond so many share their counts.
const NICHES: usize = 1 << 16;

/// A state, as the step that makes it from one of the level before.
#[derive(Clone, Copy, Default)]
struct Node {
    parent: u32,
    step: Step,
    faults: Faults,
    score: u16,
    /// Where the two rarest pieces are.
    marks: [Place; 2],
}

/// How far one search goes.
#[derive(Clone, Copy)]
pub struct Reach {
    pub width: usize,
    pub longest: usize,
    /// It gives up after so many levels that are no nearer to the goal.
    pub patience: usize,
    /// The wrong places that a state pays when the better ones of its niche grow e-fold.
    pub crowding: f32,
}

/// A search between two colourings. Its states hold the low byte of each colour.
pub struct Beam<'a> {
    task: Task<'a>,
    start: Vec<u8>,
    marks: [Place; 2],
    /// Where a state has each place.
    index: Vec<Place>,
    scorer: Scorer,
    /// For each step, the runs of a state that make up the next.
    runs: Vec<Vec<Range<usize>>>,
}

impl<'a> Beam<'a> {
    pub fn new(task: Task<'a>) -> Self {
        let Task { action, colours: [have, _], .. } = task;
        // States list the places along the steps' cycles, so that a step moves few, long runs.
        let cycles = action.cycles.iter().flatten().flat_map(|(_, places)| places);
        let order = cycles.copied().unique().take(have.len()).collect_vec();
        let mut index = vec![0; order.len()];
        order.iter().enumerate().for_each(|(at, &place)| index[usize::from(place)] = at as Place);
        let images = |step| order.iter().map(move |&place| usize::from(action.image(step, place)));
        let runs = |step| {
            let sources = images(action.inverse(step))
                .map(|place| usize::from(index[place]))
                .map(|at| at..at + 1);
            sources.coalesce(|a, b| if a.end == b.start { Ok(a.start..b.end) } else { Err((a, b)) })
        };
        let kind = |place: Place| (action.orbit(place), have[usize::from(place)]);
        let counts = action.places().map(kind).counts();
        let mut rarest = action.places().sorted_by_key(|&place| counts[&kind(place)]);
        Self {
            task,
            start: order.iter().map(|&place| have[usize::from(place)] as u8).collect(),
            marks: rarest.next_array().unwrap_or_default(),
            scorer: Scorer::new(action, task.colours, &index),
            runs: action.steps().map(|step| runs(step).collect()).collect(),
            index,
        }
    }

    pub fn places(&self) -> usize {
        self.start.len()
    }

    /// About the nanoseconds that a state of the beam takes.
    pub fn node_time(&self) -> f64 {
        let runs = self.runs.iter().map(Vec::len).sum::<usize>() / self.runs.len();
        (60 + 6 * runs + 25 * self.runs.len() + self.scorer.reads() + self.start.len() / 4) as f64
    }

    /// The first word that solves the task, and the levels searched. It stops unless it `may_go_on`.
    pub fn search(&self, reach: Reach, may_go_on: impl Fn() -> bool) -> (Option<Vec<Step>>, usize) {
        let (action, degree) = (self.task.action, self.places());
        let mut nodes = vec![Node {
            step: Step::MAX,
            faults: self.scorer.first,
            marks: self.marks,
            ..Node::default()
        }];
        let (mut states, mut next) = (self.start.clone(), Vec::new());
        let (mut children, mut sorted) = (Vec::new(), Vec::new());
        // The hashes of recent states. A newer one overwrites an older.
        let mut seen = vec![0; (16 * reach.width).next_power_of_two()];
        let crowding = |rank| ((rank as f32).ln() * reach.crowding * f32::from(WRONG)) as u16;
        let fines = (1..=reach.width.min(NICHES)).map(crowding).collect_vec();
        // There are about as many niches as the beam has room for.
        let side = (8 * reach.width).min(NICHES).isqrt().min(degree);
        let region = self.index.iter().map(|&at| usize::from(at) * side / degree).collect_vec();
        let mut rivals = vec![0u32; side * side];
        let (mut levels, mut record) = (Vec::<Vec<u32>>::new(), (u16::MAX, 0));
        while levels.len() < reach.longest.min(record.1 + reach.patience) && !nodes.is_empty() {
            children.clear();
            for ((node, state), parent) in nodes.iter().zip(states.chunks(degree)).zip(0..) {
                if parent % 4096 == 0 && !may_go_on() {
                    return (None, levels.len());
                }
                for step in action.steps().filter(|&step| action.inverse(step) != node.step) {
                    let faults = self.scorer.after(state, node.faults, step);
                    let score = self.scorer.score(faults);
                    let marks = node.marks.map(|place| action.image(step, place));
                    children.push(Node { parent, step, faults, score, marks });
                }
            }
            sort_by_score(&children, &mut sorted);
            let near = sorted
                .iter()
                .filter(|child| usize::from(child.faults.wrong) <= self.task.wildcards);
            let mut words = near.take(NICHES).map(|child| self.path(&levels, child));
            if let Some(word) = words.find(|word| self.task.is_solved_by(word)) {
                return (Some(word), levels.len() + 1);
            }
            record = sorted.first().map_or(record, |best| record.min((best.score, levels.len())));
            rivals.fill(0);
            for child in &mut sorted {
                let [a, b] = child.marks.map(|place| region[usize::from(place)]);
                let rank = &mut rivals[a.min(b) * side + a.max(b)];
                let fine = fines[(*rank as usize).min(fines.len() - 1)];
                child.score = child.score.saturating_add(fine);
                *rank += 1;
            }
            sort_by_score(&sorted, &mut children);
            nodes.clear();
            next.clear();
            for child in &children {
                let (start, state) = (next.len(), &states[child.parent as usize * degree..]);
                for run in &self.runs[usize::from(child.step)] {
                    next.extend_from_slice(&state[run.clone()]);
                }
                let (hash, slots) = (xxh3_64(&next[start..]), seen.len());
                let (slot, tag) = (&mut seen[hash as usize & (slots - 1)], (hash >> 32) as u32);
                match std::mem::replace(slot, tag) == tag {
                    true => next.truncate(start),
                    false => nodes.push(*child),
                }
                if nodes.len() == reach.width {
                    break;
                }
            }
            let steps = self.runs.len() as u32;
            levels.push(nodes.iter().map(|n| n.parent * steps + u32::from(n.step)).collect());
            std::mem::swap(&mut states, &mut next);
        }
        (None, levels.len())
    }

    /// The steps that lead to `last`, a child of the last of the `levels`.
    fn path(&self, levels: &[Vec<u32>], last: &Node) -> Vec<Step> {
        let (mut word, mut at, steps) = (vec![last.step], last.parent, self.runs.len() as u32);
        for links in levels.iter().rev() {
            word.push((links[at as usize] % steps) as Step);
            at = links[at as usize] / steps;
        }
        word.reverse();
        word
    }
}

/// A counting sort.
fn sort_by_score(nodes: &[Node], sorted: &mut Vec<Node>) {
    let scores = nodes.iter().map(|node| usize::from(node.score));
    let (least, most) = scores.clone().minmax().into_option().unwrap_or_default();
    let mut starts = vec![0; most - least + 2];
    scores.for_each(|score| starts[score - least + 1] += 1);
    (1..starts.len()).for_each(|n| starts[n] += starts[n - 1]);
    sorted.resize(nodes.len(), Node::default());
    for node in nodes {
        let at = &mut starts[usize::from(node.score) - least];
        sorted[*at] = *node;
        *at += 1;
    }
}
