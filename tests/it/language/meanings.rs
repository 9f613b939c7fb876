//! Where a program is easily misread: sets, forgotten variables, hints and long tables.

use cubesift::lang::{Interpreter, Options};
use cubesift::tables::Size;
use cubesift::{Control, ErrorKind, Puzzle};

use super::{failure, values};
use crate::program::cubesift;

fn notes(program: &str) -> String {
    cubesift(&["eval", "--json", program]).object()["notes"].to_string()
}

#[test]
fn cosets_compare_as_sets() {
    for truth in [
        "coset(alt(3), (1,2)) == coset((1,2), alt(3))",
        "coset(<(1,2)>, (2,3)) != coset((2,3), <(1,2)>)",
        "coset(alt(3), (1,2)) == list((2,3), (1,2), (1,3))",
        "coset(alt(3), (1,2)) != list((2,3), (1,2), (1,3), (1,3))",
        "coset(alt(4), (1,2))^(1,3) == coset(alt(4), (3,4))",
        "coset(alt(3), (1,3)) in list(elements(alt(3)), coset(alt(3), (1,2)))",
        "elements(<(1,2), (2,3)>) == elements(<(1,3,2), (1,3)>)",
        "len(tally(map(coset, elements(sym(4)), <(1,2,3)>))) == 8",
        "list(R, U) != list(U, R)",
    ] {
        assert_eq!(values(truth), "true", "{truth}");
    }
}

#[test]
fn a_subgroup_between_an_element_and_its_inverse_is_a_subgroup() {
    let each =
        "order(g H g^-1) == 3 and g^-1 * (H * g) == H^g and describe(g * H * g^-1) == \"C3\"";
    assert_eq!(values(&format!("H = <(1,2,3)>; all({each} for g in sym(4))")), "true");
    assert_eq!(values("V = derived(alt(4)); max(order(V * g * g^-1) for g in sym(4))"), "1");
}

#[test]
fn a_file_gets_what_its_name_promises_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, value: &str| {
        let path = folder.path().join(name);
        let run = cubesift(&["eval", &format!("write({path:?}, {value})")]);
        (run.status, std::fs::read_to_string(path).ok())
    };
    assert_eq!(write("a.png", "lattice(alt(4))"), (2, None));
    for table in ["character_table(alt(4))", "cayley_table(sym(3))"] {
        assert!(write("a.html", table).1.unwrap().contains("<table"), "{table}");
    }
    assert_eq!(write("b.html", "\"<p>\""), (0, Some("<p>\n".into())));
}

#[test]
fn a_move_beside_plain_cycles_is_noted() {
    for (program, name) in [
        ("r = (1,2,3,4); order(<r, f>)", "f"),
        ("a = (1,2); a b", "b"),
        ("(1,2,3)^x", "x"),
        ("G = dihedral(4); order(b)", "b"),
        ("order(centralizer(sym(4), S))", "S"),
    ] {
        assert!(notes(program).contains(&format!("no variable {name},")), "{program}");
    }
    for program in [
        "order(<r, f>)",
        "r = (1,2); f = (2,3); r f",
        "(8,20)(6,29) in <R, U>",
        "f f' == ()",
        "action(R, corners())",
    ] {
        assert_eq!(notes(program), "[]", "{program}");
    }
}

#[test]
fn what_gap_would_read_otherwise_is_noted() {
    assert!(notes("gens = [(1,2), (1,2,3,4)]; order(group(gens))").contains("not a list"));
    assert!(notes("(2,3) in sym(3) / alt(3)").contains("points of its own"));
    assert!(notes("V = derived(alt(4)); is_normal(sym(4) / V, alt(4) / V)").contains("of its own"));
    assert!(notes("is_subgroup(alt(4), sym(4))").contains("comes first"));
    assert_eq!(notes("c = [(1,2), (1,2,3,4)]; c in alt(4)"), "[]");
}

#[test]
fn the_orbit_of_several_points_says_that_it_is_a_union() {
    assert!(notes("orbit(sym(5), list(1, 2))").contains("joins"));
    assert_eq!(notes("orbit(sym(5), 1)"), "[]");
}

#[test]
fn a_fixed_point_may_stand_beside_cycles() {
    assert_eq!(values("(1,2,3)(4); (5)(1 2) (3); (1)(2)(3); (2) * (3)"), "(1,2,3); (1,2); (); 6");
    assert!(notes("(1 2)(345)").contains("one point"));
    assert_eq!(failure("(12)(34)").kind(), ErrorKind::Syntax);
}

#[test]
fn only_a_likely_slip_gets_a_suggestion() {
    for name in ["abs", "mod", "log", "sin", "range", "radical"] {
        let hints = failure(&format!("{name}(R, U)")).hints().join(" ");
        assert!(!hints.contains("did you mean"), "{name}: {hints}");
    }
    for (slip, name) in
        [("ordr", "order"), ("odrer", "order"), ("syn", "sym"), ("stabalizer", "stabilizer")]
    {
        assert_eq!(failure(&format!("{slip}(R, U)")).hints(), [format!("did you mean `{name}`?")]);
    }
}

#[test]
fn a_long_table_tells_how_to_see_the_rest_and_is_whole_in_a_pipe() {
    for (program, rows) in [
        ("elements(sym(5))", 120),
        ("classes(cyclic(50))", 50),
        ("tally(elements(cyclic(40)))", 40),
        ("transversal(cyclic(60), 1)", 60),
        ("explain(order(sym(200)))", 199),
    ] {
        let (mut session, control) = (Interpreter::default(), Control::new());
        let mut shown =
            |text| session.eval(text, &control).unwrap()[0].to_text(false, &control).unwrap();
        let brief = shown(program);
        assert!(brief.lines().count() < rows && brief.contains("show(_)"), "{brief}");
        let (whole, piped) = (shown("show(_)"), cubesift(&["eval", program]).out);
        assert!(
            whole == piped && piped.lines().count() >= rows && !piped.contains("..."),
            "{piped}"
        );
    }
    assert!(cubesift(&["order", "--explain", "sym(200)"]).out.lines().count() > 199);
}

#[test]
fn a_session_keeps_to_its_memory() {
    let mut options = Options::default();
    options.memory = Some(Size(10 << 20));
    let mut session = Interpreter::new(Puzzle::rubik().clone(), options);
    let mut run = |text| session.eval(text, &Control::new()).map(drop).map_err(|e| e.kind());
    // Each of these takes 4 MB, and another name for it takes none.
    assert_eq!(run("a = (1,1000000); b = list((2,1000000)); c = b; d = list(b, b)"), Ok(()));
    assert_eq!(run("e1 = (3,1000000)"), Err(ErrorKind::Limit));
    assert_eq!(run("forget(a); e1 = (3,1000000)"), Ok(()));
}
