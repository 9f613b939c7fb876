//! The built-in puzzles, against published orders and independent definitions.

use cubesift::puzzle::catalogue;
use cubesift::{Control, ErrorKind, Puzzle};

use super::{built_in, sample};
use crate::program::cubesift;

#[test]
fn the_orders_are_the_published_ones() {
    for (name, order) in [
        ("2x2x2", "3674160"),
        ("cube2", "88179840"),
        ("cube3", "1038048078587756544000"),
        ("megaminx", "100669616553523347122516032313645505168688116411019768627200000000000"),
        ("pyraminx", "75582720"),
        ("skewb", "3149280"),
        // Its order with all stickers told apart is that of twsearch's definition.
        ("fto", "158260810061489362698240000000"),
        ("topspin", "2432902008176640000"),
        ("hungarian-rings", "523022617466601111760007224100074291200000000"),
        ("pancake6", "720"),
        ("wreath6", "3628800"),
        ("globe1x2", "40320"),
        ("M24", "244823040"),
        ("rubik-r2u2", "12"),
        ("rubik-ru", "73483200"),
        ("rubik-ruf", "170659735142400"),
        ("edges-oriented", "21119142223872000"),
        ("domino", "19508428800"),
        ("squares", "663552"),
    ] {
        let found = built_in(name).group().order(&Control::new()).unwrap();
        assert_eq!(found.to_string(), order, "{name}");
    }
}

#[test]
fn the_geometry_gives_the_sample_cubes() {
    for name in ["cube4", "cube5", "cube7", "cube11", "cube17"] {
        let (made, listed) = (built_in(name), sample(name));
        assert_eq!(made.group().names(), listed.group().names());
        assert_eq!(made.group().generators(), listed.group().generators());
    }
}

#[test]
fn the_geometry_agrees_with_the_generator_files() {
    for (made, listed) in [("cube2", Puzzle::pocket()), ("cube3", Puzzle::rubik())] {
        for name in ["U", "R", "F", "D", "L", "B", "x", "y", "z"] {
            assert_eq!(built_in(made).named_move(name), listed.named_move(name), "{name}");
        }
    }
}

#[test]
fn pancakes_need_the_published_numbers_of_flips() {
    let run = cubesift(&[
        "eval",
        "list(len(growth(pancake5)), len(growth(pancake6)), len(growth(pancake7)))",
    ]);
    assert_eq!(run.out, "list(6, 8, 9)\n", "{run:?}");
    for name in
        ["pancake1", "wreath3", "globe0x4", "globe3", "pancake99999999999999999999", "globe999x999"]
    {
        assert!(!matches!(catalogue::find(name), Ok(Some(_))), "{name}");
    }
}

#[test]
fn balls_of_one_colour_are_alike() {
    for (state, length) in [("(7,8,9)", 0), ("L R", 2)] {
        let run = cubesift(&["solve", "-g", "hungarian-rings", state, "--json"]);
        assert_eq!(run.object()["length"], length, "{run:?}");
    }
    let short =
        Puzzle::parse("", r#"(generators: {"a": "(1,2,3)"}, colours: "x y")"#, false).unwrap_err();
    assert!(short.message().contains("2 colours for 3 points") && short.place().is_some());
}

#[test]
fn any_puzzle_is_scrambled_uniformly() {
    let scrambles = |arguments: &str| {
        let run =
            cubesift(&format!("scramble --seed 1 {arguments}").split(' ').collect::<Vec<_>>());
        assert_eq!(run.status, 0, "{run:?}");
        run.out.lines().map(str::to_owned).collect::<Vec<_>>()
    };
    let (pancakes, mut counts) = (built_in("pancake4"), std::collections::HashMap::new());
    for moves in scrambles("-g pancake4 -n 2400") {
        *counts.entry(pancakes.read_alg(&moves).unwrap().perm()).or_insert(0) += 1;
    }
    assert!(
        counts.len() == 24 && counts.values().all(|count| (60..140).contains(count)),
        "{counts:?}"
    );
    for name in ["cube4", "megaminx", "fto", "skewb", "topspin"] {
        let puzzle = built_in(name);
        assert!(
            !puzzle.read_alg(&scrambles(&format!("-g {name}"))[0]).unwrap().perm().is_identity()
        );
        let alg = puzzle.read_alg(&scrambles(&format!("-g {name} --length 40"))[0]).unwrap();
        assert_eq!((alg.len(), alg.simplified(&Control::new()).unwrap().len()), (40, 40));
    }
    assert_eq!(cubesift(&["scramble", "-g", "cyclic(5)", "--length", "2"]).status, 2);
}

#[test]
fn every_name_is_found_and_a_larger_cube_is_refused() {
    for name in catalogue::names() {
        assert_eq!(built_in(&name).name(), name);
    }
    for name in ["cube34", "100x100x100", "cube99999999999999999999999"] {
        assert_eq!(catalogue::find(name).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn a_group_is_a_name_an_expression_or_a_file() {
    let order = |group: &str| cubesift(&["order", "--json", group]).object()["order"].clone();
    assert_eq!(order("sym(5)"), "120");
    assert_eq!(order("<R2, U2>"), "12");
    assert_eq!(order("Group((1,2,3),(1,2))"), "6");
    assert_eq!(order(crate::program::data("groups/m24.txt").to_str().unwrap()), "244823040");
    assert!(cubesift(&["order", "megamix"]).err.contains("did you mean `megaminx`?"));
    assert_eq!(cubesift(&["order", "--json", "absent.ron"]).object()["error"]["kind"], "io");
}
