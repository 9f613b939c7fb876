//! A short element in every coset of a stage, by Dijkstra's algorithm.

use super::elements::{Element, ElementBuffer, ElementList, Reducer, cancelled, step_set};
use super::plan::{LevelRun, MOST_BASES};
use super::stage::{BYTE_RANGE, CosetIndex, Stage, coset_hash, hash_to_range};
use crate::{Control, Result};

/// The best way yet into a coset.
#[derive(Clone, Copy)]
enum Derivation {
    /// A short element, by its place.
    Short(u32),
    /// An element that is written, times a short one.
    Product(u32, u32),
    /// The inverse of an element that is written.
    Inverse(u32),
    /// Written out, at this place.
    Written(u32),
}

/// The cosets reached so far.
struct CosetQueue {
    index: CosetIndex,
    lengths: Vec<u32>,
    derivations: Vec<Derivation>,
    /// The cosets to be written out, by length.
    queue: Vec<Vec<u32>>,
    /// No earlier list of the queue has any.
    least: usize,
}

impl CosetQueue {
    #[inline]
    fn offer(&mut self, hash: u64, length: usize, derivation: Derivation) {
        let coset = match self.index.find(hash) {
            Ok(coset) if self.lengths[coset] as usize <= length => return,
            Ok(coset) => coset,
            Err(slot) => {
                self.index.set(slot, hash, self.derivations.len());
                self.derivations.push(derivation);
                self.lengths.push(0);
                self.derivations.len() - 1
            }
        };
        (self.lengths[coset], self.derivations[coset]) = (length as u32, derivation);
        self.queue.resize(self.queue.len().max(length + 1), Vec::new());
        self.queue[length].push(coset as u32);
        self.least = self.least.min(length);
    }

    fn pop(&mut self) -> Option<usize> {
        loop {
            match self.queue.get_mut(self.least)?.pop() {
                Some(coset) => return Some(coset as usize),
                None => self.least += 1,
            }
        }
    }
}

/// Short elements of a stage's group.
pub struct ShortElements<'a> {
    pub list: &'a ElementList,
    /// All their places, shortest first.
    pub all: &'a [usize],
    /// Likewise, those that are not known as products of shorter ones.
    pub generators: &'a [usize],
    /// A few whose products reach every coset.
    pub spanning: &'a [usize],
}

/// The stage for `run`, with up to `multipliers` of the short elements as its multipliers.
pub fn stage(
    run: &LevelRun,
    short: &ShortElements,
    multipliers: usize,
    reducer: &Reducer,
    control: &Control,
) -> Result<Stage> {
    let first = run.points.start;
    let width = short.list.width - first;
    let (written, mut places) = representatives(run, short, reducer, control)?;
    places.sort_by_key(|&place| written.length(place));
    let images = |element: Element| {
        let mut images = [0; MOST_BASES];
        for (image, &base) in images.iter_mut().zip(&run.bases) {
            *image = element.perm[usize::from(base)] - first as u8;
        }
        images
    };
    let mut stage = Stage {
        settled: run.points.len(),
        bases: run.bases.iter().map(|&base| base - first as u8).collect(),
        entries: ElementList::new(width),
        index: CosetIndex::new(run.cosets),
        bounds: vec![u8::MAX; 2 * run.cosets],
        multipliers: ElementList::new(width),
        multiplier_images: Vec::new(),
        multipliers_within: Vec::new(),
        entry_signs: Vec::new(),
        multiplier_signs: Vec::new(),
        penalties: Vec::new(),
    };
    let mut buffer = ElementBuffer::default();
    for element in places.iter().map(|&place| written.get(place)) {
        let hash = coset_hash(images(element).into_iter().take(run.bases.len()));
        let entry = stage.entries.push(buffer.inverse(element, reducer));
        if let Err(slot) = stage.index.find(hash) {
            stage.index.set(slot, hash, entry);
        }
        let place = hash_to_range(hash, stage.bounds.len());
        stage.bounds[place] = element.word.len().min(stage.bounds[place].into()) as u8;
    }

    // A multiplier that starts with an element of the subgroup only does the next stage's work.
    let stays = |image: &dyn Fn(usize) -> usize| run.points.clone().all(|p| image(p) == p);
    let steps = reducer.alphabet.steps().iter().enumerate();
    let later = steps.filter(|(_, s)| (0..run.points.end).all(|p| s.perm.image(p) == p));
    let later = later.fold(0, |set, (step, _)| set | step_set(step as u8));
    let useful = |e: &Element| {
        e.word.is_empty() || (e.ends[0] & later == 0 && !stays(&|point| e.perm[point].into()))
    };
    for element in short.all.iter().map(|&i| short.list.get(i)).filter(useful).take(multipliers) {
        stage.multipliers_within.resize(element.word.len(), stage.multipliers.len() as u32);
        stage.multipliers.push(element);
        stage.multiplier_images.push(images(element));
    }
    stage.entries.perms.extend([0; BYTE_RANGE]);
    stage.multipliers.perms.extend([0; BYTE_RANGE]);
    Ok(stage)
}

