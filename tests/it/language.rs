//! The language, through `eval`, `run`, the library and a terminal.

mod meanings;
mod methods;
mod pages;
mod programs;
#[cfg(unix)]
mod terminal;
mod textbook;

use cubesift::lang::{Interpreter, Options, is_incomplete};
use cubesift::{Control, ErrorKind, Puzzle};
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::json;

use crate::program::{cubesift, data, piped};

/// The values of a program, as text.
fn values(program: &str) -> String {
    let values = Interpreter::default().eval(program, &Control::new());
    values.unwrap_or_else(|error| panic!("{program}: {error}")).iter().join("; ")
}

fn failure(program: &str) -> cubesift::Error {
    Interpreter::default().eval(program, &Control::new()).expect_err(program)
}

#[test]
fn operators_bind_as_documented() {
    for truth in [
        "R U R' U' == [R, U]",
        "[R: U] == R U R'",
        "[F,R][U,L] == F R F' R' U L U' L'",
        "comm(R, U) == R' U' R U",
        "(1 2 3) * (3,4) == (1,2,4,3)",
        "(1,3)(3,4) == (1,4,3)",
        "compose(R, U, F) == F U R",
        "R U^2 == R U U",
        "a = R U; a^F' == F a F'",
        "a = R U; a^-1 == U' R'",
        "(R U)3 == R U R U R U",
        "(R U)2'F == U' R' U' R' F",
        "D'2 == D2",
        "R^2U == R R U",
        "R^U^F == (R^U)^F",
        "1^U^U == 9",
        "(123) == 123",
        "-2^2 == 0 - 4",
        "1 + 2 * 3 - 7 % 4 == 4",
        "(R U)^(105 * 10^40 + 1) == R U",
        "T == U",
        "Rw2 == R2 M2",
        "x == R M' L'",
        "x = (1,2); S = 3; x^S == (1,2)",
        "R2 = F; R2 == F",
        "R = F; R2 == Rw2 M2",
        "order = 2; order(R) == order * 2",
        "a = (1,2); a(2,3) == (1,3,2)",
        "<R, U>==group(U, R)",
        "<R>^y' <= <F, B>",
        "order(sym(4) / alt(4)) == 2",
        "piece(\"UFR\")^U == piece(\"ULF\")",
        "a = R *\n U # comment\n(a\n a) == (R U)2",
        "use(cube5); 3Rw == R 2R 3R",
        "use(pocket); R in pocket",
        "g = random(pocket); g solve(g) == ()",
        "g = random(megaminx); factor(g) == g",
        "g = random(<R, U>); g solve(g, <R, U>) == ()",
        "mirror(M x Rw2 E f S') == M x Lw2 E' f' S",
    ] {
        assert_eq!(values(truth).rsplit("; ").next(), Some("true"), "{truth}");
    }
}

#[test]
fn words_are_remembered() {
    for (program, word) in [
        ("(R U2)'", "U2 R'"),
        ("R^F", "F' R F"),
        ("R R'", "R R'"),
        ("simplify(R U D U' D' R)", "R2"),
        ("simplify(R3 U4 F2')", "R' F2"),
        ("mirror(r U M')", "l' U' M'"),
        ("factor(R2 U2, <R2, U2>)", "R2 U2"),
        ("a = R U; factor(a^2 F, <a, F>)", "a^2 F"),
        ("factor(F R U, <R U, F>)", "F (R U)"),
        ("solve(R R')", ""),
        ("solve(R U y)", "U' F'"),
        ("metrics(Rw2 M' y U4)", "list(3, 4, 2, 4)"),
        ("(R U)^1000000000 == (R U)^(1000000000 % 105)", "true"),
    ] {
        assert_eq!(values(program), word, "{program}");
    }
}

