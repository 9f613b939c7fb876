//! The smallest changes that make a cube solvable, ranked by how likely each mistake is.
//!
//! Each kind of mistake has a prior, shared among its instances, so that one of few (a face
//! turned) outweighs one of many (two stickers swapped). A repair's weight is that of the
//! mistakes that it undoes, times the prior of the cube that it leaves. Every solvable cube is
//! equally likely, except that people often type nearly solved ones.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Face;
use super::colouring::Colouring;
use super::mistake::Mistake;
use super::scan::Scan;
use super::shape::Shape;
use super::stickers::{facelet_in_words, points_in};
use super::typed::Typed;
use crate::ErrorKind;

/// The most repairs that are proposed.
const PROPOSED: usize = 5;
/// A repair this much less likely than the best is not worth showing.
const NEGLIGIBLE: f64 = 1e-3;

/// A change that makes a cube solvable.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repair {
    /// The mistake that it undoes, in plain words.
    pub description: String,
    /// The mended cube in the user's symbols, with the faces in the order U R F D L B.
    pub stickers: String,
    /// The facelets that change, counted from 0 on the net.
    pub facelets: Vec<usize>,
    /// Its share of the weight of all the repairs that were found, from 0 to 1.
    pub likelihood: f64,
}

/// A solvable cube that the user may have meant.
pub(super) struct Candidate {
    pub mistakes: Vec<Mistake>,
    pub colours: Vec<u8>,
    pub weight: f64,
}

struct RepairSearch<'a> {
    scan: &'a Scan,
    /// Facelets whose true colours are known.
    known: &'a [(usize, u8)],
    found: Vec<Candidate>,
    scratch: Vec<u8>,
}

