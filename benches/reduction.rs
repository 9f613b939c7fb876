//! Random large cubes, from their colours, in the block metric and on one thread; the 4x4x4 beside
//! cs0x7f's TPR.
//!
//! `[TPR=FOLDER] cargo bench --bench reduction -- [--seed N] [--count N] [--time MS] [SIZE...]`
//!
//! The folder holds TPR's `threephase.jar` and `twophase.jar`, and `java` must be on the path. Both
//! programs get the same cubes and are timed with their tables ready. Every solution is replayed.

mod support;

use std::path::Path;
use std::process::Command;

use clap::Parser;
use cubesift::cube::Stickers;
use cubesift::puzzle::catalogue;
use cubesift::tables::{Cache, Size};
use cubesift::{Control, Perm, Puzzle};
use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use support::{Solves, cubesift, run};

/// Prints the seconds and the moves for each line of stickers. The first cubes are also solved
/// beforehand, so that the tables are made and the code is compiled.
const DRIVER: &str = r#"
public class Driver {
    public static void main(String[] arguments) throws Exception {
        String[] cubes = new String(System.in.readAllBytes()).split("\n");
        var search = new cs.threephase.Search();
        search.with_rotation = false;
        for (int warm = 0; warm < 10; warm++) search.solution(cubes[warm % cubes.length]);
        for (String cube : cubes) {
            long start = System.nanoTime();
            String moves = search.solution(cube);
            System.out.println("solved " + (System.nanoTime() - start) / 1e9 + " " + moves);
        }
    }
}
"#;

#[derive(Parser)]
struct Options {
    #[arg(default_values_t = [4, 5, 6, 7])]
    sizes: Vec<usize>,
    /// For the cubes
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Cubes of each size [default: 200, 40, 10, 10]
    #[arg(long)]
    count: Option<usize>,
    /// Give each cube so many milliseconds, in place of the usual work
    #[arg(long)]
    time: Option<u64>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// The seconds and the length of each solution, once it is seen to solve its cube.
fn replayed(cube: &Puzzle, states: &[Perm], solutions: Vec<(f64, String)>) -> Solves {
    let size = cube.cube_size().expect("a cube");
    let replay = |(state, (seconds, moves)): (&Perm, (f64, String))| {
        let alg = cube.read_alg(&moves).expect("moves");
        let end = Stickers::of(&(state * &alg.perm()), size);
        assert!(end.faces().chunks(size * size).all(|face| face.iter().all_equal()), "{moves}");
        (seconds, alg.len() as usize)
    };
    Solves(states.iter().zip_eq(solutions).map(replay).collect())
}

fn tpr(folder: &Path, input: &str) -> Vec<(f64, String)> {
    let scratch = tempfile::tempdir().expect("a temporary folder");
    std::fs::write(scratch.path().join("Driver.java"), DRIVER).expect("room");
    let jars = std::env::join_paths(["threephase.jar", "twophase.jar"].map(|jar| folder.join(jar)));
    let mut command = Command::new("java");
    command.arg("-cp").arg(jars.expect("plain paths")).arg("Driver.java").current_dir(&scratch);
    let solution = |line: &str| {
        let (seconds, moves) = line.strip_prefix("solved ")?.split_once(' ')?;
        Some((seconds.parse().ok()?, moves.to_owned()))
    };
    run(&mut command, input).0.lines().filter_map(solution).collect()
}

fn cells(solves: &Solves) -> String {
    let (count, lengths) = (solves.0.len(), || solves.0.iter().map(|solve| solve.1));
    let mean = lengths().sum::<usize>() as f64 / count as f64;
    let (least, most) = lengths().minmax().into_option().unwrap_or_default();
    let slowest = solves.0.iter().map(|solve| solve.0).fold(0.0, f64::max);
    format!("{count} | {mean:.2} | {least} to {most} | {:.3} s | {slowest:.2} s", solves.mean())
}

fn main() {
    let Options { sizes, seed, count, time, .. } = Options::parse();
    println!(
        "| Cube | Cubes | Mean moves | Range | Mean time | Slowest | Tables | Built in | Loaded in |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    for size in sizes {
        let cube = catalogue::find(&format!("cube{size}")).ok().flatten().expect("a cube");
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let count = count.unwrap_or([200, 40, 10][size.clamp(4, 6) - 4]);
        let random = |_| cube.group().random(&mut rng, &Control::new()).expect("a state");
        let states = (0..count).map(random).collect_vec();
        let lines = states.iter().map(|state| Stickers::of(state, size).to_string()).collect_vec();

        let cache = tempfile::tempdir().expect("a temporary folder");
        let command = format!("solve -g cube{size} --threads 1 --batch -");
        let [built, loaded] = [(); 2].map(|()| {
            let (answers, seconds) = cubesift(cache.path(), &command, &lines[0]);
            seconds - answers[0]["seconds"].as_f64().expect("seconds")
        });
        let tables = Cache::at(cache.path()).list().expect("the cache can be read");
        let tables = Size(tables.iter().map(|table| table.size.0).sum());

        let command = time.iter().fold(command, |command, time| format!("{command} --time {time}"));
        let (answers, _) = cubesift(cache.path(), &command, &lines.join("\n"));
        let solution = |answer: &serde_json::Value| {
            Some((answer["seconds"].as_f64()?, answer["moves"].as_str()?.to_owned()))
        };
        let ours = cells(&replayed(&cube, &states, answers.iter().flat_map(solution).collect()));
        println!("| {size}x{size}x{size} | {ours} | {tables} | {built:.1} s | {loaded:.2} s |");
        if let Some(folder) = support::peer("TPR").filter(|_| size == 4) {
            let theirs = replayed(&cube, &states, tpr(&folder, &lines.join("\n")));
            println!("| 4x4x4, TPR | {} | | | |", cells(&theirs));
        }
    }
}
