//! Simulated annealing of one draft, by inserting relators.
//!
//! ```text
//! energy = length + price × potential + sign price × wrong signs
//! repeat:
//!     slack = −temperature × ln(random)
//!     for each source that is due:
//!         insert its best word at the cursor, if that raises the energy by less than slack
//!     move the cursor one step on
//! ```

use rand::rngs::SmallRng;
use rand::{Rng, RngExt, SeedableRng};

use super::action::{Place, Step};
use super::draft::{Cell, Draft};
use super::potential::{Potential, STRICT_WEIGHT, gain};
use super::skeleton::{Signs, Skeleton};
use super::sources::{Kind, Source};
use super::tables::Tables;

/// The share of the slack that an insertion gets if it lengthens the draft.
const LONGER_SLACK: f32 = 0.7;
/// About the most places of relators that one try looks at.
const TRY_CELLS: usize = 2000;
/// The most steps that a 3-cycle is expected to lose by cancelling.
const LUCK: f32 = 4.0;

/// What the energy is made of at one time, all in steps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Climate {
    pub price: f32,
    pub sign_price: f32,
    pub temperature: f32,
}

#[derive(Clone)]
pub struct Annealer<'a> {
    tables: &'a Tables,
    skeleton: &'a Skeleton,
    /// The stickers that may stay wrong.
    wildcards: usize,
    pub draft: Draft<'a>,
    /// The signs that are wrong.
    signs: Signs,
    /// The shortest solution that the draft has been.
    pub best: Option<Vec<Step>>,
    climate: Climate,
    potential: Potential<'a>,
    sources: Vec<Source>,
    rng: SmallRng,
    /// In units of about a nanosecond.
    work: u64,
    /// The orbit that had the last 3-cycle on demand.
    orbit: usize,
    word: Vec<Step>,
    scratch: Vec<Step>,
}

impl<'a> Annealer<'a> {
    pub fn new(
        (tables, skeleton): (&'a Tables, &'a Skeleton),
        draft: Draft<'a>,
        signs: Signs,
        wildcards: usize,
    ) -> Self {
        let mut annealer = Self {
            tables,
            skeleton,
            wildcards,
            draft,
            signs,
            best: None,
            climate: Climate::default(),
            potential: Potential::new(&tables.action, &skeleton.is_strict),
            sources: Source::all(&tables.shelves),
            rng: SmallRng::seed_from_u64(0),
            work: 0,
            orbit: 0,
            word: Vec::new(),
            scratch: Vec::new(),
        };
        annealer.record();
        annealer
    }

    /// The length, and this `price` for each unit of potential and each wrong sign.
    pub fn energy(&self, price: f32) -> f32 {
        let faults = self.potential.clone().of(&self.draft) + self.signs.count_ones() as f32;
        self.draft.len() as f32 + price * faults
    }

    /// About the places that may stay wrong.
    pub fn spare_places(&self) -> f64 {
        let points = &self.tables.action.points;
        (self.wildcards * points.len()) as f64 / points.iter().map(Vec::len).sum::<usize>() as f64
    }

    /// Anneals for this much `work`.
    pub fn run(&mut self, climate: Climate, work: u64, seed: u64) {
        (self.climate, self.rng, self.work) = (climate, SmallRng::seed_from_u64(seed), 0);
        Source::reshare(&mut self.sources, self.draft.cells.len());
        let mut now = 0.0;
        while self.work < work {
            let bits = self.rng.next_u32();
            self.draft.shuffle(bits);
            let slack = -climate.temperature * self.fraction().ln();
            now += 1.0;
            for number in 0..self.sources.len() {
                if self.sources[number].due <= now {
                    let before = self.work;
                    let energy = match self.sources[number].kind {
                        Kind::Cancelling { shelf, depth } => self.cancelling(shelf, depth, slack),
                        Kind::Homing => self.homing(slack * LONGER_SLACK),
                    };
                    let jitter = self.fraction();
                    self.sources[number].tried(now, (self.work - before) as f32, energy, jitter);
                }
            }
            self.work += 30 + self.draft.advance() as u64 / 2;
        }
        self.sources.iter_mut().for_each(|source| source.due -= now);
    }

    /// A random number between 0 and 1, and neither.
    fn fraction(&mut self) -> f32 {
        ((self.rng.next_u32() >> 9) as f32 + 0.5) / (1 << 23) as f32
    }

