//! From a mask to the patterns that show it.
//!
//! A mask wants a colour on some places, and leaves the others open. Pieces that no mask can tell
//! apart are painted alike, and then there is usually just one pattern that shows the mask: for
//! the cross, the one with four edges at home and all else grey. If there are too many, some slots
//! are left out. The patterns then only guide the search, and each solution must be tested.

use ahash::AHashMap;
use itertools::Itertools;

use crate::group::pieces::{Orbit, Pieces, look};
use crate::{Control, Pattern, Result, limits};

/// The most points in all the patterns of one goal.
const POINTS: usize = 1 << 21;
/// The most choices that are tried in listing them.
const TRIES: usize = 1 << 21;

/// A start and its ends, painted afresh.
#[derive(Clone, Debug)]
pub struct Painted {
    pub start: Pattern,
    /// Perhaps none. Moves may not be able to reach them.
    pub ends: Vec<Pattern>,
    /// Whether every end shows the goal.
    pub is_exact: bool,
}

/// Whether `seen` will do where `wanted` is asked for.
pub fn agree(seen: u32, wanted: u32) -> bool {
    seen == wanted || seen == Pattern::ANY || wanted == Pattern::ANY
}

/// The patterns of the pieces of `start` that show one of the `masks`, but for at most so many
/// `wildcards`: places with a wrong colour.
pub fn paint(
    pieces: &Pieces,
    start: &Pattern,
    masks: &[Pattern],
    wildcards: usize,
    control: &Control,
) -> Result<Painted> {
    let colours = start.colours();
    let stocks = pieces.orbits.iter().map(|orbit| OrbitPieces::new(orbit, colours)).collect_vec();
    let size: usize = stocks.iter().map(|stock| stock.looks.len() * stock.orbit.slots.len()).sum();
    limits::within(
        size * masks.len(),
        limits::SEARCH_HASHES,
        "entries in the move table of a search",
    )?;
    let mut demands = Vec::new();
    for mask in masks.iter().map(Pattern::colours) {
        let wrong = pieces.fixed().filter(|&point| !agree(colours[point], mask[point])).count();
        let Some(spare) = wildcards.checked_sub(wrong) else { continue };
        let faults = stocks.iter().map(|stock| stock.faults(mask, spare, control));
        let faults: Option<Vec<_>> = faults.collect::<Result<_>>()?;
        demands.extend(faults.map(|faults| Demand { faults, spare }));
    }
    // The slots that allow least are kept longest.
    let slots =
        stocks.iter().enumerate().flat_map(|(o, s)| (0..s.orbit.slots.len()).map(move |n| (o, n)));
    let freedom = |&(orbit, slot): &(usize, usize)| {
        let faults = demands.iter().flat_map(|demand| &demand.faults[orbit][slot]);
        faults.filter(|&&faults| faults == 0).count() * 1000 / stocks[orbit].looks.len()
    };
    let mut slots = slots.sorted_by_cached_key(freedom).collect_vec();
    let mut is_exact = true;
    loop {
        if let Some((start, ends)) = arrangements(&stocks, &demands, colours.len(), control)? {
            return Ok(Painted { start, ends, is_exact });
        }
        for (orbit, slot) in slots.split_off(slots.len() / 2) {
            demands.iter_mut().for_each(|demand| demand.faults[orbit][slot].fill(0));
        }
        is_exact = false;
    }
}

/// What one mask asks.
struct Demand {
    /// For each orbit, slot and look, the wrong colours if the slot shows that.
    faults: Vec<Vec<Vec<usize>>>,
    /// The wrong colours that are allowed.
    spare: usize,
}

/// The pieces of one orbit.
struct OrbitPieces<'a> {
    orbit: &'a Orbit,
    looks: Vec<Vec<u32>>,
    /// For each look, the ones that the twists make of it.
    twisted: Vec<Vec<usize>>,
    /// The look of each slot at the start.
    start: Vec<usize>,
}

