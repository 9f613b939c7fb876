//! Proven orders of the groups in `tests/data/groups`, beside GAP's `Size`.
//!
//! `cargo bench --bench orders -- [--no-gap] [--timeout SECONDS] [NAME...]`
//!
//! Both sides run on one thread, warm, and start each repeat from the bare generators. A NAME
//! chooses the group with that name, or else those whose names contain it.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use clap::Parser;
use cubesift::{Control, Group, Perm, Puzzle};
use itertools::Itertools;

/// Each side repeats a group until it has spent this long on it.
const REPEAT_TIME: Duration = Duration::from_millis(300);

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
    while start.elapsed() < REPEAT_TIME {
        assert_eq!(run().value, order.value);
        repeats += 1;
    }
    (start.elapsed() / repeats, format!("{:?}", order.proof.expect("a chain is proven")))
}

/// GAP's mean time, or why there is none. Start-up and reading the generators are not counted.
fn gap(generators: &[Perm], expected: &str, timeout: Duration) -> Result<Duration, String> {
    let script = format!(
        r#"SetPrintFormattingStatus("*stdout*", false);
        gens := [{}];; Size(Group((1,2,3,4,5), (4,5,6,7)));; Print("ready\n");
        start := NanosecondsSinceEpoch();; repeats := 0;;
        repeat
            size := Size(Group(gens)); repeats := repeats + 1;
            spent := NanosecondsSinceEpoch() - start;
        until spent > {};
        Print(QuoInt(spent, repeats), " ", size, "\n"); QUIT;"#,
        generators.iter().format(",\n"),
        REPEAT_TIME.as_nanos(),
    );
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(script.as_bytes()).expect("room for the script");
    let mut child = Command::new("gap")
        .args(["-q", "-o", "4g", "--quitonbreak"])
        .stdin(file.reopen().expect("the script"))
        .stdout(Stdio::piped())
        .spawn()
        .map_err(|_| "not installed")?;
    let output = BufReader::new(child.stdout.take().expect("it is piped"));
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        output.lines().map_while(Result::ok).try_for_each(|l| sender.send(l))
    });
    let answer = lines.iter().find(|line| line == "ready").map(|_| lines.recv_timeout(timeout));
    let _ = child.kill();
    let _ = child.wait();
    match answer {
        Some(Ok(line)) => {
            let (nanoseconds, size) = line.split_once(' ').ok_or("failed")?;
            let time = Duration::from_nanos(nanoseconds.parse().map_err(|_| "failed")?);
            assert_eq!(size, expected, "GAP's order");
            Ok(time)
        }
        Some(Err(mpsc::RecvTimeoutError::Timeout)) => Err(format!("over {} s", timeout.as_secs())),
        _ => Err("failed".into()),
    }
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
            false => gap(generators, expected, Duration::from_secs(options.timeout)),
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
    if let Some(least) = ratios.iter().copied().reduce(f64::min) {
        let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!(
            "\nOver the {} groups that GAP finished: {mean:.0} times faster in the geometric mean, \
             and {least:.1} times at the least.\n\n\
             GAP needs 1 ms or less for a symmetric or alternating group if it is first asked \
             `IsNaturalSymmetricGroup` or `IsNaturalAlternatingGroup`.",
            ratios.len()
        );
    }
}