    /// Inserts the best relator of a shelf that cancels `depth` of the next steps, if it is within
    /// the `slack`, and gives the change of energy.
    fn cancelling(&mut self, shelf: usize, depth: usize, slack: f32) -> Option<f32> {
        let (action, shelf) = (&self.tables.action, &self.tables.shelves[shelf]);
        let Climate { price, sign_price, .. } = self.climate;
        self.work += 8 + 4 * depth as u64;
        let next = &self.draft.after[self.draft.after.len().checked_sub(depth)?..];
        let (mut entries, most) = (shelf.cancelling(next), 1 + TRY_CELLS / (shelf.size + 1));
        if entries.len() > most {
            entries.start += self.rng.random_range(0..=entries.len() - most);
            entries.end = entries.start + most;
        }
        self.work += (entries.len() * shelf.size) as u64;
        let is_deepest = 2 * depth >= shelf.length();
        let mut best = (if is_deepest { slack } else { slack * LONGER_SLACK }, None);
        let bonus = if self.signs != 0 && shelf.length() == 1 { sign_price } else { 0.0 };
        // A relator that brings no more places home than this cannot pay.
        let cost = shelf.length() as f32 - 2.0 * depth as f32 - bonus - best.0;
        let weight = if self.skeleton.has_signs() { STRICT_WEIGHT } else { 1.0 };
        let least = (cost / (price * weight)).floor() as i32;
        while !entries.is_empty() {
            let (cells, effects) = (&self.draft.cells[..], shelf.effects(entries.clone()));
            let found = match shelf.size {
                0 => Some(0),
                _ if is_deepest && shelf.length() > 2 => Some(0),
                3 => first_gaining::<3>(cells, effects, least),
                4 => first_gaining::<4>(cells, effects, least),
                6 => first_gaining::<6>(cells, effects, least),
                size => effects.chunks_exact(size).position(|effect| gain(cells, effect) > least),
            };
            let Some(entry) = found.and_then(|found| entries.nth(found)) else { break };
            let cancelled = shelf.cancelled(entry, &self.draft.after, depth);
            let tie_break = self.fraction() / 1000.0;
            let mut energy = shelf.length() as f32 - 2.0 * cancelled as f32 + tie_break
                - self.worth(shelf.effects(entry..entry + 1));
            if energy - bonus < best.0 && shelf.size != 3 {
                let change = self.skeleton.signs_of(shelf.word(entry, action));
                if !self.skeleton.can_set(change) {
                    continue;
                }
                let [before, after] = [self.signs, self.signs ^ change].map(Signs::count_ones);
                energy += sign_price * (after as f32 - before as f32);
            }
            if energy < best.0 {
                best = (energy, Some(entry));
            }
        }
        let entry = best.1?;
        self.word.clear();
        self.word.extend(shelf.word(entry, action));
        self.insert(shelf.effects(entry..entry + 1));
        Some(best.0)
    }

    /// Inserts the best 3-cycle that brings some wrong piece home, if it is within the `slack`, and
    /// gives the change of energy.
    fn homing(&mut self, slack: f32) -> Option<f32> {
        let (action, count) = (&self.tables.action, self.draft.wrong.len());
        self.work += 10;
        let mut orbits = (1..=count).map(|n| (self.orbit + n) % count);
        self.orbit = orbits.find(|&orbit| self.draft.wrong[orbit] > 0)?;
        let table = self.tables.three_cycles[self.orbit].as_ref()?;
        let (cells, open) = (&self.draft.cells, &mut self.scratch);
        let places = action.orbits[self.orbit].places.clone().map(|place| place as Place);
        let cell = |place: Place| cells[usize::from(place)];
        open.clear();
        open.extend(places.clone().filter(|&place| cell(place).is_wrong()));
        let (a, price) = (open[self.rng.random_range(0..open.len())], self.climate.price);
        let price = price * self.potential.weight(self.orbit);
        // Two places are exchanged by way of a third that looks like one of them.
        if open.len() == 2 {
            open.extend(places.clone().filter(|&place| !cell(place).is_wrong()));
        }
        let (mut best, mut work) = ((f32::MAX, [0; 3]), places.len());
        for &b in open.iter().filter(|&&b| cell(b).want == cell(a).have && cell(b).is_wrong()) {
            work += 2 * open.len();
            for &c in open.iter().filter(|&&c| c != a && c != b) {
                let gain = gain(cells, &[[a, b], [b, c], [c, a]]);
                if gain > 0 {
                    let energy = table.length([a, b, c]) as f32 - price * gain as f32;
                    work += 6;
                    best = if energy < best.0 { (energy, [a, b, c]) } else { best };
                }
            }
        }
        self.work += work as u64;
        let (_, [a, b, c]) = Some(best).filter(|&(energy, _)| energy < slack + LUCK)?;
        table.spell([a, b, c], action, &mut self.word);
        self.work += 150;
        let effect = [[a, b], [b, c], [c, a]];
        let energy = self.draft.cost(&self.word, &mut self.scratch) as f32 - self.worth(&effect);
        (energy < slack).then(|| self.insert(&effect)).map(|()| energy)
    }

    /// By how many steps `effect` lowers the price of the potential.
    fn worth(&mut self, effect: &[[Place; 2]]) -> f32 {
        self.work += 10 + 2 * effect.len() as u64;
        self.climate.price * self.potential.saved(&self.draft.cells, effect)
    }

    /// Inserts `self.word`, which has this `effect`.
    fn insert(&mut self, effect: &[[Place; 2]]) {
        self.signs ^= self.skeleton.signs_of(self.word.iter().copied());
        self.draft.insert(&self.word, effect, &mut self.scratch);
        self.work += 100;
        self.record();
    }

    fn record(&mut self) {
        let is_shorter = self.best.as_ref().is_none_or(|best| self.draft.len() < best.len());
        if is_shorter && self.draft.is_within(self.wildcards) {
            self.best = Some(self.draft.word());
        }
    }

    /// Makes a solution of the draft, at whatever cost: the signs are set, and then each wrong
    /// place gets its piece by a 3-cycle.
    pub fn complete(&mut self) {
        let (action, skeleton) = (&self.tables.action, self.skeleton);
        for setter in skeleton.setters_of(self.signs) {
            self.word = vec![setter];
            self.insert(action.effect(setter));
        }
        for (orbit, table) in self.tables.three_cycles.iter().enumerate() {
            let Some(table) = table else { continue };
            let places = action.orbits[orbit].places.clone();
            while let Some(cycle @ [a, b, c]) = self.draft.helpful_cycle(places.clone()) {
                table.spell(cycle, action, &mut self.word);
                self.insert(&[[a, b], [b, c], [c, a]]);
            }
        }
    }
}

/// The first of the `effects`, of `N` places each, that gains more than `least`.
fn first_gaining<const N: usize>(
    cells: &[Cell],
    effects: &[[Place; 2]],
    least: i32,
) -> Option<usize> {
    effects.as_chunks::<N>().0.iter().position(|effect| gain(cells, effect) > least)
}
