//! What the solvers' benchmarks share: running the program, and summing up times.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

/// The environment variable that has a peer's allocator ask for huge pages, as we do.
pub const HUGE_PAGES: (&str, &str) = ("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");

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
    let mut command = Command::new(env!("CARGO_BIN_EXE_cubesift"));
    command.args(arguments.split(' ')).arg("--json").env("CUBESIFT_CACHE", cache);
    let (output, seconds) = run(&mut command, input);
    (output.lines().map(|line| serde_json::from_str(line).expect("JSON")).collect(), seconds)
}

/// The seconds and the length of each solution.
pub struct Solves(pub Vec<(f64, usize)>);

impl Solves {
    /// Those of `cubesift solve`, on one thread unless `options` says otherwise.
    pub fn ours(cache: &Path, options: &str, states: &str) -> Self {
        let threads = if options.contains("--threads") { "" } else { " --threads 1" };
        let (answers, _) = cubesift(cache, &format!("solve {options}{threads} --batch -"), states);
        let measured = |answer: &Value| {
            Some((answer["seconds"].as_f64()?, answer["length"].as_u64()? as usize))
        };
        Self(answers.iter().map(|answer| measured(answer).expect("a solution")).collect())
    }

    pub fn mean(&self) -> f64 {
        self.0.iter().map(|solve| solve.0).sum::<f64>() / self.0.len() as f64
    }
}
