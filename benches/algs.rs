//! Lists of every solution, beside twsearch, and the steps that cubers ask for most.
//!
//! `[TWSEARCH=PROGRAM TWSEARCH_SAMPLES=FOLDER] cargo bench --bench algs -- [--seed N] [NAME...]`
//!
//! The folder is twsearch's `samples/main`. Each time is that of a whole process on one thread,
//! with 500 MiB and an empty cache, and the two programs' counts of each length are compared.

mod support;

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use clap::Parser;
use cubesift::Puzzle;
use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use support::{HUGE_PAGES, data, run};

/// Definitions whose moves both programs count alike, each with a length that takes twsearch
/// seconds.
const PUZZLES: [(&str, usize); 17] = [
    ("4x4x4", 9),
    ("5x5x5", 9),
    ("FTO", 12),
    ("megaminx", 9),
    ("kilominx", 9),
    ("pentultimate", 9),
    ("starminx_2", 8),
    ("master_skewb", 12),
    ("helicopter", 17),
    ("little_chop", 14),
    ("lo44", 11),
    ("maltese", 12),
    ("engelscubed", 19),
    ("trapentrix", 42),
    ("arecibo", 42),
    ("eliac", 50),
    ("curvy_copter", 17),
];

#[derive(Parser)]
struct Options {
    /// Only the rows whose names contain one of these
    names: Vec<String>,
    /// For the scrambles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

type Counts = BTreeMap<usize, usize>;

/// cubesift's objects, and its time from an empty cache.
fn ours(arguments: &[&str]) -> (Vec<Value>, f64) {
    let cache = tempfile::tempdir().expect("a temporary folder");
    let mut command = Command::new(env!("CARGO_BIN_EXE_cubesift"));
    command.args(arguments).args(["--json", "--threads", "1", "--memory", "500M"]);
    let (output, seconds) = run(command.env("CUBESIFT_CACHE", cache.path()), "");
    (output.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect(), seconds)
}

fn length(object: &Value) -> usize {
    object["length"].as_u64().expect("a length") as usize
}

/// Prints one row, and gives the ratio of the times if twsearch ran.
fn race(
    name: &str,
    definition: Option<&Path>,
    [state, moves]: [&str; 2],
    most: usize,
) -> Option<f64> {
    let (most, file) = (most.to_string(), definition.map(|path| path.to_string_lossy()));
    let rules = if moves.is_empty() { ["-g", file.as_deref()?] } else { ["--moves", moves] };
    let (objects, seconds) = ours(&[&["algs", state, "--max-length", &most], &rules[..]].concat());
    let own: Counts = objects.iter().map(length).counts().into_iter().collect();
    let row = format!("| {name} | {most} | {} | {seconds:.3} s |", objects.len());
    let Some((program, definition)) = support::peer("TWSEARCH").zip(definition) else {
        println!("{row} | |");
        return None;
    };
    let mut command = Command::new(program);
    command
        .args("-t 1 -M 500 --nowrite --noearlysolutions -c 1000000 --maxdepth".split(' '))
        .arg(&most);
    command.args(["--moves", &moves.replace(' ', ",")].iter().filter(|_| !moves.is_empty()));
    command.args(["--scramblealg", state]).arg(definition).env(HUGE_PAGES.0, HUGE_PAGES.1);
    let (output, peer_seconds) = run(&mut command, "");
    let solutions = output.lines().filter(|line| line.starts_with(' '));
    let peer: Counts =
        solutions.map(|line| line.split_whitespace().count()).counts().into_iter().collect();
    let remark =
        if own == peer { String::new() } else { format!(" COUNTS DIFFER: {own:?} {peer:?}") };
    println!("{row} {peer_seconds:.1} s | {:.0} |{remark}", peer_seconds / seconds);
    Some(peer_seconds / seconds)
}

/// So many random generators, of which no two that follow each other commute.
fn scramble(puzzle: &Puzzle, count: usize, rng: &mut ChaCha8Rng) -> String {
    let (generators, mut chosen) = (puzzle.group().generators(), Vec::<usize>::new());
    while chosen.len() < count {
        let next = rng.random_range(0..generators.len());
        let clashes = |&last: &usize| {
            &generators[last] * &generators[next] != &generators[next] * &generators[last]
        };
        chosen.extend(chosen.last().is_none_or(clashes).then_some(next));
    }
    let amount = |one: usize| {
        let is_inverse = generators[one].order() > 2u8.into() && rng.random();
        format!("{}{}", puzzle.group().names()[one], if is_inverse { "'" } else { "" })
    };
    chosen.into_iter().map(amount).join(" ")
}

fn main() {
    let options = Options::parse();
    let is_wanted = |name: &str| {
        options.names.is_empty() || options.names.iter().any(|part| name.contains(part))
    };
    let (samples, mut ratios) = (support::peer("TWSEARCH_SAMPLES"), Vec::new());
    let definition = |name: &str| samples.as_ref().map(|folder| folder.join(format!("{name}.tws")));
    println!(
        "| Puzzle | Up to | Solutions | cubesift | twsearch | Ratio |\n|---|--:|--:|--:|--:|--:|"
    );
    for row in data("alg-counts.tsv").lines().skip(1).filter(|_| is_wanted("3x3x3")) {
        let (state, moves, most) = row.split('\t').next_tuple().expect("three columns");
        let (name, most) = (format!("3x3x3 by {moves}"), most.parse().expect("a length"));
        ratios.extend(race(&name, definition("3x3x3").as_deref(), [state, moves], most));
    }
    for (name, most) in PUZZLES.into_iter().filter(|(name, _)| is_wanted(name)) {
        let Some(path) = definition(name) else { break };
        let puzzle = Puzzle::load(&path, false).expect("the definition can be read");
        let state = scramble(&puzzle, most, &mut ChaCha8Rng::seed_from_u64(options.seed));
        ratios.extend(race(name, Some(&path), [&state, ""], most));
    }
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!(
            "\ntwsearch takes {mean:.1} times as long in the geometric mean, and at least {least:.1} times."
        );
    }
    if is_wanted("steps") {
        steps(options.seed);
    }
}

fn steps(seed: u64) {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let cubes = (0..50).map(|_| scramble(Puzzle::rubik(), 100, &mut rng)).collect_vec();
    println!("\n| Of 50 random cubes | Mean | Slowest |\n|---|--:|--:|");
    for job in [
        "algs --goal eo --max-length 6",
        "solve --goal dr --method optimal",
        "solve --goal eo:any,dr:any,htr,solved --inverse",
    ] {
        let time = |cube: &String| ours(&job.split(' ').chain([&**cube]).collect_vec()).1;
        let times = cubes.iter().map(time).collect_vec();
        let (mean, slowest) =
            (times.iter().sum::<f64>() / 50.0, times.iter().copied().fold(0.0, f64::max));
        println!("| `{job}` | {:.0} ms | {:.0} ms |", 1e3 * mean, 1e3 * slowest);
    }
    println!("\n| Set | Cases | Mean length | Time |\n|---|--:|--:|--:|");
    for (step, moves) in [("pll", "R U F"), ("pll", "U D R L F B"), ("oll", "U D R L F B")] {
        let (cases, seconds) = ours(&["cases", step, "--moves", moves, "--method", "optimal"]);
        let mean = cases.iter().map(length).sum::<usize>() as f64 / cases.len() as f64;
        println!("| {step} by {moves} | {} | {mean:.2} | {seconds:.2} s |", cases.len());
    }
}
