//! Functions, conditions, loops, sets, fractions, cosets and maps.

use std::time::Duration;

use cubesift::lang::{Interpreter, is_incomplete};
use cubesift::{Control, ErrorKind};

use super::{failure, values};
use crate::program::cubesift;

#[test]
fn programs_give_their_values() {
    for (program, expected) in [
        ("f(g) = order(g)^2; f((1,2,3)); f(R)^2; f", "9; 256; g -> order(g)^2"),
        ("list(order(g) for g in sym(3) if sign(g) == -1)", "list(2, 2, 2)"),
        ("list(len(normal_subgroups(dihedral(n))) for n in 3..6)", "list(3, 6, 3, 7)"),
        (
            "G = cyclic(2); if is_abelian(G) and not order(G) == 1 then \"yes\" else \"no\"",
            "\"yes\"",
        ),
        ("len(orbit(sym(5), {1, 2})); len(orbit(sym(5), tuple(1, 2)))", "10; 20"),
        ("adder(n) = m -> m + n; n = 100; f = adder(2); f(3); adder(1)(1)", "5; 2"),
        ("twice(f, x) = f(f(x)); twice(g -> g^2, R U) == (R U)4; twice(inverse, R)", "true; R"),
        (
            "f(n) = if n == 0 then true else b(n - 1); b(n) = n > 0 and f(n - 1); f(10); f(7)",
            "true; false",
        ),
        ("total(n) = if n == 0 then 0\n else n + total(n - 1); total(10000)", "50005000"),
        (
            "gap(a, b) = a - b; gap(5, 3); list(f(4) for f in list(is_prime, factorial))",
            "2; list(false, 24)",
        ),
        ("n = 0; for g in sym(4) do if order(g) == 2 do n = n + 1 else end end; n", "9"),
        ("for a, b in element_orders(sym(3)) if a > 1 do\n a * b\nend", "6; 6"),
        (
            "n = 27; k = 0; while n > 1 do n = if n % 2 == 0 then n / 2 else 3 * n + 1; k = k + 1 end; k",
            "111",
        ),
        ("for x in 1..2 do x end; order(x)", "1; 2; 4"),
        (
            "false and 1 / 0 == 1; true or 1 / 0 == 1; not 1 in 2..3; 2 not in 2..3",
            "false; true; true; false",
        ),
        (
            "1/2 + 1/3; 2^-2; (2/3)^2 * 9; -7/2 < -3; 4/6 == 2/3; max(1/2, 1/3)",
            "5/6; 1/4; 4; true; true; 1/2",
        ),
        ("w = root_of_unity(5); 1 / (1 + w) * (1 + w); sum(w^k for k in 0..4)", "1; 0"),
        (
            "{3, 1, 3}; {1} <= {1, 2}; {1} < {1}; {1, 2} - {2}; {1} + {0}; {}",
            "{1, 3}; true; false; {1}; {0, 1}; {}",
        ),
        (
            "{R U, (R U)106} == {R U}; {1, 2}^(1,3); tuple(1, 2) == tuple(2, 1)",
            "true; {2, 3}; false",
        ),
        ("len({<(1,2), (2,3)>, sym(3), set(sym(3)), sym(3) * (1,2), elements(sym(3))})", "1"),
        (
            "H = <(1,2)>; len({H * g for g in sym(3)}); len({H * (2,3), coset(H, (2,3)), (2,3) * H})",
            "3; 2",
        ),
        ("len(tally(<g> for g in sym(3))); alt(4) < sym(4); sym(4) >= sym(3)", "5; true; true"),
        (
            "H = <R, U>; H * F == H * (R F); F * H == H * F; len(coset(H, F)) == order(H)",
            "true; false; true",
        ),
        ("N = centre(dihedral(4)); order(N * (1,2,3,4)); len(<(1,2)> * <(2,3)>)", "2; 4"),
        ("any(order(g) == 6 for g in rubik); first(n for n in 1..10^30 if n^2 > 50)", "true; 8"),
        (
            "h = homomorphism(sym(4), list((1,2), (2,3))); order(kernel(h)); h(preimage(h, (1,2)))",
            "4; (1,2)",
        ),
        (
            "h = natural_map(sym(4), alt(4)); preimage(h, <>) == alt(4); preimage(h, (7,8))",
            "true; {}",
        ),
        ("f = isomorphism(psl(2, 5), alt(5)); f' * f == homomorphism(alt(5), g -> g)", "true"),
        (
            "G = <(1,3,9,7)(2,6,8,4)>; colourings(G, 2); colourings(G, 2, 9); colourings(G, list(1, 8))",
            "70; 140; 3",
        ),
        (
            "kernel(homomorphism(sym(4), sign)) == alt(4); list(factor((), sym(3)))",
            "true; list(())",
        ),
        ("a = R; a = a U a'; a; (1,2)(2,3)(1,2); (1,2,3) / (1,2)(2,3)", "R U R'; (1,3); ()"),
        ("labels(action(sym(3), orbit(sym(3), {1, 2})))", "list({1, 2}, {2, 3}, {1, 3})"),
        ("kernel(sym(4), left_cosets(sym(4), dihedral(4))) == core(sym(4), dihedral(4))", "true"),
        (
            "order(stabilizer(sym(4), {tuple(1, 2), tuple(3, 4)})); order(direct_product(sym(3), sym(3), sym(2)))",
            "2; 72",
        ),
        (
            "N = cyclic(5); A = automorphism_group(N); order(semidirect_product(N, A, homomorphism(A, g -> g)))",
            "20",
        ),
    ] {
        assert_eq!(values(program), expected, "{program}");
    }
}

