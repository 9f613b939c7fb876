//! Shortest solutions of fresh cubes, beside vcube and an earlier release.
//!
//! `[VCUBE=PROGRAM] [RELEASED=PROGRAM] cargo bench --bench optimal -- [--seed N] [PART...]`
//!
//! vcube's `vc-optimal` is run with its table 304, which it keeps in its own folder. All solvers get
//! the same cubes and one thread, and must agree on every length. Times leave out the tables' loading.

mod support;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use clap::{Parser, ValueEnum};
use cubesift::cube::Stickers;
use cubesift::solve::Method;
use cubesift::tables::{Cache, Size};
use cubesift::{Control, Engine, Metric, Request, State};
use itertools::Itertools;
use support::{Solves, cubesift, peer, run, scrambles};

const RACE_MEMORY: &str = "1400M";

const PATTERNS: [(&str, &str); 12] = [
    ("chequerboard", "R2 L2 U2 D2 F2 B2"),
    ("four spots", "F2 B2 U D' R2 L2 U D'"),
    ("six spots", "U D' R L' F B' U D'"),
    ("spots on a chequerboard", "U2 D2 R2 L2 F2 B2 U D' R L' F B' U D'"),
    ("T permutation", "R U R' U' R' F R2 U' R' U' R U R' F'"),
    ("Y permutation", "F R U' R' U' R U R' F' R U R' U' R' F R F'"),
    ("`(R L F B)3`", "R L F B R L F B R L F B"),
    ("`(R L U D F B)2`", "R L U D F B R L U D F B"),
    ("two flipped edges", "R F U' R2 F U' R U F' R2 U F' R' U2"),
    ("anaconda", "L U B' U' R L' B R' F B' D R D' F'"),
    ("cube in a cube", "F L F U' R U F2 L2 U' L' B D' B' L2 U"),
    ("six twisted corners", "R U' R' U R U' R' U F R' F' R F R' F' R"),
];

#[derive(Parser)]
struct Options {
    /// What to measure [default: all]
    parts: Vec<Part>,
    /// For the cubes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The race's cubes of 16, 17 and 18 moves
    #[arg(long, value_delimiter = ',', default_value = "40,20,8")]
    each: Vec<usize>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    /// Random cubes and patterns, beside the peers
    Race,
    /// Speed against the table's size, and against the memory's own limit
    Sizes,
    /// Whole processes with an empty cache and no options
    Cold,
}

/// An engine with one table in its cache.
struct Solver {
    engine: Engine,
    memory: Size,
    bytes: u64,
    seconds_to_build: f64,
    _cache: tempfile::TempDir,
}

impl Solver {
    fn new(memory: &str) -> Self {
        let (cache, memory) =
            (tempfile::tempdir().expect("a folder"), memory.parse().expect("a size"));
        let (engine, start) = (Engine::new().with_cache(Cache::at(cache.path())), Instant::now());
        let builder = engine.clone().with_threads(2);
        let table =
            builder.build_tables(Method::Optimal, Metric::Half, Some(memory), &Control::new());
        let (bytes, seconds_to_build) =
            (table.expect("a table").size.0, start.elapsed().as_secs_f64());
        Self { engine, memory, bytes, seconds_to_build, _cache: cache }
    }

    /// The solves, and the keys that they looked up.
    fn solve(&self, scrambles: &[String]) -> (Solves, u64) {
        let (mut solves, mut lookups) = (Vec::new(), 0);
        for scramble in scrambles {
            let mut request = Request::new(stickers(scramble).parse().expect("a cube"));
            (request.method, request.memory) = (Some(Method::Optimal), Some(self.memory));
            let answer = self.engine.solve(&request, &Control::new()).expect("a solution");
            solves.push((answer.elapsed.as_secs_f64(), answer.best().length));
            lookups += answer.nodes.unwrap_or_default();
        }
        (Solves(solves), lookups)
    }

    /// So many random sequences of `length` moves that no shorter one undoes.
    fn cubes_at(&self, length: usize, count: usize, seed: u64) -> Vec<String> {
        let is_far = |moves: &String| self.solve(std::slice::from_ref(moves)).0.0[0].1 == length;
        let all = scrambles(&format!("--length {length} -n {} --seed {seed}", 10 * count), "moves");
        all.into_iter().filter(is_far).take(count).collect()
    }
}

/// The cube that `moves` make. Given the moves themselves, a solver would know a solution.
fn stickers(moves: &str) -> String {
    Stickers::of(&moves.parse::<State>().expect("moves").perm, 3).to_string()
}

/// vcube prints a number, a time, a length and the moves.
fn vcube(program: &Path, scrambles: &str) -> Solves {
    let mut command = Command::new(program);
    command.args(["--coord=304", "--workers=1", "--format=moves", "--ordered"]);
    let output = run(command.current_dir(program.parent().expect("a folder")), scrambles).0;
    let solve = |line: &str| {
        let (_, time, length) = line.split(' ').next_tuple()?;
        Some((time.parse().ok()?, length.parse().ok()?))
    };
    Solves(output.lines().filter_map(solve).collect())
}

