//! Places for the vertices of a small connected graph, in units of about one edge.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub type Point = (f64, f64);

/// The least distance between two vertices.
const CLEARANCE: f64 = 0.7;
const ROUNDS: usize = 40;

/// `arrows[g][v]` is the vertex that generator `g` takes `v` to.
pub fn lay_out(count: usize, arrows: &[Vec<usize>]) -> Vec<Point> {
    rings(count, arrows).unwrap_or_else(|| laid_flat(springs(&distances(count, arrows))))
}

/// If one generator has only one or two cycles: those as rings, the textbook picture of a cyclic
/// or a dihedral group.
fn rings(count: usize, arrows: &[Vec<usize>]) -> Option<Vec<Point>> {
    let cycle = |row: &Vec<usize>| {
        std::iter::successors(Some(0), |&v| Some(row[v]).filter(|&next| next != 0)).collect_vec()
    };
    let ring = arrows.iter().map(cycle).max_by_key(Vec::len).unwrap_or(vec![0]);
    let spoke = arrows.iter().find(|row| !ring.contains(&row[0]));
    if ring.len() < count && (2 * ring.len() < count || ring.len() < 3) {
        return None;
    }
    // In the graph of an orbit, the spokes may miss some vertices.
    let ends = ring.iter().flat_map(|&vertex| [vertex, spoke.map_or(vertex, |row| row[vertex])]);
    if ends.unique().count() < count || (spoke.is_some() && 2 * ring.len() != count) {
        return None;
    }
    let inner = (ring.len() as f64 / TAU).max(0.75);
    let outer = inner + if spoke.is_some() { 1.0 } else { 0.0 };
    let mut points = vec![(0.0, 0.0); count];
    for (place, &vertex) in ring.iter().enumerate() {
        let (sin, cos) = (TAU * place as f64 / ring.len() as f64).sin_cos();
        points[vertex] = (outer * sin, -outer * cos);
        if let Some(spoke) = spoke {
            points[spoke[vertex]] = (inner * sin, -inner * cos);
        }
    }
    Some(points)
}

/// Turns the drawing so that its longest chord is level, since a page has more room across.
fn laid_flat(points: Vec<Point>) -> Vec<Point> {
    let chords = points.iter().cartesian_product(&points).map(|(a, b)| (b.0 - a.0, b.1 - a.1));
    let longest = chords.max_by(|a, b| a.0.hypot(a.1).total_cmp(&b.0.hypot(b.1)));
    let (sin, cos) = longest.map_or(0.0, |(dx, dy)| dy.atan2(dx)).sin_cos();
    points.iter().map(|&(x, y)| (-x * cos - y * sin, x * sin - y * cos)).collect()
}

fn distances(count: usize, arrows: &[Vec<usize>]) -> Vec<Vec<f64>> {
    let mut neighbours = vec![Vec::new(); count];
    for (from, &to) in arrows.iter().flat_map(|row| row.iter().enumerate()) {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let from = |start: usize| {
        let mut distances = vec![f64::INFINITY; count];
        let mut queue = VecDeque::from([(start, 0.0)]);
        while let Some((vertex, distance)) = queue.pop_front() {
            if distances[vertex].is_infinite() {
                distances[vertex] = distance;
                queue.extend(neighbours[vertex].iter().map(|&next| (next, distance + 1.0)));
            }
        }
        distances
    };
    (0..count).map(from).collect()
}

/// Pulls each pair towards its distance in the graph, ever more gently, and then pushes apart
/// those that lie too close (Zheng, Pawar and Goodman, 2018).
fn springs(distances: &[Vec<f64>]) -> Vec<Point> {
    let count = distances.len();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut points: Vec<Point> = (0..count).map(|_| (rng.random(), rng.random())).collect();
    let mut pairs = (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).collect_vec();
    let diameter = distances[0].iter().copied().fold(1.0, f64::max);
    // Room for all vertices, however small the diameter.
    let unit = (1.3 * (count as f64).sqrt() / diameter).max(1.2);
    for round in 0..2 * ROUNDS {
        let pull = diameter.powi(2) * (0.02 / diameter.powi(2)).powf(round as f64 / ROUNDS as f64);
        pairs.shuffle(&mut rng);
        for &(a, b) in &pairs {
            let (dx, dy) = (points[a].0 - points[b].0, points[a].1 - points[b].1);
            let (length, distance) = (dx.hypot(dy).max(1e-9), distances[a][b]);
            let excess = match round < ROUNDS {
                true => (length - unit * distance) * (pull / distance.powi(2)).min(1.0),
                false => (length - CLEARANCE).min(0.0),
            };
            let share = excess / length / 2.0;
            points[a] = (points[a].0 - share * dx, points[a].1 - share * dy);
            points[b] = (points[b].0 + share * dx, points[b].1 + share * dy);
        }
    }
    points
}
