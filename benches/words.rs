//! Mean word lengths of uniformly random elements, beside GAP's `PreImagesRepresentative`.
//!
//! `cargo bench --bench words -- [FILTER...] [--no-gap]` runs the rows whose titles contain a filter.

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use cubesift::group::{Effort, Factorizer};
use cubesift::tables::Cache;
use cubesift::{Control, Group, Perm, Puzzle, Result};
use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

/// The group, the time for each word in milliseconds, the number of words, and the target.
const ROWS: [(&str, u64, usize, &str); 13] = [
    ("rubik", 0, 20_000, "45, within 10 µs"),
    ("rubik", 10, 200, "31"),
    ("rubik", 1000, 20, "26"),
    ("pocket-urf", 10, 20_000, "10.67"),
    ("m24", 10, 2000, "15"),
    ("megaminx", 50, 40, "140"),
    ("cube4", 50, 40, "125"),
    ("cube5", 50, 20, ""),
    ("cube7", 10, 10, "any, within 60 s"),
    ("cube7", 1000, 5, ""),
    ("cube17", 1000, 3, ""),
    ("sym100", 10, 10, ""),
    ("sym1000", 10, 3, ""),
];
/// GAP gets this many of the same elements, and this long for each group.
const GAP_WORDS: usize = 200;
const GAP_SECONDS: &str = "30";

fn main() -> Result<()> {
    let arguments = std::env::args().skip(1).collect_vec();
    let filters = arguments.iter().filter(|argument| !argument.starts_with("--")).collect_vec();
    let with_gap = !arguments.iter().any(|argument| argument == "--no-gap");
    println!(
        "| Group | Words | Mean length | Target | Per word | Set-up | Next run | GAP: length, per word, set-up |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    let mut gap_ran_on = None;
    for (name, milliseconds, count, target) in ROWS {
        let title = format!("{name}, `--time {milliseconds}`");
        if !filters.is_empty() && !filters.iter().any(|filter| title.contains(*filter)) {
            continue;
        }
        let path = format!("{}/tests/data/groups/{name}.txt", env!("CARGO_MANIFEST_DIR"));
        let group = Puzzle::load(path.as_ref(), false)?.group().clone();
        let (chain, mut rng) = (group.chain(&Control::new())?, ChaCha8Rng::seed_from_u64(1));
        let elements = (0..count).map(|_| chain.random(&mut rng)).collect_vec();
        let [mean, each, set_up, again] =
            ours(&group, &elements, Duration::from_millis(milliseconds))?;
        let gap = match with_gap && gap_ran_on.replace(name) != Some(name) {
            true => gap(&group, &elements[..count.min(GAP_WORDS)]),
            false => String::new(),
        };
        println!("| {title} | {count} | {mean} | {target} | {each} | {set_up} | {again} | {gap} |");
    }
    Ok(())
}

/// The mean length, the time for a word, and the set-up with an empty cache and a filled one.
fn ours(group: &Group, elements: &[Perm], time: Duration) -> Result<[String; 4]> {
    let (control, folder) = (Control::new(), tempfile::tempdir().expect("a temporary folder"));
    let set_up = || -> Result<_> {
        let start = Instant::now();
        let fresh = Group::new(group.generators().to_vec());
        let effort = if time >= Duration::from_secs(1) { Effort::Thorough } else { Effort::Full };
        let factorizer = Factorizer::new(&fresh, effort).with_cache(Cache::at(folder.path()));
        let first = factorizer.factor(&elements[0], time, &control)?;
        Ok((factorizer, start.elapsed().saturating_sub(first.elapsed)))
    };
    let (cold, (factorizer, warm)) = (set_up()?.1, set_up()?);
    let (start, mut total) = (Instant::now(), 0);
    for element in elements {
        total += factorizer.factor(element, time, &control)?.word.length();
    }
    let each = start.elapsed() / elements.len() as u32;
    let mean = total as f64 / elements.len() as f64;
    Ok([format!("{mean:.2}"), format!("{each:.1?}"), format!("{cold:.2?}"), format!("{warm:.1?}")])
}

/// GAP's figures for the same elements, or why there are none.
fn gap(group: &Group, elements: &[Perm]) -> String {
    let script = format!(
        "G := Group([{}]);; elements := [{}];; start := NanosecondsSinceEpoch();;
         map := EpimorphismFromFreeGroup(G);; PreImagesRepresentative(map, elements[1]);;
         ready := NanosecondsSinceEpoch();;
         total := Sum(elements, g -> Length(PreImagesRepresentative(map, g)));;
         Print(\"result \", total, \" \", NanosecondsSinceEpoch() - ready, \" \", ready - start, \"\\n\");\n",
        group.generators().iter().join(",\n"),
        elements.iter().join(",\n"),
    );
    let mut command = Command::new("timeout");
    command.args([GAP_SECONDS, "gap", "-q", "-K", "2g", "--quitonbreak"]);
    let output = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
    let output = output.and_then(|mut child| {
        child.stdin.take().map(|mut input| input.write_all(script.as_bytes()));
        child.wait_with_output()
    });
    let Some(output) = output.ok().filter(|output| output.status.code() != Some(127)) else {
        return "not installed".to_owned();
    };
    let text = String::from_utf8_lossy(&output.stdout);
    let numbers = text.split("result").nth(1).unwrap_or_default().split_whitespace();
    let Some((total, all, set_up)) = numbers.filter_map(|n| n.parse::<u64>().ok()).next_tuple()
    else {
        return format!("none within {GAP_SECONDS} s and 2 GiB");
    };
    let count = elements.len() as u64;
    let (each, set_up) = (Duration::from_nanos(all / count), Duration::from_nanos(set_up));
    format!("{:.1}, {each:.1?}, {set_up:.2?}", total as f64 / count as f64)
}