impl<'a> OrbitPieces<'a> {
    fn new(orbit: &'a Orbit, colours: &[u32]) -> Self {
        let looks = orbit.looks(colours);
        let number = |look: Vec<u32>| looks.partition_point(|other| *other < look);
        let twist =
            |piece: &Vec<u32>| orbit.twists.iter().map(|t| number(look(t, piece))).collect();
        let twisted = looks.iter().map(twist).collect();
        let start = orbit.slots.iter().map(|slot| number(look(slot, colours))).collect();
        Self { orbit, looks, twisted, start }
    }

    /// For each slot and look, the wrong colours, counted up to `spare + 1`. With none to spare,
    /// a piece is also wrong where it would leave another without a slot. `None` if some must.
    fn faults(
        &self,
        mask: &[u32],
        spare: usize,
        control: &Control,
    ) -> Result<Option<Vec<Vec<usize>>>> {
        let of_slot = |slot: &Vec<usize>| {
            let wrong = |look: &Vec<u32>| {
                slot.iter().zip(look).filter(|&(&p, &c)| !agree(c, mask[p])).count()
            };
            self.looks.iter().map(|look| wrong(look).min(spare + 1)).collect_vec()
        };
        let mut faults = self.orbit.slots.iter().map(of_slot).collect_vec();
        if spare > 0 {
            return Ok(Some(faults));
        }
        let fits =
            |faults: &[usize], piece: usize| self.twisted[piece].iter().any(|&l| faults[l] == 0);
        let fitting =
            |faults: &Vec<usize>| self.start.iter().positions(|&p| fits(faults, p)).collect();
        let Some(usable) = matchable(&faults.iter().map(fitting).collect_vec(), control)? else {
            return Ok(None);
        };
        for (faults, usable) in faults.iter_mut().zip(usable) {
            let mut is_usable = vec![false; self.looks.len()];
            let looks = usable.iter().flat_map(|&piece| &self.twisted[self.start[piece]]);
            looks.for_each(|&look| is_usable[look] = true);
            faults
                .iter_mut()
                .zip(is_usable)
                .for_each(|(faults, is_usable)| *faults |= usize::from(!is_usable));
        }
        Ok(Some(faults))
    }

    /// For each look, the first that no demand tells from it, under any twist.
    fn classes<'d>(&self, faults: impl Iterator<Item = &'d Vec<usize>> + Clone) -> Vec<usize> {
        let mut firsts = AHashMap::new();
        let mut first = |(look, twisted): (usize, &Vec<usize>)| {
            let signature = faults.clone().flat_map(|slot| twisted.iter().map(|&look| slot[look]));
            *firsts.entry(signature.collect_vec()).or_insert(look)
        };
        self.twisted.iter().enumerate().map(&mut first).collect()
    }
}

/// Of the pieces that each slot is `fitting` for, those that it takes in some way to give every
/// slot a piece of its own; `None` if there is no way (Régin, 1994).
fn matchable(fitting: &[Vec<usize>], control: &Control) -> Result<Option<Vec<Vec<usize>>>> {
    // The slot of each piece. A slot can hand its piece on if that slot can take another.
    let mut holders: Vec<Option<usize>> = vec![None; fitting.len()];
    // For each piece, the slot that takes it in a chain of such hand-overs from `first`.
    let chains = |first: usize, holders: &[Option<usize>]| {
        let (mut takers, mut open) = (vec![None; fitting.len()], vec![first]);
        while let Some(slot) = open.pop() {
            for &piece in &fitting[slot] {
                if takers[piece].is_none() {
                    takers[piece] = Some(slot);
                    open.extend(holders[piece]);
                }
            }
        }
        takers
    };
    let mut held = vec![None; fitting.len()];
    for slot in 0..fitting.len() {
        control.check()?;
        let takers = chains(slot, &holders);
        let mut next = (0..fitting.len()).find(|&p| holders[p].is_none() && takers[p].is_some());
        if next.is_none() {
            return Ok(None);
        }
        while let Some((piece, taker)) = next.and_then(|piece| Some((piece, takers[piece]?))) {
            holders[piece] = Some(taker);
            next = held[taker].replace(piece);
        }
    }
    // A slot can take another's piece if a chain from that one comes back for its own.
    let mut usable = vec![Vec::new(); fitting.len()];
    for (other, piece) in held.iter().flatten().enumerate() {
        control.check()?;
        let takers = chains(other, &holders);
        for (slot, &own) in held.iter().flatten().enumerate() {
            if takers[own].is_some() && fitting[slot].binary_search(piece).is_ok() {
                usable[slot].push(*piece);
            }
        }
    }
    Ok(Some(usable))
}