/// A list of elements, and the place in it of one for each coset.
fn representatives(
    run: &LevelRun,
    short: &ShortElements,
    reducer: &Reducer,
    control: &Control,
) -> Result<(ElementList, Vec<usize>)> {
    let index = CosetIndex::new(run.cosets);
    let mut frontier =
        CosetQueue { index, lengths: vec![], derivations: vec![], queue: vec![], least: 0 };
    let images = |perm: &[u8]| coset_hash(run.bases.iter().map(|&base| perm[usize::from(base)]));
    for &place in short.all {
        let element = short.list.get(place);
        frontier.offer(images(element.perm), element.word.len(), Derivation::Short(place as u32));
    }
    let [generators, spanning] = [short.generators, short.spanning].map(|places| {
        places.iter().map(|&place| (short.list.get(place), place)).collect::<Vec<_>>()
    });
    let extend = |frontier: &mut CosetQueue,
                  element: Element,
                  place: usize,
                  by: &[(Element, usize)]| {
        for &(generator, by) in by {
            let moved = run
                .bases
                .iter()
                .map(|&b| generator.perm[usize::from(element.perm[usize::from(b)])]);
            let saved = cancelled(element.ends[1], generator.ends[0]);
            let length = (element.word.len() + generator.word.len()).saturating_sub(saved);
            frontier.offer(coset_hash(moved), length, Derivation::Product(place as u32, by as u32));
        }
    };

    let mut written = ElementList::new(short.list.width);
    let (mut buffer, mut spare) = (ElementBuffer::default(), ElementBuffer::default());
    let least_generators = generators.partition_point(|p| p.0.word.len() == 1).min(12) + 2;
    let (spread_generators, mut rescued) = (2 * run.cosets, 0);
    loop {
        while let Some(coset) = frontier.pop() {
            let element = match frontier.derivations[coset] {
                Derivation::Written(_) => continue,
                Derivation::Short(place) => short.list.get(place as usize),
                Derivation::Inverse(place) => buffer.inverse(written.get(place as usize), reducer),
                Derivation::Product(a, b) => {
                    buffer.product(written.get(a as usize), short.list.get(b as usize), reducer)
                }
            };
            let place = written.push(element);
            if place.is_multiple_of(256) {
                control.check()?;
            }
            frontier.derivations[coset] = Derivation::Written(place as u32);
            let length = &mut frontier.lengths[coset];
            *length = (*length).min(element.word.len() as u32);
            let inverse = images(spare.inverse(element, reducer).perm);
            frontier.offer(inverse, element.word.len(), Derivation::Inverse(place as u32));
            // The shortest elements are multiplied by all generators, and later ones by ever fewer.
            let count = least_generators + spread_generators / (place + 1);
            extend(&mut frontier, element, place, &generators[..count.min(generators.len())]);
        }
        if frontier.derivations.len() == run.cosets || rescued == written.len() {
            break;
        }
        while frontier.least == frontier.queue.len() && rescued < written.len() {
            control.check()?;
            extend(&mut frontier, written.get(rescued), rescued, &spanning);
            rescued += 1;
        }
    }
    let place = |derivation: &Derivation| {
        if let Derivation::Written(place) = derivation { Some(*place as usize) } else { None }
    };
    Ok((written, frontier.derivations.iter().filter_map(place).collect()))
}
