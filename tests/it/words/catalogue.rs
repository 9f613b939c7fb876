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
fn every_name_is_found_and_a_larger_cube_is_refused() {
    for name in catalogue::names() {
        assert_eq!(built_in(&name).name(), name);
    }
    for name in ["cube18", "100x100x100", "cube99999999999999999999999"] {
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
