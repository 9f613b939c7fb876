//! The table cache under faults. Each must end in a rebuild, the small tables or a clear error.
#![cfg(unix)]

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use itertools::Itertools;
use tempfile::TempDir;

use crate::program::{Run, capped, command, finish};
use crate::solving::{checked_length, random_cubes};

/// Its shortest solution has 12 moves, which the optimal search takes a cached table to find. The
/// last eight do nothing, and keep the moves given from being that solution.
const TWELVE: &str = "F R U' B2 L D' R2 F' U B L2 D R2 L2 U2 D2 R2 L2 U2 D2";
const OPTIMAL: [&str; 6] = ["solve", "--json", "--method", "optimal", "--memory=30M", TWELVE];

struct Cache(TempDir);

impl Cache {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = command(arguments);
        command.env("CUBESIFT_CACHE", self.0.path());
        command
    }

    fn run(&self, arguments: &[&str]) -> Run {
        finish(&mut self.command(arguments), b"")
    }

    /// Runs the program after a shell command that sets a limit.
    fn run_under(&self, limit: &str, arguments: &[&str]) -> Run {
        finish(capped(limit, arguments).env("CUBESIFT_CACHE", self.0.path()), b"")
    }

    fn files(&self) -> Vec<String> {
        let name = |entry: std::io::Result<fs::DirEntry>| {
            entry.unwrap().file_name().into_string().unwrap()
        };
        fs::read_dir(&self.0)
            .unwrap()
            .map(name)
            .filter(|name| !name.ends_with("lock"))
            .sorted()
            .collect()
    }

    fn build(&self, method: &str) -> PathBuf {
        let memory = if method == "optimal" { "--memory=30M" } else { "--memory=1G" };
        self.run(&["tables", "build", method, memory, "--json"]).object()["path"]
            .as_str()
            .unwrap()
            .into()
    }
}

fn assert_proves_twelve(run: &Run) {
    let answer = run.object();
    assert_eq!(
        (run.status, &answer["length"], &answer["optimal"]),
        (0, &12.into(), &true.into()),
        "{run:?}"
    );
}

type Change = fn(&mut Vec<u8>);

/// Ways to spoil a file, each with what the user is told.
fn faults(intact: &[u8]) -> impl Iterator<Item = (Vec<u8>, &'static str)> {
    let changed = |change: Change, message| {
        let mut bytes = intact.to_vec();
        change(&mut bytes);
        (bytes, message)
    };
    let changes: [(Change, _); 5] = [
        (|bytes| bytes.truncate(bytes.len() / 2), "cut short"),
        (|bytes| bytes.clear(), "cut short"),
        (|bytes| bytes[22] = b'9', "another version"),
        (|bytes| bytes[60] ^= 1, "damaged header"),
        // The header and the first block stay, so only a search can meet the damage.
        (|bytes| bytes[8192..18_000_000].fill(0), "is damaged"),
    ];
    changes.into_iter().map(move |(change, message)| changed(change, message))
}

#[test]
fn a_spoilt_two_phase_table_gives_way_to_the_small_ones() {
    let (cache, cubes) = (Cache::new(), random_cubes(300));
    let path = cache.build("two-phase");
    let batch = |cubes: &[String]| {
        let run = finish(
            &mut cache.command(&["solve", "--json", "--batch", "-"]),
            cubes.join("\n").as_bytes(),
        );
        assert!(
            cubes
                .iter()
                .zip_eq(run.objects())
                .all(|(cube, answer)| checked_length(cube, &answer) <= 20)
        );
        run.err
    };
    assert_eq!(batch(&cubes), "");
    assert!(checked_length(&cubes[0], &cache.run(&["solve", "--json", &cubes[0]]).object()) <= 20);
    assert_eq!(cache.run(&["tables", "verify"]).status, 0);

    for (bytes, message) in faults(&fs::read(&path).unwrap()) {
        fs::write(&path, bytes).unwrap();
        let run = cache.run(&["solve", "--json", "R U F' L2 D B"]);
        assert_eq!((run.status, &run.object()["moves"]), (0, &"B' D' L2 F U' R'".into()));
        assert!(run.err.contains(message) && run.err.contains("tables build two-phase"), "{run:?}");
        assert!(batch(&cubes[..2]).contains(message));
        let verdict = cache.run(&["tables", "verify"]);
        assert!(verdict.status == 1 && verdict.out.contains(message), "{verdict:?}");
    }
    // The damage shows whether the table was read, which it must not be unless it fits.
    for (memory, is_read) in [("--memory=100M", false), ("--memory=200M", true)] {
        assert_eq!(cache.run(&["solve", memory, &cubes[0]]).err.contains("damaged"), is_read);
    }
}

