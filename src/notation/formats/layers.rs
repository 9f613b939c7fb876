//! The moves that cubing.js derives from a puzzle's geometry, and leaves out of its definitions.
//!
//! A definition has the single layers `R`, `2R`, ... of each axis, some of them counted from the
//! opposite face, and perhaps the rotation `Rv`. The other names of SiGN are products of these.

use ahash::{AHashMap, AHashSet};
use itertools::Itertools;

use super::definition::Definition;
use crate::{Perm, limits};

/// Faces of the puzzle with the most, with room to spare.
const FACES: usize = 64;
/// Layers of the largest puzzle that gets every range, such as `2-3Rw`.
const RANGED_LAYERS: usize = 7;

/// A face, and the layers from it inwards, each turned as the face turns.
struct Face<'a> {
    name: &'a str,
    layers: Vec<Perm>,
    /// Whether the layers reach the opposite face.
    is_whole: bool,
}

/// Adds wide turns, slices and rotations under the names that `definition` leaves free.
pub fn add_block_moves(definition: &mut Definition) {
    let given = definition.generators.iter().chain(&definition.moves);
    let given: AHashMap<&str, &Perm> = given.map(|(name, perm)| (&**name, perm)).collect();
    let names = definition.generators.iter().map(|(name, _)| &**name);
    let names = names.filter(|name| name.chars().all(|c| c.is_ascii_alphabetic() || c == '_'));
    let mut faces =
        names.filter(|name| !name.ends_with('v')).map(|n| face(n, &given)).collect_vec();
    let layers = faces.iter().map(|face| face.layers.len()).sum::<usize>();
    if faces.len() > FACES || (layers + FACES * FACES) * definition.degree > limits::TOTAL_POINTS {
        return;
    }
    complete_axes(&mut faces, &given);
    let derived = definition.derived.iter().map(|(name, _)| &**name);
    let taken = given.keys().copied().chain(derived).map(str::to_owned).collect();
    let mut added = Added { taken, moves: Vec::new(), aliases: Vec::new() };
    faces.iter().for_each(|face| added.turns_of(face));
    added.cube_moves(&faces);
    if given.len() + added.moves.len() + added.aliases.len() <= limits::GENERATORS {
        definition.moves.extend(added.moves);
        definition.aliases.extend(added.aliases);
    }
}

fn face<'a>(name: &'a str, given: &AHashMap<&str, &Perm>) -> Face<'a> {
    let inner = (2..).map_while(|depth| given.get(&*format!("{depth}{name}")));
    let layers = [&given[name]].into_iter().chain(inner).map(|&layer| layer.clone()).collect();
    Face { name, layers, is_whole: false }
}

/// Gives each face the layers of its opposite: the one with whose layers it makes its rotation.
fn complete_axes(faces: &mut [Face<'_>], given: &AHashMap<&str, &Perm>) {
    let blocks = faces.iter().map(|face| face.layers.iter().product::<Perm>()).collect_vec();
    for near in 0..faces.len() {
        let Some(rotation) = given.get(&*format!("{}v", faces[near].name)) else { continue };
        let rest = &rotation.inverse() * &blocks[near];
        let is_opposite = |&far: &usize| far != near && !faces[far].is_whole && blocks[far] == rest;
        let Some(far) = (0..faces.len()).find(is_opposite).filter(|_| !faces[near].is_whole) else {
            continue;
        };
        let turned = |face: &Face<'_>| face.layers.iter().rev().map(Perm::inverse).collect_vec();
        for (place, beyond) in [(near, turned(&faces[far])), (far, turned(&faces[near]))] {
            faces[place].layers.extend(beyond);
            faces[place].is_whole = true;
        }
    }
}

struct Added {
    taken: AHashSet<String>,
    moves: Vec<(String, Perm)>,
    aliases: Vec<(String, String)>,
}

impl Added {
    /// Adds a move under those of its `names` that are free.
    fn add(&mut self, names: impl IntoIterator<Item = String>, perm: Perm) {
        let mut free = names.into_iter().filter(|name| self.taken.insert(name.clone()));
        let Some(name) = free.next() else { return };
        self.aliases.extend(free.map(|alias| (alias, name.clone())));
        self.moves.push((name, perm));
    }

    fn turns_of(&mut self, &Face { name, ref layers, is_whole }: &Face<'_>) {
        let (small, capital) = (name.to_lowercase(), name.to_uppercase());
        // On a pyraminx the small letter is the tip, and the capital takes the next layer along.
        if name == small {
            if is_whole && layers.len() == 3 {
                self.add([capital.clone()], &layers[0] * &layers[1]);
                self.add([format!("{capital}v")], layers.iter().product());
            }
            return;
        }
        let wide = |prefix: &str| [format!("{prefix}{name}w"), format!("{prefix}{small}")];
        let mut block = layers[0].clone();
        for (depth, layer) in (1..).zip(layers).skip(1) {
            block = &block * layer;
            if is_whole && depth == layers.len() {
                self.add([format!("{name}v")], block.clone());
                break;
            }
            let unnumbered = wide("").into_iter().filter(|_| depth == 2);
            self.add(unnumbered.chain(wide(&depth.to_string())), block.clone());
            self.add([format!("{depth}{name}")], layer.clone());
            for first in (2..depth).filter(|_| layers.len() <= RANGED_LAYERS) {
                self.add(
                    wide(&format!("{first}-{depth}")),
                    layers[first - 1..depth].iter().product(),
                );
            }
        }
    }

    /// The rotations and slices, if the faces are those of a cube.
    fn cube_moves(&mut self, faces: &[Face<'_>]) {
        let layers = |name| faces.iter().find(|face| face.name == name && face.is_whole);
        let cube = ["R", "U", "F", "L", "D", "B"].map(|name| layers(name).map(|f| &f.layers));
        let [Some(r), Some(u), Some(f), Some(l), Some(d), Some(_)] = cube else { return };
        if faces.len() > cube.len() {
            return;
        }
        for (name, layers) in [("x", r), ("y", u), ("z", f)] {
            self.add([name.to_owned()], layers.iter().product());
        }
        for (name, layers) in [("M", l), ("E", d), ("S", f)].into_iter().filter(|s| s.1.len() > 2) {
            if layers.len() % 2 == 1 {
                self.add([name.to_owned()], layers[layers.len() / 2].clone());
            }
            self.add([name.to_lowercase()], layers[1..layers.len() - 1].iter().product());
        }
    }
}
