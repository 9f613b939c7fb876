//! What the solvers' benchmarks share: running the program, and summing up times.

#![allow(dead_code, reason = "each benchmark takes only what it needs")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

/// The environment variable that has a peer's allocator ask for huge pages, as we do.
pub const HUGE_PAGES: (&str, &str) = ("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
pub const OURS: &str = env!("CARGO_BIN_EXE_cubesift");

/// A file of `tests/data`.
pub fn data(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name);
    std::fs::read_to_string(path).expect("the data file can be read")
}

/// The peer's program that the environment variable `name` points to, if it is set.
pub fn peer(name: &str) -> Option<PathBuf> {
    let path = PathBuf::from(std::env::var_os(name)?);
    Some(path.canonicalize().unwrap_or_else(|cause| panic!("{name}: {cause}")))
}

/// What `command` prints for `input`, and the seconds from its start to its end.
pub fn run(command: &mut Command, input: &str) -> (String, f64) {
    let start = Instant::now();
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = piped.spawn().expect("the program starts");
    let mut stdin = child.stdin.take().expect("its input is piped");
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_bytes()));
        child.wait_with_output().expect("the program ends")
    });
    // 3 is cubesift's status for an answer that falls short of a limit.
    assert!(matches!(output.status.code(), Some(0 | 3)), "{command:?} failed");
    (String::from_utf8_lossy(&output.stdout).into_owned(), start.elapsed().as_secs_f64())
}

/// Runs cubesift under `--json` with its cache in `cache`, and gives its objects and its time.
pub fn cubesift(cache: &Path, arguments: &str, input: &str) -> (Vec<Value>, f64) {
    objects(Path::new(OURS), cache, &arguments.split(' ').collect::<Vec<_>>(), input)
}

fn objects(program: &Path, cache: &Path, arguments: &[&str], input: &str) -> (Vec<Value>, f64) {
    let mut command = Command::new(program);
    command.args(arguments).arg("--json").env("CUBESIFT_CACHE", cache);
    let (output, seconds) = run(&mut command, input);
    (output.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect(), seconds)
}

/// One `field` of each cube that `cubesift scramble` makes with these `options`.
pub fn scrambles(options: &str, field: &str) -> Vec<String> {
    let cache = tempfile::tempdir().expect("a temporary folder");
    let cubes = cubesift(cache.path(), &format!("scramble {options}"), "").0;
    cubes.iter().map(|cube| cube[field].as_str().expect("a text").to_owned()).collect()
}

/// The seconds and the length of each solution.
pub struct Solves(pub Vec<(f64, usize)>);

impl Solves {
    /// Those of `solve` on one thread, by this or another release of cubesift.
    pub fn of(program: &Path, cache: &Path, options: &str, states: &str) -> Self {
        let words = shlex::split(&format!("solve {options} --threads 1 --batch -")).expect("words");
        let answers =
            objects(program, cache, &words.iter().map(String::as_str).collect::<Vec<_>>(), states)
                .0;
        let measured = |answer: &Value| {
            Some((answer["seconds"].as_f64()?, answer["length"].as_u64()? as usize))
        };
        Self(answers.iter().map(|answer| measured(answer).expect("a solution")).collect())
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|solve| solve.0).sum::<f64>() / self.0.len() as f64
    }

    /// How many times longer these took than `others` of the same cubes, with its standard error.
    pub fn ratio_to(&self, others: &Self) -> String {
        let (ratio, count) = (self.mean() / others.mean(), self.0.len() as f64);
        let squares =
            self.0.iter().zip(&others.0).map(|(own, other)| (own.0 - ratio * other.0).powi(2));
        let error = (squares.sum::<f64>() / count / (count - 1.0)).sqrt() / others.mean();
        let decimals = if ratio < 3.0 { 2 } else { 1 };
        match self.0.len() {
            1 => format!("{ratio:.decimals$}"),
            _ => format!("{ratio:.decimals$} ± {error:.decimals$}"),
        }
    }
}
