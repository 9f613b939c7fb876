//! Two-phase on fresh random cubes, beside the min2phase crate, rob-twophase and an earlier release.
//!
//! `[ROB_TWOPHASE=PROGRAM] [ROB_F5=PROGRAM] [ROB_AX=PROGRAM] [RELEASED=PROGRAM] cargo bench --bench two_phase -- [--seed N]`
//!
//! The three are rob-twophase as it is, with five faces, and in the axial metric. Each keeps its tables in
//! its own folder.
//!
//! Each solver reports the time of each solve, on one thread. They take turns for some rounds,
//! and each cube counts with its least time, which filters out the noise of a shared machine.

mod support;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use itertools::Itertools;
use statrs::statistics::Statistics;
use support::{HUGE_PAGES, OURS, Solves, cubesift, peer, scrambles};

const SUPERFLIP: &str = "U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2";

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// For the cubes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn min2phase(cubes: &str) -> Solves {
    let solve = |cube: &str| {
        let (cube, start) = (cube.to_owned(), Instant::now());
        let moves = min2phase::solve(&cube, 20);
        (start.elapsed().as_secs_f64(), moves.split_whitespace().count())
    };
    // The first call builds its tables.
    cubes.lines().next().map(solve);
    Solves(cubes.lines().map(solve).collect())
}

/// rob-twophase, and the seconds to its last answer. It prints a
/// time, and then moves with their number. It may hang at the end of its input, so it is killed.
fn rob(program: &Path, options: &str, cubes: &str) -> (Solves, f64) {
    let start = Instant::now();
    let mut command = Command::new(program);
    command
        .args(options.split(' '))
        .current_dir(program.parent().expect("a folder"))
        .env(HUGE_PAGES.0, HUGE_PAGES.1)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().expect("rob-twophase starts");
    let mut input = child.stdin.take().expect("its input is piped");
    let output = BufReader::new(child.stdout.take().expect("its output is piped"));
    let parse = |(time, moves): (String, String)| {
        let length = moves.strip_suffix(')')?.rsplit_once('(')?.1.parse().ok()?;
        Some((time.strip_suffix("ms")?.parse::<f64>().ok()? / 1000.0, length))
    };
    let mut answers = output.lines().map_while(Result::ok).tuple_windows().filter_map(parse);
    let solve = |cube| {
        writeln!(input, "solve {cube}").expect("it reads");
        answers.next().expect("it answers")
    };
    let solves = Solves(cubes.lines().map(solve).collect());
    let seconds = start.elapsed().as_secs_f64();
    child.kill().and_then(|()| child.wait()).expect("it ends");
    (solves, seconds)
}

