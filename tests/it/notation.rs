//! The readers of permutations, moves and generator files.

mod files;
mod moves;
pub mod pasted;
mod pieces;
mod systems;

use cubesift::{ErrorKind, Perm, Puzzle};

use crate::program::{cubesift, data};

/// The rows of a table in `tests/data`, with the escapes of the first column resolved.
pub fn rows(name: &str) -> Vec<Vec<String>> {
    let unescape = |cell: &str| {
        let plain =
            |part: &str| part.replace("\\n", "\n").replace("\\t", "\t").replace("\\r", "\r");
        cell.split("\\\\").map(plain).collect::<Vec<_>>().join("\\")
    };
    let text = std::fs::read_to_string(data(name)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(unescape).collect()).collect()
}

fn read(text: &str) -> String {
    text.parse::<Perm>().map_or("ERROR".to_owned(), |perm| perm.to_string())
}

#[test]
fn every_sample_permutation_is_read_or_refused() {
    for row in rows("perms.tsv") {
        assert_eq!(read(&row[0]), row[1], "{row:?}");
    }
}

#[test]
fn further_spellings_of_permutations() {
    let spellings = [
        ("(1,3)(3,4)", "(1,4,3)"),
        ("（１，２，３）", "(1,2,3)"),
        ("σ = (1 2 3)⁻¹", "(1,3,2)"),
        ("$\\sigma = \\left(1\\ 2\\ 3\\right)^{-1}$", "(1,3,2)"),
        ("\\begin{pmatrix} 1 & 2 & 3 \\\\\n 2 & 3 & 1 \\end{pmatrix}", "(1,2,3)"),
        ("[[1,2,3],[3,1,2]]", "(1,3,2)"),
        ("[[1, 2], [3, 4, 5]]", "(1,2)(3,4,5)"),
        ("[(1, 2), (3,)]", "(1,2)"),
        ("((1, 3, 9, 7) (2, 6, 8, 4)),", "(1,3,9,7)(2,6,8,4)"),
        ("PermList([2,3,1])", "(1,2,3)"),
        ("Permutation('(1,2)(3,4)')", "(1,2)(3,4)"),
        ("Permutation([[1, 2]], size=6)", "(1,2)"),
        ("Permutation(15)", "()"),
        ("Out[3]= Cycles[{{1, 5, 3}}]", "(1,5,3)"),
        ("(1,2)(3,4,5)^2", "(3,5,4)"),
        ("(1 2)(3 4 5)^2", "(1,2)(3,5,4)"),
        ("(1,2)(1,3,4)(1,2)^-1", "(2,3,4)"),
        ("(1,2,3)^(1,4)", "(2,3,4)"),
        ("(1 2) · (2 3)", "(1,3,2)"),
        ("id", "()"),
        ("PermList([3,2..1])", "(1,3)"),
        ("PermList([ 1 .. 4 ])", "()"),
        ("PermList([4,2..1])", "ERROR"),
        ("(1,2,3)^-(1)", "(1,3,2)"),
        ("(1,2,3)^( -1 )", "(1,3,2)"),
        ("Sym(4)!(1,2)(3,4)", "(1,2)(3,4)"),
        ("Sym(3) ! \\[2,3,1]", "(1,2,3)"),
        ("Id($)", "()"),
        ("~Permutation(1, 2, 3, size=5)", "(1,3,2)"),
        ("(1,2\n3,4)", "(1,2,3,4)"),
        ("", "ERROR"),
        ("2 3 1", "ERROR"),
        ("(1 2) ∘ (2 3)", "ERROR"),
        ("(1,2), (3,4)", "ERROR"),
        ("(1.5, 2)", "ERROR"),
        ("(a b c)", "ERROR"),
        ("(1,2,)", "ERROR"),
        ("(1,2,...,9)", "ERROR"),
        ("(1,2))", "ERROR"),
        ("(1,2)^", "ERROR"),
    ];
    for (text, expected) in spellings {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn perm_describes_a_permutation_and_states_its_conventions() {
    let run = cubesift(&["perm", "--json", "(1,3)(3,4)", "(5,6)"]);
    assert_eq!(
        run.object(),
        serde_json::json!({"cycles": "(1,4,3)(5,6)", "order": "6", "sign": -1, "notes": ["the cycles overlap, and are multiplied from left to right"]})
    );
    assert!(run.err.contains("left to right"));
    let shifted = cubesift(&["perm", "--json", "--zero-based", "Permutation([1, 2, 0])"]);
    assert_eq!(shifted.object()["cycles"], "(1,2,3)");
    let refused = cubesift(&["perm", "(0 1 2)"]);
    assert!(refused.status == 2 && refused.err.contains("--zero-based"), "{refused:?}");
}

#[test]
fn a_huge_point_names_the_limit() {
    let error = "(1,5000000000)".parse::<Perm>().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.message().contains("1000000"));
}

#[test]
fn every_sample_group_loads() {
    for line in std::fs::read_to_string(data("groups/orders.tsv")).unwrap().lines() {
        let row: Vec<_> = line.split('\t').collect();
        let path = data(&format!("groups/{}.txt", row[0]));
        let puzzle = Puzzle::load(&path, false).unwrap();
        assert_eq!(puzzle.group().generators().len().to_string(), row[2], "{}", row[0]);
        let text = std::fs::read_to_string(path).unwrap();
        for ((name, perm), line) in puzzle.moves().zip(text.lines()) {
            assert_eq!(format!("{name} = {perm}"), line);
        }
    }
}

#[test]
fn the_embedded_cubes_match_the_samples() {
    for (puzzle, file) in [(Puzzle::rubik(), "rubik"), (Puzzle::pocket(), "pocket-all")] {
        let sample = Puzzle::load(&data(&format!("groups/{file}.txt")), false).unwrap();
        assert!(sample.moves().all(|(name, perm)| puzzle.named_move(name) == Some(perm)));
        assert_eq!(puzzle.named_move("T"), puzzle.named_move("U"));
    }
}

#[test]
fn generator_files_come_in_many_forms() {
    let named = "a=(1,2,3)(4,5) b=(1,2)";
    let nameless = "g1=(1,2,3)(4,5) g2=(1,2)";
    let files = [
        ("a = ((1, 2, 3) (4, 5)),\nb = ((1, 2)),\n", named),
        ("My group (small)\n\n# two\na = (1 2 3)(4 5) // first\r\nb: (1 2)", named),
        ("a = (1,2,\n3)\n  (4,5)\nb = [2,1]", named),
        ("name,cycles\na,\"(1,2,3)(4,5)\",,\nb,\"(1,2)\",,", named),
        ("\"a = (1,2,3)(4,5)\"\nb\t(1,2)", named),
        (
            "gap> a := (1,2,3)\n> (4,5);\n(1,2,3)(4,5)\ngap> b := (1,2);;\ngap> G := Group(a, b);\nGroup([ (1,2,3)(4,5), (1,2) ])\ngap> Size(G);\n12",
            named,
        ),
        ("a := (1,2,3)(4,5);; c := (7,8);; b := (1,2);; gens := [a, b];; Group(gens);", named),
        ("(generators: {\"a\": [[1,2,3],[4,5]], \"b\": \"(1 2)\"})", named),
        (
            "Title\nPuzzle(version: 1, generators: [(\"a\", ((1,2,3),(4,5))), (\"b\", [2,1])])",
            named,
        ),
        ("(1,2,3)(4,5)\n(1,2)\n", nameless),
        ("(1,2,3)(4,5), (1,2)", nameless),
        ("Group((1,2,3)(4,5), (1,2))", nameless),
        ("cube := Group(\n(1,2,3)\n(4,5),\n(1,2) );", nameless),
        ("Group([ (1,2,3)(4,5),\n  (1,2) ])", nameless),
        ("[ (1,2,3)(4,5), (1,2) ]", nameless),
        ("⟨(1 2 3)(4 5), (1 2)⟩", nameless),
        ("PermutationGroup([[(1,2,3),(4,5)], [(1,2)]])", nameless),
        ("PermutationGroup(['(1,2,3)(4,5)', '(1,2)'])", nameless),
        ("PermutationGroup([\n    (1 2 3)(4 5),\n    (5)(1 2)])", nameless),
        ("PermutationGroup[{Cycles[{{1,2,3},{4,5}}], Cycles[{{1,2}}]}]", nameless),
        ("Group(())", "g1=()"),
        ("Group([], ())", "g1=()"),
    ];
    for (text, expected) in files {
        let puzzle = Puzzle::parse("test", text, false).unwrap_or_else(|e| panic!("{text}: {e:?}"));
        let read: Vec<_> = puzzle.moves().map(|(name, perm)| format!("{name}={perm}")).collect();
        assert_eq!(read.join(" "), expected, "{text}");
    }
}

#[test]
fn a_faulty_generator_file_names_the_cause_and_the_place() {
    let files = [
        ("", "no generators", ""),
        ("Title\n/* never closed\na = (1,2)", "expected a permutation", "/"),
        ("a = Inverse((1,2))", "not a permutation", "Inverse"),
        ("a = (1,2)\na = (2,3)", "defined twice", "a = (2,3)"),
        ("a = (1,2)\n(3,4)", "no name", "(3,4)"),
        ("a = (1,2)\nb = (3,x)", "expected `)`", "x"),
        ("a = (123)\nb = (1,2)", "one point or a cycle", "123"),
        ("a =\nb = (1,2)", "not a permutation", "b"),
        ("(0 1 2)\n(1 2)", "count from 1", "0"),
        ("Group((1,2));\nGroup((1,3));", "second group", "Group("),
        ("(generators: {\"a\": \"(1,,2)\"})", "expected a point", ","),
        ("(layout: Cube(1), generators: {\"a\": \"(1,7)\"})", "moves point 7", "\"(1,7)\""),
        ("(name: \"a\", generator: {})", "generator", "generator"),
    ];
    for (text, cause, place) in files {
        let error = Puzzle::parse("test", text, false).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
        assert_eq!(error.place().map(|at| &at.source[at.span.clone()]), Some(place), "{text}");
    }
    let newer = Puzzle::parse("test", "(version: 2, shapes: [])", false).unwrap_err();
    assert!(newer.message().contains("version 2"));
}
