//! The speed of `cross` and `analyze`, as whole processes on one thread.
//!
//! `cargo bench --bench cross -- EXPORT` also analyses an export of your own.

mod support;

use std::process::Command;
use std::time::Instant;

use cubesift::cube::{CubieCube, Face, Turn};
use cubesift::solve::cross;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

const PROGRAM: &str = env!("CARGO_BIN_EXE_cubesift");

/// The least time of three runs.
fn seconds(arguments: &[&str], input: &str) -> f64 {
    let once = |_| support::run(Command::new(PROGRAM).args(arguments), input).1;
    (0..3).map(once).fold(f64::MAX, f64::min)
}

/// The peak memory of a run, if GNU time is there to tell it.
fn mebibytes(arguments: &[&str]) -> Option<f64> {
    let run = Command::new("time").args(["-f", "%M", PROGRAM]).args(arguments).output().ok()?;
    let kibibytes: f64 = String::from_utf8_lossy(&run.stderr).lines().last()?.parse().ok()?;
    Some(kibibytes / 1024.0)
}

fn main() {
    let start = Instant::now();
    std::hint::black_box(cross::length(&CubieCube::SOLVED, Face::D));
    println!("The table is made in {:.1?}.\n", start.elapsed());

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let turns: Vec<Turn> = Turn::all().collect();
    let mut scramble = |_| {
        let random = (0..25).map(|_| turns[rng.random_range(0..turns.len())]);
        Turn::text(&Turn::simplify(random))
    };
    let scrambles: Vec<String> = (0..150_000).map(&mut scramble).collect();
    println!("| `cross --batch --json` | Scrambles | A second |\n|---|--:|--:|");
    for (options, count) in [("--face D", 100_000), ("--color all", 20_000), ("--xcross", 1000)] {
        let arguments = format!("cross --json --threads 1 --batch - {options}");
        let time = seconds(&Vec::from_iter(arguments.split(' ')), &scrambles[..count].join("\n"));
        println!("| `{options}` | {count} | {:.0} |", count as f64 / time);
    }

    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = |name: &str| folder.path().join(name).display().to_string();
    let analyze = |name: &str, export: &str| {
        let arguments = ["analyze", export, "--out", &path("out")];
        let memory = mebibytes(&arguments).map_or("-".to_owned(), |size| format!("{size:.0}"));
        println!("| {name} | {:.2} | {memory} |", seconds(&arguments, ""));
    };
    println!("\n| `analyze` | Seconds | MiB |\n|---|--:|--:|");
    for count in [15_000, 150_000] {
        let solve = |(scramble, minute): (&String, u64)| {
            json!([[0, rng.random_range(9000..20_000)], scramble, "", 1_600_000_000 + 60 * minute])
        };
        let solves: Value = scrambles[..count].iter().zip(0..).map(solve).collect();
        std::fs::write(path("export"), json!({"session1": solves}).to_string()).expect("room");
        analyze(&format!("{count} made-up solves"), &path("export"));
    }
    for export in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        analyze(&export, &export);
    }
}
