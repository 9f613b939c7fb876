//! Questions about the structure of groups, beside GAP.
//!
//! `cargo bench --bench structure -- [--no-gap] [--timeout SECONDS] [--seed N] [WORD...]`
//!
//! Both sides run on one thread, warm, on the same points in a random order, and start each repeat from
//! the bare generators. Their answers are compared. A WORD chooses the rows that contain it.

#[path = "support/gap.rs"]
mod gap;

use std::time::{Duration, Instant};

use clap::Parser;
use cubesift::lang::Interpreter;
use cubesift::{Control, Group, Perm};
use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

/// A question in the language and in GAP's. `G` and `H` are groups, `g` and `h` random elements of `G`,
/// `s` a random permutation of its points, and `S` a random third of them.
#[derive(Clone, Copy)]
struct Question(&'static str, &'static str, &'static str);

const CLASSES: Question = Question("classes", "len(classes(G))", "Length(ConjugacyClasses(G))");
const SUBGROUPS: Question = Question(
    "classes of subgroups",
    "len(subgroup_classes(G))",
    "Length(ConjugacyClassesSubgroups(G))",
);
const NORMAL: Question =
    Question("normal subgroups", "len(normal_subgroups(G))", "Length(NormalSubgroups(G))");
const NORMALIZER: Question =
    Question("normaliser", "order(normalizer(G, H))", "Size(Normalizer(G, H))");
const CHARACTERS: Question =
    Question("character table", "len(character_table(G))", "Length(Irr(G))");
const AUTOMORPHISMS: Question =
    Question("automorphisms", "order(automorphism_group(G))", "Size(AutomorphismGroup(G))");
const CENTRALIZER: Question =
    Question("centraliser", "order(centralizer(G, g^6))", "Size(Centralizer(G, g^6))");
const CONJUGACY: Question =
    Question("conjugacy", "is_conjugate(G, g, g'^h)", "IsConjugate(G, g, (g^-1)^h)");
const CONJUGATES: Question =
    Question("conjugacy of subgroups", "is_conjugate(G, H, H^h)", "IsConjugate(G, H, H^h)");
const SET: Question =
    Question("set stabiliser", "order(set_stabilizer(G, S))", "Size(Stabilizer(G, S, OnSets))");
const MEET: Question =
    Question("intersection", "order(intersection(G, G^s))", "Size(Intersection(G, G^s))");
const SYLOW: Question =
    Question("Sylow 2-subgroup", "order(sylow(G, 2))", "Size(SylowSubgroup(G, 2))");
const RADICAL: Question =
    Question("solvable radical", "order(solvable_radical(G))", "Size(SolvableRadical(G))");
const CHIEF: Question = Question("chief series", "len(chief_series(G))", "Length(ChiefSeries(G))");
const COMPLEMENT: Question =
    Question("complement", "has_complement(G, H)", "ComplementClassesRepresentatives(G, H) <> []");
const QUOTIENT: Question =
    Question("quotient", "order(G / H)", "Size(Image(NaturalHomomorphismByNormalSubgroup(G, H)))");

/// Each with `G`, and with `H` if it needs one.
const ROWS: [(Question, &str, &str); 58] = [
    (SUBGROUPS, "sym(6)", ""),
    (SUBGROUPS, "sym(7)", ""),
    (SUBGROUPS, "sym(8)", ""),
    (SUBGROUPS, "mathieu(12)", ""),
    (NORMAL, "rubik", ""),
    (NORMALIZER, "rubik", "<R, U>"),
    (NORMALIZER, "rubik", "sylow(G, 2)"),
    (NORMALIZER, "sym(24)", "mathieu(24)"),
    (CLASSES, "pocket", ""),
    (CLASSES, "<R, U>", ""),
    (CLASSES, "sylow(sym(27), 3)", ""),
    (CLASSES, "rubik", ""),
    (CHARACTERS, "mathieu(12)", ""),
    (CHARACTERS, "mathieu(24)", ""),
    (CHARACTERS, "pocket", ""),
    (AUTOMORPHISMS, "sym(6)", ""),
    (AUTOMORPHISMS, "mathieu(12)", ""),
    (CLASSES, "mathieu(24)", ""),
    (CLASSES, "psl(4, 3)", ""),
    (CLASSES, "psl(3, 7)", ""),
    (CLASSES, "wreath_product(sym(4), sym(5))", ""),
    (CLASSES, "wreath_product(sym(5), sym(3))", ""),
    (CLASSES, "wreath_product(cyclic(2), sym(12))", ""),
    (CLASSES, "pyraminx", ""),
    (CENTRALIZER, "mathieu(24)", ""),
    (CENTRALIZER, "psl(7, 2)", ""),
    (CENTRALIZER, "megaminx", ""),
    (CENTRALIZER, "cube4", ""),
    (CENTRALIZER, "action(sym(20), subsets(1..20, 2))", ""),
    (CONJUGACY, "rubik", ""),
    (CONJUGACY, "psl(5, 3)", ""),
    (CONJUGACY, "wreath_product(alt(5), mathieu(12))", ""),
    (CONJUGATES, "mathieu(24)", "sylow(G, 2)"),
    (CONJUGATES, "rubik", "<R2, U2, F2>"),
    (SET, "mathieu(24)", ""),
    (SET, "rubik", ""),
    (SET, "psl(6, 2)", ""),
    (SET, "action(sym(16), subsets(1..16, 2))", ""),
    (SET, "wreath_product(sym(6), sym(10))", ""),
    (MEET, "mathieu(24)", ""),
    (MEET, "psl(5, 2)", ""),
    (MEET, "wreath_product(sym(4), sym(10))", ""),
    (NORMALIZER, "mathieu(23)", "sylow(G, 3)"),
    (NORMALIZER, "psl(4, 5)", "sylow(G, 2)"),
    (NORMALIZER, "sym(40)", "psl(4, 3)"),
    (NORMALIZER, "megaminx", "sylow(G, 29)"),
    (SYLOW, "rubik", ""),
    (SYLOW, "psl(5, 3)", ""),
    (NORMAL, "wreath_product(sym(4), sym(6))", ""),
    (NORMAL, "wreath_product(sym(5), sym(7))", ""),
    (RADICAL, "megaminx", ""),
    (RADICAL, "wreath_product(gl(2, 5), sym(4))", ""),
    (CHIEF, "rubik", ""),
    (CHIEF, "wreath_product(sym(4), mathieu(11))", ""),
    (COMPLEMENT, "rubik", "kernel(G, blocks(G))"),
    (COMPLEMENT, "wreath_product(cyclic(4), mathieu(12))", "kernel(G, blocks(G))"),
    (QUOTIENT, "sylow(sym(32), 2)", "at(lower_central_series(G), 14)"),
    (QUOTIENT, "wreath_product(sym(5), sym(7))", "derived(kernel(G, blocks(G)))"),
];

#[derive(Parser)]
struct Options {
    /// The rows to run [default: all]
    words: Vec<String>,
    /// Time cubesift alone
    #[arg(long)]
    no_gap: bool,
    /// Seconds that either side may spend on one answer
    #[arg(long, default_value_t = 60)]
    timeout: u64,
    /// Picks the order of the points, and the random elements
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// What both sides are given.
struct Input {
    groups: [Vec<Perm>; 2],
    elements: [Perm; 3],
    points: Vec<usize>,
}

fn input(group: &str, other: &str, seed: u64) -> cubesift::Result<Input> {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(seed), Control::new());
    let other = if other.is_empty() { "<>" } else { other };
    let values = Interpreter::default().eval(&format!("G = {group}; G; {other}"), &control)?;
    let groups = [0, 1].map(|place| values[place].as_group().expect("a group"));
    let mut shuffle = |degree: usize| {
        let mut points = (0..degree).collect_vec();
        points.shuffle(&mut rng);
        points
    };
    let degree = groups[0].degree();
    let (renumbering, other) =
        (Perm::from_images(shuffle(degree))?, Perm::from_images(shuffle(degree))?);
    let points = shuffle(degree)[..degree / 3].iter().map(|point| point + 1).sorted().collect();
    let groups = groups.map(|group| group.conjugate(&renumbering).generators().to_vec());
    let mut random = || Group::new(groups[0].clone()).random(&mut rng, &control);
    Ok(Input { elements: [random()?, random()?, other], groups, points })
}

/// The mean time, and the answer.
fn ours(
    question: Question,
    input: &Input,
    timeout: Duration,
) -> cubesift::Result<(Duration, String)> {
    let mut interpreter = Interpreter::default();
    ["g", "h", "s"]
        .iter()
        .zip(&input.elements)
        .for_each(|(name, perm)| interpreter.set(name, perm.clone()));
    let [these, those] = input.groups.each_ref().map(|generators| generators.iter().join(", "));
    let points = input.points.iter().join(", ");
    interpreter.eval(
        &format!("these = list({these}); those = list({those}); S = list({points})"),
        &Control::new(),
    )?;
    let (program, start) = (format!("G = <these>; H = <those>; {}", question.1), Instant::now());
    for repeats in 1.. {
        let answer = interpreter.eval(&program, &Control::new().with_time_limit(timeout))?;
        if start.elapsed() > gap::REPEAT_TIME {
            return Ok((start.elapsed() / repeats, answer[0].to_string()));
        }
    }
    unreachable!("time passes")
}

fn theirs(
    question: Question,
    input: &Input,
    timeout: Duration,
) -> Result<(Duration, String), String> {
    let ([these, those], [g, h, s]) =
        (input.groups.each_ref().map(|perms| perms.iter().join(",\n")), &input.elements);
    let setup = format!(
        "these := [{these}];; those := [{those}];; g := {g};; h := {h};; s := {s};; S := {:?};;",
        input.points
    );
    let fresh = "G := Group(ShallowCopy(these), ()); H := Group(ShallowCopy(those), ());";
    // The same question about a small group loads what GAP needs for it.
    let warm = format!(
        "G := Group((1,2,3,4,5), (1,2), (6,7));; H := Group((6,7));; g := (1,2,3);; h := g;; s := (5,6);; S := [1];; {};;",
        question.2
    );
    gap::time(&format!("{warm}\n{setup}"), &format!("{fresh} answer := {};", question.2), timeout)
}

fn main() {
    let options = Options::parse();
    let timeout = Duration::from_secs(options.timeout);
    let milliseconds = |time: Duration| format!("{:.2}", time.as_secs_f64() * 1e3);
    println!("| Question | cubesift, ms | GAP, ms | Times faster |\n|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    for (question, group, other) in ROWS {
        let title = format!(
            "{}: `{group}`{}",
            question.0,
            if other.is_empty() { String::new() } else { format!(", `{other}`") }
        );
        if !options.words.is_empty() && !options.words.iter().any(|word| title.contains(word)) {
            continue;
        }
        let input = input(group, other, options.seed).expect(&title);
        let ours = ours(question, &input, timeout);
        let theirs =
            if options.no_gap { Err("not run".into()) } else { theirs(question, &input, timeout) };
        let mut ratio = String::new();
        if let (Ok(ours), Ok(theirs)) = (&ours, &theirs) {
            assert_eq!(ours.1, theirs.1, "{title}");
            ratios.push(theirs.0.div_duration_f64(ours.0));
            ratio = format!("{:.1}", ratios[ratios.len() - 1]);
        }
        let ours = ours.map_or_else(|_| "past a limit".to_owned(), |(time, _)| milliseconds(time));
        println!(
            "| {title} | {ours} | {} | {ratio} |",
            theirs.map_or_else(|why| why, |(time, _)| milliseconds(time))
        );
    }
    gap::summarise(&ratios, "questions that both answered");
    if options.words.is_empty() {
        let (time, name) = slowest_small_group().expect("the groups have answers");
        println!(
            "All questions of tests/data/algebra.jsonl take at most {} ms for a group, on {name}.",
            milliseconds(time)
        );
    }
}

/// The longest time for all fields of one group, and its name.
fn slowest_small_group() -> Option<(Duration, String)> {
    let time = |line: &str| {
        let row: serde_json::Value = serde_json::from_str(line).ok()?;
        let [group, subgroup] = ["generators", "subgroup"]
            .map(|field| row[field].to_string().replace(['"', '[', ']'], ""));
        let program = format!(
            "G = <{group}>; H = <{subgroup}>; subgroups(G); subgroup_classes(G); maximal_subgroups(G); normal_subgroups(G); \
             exponent(G); abelian_invariants(G); automorphism_group(G); character_degrees(G); element_orders(G); \
             colourings(G, 3); normalizer(G, H); core(G, H)"
        );
        let start = Instant::now();
        Interpreter::default().eval(&program, &Control::new()).ok()?;
        Some((start.elapsed(), row["name"].as_str()?.to_owned()))
    };
    include_str!("../tests/data/algebra.jsonl")
        .lines()
        .map(time)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .max()
}
