//! The few moves that give some colours, if a few do.
//!
//! Of the permutations that show the colours of a cube one turn from solved, nearly all have long
//! words. This search finds the short one, by meeting in the middle.

use ahash::AHashMap;
use itertools::Itertools;

use crate::{Group, Perm};

/// The stickers in the colourings on each side.
const CELLS: usize = 4 << 20;

/// Colourings, each with the moves that lead to it.
type Ball = AHashMap<Vec<u8>, Vec<usize>>;

/// A short element of `group` that makes faces of `area` stickers show `colours`, in any scheme.
pub fn nearby(group: &Group, colours: &[u8], area: usize) -> Option<Perm> {
    let powers = group.generators().iter().flat_map(|g| [1, -1, 2].map(|power| g.pow(power)));
    let moves = powers.filter(|m| m.degree() <= colours.len()).unique().collect_vec();
    let solved = (0..colours.len()).map(|point| (point / area) as u8).collect_vec();
    let mut balls = [&solved[..], colours].map(|c| Ball::from([(renamed(c.to_vec()), Vec::new())]));
    let mut rims = balls.each_ref().map(|ball| ball.keys().cloned().collect_vec());
    if rims[0] == rims[1] {
        return Some(Perm::identity());
    }
    for side in [0, 1].into_iter().cycle() {
        if rims[side].is_empty() || rims[side].len() * moves.len() * colours.len() > CELLS {
            break;
        }
        for colouring in std::mem::take(&mut rims[side]) {
            for (index, turn) in moves.iter().enumerate() {
                let mut next = vec![0; colouring.len()];
                colouring.iter().enumerate().for_each(|(point, &c)| next[turn.image(point)] = c);
                let next = renamed(next);
                if balls[side].contains_key(&next) {
                    continue;
                }
                let path = [&balls[side][&colouring][..], &[index]].concat();
                balls[side].insert(next.clone(), path);
                if balls[1 - side].contains_key(&next) {
                    let product =
                        |ball: &Ball| ball[&next].iter().map(|&m| &moves[m]).product::<Perm>();
                    return Some(&product(&balls[0]) * &product(&balls[1]).inverse());
                }
                rims[side].push(next);
            }
        }
    }
    None
}

/// The colours numbered in the order in which they first appear.
fn renamed(mut colours: Vec<u8>) -> Vec<u8> {
    let (mut names, mut count) = ([None; 256], 0);
    for colour in &mut colours {
        *colour = *names[usize::from(*colour)].get_or_insert_with(|| {
            count += 1;
            count - 1
        });
    }
    colours
}