#[test]
fn new_words_give_way_to_variables() {
    for truth in [
        "f = R; f(U) == R U",
        "f(U)^2 == f U2",
        "for = R; for U == R U",
        "if = R; then = U; else = F; if then else == R U F",
        "not = R; and = U; or = F; end = D; not and or end == R U F D",
        "a = U; g = F; for = R; list(a for g in rubik) == list(true)",
        "image = R; image(U)' == R U'",
        "set = (1,2); set(2,3) == (1,3,2)",
        "count = 2; R^count(U) == R2 U",
        "count = 2; count(is_prime, 1..4) == count",
        "sign = R; sign(U) == -1 and compose(sign, U) == U R",
        "order = 2; map(order, list(R)) == list(4)",
        "inverse(R)(U) == R' U",
        "for = 1; forget(for); list(n for n in 1..2) == list(1, 2)",
        "w(k) = R(U F)^k; w(2) == R U F U F",
    ] {
        assert_eq!(values(truth).rsplit("; ").next(), Some("true"), "{truth}");
    }
}

#[test]
fn an_error_in_a_function_shows_its_place_and_the_call() {
    let (mut interpreter, control) = (Interpreter::default(), Control::new());
    interpreter.eval("share(n) = 1 / n", &control).unwrap();
    let error = interpreter.eval("list(share(k - 2) for k in 1..3)", &control).unwrap_err();
    let place = error.place().unwrap();
    assert_eq!(&place.source[place.span.clone()], "1 / n");
    assert_eq!(place.origin.as_deref(), Some("the definition of share"));
    assert_eq!(
        error.hints(),
        ["in the call `share(k - 2)`, with n = 0", "in the round with k = 2"]
    );
}

#[test]
fn mistakes_are_named() {
    for (program, message) in [
        ("if 1 then 2 else 3", "a condition is true or false, not an integer"),
        ("if true then 2; 3", "expected `else`"),
        ("for n in 1..3: n", "expected `do`"),
        ("for n in 5 do n end", "an integer has no items"),
        ("for n in 1..2 do n = 3 end", "`n` is set by its loop"),
        ("f(a, a) = 1", "`a` is named twice"),
        ("f(g) = g; f(1,2,3)", "f takes 1 argument, not 3"),
        ("a, b = list(1)", "there are 2 names for 1 item"),
        ("list(g(1) for g in sym(2))", "a permutation cannot be called"),
        (
            "homomorphism(sym(3), list((1,2), ()))",
            "a^3 is the identity, but its image would be (1,2)",
        ),
        ("homomorphism(sym(3), list(()))", "the group has 2 generators"),
        ("homomorphism(sym(3), inverse)", "f(x y) is"),
        ("natural_map(sym(3), alt(3))((3,4))", "not in the map's source"),
        ("action(sym(3), list({1, 2}))", "takes {1, 2} to {2, 3}, which is not in the list"),
        ("action(sym(3), elements(sym(3)), (x, g) -> g x)", "this is no action"),
        ("semidirect_product(cyclic(5), cyclic(2), x -> x^2)", "this is no homomorphism"),
        ("complement(quaternion(8), centre(quaternion(8)))", "has no complement"),
        ("gl(2, 6)", "no field has 6 elements"),
    ] {
        let error = failure(program);
        assert!(error.message().contains(message), "{program}: {}", error.to_text(false));
    }
}