/// The start and all patterns that meet a demand, with like pieces painted alike; `None` if there
/// are too many.
fn arrangements(
    stocks: &[OrbitPieces<'_>],
    demands: &[Demand],
    degree: usize,
    control: &Control,
) -> Result<Option<(Pattern, Vec<Pattern>)>> {
    let of_orbit = |(orbit, stock): (usize, &OrbitPieces<'_>)| {
        stock.classes(demands.iter().flat_map(|demand| &demand.faults[orbit]))
    };
    let classes = stocks.iter().enumerate().map(of_orbit).collect_vec();
    let slots =
        stocks.iter().enumerate().flat_map(|(o, s)| (0..s.start.len()).map(move |n| (o, n)));
    let slots = slots.collect_vec();
    // A piece is known by the least class that it can show.
    let kind = |orbit: usize, look: usize| {
        stocks[orbit].twisted[look].iter().map(|&look| classes[orbit][look]).min().unwrap_or(0)
    };
    let pattern = |looks: &mut dyn Iterator<Item = usize>| {
        let mut colours = vec![0; degree];
        for (&(orbit, slot), look) in slots.iter().zip(looks) {
            let OrbitPieces { orbit: Orbit { slots, twists }, twisted, .. } = &stocks[orbit];
            for (twist, &look) in twists.iter().zip(&twisted[look]) {
                colours[slots[slot][twist[0]]] = classes[orbit][look] as u32;
            }
        }
        Pattern::from(colours)
    };
    let mut left = stocks.iter().map(|stock| vec![0usize; stock.looks.len()]).collect_vec();
    slots
        .iter()
        .for_each(|&(orbit, slot)| left[orbit][kind(orbit, stocks[orbit].start[slot])] += 1);

    let (mut ends, mut tries) = (Vec::new(), 0);
    for Demand { faults, spare } in demands {
        let choices = |&(orbit, slot): &(usize, usize)| {
            let looks = classes[orbit].iter().copied().unique();
            let choices = looks.map(|look| (faults[orbit][slot][look], look, kind(orbit, look)));
            choices.filter(|(faults, ..)| faults <= spare).sorted().collect_vec()
        };
        let choices = slots.iter().map(choices).collect_vec();
        // Depth first: the choice in each slot so far, and the next one to try.
        let (mut chosen, mut next, mut spare) = (Vec::<usize>::new(), 0, *spare);
        loop {
            tries += 1;
            if tries > TRIES || ends.len() * degree > POINTS {
                return Ok(None);
            }
            let depth = chosen.len();
            if depth == slots.len() {
                control.check()?;
                ends.push(pattern(&mut chosen.iter().zip(&choices).map(|(&n, all)| all[n].1)));
            }
            match choices
                .get(depth)
                .and_then(|all| all.get(next))
                .filter(|choice| choice.0 <= spare)
            {
                Some(&(_, _, kind)) if left[slots[depth].0][kind] == 0 => next += 1,
                Some(&(faults, _, kind)) => {
                    left[slots[depth].0][kind] -= 1;
                    spare -= faults;
                    chosen.push(std::mem::take(&mut next));
                }
                None => {
                    let Some(last) = chosen.pop() else { break };
                    let (faults, _, kind) = choices[depth - 1][last];
                    left[slots[depth - 1].0][kind] += 1;
                    (spare, next) = (spare + faults, last + 1);
                }
            }
        }
    }
    let start = pattern(&mut slots.iter().map(|&(orbit, slot)| stocks[orbit].start[slot]));
    Ok(Some((start, ends.into_iter().unique().collect())))
}