#[test]
fn the_subgroups_of_the_cube_have_their_known_orders() {
    let program = "order(R U'); order(R U2 D' B D'); order(<R2, U2>); order(<U, R, F>)
        order(<U, D, R2, L2, F2, B2>); order(<U2, D2, R2, L2, F2, B2>); <U, R, F, L, B> == rubik";
    assert_eq!(values(program), "63; 1260; 12; 170659735142400; 19508428800; 663552; true");
    assert_eq!(
        values("growth(pocket, \"half\")"),
        "list(1, 9, 54, 321, 1847, 9992, 50136, 227536, 870072, 1887748, 623800, 2644)"
    );
}

#[test]
fn a_mistake_is_pointed_at_with_its_fix() {
    for (program, culprit, advice) in [
        ("ordr(R)", "ordr", "`order`"),
        ("Size(rubik)", "Size", "`order`"),
        ("stabilzer(rubik, 1)", "stabilzer", "`stabilizer`"),
        ("order(Group((1,2), (1,2,3)))", "Group", "`group`"),
        ("order(rubic)", "rubic", "`rubik`"),
        ("order (R)", "(R)", "must touch"),
        ("RUR'", "RUR", "moves("),
        ("R² U", "²", "moves("),
        ("F D 2", "2", "touches"),
        ("[R, U, F]", ",", "list("),
        ("[1, 2]", "[1, 2]", "list("),
        ("(R, U)", ",", "list("),
        ("order(1,2,3)", "order(1,2,3)", "brackets of its own"),
        ("(1,2,1)", "1", "twice"),
        ("(0,1)", "0", "from 1"),
        ("order(R U", "(", "not closed"),
        ("orbit(R, 1)", "R", "a group"),
        ("a = R; a2", "a2", "a^2"),
        ("a = R; b = U; ab", "ab", "a b"),
        ("R^4 == e", "e", "()"),
        ("order(A5)", "A5", "alt(5)"),
        ("rubik.order()", ".", "order(G)"),
        ("|rubik|", "|", "order(G)"),
        ("(1 2)∘(2 3)", "∘", "compose"),
        ("(123)(45)", "(45)", "spaces"),
        ("2^3^2", "2^3^2", "brackets"),
        ("7 / 0", "7 / 0", "by 0"),
        ("index(<R>, <U>)", "index(<R>, <U>)", "not a subgroup"),
        ("sym(3) / <(1,2)>", "sym(3) / <(1,2)>", "not normal"),
    ] {
        let error = failure(program);
        let place = error.place().unwrap();
        assert_eq!((error.kind(), &place.source[place.span.clone()]), (ErrorKind::Syntax, culprit));
        let said = format!("{error} {}", error.hints().join(" "));
        assert!(said.contains(advice), "{program}: {said}");
    }
}

#[test]
fn what_reads_otherwise_elsewhere_gets_a_note() {
    for (program, note) in [
        ("order(group([(1,2,3,4), (1,2)]))", "commutator"),
        ("order(S4)", "sym(4)"),
        ("r = (1,2,3,4); r2", "r^2"),
    ] {
        assert!(cubesift(&["eval", program]).err.contains(note), "{program}");
    }
    assert_eq!(cubesift(&["eval", "D2 S2 R3; group([R, U], F); tutorial 2"]).err, "");
    let refused = cubesift(&["eval", "factor((1,2,3))"]);
    assert!(refused.err.contains("takes it to") && !refused.err.contains('\u{fffd}'));
}

#[test]
fn a_group_is_never_ignored() {
    assert_eq!(cubesift(&["-g", "pocket", "order"]).status, 2);
    assert_eq!(cubesift(&["order", "-g", "pocket"]).out, "3,674,160\n");
    assert!(cubesift(&["factor", "-g", "sym(4)", "(1 2 3)"]).err.contains("a = (1,2,3,4)"));
}

