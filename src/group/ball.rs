//! Breadth-first search in any graph, and shortest paths by meeting in the middle.
//!
//! The *ball* of radius `r` holds the vertices within `r` steps of its centre, and its *sphere*
//! those at exactly `r`. Where each step multiplies their number by `b`, two balls of half the
//! distance `d` hold about `2·b^(d/2)` vertices, and one that reaches all the way holds `b^d`.

use std::ops::Range;

use crate::bits::GOLDEN;
use crate::{Control, Perm, Result};

const VACANT: u32 = u32::MAX;

/// What the row of a vertex is made of.
pub(crate) trait Cell: Clone + Eq {
    /// A number that other cells are unlikely to share.
    fn key(&self) -> u64;
}

impl Cell for u8 {
    #[inline]
    fn key(&self) -> u64 {
        (*self).into()
    }
}

impl Cell for u32 {
    #[inline]
    fn key(&self) -> u64 {
        (*self).into()
    }
}

impl Cell for Perm {
    #[inline]
    fn key(&self) -> u64 {
        ahash::RandomState::with_seeds(1, 2, 3, 4).hash_one(self)
    }
}

#[inline]
fn hash(keys: impl Iterator<Item = u64>) -> u32 {
    let folded = keys.fold(0u64, |hash, key| hash.rotate_left(7).wrapping_mul(9) ^ key);
    ((folded ^ folded >> 29).wrapping_mul(GOLDEN) >> 32) as u32
}

/// A graph in which the same numbered steps leave every vertex.
///
/// A vertex is a row of cells, all rows being equally long: the images of a base, say, or the
/// colours of stickers. Equal vertices must have equal rows.
pub(crate) trait Graph {
    type Cell: Cell;

    /// The steps that a search takes between two looks at its [`Control`].
    const STEPS_A_CHECK: usize = 1024;

    fn steps(&self) -> usize;

    /// Sets `next` to the vertex that `step` leads to from `vertex`.
    fn neighbour(&self, vertex: &[Self::Cell], step: usize, next: &mut [Self::Cell]);
}

/// The vertices within some distance of a centre, numbered from 0 in order of distance.
#[derive(Debug)]
pub(crate) struct Ball<C> {
    width: usize,
    rows: Vec<C>,
    /// For each vertex, the one from which it was first reached, and the step.
    parents: Vec<(u32, u32)>,
    /// The first vertex of the sphere.
    sphere_start: usize,
    /// An open hash table of the vertices, each after its hash. It is at most half full.
    slots: Vec<(u32, u32)>,
}

/// How [`Ball::grow`] ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Growth {
    /// The radius is one more.
    Grown,
    /// It reached a vertex of the other ball, which has these numbers here and there.
    Met(usize, usize),
    /// There was no room for the next sphere, so the ball is as it was.
    Full,
}

impl<C: Cell> Ball<C> {
    /// The ball of radius 0.
    pub fn new(centre: Vec<C>) -> Self {
        let mut ball = Self {
            width: centre.len(),
            rows: Vec::new(),
            parents: Vec::new(),
            sphere_start: 0,
            slots: vec![(0, VACANT); 16],
        };
        ball.insert(&centre, (0, 0));
        ball
    }

    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// The vertices at the greatest distance. There are none once the ball holds all that can be
    /// reached.
    pub fn sphere(&self) -> Range<usize> {
        self.sphere_start..self.len()
    }

    #[inline]
    pub fn row(&self, vertex: usize) -> &[C] {
        &self.rows[vertex * self.width..][..self.width]
    }

    /// The vertex with this row.
    #[inline]
    pub fn find(&self, row: &[C]) -> Option<usize> {
        self.probe(hash(row.iter().map(C::key)), |known| known == row).ok()
    }

    /// The vertex whose row is that of `vertex` with `map` applied to each cell.
    #[inline]
    pub fn find_image(&self, vertex: usize, map: impl Fn(&C) -> C + Copy) -> Option<usize> {
        let image = || self.row(vertex).iter().map(map);
        self.probe(hash(image().map(|cell| cell.key())), |known| image().eq(known.iter().cloned()))
            .ok()
    }