#[test]
fn endless_programs_stop() {
    for program in [
        "f(n) = 1 + f(n + 1); f(0)",
        "f(n) = sum(map(f, list(n))); f(0)",
        "f(n) = any(f(k) for k in 1..2 for j in 1..2); f(0)",
        "while true do 1 end",
        "count(g for g in rubik)",
        "x = 1..10^12",
        "wrap(f) = x -> f(x); g = order; while true do g = wrap(g) end",
        "x = 1/3; while true do x = x * x end",
        "t = \"a\"; while true do t = t + t end",
        &"x -> ".repeat(100_000),
        &"not ".repeat(100_000),
        &"while true do ".repeat(100_000),
    ] {
        assert_eq!(failure(program).kind(), ErrorKind::Limit, "{program:.60}");
    }
    let control = Control::new().with_time_limit(Duration::from_millis(20));
    let error = Interpreter::default().eval("while true do end", &control).unwrap_err();
    assert!(error.message().contains("time limit"));
}

#[test]
fn open_blocks_and_choices_want_more_lines() {
    for (source, is_open) in [
        ("for n in 1..3 do", true),
        ("while true do 1", true),
        ("f(n) =", true),
        ("if true then 1", true),
        ("{1,", true),
        ("for n in 1..3 do n end", false),
        ("for = R; for", false),
    ] {
        assert_eq!(is_incomplete(source), is_open, "{source}");
    }
}

#[test]
fn explain_gives_the_witness() {
    for (question, expected) in [
        ("is_normal(sym(3), <(1,2)>)", "g' h g  = (2,3)"),
        ("is_normal(alt(4), <(1,2)>)", "its generator (1,2) is not in G"),
        ("homomorphism(sym(4), list((1,2), ()))", "(a b)^3"),
        ("is_isomorphic(dihedral(4), quaternion(8))", "the number of elements of order 2"),
        ("is_abelian(sym(3))", "do not commute"),
        ("is_simple(alt(4))", "normal subgroup of order 4"),
        ("colourings(dihedral(6), 2)", "156 / 12 = 13"),
        ("classes(sym(4))", "24 = 1 + 3 + 6 + 6 + 8"),
        ("sylows(sym(4), 3)", "which allows 1, 4"),
    ] {
        let text = values(&format!("explain({question})"));
        assert!(text.contains(expected), "{question}: {text}");
    }
}

#[test]
fn a_note_is_given_once_in_a_loop() {
    let run = cubesift(&["eval", "len(list(orbit(sym(3), list(1, 2)) for n in 1..9))"]);
    assert_eq!(run.err.matches("joins the orbits").count(), 1);
}

#[test]
fn a_likely_misreading_gets_a_note_or_a_hint() {
    for (program, said) in [
        ("colourings(<(1,5)(2,4)>, 3)", "colourings(G, k, 5) colours all 5"),
        ("G = dihedral(4); G / centre(G) <= G", "natural_map"),
        ("G = presented(\"x, y | x^5, y^2, (x y)^2\"); order(x)", "x, y = generators(G)"),
        ("G = presented(\"s, t | s^2, t^2, (s t)^2\"); order(s)", "s, t = generators(G)"),
        ("cyclic(2) * cyclic(3)", "direct_product"),
        ("is_normal(alt(4), sym(4))", "the larger group comes first"),
        ("is_subgroup(sym(3), {()})", "group(S) == S"),
        ("map(lambda g: g, 1..2)", "g -> g^2"),
        ("for n in 1..2 do n; od;", "ends with `end`"),
    ] {
        let run = cubesift(&["eval", program]);
        assert!(run.err.contains(said), "{program}: {}", run.err);
    }
}