#[test]
fn a_non_member_is_told_the_invariant_that_it_breaks() {
    for (question, invariant) in [
        ("(9,21,28) in rubik", "Twist"),
        ("(8,20) in rubik", "Flip"),
        ("(8,6)(20,29) in rubik", "Parity"),
        ("(4,13,10) in pocket", "Twist"),
        ("M in rubik", "Orbit"),
        ("F in <R, U>", "Orbit"),
        ("(1,3) in rubik", "Block"),
        ("(1,2) in alt(5)", "Sign"),
        ("(1,2,3) in cyclic(5)", "level 2"),
    ] {
        assert!(values(&format!("explain({question})")).contains(invariant), "{question}");
    }
    let error = failure("factor((8,20))");
    assert_eq!(error.kind(), ErrorKind::NotAMember);
    assert!(error.hints()[0].contains("Flip"));
}

#[test]
fn what_is_too_large_is_refused() {
    for program in [
        "elements(rubik)",
        "cosets(rubik, <R>)",
        "growth(rubik)",
        "cayley_table(rubik)",
        "cayley_graph(pocket)",
        "(1,5000000000)",
        "sym(10^30)",
        "2^(10^9)",
        "(10^9)!",
        "factor(2^127 - 1)",
        &"(".repeat(100_000),
        &"9".repeat(1_000_000),
        &format!("a = 1; {}", "a = list(a);".repeat(200)),
        &format!("a = 1; {}", "a = list(a, a);".repeat(60)),
        &format!("a = 3; {}", "a = a * a;".repeat(60)),
    ] {
        assert_eq!(failure(program).kind(), ErrorKind::Limit, "{program:.40}");
    }
    assert!(failure("elements(rubik)").message().contains("43,252,003,274,489,856,000"));
}

#[test]
fn long_and_deep_programs_need_no_large_stack() {
    assert_eq!(values(&format!("order({})", "R U ".repeat(50_001))), "5");
    assert_eq!(values(&format!("order(R{})", "'".repeat(50_000))), "4");
    assert_eq!(values(&format!("{}1", "-".repeat(50_000))), "1");
    assert_eq!(values(&format!("{}R{}", "inverse(".repeat(100), ")".repeat(100))), "R");
}

#[test]
fn no_program_panics() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let control = Control::new();
    let mut interpreter = Interpreter::default();
    let operands = [
        "0",
        "1",
        "-1",
        "3",
        "10^30",
        "()",
        "(1,2)",
        "(1,70)",
        "R",
        "M'",
        "R R'",
        "<>",
        "<()>",
        "sym(1)",
        "sym(4)",
        "<(60,70)>",
        "<R>",
        "list()",
        "list(1,2)",
        "list(list())",
        "\"\"",
        "\"UF\"",
        "\"é\"",
        "true",
        "1/2",
        "{1,2}",
        "{{1},{}}",
        "tuple(2,1)",
        "1..2",
        "sym(3)*(3,4)",
        "x -> x",
        "order",
        "natural_map(sym(3), alt(3))",
    ];
    let builtins = cubesift::lang::topics().iter().flat_map(|topic| topic.builtins);
    for (builtin, _) in builtins.cartesian_product(0..300) {
        let count = rng.random_range(0..=builtin.signature.split(',').count());
        let arguments = (0..count).map(|_| operands.choose(&mut rng).unwrap()).join(", ");
        let program = format!("{}({arguments})", builtin.name());
        match Interpreter::default().eval(&program, &control) {
            Ok(values) => {
                values.iter().for_each(|value| _ = value.to_text(true, &control).unwrap())
            }
            Err(error) => assert_ne!(error.kind(), ErrorKind::Internal, "{program}"),
        }
    }
    let marks = "( ) [ ] < > , : ; = == ^ ' * / % - ! ? \" # \n in a _ é ’ help order( { } .. -> f( for if then else not or do end".split(' ');
    let pieces = marks.chain(operands).chain([" "; 8]).collect_vec();
    for _ in 0..20_000 {
        let length = rng.random_range(1..8);
        let program: String = (0..length).map(|_| *pieces.choose(&mut rng).unwrap()).collect();
        if let Err(error) = interpreter.eval(&program, &control) {
            assert!(error.place().is_some(), "{program}");
        }
        interpreter.complete(&program, rng.random_range(0..12));
    }
}

