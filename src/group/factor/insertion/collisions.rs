//! Relators that no formula gives: the quotients of two short words that do nearly the same.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use xxhash_rust::xxh3::xxh3_64;

use super::action::{Meeting, PieceAction, Place, Step};
use super::relators::{Relators, SPARSE};
use crate::{Control, Result};

/// Each element of a ball is compared with so many that collide with it.
const RIVALS: usize = 6;
/// The random sets of places by which a ball is hashed.
const SAMPLES: usize = 3;
/// Longer words collide in more relators than are worth keeping.
const RADIUS: usize = 6;
/// An element takes as long as so many cells, however few its places.
const LEAST_CELLS: usize = 64;

/// Adds the quotients of short words that do nearly the same, looking at about so many `cells`
/// of permutations. If the steps are too many for that, they are taken three at a time, and a
/// kind of triple that gives nothing is passed over from then on.
pub fn add_collisions(
    relators: &mut Relators,
    cells: usize,
    rng: &mut impl Rng,
    control: &Control,
) -> Result<()> {
    let (action, all) = (relators.action, relators.action.steps().collect_vec());
    let mut room = cells / action.points.len().max(LEAST_CELLS);
    if all.len().pow(4) <= 4 * room {
        collide(relators, &Ball::new(action, &all, RADIUS, room), rng);
        return control.check();
    }
    let kind = |a: Step, b: Step| {
        let shared = action.effect(a).iter().filter(|p| action.image(b, p[0]) != p[0]).count();
        let sizes = [action.size(a), action.size(b)];
        (shared.min(SPARSE), action.meeting(a, b) == Meeting::Clash, sizes)
    };
    let steps = action.forward_steps().collect_vec();
    let kinds =
        steps.iter().map(|&a| steps.iter().map(|&b| kind(a, b)).collect_vec()).collect_vec();
    let mut by_kind = AHashMap::<_, Vec<_>>::new();
    for [a, b, c] in (0..steps.len()).array_combinations() {
        let orders = [[a, b, c], [a, c, b], [b, a, c], [b, c, a], [c, a, b], [c, b, a]];
        let kind =
            orders.map(|[a, b, c]| [kinds[a][b], kinds[b][c], kinds[c][a]]).into_iter().min();
        let kind = kind.filter(|kind| kind.iter().filter(|pair| pair.1).count() >= 2);
        kind.into_iter().for_each(|kind| by_kind.entry(kind).or_default().push([a, b, c]));
    }
    for (_, mut triples) in by_kind.into_iter().sorted_by_key(|(kind, all)| (all.len(), *kind)) {
        triples.shuffle(rng);
        let mut patience = 40;
        while let Some(triple) = triples.pop().filter(|_| patience > 0 && room > 0) {
            control.check()?;
            let own = triple.into_iter().flat_map(|n| [steps[n], action.inverse(steps[n])]);
            let ball = Ball::new(action, &own.dedup().collect_vec(), 4, room);
            room = room.saturating_sub(ball.words.len());
            patience = if collide(relators, &ball, rng) { 60 } else { patience - 1 };
        }
    }
    Ok(())
}

/// Elements that agree on the core and on a random part of the rest are likely to be near.
fn collide(relators: &mut Relators, ball: &Ball, rng: &mut impl Rng) -> bool {
    let (action, known) = (relators.action, relators.all.len());
    let mut key = Vec::new();
    for _ in 0..SAMPLES {
        let is_sampled = |&place: &usize| !relators.is_free[place] || rng.random_ratio(1, 4);
        let sample = (0..ball.degree).filter(is_sampled).collect_vec();
        let hash = |element: usize| {
            key.clear();
            key.extend(sample.iter().map(|&place| ball.images(element)[place]));
            (xxh3_64(bytemuck::cast_slice(&key)), element)
        };
        let hashes = (0..ball.words.len()).map(hash).sorted_unstable().collect_vec();
        for bucket in hashes.chunk_by(|a, b| a.0 == b.0) {
            for (later, &(_, u)) in bucket.iter().enumerate() {
                for &(_, v) in &bucket[later.saturating_sub(RIVALS)..later] {
                    let ([u, v], [x, y]) =
                        ([u, v].map(|n| &ball.words[n]), [u, v].map(|n| ball.images(n)));
                    let is_new =
                        u.first() != v.first() && u.last() != v.last() && u.len() <= v.len() + 1;
                    if is_new && x.iter().zip(y).filter(|(x, y)| x != y).count() <= SPARSE {
                        let moved =
                            action.places().filter(|&p| x[usize::from(p)] != y[usize::from(p)]);
                        relators.offer([&u[..], &action.undone(v)].concat(), moved);
                    }
                }
            }
        }
    }
    relators.all.len() > known
}

/// Different elements by rising length, each with a word.
struct Ball {
    degree: usize,
    words: Vec<Vec<Step>>,
    images: Vec<Place>,
}

impl Ball {
    /// Those of up to `radius` of these `steps`, but no more than `room`.
    fn new(action: &PieceAction, steps: &[Step], radius: usize, room: usize) -> Self {
        let (degree, images) = (action.points.len(), action.places().collect_vec());
        let mut seen = AHashSet::from([xxh3_64(bytemuck::cast_slice(&images))]);
        let (mut ball, mut next) = (Self { degree, words: vec![Vec::new()], images }, 0);
        let mut product = Vec::new();
        while next < ball.words.len() && ball.words[next].len() < radius && ball.words.len() < room
        {
            for &step in steps {
                product.clear();
                product.extend_from_slice(ball.images(next));
                // The step comes first, so that only the places that it moves are touched.
                for &[from, to] in action.effect(step) {
                    product[usize::from(from)] = ball.images(next)[usize::from(to)];
                }
                if seen.insert(xxh3_64(bytemuck::cast_slice(&product))) {
                    ball.images.extend_from_slice(&product);
                    ball.words.push([&[step], &ball.words[next][..]].concat());
                }
            }
            next += 1;
        }
        ball
    }

    fn images(&self, element: usize) -> &[Place] {
        &self.images[element * self.degree..][..self.degree]
    }
}
