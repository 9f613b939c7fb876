//! From the colours of a large cube to a permutation that shows them.
//!
//! Colours identify the corners and edges, but the centre stickers of one colour look alike. They
//! are dealt out freely, and then two are swapped in each orbit that has the wrong sign.

mod nearby;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::hash::Hash;

use ahash::AHashMap;
use itertools::Itertools;
use num_bigint::BigUint;

use super::stickers::{face_of, facelet_name, first_point};
use crate::puzzle::geometry::{layers, rotations, solved};
use crate::{Control, Error, ErrorKind, Group, Pattern, Perm, Result, limits};
use nearby::nearby;

/// An element of `group` that makes a solved cube, in some grip and colour scheme, show `pattern`.
pub(crate) fn showing<Colour: Eq + Hash + Display>(
    group: &Group,
    size: usize,
    pattern: &Pattern<Colour>,
    control: &Control,
) -> Result<Perm> {
    let (seen, names) = pattern.numbered();
    let (colours, symbols) = (seen.colours(), &names.iter().map(ToString::to_string).collect_vec());
    limits::within(size, limits::CUBE_SIZE, "layers for a cube that is read from its colours")?;
    check_counts(size, colours, symbols)?;
    let every_layer = layers(size);
    let is_whole = every_layer.generators() == group.generators();
    let whole = Pieces::new(if is_whole { group } else { &every_layer }, size);
    let shown = whole.faces(colours, symbols)?;

    let area = size * size;
    let regrip =
        |rotation: Perm| shown.iter().map(|&f| rotation.image(f * area) / area).collect_vec();
    let at_home =
        |shown: &[usize]| shown.iter().enumerate().filter(|&(p, &f)| p / area == f).count();
    let grips = rotations(size).into_iter().map(regrip);
    let grips = grips.sorted_by_cached_key(|shown| Reverse(at_home(shown))).collect_vec();
    if 3 * at_home(&grips[0]) > colours.len()
        && let Some(element) = nearby(group, &solved(size), &seen)
    {
        return Ok(element);
    }
    let element = whole.deal(&grips[0]).map_err(|_| Error::internal("a rotation broke a piece"))?;
    whole.check_laws(&element, control)?;
    if is_whole {
        return Ok(element);
    }
    let pieces = Pieces::new(group, size);
    for element in grips.iter().filter_map(|shown| pieces.deal(shown).ok()) {
        if group.contains(&element, control)? {
            return Ok(element);
        }
    }
    let message =
        "these colours are a real cube, but no way was found to reach them by these moves";
    Err(Error::new(ErrorKind::NotAMember, message))
}

/// The facelets of the pieces that cannot exist, and of all that look like one that is there too
/// often. The `colours` are numbers, of which those from 6 on belong on no cube.
pub(crate) fn suspects(size: usize, colours: &[u32]) -> Vec<usize> {
    if colours.iter().any(|&colour| colour >= 6) {
        return colours.iter().positions(|&colour| colour >= 6).collect();
    }
    let group = layers(size);
    let pieces = Pieces::new(&group, size);
    let Some((unfilled, _)) = pieces.best_scheme(colours) else { return Vec::new() };
    let look = |home: &[usize]| {
        (pieces.orbit[home[0]], home.iter().map(|&point| colours[point]).sorted().collect_vec())
    };
    let wrong = unfilled.iter().map(|&piece| look(&pieces.placements[piece][0])).collect_vec();
    pieces.homes().filter(|home| wrong.contains(&look(home))).flatten().copied().sorted().collect()
}

fn check_counts(size: usize, colours: &[u32], symbols: &[String]) -> Result<()> {
    let area = size * size;
    if colours.len() != 6 * area {
        let message = format!("this cube has {} stickers, not {}", 6 * area, colours.len());
        return Err(Error::new(ErrorKind::Length, message));
    }
    let count = |colour: usize| colours.iter().filter(|&&c| c as usize == colour).count();
    let wrong = symbols.iter().enumerate().filter(|&(colour, _)| count(colour) != area);
    let wrong =
        wrong.take(8).map(|(c, symbol)| format!("`{symbol}` is on {}", count(c))).join(", ");
    match wrong.is_empty() && symbols.len() == 6 {
        true => Ok(()),
        false => Err(Error::new(
            ErrorKind::ColourCount,
            format!("each of six colours must be on {area} stickers, but {wrong}"),
        )),
    }
}