    /// The steps of a shortest path from the centre to `vertex`.
    pub fn path(&self, mut vertex: usize) -> Vec<usize> {
        let mut steps = Vec::with_capacity(16);
        while vertex > 0 {
            let (parent, step) = self.parents[vertex];
            steps.push(step as usize);
            vertex = parent as usize;
        }
        steps.reverse();
        steps
    }

    /// Adds the next sphere, if the ball then has at most `room` vertices. It stops early at the
    /// first vertex that `other` has too.
    pub fn grow<G: Graph<Cell = C>>(
        &mut self,
        graph: &G,
        room: usize,
        other: Option<&Self>,
        control: &Control,
    ) -> Result<Growth> {
        let (sphere, mut next, mut taken) = (self.sphere(), self.row(0).to_vec(), 0usize);
        for parent in sphere.clone() {
            for step in 0..graph.steps() {
                if taken.is_multiple_of(G::STEPS_A_CHECK) {
                    control.check()?;
                }
                taken += 1;
                graph.neighbour(self.row(parent), step, &mut next);
                if !self.insert(&next, (parent as u32, step as u32)) {
                    continue;
                }
                if self.len() > room {
                    self.rows.truncate(sphere.end * self.width);
                    self.parents.truncate(sphere.end);
                    self.rehash();
                    return Ok(Growth::Full);
                }
                if let Some(there) = other.and_then(|other| other.find(&next)) {
                    return Ok(Growth::Met(self.len() - 1, there));
                }
            }
        }
        self.sphere_start = sphere.end;
        Ok(Growth::Grown)
    }

    /// Adds a vertex unless it is known, and tells whether it was new.
    #[inline]
    fn insert(&mut self, row: &[C], parent: (u32, u32)) -> bool {
        let hash = hash(row.iter().map(C::key));
        let Err(slot) = self.probe(hash, |known| known == row) else { return false };
        self.slots[slot] = (hash, self.len() as u32);
        self.rows.extend_from_slice(row);
        self.parents.push(parent);
        if 2 * self.len() > self.slots.len() {
            self.rehash();
        }
        true
    }

    /// The vertex with this hash whose row `matches`, or else the slot that it would have.
    #[inline]
    fn probe(&self, hash: u32, matches: impl Fn(&[C]) -> bool) -> Result<usize, usize> {
        let mut slot = hash as usize;
        loop {
            slot &= self.slots.len() - 1;
            match self.slots[slot] {
                (_, VACANT) => return Err(slot),
                (known, vertex) if known == hash && matches(self.row(vertex as usize)) => {
                    return Ok(vertex as usize);
                }
                _ => slot += 1,
            }
        }
    }

    /// Moves the vertices into a table of the size that suits their number.
    fn rehash(&mut self) {
        let mut slots = vec![(0, VACANT); (4 * self.len()).next_power_of_two()];
        let (mask, count) = (slots.len() - 1, self.len() as u32);
        for &(hash, vertex) in self.slots.iter().filter(|&&(_, vertex)| vertex < count) {
            let mut slot = hash as usize & mask;
            while slots[slot].1 != VACANT {
                slot = (slot + 1) & mask;
            }
            slots[slot] = (hash, vertex);
        }
        self.slots = slots;
    }
}

/// Where a search from both ends gives up.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// The most vertices in each ball.
    pub ball: usize,
    /// The most vertices of a sphere that is still expanded.
    pub sphere: usize,
}

