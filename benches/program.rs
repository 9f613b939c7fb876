//! Whole runs of the program with an empty cache: first answers, batches and their memory.
//!
//! `cargo bench --bench program`

mod support;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use support::{cubesift, data};

/// The seconds that a batch of `count` `lines` takes, and its peak memory where Linux tells it.
fn batch(arguments: &str, lines: &[String], count: usize) -> (f64, String) {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_cubesift"));
    command.args(arguments.split(' ')).args(["--json", "--threads", "1", "--batch", "-"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts");
    let input = child.stdin.take().expect("its input is piped");
    let output = BufReader::new(child.stdout.take().expect("its output is piped"));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut input = std::io::BufWriter::new(&input);
            lines.iter().cycle().take(count).try_for_each(|line| writeln!(input, "{line}"))
        });
        assert_eq!(output.split(b'\n').take(count).count(), count);
    });
    let seconds = start.elapsed().as_secs_f64();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or_default();
    drop(input);
    assert!(child.wait().expect("it ends").success());
    (seconds, peak.trim().to_owned())
}

fn main() {
    let empty = || tempfile::tempdir().expect("a temporary folder");
    let stickers = |arguments| {
        let scrambles = cubesift(empty().path(), arguments, "").0;
        scrambles.iter().map(|s| s["stickers"].as_str().expect("stickers").to_owned()).collect()
    };
    let cubes: Vec<String> = data("random1000.facelets").lines().map(str::to_owned).collect();
    let pockets: Vec<String> = stickers("scramble -g pocket -n 10000 --seed 1");

    println!("| A whole process, the least of five | Seconds |\n|---|--:|");
    for (name, arguments) in [
        ("`order rubik`", "order rubik".to_owned()),
        ("`factor` of a random cube", format!("factor {}", cubes[0])),
        ("`solve` of a random 2x2x2", format!("solve {}", pockets[0])),
        ("`growth(pocket)`", "eval growth(pocket)".to_owned()),
        ("`solve --method ida`, which builds the corner database", "solve --method ida R".into()),
    ] {
        let seconds = |_| cubesift(empty().path(), &format!("{arguments} --threads 1"), "").1;
        println!("| {name} | {:.3} |", (0..5).map(seconds).fold(f64::INFINITY, f64::min));
    }

    println!("\n| Batch | Lines | Lines a second | Peak memory |\n|---|--:|--:|--:|");
    for (name, arguments, lines) in
        [("`solve`, 2x2x2", "solve -g pocket", &pockets), ("`check`, 3x3x3", "check", &cubes)]
    {
        for count in [100_000, 1_000_000] {
            let (seconds, peak) = batch(arguments, lines, count);
            println!("| {name} | {count} | {:.0} | {peak} |", count as f64 / seconds);
        }
    }
}