#[test]
fn a_spoilt_optimal_table_is_rebuilt() {
    let cache = Cache::new();
    let path = cache.build("optimal");
    let intact = fs::read(&path).unwrap();
    assert_eq!(intact.len() >> 20, 21, "it has the size that its name says");
    // One fault that shows on opening, and one that shows on reading.
    for (bytes, message) in faults(&intact).step_by(4) {
        fs::write(&path, bytes).unwrap();
        let run = cache.run(&OPTIMAL);
        assert_proves_twelve(&run);
        assert!(run.err.contains(message), "{run:?}");
        assert!(fs::read(&path).unwrap() == intact);
    }
}

#[test]
fn a_table_that_the_optimal_search_takes_by_itself_is_named_and_not_stored() {
    let cache = Cache::new();
    let table = fs::read_to_string(crate::program::data("optimal.tsv")).unwrap();
    let scramble = table.lines().find_map(|row| row.strip_suffix("\t17")).unwrap();
    let run = cache.run(&["solve", "--json", "--method", "optimal", scramble]);
    assert_eq!((&run.object()["length"], &run.object()["optimal"]), (&17.into(), &true.into()));
    assert!(run.err.contains("building a table") && cache.files().is_empty(), "{run:?}");
}

#[test]
fn two_processes_build_a_table_once() {
    let cache = Cache::new();
    let runs = std::thread::scope(|scope| {
        [(); 2].map(|()| scope.spawn(|| cache.run(&OPTIMAL))).map(|run| run.join().unwrap())
    });
    runs.iter().for_each(assert_proves_twelve);
    assert_eq!(runs.iter().filter(|run| run.err.contains("building a table")).count(), 1);
    assert_eq!((cache.files().len(), cache.run(&["tables", "verify"]).status), (1, 0));
}

#[test]
fn a_killed_build_leaves_nothing_in_the_way() {
    let cache = Cache::new();
    let mut child =
        cache.command(&["tables", "build", "optimal"]).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    // Past this size of file the system kills the process, here in the middle of writing.
    cache.run(&["tables", "clear"]);
    assert_eq!(cache.run_under("ulimit -c 0; ulimit -f 2000", &OPTIMAL).status, -1);
    assert!(cache.files()[0].ends_with("partial"));
    assert!(cache.run(&["tables", "list", "--json"]).out.is_empty());

    assert_proves_twelve(&cache.run(&OPTIMAL));
    assert_eq!(cache.files(), ["optimal-21M.cubesift-table"]);
}

#[test]
fn a_full_disk_costs_only_the_caching() {
    let (cache, full) = (Cache::new(), "trap '' XFSZ; ulimit -f 2000");
    let run = cache.run_under(full, &OPTIMAL);
    assert_proves_twelve(&run);
    assert!(run.err.contains("cannot write"), "{run:?}");
    let run = cache.run_under(full, &["tables", "build", "optimal", "--memory=30M", "--json"]);
    assert_eq!((run.status, &run.object()["error"]["kind"]), (2, &"io".into()));
    assert_eq!(cache.files(), [""; 0]);
}

#[test]
fn a_folder_that_cannot_be_written_costs_only_the_caching() {
    // A folder inside a file refuses even the superuser.
    let file = tempfile::NamedTempFile::new().unwrap();
    let run = |arguments| {
        finish(command(arguments).env("CUBESIFT_CACHE", file.path().join("cache")), b"")
    };
    assert_proves_twelve(&run(&OPTIMAL));
    assert_eq!(run(&["solve", "R"]).status, 0);
    let refused = run(&["tables", "build", "two-phase"]);
    assert!(refused.status == 2 && refused.err.contains("CUBESIFT_CACHE"), "{refused:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_gives_a_smaller_table_or_a_refusal() {
    let (cache, little) = (Cache::new(), "export MALLOC_ARENA_MAX=1; ulimit -v 110000");
    for build in [&["two-phase"][..], &["optimal", "--memory", "2G"]] {
        let run = cache.run_under(little, &[&["tables", "build", "--json"], build].concat());
        assert_eq!((run.status, &run.object()["error"]["kind"]), (3, &"limit".into()), "{run:?}");
    }
    let run = cache.run_under(
        little,
        &[&OPTIMAL[..4], &[TWELVE, "--memory", "2G", "--threads", "1"]].concat(),
    );
    assert_proves_twelve(&run);
    assert!(run.err.contains("too little memory"));
}

#[test]
fn clear_deletes_tables_and_nothing_else() {
    let cache = Cache::new();
    cache.build("optimal");
    fs::write(cache.0.path().join("notes.txt"), "mine").unwrap();
    assert_eq!(cache.run(&["tables", "list", "--json"]).object()["name"], "optimal-21M");
    assert_eq!(cache.run(&["tables", "clear", "two-phase", "--json"]).out, "");
    assert_eq!(cache.run(&["tables", "clear", "--json"]).object()["state"], "deleted");
    assert_eq!(fs::read_dir(&cache.0).unwrap().count(), 1);
}
