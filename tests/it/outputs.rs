//! No run loses a user's file.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use tempfile::{TempDir, tempdir};

use crate::program::{Run, command, finish};

const GENERATORS: &str = "a = (1,2,3)\nb = (1,2)\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn run_in(folder: &TempDir, arguments: &[&str]) -> Run {
    finish(command(arguments).current_dir(folder), b"")
}

/// Each file's name and text, sorted.
fn contents(folder: &TempDir) -> Vec<(String, String)> {
    let file = |path: &Path| {
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        (name, fs::read_to_string(path).unwrap())
    };
    folder.path().read_dir().unwrap().map(|entry| file(&entry.unwrap().path())).sorted().collect()
}

fn text(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn an_input_is_never_an_output() {
    let folder = folder_with(&[
        ("gens.txt", GENERATORS),
        ("my.ron", include_str!("../../generators/pocket.ron")),
        ("lesson.txt", "a = R U\n"),
        ("self.txt", "a = R\nwrite(\"self.txt\", a)\n"),
    ]);
    let before = contents(&folder);
    for arguments in [
        &["eval", r#"G = load("gens.txt"); save("gens.txt")"#][..],
        &["eval", r#"G = load("gens.txt"); write("./gens.txt", G)"#],
        &["eval", "-g", "gens.txt", r#"c = a b; save("gens.txt")"#],
        &["eval", r#"run("lesson.txt"); save("lesson.txt")"#],
        &["run", "self.txt"],
        &["apply", "-g", "my.ron", "R", "--svg", "my.ron"],
        &["apply", "-g", r#"load("my.ron")"#, "R", "--svg", "my.ron"],
    ] {
        let run = run_in(&folder, arguments);
        assert!(run.status == 2 && run.err.contains("is an input of this run"), "{run:?}");
        assert_eq!(contents(&folder), before, "{arguments:?}");
    }
}

#[test]
fn save_keeps_every_earlier_version_and_never_writes_nothing_over_one() {
    let folder = folder_with(&[("lesson.txt", "first = 1\n")]);
    let run = run_in(&folder, &["eval", r#"save("lesson.txt")"#]);
    assert!(run.status == 2 && run.err.contains("no statements"), "{run:?}");
    assert_eq!(contents(&folder).len(), 1);

    let thrice =
        r#"a = 1; save("lesson.txt"); b = 2; save("lesson.txt"); c = 3; save("lesson.txt")"#;
    assert!(run_in(&folder, &["eval", thrice]).out.starts_with("replaced lesson.txt"));
    assert_eq!(text(&folder, "lesson.txt"), "a = 1\nb = 2\nc = 3\n");
    assert_eq!(text(&folder, "lesson.txt.bak"), "first = 1\n");
    assert_eq!(text(&folder, "lesson.txt.2.bak"), "a = 1\nb = 2\n");
    // The same statements again need no further backup.
    assert_eq!(run_in(&folder, &["eval", r#"a = 1; b = 2; c = 3; save("lesson.txt")"#]).status, 0);
    assert_eq!(contents(&folder).len(), 3);
}

#[test]
fn a_script_may_write_its_outputs_again() {
    let script = r#"write("g.txt", "t = (1,2,3)"); G = load("g.txt"); write("g.txt", "t = (1,2)")"#;
    let folder = folder_with(&[("script.txt", script)]);
    assert_eq!(run_in(&folder, &["run", "script.txt"]).out, "wrote g.txt\nreplaced g.txt\n");
    assert_eq!(run_in(&folder, &["run", "script.txt"]).out, "replaced g.txt\nreplaced g.txt\n");
    assert_eq!(text(&folder, "g.txt"), "t = (1,2)\n");
    let notes =
        || run_in(&folder, &["apply", "--json", "R", "--svg", "r.svg"]).object()["notes"].take();
    assert_eq!([notes()[0].take(), notes()[0].take()], ["wrote r.svg", "replaced r.svg"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file() {
    let folder = folder_with(&[("old.svg", "precious")]);
    let arguments = ["apply", "R", "--svg", "old.svg"];
    let mut capped = crate::program::capped("trap '' XFSZ; ulimit -f 1", &arguments);
    let run = finish(capped.current_dir(&folder), b"");
    assert!(run.status == 2 && run.err.contains("cannot write old.svg"), "{run:?}");
    assert_eq!(contents(&folder), [("old.svg".into(), "precious".into())]);
}

#[cfg(unix)]
#[test]
fn links_permissions_and_streams_stay_what_they_are() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = folder_with(&[("gens.txt", GENERATORS), ("secret.txt", "old")]);
    let path = |name: &str| folder.path().join(name);
    fs::set_permissions(path("secret.txt"), fs::Permissions::from_mode(0o600)).unwrap();
    symlink("secret.txt", path("link.txt")).unwrap();
    symlink("gens.txt", path("other.txt")).unwrap();

    assert_eq!(run_in(&folder, &["eval", r#"write("link.txt", 7)"#]).status, 0);
    assert!(path("link.txt").is_symlink() && text(&folder, "secret.txt") == "7\n");
    assert_eq!(path("secret.txt").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(
        run_in(&folder, &["eval", r#"G = load("gens.txt"); write("other.txt", 7)"#]).status,
        2
    );
    let redirected =
        &mut crate::program::shell(r#"cubesift < gens.txt eval 'write("/dev/stdout", 7)'"#);
    assert!(finish(redirected.current_dir(&folder), b"").out.starts_with("7\n"));
}

#[test]
fn an_io_error_has_the_systems_as_its_source() {
    let error = cubesift::Puzzle::load(Path::new("no such file"), false).unwrap_err();
    let source = std::error::Error::source(&error).unwrap().downcast_ref::<std::io::Error>();
    assert_eq!(source.unwrap().kind(), std::io::ErrorKind::NotFound);
}
