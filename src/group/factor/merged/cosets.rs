//! A short element in every coset of a stage, by Dijkstra's algorithm.

use super::elements::{Draft, Element, Elements, Speller, cancelled, step_set};
use super::plan::{MOST_BASES, Span};
use super::stage::{BYTE_RANGE, CosetIndex, Stage, coset_hash, spread};
use crate::{Control, Result};

/// The best way yet into a coset.
#[derive(Clone, Copy)]
enum Way {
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
struct Frontier {
    index: CosetIndex,
    lengths: Vec<u32>,
    ways: Vec<Way>,
    /// The cosets to be written out, by length.
    queue: Vec<Vec<u32>>,
    /// No earlier list of the queue has any.
    least: usize,
}

impl Frontier {
    #[inline]
    fn offer(&mut self, hash: u64, length: usize, way: Way) {
        let coset = match self.index.find(hash) {
            Ok(coset) if self.lengths[coset] as usize <= length => return,
            Ok(coset) => coset,
            Err(slot) => {
                self.index.set(slot, hash, self.ways.len());
                self.ways.push(way);
                self.lengths.push(0);
                self.ways.len() - 1
            }
        };
        (self.lengths[coset], self.ways[coset]) = (length as u32, way);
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
pub struct Short<'a> {
    pub list: &'a Elements,
    /// All their places, shortest first.
    pub all: &'a [usize],
    /// Likewise, those that are not known as products of shorter ones.
    pub primes: &'a [usize],
    /// A few whose products reach every coset.
    pub needed: &'a [usize],
}

/// The stage for `span`, with up to `multipliers` of the short elements as its multipliers.
pub fn stage(
    span: &Span,
    short: &Short,
    multipliers: usize,
    speller: &Speller,
    control: &Control,
) -> Result<Stage> {
    let first = span.points.start;
    let width = short.list.width - first;
    let (written, mut places) = representatives(span, short, speller, control)?;
    places.sort_by_key(|&place| written.length(place));
    let images = |element: Element| {
        let mut images = [0; MOST_BASES];
        for (image, &base) in images.iter_mut().zip(&span.bases) {
            *image = element.perm[usize::from(base)] - first as u8;
        }
        images
    };
    let mut stage = Stage {
        settled: span.points.len(),
        bases: span.bases.iter().map(|&base| base - first as u8).collect(),
        entries: Elements::new(width),
        index: CosetIndex::new(span.cosets),
        bounds: vec![u8::MAX; 2 * span.cosets],
        multipliers: Elements::new(width),
        multiplier_images: Vec::new(),
        multipliers_within: Vec::new(),
        entry_signs: Vec::new(),
        multiplier_signs: Vec::new(),
        surcharges: Vec::new(),
    };
    let mut draft = Draft::default();
    for element in places.iter().map(|&place| written.get(place)) {
        let hash = coset_hash(images(element).into_iter().take(span.bases.len()));
        let entry = stage.entries.push(draft.inverse(element, speller));
        if let Err(slot) = stage.index.find(hash) {
            stage.index.set(slot, hash, entry);
        }
        let place = spread(hash, stage.bounds.len());
        stage.bounds[place] = element.word.len().min(stage.bounds[place].into()) as u8;
    }

    // A multiplier that starts with an element of the subgroup only does the next stage's work.
    let stays = |image: &dyn Fn(usize) -> usize| span.points.clone().all(|p| image(p) == p);
    let steps = speller.alphabet.steps().iter().enumerate();
    let later = steps.filter(|(_, s)| (0..span.points.end).all(|p| s.perm.image(p) == p));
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
    span: &Span,
    short: &Short,
    speller: &Speller,
    control: &Control,
) -> Result<(Elements, Vec<usize>)> {
    let index = CosetIndex::new(span.cosets);
    let mut frontier = Frontier { index, lengths: vec![], ways: vec![], queue: vec![], least: 0 };
    let images = |perm: &[u8]| coset_hash(span.bases.iter().map(|&base| perm[usize::from(base)]));
    for &place in short.all {
        let element = short.list.get(place);
        frontier.offer(images(element.perm), element.word.len(), Way::Short(place as u32));
    }
    let [primes, needed] = [short.primes, short.needed].map(|places| {
        places.iter().map(|&place| (short.list.get(place), place)).collect::<Vec<_>>()
    });
    let extend = |frontier: &mut Frontier,
                  element: Element,
                  place: usize,
                  by: &[(Element, usize)]| {
        for &(prime, by) in by {
            let moved =
                span.bases.iter().map(|&b| prime.perm[usize::from(element.perm[usize::from(b)])]);
            let saved = cancelled(element.ends[1], prime.ends[0]);
            let length = (element.word.len() + prime.word.len()).saturating_sub(saved);
            frontier.offer(coset_hash(moved), length, Way::Product(place as u32, by as u32));
        }
    };

    let mut written = Elements::new(short.list.width);
    let (mut draft, mut spare) = (Draft::default(), Draft::default());
    let least_primes = primes.partition_point(|p| p.0.word.len() == 1).min(12) + 2;
    let (spread_primes, mut rescued) = (2 * span.cosets, 0);
    loop {
        while let Some(coset) = frontier.pop() {
            let element = match frontier.ways[coset] {
                Way::Written(_) => continue,
                Way::Short(place) => short.list.get(place as usize),
                Way::Inverse(place) => draft.inverse(written.get(place as usize), speller),
                Way::Product(a, b) => {
                    draft.product(written.get(a as usize), short.list.get(b as usize), speller)
                }
            };
            let place = written.push(element);
            if place.is_multiple_of(256) {
                control.check()?;
            }
            frontier.ways[coset] = Way::Written(place as u32);
            let length = &mut frontier.lengths[coset];
            *length = (*length).min(element.word.len() as u32);
            let inverse = images(spare.inverse(element, speller).perm);
            frontier.offer(inverse, element.word.len(), Way::Inverse(place as u32));
            // The shortest elements are multiplied by all primes, and later ones by ever fewer.
            let count = least_primes + spread_primes / (place + 1);
            extend(&mut frontier, element, place, &primes[..count.min(primes.len())]);
        }
        if frontier.ways.len() == span.cosets || rescued == written.len() {
            break;
        }
        while frontier.least == frontier.queue.len() && rescued < written.len() {
            control.check()?;
            extend(&mut frontier, written.get(rescued), rescued, &needed);
            rescued += 1;
        }
    }
    let place =
        |way: &Way| if let Way::Written(place) = way { Some(*place as usize) } else { None };
    Ok((written, frontier.ways.iter().filter_map(place).collect()))
}
