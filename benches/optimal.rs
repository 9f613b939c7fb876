//! Shortest solutions of the scrambles in `tests/data/optimal.tsv`, beside vcube and h48.
//!
//! `[VCUBE=PROGRAM] [NISSY=PROGRAM] cargo bench --bench optimal -- [--memory SIZE,...] [--lengths N,...]`
//!
//! vcube's `vc-optimal` is run with its table 304, and nissy-core's shell with the solver h48h3.
//!
//! Everything runs on one thread unless its row says otherwise, and every length found is compared with the
//! known one. Tables are built afresh in a temporary folder, and their builds are timed.

mod support;

use std::path::Path;
use std::process::Command;

use clap::Parser;
use itertools::Itertools;
use support::{HUGE_PAGES, Solves, cubesift, data, run};

#[derive(Parser)]
struct Options {
    /// Use the peers' tables in the folders of their programs, and time no build of them
    #[arg(long)]
    prebuilt: bool,
    /// Our tables to try [default: a race on long solutions, and then speed against size]
    #[arg(long, value_delimiter = ',', requires = "lengths")]
    memory: Vec<String>,
    /// The lengths to solve with them
    #[arg(long, value_delimiter = ',', requires = "memory")]
    lengths: Vec<usize>,
    /// The most scrambles of each length
    #[arg(long, default_value_t = 16)]
    each: usize,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// vcube, whose table lies in `folder`. It prints a number, a time, a length and the moves.
fn vcube(program: &Path, folder: &Path, scrambles: &str) -> (Solves, f64) {
    let mut command = Command::new(program);
    command.args(["--coord=304", "--workers=1", "--format=moves", "--ordered"]).current_dir(folder);
    let (output, seconds) = run(&mut command, scrambles);
    let solve = |line: &str| {
        let (_, time, length) = line.split(' ').next_tuple()?;
        Some((time.parse().ok()?, length.parse().ok()?))
    };
    (Solves(output.lines().filter_map(solve).collect()), seconds)
}

/// h48, whose table lies in `folder`. Each cube takes a process, so the time of a trivial one is
/// taken off.
fn h48(program: &Path, folder: &Path, scrambles: &str) -> Solves {
    let solve = |scramble: &str| {
        let mut command = Command::new(program);
        command.args("solve_scramble -solver h48h3 -n 1 -t 1 -moves".split(' ')).arg(scramble);
        command.env(HUGE_PAGES.0, HUGE_PAGES.1).current_dir(folder);
        let (moves, seconds) = run(&mut command, "");
        (seconds, moves.split_whitespace().count())
    };
    let loading = solve("R").0.max(solve("R").0);
    Solves(scrambles.lines().map(solve).map(|(s, length)| (s - loading, length)).collect())
}

fn main() {
    let options = Options::parse();
    let folder = tempfile::tempdir().expect("a temporary folder");
    let race = |memory: &[&str], lengths: &[usize], peers: &[&str]| {
        race(memory, lengths, peers, &options, folder.path())
    };
    if options.memory.is_empty() {
        race(&["1400M"], &[16, 17, 18], &["VCUBE"]);
        race(&["30M", "120M", "256M", "700M", "1400M", "8G"], &[15, 16], &["VCUBE", "NISSY"]);
    } else {
        let memory = options.memory.iter().map(String::as_str).collect_vec();
        race(&memory, &options.lengths, &["VCUBE", "NISSY"]);
    }
}

/// Prints one table. The `peers` keep their own tables in `theirs`. A single size of ours is also
/// tried on two threads.
fn race(sizes: &[&str], lengths: &[usize], peers: &[&str], options: &Options, theirs: &Path) {
    let known = data("optimal.tsv");
    let of_length = |length: usize| {
        let suffix = format!("\t{length}");
        let scrambles = known.lines().filter_map(move |row| row.strip_suffix(&suffix));
        scrambles.take(options.each).map(move |scramble| (scramble, length))
    };
    let cases = lengths.iter().copied().flat_map(of_length).collect_vec();
    let scrambles = cases.iter().map(|(scramble, _)| format!("{scramble}\n")).join("");
    let print_row = |name: &str, build: Option<f64>, solves: Solves| {
        assert!(solves.0.iter().map(|solve| solve.1).eq(cases.iter().map(|case| case.1)), "{name}");
        let mean = |&length: &usize| {
            Solves(solves.0.iter().copied().filter(|s| s.1 == length).collect()).mean()
        };
        let means = lengths.iter().map(|length| format!("{:.2}", mean(length))).join(" | ");
        let build = build.map(|seconds| format!("{seconds:.0}")).unwrap_or_default();
        println!("| {name} | {build} | {means} |");
    };
    let headings = lengths.iter().map(|&n| format!("{n} moves ({} cubes)", of_length(n).count()));
    println!("\n| Mean seconds | Build | {} |", headings.format(" | "));
    println!("|---|---|{}", "---|".repeat(lengths.len()));

    for memory in sizes {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let (tables, build) = cubesift(
            folder.path(),
            &format!("tables build optimal --threads 1 --memory {memory}"),
            "",
        );
        let name = format!("cubesift, {} MiB", tables[0]["bytes"].as_u64().expect("a table") >> 20);
        let solve = format!("--method optimal --memory {memory}");
        print_row(&name, Some(build), Solves::ours(folder.path(), &solve, &scrambles));
    }
    if let [memory] = sizes {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let build = cubesift(
            folder.path(),
            &format!("tables build optimal --threads 2 --memory {memory}"),
            "",
        )
        .1;
        // A batch would give each cube one thread.
        let solve = |(scramble, _): &(&str, usize)| {
            let command =
                format!("solve --method optimal --threads 2 --memory {memory} {scramble}");
            let answer = cubesift(folder.path(), &command, "").0.remove(0);
            (
                answer["seconds"].as_f64().expect("a time"),
                answer["length"].as_u64().expect("a length") as usize,
            )
        };
        print_row(
            "the same on two threads",
            Some(build),
            Solves(cases.iter().map(solve).collect()),
        );
    }
    let peer = |variable| {
        let program = support::peer(variable).filter(|_| peers.contains(&variable))?;
        // A peer looks for its table beside itself, so a copy has to build one.
        let copy = theirs.join(variable);
        std::fs::copy(&program, &copy).expect("the peer can be copied");
        let program = if options.prebuilt { program } else { copy };
        Some((program.parent()?.to_owned(), program))
    };
    if let Some((tables, program)) = peer("VCUBE") {
        let is_built = tables.join("tables").exists();
        let build = (!is_built).then(|| vcube(&program, &tables, "").1);
        print_row("vcube 304, 1358 MiB", build, vcube(&program, &tables, &scrambles).0);
    }
    if let Some((tables, program)) = peer("NISSY") {
        let mut command = Command::new(&program);
        command.args(["gendata", "-solver", "h48h3"]).current_dir(&tables);
        let build = (!options.prebuilt).then(|| run(&mut command, "").1);
        print_row("h48 h3, 228 MiB", build, h48(&program, &tables, &scrambles));
    }
}