#[test]
fn an_editor_is_helped() {
    fn is_send(_: &impl Send) {}
    let mut interpreter = Interpreter::default();
    is_send(&interpreter);
    interpreter.eval("orbital = 1", &Control::new()).unwrap();
    let found = interpreter.complete("len(orbi", 8);
    assert_eq!(found.start, 4);
    assert_eq!(found.candidates, ["orbit(", "orbit_graph(", "orbital", "orbits("]);
    for (text, incomplete) in [
        ("order(R", true),
        ("a =", true),
        ("R *", true),
        ("R'", false),
        ("(R]", false),
        ("<R>", false),
    ] {
        assert_eq!(is_incomplete(text), incomplete, "{text}");
    }
}

#[test]
fn files_are_out_of_reach_unless_allowed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.txt");
    std::fs::write(&path, "a = (1,2)").unwrap();
    for call in ["load(F)", "run(F)", "save(F)", "write(F, 1)", "map(load, list(F))"] {
        assert_eq!(failure(&call.replace('F', &format!("{path:?}"))).kind(), ErrorKind::Io);
    }
    let mut options = Options::default();
    options.files = true;
    let mut allowed = Interpreter::new(Puzzle::rubik().clone(), options);
    let order = allowed.eval(&format!("order(load({path:?}))"), &Control::new()).unwrap();
    assert_eq!(order[0].to_string(), "2");

    cubesift(&["eval", &format!("b = R U; b^2; help; c = _; save({path:?})")]);
    assert_eq!(piped(&[], format!("run({path:?}); order(c)")).out.lines().last(), Some("105"));
    std::fs::write(&path, format!("run({path:?})")).unwrap();
    assert_eq!(cubesift(&["run", path.to_str().unwrap()]).status, 3);
}

#[test]
fn json_has_a_line_for_each_value_and_stops_at_an_error() {
    let program = "a = (1 2 3)\norder(a); a; a in alt(3); orbits(<a>); <a>; \"hi\"; U; oops; 1";
    let run = cubesift(&["eval", "--json", program]);
    let objects = run.objects();
    let expected = [
        ("integer", json!("3")),
        ("permutation", json!("(1,2,3)")),
        ("boolean", json!(true)),
        ("list", json!([["1", "2", "3"]])),
        ("group", json!("<(1,2,3)>")),
        ("text", json!("hi")),
        ("word", json!("U")),
    ];
    for (object, (kind, value)) in objects.iter().zip(expected) {
        assert_eq!((&object["type"], &object["value"]), (&json!(kind), &value));
    }
    assert_eq!((run.status, objects.len()), (2, 8));
    assert_eq!(
        (&objects[7]["error"]["kind"], &objects[7]["error"]["line"]),
        (&json!("syntax"), &json!(2))
    );
}

#[test]
fn the_commands_run_programs() {
    assert_eq!(piped(&[], "a = R U\r\norder(a)\r\nquit\r\noops").out, "105\n");
    assert_eq!(piped(&["run", "-", "-g", "pocket"], "order(R U)").out, "15\n");
    assert_eq!(cubesift(&["eval", "-g", "<R, U>", "order(R U) - 1"]).out, "104\n");
    assert!(cubesift(&["eval", "-g", "cube4", "R2"]).err.contains("the half turn is R^2"));
    let m24 = data("groups/m24.txt");
    assert_eq!(cubesift(&["eval", &format!("order(load({m24:?}))")]).out, "244,823,040\n");
    for (program, status) in [
        ("F in <R>", 0),
        ("factor(F, <R>)", 1),
        ("solve((8,20))", 1),
        ("R +", 2),
        ("load(\"no such file\")", 2),
        ("elements(rubik)", 3),
    ] {
        assert_eq!(cubesift(&["eval", program]).status, status, "{program}");
    }
    let seeded = |seed| cubesift(&["eval", "--seed", seed, "random(rubik)"]).out;
    assert!(seeded("1") == seeded("1") && seeded("1") != seeded("2"));
}