fn print_row(name: &str, solves: &Solves, ratio: &str) {
    let times =
        solves.0.iter().map(|solve| 1000.0 * solve.0).sorted_by(f64::total_cmp).collect_vec();
    let [median, tail, most] =
        [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    let length = solves.0.iter().map(|solve| solve.1).sum::<usize>() as f64 / times.len() as f64;
    let (count, mean) = (times.len(), 1000.0 * solves.mean());
    println!(
        "| {name} | {count} | {mean:.3} | {median:.2} | {tail:.1} | {most:.0} | {length:.2} | {ratio} |"
    );
}

/// The least of `count` measurements.
fn least(count: usize, seconds: impl Fn() -> f64) -> f64 {
    (0..count).map(|_| seconds()).fold(f64::INFINITY, f64::min)
}

fn main() {
    let options = Options::parse();
    let all = scrambles(&format!("-n 3000 --seed {}", options.seed), "stickers");
    let (first, cubes, some) = (&all[0], all.join("\n"), all[..400].join("\n"));
    let folders = [(); 3].map(|()| tempfile::tempdir().expect("a temporary folder"));
    let [empty, full, old] = [0, 1, 2].map(|number| folders[number].path());
    let ours =
        |cache, options: &str, cubes: &str| Solves::of(Path::new(OURS), cache, options, cubes);
    let (plain, released) = (peer("ROB_TWOPHASE"), peer("RELEASED"));
    let to_20 = "-t 1 -l 20 -m 100000";

    println!("| Seconds | cubesift | rob-twophase |\n|---|--:|--:|");
    let build = cubesift(full, "tables build two-phase --threads 1", "").1;
    println!("| building the large tables | {build:.1} | |");
    let answer = |cache| least(10, || cubesift(cache, &format!("solve {first}"), "").1);
    let theirs = plain.as_ref().map(|p| format!("{:.2}", least(3, || rob(p, to_20, first).1)));
    let theirs = theirs.unwrap_or_default();
    println!("| a process to its first answer, large tables | {:.3} | {theirs} |", answer(full));
    println!("| a process to its first answer, no cache | {:.3} | |", answer(empty));

    type Entrant<'a> = (&'a str, Box<dyn Fn() -> Solves + 'a>);
    let mut entrants: Vec<Entrant> = vec![
        ("cubesift, large tables", Box::new(|| ours(full, "--max-length 20", &cubes))),
        ("cubesift, no cache", Box::new(|| ours(empty, "--max-length 20", &cubes))),
        ("min2phase crate", Box::new(|| min2phase(&cubes))),
    ];
    if let Some(program) = &plain {
        entrants.push(("rob-twophase", Box::new(|| rob(program, to_20, &cubes).0)));
    }
    if let Some(program) = &released {
        let mut build = Command::new(program);
        support::run(build.args(["tables", "build", "two-phase"]).env("CUBESIFT_CACHE", old), "");
        let solve = || Solves::of(program, old, "--max-length 20", &cubes);
        entrants.push(("released, large tables", Box::new(solve)));
    }
    let rounds = (0..options.rounds)
        .map(|_| entrants.iter().map(|(_, solve)| solve()).collect_vec())
        .collect_vec();
    let best = |place: usize| {
        let least = |cube: usize| {
            let solves = rounds.iter().map(|round| round[place].0[cube]);
            solves.min_by(|a, b| a.0.total_cmp(&b.0)).expect("at least one round")
        };
        Solves((0..all.len()).map(least).collect())
    };
    println!(
        "\n| Milliseconds to 20 moves | Cubes | Mean | Median | 99% | Most | Length | Times the first |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|");
    for (place, (name, _)) in entrants.iter().enumerate() {
        let ratio = (place > 0).then(|| best(place).ratio_to(&best(0)));
        print_row(name, &best(place), &ratio.unwrap_or_default());
    }
    print_row(
        "cubesift, no cache, to 28 quarter turns",
        &ours(empty, "--metric quarter", &some),
        "",
    );
    // The superflip, alone and times patterns that keep much of its symmetry.
    let patterns = [
        "",
        "F2 B2 U D' R2 L2 U D'",
        "U2 D2 R2 L2 F2 B2",
        "U D' R L' F B' U D'",
        "U D",
        "U2 D2",
        "R2 L2 F2 B2",
        "U D'",
    ];
    let symmetric = patterns.iter().map(|pattern| format!("{SUPERFLIP} {pattern}")).join("\n");
    print_row(
        "cubesift, no cache, symmetric states",
        &ours(empty, "--max-length 20", &symmetric),
        "",
    );

    println!("\n| Moves after 10 ms | cubesift | rob-twophase | Shorter by |\n|---|--:|--:|--:|");
    cubesift(full, "tables build two-phase --metric axial", "");
    for (name, options, variable) in [
        ("half turns", "", "ROB_TWOPHASE"),
        ("five faces", "--moves 'U R F D L'", "ROB_F5"),
        ("axial", "--metric axial", "ROB_AX"),
    ] {
        let lengths = |solves: Solves| solves.0.iter().map(|solve| solve.1 as f64).collect_vec();
        let own = lengths(ours(full, &format!("--time 10 {options}"), &some));
        let theirs = peer(variable).map_or(" |".to_owned(), |program| {
            let theirs = lengths(rob(&program, "-t 1 -m 10", &some).0);
            let gains = theirs.iter().zip(&own).map(|(theirs, own)| theirs - own).collect_vec();
            let error = (&gains).std_dev() / (gains.len() as f64).sqrt();
            format!("{:.2} | {:.2} ± {error:.2}", theirs.mean(), gains.mean())
        });
        println!("| {name} | {:.2} | {theirs} |", own.mean());
    }

    println!(
        "\n| Seconds, large tables | One thread | Two threads | Times faster |\n|---|---|---|---|"
    );
    let batch = |threads| {
        cubesift(full, &format!("solve --batch - --threads {threads}"), &[&cubes[..]; 4].join("\n"))
            .1
    };
    // A proof takes the same work however it is shared, unlike a lucky find.
    let hard = |threads| {
        let command = format!("solve --max-length 14 --time 60000 --threads {threads} {first}");
        cubesift(full, &command, "").0[0]["seconds"].as_f64().expect("an answer")
    };
    let jobs: [(&str, &dyn Fn(usize) -> f64); 2] =
        [("a batch of 12,000", &batch), ("one cube, every phase 1 up to 14 turns", &hard)];
    for (name, seconds) in jobs {
        let [one, two] = [1, 2].map(|threads| least(options.rounds, || seconds(threads)));
        println!("| {name} | {one:.2} | {two:.2} | {:.2} |", one / two);
    }
}
