//! Real work from start to end: the computer exercises on groups of Judson and Beezer's *Abstract
//! Algebra: Theory and Applications*, and Schönert's "Analyzing Rubik's Cube with GAP".

use cubesift::Control;
use cubesift::lang::Interpreter;

/// Runs `program` line by line. Each line that gives a value must give `true`.
fn holds(program: &str) {
    let mut interpreter = Interpreter::default();
    for line in program.lines() {
        let values = interpreter.eval(line, &Control::new());
        for value in values.unwrap_or_else(|error| panic!("{}", error.to_text(false))) {
            assert_eq!(value.to_string(), "true", "{line}");
        }
    }
}

#[test]
fn groups() {
    holds(
        r#"
        C = cyclic(8); D = dihedral(4)
        order(C) == order(D) and is_abelian(C) and not is_abelian(D)
        cayley_table(C) != cayley_table(D)
        fours(G) = filter(H -> order(H) == 4, subgroups(G))
        map(describe, fours(C)) == list("C4")
        sort(map(describe, fours(D))) == list("C2 × C2", "C2 × C2", "C4")
        fewest(H) = first(S for k in 0..3 for S in subsets(H, k) if group(S) == H)
        sort(list(len(fewest(H)) for H in fours(D))) == list(1, 2, 2)
        "#,
    );
}

#[test]
fn cyclic_groups() {
    holds(
        r#"
        residues(G) = set(1^g for g in G)
        residues(units(40)) == set(k for k in 1..40 if gcd(k, 40) == 1) and order(units(40)) == 16
        seven = first(g for g in units(40) if 1^g == 7)
        residues(<seven>) == {1, 7, 9, 23} and order(seven) == 4
        first(1^g for g in units(49) if order(g) == 42) == 3
        map(order, subgroups(units(49))) == divisors(42)
        max(order(g) for g in units(35)) == 12 and len(subgroups(units(35))) == 16
        list(n for n in 2..30 if not is_cyclic(units(n))) == list(8, 12, 15, 16, 20, 21, 24, 28, 30)
        "#,
    );
}

#[test]
fn permutation_groups() {
    holds(
        r#"
        a = (5,7,2,9,3,1,8); b = (1,3)(4,5); c = (1,2)(3,4); d = (1,3)(2,5,8)(4,6,7,9,10)
        a^3 == (1,7,3,5,9,8,2) and b c == (1,4,5,3,2)
        map(order, list(a, b, c, d)) == list(7, 2, 2, 30) and map(sign, list(a, d)) == list(1, -1)
        order(<b, d>) == 80640
        set(<g, h> for g in alt(4) for h in alt(4)) == set(subgroups(alt(4)))
        tally(map(order, subgroups(alt(4)))) == list(list(1, 1), list(2, 3), list(3, 4), list(4, 1), list(12, 1))
        above = (1,2,3,4)(5,6,7,8); front = (1,4,8,5)(2,3,7,6); right = (1,2,6,5)(3,7,8,4)
        cube = <above, front, right>
        len(union(<g> for g in orbit(cube, above))) == 10
        on_diagonals = action_map(cube, orbit(cube, {1, 7}))
        count(cycle_type(on_diagonals(g)) == list(2) for g in cube) == 6
        all(group(two) == cube for two in subsets(generators(cube), 2))
        "#,
    );
}

#[test]
fn cosets_and_lagrange() {
    holds(
        r#"
        set(divisors(60)) - set(order(H) for H in subgroups(alt(5))) == {15, 20, 30}
        primes = filter(is_prime, 100..1000)
        all(391^(p - 1) % p == 1 for p in primes)
        all(order(units(p)) == p - 1 for p in primes)
        all(a^order(units(n)) % n == 1 % n for n in 1..99 for a in 1..n if gcd(a, n) == 1)
        orders = list(order(g) for g in sym(7))
        max(orders) == 12 and list(count(k == n for k in orders) for n in list(10, 1, 2)) == list(504, 1, 231)
        first(n for n in 1..20 if n not in orders) == 8
        "#,
    );
}

#[test]
fn isomorphisms() {
    holds(
        r#"
        regular(G) = action(G, elements(G), (x, g) -> x g)
        for G in list(direct_product(cyclic(2), cyclic(4)), units(24), quaternion(8)) do is_isomorphic(regular(G), G) end
        G = dihedral(10); r, s = generators(G); H = <r^5>; K = <r^2, s>
        order(intersection(H, K)) == 1 and H * K == G and all(h k == k h for h in H for k in K)
        is_isomorphic(G, direct_product(H, K)) and describe(G) == "C2 × D5"
        "#,
    );
}

