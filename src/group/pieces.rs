//! The pieces of a puzzle, found from its moves alone.
//!
//! Two points lie on one piece if they have the same stabiliser: wherever the one is, that tells
//! where the other is. So the 48 stickers that a cube's faces move make 20 pieces.

use ahash::AHashMap;
use itertools::Itertools;

use crate::group::points::orbits;
use crate::{Control, Perm, Result};

/// A piece that would have more points is taken as that many pieces.
const LARGEST: usize = 64;

/// Pieces that can take each other's places.
#[derive(Debug)]
pub struct Orbit {
    /// The points of each slot, in an order in which a piece can lie there.
    pub slots: Vec<Vec<usize>>,
    /// The ways to turn a piece in its slot, the identity first: what was at the position
    /// `twist[i]` of the slot comes to the position `i`.
    pub twists: Vec<Vec<usize>>,
}

#[derive(Debug)]
pub struct Pieces {
    pub orbits: Vec<Orbit>,
    /// For each point that moves: its orbit, its slot in that, and its position in the slot.
    places: Vec<Option<[usize; 3]>>,
}

impl Pieces {
    pub fn new(degree: usize, generators: &[Perm], control: &Control) -> Result<Self> {
        let movers =
            |point: usize| generators.iter().positions(|g| g.image(point) != point).collect();
        let movers: Vec<Vec<usize>> = (0..degree).map(movers).collect();
        let moved_alike = (0..degree).into_group_map_by(|&point| &movers[point]);
        let mut pieces = Self { orbits: Vec::new(), places: vec![None; degree] };
        for first in (0..degree).filter(|&point| !movers[point].is_empty()) {
            if pieces.places[first].is_some() {
                continue;
            }
            control.check()?;
            let orbit = orbits(generators, &[first]).swap_remove(0);
            let candidates = moved_alike[&movers[first]].iter();
            let candidates = candidates.filter(|&&p| p > first && pieces.places[p].is_none());
            let candidates = candidates.take_while(|_| !control.is_cancelled());
            let maps = candidates.filter_map(|&mate| matching(generators, &orbit, mate));
            let mut maps = maps.take(LARGEST).collect_vec();
            maps.truncate(if maps.len() < LARGEST { LARGEST } else { 0 });
            let lying =
                |&point: &usize| [point].into_iter().chain(maps.iter().map(move |m| m[&point]));
            pieces.add(orbit.iter().map(|point| lying(point).collect()));
        }
        control.check().map(|()| pieces)
    }

    /// Adds an orbit, given every way in which a piece can lie.
    fn add(&mut self, placements: impl Iterator<Item = Vec<usize>>) {
        let mut orbit = Orbit { slots: Vec::new(), twists: Vec::new() };
        for points in placements {
            if self.places[points[0]].is_none() {
                for (position, &point) in points.iter().enumerate() {
                    self.places[point] = Some([self.orbits.len(), orbit.slots.len(), position]);
                }
                orbit.slots.push(points.clone());
            }
            if let (0, twist) = self.locate(&points) {
                orbit.twists.push(twist);
            }
        }
        self.orbits.push(orbit);
    }

    /// The slot that these points of one piece make up, and the position of each in it.
    pub fn locate(&self, points: &[usize]) -> (usize, Vec<usize>) {
        let place = |&point: &usize| self.places[point].expect("the point is on a piece");
        (place(&points[0])[1], points.iter().map(|point| place(point)[2]).collect())
    }

    /// The points that no generator moves.
    pub fn fixed(&self) -> impl Iterator<Item = usize> + '_ {
        self.places.iter().positions(Option::is_none)
    }

    /// The points of the piece that has `point`, if that moves.
    pub fn around(&self, point: usize) -> Option<&[usize]> {
        let [orbit, slot, _] = (*self.places.get(point)?)?;
        Some(&self.orbits[orbit].slots[slot])
    }
}

impl Orbit {
    /// All that a slot can show if these are the `colours`, in ascending order: each piece under
    /// each twist.
    pub fn looks(&self, colours: &[u32]) -> Vec<Vec<u32>> {
        let shown = self.slots.iter().map(|slot| look(slot, colours)).unique();
        let twisted = |piece: Vec<u32>| self.twists.iter().map(move |twist| look(twist, &piece));
        shown.flat_map(twisted).sorted_unstable().dedup().collect()
    }
}

/// The colours at these places.
pub fn look(places: &[usize], colours: &[u32]) -> Vec<u32> {
    places.iter().map(|&place| colours[place]).collect()
}

/// The bijection that commutes with the generators and takes the first point of `orbit` to
/// `mate`, if there is one. Each later point of `orbit` must be the image of an earlier one.
fn matching(generators: &[Perm], orbit: &[usize], mate: usize) -> Option<AHashMap<usize, usize>> {
    let mut map = AHashMap::from([(orbit[0], mate)]);
    for point in orbit {
        let image = map[point];
        for generator in generators {
            let next = generator.image(image);
            (*map.entry(generator.image(*point)).or_insert(next) == next).then_some(())?;
        }
    }
    map.values().all_unique().then_some(map)
}