/// The steps from each of two `ends` to a vertex on a shortest path between them; `None` if there
/// is no path, or too little `room` to find it. Every step must have one that undoes it.
///
/// It grows a ball around each end, always the one with the smaller sphere. **Invariant:** the
/// balls share no vertex, so the ends are further apart than the sum of the radii. The first
/// vertex that both reach therefore lies on a shortest path.
pub(crate) fn meet_in_the_middle<G: Graph>(
    graph: &G,
    ends: [Vec<G::Cell>; 2],
    room: Room,
    control: &Control,
) -> Result<Option<[Vec<usize>; 2]>> {
    if ends[0] == ends[1] {
        return Ok(Some(Default::default()));
    }
    let [mut first, mut second] = ends.map(Ball::new);
    loop {
        let is_first = first.sphere().len() < second.sphere().len();
        let (ball, other) = if is_first { (&mut first, &second) } else { (&mut second, &first) };
        if !(1..=room.sphere).contains(&ball.sphere().len()) {
            return Ok(None);
        }
        match ball.grow(graph, room.ball, Some(other), control)? {
            Growth::Grown => {}
            Growth::Full => return Ok(None),
            Growth::Met(here, there) => {
                let (here, there) = (ball.path(here), other.path(there));
                return Ok(Some(if is_first { [here, there] } else { [there, here] }));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    const SIDE: u8 = 13;
    const UNLIMITED: Room = Room { ball: usize::MAX, sphere: usize::MAX };

    /// A grid that wraps around, where the distance is a formula. A step adds or takes `stride`.
    struct Torus {
        side: u8,
        stride: u8,
    }

    impl Graph for Torus {
        type Cell = u8;

        fn steps(&self) -> usize {
            6
        }

        fn neighbour(&self, vertex: &[u8], step: usize, next: &mut [u8]) {
            next.copy_from_slice(vertex);
            let change = [self.stride, self.side - self.stride][step % 2];
            next[step / 2] = (next[step / 2] + change) % self.side;
        }
    }

    const TORUS: Torus = Torus { side: SIDE, stride: 1 };

    fn distance(a: &[u8], b: &[u8]) -> usize {
        a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).map(|d| usize::from(d.min(SIDE - d))).sum()
    }

    fn follow(start: &[u8], path: &[usize]) -> Vec<u8> {
        path.iter().fold(start.to_vec(), |mut vertex, &step| {
            TORUS.neighbour(&vertex.clone(), step, &mut vertex);
            vertex
        })
    }

    #[test]
    fn a_ball_holds_each_vertex_once_at_its_distance() {
        let (mut ball, mut radius) = (Ball::new(vec![0; 3]), 0);
        while !ball.sphere().is_empty() {
            for vertex in ball.sphere() {
                let (row, path) = (ball.row(vertex), ball.path(vertex));
                assert_eq!((distance(row, &[0; 3]), path.len()), (radius, radius));
                assert_eq!((&follow(&[0; 3], &path)[..], ball.find(row)), (row, Some(vertex)));
            }
            ball.grow(&TORUS, usize::MAX, None, &Control::new()).unwrap();
            radius += 1;
        }
        assert_eq!(ball.len(), usize::from(SIDE).pow(3));
    }

    #[test]
    fn a_ball_without_room_stays_as_it_was() {
        let mut ball = Ball::new(vec![0; 3]);
        let grow = |ball: &mut Ball<u8>, room| ball.grow(&TORUS, room, None, &Control::new());
        assert_eq!(grow(&mut ball, 7), Ok(Growth::Grown));
        assert_eq!(grow(&mut ball, 24), Ok(Growth::Full));
        assert_eq!((ball.sphere(), ball.find(&[2, 0, 0])), (1..7, None));
        assert_eq!(grow(&mut ball, 25), Ok(Growth::Grown));
        assert_eq!(ball.sphere(), 7..25);
    }

    #[test]
    fn the_two_halves_make_a_shortest_path() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for round in 0..200 {
            let mut vertex = || Vec::from_iter((0..3).map(|_| rng.random_range(0..=round % SIDE)));
            let ends = [vertex(), vertex()];
            let met = meet_in_the_middle(&TORUS, ends.clone(), UNLIMITED, &Control::new());
            let [out, back] = met.unwrap().unwrap();
            assert_eq!(follow(&ends[0], &out), follow(&ends[1], &back));
            assert_eq!(out.len() + back.len(), distance(&ends[0], &ends[1]));
        }
    }

    #[test]
    fn a_search_ends_without_a_path_without_room_or_when_cancelled() {
        let (control, ends) = (Control::new(), [vec![0; 3], vec![5; 3]]);
        let meet = |graph, room| meet_in_the_middle(graph, ends.clone(), room, &control);
        assert_eq!(meet(&Torus { side: 12, stride: 2 }, UNLIMITED), Ok(None));
        assert_eq!(meet(&TORUS, Room { ball: 100, ..UNLIMITED }), Ok(None));
        assert_eq!(meet(&TORUS, Room { sphere: 20, ..UNLIMITED }), Ok(None));
        control.cancel();
        assert!(meet(&TORUS, UNLIMITED).is_err());
    }
}