#[test]
fn normal_subgroups() {
    holds(
        r#"
        count(is_normal(alt(5), H) for H in subgroups(alt(5))) == 2
        G = dihedral(8); S = <cycle(1..8)^2>; Cs = right_cosets(G, S)
        all(A * B in Cs and A * A == S for A in Cs for B in Cs)
        {{g s for s in S} for g in G} == {{s g for s in S} for g in G}
        all(g S g' == S for g in G)
        H = <(1,2,3)>
        any((a h) b * H != a b * H for a in alt(4) for b in alt(4) for h in H)
        all(len(normal_subgroups(dihedral(n))) == len(divisors(n)) + (if n % 2 == 0 then 3 else 1) for n in 3..100)
        "#,
    );
}

#[test]
fn homomorphisms() {
    holds(
        r#"
        C = cyclic(12); powers = list(homomorphism(C, g -> g^k) for k in 0..11)
        set(h for h in powers if image(h) == C and order(kernel(h)) == 1) == set(automorphisms(C))
        P = direct_product(cyclic(3), dihedral(4)); a, r, s = generators(P)
        into = homomorphism(cyclic(3), list(a)); onto = homomorphism(P, list((1,2,3), (), ()))
        into * onto == homomorphism(cyclic(3), g -> g) and kernel(onto) == <r, s>
        G = <(1,2,3), (4,5,6,7)>; H = <(1,2,3)(4,5,6)(7,8,9)(10,11,12), (1,10,7,4)(2,11,8,5)(3,12,9,6)>
        f = isomorphism(G, H); image(f) == H and all(f(x y) == f(x) f(y) for x in G for y in G)
        kernel(homomorphism(sym(6), g -> if sign(g) == 1 then () else (1,2))) == alt(6)
        D = dihedral(20); maps = list(homomorphism(D, list(x, y)) for x in D for y in D if is_homomorphism(D, list(x, y)))
        set(map(kernel, maps)) == set(normal_subgroups(D))
        "#,
    );
}

#[test]
fn actions() {
    holds(
        r#"
        symmetries(n, edges) = stabilizer(sym(n), set(edges))
        M = stabilizer(mathieu(24), 23, 24); octad = first(set(1..24) - set(support(g)) for g in classes(mathieu(23)) if order(g) == 2) + {24}
        hexads = list(O - {23, 24} for O in orbit(mathieu(24), octad) if {23, 24} <= O)
        joined = list({p, 100} for p in 1..22) + list({p, 22 + i} for i in 1..77 for p in at(hexads, i))
        apart = list({22 + i, 22 + j} for i in 1..77 for j in 1..i if len(intersection(at(hexads, i), at(hexads, j))) == 0)
        higman_sims = symmetries(100, joined + apart)
        order(derived(higman_sims)) == 44352000 and describe(higman_sims) == "HS ⋊ C2"
        G = symmetries(11, {{i, i + 1} for i in 1..10})
        sum(index(G, stabilizer(G, first(O))) for O in orbits(G, 1..11)) == 11
        order(symmetries(6, {{1, 2}, {2, 3}, {3, 4}, {4, 5}, {2, 6}, {3, 6}})) == 1
        list(len(classes(G)) for G in list(sym(5), alt(5), dihedral(7), dihedral(8))) == list(7, 5, 5, 7)
        Q = symmetries(16, list({v + 1, v + bit + 1} for v in 0..15 for bit in {1, 2, 4, 8} if v % (2 * bit) < bit))
        order(Q) == 384 and sort(map(len, orbits(stabilizer(Q, 1), 1..16))) == list(1, 1, 4, 4, 6)
        G = symmetries(8, orbit(cyclic(8), {1, 2}) + list({1, 3}, {2, 4}, {5, 7}, {6, 8}))
        order(G) == 16 and map(len, orbits(G)) == list(4, 4)
        "#,
    );
}

#[test]
fn sylow_theorems() {
    holds(
        r#"
        describe(dihedral(20) / derived(dihedral(20))) == "C2 × C2"
        A = alt(5); list(len(sylows(A, p)) for p in {2, 3, 5}) == list(5, 10, 6)
        union(P for p in {2, 3, 5} for P in sylows(A, p)) == A
        list(len(sylows(dihedral(36), p)) for p in {2, 3}) == list(9, 1)
        G = dihedral(18); r, s = generators(G); H = sylow(G, 3); K = <r^6, s>
        len(orbit(H, K)) == index(H, intersection(normalizer(G, K), H))
        G = quaternion(48); H, K, _ = sylows(G, 2)
        order(intersection(H, K)) == 8 and is_normal(G, intersection(H, K))
        fives = sylows(A, 5)
        is_transitive(action(A, fives)) and sort(map(len, orbits(first(fives), fives))) == list(1, 5)
        "#,
    );
}

#[test]
fn the_cube_is_analysed_to_the_end() {
    holds(
        r#"
        corner_stickers = first(O for O in orbits(rubik) if 1 in O); edge_stickers = orbit(rubik, 2)
        cube1 = action(rubik, corner_stickers); order(cube1) == 88179840
        pieces1 = action_map(cube1, blocks(cube1)); image(pieces1) == sym(8)
        abelian_invariants(kernel(pieces1)) == list(3 for i in 1..7)
        K1 = complement(cube1, kernel(pieces1))
        order(K1) == 8! and order(intersection(K1, kernel(pieces1))) == 1 and <K1, kernel(pieces1)> == cube1
        describe(cube1) == "C3^7 ⋊ S8"
        one_twist = cycle(first(blocks(cube1))); one_twist not in cube1
        cube2 = action(rubik, edge_stickers); describe(cube2) == "C2^11 ⋊ S12"
        order(cube1) * order(cube2) == 2 * order(rubik)
        order(centre(rubik)) == 2 and len(support(centre(rubik))) == 24
        g = random(rubik); factor(g) == g
        "#,
    );
}
