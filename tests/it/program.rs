//! Runs the built program as a script would.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// What a run printed, and its exit status.
#[derive(Debug)]
pub struct Run {
    pub out: String,
    pub err: String,
    pub status: i32,
}

impl Run {
    /// The objects printed under `--json`.
    pub fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }

    /// The only object printed under `--json`.
    pub fn object(&self) -> Value {
        let mut objects = self.objects();
        assert_eq!(objects.len(), 1, "{self:?}");
        objects.remove(0)
    }
}

/// A file of `tests/data`.
pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

/// `program`, with a cache folder that all tests share.
fn in_test_setting(program: &str) -> Command {
    let mut command = Command::new(program);
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    command.env("CUBESIFT_CACHE", cache).env("NO_COLOR", "1");
    command
}

/// The program with these arguments.
pub fn command(arguments: &[&str]) -> Command {
    let mut command = in_test_setting(env!("CARGO_BIN_EXE_cubesift"));
    command.args(arguments);
    command
}

/// A line of the shell, which finds the program as `cubesift`.
pub fn shell(line: &str) -> Command {
    let folder = Path::new(env!("CARGO_BIN_EXE_cubesift")).parent().unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap_or_default());
    let mut command = in_test_setting("sh");
    command.args(["-c", line]).env("PATH", path);
    command
}

/// As [`command`], after shell commands such as `ulimit`.
#[cfg(unix)]
pub fn capped(caps: &str, arguments: &[&str]) -> Command {
    let mut command = shell(&format!("{caps}; exec cubesift \"$@\""));
    command.arg("sh").args(arguments);
    command
}

/// Runs `command` to its end with `input` on standard input.
pub fn finish(command: &mut Command, input: &[u8]) -> Run {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        out: text(output.stdout),
        err: text(output.stderr),
        status: output.status.code().unwrap_or(-1),
    }
}

/// Runs the program with these arguments.
pub fn cubesift(arguments: &[&str]) -> Run {
    finish(&mut command(arguments), b"")
}

/// Runs the program with these arguments and `input` on standard input.
pub fn piped(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    finish(&mut command(arguments), input.as_ref())
}