impl RepairSearch<'_> {
    /// Keeps the cube without these mistakes, if it is solvable.
    fn consider(&mut self, mistakes: &[Mistake]) {
        let shape = self.scan.shape;
        self.scratch.clone_from(&self.scan.colours);
        mistakes.iter().for_each(|mistake| mistake.undo(shape, &mut self.scratch));
        let colouring = Colouring { shape, colours: &self.scratch };
        if self.known.iter().any(|&(point, colour)| self.scratch[point] != colour)
            || !colouring.is_solvable()
        {
            return;
        }
        let prior: f64 = mistakes.iter().map(|mistake| mistake.prior(self.scan)).product();
        let weight = prior * cube_prior(colouring);
        match self.found.iter_mut().find(|known| known.colours == self.scratch) {
            Some(known) => known.weight += weight,
            None => {
                let (mistakes, colours) = (mistakes.to_vec(), self.scratch.clone());
                self.found.push(Candidate { mistakes, colours, weight });
            }
        }
    }

    fn one_mistake(&mut self, kind: ErrorKind) {
        let shape = self.scan.shape;
        for mistake in Mistake::of_faces().chain(Mistake::swaps(shape)) {
            self.consider(&[mistake]);
        }
        if matches!(kind, ErrorKind::TwistedCorner | ErrorKind::Parity) {
            Mistake::of_pieces(shape).for_each(|mistake| self.consider(&[mistake]));
        }
    }

    /// Gives stickers of the colours in surplus the colours that are short.
    fn miscounted(&mut self) {
        const MOST: usize = 3;
        let Scan { colours, symbols, shape, .. } = self.scan;
        let count = |colour: u8| colours.iter().filter(|&&other| other == colour).count();
        let due = |colour: u8| if colour < 6 { shape.facelets() / 6 } else { 0 };
        let all = || (0..symbols.len()).map(|colour| colour as u8);
        let times = |colour, times| std::iter::repeat_n(colour, times);
        let short = all().flat_map(|c| times(c, due(c).saturating_sub(count(c)))).collect_vec();
        let over = all().flat_map(|c| times(c, count(c).saturating_sub(due(c)))).collect_vec();
        if short.len() > MOST || short.len() != over.len() {
            return;
        }
        let places = |colour: &u8| colours.iter().positions(|other| other == colour).collect_vec();
        let choices =
            over.iter().map(places).multi_cartesian_product().filter(|p| p.iter().all_unique());
        let fixes = choices
            .cartesian_product(short.iter().permutations(short.len()).unique().collect_vec());
        let fixes = fixes.map(|(points, right)| {
            let fix = points.into_iter().zip(right);
            fix.map(|(point, &colour)| Mistake::Colour { point, colour }).collect_vec()
        });
        let fixes = fixes.collect_vec();
        fixes.iter().for_each(|fix| self.consider(fix));
        if self.found.is_empty() && short.len() == 1 {
            for second in Mistake::of_faces().chain(Mistake::swaps(shape)) {
                fixes.iter().for_each(|fix| self.consider(&[fix[0], second]));
            }
        }
    }

    /// Several faces turned or out of order.
    fn misread_faces(&mut self) {
        for turns in (0..6).map(|_| 0..4).multi_cartesian_product() {
            let turned = Face::ALL.into_iter().zip(turns).filter(|&(_, quarters)| quarters > 0);
            self.consider(
                &turned.map(|(face, quarters)| Mistake::Turned { face, quarters }).collect_vec(),
            );
        }
        for order in Face::ALL.into_iter().permutations(6) {
            self.consider(&[Mistake::Order(std::array::from_fn(|place| order[place]))]);
        }
    }

    /// A face turned or two suspect stickers swapped, and any other swap.
    fn two_mistakes(&mut self) {
        let (shape, colouring) = (self.scan.shape, self.scan.colouring());
        let broken = colouring.scheme().map(|scheme| colouring.broken(&scheme).collect_vec());
        let suspects = broken.filter(|pieces| pieces.len() <= 4).unwrap_or_default().concat();
        let swaps = suspects.into_iter().array_combinations().map(|[a, b]| Mistake::Swap(a, b));
        let turns = Mistake::of_faces().filter(|mistake| matches!(mistake, Mistake::Turned { .. }));
        for first in turns.chain(swaps) {
            Mistake::swaps(shape).for_each(|second| self.consider(&[first, second]));
        }
    }

    /// A twist, a flip and an exchange together, each on a piece that is out of place if any is.
    fn several_laws(&mut self) {
        let (shape, Ok(cube)) = (self.scan.shape, self.scan.colouring().pieces()) else { return };
        let suspect_edges =
            || (0..12).sorted_by_key(|&e| (usize::from(cube.edges[e]) == e, cube.flips[e] == 0));
        let mut mistakes = Vec::new();
        let (corner, thirds) = (cube.twists.iter().position(|&t| t > 0), cube.total_twist());
        mistakes
            .extend(corner.filter(|_| thirds > 0).map(|corner| Mistake::Twist { corner, thirds }));
        let flipped =
            cube.flips.iter().position(|&flip| flip > 0).filter(|_| cube.total_flip() > 0);
        mistakes
            .extend(flipped.map(|edge| Mistake::Swap(shape.edges[edge][0], shape.edges[edge][1])));
        let exchanged = suspect_edges().next_tuple().filter(|_| !cube.signs_agree());
        mistakes
            .extend(exchanged.map(|(a, b)| Mistake::Exchange { pieces: [8 + a, 8 + b], shift: 0 }));
        self.consider(&mistakes);
    }
}

/// How much likelier than a random cube this one is to be typed. A random cube has about one
/// piece solved, and each further one makes a cube some ten times rarer.
fn cube_prior(colouring: Colouring<'_>) -> f64 {
    let Ok(cube) = colouring.pieces() else { return 1.0 };
    let solved = |pieces: &[u8], turns: &[u8]| {
        pieces
            .iter()
            .zip(turns)
            .zip(0..)
            .filter(|&((&p, &turn), home)| p == home && turn == 0)
            .count()
    };
    let edges = &cube.edges[..colouring.shape.edges.len()];
    let count = solved(&cube.corners, &cube.twists) + solved(edges, &cube.flips);
    1.0 + 10f64.powi(count as i32 - 5)
}

fn ranked(mut repairs: Vec<Repair>) -> Vec<Repair> {
    let total: f64 = repairs.iter().map(|repair| repair.likelihood).sum();
    repairs.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    let least = repairs.first().map_or(0.0, |best| best.likelihood * NEGLIGIBLE);
    repairs.retain(|repair| repair.likelihood >= least);
    repairs.truncate(PROPOSED);
    repairs.iter_mut().for_each(|repair| repair.likelihood /= total);
    repairs
}