/// The pieces of a cube under some group.
struct Pieces<'a> {
    group: &'a Group,
    size: usize,
    /// For each piece, every way in which its stickers can lie, at home first.
    placements: Vec<Vec<Vec<usize>>>,
    /// For each facelet, the least one of its orbit.
    orbit: Vec<usize>,
}

impl<'a> Pieces<'a> {
    fn new(group: &'a Group, size: usize) -> Self {
        // The stickers of a piece lie in the same three layers. One that fewer move is a centre.
        let (layers, mut pieces) = (layers(size), BTreeMap::<_, Vec<usize>>::new());
        for point in 0..6 * size * size {
            let movers =
                layers.generators().iter().positions(|g| g.image(point) != point).collect_vec();
            let alone = (movers.len() < 3).then_some(point);
            pieces.entry((alone, movers)).or_default().push(point);
        }
        let mut orbit = (0..6 * size * size).collect_vec();
        let place = |home: Vec<usize>| {
            let (mut ways, mut next) = (vec![home], 0);
            while let Some(way) = ways.get(next).cloned() {
                for generator in group.generators() {
                    let moved = way.iter().map(|&point| generator.image(point));
                    // A generator that is no turn of the cube must not make the list endless.
                    if ways.len() < 48
                        && !ways.iter().any(|way| moved.clone().eq(way.iter().copied()))
                    {
                        ways.push(moved.collect());
                    }
                }
                ways[0]
                    .iter()
                    .zip(way)
                    .for_each(|(&home, point)| orbit[home] = orbit[home].min(point));
                next += 1;
            }
            ways
        };
        Self { group, size, placements: pieces.into_values().map(place).collect(), orbit }
    }

    fn homes(&self) -> impl Iterator<Item = &[usize]> {
        self.placements.iter().map(|ways| &ways[0][..])
    }

    fn face(&self, point: usize) -> usize {
        point / (self.size * self.size)
    }

    /// In the colour scheme that fits most pieces: those whose homes nothing fills, and for each
    /// facelet the face to which its colour belongs.
    fn best_scheme(&self, colours: &[u32]) -> Option<(Vec<usize>, Vec<usize>)> {
        let colour = |point: usize| colours[point] as usize;
        let mut together = [[0; 6]; 6];
        for piece in self.homes() {
            piece
                .iter()
                .cartesian_product(piece)
                .for_each(|(&a, &b)| together[colour(a)][colour(b)] += 1);
        }
        // Any corner tells the scheme, since opposite colours never share a piece.
        let scheme = |corner: &[usize]| {
            let mut faces = [None; 6];
            for &point in corner {
                faces[colour(point)] = Some(self.face(point));
                faces[together[colour(point)].iter().position_min()?] =
                    Some(self.face(first_point(face_of(point, self.size).opposite(), self.size)));
            }
            colours.iter().map(|&colour| faces[colour as usize]).collect::<Option<Vec<_>>>()
        };
        let schemes = self.homes().filter(|piece| piece.len() == 3).filter_map(scheme);
        let schemes = schemes.map(|shown| (self.deal(&shown).err().unwrap_or_default(), shown));
        schemes.min_by_key(|(unfilled, _)| unfilled.len())
    }

    /// For each facelet, the face to which its colour belongs in a scheme that fits the pieces.
    fn faces(&self, colours: &[u32], symbols: &[String]) -> Result<Vec<usize>> {
        let colour = |point: usize| colours[point] as usize;
        let Some((unfilled, shown)) = self.best_scheme(colours) else {
            let message = "no colour scheme fits the corners and edges";
            return Err(Error::new(ErrorKind::NoSuchPiece, message)
                .help("list the faces in the order U R F D L B, each row by row as on the net"));
        };
        let Some(&piece) = unfilled.iter().max_by_key(|&&p| self.placements[p][0].len()) else {
            return Ok(shown);
        };
        let ways = &self.placements[piece];
        let is_shown =
            |way: &Vec<usize>| way.iter().zip(&ways[0]).all(|(&h, &p)| self.face(h) == shown[p]);
        let name = |&point: &usize| {
            format!("`{}` at {}", symbols[colour(point)], facelet_name(point, self.size))
        };
        let stickers = ways[0].iter().map(name).join(", ");
        Err(match (ways[0].len(), ways.iter().any(is_shown)) {
            (1, _) => Error::new(
                ErrorKind::Centres,
                format!(
                    "too many centre pieces of one kind have the same colour, such as {stickers}"
                ),
            ),
            (_, true) => Error::new(
                ErrorKind::DuplicatePiece,
                format!("the piece with {stickers} occurs twice, or is an edge put in flipped"),
            ),
            (_, false) => Error::new(ErrorKind::NoSuchPiece, format!("no piece has {stickers}")),
        })
    }

