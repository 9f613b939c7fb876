//! Proven orders of the groups in `tests/data/groups`, beside GAP's `Size`.
//!
//! `cargo bench --bench orders -- [--no-gap] [--timeout SECONDS] [NAME...]`
//!
//! Both sides run on one thread, warm, and start each repeat from the bare generators. A NAME
//! chooses the group with that name, or else those whose names contain it.

#[path = "support/gap.rs"]
mod gap;

use std::path::Path;
use std::time::{Duration, Instant};

use clap::Parser;
use cubesift::group::Proof;
use cubesift::{Control, Group, Perm, Puzzle};
use itertools::Itertools;

#[derive(Parser)]
struct Options {
    /// The groups to run [default: all]
    names: Vec<String>,
    /// Time cubesift alone
    #[arg(long)]
    no_gap: bool,
    /// Seconds that GAP may spend on one order
    #[arg(long, default_value_t = 60)]
    timeout: u64,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// The mean time of a proven order, and its proof.
fn ours(generators: &[Perm], expected: &str) -> (Duration, String) {
    let control = Control::new();
    let run = || {
        let group = Group::new(generators.iter().cloned());
        group.chain(&control).expect("no limit is set").summary()
    };
    let order = run();
    assert_eq!(order.value.to_string(), expected);
    let (start, mut repeats) = (Instant::now(), 0);
    while start.elapsed() < gap::REPEAT_TIME {
        assert_eq!(run().value, order.value);
        repeats += 1;
    }
    let proof = match order.proof.expect("a chain is proven") {
        Proof::SchreierGenerators => "Schreier generators",
        Proof::UpperBound => "upper bound",
        Proof::Jordan => "Jordan's theorem",
        Proof::Solvable => "solvable",
        Proof::Verification => "verification",
        _ => "known order",
    };
    (start.elapsed() / repeats, proof.to_owned())
}

/// GAP's mean time, or why there is none. Start-up and reading the generators are not counted.
fn theirs(generators: &[Perm], expected: &str, timeout: Duration) -> Result<Duration, String> {
    let setup = format!(
        "gens := [{}];; Size(Group((1,2,3,4,5), (4,5,6,7)));;",
        generators.iter().format(",\n")
    );
    let (time, size) = gap::time(&setup, "answer := Size(Group(gens));", timeout)?;
    assert_eq!(size, expected, "GAP's order");
    Ok(time)
}

fn main() {
    let options = Options::parse();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/groups");
    let table = std::fs::read_to_string(folder.join("orders.tsv")).expect("the list of groups");
    let rows = table.lines().map(|line| line.split('\t').collect_vec()).collect_vec();
    let chooses = |wanted: &String, name: &str| match rows.iter().any(|row| row[0] == wanted) {
        true => name == wanted,
        false => name.contains(wanted),
    };
    let milliseconds = |time: Duration| format!("{:.3}", time.as_secs_f64() * 1e3);

    println!("| Group | Degree | Proof | cubesift, ms | GAP `Size`, ms | Times faster |");
    println!("|---|--:|---|--:|--:|--:|");
    let mut ratios = Vec::new();
    for row in &rows {
        let (name, degree, expected) = (row[0], row[1], row[3]);
        if !options.names.is_empty() && !options.names.iter().any(|wanted| chooses(wanted, name)) {
            continue;
        }
        let puzzle = Puzzle::load(&folder.join(format!("{name}.txt")), false).expect(name);
        let generators = puzzle.group().generators();
        let (time, proof) = ours(generators, expected);
        let theirs = match options.no_gap {
            true => Err("not run".into()),
            false => theirs(generators, expected, Duration::from_secs(options.timeout)),
        };
        let ratio = theirs.as_ref().ok().map(|theirs| theirs.div_duration_f64(time));
        ratios.extend(ratio);
        println!(
            "| {name} | {degree} | {proof} | {} | {} | {} |",
            milliseconds(time),
            theirs.map_or_else(|why| why, milliseconds),
            ratio.map_or(String::new(), |ratio| format!("{ratio:.1}")),
        );
    }
    gap::summarise(&ratios, "groups that GAP finished");
    println!(
        "\nGAP needs 1 ms or less for a symmetric or alternating group if it is first asked \
         `IsNaturalSymmetricGroup` or `IsNaturalAlternatingGroup`."
    );
}