fn race(options: &Options) {
    let (solver, folder) = (Solver::new(RACE_MEMORY), tempfile::tempdir().expect("a folder"));
    let of_length = |(length, &count)| {
        (format!("{length} moves, {count} cubes"), solver.cubes_at(length, count, options.seed))
    };
    let patterns = PATTERNS.map(|(name, moves)| (name.to_owned(), vec![moves.to_owned()]));
    let rows = (16..).zip(&options.each).map(of_length).chain(patterns).collect_vec();
    let cubes = rows.iter().flat_map(|row| row.1.clone()).collect_vec();
    let (ours, input) = (solver.solve(&cubes).0, cubes.join("\n") + "\n");
    let released = |program: &Path| {
        let options = format!("--method optimal --memory {RACE_MEMORY}");
        Solves::of(
            program,
            folder.path(),
            &options,
            &cubes.iter().map(|moves| stickers(moves)).join("\n"),
        )
    };
    let peers = [peer("VCUBE").map(|p| vcube(&p, &input)), peer("RELEASED").map(|p| released(&p))];

    println!("\n| Mean milliseconds | cubesift | vcube | Times faster | Released | Times faster |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut start = 0;
    for (name, cubes) in &rows {
        let part = |all: &Solves| Solves(all.0[start..start + cubes.len()].to_vec());
        let cells = |theirs: &Option<Solves>| {
            let Some((own, theirs)) = theirs.as_ref().map(|all| (part(&ours), part(all))) else {
                return " | ".to_owned();
            };
            assert!(own.0.iter().zip(&theirs.0).all(|(a, b)| a.1 == b.1), "lengths differ: {name}");
            format!("{:.2} | {}", 1e3 * theirs.mean(), theirs.ratio_to(&own))
        };
        println!(
            "| {name} | {:.2} | {} |",
            1e3 * part(&ours).mean(),
            peers.iter().map(cells).join(" | ")
        );
        start += cubes.len();
    }
}

/// The reads a second of a loop that only requests and reads words of so many `bytes`, at random.
fn bare_reads(bytes: u64) -> f64 {
    const READS: usize = 50_000_000;
    let mut map = memmap2::MmapMut::map_anon(bytes as usize).expect("memory");
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    map.fill(1);
    let (mut waiting, mut random, mut sum, start) = ([0; 64], 1u64, 0u8, Instant::now());
    for read in 0..READS {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let place = ((u128::from(random) * u128::from(bytes)) >> 64) as usize;
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 has SSE, and a prefetch of any address is harmless.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(map.as_ptr().wrapping_add(place).cast());
        }
        sum ^= map[std::mem::replace(&mut waiting[read % 64], place)];
    }
    black_box(sum);
    READS as f64 / start.elapsed().as_secs_f64()
}

fn sizes(options: &Options) {
    println!(
        "\n| Table, MiB | Build on two threads, s | 17 moves, ms | Million reads a second | A bare loop's |"
    );
    println!("|--:|--:|--:|--:|--:|");
    let mut cubes = None;
    for doublings in 0..5 {
        let solver = Solver::new(&format!("{}M", 84 << doublings));
        let cubes = cubes.get_or_insert_with(|| solver.cubes_at(17, 12, options.seed));
        let (solves, lookups) = solver.solve(cubes);
        let Solver { bytes, seconds_to_build, .. } = solver;
        drop(solver);
        let rates = [lookups as f64 / solves.mean() / cubes.len() as f64, bare_reads(bytes)];
        let rates = rates.map(|rate| format!("{:.0}", rate / 1e6)).join(" | ");
        println!(
            "| {} | {seconds_to_build:.1} | {:.0} | {rates} |",
            bytes >> 20,
            1e3 * solves.mean()
        );
    }
}

fn cold(options: &Options) {
    println!(
        "\n| Seconds for a random cube | Cubes | Mean | Most | Lengths |\n|---|--:|--:|--:|---|"
    );
    for (metric, count) in [("half", 8), ("quarter", 6)] {
        let solve = |cube: String| {
            let cache = tempfile::tempdir().expect("a folder");
            let command = format!("solve --method optimal --metric {metric} {cube}");
            let (answers, seconds) = cubesift(cache.path(), &command, "");
            assert_eq!(answers[0]["optimal"], true);
            (seconds, answers[0]["length"].as_u64().expect("a length") as usize)
        };
        let cubes = scrambles(&format!("-n {count} --seed {}", options.seed), "stickers");
        let solves = Solves(cubes.into_iter().map(solve).collect());
        let most = solves.0.iter().map(|solve| solve.0).fold(0.0, f64::max);
        let lengths = solves.0.iter().map(|solve| solve.1).sorted().join(" ");
        println!("| {metric} turns | {count} | {:.1} | {most:.1} | {lengths} |", solves.mean());
    }
}

fn main() {
    let options = Options::parse();
    for (part, measure) in
        [(Part::Race, race as fn(&Options)), (Part::Sizes, sizes), (Part::Cold, cold)]
    {
        if options.parts.is_empty() || options.parts.contains(&part) {
            measure(&options);
        }
    }
}