    /// A permutation that takes each sticker to a facelet where its face is `shown`, or else the
    /// pieces whose homes nothing fills.
    fn deal(&self, shown: &[usize]) -> Result<Perm, Vec<usize>> {
        let (mut images, mut filled) = (vec![None; shown.len()], vec![false; shown.len()]);
        // Pieces that can stay at home do so.
        for reach in [1, usize::MAX] {
            for ways in &self.placements {
                let fits = |way: &&Vec<usize>| {
                    let free = |(&home, &point): (&usize, &usize)| {
                        filled.get(point) == Some(&false) && shown[point] == self.face(home)
                    };
                    images[ways[0][0]].is_none() && ways[0].iter().zip(*way).all(free)
                };
                let way = ways.iter().take(reach).find(fits);
                for (&home, &point) in ways[0].iter().zip(way.into_iter().flatten()) {
                    (images[home], filled[point]) = (Some(point), true);
                }
            }
        }
        match images.into_iter().collect::<Option<Vec<_>>>() {
            Some(images) => Ok(self.with_right_signs(images)),
            None => Err(self.homes().positions(|home| !filled[home[0]]).collect()),
        }
    }

    /// Swaps two like centres in each orbit whose sign no element has together with the others.
    fn with_right_signs(&self, mut images: Vec<usize>) -> Perm {
        let mut alike = AHashMap::<_, Vec<usize>>::new();
        for home in self.homes().filter(|home| home.len() == 1) {
            alike.entry((self.orbit[home[0]], self.face(home[0]))).or_default().push(home[0]);
        }
        let pair =
            |orbit: usize| (0..6).find_map(|face| alike.get(&(orbit, face))?.first_chunk::<2>());
        // Signs as bits, with those that cannot be changed highest, so that they are cleared first.
        let signs = |perm: &Perm| {
            let odd = perm.cycles().into_iter().filter(|cycle| cycle.len() % 2 == 0);
            let orbits = odd.filter_map(|cycle| self.orbit.get(cycle[0]));
            let bit =
                |&orbit: &usize| orbit + if pair(orbit).is_some() { 0 } else { self.orbit.len() };
            orbits.map(bit).fold(BigUint::ZERO, |signs, bit| signs ^ (BigUint::from(1u8) << bit))
        };
        let reduce = |signs: BigUint, basis: &[BigUint]| {
            basis.iter().fold(signs, |rest, known| (&rest ^ known).min(rest))
        };
        let mut basis = Vec::new();
        self.group.generators().iter().for_each(|g| basis.push(reduce(signs(g), &basis)));
        let wrong = reduce(signs(&Perm::from_fn(images.len(), |point| images[point])), &basis);
        for &[a, b] in (0..images.len()).filter(|&orbit| wrong.bit(orbit as u64)).filter_map(pair) {
            images.swap(a, b);
        }
        Perm::from_fn(images.len(), |point| images[point])
    }

    /// Names the law of the cube that `element` breaks, if any. Those of the other pieces are kept by
    /// the way in which they were dealt.
    fn check_laws(&self, element: &Perm, control: &Control) -> Result<()> {
        let (corner, edge) = (0, self.size / 2);
        let centre = edge * self.size + edge;
        for (points, kind, message) in [
            (
                &[corner][..],
                ErrorKind::TwistedCorner,
                "a corner is twisted: the twists do not add up to whole turns",
            ),
            (&[edge], ErrorKind::FlippedEdge, "an odd number of middle edges is flipped"),
            (&[centre], ErrorKind::Centres, "the middle centres are out of order"),
            (
                &[corner, edge, centre],
                ErrorKind::Parity,
                "two corners or two middle edges are exchanged, which no turns can undo",
            ),
        ] {
            let inside = |p: usize| points.iter().any(|&point| self.orbit[p] == self.orbit[point]);
            let part = |g: &Perm| {
                Perm::from_fn(self.orbit.len(), |p| if inside(p) { g.image(p) } else { p })
            };
            if !Group::new(self.group.generators().iter().map(part))
                .contains(&part(element), control)?
            {
                return Err(Error::new(kind, message));
            }
        }
        Ok(())
    }
}
