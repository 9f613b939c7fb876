use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::*;
use crate::Puzzle;
use crate::cube::{CORNER_FACELETS, EDGE_FACELETS, Stickers, random_turns};

fn cube(moves: &str) -> CubieCube {
    CubieCube::from_perm(&Puzzle::rubik().read_alg(moves).unwrap().perm()).unwrap()
}

/// Whether the stickers show the cross, and whether they also show a pair. It shares nothing
/// with the tables or the grips.
fn shows(cube: &CubieCube, face: Face) -> (bool, bool) {
    let on = |point: &usize| Face::NET[point / 9];
    let perm = cube.to_perm();
    let home = |piece: &[usize]| piece.iter().all(|&point| perm.image(point) == point);
    let touches = |piece: &[usize], face| piece.iter().any(|point| on(point) == face);
    let cross = EDGE_FACELETS.iter().filter(|e| touches(*e, face)).all(|e| home(e));
    let pair = CORNER_FACELETS.iter().filter(|c| touches(*c, face) && home(*c)).any(|corner| {
        let beside = |p: &usize| on(p) != face && touches(corner, on(p));
        EDGE_FACELETS.iter().any(|edge| edge.iter().all(beside) && home(edge))
    });
    (cross, cross && pair)
}

/// All simplified sequences of up to three turns, shortest first.
fn sequences() -> Vec<Vec<Turn>> {
    let of_length = |length| (0..length).map(|_| Turn::all()).multi_cartesian_product();
    (0..=3).flat_map(of_length).filter(|turns| Turn::simplify(turns.clone()) == *turns).collect()
}

#[test]
fn the_depths_are_the_published_ones() {
    assert_eq!(table::CROSS.distances.counts(), [1, 15, 158, 1394, 9809, 46381, 97254, 34966, 102]);
}

#[test]
fn known_scrambles_have_their_solutions() {
    let hard = cube("D2 R' D' F2 B2 U' R2 U' F2 D B2 U2 R' D R' B L2 F' U F2");
    assert_eq!((length(&hard, Face::D), shortest(&hard, Face::D).unwrap().len()), (7, 56));
    let texts = |moves, face| {
        shortest(&cube(moves), face).unwrap().iter().map(|t| Turn::text(t)).collect_vec()
    };
    assert_eq!(texts("R D R' D'", Face::D), ["D R D' R'"]);
    assert_eq!(texts("U", Face::U), ["U'"]);
    assert_eq!(texts("U", Face::D), [""]);
    assert_eq!(texts("L R", Face::D), ["R' L'"]);
}

#[test]
fn the_lists_are_those_of_brute_force() {
    let (mut rng, sequences) = (ChaCha8Rng::seed_from_u64(1), sequences());
    for (round, face) in Face::ALL.into_iter().cycle().take(24).enumerate() {
        let cube = CubieCube::SOLVED.after(&random_turns(3, 2 + round / 12, &mut rng));
        let shown =
            sequences.iter().map(|t| (t.clone(), shows(&cube.after(t), face))).collect_vec();
        let crosses = shown.iter().filter(|(_, shows)| shows.0).map(|(t, _)| t.clone());
        let xcrosses = shown.iter().filter(|(_, shows)| shows.1).map(|(t, _)| t.clone());
        assert_eq!(shortest(&cube, face).unwrap(), crosses.clone().min_set_by_key(Vec::len));
        let found = shortest_xcross(&cube, face, &Control::new()).unwrap();
        assert_eq!(found, xcrosses.min_set_by_key(Vec::len));

        let longer = length(&cube, face) + 1;
        let is_padded = |turns: &Vec<Turn>| {
            let without = |skipped| [&turns[..skipped], &turns[skipped + 1..]].concat();
            (0..longer).any(|skipped| shows(&cube.after(&without(skipped)), face).0)
        };
        if longer <= 3 {
            let expected = crosses.filter(|t| t.len() == longer && !is_padded(t)).collect_vec();
            assert_eq!(one_longer(&cube, face).unwrap(), expected);
        }
    }
}

#[test]
fn held_solutions_leave_the_cross_at_the_bottom() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for face in Face::ALL {
        let scramble = Turn::text(&random_turns(3, 25, &mut rng));
        let held = Grip::with_down(face).text(&shortest(&cube(&scramble), face).unwrap()[0]);
        let moves = Puzzle::rubik().read_alg(&format!("{scramble} {held}")).unwrap();
        let stickers = Stickers::of(&moves.perm(), 3);
        assert_eq!([46, 48, 49, 50, 52].map(|point| stickers.faces()[point]), [face; 5]);
    }
}

#[test]
fn random_cubes_have_the_length_asked_for() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(3), Control::new());
    for wanted in 0..=LONGEST {
        let cube = random_cube(&[Face::F], wanted, &mut rng, &control).unwrap();
        assert_eq!(shortest(&cube, Face::F).unwrap()[0].len(), wanted);
    }
    assert!(random_cube(&[Face::F], 9, &mut rng, &control).is_err());
    assert!(random_cube(&Face::ALL, 8, &mut rng, &control).is_err());
}
