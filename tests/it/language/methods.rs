//! The functions that show a method step by step, against other ways to the same answers.

use itertools::Itertools;

use super::{failure, values};

fn holds(program: &str) {
    assert!(values(program).ends_with("true") && !values(program).contains("false"), "{program}");
}

/// Programs that set `G` to a seeded random group, and `H` to a subgroup of it.
fn groups() -> impl Iterator<Item = String> {
    let ambient = ["sym(6)", "wreath_product(sym(3), cyclic(2))", "dihedral(12)", "<R2, U2, F2>"];
    ambient.into_iter().cartesian_product(0..6).map(|(ambient, seed)| {
        format!("s = seed({seed}); G = group(random({ambient}, 2)); H = <random(G)>; g = random(G)")
    })
}

#[test]
fn schreier_generators_generate_the_stabiliser() {
    for setup in groups() {
        holds(&format!(
            "{setup}; group(schreier_generators(G, 3)) == stabilizer(G, 3)
            len(transversal(G, 3)) == index(G, stabilizer(G, 3))"
        ));
    }
}

#[test]
fn distances_between_cosets_agree_with_those_between_elements() {
    for setup in groups() {
        holds(&format!(
            "{setup}; growth(G, <>) == growth(G); growth(G, <>, \"half\") == growth(G, \"half\")
            sum(growth(G, H)) == index(G, H); g route(g, G, H) in H"
        ));
    }
    holds(
        "G = <R2, U2, F2>; lengths = map(len, map(route, elements(G), G, <>))
        map(at, tally(lengths), 2) == growth(G)",
    );
    holds(
        "u = use(pocket); g = R U2 F' R2 U F2; len(route(g, pocket, <>, \"half\")) == len(solve(g))",
    );
}

#[test]
fn the_table_of_words_fills_up_unless_the_limit_is_too_low() {
    for setup in groups() {
        assert!(values(&format!("{setup}; word_table(G, order(G))")).contains("Full"), "{setup}");
    }
    assert!(values("word_table(sym(5), 120, 1)").contains("Not full"));
}

#[test]
fn a_quotient_too_large_for_its_cosets_acts_on_pairs() {
    holds("Q = rubik / centre(rubik); 2 * order(Q) == order(rubik)");
    holds("W = wreath_product(cyclic(2), sym(8)); order(W / centre(W)) == 2^7 * 8!");
}

#[test]
fn steps_are_drawn_only_on_a_cube() {
    assert!(values("steps(R U)").contains("[F]"));
    assert!(values("steps(factor((1,3,2), <(1,2,3)>))").contains("(1,3,2)"));
    assert!(values("steps(factor((1,99), <R, (1,99)>))").contains("(1,99)"));
}

#[test]
fn pieces_and_tallies() {
    holds("g = R U F; action(g R, corners()) == action(g, corners()) action(R, corners())");
    holds("sum(twists((9,28,21))) == 1; sum(flips((8,20))) == 1; sum(flips(R U)) == 0");
    holds("tally(list(R R, 3, R2, 2)) == list(list(R2, 2), list(2, 1), list(3, 1))");
    for (program, message) in [
        ("twists((1,2))", "apart"),
        ("action((1,2), corners())", "none of the sets"),
        ("route(F, <R, U>, <R>)", "not in"),
        ("route(R, <R, U>, <F>)", "not a subgroup"),
        ("tally(R)", "no items"),
        ("seed(-1)", "between"),
        ("random(rubik, 10^9)", "limit"),
        ("word_table(rubik, 10^9)", "limit"),
        ("orbit_graph(sym(500), 1)", "limit"),
        ("cycle_diagram(at(generators(cyclic(500)), 1))", "limit"),
        ("a = R; use(pocket); draw(a, R)", "same size"),
    ] {
        assert!(failure(program).message().contains(message), "{program}");
    }
}