/// The cubes that agree with the `known` colours and need the fewest mistakes. The first fault of
/// `scan` is `kind`.
pub(super) fn candidates(scan: &Scan, kind: ErrorKind, known: &[(usize, u8)]) -> Vec<Candidate> {
    let mut search = RepairSearch { scan, known, found: Vec::new(), scratch: Vec::new() };
    if kind == ErrorKind::ColourCount {
        search.miscounted();
        return search.found;
    }
    search.one_mistake(kind);
    // Where every piece exists, a cube that really is as given is likelier than two mistakes.
    let stages =
        [RepairSearch::several_laws, RepairSearch::misread_faces, RepairSearch::two_mistakes];
    for stage in stages.into_iter().take(if scan.colouring().pieces().is_ok() { 1 } else { 3 }) {
        if search.found.is_empty() {
            stage(&mut search);
        }
    }
    search.found
}

/// The likeliest way to mend a real cube that is as `scan` shows it, by moving whole pieces.
pub(super) fn by_hand(scan: &Scan) -> Option<Candidate> {
    let mut search = RepairSearch { scan, known: &[], found: Vec::new(), scratch: Vec::new() };
    let flips = scan.shape.edges.iter().map(|&[a, b]| Mistake::Swap(a, b));
    flips.chain(Mistake::of_pieces(scan.shape)).for_each(|mistake| search.consider(&[mistake]));
    if search.found.is_empty() {
        search.several_laws();
    }
    search.found.into_iter().min_by(|a, b| b.weight.total_cmp(&a.weight))
}

/// The facelet whose true colour tells most about which of the weighted `cubes` is the real one,
/// unless they are all alike. It is the one whose colour has the greatest entropy.
pub(super) fn most_telling(cubes: &[(&[u8], f64)]) -> Option<usize> {
    let total: f64 = cubes.iter().map(|(_, weight)| weight).sum();
    let entropy = |point: usize| {
        let mut shares = BTreeMap::new();
        for (colours, weight) in cubes {
            *shares.entry(colours[point]).or_insert(0.0) += weight / total;
        }
        let bits: f64 = shares.values().map(|share| -share * share.log2()).sum();
        (shares.len() > 1).then_some((point, bits))
    };
    let telling = (0..cubes.first()?.0.len()).filter_map(entropy);
    telling.min_by(|a, b| b.1.total_cmp(&a.1)).map(|(point, _)| point)
}

/// The likeliest of the `candidates`, as repairs of `scan`.
pub(super) fn repairs(scan: &Scan, candidates: Vec<Candidate>) -> Vec<Repair> {
    let repair = |Candidate { mistakes, colours, weight }| Repair {
        description: mistakes.iter().map(|mistake| mistake.describe(scan)).join(", and "),
        stickers: scan.spell(&colours),
        facelets: (0..colours.len()).filter(|&p| colours[p] != scan.colours[p]).collect(),
        likelihood: weight,
    };
    ranked(candidates.into_iter().map(repair).collect())
}

/// The likeliest repairs of a sticker string that has one sticker too many or too few.
pub(super) fn length_repairs(typed: &Typed, shape: &'static Shape) -> Vec<Repair> {
    let (count, size) = (typed.colours.len(), shape.size);
    if count.abs_diff(shape.facelets()) != 1 || typed.is_labelled() || typed.symbols.len() < 6 {
        return Vec::new();
    }
    let points = points_in(Face::ALL, size).collect_vec();
    let mut scan = Scan {
        shape,
        colours: vec![0; points.len()],
        symbols: typed.symbols.clone(),
        notes: Vec::new(),
    };
    let mut found: Vec<Repair> = Vec::new();
    let missing = count < points.len();
    for (place, colour) in (0..=count).cartesian_product(0..if missing { 6 } else { 1 }) {
        let mut row = typed.colours.clone();
        let colour = match missing {
            true => {
                row.insert(place, colour);
                colour
            }
            false if place < count => row.remove(place),
            false => continue,
        };
        points.iter().zip(row).for_each(|(&point, colour)| scan.colours[point] = colour);
        if !scan.colouring().is_solvable() {
            continue;
        }
        let (stickers, symbol) = (scan.spell(&scan.colours), &typed.symbols[usize::from(colour)]);
        let description = match missing {
            true => {
                format!("one `{symbol}` is missing at {}", facelet_in_words(points[place], size))
            }
            false => format!("sticker {} of the text, `{symbol}`, is one too many", place + 1),
        };
        match found.iter_mut().find(|known| known.stickers == stickers) {
            Some(known) => known.likelihood += 1.0,
            None => {
                found.push(Repair { description, stickers, facelets: Vec::new(), likelihood: 1.0 })
            }
        }
    }
    ranked(found)
}
